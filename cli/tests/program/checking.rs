//! `jostle check`, on yards with faults planted in them.

use serde_json::json;

use crate::support::{Folder, MATHS, assert_near, block, count, stderr};

/// A walled floor 12 m square at y = 0, with a square shaft in it whose middle is at `[x, z]`.
/// The shaft has a floor if it has a depth.
pub fn yard([x, z]: [f64; 2], width: f64, depth: Option<f64>) -> String {
    let [x0, x1, z0, z1] = [x - width / 2.0, x + width / 2.0, z - width / 2.0, z + width / 2.0];
    let floors =
        [[-6.0, -6.0, x0, 6.0], [x1, -6.0, 6.0, 6.0], [x0, -6.0, x1, z0], [x0, z1, x1, 6.0]];
    let mut text = floors.map(|[a, b, c, d]| block("floor", [a, -3.0, b], [c, 0.0, d])).concat();
    for at in [-7.0, 6.0] {
        text += &block("wall", [at, -3.0, -7.0], [at + 1.0, 4.0, 7.0]);
        text += &block("wall", [-7.0, -3.0, at], [7.0, 4.0, at + 1.0]);
    }
    text + &depth.map_or(String::new(), |depth| block("pit", [x0, -3.0, z0], [x1, -depth, z1]))
}

#[test]
fn the_demo_level_is_sound() {
    let folder = Folder::new();
    folder.json("demo --steps 0 -o demo.blob");
    for flags in ["", "--math fixed --at -10,3.1,-15"] {
        let found = folder.json(&format!("check demo.blob {flags}"));
        let verdict =
            ["sound", "complete", "returns_to_start", "falls", "traps"].map(|key| &found[key]);
        assert_eq!(json!(verdict), json!([true, true, true, [], []]), "{flags}");
        // The yard is 40 m square and the upper floor 24 by 10, and a place is a quarter of a square metre.
        assert!(found["places"].as_u64().unwrap() > 4 * 1700, "{found}");
    }
}

#[test]
fn a_hole_that_the_character_only_just_fits_is_found_wherever_it_lies() {
    for (index, offset) in [0.0, 0.1, 0.25, 0.37].into_iter().enumerate() {
        let [x, z] = [3.0 + offset, -2.0 + offset / 2.0];
        let folder = Folder::with("yard.obj", yard([x, z], 0.9, None));
        let found =
            folder.json(&format!("check yard.obj --at -4,0.1,4 --math {}", MATHS[index % 2]));
        assert_eq!((count(&found["falls"]), count(&found["traps"])), (1, 0), "{found}");
        assert_near(&found["falls"][0]["at"], [x, 0.0, z], 0.35);
        assert_eq!(found["sound"], false);
    }
}

#[test]
fn a_gap_that_is_too_narrow_and_a_dip_that_is_shallow_are_sound() {
    for (width, depth) in [(0.6, None), (2.0, Some(0.3))] {
        let folder = Folder::with("yard.obj", yard([3.1, -2.0], width, depth));
        let found = folder.json("check yard.obj --at -4,0.1,4");
        assert_eq!(found["sound"], true, "{found}");
    }
}

#[test]
fn a_pit_is_a_trap_unless_the_character_can_jump_out() {
    let folder = Folder::with("yard.obj", yard([3.0, -2.0], 2.0, Some(0.8)));
    for flags in ["", "--math fixed --shape cylinder", "--jump 0.2"] {
        let found = folder.json(&format!("check yard.obj --at -4,0.1,4 {flags}"));
        assert_eq!((count(&found["falls"]), count(&found["traps"])), (0, 1), "{found}");
        assert_near(&found["traps"][0]["at"], [3.0, -0.8, -2.0], 0.65);
        assert_eq!(found["sound"], false);
    }
    assert_eq!(folder.json("check yard.obj --at -4,0.1,4 --jump 1")["sound"], true);
}

#[test]
fn a_hole_and_a_trap_are_both_found_from_the_default_start() {
    let pen = [[-3.0, -6.0, -2.0, -2.0], [-6.0, -3.0, -2.0, -2.0]];
    let mut text = yard([3.0, 3.0], 1.5, None);
    text += &pen.map(|[a, b, c, d]| block("pen", [a, 0.0, b], [c, 0.6, d])).concat();
    text += &block("step", [-2.0, 0.0, -6.0], [-1.0, 0.3, -4.0]);
    let folder = Folder::with("yard.obj", text);
    let found = folder.json("check yard.obj");
    assert_eq!((count(&found["falls"]), count(&found["traps"])), (1, 1), "{found}");
    assert_near(&found["falls"][0]["at"], [3.0, 0.0, 3.0], 0.5);
    assert_near(&found["traps"][0]["at"], [-4.5, 0.0, -4.5], 1.5);
    assert_eq!(found, folder.json("check yard.obj"));
}

#[test]
fn dropping_from_a_start_into_the_main_area_is_no_trap() {
    let text =
        yard([3.0, 3.0], 1.0, Some(0.0)) + &block("ledge", [-6.0, 0.0, -6.0], [-4.0, 2.0, -4.0]);
    let found = Folder::with("yard.obj", text).json("check yard.obj --at -5,2.1,-5");
    assert_eq!(json!([found["sound"], found["returns_to_start"]]), json!([true, false]));
}

#[test]
fn the_default_start_is_indoors_and_not_on_the_roof() {
    let text =
        yard([3.0, 3.0], 1.0, Some(0.0)) + &block("roof", [-9.0, 4.0, -9.0], [9.0, 5.0, 9.0]);
    let found = Folder::with("hall.obj", text).json("check hall.obj");
    assert_near(&found["start"][1], [0.01], 0.002);
    assert_eq!(found["sound"], true);
}

#[test]
fn the_costliest_place_is_among_the_pebbles() {
    let pebble = |i: u8| {
        let [x, z] = [i % 5, i / 5].map(|index| -3.0 + 0.08 * f64::from(index));
        block("pebbles", [x, 0.0, z], [x + 0.04, 0.03, z + 0.04])
    };
    let text = yard([3.0, 3.0], 1.0, Some(0.0)) + &(0..25).map(pebble).collect::<String>();
    let found = Folder::with("yard.obj", text).json("check yard.obj --at 0,0.1,0");
    let costliest = &found["costliest"][0];
    assert_near(&costliest["at"], [-2.82, 0.0, -2.82], 0.5);
    // All 300 of theirs, and the floor's two.
    assert_near(&costliest["triangles"], [302.0], 0.0);
    assert_eq!(costliest["object"], "pebbles");
}

#[test]
fn a_vast_level_is_walked_for_the_steps_given_and_no_edge_of_the_walk_is_a_trap() {
    let folder =
        Folder::with("plain.obj", block("plain", [-1000.0, -1.0, -1000.0], [1000.0, 0.0, 1000.0]));
    let line = "check plain.obj --at 0,1,0 --steps 20000";
    let found = folder.json(line);
    assert_eq!(json!([found["sound"], found["complete"]]), json!([true, false]));
    assert_near(&found["steps"], [20_000.0], 200.0);
    assert!(stderr(&folder.jostle(line)).contains("raise --steps"));
}

#[test]
fn a_start_with_no_floor_is_refused() {
    let folder = Folder::with("yard.obj", yard([3.0, 3.0], 2.0, None));
    folder.refuses("check yard.obj --at 3,1,3", &["yard.obj", "no floor under"]);
    folder.write("wall.obj", "v 0 0 0\nv 4 0 0\nv 0 4 0\nf 1 2 3\n");
    folder.refuses("check wall.obj", &["wall.obj", "no floor"]);
}
