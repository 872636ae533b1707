//! Meshes to fit, and seeded numbers.

use glam::{DQuat, DVec3, dvec3};
use jostle_bake::internal::{Fit, fit};
use jostle_bake::{FitOptions, Scene};

pub type Triangle = [[f64; 3]; 3];

/// A linear congruential generator.
pub struct Random(pub u64);

impl Random {
    /// From -1 to 1.
    pub fn signed(&mut self) -> f64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 11) as f64 / (1u64 << 52) as f64 - 1.0
    }

    pub fn point(&mut self) -> DVec3 {
        dvec3(self.signed(), self.signed(), self.signed())
    }

    pub fn direction(&mut self) -> DVec3 {
        std::iter::repeat_with(|| self.point()).find(|p| p.length() < 1.0).unwrap().normalize()
    }

    pub fn rotation(&mut self) -> DQuat {
        let quats = std::iter::repeat_with(|| self.point().extend(self.signed()));
        DQuat::from_vec4({ quats }.find(|q| q.length() < 1.0).unwrap().normalize())
    }
}

pub fn cuboid(min: [f64; 3], max: [f64; 3]) -> Vec<Triangle> {
    let corner = |i: usize| [0, 1, 2].map(|axis| [min, max][i >> axis & 1][axis]);
    let quads =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    quads.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]).map(|t| t.map(corner)).collect()
}

/// An outline of (radius, height) turned about Y.
pub fn lathe(outline: &[[f64; 2]], sides: u32) -> Vec<Triangle> {
    let at = |[radius, y]: [f64; 2], side: u32| {
        let angle = std::f64::consts::TAU * f64::from(side % sides) / f64::from(sides);
        [radius * angle.cos(), y, radius * angle.sin()]
    };
    let quads = outline.windows(2).flat_map(|w| {
        (0..sides).map(move |i| [at(w[0], i), at(w[1], i), at(w[1], i + 1), at(w[0], i + 1)])
    });
    quads.flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect()
}

pub fn scene_of(triangles: &[Triangle]) -> Scene {
    let mut scene = Scene::default();
    scene.add("model", 0, triangles);
    scene
}

pub fn options(change: impl FnOnce(&mut FitOptions)) -> FitOptions {
    let mut options = FitOptions::default();
    change(&mut options);
    options
}

/// Fits a scene, and checks all that every fit promises.
pub fn checked_fit(scene: &Scene, options: &FitOptions) -> Fit {
    let fitted = fit(scene, options).unwrap();
    crate::judge::check(scene, options, &fitted);
    fitted
}
