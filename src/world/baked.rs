//! The triggers and movable objects that are baked in a level.

use super::log::logged;
use super::storage::World;
use crate::math::Scalar;
use crate::scene::Role;
use crate::{Error, Handle};

impl<S: Scalar> World<'_, S> {
    /// Adds an instance for each trigger that is baked in a level and is not in the world yet, with
    /// the trigger's id as its `user`, and gives how many that is. They meet movers on every layer,
    /// are off while the level is, and are removed with it.
    pub fn add_triggers(&mut self, level: Handle) -> Result<usize, Error> {
        logged("add_triggers", || {
            self.hooks.enable_triggers();
            self.edit().add_triggers(level)
        })
    }

    /// The triggers with that id that [`Self::add_triggers`] made of a level. Objects that share an
    /// id are a trigger each.
    pub fn find_triggers(
        &self,
        level: Handle,
        id: u32,
    ) -> Result<impl Iterator<Item = Handle>, Error> {
        self.find_baked(level, Role::Trigger, id)
    }

    /// Adds a solid instance for each door, lift or other movable object that is baked in a level and is
    /// not in the world yet, with the object's id as its `user`, and gives how many that is. They are off
    /// while the level is, and are removed with it. [`Self::move_instance`] moves them.
    ///
    /// It verifies them first. If one would be over a mover, that is [`Error::Blocked`] and none is added.
    pub fn add_movables(&mut self, level: Handle) -> Result<usize, Error> {
        logged("add_movables", || {
            self.hooks.enable_instances();
            self.edit().add_movables(level)
        })
    }

    /// The movable objects with that id that [`Self::add_movables`] made of a level, in the order of their
    /// slots.
    pub fn find_movables(
        &self,
        level: Handle,
        id: u32,
    ) -> Result<impl Iterator<Item = Handle>, Error> {
        self.find_baked(level, Role::Solid, id)
    }

    fn find_baked(
        &self,
        level: Handle,
        role: Role,
        id: u32,
    ) -> Result<impl Iterator<Item = Handle>, Error> {
        let (slot, _) = self.scene.levels.get(level).ok_or(Error::StaleHandle)?;
        let baked = self.scene.baked_in(slot, role);
        Ok(baked.filter(move |(_, instance)| instance.user == id).map(|(handle, _)| handle))
    }
}
