//! Adding, steering and reading movers.

use bytemuck::{Pod, Zeroable, zeroed};

use super::boundary::{
    Array, Definition, Growing, Out, read, read_definition, read_or_default, write_definition,
};
use super::status::{jostle_status, status};
use super::world::jostle_world;
use super::{
    JOSTLE_CAPSULE, Real, c_raw, c_real, jostle_handle, jostle_real, jostle_shape, jostle_vec3,
    real,
};
use crate::world::parts::CHARACTER;
use crate::{Contact, Error, Flags, Handle, Motion, MoverDef, Settings};

/// A motion: it climbs steps, keeps to its slope limit and snaps to the ground.
pub const JOSTLE_WALK: u32 = 0;
/// It slides along whatever it meets, as a swimmer or a flyer does.
pub const JOSTLE_SLIDE: u32 = 1;
/// It stops dead.
pub const JOSTLE_STOP: u32 = 2;
/// It bounces.
pub const JOSTLE_BOUNCE: u32 = 3;

/// A flag: levels, solid instances and platforms stop it.
pub const JOSTLE_COLLIDE_WORLD: u32 = 1;
/// It meets other movers and triggers.
pub const JOSTLE_COLLIDE_ACTORS: u32 = 2;
/// It blocks movers that are not players. Two that block each other bump; others pass and touch.
pub const JOSTLE_BLOCK_ACTORS: u32 = 4;
/// It blocks players.
pub const JOSTLE_BLOCK_PLAYERS: u32 = 8;
/// It is a player.
pub const JOSTLE_IS_PLAYER: u32 = 16;
/// It is not snapped to the ground.
pub const JOSTLE_NO_SNAP: u32 = 32;

same_codes! {
    JOSTLE_WALK = Motion::Walk,
    JOSTLE_SLIDE = Motion::Slide,
    JOSTLE_STOP = Motion::Stop,
    JOSTLE_BOUNCE = Motion::Bounce,
    JOSTLE_COLLIDE_WORLD = Flags::COLLIDE_WORLD.bits(),
    JOSTLE_COLLIDE_ACTORS = Flags::COLLIDE_ACTORS.bits(),
    JOSTLE_BLOCK_ACTORS = Flags::BLOCK_ACTORS.bits(),
    JOSTLE_BLOCK_PLAYERS = Flags::BLOCK_PLAYERS.bits(),
    JOSTLE_IS_PLAYER = Flags::IS_PLAYER.bits(),
    JOSTLE_NO_SNAP = Flags::NO_SNAP.bits(),
}

/// How a mover behaves. Defaults are in brackets.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct jostle_settings {
    /// Set by jostle_settings_default and jostle_get_settings.
    pub size: u32,
    /// What it does when it meets the level (JOSTLE_WALK).
    pub motion: u32,
    /// Who it meets (both COLLIDE and both BLOCK flags).
    pub flags: u32,
    /// The layers that it is on, 16 bits (1).
    pub layer: u32,
    /// The layers of the movers, instances and surfaces that it meets (0xffff).
    pub mask: u32,
    /// The movers that it passes by: see jostle_mover_bit (0).
    pub ignore: u32,
    /// The game's own value, which comes back in hits and events (0).
    pub user: u32,
    /// Its downward acceleration, within 2,000 either way (10).
    pub gravity: jostle_real,
    /// Its weight in a bump, from 0.001 to 10,000 (1).
    pub mass: jostle_real,
    /// The gap that it keeps from the level, from 0.002 to 0.25 (0.01).
    pub skin: jostle_real,
    /// The tallest ledge that it walks onto, up to 15 (0.35).
    pub step_height: jostle_real,
    /// The steepest ground that it stands on, up to 85 degrees (45).
    pub slope_limit: jostle_real,
    /// The farthest that it is pulled down to stay on the ground, up to 15 (0.35).
    pub snap: jostle_real,
    /// The share of its speed into a surface that a bounce gives back, from 0 to 1 (0.5).
    pub bounce: jostle_real,
}

impl Growing for jostle_settings {
    const LEAST: usize = 56;
}

impl Definition for jostle_settings {
    fn defaults() -> Self {
        Self::new(&Settings::default())
    }
}

/// The 16 bits of a set of layers. All 32 bits set stands for every layer.
pub(super) fn layers(bits: u32) -> Result<u16, Error> {
    if bits == u32::MAX { Ok(u16::MAX) } else { bits.try_into().map_err(|_| Error::OutOfRange) }
}

