//! Finding what is in a box or along a cast, among a level's triangles, instances or movers.

mod aabb_tree;
mod bands;
mod mesh_cast;
mod mesh_near;
mod ordered;

pub use aabb_tree::{AabbTree, NodePair, TreeNodes};
pub use bands::Bands;
pub use mesh_cast::CastOrder;
pub use ordered::in_order;
