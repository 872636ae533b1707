//! Reading the events of a step.

use bytemuck::{Pod, Zeroable};

use super::boundary::{Growing, Out, give};
use super::jostle_handle;
use super::status::{jostle_status, status};
use super::world::jostle_world;
use crate::{Error, Event, EventKind};

/// An event: two movers that block each other were pushed apart. It comes in every such step.
pub const JOSTLE_BUMP: u32 = 1;
/// The mover began to overlap a trigger, or a mover that doesn't block it.
pub const JOSTLE_TOUCH: u32 = 2;
/// That overlap ended, or one of the two was removed or switched off.
pub const JOSTLE_UNTOUCH: u32 = 3;
/// The mover met a wall or ceiling, having met none in the step before. For one that stops or
/// bounces, the ground counts too.
pub const JOSTLE_HIT_LEVEL: u32 = 4;
/// The mover came onto the ground.
pub const JOSTLE_LANDED: u32 = 5;
/// The mover left the ground.
pub const JOSTLE_LEFT_GROUND: u32 = 6;
/// A platform has the mover against something else. It comes in every such step.
pub const JOSTLE_CRUSHED: u32 = 7;

same_codes! {
    JOSTLE_BUMP = EventKind::Bump,
    JOSTLE_TOUCH = EventKind::Touch,
    JOSTLE_UNTOUCH = EventKind::Untouch,
    JOSTLE_HIT_LEVEL = EventKind::HitLevel,
    JOSTLE_LANDED = EventKind::Landed,
    JOSTLE_LEFT_GROUND = EventKind::LeftGround,
    JOSTLE_CRUSHED = EventKind::Crushed,
}

/// Something that happened to a mover.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct jostle_event {
    /// What happened. A step's events are in order of this.
    pub kind: u32,
    /// Who it happened to. Of two movers, this is the one in the lower slot.
    pub mover: jostle_handle,
    /// The mover, level or instance that it met or left.
    pub other: jostle_handle,
    /// The game's value for `mover`.
    pub mover_user: u32,
    /// The game's value for `other`.
    pub other_user: u32,
}

impl Growing for jostle_event {
    const LEAST: usize = 20;
}

/// Gives how many events the last step has, and 1 in `overflowed` if there were more than there is
/// room for. Touches and untouches that were left out come in a later step, so they still pair up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_event_count(
    world: *const jostle_world,
    count: *mut u32,
    overflowed: *mut u32,
) -> jostle_status {
    status(|| unsafe {
        let (world, count, overflowed) =
            (jostle_world::get(world)?, Out::new(count)?, Out::new(overflowed)?);
        count.set(world.events().len() as u32);
        overflowed.set(world.events_overflowed().into());
        Ok(())
    })
}

/// Gives one of those events. `size` is `sizeof *event`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_get_event(
    world: *const jostle_world,
    index: u32,
    event: *mut jostle_event,
    size: u32,
) -> jostle_status {
    status(|| unsafe {
        let Event { kind, mover, other, mover_user, other_user } =
            jostle_world::get(world)?.event(index as usize).ok_or(Error::OutOfRange)?;
        let (kind, mover, other) = (kind as u32, mover.to_bits(), other.to_bits());
        give(event, size, &jostle_event { kind, mover, other, mover_user, other_user })
    })
}
