//! Skins at rest and in motion.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_8};

use glam::{DMat4, DVec3};
use jostle_bake::{Influence, Scene, Up};
use serde_json::json;

use crate::support::*;

/// An arm along X, bound with its elbow at x = 1 and saved with the whole arm raised to y = 5. Its
/// vertices follow the shoulder, the elbow, and both. A cube hangs from the elbow.
fn arm(interpolation: &str, path: &str, keys: &[[f64; 4]], scale: f64, up: Up) -> Scene {
    let mut gltf = Gltf::with_cube(json!([
        {"mesh": 1, "skin": 0, "translation": [100, 0, 0]},
        {"name": "shoulder", "translation": [0, 5, 0], "children": [2]},
        {"name": "elbow", "translation": [1, 0, 0], "children": [3]},
        {"mesh": 0, "translation": [2, 0, 0]},
    ]));
    let attributes = json!({
        "POSITION": gltf.floats("VEC3", &[[0.0, 0.0, 1.0], [2.0, 0.0, 0.0], [3.0, 0.0, 0.0]]),
        "JOINTS_0": gltf.accessor("VEC4", 5121, 3, &[1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0]),
        "WEIGHTS_0": gltf.floats("VEC4", &[[1.0, 0.0, 0.0, 0.0], [0.5, 0.5, 0.0, 0.0], [0.2, 0.0, 0.0, 0.0]]),
        "JOINTS_1": gltf.accessor("VEC4", 5121, 3, &[0; 12]),
        "WEIGHTS_1": gltf.floats("VEC4", &[[0.0; 4], [0.0; 4], [0.6, 0.0, 0.0, 0.0]]),
    });
    gltf.json["meshes"]
        .as_array_mut()
        .unwrap()
        .push(json!({"primitives": [{"attributes": attributes}]}));
    let inverses =
        [DMat4::from_translation(DVec3::NEG_X), DMat4::IDENTITY].map(|m| m.to_cols_array());
    gltf.json["skins"] =
        json!([{"joints": [2, 1], "inverseBindMatrices": gltf.floats("MAT4", &inverses)}]);
    let output = match path {
        "rotation" => gltf.floats("VEC4", keys),
        _ => gltf.floats("VEC3", &keys.iter().map(|&[x, y, z, _]| [x, y, z]).collect::<Vec<_>>()),
    };
    let input = gltf.floats("SCALAR", &[[1.0], [3.0]]);
    gltf.json["animations"] = json!([{
        "samplers": [{"input": input, "output": output, "interpolation": interpolation}],
        "channels": [{"sampler": 0, "target": {"node": 2, "path": path}}],
    }]);
    read_with("arm.gltf", gltf.text(), &options(scale, up)).unwrap()
}

/// A quarter turn about Z, written as the quaternion that is the long way round.
const BEND: [[f64; 4]; 2] = [[0.0, 0.0, 0.0, 1.0], [0.0, 0.0, -FRAC_1_SQRT_2, -FRAC_1_SQRT_2]];

fn posed(scene: &Scene, time: f64) -> Vec<[f64; 3]> {
    let skin = scene.skin.as_ref().unwrap();
    skin.posed_vertices(&skin.pose(&skin.animations[0], time))
}

#[test]
fn a_skin_is_applied_at_rest_and_keeps_its_order_and_weights() {
    let scene = arm("LINEAR", "rotation", &BEND, 1.0, Up::Y);
    assert_near(
        scene.vertices[..3].as_flattened(),
        &[0.0, 5.0, 1.0, 2.0, 5.0, 0.0, 3.0, 5.0, 0.0],
        1e-9,
    );
    let skin = scene.skin.unwrap();
    assert_eq!((skin.joints[0].name.as_str(), skin.joints[1].name.as_str()), ("elbow", "shoulder"));
    assert_eq!(skin.bind_positions[1], [2.0, 0.0, 0.0]);
    assert_eq!(skin.influences(1), [Influence { joint: 0, weight: 1.0 }]);
    assert_eq!(skin.influences(2).iter().map(|by| by.joint).collect::<Vec<_>>(), [0, 1]);
    assert_eq!(skin.animations[0].times, [1.0, 3.0]);
}

#[test]
fn a_bent_elbow_moves_its_vertices_and_what_hangs_from_it_at_any_scale_and_axis() {
    // The cube's first corner is 1.5 along the forearm and 0.5 to one side.
    let in_file = [[0.0, 5.0, 1.0], [1.0, 6.0, 0.0], [1.5, 6.5, 0.0], [1.5, 6.5, -0.5]];
    let scene = arm("LINEAR", "rotation", &BEND, 1.0, Up::Y);
    assert_near(posed(&scene, 9.0)[..4].as_flattened(), in_file.as_flattened(), 1e-6);

    let scene = arm("LINEAR", "rotation", &BEND, 0.5, Up::Z);
    let expected = in_file.map(|[x, y, z]| [x / 2.0, z / 2.0, -y / 2.0]);
    assert_near(posed(&scene, 9.0)[..4].as_flattened(), expected.as_flattened(), 1e-6);
    let elbow = [[1.0, 0.0, 0.0, 0.5], [0.0, 0.0, 1.0, 0.0], [0.0, -1.0, 0.0, -2.5]];
    assert_eq!(scene.skin.unwrap().joints[0].rest, elbow);
}

#[test]
fn keys_blend_as_their_sampler_says() {
    let wrist = |interpolation, path, keys: &[_], time| {
        posed(&arm(interpolation, path, keys, 1.0, Up::Y), time)[1]
    };
    assert_near(
        &wrist("LINEAR", "rotation", &BEND, 1.5),
        &[1.0 + FRAC_PI_8.cos(), 5.0 + FRAC_PI_8.sin(), 0.0],
        1e-6,
    );
    assert_near(&wrist("LINEAR", "rotation", &BEND, 0.0), &[2.0, 5.0, 0.0], 1e-6);
    assert_near(&wrist("STEP", "rotation", &BEND, 2.9), &[2.0, 5.0, 0.0], 1e-6);
    assert_near(&wrist("LINEAR", "scale", &[[1.0; 4], [3.0; 4]], 2.0), &[3.0, 5.0, 0.0], 1e-6);
    // The values and slopes of x = t³ at 1 and 3, which a cubic spline follows exactly.
    let cubed = [99.0, 1.0, 3.0, 27.0, 27.0, 99.0].map(|x| [x, 0.0, 0.0, 0.0]);
    assert_near(&wrist("CUBICSPLINE", "translation", &cubed, 1.5), &[1.0 + 3.375, 5.0, 0.0], 1e-6);
}

#[test]
fn an_animation_that_moves_a_mesh_without_a_bone_is_warned_of() {
    let mut gltf = Gltf::with_cube(
        json!([{"name": "hinge", "children": [1]}, {"mesh": 0}, {"name": "camera"}]),
    );
    let moving = |name: &str, target: serde_json::Value| json!({"name": name, "channels": [{"sampler": 0, "target": target}]});
    let pointer = json!({"KHR_animation_pointer": {"pointer": "/nodes/1/scale"}});
    gltf.json["animations"] = json!([
        moving("open", json!({"node": 0, "path": "rotation"})),
        moving("pan", json!({"node": 2, "path": "translation"})),
        moving("swell", json!({"path": "pointer", "extensions": pointer})),
    ]);
    let warnings = read("a.gltf", gltf.text()).model_warnings;
    assert!(
        matches!(&warnings[..], [a, b] if a.contains("\"open\", since it moves \"hinge\"") && b.contains("\"swell\""))
    );
}
