//! Attaching, switching and detaching levels. None is put over a mover.

use super::admission::ROUNDING;
use super::faces::each_face;
use super::storage::Scene;
use crate::asset::mesh::Mesh;
use crate::math::{Aabb, Scalar};
use crate::movement::{Obstacle, Obstacles, PieceKey, Visitor};
use crate::status::require;
use crate::{Error, Handle, Level};

impl<'a, S: Scalar> Scene<'a, S> {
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
    pub(super) fn detach(&mut self, slot: usize) {
        self.levels.set_solid(slot, false);
        self.cache.clear();
        if let Some(held) = self.levels.slots.get_mut(slot) {
            (held.level, held.user) = (None, 0);
        }
    }

    /// Switches the level with that mesh on or off, unless it would cut through a mover.
    pub(super) fn switch_level(
        &mut self,
        slot: usize,
        mesh: &Mesh<'_>,
        is_on: bool,
    ) -> Result<(), Error> {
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
