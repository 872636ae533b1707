//! Adding, changing and removing movers and levels. Nothing solid is put over a mover.

use super::checks::{bounded, placed, pointed};
use super::definition::{MoverDef, Shape};
use super::faces::each_face;
use super::mover::{LastStep, MAX_MOVERS, Mover};
use super::settings::{Flags, StoredSettings};
use super::storage::{Scene, SceneObstacles};
use crate::asset::mesh::Mesh;
use crate::math::{Aabb, Point, Scalar, Up, Vec3, bits};
use crate::movement::{MAX_SPEED, MoveState, Obstacle, Obstacles, PieceKey, Visitor, is_within};
use crate::shape::UprightSize;
use crate::status::require;
use crate::{Error, Handle, Level};

/// Things that overlap by no more than this many stored units only touch.
pub(super) const ROUNDING: i32 = 4;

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
        let centre = placed(position)? + self.lift(self.mover(slot));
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
        let (slot, up) = (self.mover_slot(handle)?, pointed(up)?);
        let turned = SceneObstacles::solid(self, slot).turned_to(up)?;
        if core::mem::replace(self.named_mover(handle)?, turned).up != up {
            self.resting = 0;
        }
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
            let obstacles = &MeshObstacles { mesh, mask: mover.settings.mask };
            require(!self.is_near(slot, obstacles, -ROUNDING), Error::Blocked)?;
        }
        self.levels.set_solid(slot, is_on);
        if let Some(shapes) = self.hooks.shapes.filter(|_| is_on) {
            shapes
                .admit_movables(self, slot)
                .inspect_err(|_| self.levels.set_solid(slot, false))?;
        }
        self.cache.clear();
        Ok(())
    }

    /// The movers that solid geometry stops.
    pub(super) fn stopped_movers(&self) -> impl Iterator<Item = (usize, &Mover)> {
        let actors = bits(self.sets.actors()).map(|slot| (slot, self.mover(slot)));
        actors.filter(|(_, mover)| mover.has(Flags::COLLIDE_WORLD))
    }

    /// Whether the mover in a slot is nearer than `gap` to some obstacles.
    pub(super) fn is_near(&self, slot: usize, obstacles: &dyn Obstacles<S>, gap: i32) -> bool {
        let centre = self.mover(slot).state.centre;
        SceneObstacles::solid(self, slot)
            .with_shape(|shape| is_within(obstacles, shape, centre, gap))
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
