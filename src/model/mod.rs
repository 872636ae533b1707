//! Tests of models that need no world: a point or a ray against one, and one against another. For
//! a model against a plain shape, see [`InstanceDef::gap`](crate::InstanceDef::gap).
//!
//! [`overlap`] and [`contact`] run the cheap stages first and the exact test last. Each stage is
//! also a function here, and [`Stages`] switches them off, which changes no result.

mod collider;
mod collider_pair;
mod convex_piece;
mod pair;
mod pieces;
mod placed;
mod plane;
mod pose;
mod ray;
mod skin_bounds;
mod skin_search;
mod stages;
mod test;
mod verdict;

pub(crate) use collider::{Ball, Collider, Primitive};
pub(crate) use collider_pair::ColliderPair;
pub(crate) use convex_piece::ConvexPiece;
pub use pair::{Contact, Stages, contact, overlap};
pub use pieces::Piece;
pub use placed::{Form, Placed};
pub use plane::{Plane, Side};
pub use pose::Bone;
pub(crate) use ray::PieceHit;
pub use ray::RayHit;
#[cfg(feature = "c-abi")]
pub(crate) use stages::stage;
pub use stages::{ellipsoids, layers, near_parts, part_contact, vertices};
pub use test::Counters;
pub(crate) use test::{DEPTH, Test};
pub use verdict::Verdict;
