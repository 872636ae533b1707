//! Models without a world, in both number types, judged by geometry and by the f64 oracle.

#[macro_use]
#[path = "../common/mod.rs"]
mod common;
#[path = "../common/meshes.rs"]
mod meshes;

mod blobs;
mod corpus;
mod judge;
mod pairs;
mod poses;
mod rays;
mod skinned;
mod support;
