//! What every fit promises.

use std::collections::BTreeSet;

use glam::{DAffine3, DMat3, DVec3};
use jostle_bake::internal::{Ellipsoid, Fit, Part, Plane, Sphere};
use jostle_bake::{FitOptions, Role, Scene, Transform};
use jostle_oracle::signed_distance;

use crate::meshes::Random;

pub fn check(scene: &Scene, options: &FitOptions, fit: &Fit) {
    let [min, max] = scene.bounds().unwrap().map(DVec3::from);
    let slop = 1e-5 * min.distance(max);
    let solid = scene.objects.iter().filter(|o| matches!(o.role, Role::Solid | Role::Convex));
    let faces: Vec<u32> = solid.flat_map(|object| object.faces.clone()).collect();

    fit.parts.iter().for_each(|part| check_part(part, options.part_vertices, slop));
    for &face in &faces {
        let corners = scene.corners(&scene.faces[face as usize]).map(DVec3::from);
        assert!(covered(corners.into(), &fit.parts, slop), "face {face} leaves the parts");
    }
    if !fit.tree.is_empty() {
        assert_eq!(check_tree(fit, 0, u32::MAX >> (32 - fit.parts.len())), fit.tree.len());
    }
    check_ellipsoids(fit, slop);

    let small = || fit.spheres.iter().flat_map(|large| &large.small);
    let mut listed: Vec<u32> = small().flat_map(|small| small.triangles.clone()).collect();
    listed.sort_unstable();
    assert_eq!(listed, faces);
    let fitted = options.spheres.is_none();
    assert!(
        !fitted
            || small().count() <= options.small_spheres
                && fit.spheres.len() <= options.large_spheres
    );
    check_spheres(scene, fit, None, fitted);
}

/// The distance from a point to the nearest part, by the parts' vertices.
pub fn clearance(fit: &Fit, points: &[[f64; 3]]) -> f64 {
    fit.parts.iter().map(|part| signed_distance(&part.vertices, points)).fold(f64::MAX, f64::min)
}

pub fn holds(part: &Part, point: [f64; 3], slop: f64) -> bool {
    part.planes().iter().all(|plane| plane.distance(point) <= slop)
}

/// Its faces close it, its planes are those of its faces, and every layer holds it.
pub fn check_part(part: &Part, most_vertices: usize, slop: f64) {
    assert!((4..=most_vertices).contains(&part.vertices.len()));
    assert_eq!(part.faces.len(), part.planes().len());
    let mut edges = BTreeSet::new();
    for (face, plane) in part.faces.iter().zip(part.planes()) {
        let mut area = DVec3::ZERO;
        for (&a, &b) in face.iter().zip(face.iter().cycle().skip(1)) {
            assert!(edges.insert((a, b)));
            let [from, to, first] =
                [a, b, face[0]].map(|i| DVec3::from(part.vertices[usize::from(i)]));
            let height = plane.distance(from.into());
            assert!(height.abs() <= slop, "a corner is {height} off its face");
            area += (from - first).cross(to - first);
        }
        assert!(area.normalize().dot(plane.normal.into()) > 0.999);
    }
    assert!(edges.iter().all(|&(a, b)| edges.contains(&(b, a))));
    assert_eq!(part.vertices.len() + part.faces.len(), edges.len() / 2 + 2);

    assert!((1..=4).contains(&part.layers.len()) && part.layers[0].len() == 6);
    for pair in part.layers[0].chunks(2) {
        assert!(DVec3::from(pair[0].normal).abs_diff_eq(-DVec3::from(pair[1].normal), 1e-5));
    }
    assert!(part.layers[..part.layers.len() - 1].windows(2).all(|w| w[1].starts_with(&w[0])));
    for plane in part.layers.iter().flatten() {
        assert!(DVec3::from(plane.normal).is_normalized());
        assert!(part.vertices.iter().all(|&vertex| plane.distance(vertex) <= 1e-9));
    }
}

/// Whether nothing is left of a polygon once every part is cut out of it.
fn covered(mut polygon: Vec<DVec3>, parts: &[Part], slop: f64) -> bool {
    let Some((part, rest)) = parts.split_first() else { return false };
    let misses = |plane: &Plane| polygon.iter().all(|&p| plane.distance(p.into()) > slop);
    if part.planes().iter().any(misses) {
        return covered(polygon, rest, slop);
    }
    part.planes().iter().all(|plane| {
        let height = |p: DVec3| plane.distance(p.into()) - slop;
        let mut sides = [Vec::new(), Vec::new()];
        for (&a, &b) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            sides[usize::from(height(a) > 0.0)].push(a);
            if (height(a) > 0.0) != (height(b) > 0.0) {
                sides
                    .iter_mut()
                    .for_each(|side| side.push(a.lerp(b, height(a) / (height(a) - height(b)))));
            }
        }
        let [inside, outside] = sides;
        polygon = inside;
        outside.is_empty() || covered(outside, rest, slop)
    })
}

