//! How movers behave.

use bytemuck::{Pod, Zeroable};

use super::boundary::{Definition, Growing, read_definition, write_definition};
use super::status::{jostle_status, status};
use super::world::jostle_world;
use super::{Real, c_real, jostle_handle, jostle_real, real};
use crate::{Error, Flags, Handle, Motion, Settings};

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
/// As a walker, it leaves a ramp with the speed that it had along it. It is never snapped.
pub const JOSTLE_LAUNCH: u32 = 64;
/// A bump changes its velocity, by mass and with its bounce, whatever its motion.
pub const JOSTLE_BUMP_VELOCITY: u32 = 128;
/// If it stops or bounces, it meets the hit models of other movers in place of their shapes.
pub const JOSTLE_MEET_HIT_MODELS: u32 = 256;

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
    JOSTLE_LAUNCH = Flags::LAUNCH.bits(),
    JOSTLE_BUMP_VELOCITY = Flags::BUMP_VELOCITY.bits(),
    JOSTLE_MEET_HIT_MODELS = Flags::MEET_HIT_MODELS.bits(),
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
    /// On the ground it slows by this many times its gravity, up to 15 (0). A mover that slides or bounces
    /// comes to rest on any slope whose tangent is less.
    pub friction: jostle_real,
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
    if bits == u32::MAX { Ok(u16::MAX) } else { bits.try_into().or(Err(Error::OutOfRange)) }
}

impl jostle_settings {
    fn new(settings: &Settings<Real>) -> Self {
        Self {
            size: size_of::<Self>() as u32,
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
            friction: c_real(settings.friction),
        }
    }

    pub(super) fn get(&self) -> Result<Settings<Real>, Error> {
        let motion = match self.motion {
            JOSTLE_WALK => Motion::Walk,
            JOSTLE_SLIDE => Motion::Slide,
            JOSTLE_STOP => Motion::Stop,
            JOSTLE_BOUNCE => Motion::Bounce,
            _ => return Err(Error::OutOfRange),
        };
        Ok(Settings {
            motion,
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
            friction: real(self.friction),
        })
    }

    unsafe fn write(to: *mut Self, size: u32, settings: &Settings<Real>) -> Result<(), Error> {
        // SAFETY: the caller's promise.
        unsafe { write_definition(to, size, &Self::new(settings)) }
    }
}

/// Fills in the defaults. `size` is `sizeof *settings`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_settings_default(
    settings: *mut jostle_settings,
    size: u32,
) -> jostle_status {
    status(|| unsafe { jostle_settings::write(settings, size, &Settings::default()) })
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
        jostle_settings::write(
            settings,
            size,
            &jostle_world::get(world)?.settings(Handle::from_bits(mover))?,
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
