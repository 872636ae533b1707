//! Sphere trees: fitted, animated and edited.

use std::f64::consts::PI;
use std::fs;

use jostle_bake::internal::{Fit, fit};
use jostle_bake::{EditedSphere, FitOptions, ImportOptions, Scene, import, read_spheres};
use serde_json::json;

use crate::judge::check_animations;
use crate::meshes::{checked_fit, cuboid, lathe, options, scene_of};

/// A bar 2 m tall whose elbow bends far between keys, and swells.
fn arm(interpolation: &str) -> Scene {
    let outline: Vec<[f64; 2]> = (0..=8).map(|ring| [0.15, f64::from(ring) / 4.0]).collect();
    let mesh = lathe(&[&[[0.0, 0.0]], &outline[..], &[[0.0, 2.0]]].concat(), 6);
    let points = mesh.as_flattened();
    let weights =
        points.iter().map(|p| (p[1] - 0.5).clamp(0.0, 1.0)).flat_map(|w| [1.0 - w, w, 0.0, 0.0]);
    let lowered = [1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0., 0., -1., 0., 1.];
    let floats: [(&str, usize, Vec<f64>); 6] = [
        ("VEC3", 3, points.as_flattened().into()),
        ("VEC4", 4, weights.collect()),
        ("MAT4", 16, [glam::DMat4::IDENTITY.to_cols_array(), lowered].concat()),
        ("SCALAR", 1, vec![0.0, 0.03, 1.0]),
        ("VEC4", 4, [[0., 0., 0.8, 0.6], [0., 0., 0., 1.], [0.6, 0., 0., 0.8]].concat()),
        ("VEC3", 3, [[1.0; 3], [1.2; 3], [1.0; 3]].concat()),
    ];
    let mut bytes = [0u8, 1, 0, 0].repeat(points.len());
    let mut accessors = vec![
        json!({"bufferView": 0, "componentType": 5121, "count": points.len(), "type": "VEC4"}),
    ];
    for (shape, width, values) in floats {
        accessors.push(json!({"bufferView": 0, "byteOffset": bytes.len(), "componentType": 5126,
            "count": values.len() / width, "type": shape}));
        bytes.extend(values.iter().flat_map(|&value| (value as f32).to_le_bytes()));
    }
    let document = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0, 2]}],
        "nodes": [{"name": "shoulder", "children": [1]}, {"name": "elbow", "translation": [0, 1, 0]},
            {"mesh": 0, "skin": 0}],
        "meshes": [{"primitives": [{"attributes": {"JOINTS_0": 0, "POSITION": 1, "WEIGHTS_0": 2}}]}],
        "skins": [{"joints": [0, 1], "inverseBindMatrices": 3}],
        "animations": [{
            "samplers": [{"input": 4, "output": 5, "interpolation": interpolation}, {"input": 4, "output": 6}],
            "channels": [{"sampler": 0, "target": {"node": 1, "path": "rotation"}},
                {"sampler": 1, "target": {"node": 1, "path": "scale"}}]}],
        "accessors": accessors,
        "bufferViews": [{"buffer": 0, "byteLength": bytes.len()}],
        "buffers": [{"uri": "arm.bin", "byteLength": bytes.len()}],
    });
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("arm.bin"), bytes).unwrap();
    fs::write(folder.path().join("arm.gltf"), document.to_string()).unwrap();
    import(folder.path().join("arm.gltf"), &ImportOptions::default()).unwrap()
}

fn as_edited(scene: &Scene, fit: &Fit) -> Vec<EditedSphere> {
    let name = |bone: u16| scene.skin.as_ref().unwrap().joints[usize::from(bone)].name.clone();
    let small = fit.spheres.iter().flat_map(|large| &large.small).map(|small| small.sphere);
    small
        .map(|s| EditedSphere { centre: s.centre, radius: s.radius, bone: s.bone.map(name) })
        .collect()
}

#[test]
fn a_ball_is_one_sphere() {
    let outline: Vec<[f64; 2]> =
        (0..=16).map(|i| f64::from(i) * PI / 16.0).map(|a| [a.sin(), a.cos()]).collect();
    let scene = scene_of(&lathe(&outline, 32));
    let fit = checked_fit(&scene, &FitOptions::default());
    let [only] = &as_edited(&scene, &fit)[..] else { panic!("{:?}", fit.spheres.len()) };
    assert!(only.radius < 1.02 && fit.sphere_excess.max < 0.04, "{only:?}");
}

#[test]
fn spheres_follow_a_bending_arm_between_its_keys() {
    for interpolation in ["LINEAR", "STEP"] {
        let scene = arm(interpolation);
        let fit = checked_fit(&scene, &FitOptions::default());
        let shares: Vec<f64> = (0..53).map(|i| f64::from(i) / 52.01).collect();
        check_animations(&scene, &fit, &shares);
        // On one bone, a sphere would need a radius of over 0.8 to hold the other end's swing.
        assert!(as_edited(&scene, &fit).iter().all(|sphere| sphere.radius < 0.5));
    }
}

#[test]
fn saved_spheres_come_back_unchanged() {
    let scene = arm("LINEAR");
    let mut saved = as_edited(&scene, &fit(&scene, &FitOptions::default()).unwrap());
    saved.push(EditedSphere { centre: [9.0, 0.1, 0.0], radius: 0.01, bone: None });
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, format!("\u{feff}{}", json!({"spheres": saved}))).unwrap();

    let edited =
        options(|o| (o.spheres, o.small_spheres) = (Some(read_spheres(&file).unwrap()), 2));
    let again = as_edited(&scene, &checked_fit(&scene, &edited));
    assert!(again.len() == saved.len() && saved.iter().all(|sphere| again.contains(sphere)));
}

#[test]
fn a_triangle_outside_every_edited_sphere_is_still_reached() {
    let sphere = EditedSphere { centre: [0.0; 3], radius: 0.25, bone: None };
    let edited = options(|o| o.spheres = Some(vec![sphere]));
    let fit = checked_fit(&scene_of(&cuboid([-1.0; 3], [1.0; 3])), &edited);
    let small = &fit.spheres[0].small[0];
    assert_eq!(
        (small.sphere.radius, small.sphere.reach, small.triangles.len()),
        (0.25, 3f64.sqrt(), 12)
    );
}

#[test]
fn faulty_edited_spheres_are_refused_with_their_number() {
    let scene = arm("LINEAR");
    let cause = |second: &str| {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(
            &file,
            format!(r#"{{"spheres": [{{"centre": [0,0,0], "radius": 1}}, {second}]}}"#),
        )
        .unwrap();
        let fitted =
            read_spheres(&file).and_then(|list| fit(&scene, &options(|o| o.spheres = Some(list))));
        fitted.unwrap_err().to_string()
    };
    assert!(cause(r#"{"centre": [0,0,0], "radius": -1}"#).contains("sphere 2: the radius"));
    assert!(
        cause(r#"{"centre": [0,0,0], "radius": 1, "bone": "knee"}"#)
            .contains("no bone named \"knee\"")
    );
    assert!(
        cause(r#"{"centre": [0,0,0], "radius": 1, "bones": "elbow"}"#)
            .contains("unknown field `bones`")
    );
}
