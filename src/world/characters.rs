//! Movers that the game keeps.

use super::log::logged;
use super::storage::World;
use crate::character::{Character, Guest};
use crate::math::Scalar;
use crate::query::{Collision, ContactKind, Filter, Tread, tread};
use crate::scene::checks::checked_dt;
use crate::scene::{MoverState, SceneObstacles, Settings, ShapeHooks, Targets};
use crate::status::require;
use crate::{Error, Handle};

impl<S: Scalar> World<'_, S> {
    /// Moves a character on by `dt` seconds, by the same rules as a step, and says what it met.
    ///
    /// The world doesn't know of it: it pushes no mover, touches no trigger and has no events. The movers that
    /// would block it stand in its way. It rides whatever platform it stands on, as far as that has gone since
    /// its last move.
    pub fn move_character(
        &self,
        character: &mut Character<S>,
        settings: &Settings<S>,
        filter: &Filter,
        dt: S,
    ) -> Result<MoverState<S>, Error> {
        let (dt, guest) =
            (checked_dt(dt)?, &mut Guest::new(&self.scene, character, settings, filter)?);
        guest.advance(character.ground(), self.memory.candidates.len(), dt);
        *character = Character::of(&self.scene, &guest.mover);
        Ok(self.scene.mover_state(&guest.mover))
    }

    /// The exact state of a sphere, capsule or cylinder.
    pub fn get_character(&self, mover: Handle) -> Result<Character<S>, Error> {
        Ok(Character::of(&self.scene, self.scene.mover(self.upright_slot(mover)?)))
    }

    /// Gives a sphere, capsule or cylinder such a state. Its settings stay as they are. If that leaves it
    /// inside something, the next steps push it out.
    pub fn set_character(&mut self, mover: Handle, character: &Character<S>) -> Result<(), Error> {
        logged("set_character", || {
            let solid = SceneObstacles::solid(&self.scene, self.upright_slot(mover)?);
            let changed =
                character.applied_to(&SceneObstacles { hooks: &ShapeHooks::ALL, ..solid })?;
            if !changed.up.is_y() {
                self.hooks.enable_any_up(&mut self.scene);
            }
            *self.edit().named_mover(mover)? = changed;
            Ok(())
        })
    }

    /// As [`Self::contact`], for a character that has been moved with those settings.
    pub fn character_contact(
        &self,
        character: &Character<S>,
        settings: &Settings<S>,
        kind: ContactKind,
    ) -> Result<Option<Collision<S>>, Error> {
        let guest = Guest::new(&self.scene, character, settings, &Filter::ALL)?;
        Ok(self.queries().contact(&guest.obstacles(), kind))
    }

    /// As [`Self::tread`], for a character that has been moved with those settings.
    pub fn character_tread(
        &self,
        character: &Character<S>,
        settings: &Settings<S>,
    ) -> Result<Option<Tread<S>>, Error> {
        Ok(tread(
            &Guest::new(&self.scene, character, settings, &Filter::only(Targets::SOLID))?
                .obstacles(),
        ))
    }

    fn upright_slot(&self, mover: Handle) -> Result<usize, Error> {
        let slot = self.scene.mover_slot(mover)?;
        require(!self.scene.is_prop(slot), Error::WrongKind)?;
        Ok(slot)
    }
}
