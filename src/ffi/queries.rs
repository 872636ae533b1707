//! Rays, sweeps, overlaps and closest points.

use bytemuck::{Pod, Zeroable};

use super::boundary::{Array, Definition, Growing, Out, read, read_or_default, write_definition};
use super::movers::layers;
use super::status::{jostle_status, status};
use super::world::jostle_world;
use super::{Real, c_real, jostle_handle, jostle_real, jostle_shape, jostle_vec3, real};
use crate::query::HitBuffer;
use crate::{Error, Filter, Hit, Ray, Targets};

/// A target of a query: levels.
pub const JOSTLE_LEVELS: u32 = 1;
/// Solid instances.
pub const JOSTLE_INSTANCES: u32 = 2;
/// Movers that are not platforms.
pub const JOSTLE_MOVERS: u32 = 4;
/// Platforms.
pub const JOSTLE_PLATFORMS: u32 = 8;
/// Triggers.
pub const JOSTLE_TRIGGERS: u32 = 16;
/// Stands for an index that doesn't apply.
pub const JOSTLE_NONE: u32 = 0xffff_ffff_u32;

same_codes! {
    JOSTLE_LEVELS = Targets::LEVELS.bits(),
    JOSTLE_INSTANCES = Targets::INSTANCES.bits(),
    JOSTLE_MOVERS = Targets::MOVERS.bits(),
    JOSTLE_PLATFORMS = Targets::PLATFORMS.bits(),
    JOSTLE_TRIGGERS = Targets::TRIGGERS.bits(),
    JOSTLE_NONE = Hit::<Real>::NONE,
}

/// What a query looks at. Every query takes NULL for the default: everything but triggers.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct jostle_filter {
    /// Set by jostle_filter_default.
    pub size: u32,
    /// The kinds of thing.
    pub targets: u32,
    /// The layers of the surfaces, instances and movers, 16 bits.
    pub mask: u32,
    /// The movers to pass by: see jostle_mover_bit.
    pub ignore: u32,
}

impl Growing for jostle_filter {
    const LEAST: usize = 16;
}

impl Definition for jostle_filter {
    fn defaults() -> Self {
        Self {
            size: 0,
            targets: Filter::ALL.targets.bits(),
            mask: Filter::ALL.mask.into(),
            ignore: Filter::ALL.ignore,
        }
    }
}

impl jostle_filter {
    pub(super) unsafe fn get(filter: *const Self) -> Result<Filter, Error> {
        // SAFETY: the caller's promise.
        let Self { targets, mask, ignore, .. } = unsafe { read_or_default(filter) }?;
        Ok(Filter {
            targets: Targets::from_bits(targets).ok_or(Error::OutOfRange)?,
            mask: layers(mask)?,
            ignore,
        })
    }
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
    pub(super) unsafe fn get(ray: *const Self) -> Result<Ray<Real>, Error> {
        // SAFETY: the caller's promise.
        let Self { from, direction, length } = unsafe { read(ray) }?;
        Ok(Ray { from: from.get(), direction: direction.get(), length: real(length) })
    }
}

/// The answer to every query. An index that doesn't apply is JOSTLE_NONE.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct jostle_hit {
    /// The level, instance or mover, or zero for a miss.
    pub handle: jostle_handle,
    /// How far a ray or sweep went, or how far the closest point is. For an overlap it is the depth,
    /// made negative.
    pub distance: jostle_real,
    /// The place on what was hit.
    pub point: jostle_vec3,
    /// Points from what was hit toward the query.
    pub normal: jostle_vec3,
    /// The game's value for what was hit.
    pub user: u32,
    /// The material of the surface, or zero where there is none.
    pub material: u32,
    /// The layers of the surface, or else of the instance or mover.
    pub layers: u32,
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
    /// 1 if it met the front of a triangle, or the outside of a solid.
    pub front: u32,
    /// 1 if it started inside.
    pub inside: u32,
}

impl Growing for jostle_hit {
    const LEAST: usize = 76;
}

impl jostle_hit {
    /// What a hit that the game hands back says of where it was.
    pub(super) unsafe fn get(hit: *const Self) -> Result<Hit<Real>, Error> {
        // SAFETY: the caller's promise. Only what the first release has is read.
        let bytes = unsafe { read(hit.cast::<[u8; Self::LEAST]>()) }?;
        let mut hit = Self::zeroed();
        bytemuck::bytes_of_mut(&mut hit)[..Self::LEAST].copy_from_slice(&bytes);
        Ok(Hit {
            handle: crate::Handle::from_bits(hit.handle),
            point: hit.point.get(),
            normal: hit.normal.get(),
            triangle: hit.triangle,
            small_sphere: hit.small_sphere,
            front: hit.front != 0,
            ..Hit::default()
        })
    }
}

impl HitBuffer<Real> for Array<jostle_hit> {
    fn capacity(&self) -> usize {
        self.capacity
    }

    fn distance(&self, index: usize) -> Real {
        real(self.get(index).distance)
    }

    fn shift(&mut self, index: usize) {
        Array::set(self, index + 1, &self.get(index));
    }

