//! Building a level at run time.

use core::ffi::c_void;

use super::blobs::jostle_blob;
use super::boundary::{Out, read, slice};
use super::status::{jostle_status, status};
use super::{Real, jostle_vec3};
use crate::status::require;
use crate::{Error, MeshDef, Surface};

/// What the triangles of one material are like.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct jostle_surface {
    pub material: u16,
    /// A mover or a query meets them when its mask shares a bit with these.
    pub layers: u16,
    /// 1 if only their fronts stop anything, or else 0.
    pub one_way: u8,
}

/// Triangles to build a level from. A pointer may be NULL if its count is 0.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct jostle_mesh {
    /// Within 16,000 of the origin along each axis.
    pub vertices: *const jostle_vec3,
    pub vertex_count: u32,
    /// Three for each triangle, anticlockwise from its front. A hit names a triangle by its place here.
    pub indices: *const u32,
    pub triangle_count: u32,
    /// One for each triangle, of which 2,048 may differ. If it is NULL, all have material 0.
    pub materials: *const u16,
    /// A material that is not listed here is on layer 1, and stops things from both sides.
    pub surfaces: *const jostle_surface,
    pub surface_count: u32,
}

impl jostle_mesh {
    unsafe fn get<'m>(mesh: *const Self) -> Result<MeshDef<'m, Real>, Error> {
        const { assert!(size_of::<jostle_surface>() == size_of::<Surface>()) };
        // SAFETY: the caller's promise. The two kinds of surface are laid out alike, and each `one_way` is
        // shown to be a `bool` before it is taken for one.
        unsafe {
            let mesh = read(mesh)?;
            require(
                slice(mesh.surfaces, mesh.surface_count)?.iter().all(|it| it.one_way <= 1),
                Error::OutOfRange,
            )?;
            Ok(MeshDef {
                vertices: slice(mesh.vertices.cast(), mesh.vertex_count)?,
                triangles: slice(mesh.indices.cast(), mesh.triangle_count)?,
                materials: slice(
                    mesh.materials,
                    if mesh.materials.is_null() { 0 } else { mesh.triangle_count },
                )?,
                surfaces: slice(mesh.surfaces.cast(), mesh.surface_count)?,
            })
        }
    }
}

/// Gives the bytes of memory that jostle_build_level needs for a mesh. It refuses what that would.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_build_level_size(
    mesh: *const jostle_mesh,
    bytes: *mut u32,
) -> jostle_status {
    status(|| unsafe {
        Out::new(bytes)?.set(4 * jostle_mesh::get(mesh)?.words_needed()? as u32);
        Ok(())
    })
}

/// Builds a level in `length` bytes of memory that start at a multiple of 4, ready to attach. Its blob is the
/// first `level->length` bytes, and the rest is then free, as are the mesh's arrays. The same numbers give the
/// same bytes on every processor. A vertex or an index that is out of range, or too many triangles or
/// materials, is JOSTLE_OUT_OF_RANGE, and too little memory is JOSTLE_TOO_SMALL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_build_level(
    mesh: *const jostle_mesh,
    memory: *mut c_void,
    length: u32,
    level: *mut jostle_blob,
) -> jostle_status {
    status(|| unsafe {
        let (level, mesh, words) =
            (Out::new(level)?, jostle_mesh::get(mesh)?, memory.cast::<u32>());
        require(!words.is_null(), Error::NullPointer)?;
        require(words.is_aligned(), Error::Misaligned)?;
        let blob = mesh.build_level(core::slice::from_raw_parts_mut(words, length as usize / 4))?;
        level.set(jostle_blob { bytes: memory, length: blob.len() as u32 });
        Ok(())
    })
}
