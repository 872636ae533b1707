//! The physics shapes that Godot exports.

use std::f64::consts::PI;

use jostle_bake::Role::{Convex, Ignored, Solid, Trigger};
use jostle_bake::{ImportOptions, Scene};
use serde_json::{Value, json};

use crate::support::*;

fn with_shapes(nodes: Value, extensions: Value) -> Gltf {
    let mut gltf = Gltf::with_cube(nodes);
    gltf.json["extensions"] = extensions;
    gltf
}

fn one(shape: &Value) -> Gltf {
    let node = json!({"name": "a", "translation": [0, 9, 0], "extensions": {"OMI_physics_body": {"collider": {"shape": 0}}}});
    with_shapes(json!([node]), json!({"OMI_physics_shape": {"shapes": [shape]}}))
}

#[test]
fn each_shape_has_its_size_and_its_volume() {
    let ball = 4.0 / 3.0 * PI;
    for (shape, half, whole, role) in [
        (json!({"type": "box"}), [0.5; 3], 1.0, Convex),
        (json!({"type": "box", "box": {"size": [2, 4, 6]}}), [1.0, 2.0, 3.0], 48.0, Convex),
        (json!({"type": "sphere", "sphere": {"radius": 2}}), [2.0; 3], 8.0 * ball, Convex),
        (
            json!({"type": "capsule", "capsule": {"radius": 1, "height": 6}}),
            [1.0, 3.0, 1.0],
            4.0 * PI + ball,
            Convex,
        ),
        (
            json!({"type": "capsule", "capsule": {"radiusBottom": 1, "radiusTop": 1, "height": 6}}),
            [1.0, 4.0, 1.0],
            6.0 * PI + ball,
            Convex,
        ),
        (json!({"type": "cylinder", "radius": 2, "height": 1}), [2.0, 0.5, 2.0], 4.0 * PI, Convex),
        (
            json!({"type": "cylinder", "cylinder": {"radiusBottom": 3, "radiusTop": 0}}),
            [3.0, 1.0, 3.0],
            6.0 * PI,
            Convex,
        ),
        (json!({"type": "convex", "convex": {"mesh": 0}}), [0.5; 3], 1.0, Convex),
        (json!({"type": "trimesh", "trimesh": {"mesh": 0}}), [0.5; 3], 1.0, Solid),
    ] {
        let ([x, y, z], scene) = (half, read("a.gltf", one(&shape).text()));
        assert_near(
            scene.bounds().unwrap().as_flattened(),
            &[-x, 9.0 - y, -z, x, 9.0 + y, z],
            1e-9,
        );
        assert_near(&[volume(&scene) / whole], &[0.985], 0.016);
        assert_eq!(roles(&scene), [role], "{shape}");
    }
    assert_refused(
        "a.gltf",
        one(&json!({"type": "torus"})).text(),
        "\"a\": its physics shape is of the type \"torus\"",
    );
}

#[test]
fn bodies_name_their_shapes_and_make_triggers_and_movable_objects() {
    let body = |name: &str, child: usize, body: Value| json!({"name": name, "children": [child], "extensions": {"OMI_physics_body": body}});
    let shape = |extensions: Value| json!({"name": "CollisionShape3D", "extensions": extensions});
    let new = with_shapes(
        json!([
            body("Exit", 1, json!({"trigger": {"nodes": [1]}})),
            shape(json!({"OMI_physics_body": {"trigger": {"shape": 0}}})),
            body("Lift", 3, json!({"motion": {"type": "kinematic"}})),
            shape(json!({"OMI_physics_body": {"collider": {"shape": 0}}})),
        ]),
        json!({"OMI_physics_shape": {"shapes": [{"type": "box"}]}}),
    );
    let old = with_shapes(
        json!([
            body("Exit", 1, json!({"type": "trigger"})),
            shape(json!({"OMI_collider": {"collider": 0}})),
            body("Lift", 3, json!({"type": "kinematic"})),
            shape(json!({"OMI_collider": {"collider": 0}})),
        ]),
        json!({"OMI_collider": {"colliders": [{"type": "box"}]}}),
    );
    for gltf in [new, old] {
        let Scene { objects, movables, .. } = read("a.gltf", gltf.text());
        let found: Vec<_> =
            objects.iter().map(|it| (it.name.as_str(), it.role, it.movable)).collect();
        assert_eq!(found, [("Exit", Trigger, None), ("Lift", Convex, Some(0))]);
        assert_eq!(movables[0].name, "Lift");
    }
}

#[test]
fn a_shape_that_only_repeats_a_mesh_is_not_added_while_that_collides() {
    let names = |mesh_scale: [f64; 3], shape: Value, only_marked: bool| {
        let collider = json!({"OMI_physics_body": {"collider": {"shape": 0}}});
        let nodes = json!([{"name": "mesh", "mesh": 0, "scale": mesh_scale}, {"name": "shape", "extensions": collider}]);
        let gltf = with_shapes(nodes, json!({"OMI_physics_shape": {"shapes": [shape]}}));
        let mut options = ImportOptions::default();
        options.only_marked = only_marked;
        let scene = read_with("a.gltf", gltf.text(), &options).unwrap();
        assert_eq!(scene.faces.len(), 12 * scene.objects.len());
        scene
            .objects
            .into_iter()
            .filter(|it| it.role != Ignored)
            .map(|it| it.name)
            .collect::<Vec<_>>()
    };
    let same = json!({"type": "trimesh", "trimesh": {"mesh": 0}});
    assert_eq!(names([1.0; 3], same.clone(), false), ["mesh"]);
    assert_eq!(names([1.0; 3], same.clone(), true), ["shape"]);
    assert_eq!(names([1.0, 0.9, 1.0], same, false), ["mesh", "shape"]);
    assert_eq!(names([1.0; 3], json!({"type": "box"}), false), ["mesh", "shape"]);
}
