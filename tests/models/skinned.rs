//! A skinned model made by code: an arm of two boxes, which bends at the elbow.

use std::path::Path;
use std::sync::LazyLock;

use jostle::Scalar;
use jostle::model::{Bone, Form, Stages, contact};
use jostle_bake::{ImportOptions, Transform, import};

use crate::pairs::ball;
use crate::rays::judge_rays;
use crate::support::{Baked, DVec3, Place, assert_near, cuboid, vec3};

/// It lies along X from 0 to 2, with the elbow at 1. Its one animation bends it upward.
pub static ARM: LazyLock<Baked> = LazyLock::new(|| {
    let boxes = [0.5, 1.5].map(|x| cuboid([x, 0.0, 0.0], [0.5, 0.1, 0.1])).concat();
    let corners = boxes.as_flattened();
    let weights = corners.iter().flat_map(|[x, ..]| [1.0 - x / 2.0, x / 2.0, 0.0, 0.0]);
    let bind = |x: f64| glam::DMat4::from_translation(DVec3::X * -x).to_cols_array();
    let half = std::f64::consts::FRAC_1_SQRT_2;
    let keys = [0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, half, half];
    let numbers = corners
        .as_flattened()
        .iter()
        .copied()
        .chain(weights)
        .chain(bind(0.0))
        .chain(bind(1.0))
        .chain(keys);
    let mut bytes: Vec<u8> = numbers.flat_map(|number| (number as f32).to_le_bytes()).collect();
    bytes.extend([0, 1, 0, 0].repeat(72));

    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(folder.join("arm.bin"), bytes).unwrap();
    std::fs::write(folder.join("arm.gltf"), DOCUMENT).unwrap();
    Baked::new(import(folder.join("arm.gltf"), &ImportOptions::default()).unwrap())
});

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

pub fn bones<S: Scalar>(pose: &[Transform]) -> Vec<Bone<S>> {
    pose.iter().map(|rows| Bone { rows: rows.map(|row| row.map(S::from_f64)) }).collect()
}

fn bent(time: f64) -> Vec<Transform> {
    let skin = ARM.scene.skin.as_ref().unwrap();
    skin.pose(&skin.animations[0], time)
}

#[test]
fn bones_keep_their_names_and_order() {
    let model = ARM.model();
    assert_eq!(model.bone_count(), 2);
    assert_eq!(
        [0, 1, 2].map(|bone| model.bone_name(bone)),
        [Some(&b"shoulder"[..]), Some(b"elbow"), None]
    );
}

in_both! {
    fn a_ray_gives_the_bone_and_the_posed_triangle<S>() {
        let pose = bones::<S>(&bent(1.0));
        for form in [Form::Spheres, Form::Triangles] {
            let rest = ARM.at::<S>(form, Place::default());
            let [at_rest, posed] = [rest, rest.posed(&pose)]
                .map(|arm| arm.ray(vec3([1.0, 0.9, 3.0]), vec3(-DVec3::Z), S::from_f64(9.0)).unwrap());
            assert_eq!((at_rest, posed.unwrap().bone), (None, Some(1)));
            assert_near(posed.unwrap().distance, 2.9, if form == Form::Spheres { 0.3 } else { 5e-4 });
        }
        for time in [0.0, 0.4, 1.0] {
            let vertices = ARM.scene.skin.as_ref().unwrap().posed_vertices(&bent(time));
            judge_rays::<S>(&ARM, &vertices, &bones(&bent(time)), 300);
        }
    }

    fn posed_spheres_push_what_they_swing_into<S>() {
        let (pose, ball) = (bones::<S>(&bent(1.0)), ball(0.2));
        let (arm, ball) = (ARM.at::<S>(Form::Spheres, Place::default()), ball.at(Form::Spheres, Place::moved([1.0, 0.9, 0.25])));
        assert_eq!(contact(&arm, &ball, Stages::default(), None), None);
        assert!(contact(&arm.posed(&pose), &ball, Stages::default(), None).unwrap().normal.z.to_f64() > 0.5);
        assert!(contact(&ball, &arm.posed(&pose), Stages::default(), None).unwrap().normal.z.to_f64() < -0.5);
    }

    fn a_wild_pose_is_harmless<S>() {
        let cube = Baked::cube(1.0);
        for form in [Form::Spheres, Form::Triangles] {
            let rest = ARM.at::<S>(form, Place::default());
            let answers = |number: f64| {
                let pose = bones::<S>(&[[[number, -number, number, number]; 3], [[-number; 4]; 3]]);
                let arm = rest.posed(&pose);
                contact(&arm, &cube.at(Form::Hulls, Place::default()), Stages::default(), None);
                arm.ray(vec3([0.5, 3.0, 0.0]), vec3(-DVec3::Y), S::from_f64(900.0)).unwrap();
                arm.bounds()
            };
            assert_eq!([answers(1e30), answers(f64::INFINITY), answers(9000.0)], [rest.bounds(); 3]);
            assert!(answers(8192.0).iter().flat_map(|corner| corner.to_array()).all(|part| part.to_f64().abs() < 260.0));
        }
    }
}

#[test]
fn a_bone_that_is_not_a_number_stays_at_rest() {
    let (rest, pose) =
        (ARM.at::<f32>(Form::Spheres, Place::default()), bones(&[[[f64::NAN; 4]; 3]; 2]));
    assert!(rest.posed(&pose).small_spheres().eq(rest.small_spheres()));
}
