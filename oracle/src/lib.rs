//! An independent judge of collision results, in f64. It shares no code with the runtime or the
//! baker, and works on the source triangles.
//!
//! A [`Soup`] says whether a [`Body`] is inside a level or passes through it, and where rays and
//! sphere casts hit. [`signed_distance`] and [`penetration`] judge two convex point sets, and
//! [`Placed`] any two bodies.
//! Distances are good to 0.01 mm or better, for triangles up to kilometres across.

mod body;
mod convex;
mod corpus;
mod index;
mod placed;
mod polytope;
mod soup;
mod triangle;
mod vector;

pub use body::Body;
pub use convex::{penetration, signed_distance};
pub use corpus::{Listed, corpus, listed_levels};
pub use placed::Placed;
pub use soup::{Hit, Soup, TOLERANCE};

/// A position or direction, in metres.
pub type Point = [f64; 3];

/// Three corners, in either winding.
pub type Triangle = [Point; 3];
