//! Movers that the game keeps.

use bytemuck::{Pod, Zeroable};

use super::boundary::{
    Definition, Growing, Out, give, read_definition, read_or_default, write_definition,
};
use super::movers::jostle_mover_state;
use super::queries::jostle_filter;
use super::settings::jostle_settings;
use super::status::{jostle_status, status};
use super::world::jostle_world;
use super::{Real, jostle_handle, jostle_real, jostle_shape, jostle_vec3, real};
use crate::{Character, Error, Handle, Vec3};

/// The whole state of a sphere, capsule or cylinder, for jostle_move. The game may copy it, and may change
/// any field but `internal` between moves. A number that is left as it was stands for the exact one, which
/// may have more bits than it shows.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct jostle_character {
    /// Set by jostle_character_default and jostle_get_character.
    pub size: u32,
    /// A change keeps its lowest point, and is never refused for want of room (a capsule of radius 0.4
    /// and height 1.8).
    pub shape: jostle_shape,
    /// Its lowest point. A change places it anew, off the ground.
    pub position: jostle_vec3,
    /// These two are as in jostle_mover_state.
    pub velocity: jostle_vec3,
    pub carried_velocity: jostle_vec3,
    /// A change turns it as jostle_set_up does, or is undone if there is no room for that (+Y).
    pub up: jostle_vec3,
    /// What one move leaves for the next. Only this release can read it.
    pub internal: [u32; 46],
}

impl Growing for jostle_character {
    const LEAST: usize = 248;
}

impl Definition for jostle_character {
    fn defaults() -> Self {
        Self::new(&Character::at(Vec3::ZERO))
    }
}

impl jostle_character {
    fn new(character: &Character<Real>) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            shape: jostle_shape::new(character.shape),
            position: jostle_vec3::new(character.position),
            velocity: jostle_vec3::new(character.velocity),
            carried_velocity: jostle_vec3::new(character.carried_velocity),
            up: jostle_vec3::new(character.up),
            internal: character.kept,
        }
    }

    pub(super) unsafe fn read(character: *const Self) -> Result<Character<Real>, Error> {
        // SAFETY: the caller's promise.
        let given = unsafe { read_definition(character) }?;
        Ok(Character {
            shape: given.shape.get()?,
            position: given.position.get(),
            velocity: given.velocity.get(),
            carried_velocity: given.carried_velocity.get(),
            up: given.up.get(),
            kept: given.internal,
        })
    }
}

/// Fills in the default character, at rest at the origin. `size` is `sizeof *character`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_character_default(
    character: *mut jostle_character,
    size: u32,
) -> jostle_status {
    status(|| unsafe { write_definition(character, size, &jostle_character::defaults()) })
}

/// Moves a character on by `dt` seconds, by the same rules as a step, and gives what it met in `state`.
/// The world doesn't know of it: it pushes no mover, touches no trigger and has no events. The movers that
/// would block it stand in its way. It rides whatever platform it stands on, as far as that has gone since
/// its last move. `settings`, `filter` and `state` may be NULL. `size` is `sizeof *state`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_move(
    world: *const jostle_world,
    character: *mut jostle_character,
    settings: *const jostle_settings,
    filter: *const jostle_filter,
    dt: jostle_real,
    state: *mut jostle_mover_state,
    size: u32,
) -> jostle_status {
    status(|| unsafe {
        let (world, mut moving) = (jostle_world::get(world)?, jostle_character::read(character)?);
        let (settings, filter) =
            (&read_or_default(settings)?.get()?, &read_or_default(filter)?.get()?);
        let report = world.move_character(&mut moving, settings, filter, real(dt))?;
        if !state.is_null() {
            give(state, size, &jostle_mover_state::new(&report))?;
        }
        let size = character.cast::<u32>().read_unaligned();
        Out::new(character)?.set(jostle_character { size, ..jostle_character::new(&moving) });
        Ok(())
    })
}

/// Gives the exact state of a mover that is a sphere, capsule or cylinder. `size` is `sizeof *character`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_get_character(
    world: *const jostle_world,
    mover: jostle_handle,
    character: *mut jostle_character,
    size: u32,
) -> jostle_status {
    status(|| unsafe {
        let found = jostle_world::get(world)?.get_character(Handle::from_bits(mover))?;
        write_definition(character, size, &jostle_character::new(&found))
    })
}

/// Gives such a mover that state. Its settings stay as they are. If that leaves it inside something, the
/// next steps push it out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_set_character(
    world: *mut jostle_world,
    mover: jostle_handle,
    character: *const jostle_character,
) -> jostle_status {
    status(|| unsafe {
        jostle_world::get_mut(world)?
            .set_character(Handle::from_bits(mover), &jostle_character::read(character)?)
    })
}
