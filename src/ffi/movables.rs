//! The doors, lifts and other movable objects that are baked in a level.

use super::boundary::{Out, list};
use super::jostle_handle;
use super::status::{jostle_status, status};
use super::world::jostle_world;
use crate::Handle;

/// Adds a solid instance for each movable object that is baked in a level and is not in the world yet,
/// with the object's id as its user value, and gives how many that is. They are removed with the level.
/// `jostle_move_instance` moves them. If one would be over a mover, that is `JOSTLE_BLOCKED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_add_movables(
    world: *mut jostle_world,
    level: jostle_handle,
    count: *mut u32,
) -> jostle_status {
    status(|| unsafe {
        Out::new(count)?
            .set(jostle_world::get_mut(world)?.add_movables(Handle::from_bits(level))? as u32);
        Ok(())
    })
}

/// Writes up to `capacity` of the movable objects with that id that were added from a level, and gives
/// how many there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_find_movables(
    world: *const jostle_world,
    level: jostle_handle,
    id: u32,
    movables: *mut jostle_handle,
    capacity: u32,
    count: *mut u32,
) -> jostle_status {
    status(|| unsafe {
        let found = jostle_world::get(world)?.find_movables(Handle::from_bits(level), id)?;
        list(found, movables, capacity, count)
    })
}
