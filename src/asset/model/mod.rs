//! A baked model, read in place: its sphere tree, convex parts, ellipsoids and skin.

mod records;
mod shapes;
mod skin_tree;
mod verify;
mod view;

pub use records::{
    CutRecord, InfluenceRecord, JointRecord, MAX_INFLUENCES, MAX_RADIUS, MODEL_LIMIT, ModelHead,
    PartRecord, SkinnedTriangle, SphereRecord, Table,
};
pub use shapes::Shapes;
pub use skin_tree::{JointBox, SKIN_TREE, SkinHead, SkinNode, SkinTree};
pub use view::Model;
