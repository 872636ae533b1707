//! The levels of a world.

use crate::asset::blob::Blob;
use crate::asset::mesh::Mesh;
use crate::handle::Kind;
use crate::math::bits;
use crate::{Handle, Level};

/// The most levels in a world.
pub const MAX_LEVELS: usize = 8;

#[derive(Clone, Copy, Debug, Default)]
pub struct LevelSlot<'a> {
    pub level: Option<Level<'a>>,
    pub user: u32,
    pub generation: u16,
}

impl<'a> LevelSlot<'a> {
    pub fn blob(&self) -> Option<Blob<'a>> {
        self.level.as_ref().map(|level| level.blob)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Levels<'a> {
    pub slots: [LevelSlot<'a>; MAX_LEVELS],
    /// The set of those that are attached and switched on.
    pub solid: u8,
}

impl<'a> Levels<'a> {
    /// The slot of a level that is attached, and the level.
    pub fn get(&self, handle: Handle) -> Option<(usize, &Level<'a>)> {
        let slot = handle.slot(Kind::Level)?;
        let held = self.slots.get(slot).filter(|_| self.handle(slot) == handle)?;
        Some((slot, held.level.as_ref()?))
    }

    pub fn handle(&self, slot: usize) -> Handle {
        Handle::new(Kind::Level, slot, self.slot(slot).generation)
    }

    pub fn slot(&self, slot: usize) -> &LevelSlot<'a> {
        &self.slots[slot % MAX_LEVELS]
    }

    pub fn is_solid(&self, slot: usize) -> bool {
        self.solid >> (slot % MAX_LEVELS) & 1 == 1
    }

    pub fn set_solid(&mut self, slot: usize, is_solid: bool) {
        let bit = 1 << (slot % MAX_LEVELS);
        self.solid = if is_solid { self.solid | bit } else { self.solid & !bit };
    }

    /// The levels that are switched on.
    pub fn each_solid(&self) -> impl Iterator<Item = (Handle, &Level<'a>)> {
        bits(self.solid.into())
            .filter_map(|slot| Some((self.handle(slot), self.slot(slot).level.as_ref()?)))
    }

    /// Their meshes.
    pub fn meshes(&self) -> impl Iterator<Item = (Handle, &Mesh<'a>)> {
        self.each_solid().map(|(handle, level)| (handle, &level.mesh))
    }
}
