//! Adding, changing and removing movers and levels. Nothing solid is put over a mover.

use super::checks::{bounded, placed};
use super::definition::{MoverDef, Shape};
use super::faces::each_face;
use super::mover::{MAX_MOVERS, Mover};
use super::obstacles::SceneObstacles;
use super::settings::{Flags, StoredSettings};
use super::storage::Scene;
use crate::asset::mesh::Mesh;
use crate::math::{Aabb, Point, Scalar, Vec3, bits};
use crate::movement::{
    MAX_SPEED, MoveState, Obstacle, Obstacles, PieceKey, UprightShape, Visitor, is_within,
};
use crate::shape::UprightSize;
use crate::status::require;
use crate::{Error, Handle, Level};

/// Things that overlap by no more than this many stored units only touch.
const ROUNDING: i32 = 4;

impl<'a, S: Scalar> Scene<'a, S> {
    pub fn add_mover(&mut self, def: &MoverDef<S>) -> Result<Handle, Error> {
        let size = def.shape.size()?;
        let centre = placed(def.position)? + Point::upward(size.lift());
        let state =
            MoveState { velocity: bounded(def.velocity, MAX_SPEED)?, ..MoveState::at(centre) };
        let settings = StoredSettings::new(&def.settings)?;
        Ok(self.fill_mover_slot(self.free_mover_slot()?, state, size, settings))
    }

    /// A slot with no touches left to end is taken first.
    pub(super) fn free_mover_slot(&self) -> Result<usize, Error> {
        let first = |taken: u32| {
            Some(taken.trailing_ones() as usize).filter(|&slot| slot < self.movers.len())
        };
        first(self.sets.live | self.sets.pending_untouch)
            .or(first(self.sets.live))
            .ok_or(Error::Full)
    }

    pub(super) fn fill_mover_slot(
        &mut self,
        slot: usize,
        state: MoveState,
        size: UprightSize,
        settings: StoredSettings,
    ) -> Handle {
        let Some(mover) = self.movers.get_mut(slot) else { return Handle::NULL };
        self.sets.live |= 1 << (slot % MAX_MOVERS);
        *mover =
            Mover { state, size, settings, generation: mover.generation.wrapping_add(1), ..*mover };
        mover.handle(slot)
    }

    /// Takes out a mover, an instance or a level.
    pub fn remove(&mut self, handle: Handle) -> Result<(), Error> {
        let is_instance = self.instances.find(handle).is_some();
        if let Some(shapes) = self.shapes {
            shapes.release(self, handle);
        }
        match self.levels.get(handle) {
            Some((slot, _)) => self.detach(slot),
            None if is_instance => {}
            None => self.remove_mover(self.mover_slot(handle)?),
        }
        Ok(())
    }

    /// Switches a level or an instance on or off.
    pub fn set_enabled(&mut self, handle: Handle, enabled: bool) -> Result<(), Error> {
        match self.levels.get(handle) {
            Some((slot, &Level { mesh, .. })) => self.switch_level(slot, &mesh, enabled),
            None => self.shapes.ok_or(Error::StaleHandle)?.switch(self, handle, enabled),
        }
    }

    /// Takes out a mover that has no instance on it. Its touches end in the next step.
    fn remove_mover(&mut self, slot: usize) {
        let (bit, sets) = (1 << (slot % MAX_MOVERS), &mut self.sets);
        let Some(mover) = self.movers.get_mut(slot) else { return };
        if sets.pending_untouch & bit == 0 {
            (mover.removed_user, mover.removed_generation) =
                (mover.settings.user, mover.generation);
        }
        mover.bumping = 0;
        for mover in self.movers.iter_mut() {
            // Or whoever takes the slot next would be ignored in its place.
            mover.settings.ignore &= !bit;
            mover.bumping &= !bit;
        }
        (sets.live, sets.props, sets.platforms) =
            (sets.live & !bit, sets.props & !bit, sets.platforms & !bit);
        sets.pending_untouch |= bit;
    }

