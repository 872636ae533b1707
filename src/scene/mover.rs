//! A mover as the world stores it. It is all integers, the same for both number types.

use super::settings::{Flags, StoredSettings};
use crate::Handle;
use crate::handle::Kind;
use crate::math::{Aabb, Point};
use crate::movement::MoveState;
use crate::shape::UprightSize;

/// The most movers in a world. A set of them is one `u32`.
pub const MAX_MOVERS: usize = 32;

/// Sets of the movers' slots, a bit each.
#[derive(Clone, Copy, Debug, Default)]
pub struct MoverSets {
    pub live: u32,
    /// Movers whose body is an instance, platforms among them.
    pub props: u32,
    pub platforms: u32,
    /// Slots whose touches are still those of a mover that was removed.
    pub pending_untouch: u32,
}

impl MoverSets {
    /// The movers that are not platforms.
    pub fn actors(&self) -> u32 {
        self.live & !self.platforms
    }
}

/// Something as events name it.
#[derive(Clone, Copy, Debug)]
pub struct Party {
    pub handle: Handle,
    /// The game's value for it.
    pub user: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Mover {
    /// On a platform, its velocity is relative to the platform.
    pub state: MoveState,
    /// Its upright shape, or for a prop the sphere around it.
    pub size: UprightSize,
    pub settings: StoredSettings,
    /// The movers in higher slots that it has been reported to touch.
    pub touching: u32,
    /// The movers in lower slots that it bumped in the last step.
    pub bumping: u32,
    /// The mover that was removed from its slot, while that has touches yet to end.
    pub removed_user: u32,
    pub removed_generation: u16,
    pub generation: u16,
    /// One more than the slot of the instance that is its body or its hit model, or zero.
    pub instance: u16,
}

impl Mover {
    /// All zeros, to fill memory with.
    pub const EMPTY: Self = Self {
        state: MoveState::at(Point::ZERO),
        size: UprightSize::POINT,
        settings: StoredSettings::EMPTY,
        touching: 0,
        bumping: 0,
        removed_user: 0,
        removed_generation: 0,
        generation: 0,
        instance: 0,
    };

    pub fn handle(&self, slot: usize) -> Handle {
        Handle::new(Kind::Mover, slot, self.generation)
    }

    pub fn has(&self, flags: Flags) -> bool {
        self.settings.has(flags)
    }

    pub fn is_grounded(&self) -> bool {
        self.state.contacts.ground.is_some()
    }

    /// The slot of the instance that is its body or its hit model.
    pub fn instance_slot(&self) -> Option<usize> {
        usize::from(self.instance).checked_sub(1)
    }

    /// The AABB of its upright.
    pub fn aabb(&self) -> Aabb {
        Aabb::around(self.state.centre, self.size.extent())
    }

    /// The flag of the movers that block its kind.
    pub fn blocked_by(&self) -> Flags {
        if self.has(Flags::IS_PLAYER) { Flags::BLOCK_PLAYERS } else { Flags::BLOCK_ACTORS }
    }

    /// Whether each one's mask has the other's layer, and neither ignores the other.
    pub fn notices(&self, slot: usize, other: &Self, other_slot: usize) -> bool {
        let (own, theirs) = (&self.settings, &other.settings);
        let ignored =
            own.ignore >> (other_slot % MAX_MOVERS) | theirs.ignore >> (slot % MAX_MOVERS);
        own.mask & theirs.layer != 0 && theirs.mask & own.layer != 0 && ignored & 1 == 0
    }

    /// Whether they bump or touch when they overlap.
    pub fn meets(&self, slot: usize, other: &Self, other_slot: usize) -> bool {
        self.has(Flags::COLLIDE_ACTORS)
            && other.has(Flags::COLLIDE_ACTORS)
            && self.notices(slot, other, other_slot)
    }

    /// Whether two that meet would bump.
    pub fn blocks(&self, other: &Self) -> bool {
        self.has(other.blocked_by()) && other.has(self.blocked_by())
    }
}
