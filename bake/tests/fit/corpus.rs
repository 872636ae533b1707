//! Real props and skinned models, from the folder that `JOSTLE_CORPUS` names.

use glam::{DAffine3, DVec3};
use jostle_bake::internal::Fit;
use jostle_bake::{FitOptions, ImportOptions, Scene, import};
use jostle_oracle::signed_distance;

use crate::judge::{check_animations, clearance, stretch};
use crate::meshes::{Random, checked_fit};

/// A checked fit with default options. Prints a row of the table in `docs/fitting.md`.
fn fitted(file: &str) -> Option<(Scene, Fit)> {
    let corpus = jostle_oracle::corpus()?;
    let mut options = ImportOptions::default();
    options.scale = if file.contains("Fox") { 0.01 } else { 1.0 };
    let scene = import(corpus.join(file), &options).unwrap();
    let fit = checked_fit(&scene, &FitOptions::default());
    let [min, max] = scene.bounds().unwrap().map(DVec3::from);
    let small: usize = fit.spheres.iter().map(|large| large.small.len()).sum();
    let [parts, spheres] = [fit.part_excess, fit.sphere_excess]
        .map(|e| format!("{:.0} / {:.0}", e.mean * 1e3, e.max * 1e3));
    let (size, count, large) = (min.distance(max), fit.parts.len(), fit.spheres.len());
    println!("| {file} | {size:.2} | {count} | {parts} | {large} / {small} | {spheres} |");
    Some((scene, fit))
}

#[test]
fn hollows_and_openings_stay_clear() {
    let cases: [(&str, &[[f64; 3]], f64); 3] = [
        ("props/mug/mug_empty.gltf", &[[0.0, 0.05, 0.0]], 0.07),
        ("props/table.glb", &[[0.0, 0.4, 0.0]], 0.25),
        ("props/doorway.obj", &[[0.0, 1.2, -3.0], [0.0, 1.2, 3.0]], 0.8),
    ];
    for (file, path, radius) in cases {
        let Some((_, fit)) = fitted(file) else { return };
        println!("clearance {:.3}", clearance(&fit, path));
        assert!(clearance(&fit, path) > radius, "{file}");
    }
}

#[test]
fn thin_open_and_non_manifold_props_are_held() {
    for file in ["chair/plastic_monobloc_chair_01_1k.gltf", "teapot.glb", "truck.glb"] {
        let Some((scene, fit)) = fitted(&format!("props/{file}")) else { return };
        let [min, max] = scene.bounds().unwrap().map(DVec3::from);
        assert!(fit.part_excess.mean < 0.015 * min.distance(max), "{file}");
    }
}

#[test]
fn spheres_hold_in_every_frame_and_between() {
    for file in ["Fox/Fox.gltf", "RiggedFigure/RiggedFigure.gltf", "mannequiny.glb"] {
        let Some((scene, fit)) = fitted(&format!("skinned/{file}")) else { return };
        check_animations(&scene, &fit, &[0.0, 0.37]);
    }
}

#[test]
fn barrel_and_crate_are_one_part_and_their_ellipsoids_settle_most_near_misses() {
    let Some(barrel) = fitted("props/barrel.glb") else { return };
    let Some(crate_) = fitted("props/crate.glb") else { return };
    for other in [&barrel, &crate_] {
        assert_eq!(other.1.parts.len(), 1);
        let share = share_settled([&barrel, other]);
        println!("settled {share:.3}");
        assert!(share >= 0.5);
    }
}

/// Of the poses whose bounding spheres overlap but whose gap is over 0.375 m, the share in which
/// the outer ellipsoids are apart. The spheres are about the middle of each mesh's box.
fn share_settled(models: [&(Scene, Fit); 2]) -> f64 {
    let middles = models
        .map(|(scene, _)| scene.bounds().unwrap().map(DVec3::from))
        .map(|[a, b]| a.midpoint(b));
    let radius = |i: usize| {
        models[i].0.vertices.iter().map(|&v| middles[i].distance(v.into())).fold(0.0, f64::max)
    };
    let reach = radius(0) + radius(1);
    let mut random = Random(9);
    let (mut poses, mut settled) = (0, 0);
    while poses < 1000 {
        let offset = random.point();
        if offset.length() > 1.0 || offset.length() < 0.75 {
            continue;
        }
        let places = [0, 1].map(|i| {
            DAffine3::from_rotation_translation(random.rotation(), offset * reach * i as f64)
                * DAffine3::from_translation(-middles[i])
        });
        let [a, b] = [0, 1].map(|i| -> Vec<[f64; 3]> {
            models[i].1.parts[0]
                .vertices
                .iter()
                .map(|&v| places[i].transform_point3(v.into()).into())
                .collect()
        });
        if signed_distance(&a, &b) > 0.375 {
            let [a, b] = [0, 1].map(|i| places[i] * stretch(&models[i].1.outer));
            let width = |of: DAffine3, axis: DVec3| (of.matrix3.transpose() * axis).length();
            let gap = |axis: DVec3| {
                (b.translation - a.translation).dot(axis) - width(a, axis) - width(b, axis)
            };
            let climb = |axis: DVec3, step: i32| {
                let next = (axis + random.point() * 0.3 * 0.98f64.powi(step)).normalize();
                if gap(next) > gap(axis) { next } else { axis }
            };
            poses += 1;
            settled += u32::from(gap((0..200).fold(offset.normalize(), climb)) > 0.0);
        }
    }
    f64::from(settled) / f64::from(poses)
}