    /// Places a mover anew, off the ground.
    pub fn teleport(&mut self, handle: Handle, position: Vec3<S>) -> Result<(), Error> {
        let slot = self.mover_slot(handle)?;
        let centre = placed(position)? + self.lift(slot);
        if let Some(shapes) =
            self.shapes.filter(|_| self.sets.platforms >> (slot % MAX_MOVERS) & 1 == 1)
        {
            shapes.admit_platform_at(self, slot, centre)?;
        }
        let state = &mut self.named_mover(handle)?.state;
        *state = MoveState { velocity: state.velocity, ..MoveState::at(centre) };
        Ok(())
    }

    /// Gives an upright mover another shape with the same lowest point, if there is room for it.
    pub fn resize(&mut self, handle: Handle, shape: Shape<S>) -> Result<(), Error> {
        let (slot, size) = (self.mover_slot(handle)?, shape.size()?);
        require(!self.is_prop(slot), Error::WrongKind)?;
        let (mover, centre) = (self.mover(slot), self.position(slot) + Point::upward(size.lift()));
        let only_lowers = size.half_height <= mover.size.half_height
            && UprightSize { half_height: size.half_height, ..mover.size } == size;
        if !only_lowers {
            let (obstacles, gap) =
                (SceneObstacles::solid(self, slot), i32::from(mover.settings.skin / 4));
            require(!is_within(&obstacles, &UprightShape::new(size), centre, gap), Error::Blocked)?;
        }
        let mover = self.named_mover(handle)?;
        (mover.size, mover.state.centre) = (size, centre);
        Ok(())
    }

    pub fn attach(&mut self, level: &Level<'a>, user: u32) -> Result<Handle, Error> {
        let slot =
            self.levels.slots.iter().position(|slot| slot.level.is_none()).ok_or(Error::Full)?;
        self.switch_level(slot, &level.mesh, true)?;
        let held = self.levels.slots.get_mut(slot).ok_or(Error::Full)?;
        (held.level, held.user, held.generation) =
            (Some(*level), user, held.generation.wrapping_add(1));
        Ok(self.levels.handle(slot))
    }

    /// Takes out a level that has no triggers in the world.
    fn detach(&mut self, slot: usize) {
        self.levels.set_solid(slot, false);
        self.cache.clear();
        if let Some(held) = self.levels.slots.get_mut(slot) {
            (held.level, held.user) = (None, 0);
        }
    }

    /// Switches the level with that mesh on or off, unless it would cut through a mover.
    fn switch_level(&mut self, slot: usize, mesh: &Mesh<'_>, is_on: bool) -> Result<(), Error> {
        if is_on == self.levels.is_solid(slot) {
            return Ok(());
        }
        for (slot, mover) in self.stopped_movers().filter(|_| is_on) {
            self.require_clear(slot, &MeshObstacles { mesh, mask: mover.settings.mask })?;
        }
        self.levels.set_solid(slot, is_on);
        self.cache.clear();
        Ok(())
    }

    /// The movers that solid geometry stops.
    pub(super) fn stopped_movers(&self) -> impl Iterator<Item = (usize, &Mover)> {
        let actors = bits(self.sets.actors()).map(|slot| (slot, self.mover(slot)));
        actors.filter(|(_, mover)| mover.has(Flags::COLLIDE_WORLD))
    }

    /// Refuses obstacles that the mover in a slot is inside.
    pub(super) fn require_clear(
        &self,
        slot: usize,
        obstacles: &dyn Obstacles<S>,
    ) -> Result<(), Error> {
        let centre = self.mover(slot).state.centre;
        let is_inside =
            self.with_shape(slot, |shape| is_within(obstacles, shape, centre, -ROUNDING));
        require(!is_inside, Error::Blocked)
    }
}

/// The triangles of a level that is not yet switched on.
struct MeshObstacles<'m> {
    mesh: &'m Mesh<'m>,
    mask: u16,
}

impl<S: Scalar> Obstacles<S> for MeshObstacles<'_> {
    fn search(&self, within: &Aabb, visitor: &mut dyn Visitor<S>) {
        each_face(Handle::NULL, self.mesh, within, self.mask, visitor);
    }

    fn revisit(&self, _: PieceKey, _: &mut dyn FnMut(&Obstacle<'_, S>)) {}
}
