//! Which object a stand-in replaces.

use jostle_bake::Role::{Ignored, Solid};
use jostle_bake::{ImportOptions, Scene};
use serde_json::json;

use crate::support::*;

fn left_out(scene: &Scene) -> Vec<&str> {
    let objects = scene.objects.iter().filter(|object| object.role == Ignored);
    objects.map(|object| object.name.as_str()).collect()
}

fn boxes(names: &str) -> String {
    names.split(' ').map(|name| obj_box(name, [0.0; 3], [1.0; 3])).collect()
}

#[test]
fn it_replaces_only_the_object_that_it_names() {
    for (names, replaced) in [
        ("wall-colonly wall wall.001 wall_01 wall2 Wall wall_left", "wall"),
        ("wall-colonly.001 wall wall.001 wall.002", "wall.001"),
        ("wall.001-colonly wall wall.001", "wall.001"),
        ("wall-convcolonly2 wall wall3", "wall"),
        ("UCX_wall_01 wall wall_01 wall_02", "wall_01"),
        ("UCX_wall_01 UCX_wall_02 wall wall_03", "wall"),
        ("UBX_wall_01.001 wall wall.001", "wall.001"),
        ("wall-colonly wall.001 wall-col", ""),
        (
            "wall-colonly_Cube.002 wall_Cube.001 wall.001_Cube.003 wall_left_Cube wall_left.001",
            "wall_Cube.001",
        ),
        ("UCX_Cube_Cube.001 Cube Cube.001_Cube.002", "Cube"),
    ] {
        assert_eq!(left_out(&read("a.obj", boxes(names))).join(" "), replaced, "{names}");
    }
}

#[test]
fn it_replaces_nothing_unless_it_collides() {
    let flat = boxes("wall") + "o wall-colonly\nf 1 2 2\n";
    assert_eq!(roles(&read("a.obj", flat))[0], Solid);
    let mut options = ImportOptions::default();
    options.exclude.push("UCX_*".into());
    assert_eq!(
        left_out(&read_with("a.obj", boxes("wall UCX_wall"), &options).unwrap()),
        ["UCX_wall"]
    );
}

#[test]
fn among_copies_with_one_name_it_replaces_the_one_that_it_lies_at() {
    let at = |name: &str, x: f64| json!({"name": name, "mesh": 0, "translation": [x, 0, 0]});
    let gltf = Gltf::with_cube(json!([
        at("wall", 0.0),
        at("wall", 5.0),
        at("wall", 9.0),
        at("UCX_wall", 5.2)
    ]));
    assert_eq!(roles(&read("a.gltf", gltf.text()))[..3], [Solid, Ignored, Solid]);
}

#[test]
fn it_replaces_all_of_a_group_within_one_object() {
    let group = |name: &str, x: f64| obj_box(name, [x; 3], [x + 1.0; 3]).replacen('o', "g", 1);
    let text = [
        "o east\n".into(),
        group("wall level", 0.0),
        group("level floor", 0.0),
        group("wall", 0.0),
        group("level wall-colonly", 0.0),
        "o west\n".into(),
        group("wall", 9.0),
    ];
    assert_eq!(left_out(&read("a.obj", text.concat())), ["east/wall level", "east/wall"]);
}