    fn set(&mut self, index: usize, hit: &Hit<Real>) {
        Array::set(
            self,
            index,
            &jostle_hit {
                handle: hit.handle.to_bits(),
                distance: c_real(hit.distance),
                point: jostle_vec3::new(hit.point),
                normal: jostle_vec3::new(hit.normal),
                user: hit.user,
                material: hit.material.into(),
                layers: hit.layers.into(),
                triangle: hit.triangle,
                object: hit.object,
                large_sphere: hit.large_sphere,
                small_sphere: hit.small_sphere,
                part: hit.part,
                bone: hit.bone,
                front: hit.front.into(),
                inside: hit.inside.into(),
            },
        );
    }
}

/// Runs a query that has one answer or none.
#[inline]
unsafe fn answer(
    hit: *mut jostle_hit,
    size: u32,
    query: impl FnOnce() -> Result<Option<Hit<Real>>, Error>,
) -> jostle_status {
    status(|| {
        // SAFETY: the caller's promise.
        let mut out = unsafe { Array::new(hit, 1, size) }?;
        HitBuffer::set(&mut out, 0, &query()?.unwrap_or_default());
        Ok(())
    })
}

/// Fills in the defaults. `size` is `sizeof *filter`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_filter_default(
    filter: *mut jostle_filter,
    size: u32,
) -> jostle_status {
    status(|| unsafe { write_definition(filter, size, &Definition::defaults()) })
}

/// Gives the closest hit of a ray. `size` is `sizeof *hit`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_cast_ray(
    world: *const jostle_world,
    ray: *const jostle_ray,
    filter: *const jostle_filter,
    hit: *mut jostle_hit,
    size: u32,
) -> jostle_status {
    unsafe {
        answer(hit, size, || {
            jostle_world::get(world)?.ray(&jostle_ray::get(ray)?, &jostle_filter::get(filter)?)
        })
    }
}

/// Gives 1 if a ray hits anything. It stops at the first hit that it finds, so it is the quickest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_cast_ray_any(
    world: *const jostle_world,
    ray: *const jostle_ray,
    filter: *const jostle_filter,
    hit: *mut u32,
) -> jostle_status {
    status(|| unsafe {
        Out::new(hit)?.set(
            jostle_world::get(world)?
                .ray_any(&jostle_ray::get(ray)?, &jostle_filter::get(filter)?)?
                .into(),
        );
        Ok(())
    })
}

/// Writes the nearest hits of a ray, in order, and gives how many there are in all. If that is over
/// `capacity`, the farthest were left out. `stride` is `sizeof *hits`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_cast_ray_all(
    world: *const jostle_world,
    ray: *const jostle_ray,
    filter: *const jostle_filter,
    hits: *mut jostle_hit,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> jostle_status {
    status(|| unsafe {
        let (ray, filter, mut hits) = (
            jostle_ray::get(ray)?,
            jostle_filter::get(filter)?,
            Array::new(hits, capacity, stride)?,
        );
        Out::new(count)?
            .set(jostle_world::get(world)?.ray_all_into(&ray, &filter, &mut hits)? as u32);
        Ok(())
    })
}

/// Gives the first hit of a sphere whose centre follows a ray. One that starts by touching something
/// may leave it or slide along it. One that starts over 1 mm inside hits at distance zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_cast_sphere(
    world: *const jostle_world,
    ray: *const jostle_ray,
    radius: jostle_real,
    filter: *const jostle_filter,
    hit: *mut jostle_hit,
    size: u32,
) -> jostle_status {
    unsafe {
        answer(hit, size, || {
            jostle_world::get(world)?.sphere_cast(
                &jostle_ray::get(ray)?,
                real(radius),
                &jostle_filter::get(filter)?,
            )
        })
    }
}

/// Gives the first hit of a shape whose lowest point follows a ray. It starts as a sphere does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_sweep(
    world: *const jostle_world,
    shape: *const jostle_shape,
    ray: *const jostle_ray,
    filter: *const jostle_filter,
    hit: *mut jostle_hit,
    size: u32,
) -> jostle_status {
    unsafe {
        answer(hit, size, || {
            jostle_world::get(world)?.sweep(
                read(shape)?.get()?,
                &jostle_ray::get(ray)?,
                &jostle_filter::get(filter)?,
            )
        })
    }
}

/// Writes the deepest place of each thing that a shape overlaps, deepest first, and gives how many
/// there are in all. `position` is its lowest point. `hits` may be NULL if `capacity` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_overlap(
    world: *const jostle_world,
    shape: *const jostle_shape,
    position: *const jostle_vec3,
    filter: *const jostle_filter,
    hits: *mut jostle_hit,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> jostle_status {
    status(|| unsafe {
        let (shape, position, filter) =
            (read(shape)?.get()?, read(position)?.get(), jostle_filter::get(filter)?);
        let mut hits = Array::new(hits, capacity, stride)?;
        Out::new(count)?.set(
            jostle_world::get(world)?.overlap_into(shape, position, &filter, &mut hits)? as u32,
        );
        Ok(())
    })
}

/// Gives the closest point on anything within `reach` of a position. `reach` is up to 128.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_closest_point(
    world: *const jostle_world,
    position: *const jostle_vec3,
    reach: jostle_real,
    filter: *const jostle_filter,
    hit: *mut jostle_hit,
    size: u32,
) -> jostle_status {
    unsafe {
        answer(hit, size, || {
            jostle_world::get(world)?.closest_point(
                read(position)?.get(),
                real(reach),
                &jostle_filter::get(filter)?,
            )
        })
    }
}
