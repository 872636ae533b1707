//! The ray that a query takes, and the hit that it gives.

use bytemuck::{Pod, Zeroable};

use super::boundary::{Array, Growing, give, read};
use super::{Real, c_real, jostle_handle, jostle_real, jostle_vec3, real};
use crate::query::HitBuffer;
use crate::{Error, Handle, Hit, Ray};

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

impl jostle_ray {
    pub(super) fn get(self) -> Ray<Real> {
        Ray { from: self.from.get(), direction: self.direction.get(), length: real(self.length) }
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

// A hit in the game's memory is read whole, which holds only until the struct first grows.
const _: () = assert!(size_of::<jostle_hit>() == jostle_hit::LEAST);

impl jostle_hit {
    pub(super) fn new(hit: &Hit<Real>) -> Self {
        Self {
            distance: c_real(hit.distance),
            point: jostle_vec3::new(hit.point),
            normal: jostle_vec3::new(hit.normal),
            handle: hit.handle.to_bits(),
            user: hit.user,
            triangle: hit.triangle,
            object: hit.object,
            large_sphere: hit.large_sphere,
            small_sphere: hit.small_sphere,
            part: hit.part,
            bone: hit.bone,
            material: hit.material.into(),
            layers: hit.layers.into(),
            front: hit.front.into(),
            inside: hit.inside.into(),
        }
    }

    /// A hit that the game hands back.
    pub(super) fn get(&self) -> Hit<Real> {
        Hit {
            distance: real(self.distance),
            point: self.point.get(),
            normal: self.normal.get(),
            handle: Handle::from_bits(self.handle),
            user: self.user,
            triangle: self.triangle,
            object: self.object,
            large_sphere: self.large_sphere,
            small_sphere: self.small_sphere,
            part: self.part,
            bone: self.bone,
            material: self.material as u16,
            layers: self.layers as u16,
            front: self.front != 0,
            inside: self.inside != 0,
        }
    }

    /// Writes what came of a query that has one answer or none.
    pub(super) unsafe fn answer(
        to: *mut Self,
        size: u32,
        answer: Option<Hit<Real>>,
    ) -> Result<(), Error> {
        // SAFETY: the caller's promise.
        unsafe { give(to, size, &Self::new(&answer.unwrap_or_default())) }
    }
}

// SAFETY, throughout: an element lies within what was promised to `Array::new`.
impl HitBuffer<Real> for Array<jostle_hit> {
    fn capacity(&self) -> usize {
        self.capacity
    }

    fn rank(&self, index: usize) -> (Real, Handle) {
        let hit = self
            .at(index)
            .and_then(|hit| unsafe { read(hit) }.ok())
            .unwrap_or_else(Zeroable::zeroed);
        (real(hit.distance), Handle::from_bits(hit.handle))
    }

    fn shift(&mut self, index: usize) {
        if let Some(to) = self.at(index + 1) {
            let (to, stride) = (to.cast::<u8>(), self.stride as usize);
            unsafe { to.copy_from_nonoverlapping(to.sub(stride), stride) };
        }
    }

    fn set(&mut self, index: usize, hit: &Hit<Real>) {
        Array::set(self, index, &jostle_hit::new(hit));
    }
}
