//! The ray that a query takes, and the hit that it gives.

use core::mem::offset_of;
use core::ptr;

use bytemuck::{Pod, Zeroable};

use super::boundary::{Array, Growing, borrow, give_bytes};
use super::{Real, jostle_handle, jostle_real, jostle_vec3, real};
use crate::query::HitBuffer;
use crate::status::require;
use crate::{Error, Hit, Ray};

/// Stands for an index that doesn't apply.
pub const JOSTLE_NONE: u32 = 0xffff_ffff_u32;

same_codes! {
    JOSTLE_NONE = Hit::<Real>::NONE,
}

/// The path of a ray or a sweep.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct jostle_ray {
    /// Where it starts.
    pub from: jostle_vec3,
    /// The way it goes. It need not have length one; with no length at all, the ray misses.
    pub direction: jostle_vec3,
    /// How far it goes, up to 16,000.
    pub length: jostle_real,
}

same_places!(jostle_ray, Ray<Real>: from, direction, length);

impl jostle_ray {
    pub(super) unsafe fn get<'r>(ray: *const Self) -> Result<&'r Ray<Real>, Error> {
        // SAFETY: the caller's promise, and both types are seven numbers that take any bits.
        unsafe { borrow(ray.cast()) }
    }
}

/// The answer to every query. An index that doesn't apply is JOSTLE_NONE.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct jostle_hit {
    /// How far a ray or sweep went, or how far the closest point is. For an overlap it is the depth,
    /// made negative.
    pub distance: jostle_real,
    /// The place on what was hit.
    pub point: jostle_vec3,
    /// Points from what was hit toward the query.
    pub normal: jostle_vec3,
    /// The level, instance or mover, or zero for a miss.
    pub handle: jostle_handle,
    /// The game's value for what was hit.
    pub user: u32,
    /// The index of the triangle in its source file.
    pub triangle: u32,
    /// The index of that triangle's object in the source file.
    pub object: u32,
    /// The large sphere of a model.
    pub large_sphere: u32,
    /// The small sphere of a model.
    pub small_sphere: u32,
    /// The convex part of a model.
    pub part: u32,
    /// The joint of an animated model.
    pub bone: u32,
    /// The material of the surface, or zero where there is none.
    pub material: u32,
    /// The layers of the surface, or else of the instance or mover.
    pub layers: u32,
    /// 1 if it met the front of a triangle, or the outside of a solid.
    pub front: u32,
    /// 1 if it started inside.
    pub inside: u32,
}

impl Growing for jostle_hit {
    const LEAST: usize = 76;
}

same_places!(jostle_hit, Hit<Real>: distance, point, normal, handle, user, triangle, object, large_sphere, small_sphere, part, bone, material);

impl jostle_hit {
    /// The bytes at its start that are the same in C and in Rust.
    const SAME: usize = offset_of!(Self, material);

    /// What a hit that the game hands back says of where it was.
    pub(super) unsafe fn get(from: *const Self) -> Result<Hit<Real>, Error> {
        require(!from.is_null(), Error::NullPointer)?;
        // SAFETY: the caller's promise. Only what the first release has is read, and zeros are a hit.
        unsafe {
            let mut hit: Hit<Real> = core::mem::zeroed();
            from.cast::<u8>().copy_to_nonoverlapping((&raw mut hit).cast(), Self::SAME);
            hit.front = (&raw const (*from).front).read_unaligned() != 0;
            Ok(hit)
        }
    }

    pub(super) unsafe fn write(to: *mut Self, size: u32, hit: &Hit<Real>) -> Result<(), Error> {
        require(size as usize >= Self::LEAST, Error::TooSmall)?;
        // SAFETY: the caller's promise, and the first release has every field that is written.
        unsafe {
            give_bytes(to.cast(), size, ptr::from_ref(hit).cast(), Self::SAME)?;
            (&raw mut (*to).material).write_unaligned(hit.material.into());
            (&raw mut (*to).layers).write_unaligned(hit.layers.into());
            (&raw mut (*to).front).write_unaligned(hit.front.into());
            (&raw mut (*to).inside).write_unaligned(hit.inside.into());
        }
        Ok(())
    }

    /// Writes what came of a query that has one answer or none.
    pub(super) unsafe fn answer(
        to: *mut Self,
        size: u32,
        answer: &Result<Option<Hit<Real>>, Error>,
    ) -> Result<(), Error> {
        let miss;
        let hit = match answer {
            Ok(Some(hit)) => hit,
            Ok(None) => {
                miss = Hit::default();
                &miss
            }
            Err(error) => return Err(*error),
        };
        // SAFETY: the caller's promise.
        unsafe { Self::write(to, size, hit) }
    }
}

// SAFETY, throughout: an element lies within what was promised to `Array::new`.
impl HitBuffer<Real> for Array<jostle_hit> {
    fn capacity(&self) -> usize {
        self.capacity
    }

    fn distance(&self, index: usize) -> Real {
        let distance =
            |hit: *mut jostle_hit| unsafe { (&raw const (*hit).distance).read_unaligned() };
        self.at(index).map_or(Real::default(), |hit| real(distance(hit)))
    }

    fn shift(&mut self, index: usize) {
        if let Some(to) = self.at(index + 1) {
            let (to, stride) = (to.cast::<u8>(), self.stride as usize);
            unsafe { to.copy_from_nonoverlapping(to.sub(stride), stride) };
        }
    }

    fn set(&mut self, index: usize, hit: &Hit<Real>) {
        if let Some(to) = self.at(index) {
            unsafe { jostle_hit::write(to, self.stride, hit) }.ok();
        }
    }
}
