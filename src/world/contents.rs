//! All that a world holds, apart from what a step works in. Moves and queries only read it.

use bytemuck::{Pod, Zeroable};

use super::Core;
use super::events::Party;
use super::motion::plane::Origin;
use super::mover::{MAX_MOVERS, Mover};
use super::props::{Instance, Joint, Props};
use crate::handle::Kind;
use crate::math::Scalar;
use crate::{Error, Handle, Level};

/// The most levels in a world.
pub const MAX_LEVELS: usize = 8;

/// Sets of slots, a bit each.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Sets {
    pub movers: u32,
    /// Movers whose body is a box or a model, platforms among them.
    pub props: u32,
    pub platforms: u32,
    /// Slots whose touches are still those of a mover that was removed.
    pub ghosts: u32,
    /// Levels that are attached and switched on.
    pub solid_levels: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct LevelSlot<'a> {
    pub level: Option<Level<'a>>,
    pub user: u32,
    pub generation: u16,
}

impl LevelSlot<'_> {
    pub(super) const EMPTY: Self = Self { level: None, user: 0, generation: 0 };
}

/// The levels that are attached and switched on, with their handles.
pub(super) struct SolidLevels<'c, 'a> {
    slots: &'c [LevelSlot<'a>; MAX_LEVELS],
    left: u32,
}

impl<'c, 'a> Iterator for SolidLevels<'c, 'a> {
    type Item = (Handle, &'c Level<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        let slot = self.left.trailing_zeros() as usize;
        let held = self.slots.get(slot)?;
        self.left &= self.left - 1;
        Some((Handle::new(Kind::Level, slot, held.generation), held.level.as_ref()?))
    }
}

pub(super) struct Contents<'a, S: Scalar> {
    pub core: &'a mut Core<'a>,
    pub instances: &'a mut [Instance<'a>],
    pub joints: &'a mut [Joint<S>],
    /// Installed with the first instance, so that a game that has none links none of that code.
    pub props: Option<&'static dyn Props<S>>,
}

impl<'a, S: Scalar> Contents<'a, S> {
    pub(super) fn mover(&self, slot: usize) -> &Mover {
        &self.core.movers[slot % MAX_MOVERS]
    }

    pub(super) fn mover_mut(&mut self, slot: usize) -> &mut Mover {
        &mut self.core.movers[slot % MAX_MOVERS]
    }

    /// The slot of a mover that is in the world.
    pub(super) fn mover_slot(&self, handle: Handle) -> Result<usize, Error> {
        let slot = (handle.to_bits() >> 16) as usize % MAX_MOVERS;
        let is_live =
            self.core.sets.movers >> slot & 1 == 1 && self.mover(slot).handle(slot) == handle;
        if is_live { Ok(slot) } else { Err(Error::StaleHandle) }
    }

    pub(super) fn is_prop(&self, slot: usize) -> bool {
        self.core.sets.props >> (slot % MAX_MOVERS) & 1 == 1
    }

    /// The table, if either of two movers has a box or model for a body.
    pub(super) fn props_for(&self, [i, j]: [usize; 2]) -> Option<&'static dyn Props<S>> {
        if self.is_prop(i) | self.is_prop(j) { self.props } else { None }
    }

    /// The slot of a level that is attached, and the level.
    pub(super) fn level(&self, handle: Handle) -> Option<(usize, &Level<'a>)> {
        let slot = (handle.to_bits() >> 16) as usize % MAX_LEVELS;
        let held = &self.core.levels[slot];
        if Handle::new(Kind::Level, slot, held.generation) != handle {
            return None;
        }
        Some((slot, held.level.as_ref()?))
    }

    pub(super) fn solid_levels(&self) -> SolidLevels<'_, 'a> {
        SolidLevels { slots: &self.core.levels, left: self.core.sets.solid_levels }
    }

    /// The material of the surface that a plane came from.
    pub(super) fn material(&self, origin: &Origin) -> u16 {
        let level = self.level(origin.owner);
        level.map_or(origin.surface, |(_, level)| level.mesh.surface(origin.surface).material.get())
    }

    /// The game's value for whatever a handle names, or zero if that is gone.
    pub(super) fn user(&self, handle: Handle) -> u32 {
        if let Ok(slot) = self.mover_slot(handle) {
            self.mover(slot).user
        } else if let Some((slot, _)) = self.level(handle) {
            self.core.levels[slot % MAX_LEVELS].user
        } else {
            self.props.map_or(0, |props| props.user(self, handle))
        }
    }

    /// The same for a level that is attached.
    #[cfg(jostle_simd)]
    pub(super) fn level_user(&self, handle: Handle) -> u32 {
        self.core.levels[(handle.to_bits() >> 16) as usize % MAX_LEVELS].user
    }

    /// A mover as events name it.
    pub(super) fn party(&self, slot: usize) -> Party {
        (self.mover(slot).handle(slot), self.mover(slot).user)
    }

    /// Whoever the touches of a slot belong to: its mover, or the one that was removed from it.
    pub(super) fn toucher(&self, slot: usize) -> Party {
        let mover = self.mover(slot);
        if self.core.sets.ghosts >> (slot % MAX_MOVERS) & 1 == 1 {
            (Handle::new(Kind::Mover, slot, mover.ghost_generation), mover.ghost_user)
        } else {
            self.party(slot)
        }
    }
}