/// No side leaves out a part that reaches it. Counts the nodes.
fn check_tree(fit: &Fit, index: usize, set: u32) -> usize {
    let node = &fit.tree[index];
    assert_eq!(node.parts[0] | node.parts[1], set);
    let mut count = 1;
    for (side, sign) in [(0, -1.0), (1, 1.0)] {
        let left_out = set & !node.parts[side];
        assert_ne!(left_out, 0);
        for (_, part) in fit.parts.iter().enumerate().filter(|(i, _)| left_out >> i & 1 == 1) {
            assert!(
                part.vertices.iter().all(|&v| sign * node.plane.distance(v) <= node.slack + 1e-9)
            );
        }
        if let Some(child) = node.children[side].map(usize::from) {
            assert!(child > index);
            count += check_tree(fit, child, node.parts[side]);
        }
    }
    count
}

/// From the unit ball to an ellipsoid.
pub fn stretch(ellipsoid: &Ellipsoid) -> DAffine3 {
    let axes = DMat3::from_cols_array_2d(&ellipsoid.axes);
    assert!(
        (axes * axes.transpose()).abs_diff_eq(DMat3::IDENTITY, 1e-9) && axes.determinant() > 0.0
    );
    assert!(ellipsoid.radii.iter().all(|&radius| radius > 0.0));
    DAffine3::from_mat3_translation(
        axes * DMat3::from_diagonal(ellipsoid.radii.into()),
        ellipsoid.centre.into(),
    )
}

fn check_ellipsoids(fit: &Fit, slop: f64) {
    let to_unit = stretch(&fit.outer).inverse();
    for &vertex in fit.parts.iter().flat_map(|part| &part.vertices) {
        assert!(to_unit.transform_point3(vertex.into()).length() <= 1.0 + 1e-7);
    }
    let (inner, mut random) = (stretch(&fit.inner), Random(1));
    for _ in 0..2000 {
        let point = inner.transform_point3(random.direction()).into();
        assert!(fit.parts.iter().any(|part| holds(part, point, slop)));
    }
}

/// In a pose, or at rest: each sphere holds what it lists, and if `cover` the small ones cover the
/// surface between them.
pub fn check_spheres(scene: &Scene, fit: &Fit, pose: Option<&[Transform]>, cover: bool) {
    let posed = scene.skin.as_ref().zip(pose);
    let vertices =
        posed.map_or_else(|| scene.vertices.clone(), |(skin, pose)| skin.posed_vertices(pose));
    let affine = |rows: &Transform| {
        DAffine3::from_cols_array_2d(&[0, 1, 2, 3].map(|i| rows.map(|row| row[i])))
    };
    let centre = |sphere: &Sphere| match posed.zip(sphere.bone.map(usize::from)) {
        Some(((skin, pose), bone)) => (affine(&pose[bone])
            * affine(&skin.joints[bone].rest).inverse())
        .transform_point3(sphere.centre.into()),
        None => sphere.centre.into(),
    };
    let all = fit.spheres.iter().flat_map(|large| &large.small);
    let bodies: Vec<(DVec3, f64)> =
        all.map(|s| (centre(&s.sphere), s.sphere.radius + 1e-9)).collect();
    let mut random = Random(2);
    let samples = 20_000usize.div_ceil(scene.faces.len());
    for large in &fit.spheres {
        assert!(!large.small.is_empty() && large.sphere.reach >= large.sphere.radius);
        let outer = centre(&large.sphere);
        for small in &large.small {
            let inner = centre(&small.sphere);
            assert!(
                small.sphere.bone == large.sphere.bone && small.sphere.reach >= small.sphere.radius
            );
            assert!(inner.distance(outer) + small.sphere.radius <= large.sphere.radius + 1e-6);
            for &face in &small.triangles {
                let [a, b, c] =
                    scene.faces[face as usize].corners.map(|i| DVec3::from(vertices[i as usize]));
                for corner in [a, b, c] {
                    assert!(corner.distance(inner) <= small.sphere.reach + 1e-9, "face {face}");
                    assert!(corner.distance(outer) <= large.sphere.reach + 1e-6, "face {face}");
                }
                let within = (0..samples)
                    .map(|_| a.lerp(b.lerp(c, random.signed().abs()), random.signed().abs()));
                for point in within.chain([a, b, c]).filter(|_| cover) {
                    assert!(
                        bodies.iter().any(|&(at, radius)| point.distance(at) <= radius),
                        "face {face}"
                    );
                }
            }
        }
    }
}

/// The spheres hold in every animation at these shares of the way from each key to the next.
pub fn check_animations(scene: &Scene, fit: &Fit, shares: &[f64]) {
    let skin = scene.skin.as_ref().unwrap();
    assert!(!skin.animations.is_empty());
    for animation in &skin.animations {
        let between = animation
            .times
            .windows(2)
            .flat_map(|w| shares.iter().map(|s| w[0] + (w[1] - w[0]) * s));
        for time in between.chain(animation.times.last().copied()) {
            check_spheres(scene, fit, Some(&skin.pose(animation, time)), true);
        }
    }
}
