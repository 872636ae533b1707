//! Shapes, and the tests between pairs of them. Each test works on offsets from one of the two.

mod advance;
mod box_box;
mod box_triangle;
mod capsule_triangle;

mod convex;
mod cylinder_triangle;
mod ellipsoid;
mod gjk;
mod oriented_box;
mod polygon;
mod ray_triangle;
mod sphere_triangle;
mod triangle;
mod upright;

pub use advance::{Impact, TOUCHING};
pub use box_box::parting_plane;
pub use convex::{Convex, are_near, winding};
pub use ellipsoid::Ellipsoid;
pub use gjk::{clearance, guess_overlap, penetration, separation};
pub use oriented_box::OrientedBox;
pub use polygon::Polygon;
pub use ray_triangle::RaySpace;
pub use sphere_triangle::SphereCast;
pub use triangle::Triangle;
pub use upright::{Separation, Upright, UprightSize};
