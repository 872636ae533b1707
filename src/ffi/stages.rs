//! The stages that run before the exact test of two models, and how much each saves.

use bytemuck::{Pod, Zeroable};

use super::boundary::{Growing, give};
use super::status::{jostle_status, status};
use super::world::jostle_world;
use crate::model::{Counters, Stages};

/// A stage that runs before the exact test of two models: the rooms of a level, in a world.
pub const JOSTLE_STAGE_ROOMS: u32 = 1;
/// Their outer and inner ellipsoids.
pub const JOSTLE_STAGE_ELLIPSOIDS: u32 = 2;
/// The tree over each one's parts.
pub const JOSTLE_STAGE_TREE: u32 = 4;
/// The nested layers around each part.
pub const JOSTLE_STAGE_LAYERS: u32 = 8;
/// Vertices against planes.
pub const JOSTLE_STAGE_VERTICES: u32 = 16;
/// Every stage. None changes a result.
pub const JOSTLE_ALL_STAGES: u32 = 0xffff_ffff_u32;

const _: () = {
    let all = JOSTLE_ALL_STAGES;
    assert!(all == u32::MAX && !Stages::from_bits(all - JOSTLE_STAGE_ROOMS).rooms);
    assert!(!Stages::from_bits(all - JOSTLE_STAGE_ELLIPSOIDS).ellipsoids);
    assert!(!Stages::from_bits(all - JOSTLE_STAGE_TREE).tree);
    assert!(!Stages::from_bits(all - JOSTLE_STAGE_LAYERS).layers);
    assert!(!Stages::from_bits(all - JOSTLE_STAGE_VERTICES).vertices);
};

/// How many pairs each stage has settled. The counts wrap.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct jostle_counters {
    pub rooms: u32,
    pub ellipsoids: u32,
    pub tree: u32,
    pub layers: u32,
    pub vertices: u32,
    /// The pairs of pieces that came to the exact test.
    pub exact: u32,
}

impl Growing for jostle_counters {
    const LEAST: usize = 24;
}

/// Chooses which stages run before the exact test of two movers that are models.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_set_stages(world: *mut jostle_world, stages: u32) -> jostle_status {
    status(|| unsafe {
        jostle_world::get_mut(world).map(|world| world.set_stages(Stages::from_bits(stages)))
    })
}

/// Gives how many pairs each stage has settled since the world was made. `size` is `sizeof *counters`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_get_counters(
    world: *const jostle_world,
    counters: *mut jostle_counters,
    size: u32,
) -> jostle_status {
    status(|| unsafe {
        let Counters { rooms, ellipsoids, tree, layers, vertices, exact } =
            jostle_world::get(world)?.counters();
        give(counters, size, &jostle_counters { rooms, ellipsoids, tree, layers, vertices, exact })
    })
}
