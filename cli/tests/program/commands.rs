//! `demo`, `info`, `ray` and `sim` on levels, in both number types.

use serde_json::json;

use crate::checking::yard;
use crate::support::{Folder, MATHS, assert_near, block, bytes_accounted};

/// `yard.obj` and `yard.blob`: nine boxes that make a closed floor at y = 0, with walls at ±6.
fn level() -> Folder {
    let folder = Folder::with("yard.obj", yard([3.0, 3.0], 1.0, Some(0.0)));
    folder.json("bake yard.obj -o yard.blob");
    folder
}

/// The rows of `trace.csv`.
fn trace(folder: &Folder) -> Vec<Vec<f64>> {
    let text = folder.text("trace.csv");
    let rows = text.strip_prefix("step,mover,x,y,z,grounded,respawned\n").unwrap().lines();
    rows.map(|row| row.split(',').map(|field| field.parse().unwrap()).collect()).collect()
}

#[test]
fn the_demo_runs_32_movers_and_its_blob_gives_the_same_run() {
    let folder = Folder::new();
    let hashes = MATHS.map(|math| {
        let demo = folder.json(&format!("demo --steps 60 --math {math} -o demo.blob"));
        assert_eq!(json!([demo["movers"], demo["steps"], demo["math"]]), json!([32, 60, math]));
        let [p50, p99] = ["step_us_p50", "step_us_p99"].map(|key| demo[key].as_f64().unwrap());
        assert!(0.0 < p50 && p50 <= p99);
        assert_eq!(
            demo["hash"],
            folder.json(&format!("--math {math} sim demo.blob --steps 60"))["hash"]
        );
        demo["hash"].clone()
    });
    assert_ne!(hashes[0], hashes[1]);
}

#[test]
fn info_says_the_same_of_a_source_and_its_blob() {
    let folder = level();
    let info = folder.json("info yard.blob");
    assert_eq!(info, folder.json("info yard.obj"));
    let facts = ["kind", "triangles", "kept", "min", "max"].map(|key| &info[key]);
    assert_eq!(json!(facts), json!(["level", 108, 108, [-7.0, -3.0, -7.0], [7.0, 4.0, 7.0]]));
    let bytes = folder.bytes("yard.blob").len() as u64;
    assert_eq!(info["bytes"], bytes);
    // What is left is a header of 20 bytes, 12 for each of three sections, the mesh's head of 92, and one surface of 8.
    assert_eq!(bytes_accounted(&info) + 156, bytes);
    assert_eq!(info["bytes_in"]["rooms"].as_u64().unwrap_or(0) / 8 + 1, info["rooms"]);
}

#[test]
fn scale_and_up_apply_to_a_source() {
    let folder = Folder::with("box.obj", block("box", [0.0; 3], [1.0, 2.0, 3.0]));
    let info = folder.json("info box.obj --scale 2 --up z");
    assert_eq!(json!([info["min"], info["max"]]), json!([[0.0, 0.0, -4.0], [2.0, 6.0, 0.0]]));
}

#[test]
fn without_json_each_fact_has_a_line() {
    let text = String::from_utf8(level().jostle("check yard.blob --at 0,0.1,0").stdout).unwrap();
    let lines: Vec<Vec<&str>> =
        text.lines().map(|line| line.split_whitespace().collect()).collect();
    assert!(
        lines.contains(&vec!["sound", "true"]) && lines.contains(&vec!["falls", "none"]),
        "{text}"
    );
    assert_eq!(lines.iter().filter(|line| line.contains(&"triangles")).count(), 5, "{text}");
}

#[test]
fn a_ray_with_negative_values_hits_the_wall_and_a_short_one_misses() {
    let folder = level();
    for (file, math) in ["yard.obj", "yard.blob"].into_iter().zip(MATHS) {
        let ray = format!("ray {file} --math {math} --from -3,1,-1 --dir -3,0,-4");
        let hit = folder.json(&format!("{ray} --length 1e9"));
        assert_eq!(json!([hit["hit"], hit["object"]]), json!([true, "wall"]));
        assert_near(&hit["distance"], [5.0], 0.001);
        assert_near(&hit["point"], [-6.0, 1.0, -5.0], 0.001);
        assert_near(&hit["normal"], [1.0, 0.0, 0.0], 0.001);
        let miss = folder.json(&format!("{ray} --length 4.9"));
        assert_eq!(miss, json!({"hit": false, "distance": null, "normal": null}));
    }
}

