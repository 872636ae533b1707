//! 3D collision for games on small machines: no `std`, no allocator, in `f32` or [`Fixed`] point.
//!
//! Bake a level with the `jostle` program or the `jostle-bake` crate, [load](Level::load) the blob,
//! [attach](World::attach) it to a [`World`], [add movers](World::add_mover) and
//! [step](World::step). Lengths are in metres and times in seconds, and Y is up.
//!
//! Later releases keep every item that is documented here. That leaves out the hidden `internal`
//! module, and the supertraits of [`Scalar`].
#![no_std]

mod asset;
mod build;
mod character;
#[cfg(feature = "c-abi")]
mod ffi;
#[cfg(feature = "defmt")]
mod formats;
mod handle;
mod math;
pub mod model;
mod movement;
mod query;
mod scene;
mod shape;
mod snapshot;
mod spatial;
mod status;
mod step;
mod world;

pub use asset::Level;
pub use asset::model::Model;
pub use build::{MeshDef, Surface};
pub use character::Character;
pub use handle::Handle;
pub use math::{Fixed, Quat, Scalar, Vec3};
pub use movement::Motion;
pub use query::{Collision, ContactKind, Decal, DecalVertex, Filter, Gap, Hit, Lines, Ray, Tread};
pub use scene::{
    Body, Contact, Flags, InstanceDef, MAX_LEVELS, MAX_MOVERS, MoverDef, MoverState, PropDef,
    Settings, Shape, Targets,
};
pub use status::Error;
pub use step::{Event, EventKind};
pub use world::{Memory, World};

/// Compiles the manual's Rust examples. `.ci/manual` checks the others.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../README.md")]
    struct Readme;
    #[doc = include_str!("../docs/fitting.md")]
    struct Fitting;
    #[doc = include_str!("../docs/levels.md")]
    struct Levels;
    #[doc = include_str!("../docs/movers.md")]
    struct Movers;
    #[doc = include_str!("../docs/models.md")]
    struct Models;
    #[doc = include_str!("../docs/props.md")]
    struct Props;
}

/// The blob's records, for `jostle-bake`, the `jostle` program and the project's tests, which are
/// released together with this crate. Any release may change or remove them.
#[doc(hidden)]
pub mod internal {
    /// The text of `jostle.h`, as generated for this build.
    #[cfg(feature = "ffi")]
    pub const C_HEADER: &str = include_str!(concat!(env!("OUT_DIR"), "/jostle.h"));

    pub use crate::asset::*;
    pub use crate::build::{Triangle, Writer, chunk_words, write_chunk};
    pub use crate::math::simd::{
        COARSE_MAX, CoarseBoxes, FINE_MAX, FineBoxes, Four, Frame, TreeBoxes,
    };
    pub use crate::math::{Aabb, I16, I32, METRE, Point, U16, U32, UNIT_ONE, WORLD_LIMIT};
    pub use crate::shape::Ellipsoid;
}