impl jostle_settings {
    fn new(settings: &Settings<Real>) -> Self {
        Self {
            size: 0,
            motion: settings.motion as u32,
            flags: settings.flags.bits(),
            layer: settings.layer.into(),
            mask: settings.mask.into(),
            ignore: settings.ignore,
            user: settings.user,
            gravity: c_real(settings.gravity),
            mass: c_real(settings.mass),
            skin: c_real(settings.skin),
            step_height: c_real(settings.step_height),
            slope_limit: c_real(settings.slope_limit),
            snap: c_real(settings.snap),
            bounce: c_real(settings.bounce),
        }
    }

    pub(super) fn get(&self) -> Result<Settings<Real>, Error> {
        Ok(Settings {
            motion: *Motion::ALL.get(self.motion as usize).ok_or(Error::OutOfRange)?,
            flags: Flags::from_bits_retain(self.flags),
            layer: layers(self.layer)?,
            mask: layers(self.mask)?,
            ignore: self.ignore,
            user: self.user,
            gravity: real(self.gravity),
            mass: real(self.mass),
            skin: real(self.skin),
            step_height: real(self.step_height),
            slope_limit: real(self.slope_limit),
            snap: real(self.snap),
            bounce: real(self.bounce),
        })
    }
}

/// A mover to add. The default is a character at the origin.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct jostle_mover_def {
    /// Set by jostle_mover_def_default.
    pub size: u32,
    /// Its lowest point.
    pub position: jostle_vec3,
    /// Within 2,000 either way on each axis.
    pub velocity: jostle_vec3,
    /// Its shape (a capsule of radius 0.4 and height 1.8).
    pub shape: jostle_shape,
}

impl Growing for jostle_mover_def {
    const LEAST: usize = 40;
}

impl jostle_mover_def {
    const DEFAULT: Self = {
        let (radius, height) = (c_raw(CHARACTER[0]), c_raw(CHARACTER[1]));
        Self { shape: jostle_shape { kind: JOSTLE_CAPSULE, radius, height }, ..zeroed() }
    };
}

impl Definition for jostle_mover_def {
    fn defaults() -> Self {
        Self::DEFAULT
    }
}

/// Something that a mover met.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct jostle_contact {
    /// The level, instance or mover, or zero if it met none.
    pub handle: jostle_handle,
    /// The material of its surface.
    pub material: u32,
    /// Points toward the mover.
    pub normal: jostle_vec3,
}

impl jostle_contact {
    fn new(contact: Option<Contact<Real>>) -> Self {
        contact.map_or(Self::zeroed(), |Contact { normal, handle, material }| Self {
            handle: handle.to_bits(),
            material: material.into(),
            normal: jostle_vec3::new(normal),
        })
    }
}

/// A mover after a step.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct jostle_mover_state {
    /// The lowest point of an upright shape, or the origin of a box or model.
    pub position: jostle_vec3,
    /// What is left of its velocity. On a platform it is relative to the platform.
    pub velocity: jostle_vec3,
    /// The ground that it stands on.
    pub ground: jostle_contact,
    /// The wall that hindered it most.
    pub wall: jostle_contact,
    /// The ceiling that stopped it.
    pub ceiling: jostle_contact,
    /// 1 if it was placed so far inside the level that it has not been pushed clear.
    pub stuck: u32,
    /// 1 if a platform has it against something else.
    pub crushed: u32,
    /// 1 if the step ran out of room for it, and so may have moved it less far than it asked.
    pub limited: u32,
    /// 1 if the step turned it less far than it was asked to, because that was not clear.
    pub turn_refused: u32,
    /// The game's own value.
    pub user: u32,
}

impl Growing for jostle_mover_state {
    const LEAST: usize = 104;
}

/// Fills in the defaults. `size` is `sizeof *settings`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_settings_default(
    settings: *mut jostle_settings,
    size: u32,
) -> jostle_status {
    status(|| unsafe { write_definition(settings, size, &Definition::defaults()) })
}

/// Fills in the defaults. `size` is `sizeof *def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_mover_def_default(
    def: *mut jostle_mover_def,
    size: u32,
) -> jostle_status {
    status(|| unsafe { write_definition(def, size, &jostle_mover_def::DEFAULT) })
}

/// Adds a sphere, capsule or cylinder. If it is placed a little inside the level, the next steps
/// push it out. `settings` may be NULL, for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_add_mover(
    world: *mut jostle_world,
    def: *const jostle_mover_def,
    settings: *const jostle_settings,
    mover: *mut jostle_handle,
) -> jostle_status {
    status(|| unsafe {
        let (def, settings) = (read_definition(def)?, read_or_default(settings)?.get()?);
        let def = MoverDef {
            position: def.position.get(),
            velocity: def.velocity.get(),
            shape: def.shape.get()?,
            settings,
        };
        Out::new(mover)?.set(jostle_world::get_mut(world)?.add_mover(&def)?.to_bits());
        Ok(())
    })
}

