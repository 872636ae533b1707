//! Attaching levels to a world, switching things on and off, and taking them out.

use super::log::logged;
use super::storage::World;
use crate::math::{Scalar, Vec3};
use crate::scene::checks::checked_place;
use crate::{Error, Handle, Level};

impl<'a, S: Scalar> World<'a, S> {
    /// Adds a level, switched on. `user` comes back in hits and events.
    ///
    /// It is refused with [`Error::Blocked`] if it would cut through a mover that it stops.
    pub fn attach(&mut self, level: Level<'a>, user: u32) -> Result<Handle, Error> {
        logged("attach", || self.edit().attach(&level, user))
    }

    /// Takes a mover, instance or level out of the world. Its touches end in the next step.
    pub fn remove(&mut self, handle: Handle) -> Result<(), Error> {
        logged("remove", || self.edit().remove(handle))
    }

    /// Switches a level or an instance on or off. Nothing meets one that is off.
    ///
    /// Switching on is refused with [`Error::Blocked`] if it would put a mover inside.
    pub fn set_enabled(&mut self, handle: Handle, enabled: bool) -> Result<(), Error> {
        logged("set_enabled", || self.edit().set_enabled(handle, enabled))
    }

    /// The number of the room of a level that a point is in. Rooms fill all of space.
    pub fn room(&self, level: Handle, point: Vec3<S>) -> Result<u32, Error> {
        let (_, level) = self.scene.levels.get(level).ok_or(Error::StaleHandle)?;
        Ok(level.rooms().at(checked_place(point)?))
    }
}
