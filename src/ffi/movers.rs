//! Adding, steering and reading movers.

use bytemuck::{Pod, Zeroable, zeroed};

use super::boundary::{
    Definition, Growing, Out, give, list, read, read_definition, read_or_default, write_definition,
};
use super::settings::jostle_settings;
use super::status::{jostle_status, status};
use super::world::jostle_world;
use super::{
    JOSTLE_CAPSULE, Real, c_raw, jostle_handle, jostle_real, jostle_shape, jostle_vec3, real,
};
use crate::scene::CHARACTER;
use crate::{Contact, Handle, MoverDef, MoverState};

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

/// A mover after a step.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct jostle_mover_state {
    /// The lowest point of an upright shape, or the origin of a box or model.
    pub position: jostle_vec3,
    /// What is left of its velocity. On a platform it is relative to the platform, and in the air it
    /// leaves out `carried_velocity`.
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
    /// The horizontal velocity that it got from a platform that it left or a steep slope that it slid
    /// down. That lasts through the air whatever it is told to walk at, and ends on landing.
    pub carried_velocity: jostle_vec3,
    /// The way that is up for it.
    pub up: jostle_vec3,
    /// How far it really went in the step, with whatever carried, pushed or hindered it.
    pub moved: jostle_vec3,
    /// The velocity of its ground, at the place where it stands.
    pub ground_velocity: jostle_vec3,
    /// 1 if it has no ground, and is sliding down a slope that is too steep to stand on. That is its `wall`.
    pub on_steep_ground: u32,
}

impl jostle_contact {
    fn new(contact: Option<Contact<Real>>) -> Self {
        contact.map_or(zeroed(), |Contact { handle, material, normal }| Self {
            handle: handle.to_bits(),
            material: material.into(),
            normal: jostle_vec3::new(normal),
        })
    }
}

impl jostle_mover_state {
    pub(super) fn new(state: &MoverState<Real>) -> Self {
        Self {
            position: jostle_vec3::new(state.position),
            velocity: jostle_vec3::new(state.velocity),
            ground: jostle_contact::new(state.ground),
            wall: jostle_contact::new(state.wall),
            ceiling: jostle_contact::new(state.ceiling),
            stuck: state.stuck.into(),
            crushed: state.crushed.into(),
            limited: state.limited.into(),
            turn_refused: state.turn_refused.into(),
            carried_velocity: jostle_vec3::new(state.carried_velocity),
            up: jostle_vec3::new(state.up),
            moved: jostle_vec3::new(state.moved),
            ground_velocity: jostle_vec3::new(state.ground_velocity),
            on_steep_ground: state.on_steep_ground.into(),
        }
    }
}

impl Growing for jostle_mover_state {
    const LEAST: usize = 100;
}

/// Fills in the defaults. `size` is `sizeof *def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_mover_def_default(
    def: *mut jostle_mover_def,
    size: u32,
) -> jostle_status {
    status(|| unsafe { write_definition(def, size, &jostle_mover_def::DEFAULT) })
}

/// Adds a sphere, capsule or cylinder. If it is placed inside the level or inside another mover, the
/// next steps push it out. `settings` may be NULL, for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_add_mover(
    world: *mut jostle_world,
    def: *const jostle_mover_def,
    settings: *const jostle_settings,
    mover: *mut jostle_handle,
) -> jostle_status {
    status(|| unsafe {
        let (world, mover) = (jostle_world::get_mut(world)?, Out::new(mover)?);
        let def = read_definition(def)?;
        let new = MoverDef {
            position: def.position.get(),
            velocity: def.velocity.get(),
            shape: def.shape.get()?,
            settings: read_or_default(settings)?.get()?,
        };
        mover.set(world.add_mover(&new)?.to_bits());
        Ok(())
    })
}

/// A mover's bit in a set of movers to ignore, or zero if the handle is not a mover's.
#[unsafe(no_mangle)]
pub extern "C" fn jostle_mover_bit(mover: jostle_handle) -> u32 {
    Handle::from_bits(mover).mover_bit()
}

/// Writes up to `capacity` of the movers' handles, in order of slot, and gives how many there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_list_movers(
    world: *const jostle_world,
    movers: *mut jostle_handle,
    capacity: u32,
    count: *mut u32,
) -> jostle_status {
    status(|| unsafe { list(jostle_world::get(world)?.movers(), movers, capacity, count) })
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
        let found = jostle_world::get(world)?.mover(Handle::from_bits(mover))?;
        give(state, size, &jostle_mover_state::new(&found))
    })
}

/// Sets a mover's whole velocity, which ends any carried one.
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

/// The same for a mover with any up. The part of `velocity` that is along that is left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_walk_along(
    world: *mut jostle_world,
    mover: jostle_handle,
    velocity: *const jostle_vec3,
) -> jostle_status {
    status(|| unsafe {
        jostle_world::get_mut(world)?.walk_along(Handle::from_bits(mover), read(velocity)?.get())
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

/// Sets a mover's carried velocity, without the part that is along its up. Zero ends it, for a game in
/// which a jump takes nothing from a platform.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_set_carried_velocity(
    world: *mut jostle_world,
    mover: jostle_handle,
    velocity: *const jostle_vec3,
) -> jostle_status {
    status(|| unsafe {
        jostle_world::get_mut(world)?
            .set_carried_velocity(Handle::from_bits(mover), read(velocity)?.get())
    })
}

/// Sets the way that is up for a sphere or a capsule, which its gravity, steps, slopes and snap follow. It
/// need not have length one. On the ground its velocity turns with it, and in the air it doesn't. A capsule
/// turns about the middle of its round foot, and it is JOSTLE_BLOCKED if there is no room for that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_set_up(
    world: *mut jostle_world,
    mover: jostle_handle,
    up: *const jostle_vec3,
) -> jostle_status {
    status(|| unsafe {
        jostle_world::get_mut(world)?.set_up(Handle::from_bits(mover), read(up)?.get())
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