/// A mover's bit in a set of movers to ignore, or zero if the handle is not a mover's.
#[unsafe(no_mangle)]
pub extern "C" fn jostle_mover_bit(mover: jostle_handle) -> u32 {
    Handle::from_bits(mover).mover_bit()
}

impl Growing for jostle_handle {
    const LEAST: usize = 4;
}

/// Writes up to `capacity` of the movers' handles, in order of slot, and gives how many there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_list_movers(
    world: *const jostle_world,
    movers: *mut jostle_handle,
    capacity: u32,
    count: *mut u32,
) -> jostle_status {
    status(|| unsafe {
        super::boundary::list(jostle_world::get(world)?.movers(), movers, capacity, count)
    })
}

/// Gives where a mover is, and what it met in the last step. `size` is `sizeof *state`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_get_mover(
    world: *const jostle_world,
    mover: jostle_handle,
    state: *mut jostle_mover_state,
    size: u32,
) -> jostle_status {
    status(|| unsafe {
        let (mut out, state) = (
            Array::new(state, 1, size)?,
            jostle_world::get(world)?.mover(Handle::from_bits(mover))?,
        );
        out.set(
            0,
            &jostle_mover_state {
                position: jostle_vec3::new(state.position),
                velocity: jostle_vec3::new(state.velocity),
                ground: jostle_contact::new(state.ground),
                wall: jostle_contact::new(state.wall),
                ceiling: jostle_contact::new(state.ceiling),
                stuck: state.stuck.into(),
                crushed: state.crushed.into(),
                limited: state.limited.into(),
                turn_refused: state.turn_refused.into(),
                user: state.user,
            },
        );
        Ok(())
    })
}

/// Sets a mover's velocity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_set_velocity(
    world: *mut jostle_world,
    mover: jostle_handle,
    velocity: *const jostle_vec3,
) -> jostle_status {
    status(|| unsafe {
        jostle_world::get_mut(world)?.set_velocity(Handle::from_bits(mover), read(velocity)?.get())
    })
}

/// Sets the horizontal part of a mover's velocity, and leaves it rising or falling as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_walk(
    world: *mut jostle_world,
    mover: jostle_handle,
    x: jostle_real,
    z: jostle_real,
) -> jostle_status {
    status(|| unsafe {
        jostle_world::get_mut(world)?.walk(Handle::from_bits(mover), real(x), real(z))
    })
}

/// Adds to a mover's velocity: a jump, or a knock.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_add_velocity(
    world: *mut jostle_world,
    mover: jostle_handle,
    change: *const jostle_vec3,
) -> jostle_status {
    status(|| unsafe {
        jostle_world::get_mut(world)?.add_velocity(Handle::from_bits(mover), read(change)?.get())
    })
}

/// Places a mover anew, off the ground and with the velocity that it had.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_teleport(
    world: *mut jostle_world,
    mover: jostle_handle,
    position: *const jostle_vec3,
) -> jostle_status {
    status(|| unsafe {
        jostle_world::get_mut(world)?.teleport(Handle::from_bits(mover), read(position)?.get())
    })
}

/// Gives an upright mover another shape with the same lowest point: it crouches, or stands. It is
/// JOSTLE_BLOCKED if that shape would not be clear.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_resize(
    world: *mut jostle_world,
    mover: jostle_handle,
    shape: *const jostle_shape,
) -> jostle_status {
    status(|| unsafe {
        jostle_world::get_mut(world)?.resize(Handle::from_bits(mover), read(shape)?.get()?)
    })
}

/// Gives how a mover behaves. `size` is `sizeof *settings`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_get_settings(
    world: *const jostle_world,
    mover: jostle_handle,
    settings: *mut jostle_settings,
    size: u32,
) -> jostle_status {
    status(|| unsafe {
        write_definition(
            settings,
            size,
            &jostle_settings::new(&jostle_world::get(world)?.settings(Handle::from_bits(mover))?),
        )
    })
}

/// Changes how a mover behaves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_set_settings(
    world: *mut jostle_world,
    mover: jostle_handle,
    settings: *const jostle_settings,
) -> jostle_status {
    status(|| unsafe {
        jostle_world::get_mut(world)?
            .set_settings(Handle::from_bits(mover), &read_definition(settings)?.get()?)
    })
}
