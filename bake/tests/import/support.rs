//! Measures of a scene, and files to read it from.

use glam::DVec3;
use jostle_bake::Scene;

pub fn triangles(scene: &Scene) -> impl Iterator<Item = [DVec3; 3]> {
    scene.faces.iter().map(|face| scene.corners(face).map(DVec3::from))
}

pub fn area(scene: &Scene) -> f64 {
    triangles(scene).map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
}

#[track_caller]
pub fn assert_near(found: &[f64], expected: &[f64], tolerance: f64) {
    let near = found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(near && found.len() == expected.len(), "{found:?} is not {expected:?}");
}
