//! The details of contacts and events. Each is looked up when it is asked for, at about the cost of a move.

use bytemuck::{Pod, Zeroable, zeroed};

use super::boundary::{Growing, give, read_or_default};
use super::characters::jostle_character;
use super::hits::jostle_hit;
use super::settings::jostle_settings;
use super::status::{jostle_status, status};
use super::world::jostle_world;
use super::{Real, c_real, jostle_handle, jostle_real, jostle_vec3};
use crate::{Collision, ContactKind, Error, Handle, Hit, Tread};

/// One of a mover's contacts: its ground.
pub const JOSTLE_GROUND: u32 = 0;
/// Its wall.
pub const JOSTLE_WALL: u32 = 1;
/// Its ceiling.
pub const JOSTLE_CEILING: u32 = 2;

fn contact_kind(kind: u32) -> Result<ContactKind, Error> {
    match kind {
        JOSTLE_GROUND => Ok(ContactKind::Ground),
        JOSTLE_WALL => Ok(ContactKind::Wall),
        JOSTLE_CEILING => Ok(ContactKind::Ceiling),
        _ => Err(Error::OutOfRange),
    }
}

/// Where a mover met something, and how hard.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct jostle_collision {
    /// How fast the two were closing along the normal at the start of the step.
    pub speed: jostle_real,
    /// The place and all its names, as a query gives them. The handle is zero if it met nothing. The distance
    /// is the gap that is left.
    pub hit: jostle_hit,
}

impl Growing for jostle_collision {
    const LEAST: usize = 80;
}

impl jostle_collision {
    fn new(collision: Option<Collision<Real>>) -> Self {
        let Collision { hit, speed } =
            collision.unwrap_or(Collision { hit: Hit::default(), speed: zeroed() });
        Self { speed: c_real(speed), hit: jostle_hit::new(&hit) }
    }
}

/// What a mover stands on, whether by its flat or its edge. It is all zeros for a mover in the air.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct jostle_tread {
    /// The normal of that surface itself. On the nose of a stair the ground's normal leans, and this doesn't.
    pub normal: jostle_vec3,
    /// How far stairs and ledges took the mover up in the last step, or if negative down. Slopes, jumps,
    /// falls and platforms don't count. A camera that takes this off, and then eases it back, climbs smoothly.
    pub stepped: jostle_real,
}

impl Growing for jostle_tread {
    const LEAST: usize = 16;
}

impl jostle_tread {
    fn new(tread: Option<Tread<Real>>) -> Self {
        tread.map_or(zeroed(), |it| Self {
            normal: jostle_vec3::new(it.normal),
            stepped: c_real(it.stepped),
        })
    }
}

/// Gives the point, the names and the speed of a mover's JOSTLE_GROUND, JOSTLE_WALL or JOSTLE_CEILING. They
/// are looked up now, at about the cost of a move, so ask before changing the world. A platform that is its
/// wall or its ceiling counts as still. `size` is `sizeof *collision`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_get_contact(
    world: *const jostle_world,
    mover: jostle_handle,
    kind: u32,
    collision: *mut jostle_collision,
    size: u32,
) -> jostle_status {
    status(|| unsafe {
        let found =
            jostle_world::get(world)?.contact(Handle::from_bits(mover), contact_kind(kind)?)?;
        give(collision, size, &jostle_collision::new(found))
    })
}

/// The same for the event of the last step with that index. Of two movers the hit is on `other`, unless
/// only that one stops or bounces: then it is on the mover that it struck.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_get_event_contact(
    world: *const jostle_world,
    index: u32,
    collision: *mut jostle_collision,
    size: u32,
) -> jostle_status {
    status(|| unsafe {
        let world = jostle_world::get(world)?;
        let event = world.event(index as usize).ok_or(Error::OutOfRange)?;
        give(collision, size, &jostle_collision::new(world.event_contact(&event)?))
    })
}

/// The same for a character that jostle_move has moved with those settings, which may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_character_contact(
    world: *const jostle_world,
    character: *const jostle_character,
    settings: *const jostle_settings,
    kind: u32,
    collision: *mut jostle_collision,
    size: u32,
) -> jostle_status {
    status(|| unsafe {
        let (world, character) = (jostle_world::get(world)?, &jostle_character::read(character)?);
        let found = world.character_contact(
            character,
            &read_or_default(settings)?.get()?,
            contact_kind(kind)?,
        )?;
        give(collision, size, &jostle_collision::new(found))
    })
}

/// Gives what a mover stands on, and how far it has stepped. It is looked up as a contact is. `size` is
/// `sizeof *tread`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_get_tread(
    world: *const jostle_world,
    mover: jostle_handle,
    tread: *mut jostle_tread,
    size: u32,
) -> jostle_status {
    status(|| unsafe {
        give(
            tread,
            size,
            &jostle_tread::new(jostle_world::get(world)?.tread(Handle::from_bits(mover))?),
        )
    })
}

/// The same for a character that jostle_move has moved with those settings, which may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_character_tread(
    world: *const jostle_world,
    character: *const jostle_character,
    settings: *const jostle_settings,
    tread: *mut jostle_tread,
    size: u32,
) -> jostle_status {
    status(|| unsafe {
        let (world, character) = (jostle_world::get(world)?, &jostle_character::read(character)?);
        give(
            tread,
            size,
            &jostle_tread::new(
                world.character_tread(character, &read_or_default(settings)?.get()?)?,
            ),
        )
    })
}
