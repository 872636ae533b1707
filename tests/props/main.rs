//! Instances, triggers, platforms and props in a world, in both number types.

#[macro_use]
#[path = "../common/mod.rs"]
mod common;
#[path = "../common/meshes.rs"]
mod meshes;

/// Makes an empty world, with room for all that these tests add.
macro_rules! world {
    ($name:ident) => {
        let mut memory = Box::new(jostle::Memory::<S, 256, 256, 14, 64>::new());
        let $name = &mut jostle::World::new(&mut *memory);
    };
}

mod alone;
mod bodies;
mod changes;
mod crowd;
mod decals;
mod instances;
mod judge;
mod mix;
mod movables;
mod platforms;
mod queries;
mod snapshots;
mod soak;
mod support;
mod triggers;
