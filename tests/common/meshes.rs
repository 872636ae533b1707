//! The meshes that the tests of models and of props share.

use std::path::Path;

use glam::{DMat4, DQuat, DVec3};
use jostle_bake::{ImportOptions, Scene, import};

/// The least and greatest corner of a box.
pub type Corners = [[f64; 3]; 2];

/// Twelve triangles, anticlockwise from outside.
pub fn cuboid(corners: Corners) -> Vec<[[f64; 3]; 3]> {
    let corner = |bits: usize| [0, 1, 2].map(|i| corners[bits >> i & 1][i]);
    let faces =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    faces.iter().flat_map(|&[a, b, c, d]| [[a, b, c].map(corner), [a, c, d].map(corner)]).collect()
}

/// Two skinned boxes along X from 0 to 2, 0.2 thick, with an elbow at 1. Its one animation bends
/// that upward by `bend`. `weight` gives the elbow's share of a corner, from its box and its X.
pub fn arm(bend: f64, weight: impl Fn(usize, f64) -> f64) -> Scene {
    let boxes = [0.0, 1.0].map(|x| cuboid([[x, -0.1, -0.1], [x + 1.0, 0.1, 0.1]])).concat();
    let corners = boxes.as_flattened();
    let shares = corners.iter().enumerate().map(|(index, &[x, ..])| weight(index / 36, x));
    let weights: Vec<f64> = shares.flat_map(|share| [1.0 - share, share, 0.0, 0.0]).collect();
    let binds = [0.0, -1.0].map(|x| DMat4::from_translation(DVec3::X * x).to_cols_array());
    let (times, turns) =
        ([0.0, 1.0], [0.0, bend].map(|angle| DQuat::from_rotation_z(angle).to_array()));
    let numbers =
        [corners.as_flattened(), &weights, binds.as_flattened(), &times, turns.as_flattened()];
    let mut bytes: Vec<u8> =
        numbers.concat().into_iter().flat_map(|number| (number as f32).to_le_bytes()).collect();
    bytes.extend([0, 1, 0, 0].repeat(corners.len()));

    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(env!("CARGO_CRATE_NAME"));
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("arm.bin"), bytes).unwrap();
    std::fs::write(folder.join("arm.gltf"), DOCUMENT).unwrap();
    import(folder.join("arm.gltf"), &ImportOptions::default()).unwrap()
}

const DOCUMENT: &str = r#"{
  "asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
  "nodes": [{"mesh": 0, "skin": 0}, {"name": "shoulder", "children": [2]},
            {"name": "elbow", "translation": [1, 0, 0]}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "WEIGHTS_0": 1, "JOINTS_0": 5}}]}],
  "skins": [{"joints": [1, 2], "inverseBindMatrices": 2}],
  "animations": [{"samplers": [{"input": 3, "output": 4}],
                  "channels": [{"sampler": 0, "target": {"node": 2, "path": "rotation"}}]}],
  "buffers": [{"uri": "arm.bin", "byteLength": 2472}],
  "bufferViews": [{"buffer": 0, "byteLength": 2472}],
  "accessors": [
    {"bufferView": 0, "byteOffset": 0, "componentType": 5126, "count": 72, "type": "VEC3"},
    {"bufferView": 0, "byteOffset": 864, "componentType": 5126, "count": 72, "type": "VEC4"},
    {"bufferView": 0, "byteOffset": 2016, "componentType": 5126, "count": 2, "type": "MAT4"},
    {"bufferView": 0, "byteOffset": 2144, "componentType": 5126, "count": 2, "type": "SCALAR"},
    {"bufferView": 0, "byteOffset": 2152, "componentType": 5126, "count": 2, "type": "VEC4"},
    {"bufferView": 0, "byteOffset": 2184, "componentType": 5121, "count": 72, "type": "VEC4"}]
}"#;
