//! Models, their forms and their poses.

use core::ffi::{c_char, c_void};

use bytemuck::{Pod, Zeroable};

use super::blobs::{jostle_blob, load};
use super::boundary::{Out, slice};
use super::status::{jostle_status, status};
use super::{Real, jostle_real};
use crate::model::{Bone, Form};
use crate::{Error, Model, Quat};

/// A model's form: its small spheres, which follow its bones.
pub const JOSTLE_SPHERES: u32 = 5;
/// Its convex parts, which keep the rest pose.
pub const JOSTLE_HULLS: u32 = 6;
/// Its triangles, which follow its bones. They are a shell, with no inside.
pub const JOSTLE_TRIANGLES: u32 = 7;

pub(super) fn form(kind: u32) -> Result<Form, Error> {
    match kind {
        JOSTLE_SPHERES => Ok(Form::Spheres),
        JOSTLE_HULLS => Ok(Form::Hulls),
        JOSTLE_TRIANGLES => Ok(Form::Triangles),
        _ => Err(Error::OutOfRange),
    }
}

/// A rotation. It is brought to length one when it is read.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct jostle_quat {
    pub x: jostle_real,
    pub y: jostle_real,
    pub z: jostle_real,
    pub w: jostle_real,
}

impl jostle_quat {
    pub(super) fn new(Quat { x, y, z, w }: Quat<Real>) -> Self {
        bytemuck::must_cast([x, y, z, w])
    }

    pub(super) fn get(self) -> Quat<Real> {
        let [x, y, z, w] = bytemuck::must_cast(self);
        Quat { x, y, z, w }
    }
}

/// A joint's transform in its model's space.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct jostle_bone {
    /// Part i of a place becomes rows[i][0] x + rows[i][1] y + rows[i][2] z + rows[i][3].
    pub rows: [[jostle_real; 4]; 3],
}

impl jostle_bone {
    pub(super) unsafe fn pose<'p>(
        pose: *const Self,
        bones: u32,
    ) -> Result<&'p [Bone<Real>], Error> {
        const { assert!(size_of::<Self>() == size_of::<Bone<Real>>()) };
        // SAFETY: the caller's promise, and both types are twelve numbers that take any bits.
        unsafe { slice(pose.cast(), bones) }
    }
}

/// Loads a model and verifies all of it. The bytes must start at a multiple of 4.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_load_model(
    bytes: *const c_void,
    length: u32,
    model: *mut jostle_blob,
) -> jostle_status {
    unsafe { load(bytes, length, model, |bytes| Model::load(bytes).map(drop)) }
}

/// Gives how many convex parts and bones a model has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_model_counts(
    model: *const jostle_blob,
    parts: *mut u32,
    bones: *mut u32,
) -> jostle_status {
    status(|| unsafe {
        let (parts, bones, model) =
            (Out::new(parts)?, Out::new(bones)?, jostle_blob::model(model)?);
        parts.set(model.part_count() as u32);
        bones.set(model.bone_count() as u32);
        Ok(())
    })
}

/// Gives a bone's name, which lies in the blob, and its length in bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_bone_name(
    model: *const jostle_blob,
    bone: u32,
    name: *mut *const c_char,
    length: *mut u32,
) -> jostle_status {
    status(|| unsafe {
        let (start, length) = (Out::new(name)?, Out::new(length)?);
        let name = jostle_blob::model(model)?.bone_name(bone as usize).ok_or(Error::OutOfRange)?;
        start.set(name.as_ptr().cast());
        length.set(name.len() as u32);
        Ok(())
    })
}
