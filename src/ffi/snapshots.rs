//! Saving, restoring and hashing a world.

use core::ffi::c_void;

use super::blobs::jostle_blob;
use super::boundary::{Out, slice};
use super::status::{jostle_status, status};
use super::world::jostle_world;
use crate::Error;
use crate::status::require;

/// Gives a digest of everything that decides later steps. It is the same on every processor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_hash(world: *const jostle_world, hash: *mut u32) -> jostle_status {
    status(|| unsafe {
        Out::new(hash)?.set(jostle_world::get(world)?.hash());
        Ok(())
    })
}

/// Gives the most bytes that a snapshot of this world can take.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_snapshot_size(
    world: *const jostle_world,
    bytes: *mut u32,
) -> jostle_status {
    status(|| unsafe {
        Out::new(bytes)?.set(jostle_world::get(world)?.snapshot_size() as u32);
        Ok(())
    })
}

/// Writes a snapshot, and gives its length. It is the same bytes on every processor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_save(
    world: *const jostle_world,
    buffer: *mut c_void,
    capacity: u32,
    length: *mut u32,
) -> jostle_status {
    status(|| unsafe {
        require(!buffer.is_null(), Error::NullPointer)?;
        let buffer = core::slice::from_raw_parts_mut(buffer.cast(), capacity as usize);
        Out::new(length)?.set(jostle_world::get(world)?.save(buffer)? as u32);
        Ok(())
    })
}

/// Makes the world what it was when a snapshot was saved, with the same handles and no events. The
/// levels that the snapshot names are looked for in the world as it is, and then in `blobs`; its
/// models only in `blobs`, which may be NULL if `count` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_restore(
    world: *mut jostle_world,
    snapshot: *const c_void,
    length: u32,
    blobs: *const jostle_blob,
    count: u32,
) -> jostle_status {
    status(|| unsafe {
        let (world, blobs) = (jostle_world::get_mut(world)?, slice(blobs, count)?);
        let find = |id| {
            blobs
                .iter()
                .filter_map(|blob| jostle_blob::blob(blob).ok())
                .find(|blob| blob.id() == id)
        };
        world.restore_with(slice(snapshot.cast(), length)?, &find)
    })
}
