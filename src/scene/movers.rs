//! Adding, changing and removing movers.

use super::checks::{checked_place, checked_up, checked_vector};
use super::definition::{MoverDef, Shape};
use super::mover::{LastStep, MAX_MOVERS, Mover};
use super::storage::{Scene, SceneObstacles};
use super::stored_settings::StoredSettings;
use crate::math::{Point, Scalar, Up, Vec3};
use crate::movement::{MAX_SPEED, MoveState};
use crate::shape::UprightSize;
use crate::status::require;
use crate::{Error, Handle, Level};

impl<'a, S: Scalar> Scene<'a, S> {
    pub fn add_mover(&mut self, def: &MoverDef<S>) -> Result<Handle, Error> {
        let size = def.shape.size()?;
        let centre = checked_place(def.position)? + Point::upward(size.lift());
        let state = MoveState {
            velocity: checked_vector(def.velocity, MAX_SPEED)?,
            ..MoveState::at(centre)
        };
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
        let generation = mover.generation.wrapping_add(1);
        *mover =
            Mover { state, up: Up::Y, last: LastStep::NONE, size, settings, generation, ..*mover };
        mover.handle(slot)
    }

    /// Takes out a mover, an instance or a level.
    pub fn remove(&mut self, handle: Handle) -> Result<(), Error> {
        let is_instance = self.instances.find(handle).is_some();
        if let Some(shapes) = self.hooks.shapes {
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
            None => self.hooks.shapes.ok_or(Error::StaleHandle)?.switch(self, handle, enabled),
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
        mover.partners.set_bumping(slot, 0);
        for (other, mover) in self.movers.iter_mut().enumerate() {
            // Or whoever takes the slot next would be ignored in its place.
            mover.settings.ignore &= !bit;
            mover.partners.set_bumping(other, mover.partners.bumping(other) & !bit);
        }
        (sets.live, sets.props, sets.platforms) =
            (sets.live & !bit, sets.props & !bit, sets.platforms & !bit);
        sets.pending_untouch |= bit;
    }

    /// Places a mover anew, off the ground.
    pub fn teleport(&mut self, handle: Handle, position: Vec3<S>) -> Result<(), Error> {
        let slot = self.mover_slot(handle)?;
        let centre = checked_place(position)? + self.lift(self.mover(slot));
        if let Some(shapes) = self.hooks.shapes.filter(|_| self.is_platform(slot)) {
            shapes.admit_platform_at(self, slot, centre)?;
        }
        self.named_mover(handle)?.place(centre);
        Ok(())
    }

    /// Gives an upright mover another shape with the same lowest point, if there is room for it.
    pub fn resize(&mut self, handle: Handle, shape: Shape<S>) -> Result<(), Error> {
        let (slot, size) = (self.mover_slot(handle)?, shape.size()?);
        require(!self.is_prop(slot), Error::WrongKind)?;
        let (old, mut new) = (self.mover(slot), *self.mover(slot));
        new.resize::<S>(size)?;
        let only_lowers = size.half_height <= old.size.half_height
            && UprightSize { half_height: size.half_height, ..old.size } == size;
        let obstacles = SceneObstacles { mover: &new, ..SceneObstacles::solid(self, slot) };
        require(
            only_lowers || obstacles.has_room(i32::from(old.settings.skin / 4)),
            Error::Blocked,
        )?;
        *self.named_mover(handle)? = new;
        Ok(())
    }

    /// Gives a sphere or a capsule another up, if there is room for that.
    pub fn set_up(&mut self, handle: Handle, up: Vec3<S>) -> Result<(), Error> {
        let (slot, up) = (self.mover_slot(handle)?, checked_up(up)?);
        let turned = SceneObstacles::solid(self, slot).turned_to(up)?;
        if core::mem::replace(self.named_mover(handle)?, turned).up != up {
            self.resting = 0;
        }
        Ok(())
    }
}
