//! The triggers that are baked in a level, and who is in a trigger.

use super::boundary::{Out, list};
use super::jostle_handle;
use super::status::{jostle_status, status};
use super::world::jostle_world;
use crate::Handle;

/// Adds an instance for each trigger that is baked in a level and is not in the world yet, with the
/// trigger's id as its user value, and gives how many that is. They are removed with the level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_add_triggers(
    world: *mut jostle_world,
    level: jostle_handle,
    count: *mut u32,
) -> jostle_status {
    status(|| unsafe {
        Out::new(count)?
            .set(jostle_world::get_mut(world)?.add_triggers(Handle::from_bits(level))? as u32);
        Ok(())
    })
}

/// Writes up to `capacity` of the triggers with that id that were added from a level, and gives how
/// many there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_find_triggers(
    world: *const jostle_world,
    level: jostle_handle,
    id: u32,
    triggers: *mut jostle_handle,
    capacity: u32,
    count: *mut u32,
) -> jostle_status {
    status(|| unsafe {
        list(
            jostle_world::get(world)?.find_triggers(Handle::from_bits(level), id)?,
            triggers,
            capacity,
            count,
        )
    })
}

/// Writes up to `capacity` of the movers that are in a trigger, and gives how many there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_touching(
    world: *const jostle_world,
    trigger: jostle_handle,
    movers: *mut jostle_handle,
    capacity: u32,
    count: *mut u32,
) -> jostle_status {
    status(|| unsafe {
        list(
            jostle_world::get(world)?.touching(Handle::from_bits(trigger))?,
            movers,
            capacity,
            count,
        )
    })
}
