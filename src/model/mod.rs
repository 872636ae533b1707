//! Tests of models that need no world: a point or a ray against one, and one against another. For
//! a model against a plain shape, see [`InstanceDef::gap`](crate::InstanceDef::gap).
//!
//! [`overlap`] and [`contact`] run the cheap stages first and the exact test last. Each stage is
//! also a function here, and [`Stages`] switches them off, which changes no result.

mod pair;
mod pieces;
mod placed;
mod plane;
mod pose;
mod ray;
mod stages;
mod test;
mod verdict;

pub use pair::{Contact, Stages, contact, overlap};
pub(crate) use pieces::Midphase;
pub use pieces::Piece;
pub use placed::{Form, Placed};
pub use plane::{Plane, Side};
pub use pose::Bone;
pub(crate) use pose::NO_SURFACE;
pub(crate) use ray::PieceHit;
pub use ray::RayHit;
#[cfg(feature = "c-abi")]
pub(crate) use stages::stage;
pub use stages::{ellipsoids, layers, near_parts, part_contact, vertices};
pub use test::Counters;
pub(crate) use test::{DEPTH, ROOMS, Test};
pub use verdict::Verdict;

use crate::math::micrometres;

/// A stage settles a pair only when it is right by this much, so that rounding never sets it
/// against the exact test.
const MARGIN: i32 = micrometres(250);
