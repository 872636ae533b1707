//! Loading blobs.

use core::ffi::c_void;

use super::boundary::{Out, read};
use super::jostle_vec3;
use super::status::{jostle_status, status};
use crate::asset::blob::Blob;
use crate::status::require;
use crate::{Error, Level, Model};

/// A blob that has been loaded. It points into the game's bytes, which must stay where they are and
/// unchanged for as long as a world uses them.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct jostle_blob {
    pub bytes: *const c_void,
    pub length: u32,
}

impl jostle_blob {
    pub(super) unsafe fn blob(blob: *const Self) -> Result<Blob<'static>, Error> {
        // SAFETY: the caller's promise, and the game keeps a blob's bytes for as long as it uses it.
        unsafe {
            let Self { bytes, length } = read(blob)?;
            Blob::open(bytes_of(bytes, length)?)
        }
    }

    pub(super) unsafe fn model(blob: *const Self) -> Result<Model<'static>, Error> {
        // SAFETY: the caller's promise.
        Model::read(unsafe { Self::blob(blob) }?)
    }

    pub(super) unsafe fn level(blob: *const Self) -> Result<Level<'static>, Error> {
        // SAFETY: the caller's promise.
        Level::read(unsafe { Self::blob(blob) }?)
    }
}

unsafe fn bytes_of(bytes: *const c_void, length: u32) -> Result<&'static [u8], Error> {
    require(!bytes.is_null(), Error::NullPointer)?;
    // SAFETY: the caller's promise, for a pointer that is not null.
    Ok(unsafe { core::slice::from_raw_parts(bytes.cast(), length as usize) })
}

/// Fills in `blob` if `check` accepts the bytes.
pub(super) unsafe fn load(
    bytes: *const c_void,
    length: u32,
    blob: *mut jostle_blob,
    check: impl FnOnce(&[u8]) -> Result<(), Error>,
) -> jostle_status {
    status(|| unsafe {
        let out = Out::new(blob)?;
        check(bytes_of(bytes, length)?)?;
        out.set(jostle_blob { bytes, length });
        Ok(())
    })
}

/// Loads a level and verifies all of it. The bytes must start at a multiple of 4.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_load_level(
    bytes: *const c_void,
    length: u32,
    level: *mut jostle_blob,
) -> jostle_status {
    unsafe { load(bytes, length, level, |bytes| Level::load(bytes).map(drop)) }
}

/// Loads a level or model that the game trusts, in constant time. Damage that this misses gives
/// wrong answers, and never a read outside the blob.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_load_trusted(
    bytes: *const c_void,
    length: u32,
    blob: *mut jostle_blob,
) -> jostle_status {
    unsafe { load(bytes, length, blob, |bytes| Blob::open(bytes).map(drop)) }
}

/// Gives the least and greatest corner of the box around a level's triangles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_level_bounds(
    level: *const jostle_blob,
    min: *mut jostle_vec3,
    max: *mut jostle_vec3,
) -> jostle_status {
    status(|| unsafe {
        let (min, max) = (Out::new(min)?, Out::new(max)?);
        let bounds = jostle_blob::level(level)?.mesh.bounds();
        min.set(jostle_vec3::new(bounds.min.metres()));
        max.set(jostle_vec3::new(bounds.max.metres()));
        Ok(())
    })
}
