//! The plane that best separates two convex shapes, or the shortest way out of their overlap.
//!
//! Both are found in the Minkowski difference, the set of every `b - a`: by GJK while the origin is
//! outside it, and by EPA, which grows a polytope, when it is inside.
//!
//! Corners are integers and every decision about them is exact, so flat and symmetrical cases need
//! no tolerances, and a normal is as true for a triangle of a kilometre as for one of a metre.
//!
//! The searches only suggest normals. The distance is always measured afresh along the normal, from
//! the shapes themselves, so a search that runs out of iterations gives too little, never too much.

mod exact;
mod guess;
mod polytope;
mod queries;
mod search;
mod simplex;
#[cfg(test)]
mod tests;

pub use guess::guess_overlap;
pub use queries::{clearance, penetration, separation};
