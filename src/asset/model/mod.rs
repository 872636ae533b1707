//! A baked model, read in place: its sphere tree, convex parts, ellipsoids and skin.

mod records;
mod shapes;
mod verify;
mod view;

pub use records::{
    CutRecord, InfluenceRecord, JointRecord, MAX_INFLUENCES, MAX_RADIUS, MODEL_LIMIT, ModelHead,
    PartRecord, SkinnedTriangle, SphereRecord, Table,
};
pub use shapes::Shapes;
pub use view::Model;