#[test]
fn a_scripted_character_walks_each_leg_and_stops_at_the_wall() {
    let folder = level();
    for math in MATHS {
        let legs = "--at -1,0.01,-2 --walk -3,0,20 --walk 0,-6,60";
        folder.json(&format!("sim yard.blob {legs} --trace trace.csv --math {math}"));
        let rows = trace(&folder);
        assert_eq!(rows.len(), 80);
        assert_near(&json!(rows[0]), [1.0, 0.0, -1.05, 0.01, -2.0, 1.0, 1.0], 0.002);
        assert_near(&json!(rows[19]), [20.0, 0.0, -2.0, 0.01, -2.0, 1.0, 0.0], 0.002);
        assert_near(&json!(rows[79]), [80.0, 0.0, -2.0, 0.01, -5.59, 1.0, 0.0], 0.002);
        let text = folder.text("trace.csv");
        assert_eq!(text.lines().nth(1).unwrap().split(',').nth(4), Some("-2.00000"));
    }
}

#[test]
fn a_crowd_stays_in_the_yard_and_its_flags_each_change_the_run() {
    let folder = level();
    let crowd = "sim yard.blob --movers 5 --steps 120 --near -3,-3,-3 --trace trace.csv";
    let first = folder.json(crowd)["hash"].clone();
    let rows = trace(&folder);
    assert_eq!(rows.len(), 600);
    for (index, row) in rows.iter().enumerate() {
        assert_eq!([row[0], row[1]], [(index / 5 + 1) as f64, (index % 5) as f64]);
        assert!(row[2].abs() < 5.6 && row[3] > 0.0 && row[4].abs() < 5.6, "{row:?}");
        assert_eq!(row[6] == 1.0, index < 5);
    }
    assert_eq!(folder.json(crowd)["hash"], first);
    for flag in ["--seed -7", "--speed -2", "--shape sphere", "--shape cylinder", "--math fixed"] {
        assert_ne!(folder.json(&format!("{crowd} {flag}"))["hash"], first, "{flag}");
    }
}

#[test]
fn a_crowd_that_steers_curves_and_jumps() {
    let folder = Folder::with("field.obj", block("field", [-99.0, -1.0, -99.0], [99.0, 0.0, 99.0]));
    for math in MATHS {
        let crowd = "sim field.obj --steer --movers 1 --steps 600 --near 0,0,0 --trace trace.csv";
        let run = folder.json(&format!("{crowd} --math {math}"));
        // The mean speed is 4.5 m/s.
        assert_near(&json!([run["metres_walked"]]), [45.0], 2.0);
        let rows = trace(&folder);
        let moves: Vec<_> = rows.windows(2).map(|r| [2, 4].map(|i| r[1][i] - r[0][i])).collect();
        let change = |m: &[[f64; 2]]| (m[1][0] - m[0][0]).hypot(m[1][1] - m[0][1]);
        assert!(moves.windows(2).all(|pair| (0.0002..0.006).contains(&change(pair))));
        // A jump at 4 m/s rises 0.8 m.
        assert_near(&json!([rows.iter().map(|row| row[3]).fold(0.0, f64::max)]), [0.8], 0.05);
        assert_eq!(rows.windows(2).filter(|r| r[0][5] == 1.0 && r[1][5] == 0.0).count(), 2);
    }
}

#[test]
fn a_mover_that_falls_off_is_put_back_and_marked() {
    let folder = Folder::with("raft.obj", block("raft", [-1.0, -1.0, -1.0], [1.0, 0.0, 1.0]));
    let run = folder.json("sim raft.obj --movers 1 --steps 200 --trace trace.csv");
    let rows = trace(&folder);
    let placed: Vec<_> = rows.windows(2).filter(|pair| pair[1][6] == 1.0).collect();
    assert!(!placed.is_empty() && run["respawns"] == placed.len(), "{run}");
    assert!(placed.iter().all(|pair| pair[0][3] < -1.0 && pair[1][3] > -0.1));
}
