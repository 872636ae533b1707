//! Shapes, and the tests between pairs of them. Each test works on offsets from one of the two.

mod advance;
mod capsule_triangle;

mod convex;
mod cylinder_triangle;
mod ellipsoid;
mod gjk;
mod polygon;
mod ray_triangle;
mod sphere_triangle;
mod triangle;
mod upright;

pub use advance::{Impact, TOUCHING};
#[cfg(jostle_simd)]
pub use capsule_triangle::to_edges_of_four;
pub use convex::{Convex, are_near};
pub use ellipsoid::Ellipsoid;
pub use gjk::{clearance, guess_overlap, penetration, separation};
pub use polygon::Polygon;
pub use ray_triangle::RaySpace;
pub use sphere_triangle::SphereCast;
pub use triangle::Triangle;
pub use upright::{Separation, Upright};
