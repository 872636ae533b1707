//! `--model`: baking with budgets, and `info` and `ray` on the result.

use serde_json::json;

use crate::support::{Folder, MATHS, assert_near, block, bytes_accounted};

/// `arch.obj`: two posts and a lintel around an opening 2 m square.
fn arch() -> Folder {
    let posts = [-1.5, 1.0].map(|x| block("post", [x, 0.0, -0.25], [x + 0.5, 2.0, 0.25]));
    Folder::with(
        "arch.obj",
        posts.concat() + &block("lintel", [-1.5, 2.0, -0.25], [1.5, 2.5, 0.25]),
    )
}

#[test]
fn info_gives_the_parts_and_spheres_and_how_closely_they_fit() {
    let folder = Folder::with("cube.obj", block("cube", [-1.0; 3], [1.0; 3]));
    folder.json("bake cube.obj --model --small-spheres 1 -o cube.blob");
    let info = folder.json("info cube.blob");
    assert_eq!(info, folder.json("info cube.obj --model --small-spheres 1"));
    let keys = ["kind", "parts", "part_vertices", "part_faces", "small_spheres", "bones"];
    assert_eq!(json!(keys.map(|key| &info[key])), json!(["model", 1, 8, 6, 1, []]));
    assert_near(&info["part_excess"]["max"], [0.0], 0.001);
    // The sphere through the corners stands this far out from the middle of a face.
    assert_near(&info["sphere_excess"]["max"], [3_f64.sqrt() - 1.0], 0.03);
    // What is left is the header and table, both sections' heads, and a surface in each.
    assert_eq!(info["bytes"], bytes_accounted(&info) + 56 + 244 + 92 + 16);
}

#[test]
fn each_budget_is_heeded() {
    let folder = arch();
    for (flag, key, most) in [
        ("--parts 2", "parts", 2),
        ("--tolerance 1", "parts", 1),
        ("--small-spheres 5", "small_spheres", 5),
        ("--large-spheres 2", "large_spheres", 2),
    ] {
        let counts = ["", flag]
            .map(|flag| folder.json(&format!("info arch.obj --model {flag}"))[key].as_u64());
        assert!(counts[0] > Some(most) && counts[1] <= Some(most), "{flag}: {counts:?}");
    }
    let bars = [
        block("a-convcol", [-2.0, -1.0, -1.0], [2.0, 1.0, 1.0]),
        block("", [-1.0, -2.0, -1.0], [1.0, 2.0, 1.0]),
    ];
    folder.write("cross.obj", bars.concat().replace("o \n", ""));
    let vertices =
        |flag| folder.json(&format!("info cross.obj --model {flag}"))["part_vertices"].clone();
    assert_eq!([vertices(""), vertices("--part-vertices 8")], [16, 8]);
}

#[test]
fn a_ray_passes_through_the_opening_unless_one_part_fills_it() {
    let folder = arch();
    folder.json("bake arch.obj --model -o arch.blob");
    for math in MATHS {
        let ray = format!("ray --from 0,1,-5 --dir 0,0,1 --length 10 --math {math} --form hulls");
        assert_eq!(folder.json(&format!("{ray} arch.blob"))["hit"], false);
        let filled = folder.json(&format!("{ray} arch.obj --model --parts 1"));
        assert_near(&filled["distance"], [4.75], 0.002);
        assert_eq!(filled["part"], 0);

        let up = folder
            .json(&format!("ray arch.blob --from 0.1,-1,0 --dir 0,1,0 --length 9 --math {math}"));
        assert_near(&up["point"], [0.1, 2.0, 0.0], 0.001);
        assert_near(&up["normal"], [0.0, -1.0, 0.0], 0.001);
        // The underside of the third box.
        assert!(up["object"] == "lintel" && (up["triangle"] == 28 || up["triangle"] == 29), "{up}");
    }
}

#[test]
fn a_file_of_spheres_is_baked_as_it_is_and_listed_as_a_source() {
    let folder = arch();
    let spheres = json!([{"centre": [0, 5, 0], "radius": 0.5}, {"centre": [0, 1, 0], "radius": 2}]);
    folder.write("mine.json", json!({"spheres": spheres}).to_string());
    let baked =
        folder.json("bake arch.obj --model --spheres mine.json -o arch.blob --depfile arch.d");
    assert_eq!(baked["small_spheres"], 2);
    assert!(folder.text("arch.d").contains("mine.json"));
    let hit = folder.json("ray arch.blob --form spheres --from -3,5,0 --dir 1,0,0 --length 9");
    assert_near(&hit["distance"], [2.5], 0.001);

    folder.write("mine.json", r#"{"spheres": [{"centre": [0, 0"#);
    folder.refuses(
        "info arch.obj --model --spheres mine.json",
        &["mine.json", "not a file of spheres"],
    );
}
