//! Saying what collides: patterns, names and extras.

use jostle_bake::Role::{Convex, Ignored, Solid, Trigger};
use jostle_bake::{Error, ImportOptions, Scene};
use serde_json::json;

use crate::support::*;

fn boxes(names: &[&str], set: impl FnOnce(&mut ImportOptions)) -> Result<Scene, Error> {
    let mut options = ImportOptions::default();
    set(&mut options);
    let text: String = names.iter().map(|name| obj_box(name, [0.0; 3], [1.0; 3])).collect();
    read_with("a.obj", text, &options)
}

#[test]
fn names_follow_the_customs_of_godot_and_unreal() {
    let cases = [
        ("floor-col", Solid),
        ("rock-convcol", Convex),
        ("tree.001", Ignored),
        ("tree_ConvColOnly.001", Convex),
        ("wall", Ignored),
        ("wall-colonly", Solid),
        ("chair_01", Ignored),
        ("UCX_chair_01_00", Convex),
        ("sketch$noimp", Ignored),
        ("exit-trigger2", Trigger),
        ("walk_navmesh", Ignored),
        ("shade-occonly", Ignored),
        ("crate-rigid", Convex),
        ("rock$convcol big", Convex),
        ("UCX_exit-trigger", Trigger),
        ("exit-trigger_Outline", Trigger),
        ("gun_trigger", Solid),
        ("protocol", Solid),
        ("wall-occ", Solid),
        ("front_wheel", Solid),
    ];
    let names = cases.map(|case| case.0);
    let scene = boxes(&names, |_| {}).unwrap();
    assert_eq!(roles(&scene), cases.map(|case| case.1));
    assert!(matches!(&scene.warnings[..], [w] if w.contains("\"gun_trigger\" and 3 others")));

    let marked = roles(&boxes(&names, |options| options.only_marked = true).unwrap());
    assert_eq!((&marked[..16], &marked[16..]), (&roles(&scene)[..16], &[Ignored; 4][..]));
}

#[test]
fn exclusion_beats_inclusion_which_spares_triggers() {
    let names = ["COLL_floor", "coll_old-col", "bush-col", "exit-trigger", "old-trigger"];
    let scene = boxes(&names, |options| {
        options.include = vec!["coll_*".into()];
        options.exclude = vec!["*ol?-*".into(), "typo".into()];
    });
    let scene = scene.unwrap();
    assert_eq!(roles(&scene), [Solid, Ignored, Ignored, Trigger, Ignored]);
    assert_eq!(scene.warnings, ["the pattern \"typo\" matches no name"]);
    assert_eq!(scene.faces.len(), 60);

    let error = boxes(&["floor"], |options| options.include = vec!["typo".into()]).unwrap_err();
    assert!(error.cause().starts_with("nothing collides"));
}

#[test]
fn what_is_said_of_a_node_holds_below_it() {
    let gltf = Gltf::with_cube(json!([
        {"name": "props", "children": [1]}, {"mesh": 0},
        {"extras": {"jostle_collide": false}, "children": [3, 4]}, {"mesh": 0},
        {"mesh": 0, "extras": {"jostle_collide": "convex", "author": {"jostle_x": 1}}},
        {"name": "cart-convcol", "mesh": 0, "children": [6]}, {"mesh": 0, "extras": "a note"},
        {"name": "old-noimp", "children": [8]}, {"name": "part-col", "mesh": 0},
        {"name": "way-navmesh", "mesh": 0, "children": [10]}, {"name": "bench", "mesh": 0},
    ]));
    let mut options = ImportOptions::default();
    options.exclude.push("props".into());
    let scene = read_with("a.gltf", gltf.text(), &options).unwrap();
    assert_eq!(roles(&scene), [Ignored, Ignored, Convex, Convex, Solid, Ignored, Ignored, Solid]);
}

#[test]
fn a_meshs_name_can_mark_a_collider_and_takes_nothing_away() {
    for (mesh, role) in [("a-convcol", Convex), ("a-navmesh", Solid), ("a-trigger", Solid)] {
        let mut gltf = Gltf::with_cube(
            json!([{"name": "floor", "mesh": 0}, {"name": "b-trigger", "mesh": 0}]),
        );
        gltf.json["meshes"][0]["name"] = json!(mesh);
        assert_eq!(roles(&read("a.gltf", gltf.text())), [role, Trigger]);
    }
}

#[test]
fn extras_set_surfaces_and_triggers() {
    let mut gltf = Gltf::with_cube(json!([
        {"mesh": 0},
        {"mesh": 0, "extras": {"jostle_one_way": 0, "jostle_layers": [1, 4]}},
        {"mesh": 0, "extras": {"jostle_surface": "ice", "jostle_trigger": "pit"}},
        {"mesh": 0, "extras": {"jostle_trigger": 1.0}},
        {"mesh": 0, "extras": {"jostle_trigger": "pit"}},
    ]));
    gltf.json["materials"] = json!([{"name": "mesh", "extras": {"jostle_one_way": true}}]);
    gltf.json["meshes"][0]["primitives"][0]["material"] = json!(0);
    let scene = read("a.gltf", gltf.text());
    let surfaces: Vec<_> =
        scene.surfaces.iter().map(|s| (&s.name[..], s.material, s.layers, s.one_way)).collect();
    assert_eq!(surfaces, [("mesh", 0, 1, true), ("mesh", 0, 0b10010, false), ("ice", 1, 1, true)]);
    assert_eq!([0, 1, 2, 3].map(|object| scene.faces[12 * object].surface), [0, 1, 2, 0]);
    assert_eq!(
        scene.objects.iter().map(|object| object.value).collect::<Vec<_>>(),
        [0, 0, 2, 1, 2]
    );
}

#[test]
fn a_mistyped_property_is_refused_with_its_object() {
    for (extras, cause) in [
        (json!({"jostle_colide": false}), "\"door\": the property \"jostle_colide\""),
        (json!({"jostle_collide": "maybe"}), "\"door\": jostle_collide is \"maybe\""),
        (json!({"jostle_layers": "ghosts"}), "\"door\": the layer \"ghosts\""),
    ] {
        let gltf = Gltf::with_cube(json!([{"name": "door", "mesh": 0, "extras": extras}]));
        assert_refused("a.gltf", gltf.text(), cause);
    }
}
