//! The oracle, held against geometry that can be worked out on paper and against slower methods.

mod known;
mod seeded;

use jostle_oracle::{Body, Point};

const CAPSULE: Body = Body::Capsule { radius: 0.4, height: 1.8 };
const CYLINDER: Body = Body::Cylinder { radius: 0.4, height: 1.8 };
const SPHERE: Body = Body::Sphere { radius: 0.4 };

/// The corners of a box along the axes.
fn cuboid(min: Point, max: Point) -> Vec<Point> {
    (0..8).map(|n| [0, 1, 2].map(|i| if n >> i & 1 == 0 { min[i] } else { max[i] })).collect()
}

/// One of each kind, all 0.8 m wide and standing on their place.
fn bodies() -> [Body; 4] {
    [CAPSULE, CYLINDER, SPHERE, Body::Hull(cuboid([-0.4, 0.0, -0.4], [0.4, 1.0, 0.4]))]
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-5, "found {found}, expected {expected}");
}
