//! Which objects move together, under which id and about which point.

use jostle_bake::emit::Ids;
use jostle_bake::{LevelOptions, Scene, bake_level};
use serde_json::json;

use crate::support::*;

fn members(scene: &Scene) -> Vec<Option<u32>> {
    scene.objects.iter().map(|object| object.movable).collect()
}

fn listed(scene: &Scene) -> Vec<(&str, u32, [f64; 3])> {
    scene.movables.iter().map(|it| (it.name.as_str(), it.id, it.origin)).collect()
}

#[test]
fn each_entity_of_a_map_is_one() {
    let marker = cube_brush("origin").concat().replace("64", "8");
    let text = [
        entity("worldspawn", "", &cube_brush("a")),
        entity(
            "func_door",
            r#""targetname" "gate""#,
            &[cube_brush("a").concat(), "}\n{\n".into(), cube_brush("b").concat()],
        ),
        entity(
            "func_door_rotating",
            r#""targetname" "gate""#,
            &[cube_brush("a").concat(), "}\n{\n".into(), marker],
        ),
        entity("func_plat", r#""jostle_movable" "1" "origin" "1 2 3""#, &cube_brush("a")),
        entity("func_button", r#""jostle_movable" "false""#, &cube_brush("a")),
        entity("func_wall", r#""jostle_movable" "true""#, &cube_brush("a")),
    ];
    let scene = read("a.map", text.concat());
    assert_eq!(members(&scene), [None, Some(0), Some(0), Some(1), None, Some(2), None, Some(3)]);
    let middle = [32.0, 32.0, -32.0];
    let expected = [
        ("gate", 2, middle),
        ("gate", 2, [4.0, 4.0, -4.0]),
        ("func_plat 3", 1, [1.0, 3.0, -2.0]),
        ("func_wall 5", 3, middle),
    ];
    assert_eq!(listed(&scene), expected);
    assert!(Ids::of_scene(&scene).to_c().contains("#define MOVABLE_GATE 2u\n"));
}

#[test]
fn a_node_takes_along_its_children_and_its_stand_in() {
    let gltf = Gltf::with_cube(json!([
        {"name": "door-movable.001", "translation": [1, 2, 3], "children": [1, 2, 3]},
        {"name": "leaf", "mesh": 0}, {"name": "bell-trigger", "mesh": 0},
        {"name": "knob", "mesh": 0, "extras": {"jostle_movable": 7}},
        {"name": "lift", "mesh": 0, "translation": [0, 5, 0], "extras": {"jostle_movable": true}},
        {"name": "UCX_lift", "mesh": 0},
        {"name": "im_movable", "mesh": 0},
        {"name": "raft-Movable-convcol", "translation": [900, 0, 0], "children": [8]},
        {"mesh": 0, "translation": [-896, 0, 0]},
    ]));
    let scene = read("a.gltf", gltf.text());
    assert_eq!(members(&scene), [Some(0), None, Some(1), None, Some(2), None, Some(3)]);
    let hinge = [1.0, 2.0, 3.0];
    let expected = [
        ("door.001", 1, hinge),
        ("knob", 7, hinge),
        ("lift", 2, [0.0, 5.0, 0.0]),
        ("raft-convcol", 3, [4.0, 0.0, 0.0]),
    ];
    assert_eq!(listed(&scene), expected);
}

#[test]
fn a_project_gives_ids_and_makes_more() {
    let text = ["floor", "door-movable", "bridge_01", "hatch-movable"]
        .map(|name| obj_box(name, [0.0; 3], [2.0; 3]))
        .concat();
    let project = "[movables.door]\nid = 10\n[movables.span]\nid = 20\nobjects = ['bridge*']";
    let scene = read_in_project("a.obj", &text, project).unwrap();
    assert_eq!(
        listed(&scene),
        [("door", 10, [1.0; 3]), ("bridge_01", 20, [1.0; 3]), ("hatch", 0, [1.0; 3])]
    );
    assert_eq!(
        scene.warnings,
        ["the movable object \"hatch\" is not in the project file: its id is 0"]
    );
}

#[test]
fn one_that_is_too_large_is_refused_by_name() {
    let scene = read("a.obj", obj_box("sea-movable", [-300.0; 3], [300.0; 3]));
    let error = bake_level(&scene, &LevelOptions::default()).unwrap_err();
    assert!(error.cause().starts_with("movable object \"sea\": it reaches 300 m"), "{error}");
}
