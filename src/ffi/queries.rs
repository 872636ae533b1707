//! Rays, sweeps, overlaps and closest points.

use core::mem::{MaybeUninit, offset_of};
use core::ptr;

use bytemuck::{Pod, Zeroable};

use super::boundary::{
    Array, Definition, Growing, Out, give_bytes, or_default, read, read_definition, slice,
    write_definition,
};
use super::settings::layers;
use super::status::{jostle_status, status};
use super::world::jostle_world;
use super::{Real, jostle_handle, jostle_real, jostle_shape, jostle_vec3, real};
use crate::query::HitBuffer;
use crate::status::require;
use crate::{Error, Filter, Hit, Ray, Targets, World};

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
        Self::DEFAULT
    }
}

impl jostle_filter {
    const DEFAULT: Self = {
        let Filter { targets, mask, ignore } = Filter::ALL;
        Self { size: size_of::<Self>() as u32, targets: targets.bits(), mask: mask as u32, ignore }
    };
}

/// Room for the filter of a query.
struct Query(MaybeUninit<Filter>);

impl Query {
    const NEW: Self = Self(MaybeUninit::uninit());

    /// The world and the filter.
    #[inline(always)]
    unsafe fn begin<'w>(
        &mut self,
        world: *const jostle_world,
        filter: *const jostle_filter,
    ) -> Result<(&'w World<'static, Real>, &Filter), Error> {
        // SAFETY: the caller's promise, and `check` has passed the one and written the other.
        unsafe {
            self.check(world, filter)?;
            Ok((jostle_world::checked(world), self.0.assume_init_ref()))
        }
    }

    #[inline(never)]
    unsafe fn check(
        &mut self,
        world: *const jostle_world,
        filter: *const jostle_filter,
    ) -> Result<(), Error> {
        // SAFETY: the caller's promise.
        let jostle_filter { targets, mask, ignore, .. } = unsafe {
            jostle_world::get(world)?;
            read_definition(or_default(filter, &jostle_filter::DEFAULT))
        }?;
        require(targets <= Targets::all().bits(), Error::OutOfRange)?;
        self.0.write(Filter {
            targets: Targets::from_bits_retain(targets),
            mask: layers(mask)?,
            ignore,
        });
        Ok(())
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

same_places!(jostle_ray, Ray<Real>: from, direction, length);

impl jostle_ray {
    #[inline(always)]
    pub(super) unsafe fn get<'r>(ray: *const Self) -> Result<&'r Ray<Real>, Error> {
        // SAFETY: the caller's promise, and both types are seven numbers that take any bits.
        Ok(&unsafe { slice(ray.cast(), 1) }?[0])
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
    #[inline(always)]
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

    #[inline(always)]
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
    #[inline(never)]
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

/// Takes hits, keeps the nearest in order, and counts them all.
#[inline(always)]
fn sorted(mut hits: Array<jostle_hit>, count: &mut usize) -> impl FnMut(&Hit<Real>) {
    move |hit| hits.insert(count, hit)
}

/// Fills in the defaults. `size` is `sizeof *filter`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_filter_default(
    filter: *mut jostle_filter,
    size: u32,
) -> jostle_status {
    status(|| unsafe { write_definition(filter, size, &jostle_filter::DEFAULT) })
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
    status(|| unsafe {
        let mut query = Query::NEW;
        let (world, filter) = query.begin(world, filter)?;
        jostle_hit::answer(hit, size, &world.ray(jostle_ray::get(ray)?, filter))
    })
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
        let mut query = Query::NEW;
        let (world, filter) = query.begin(world, filter)?;
        Out::new(hit)?.set(world.ray_any(jostle_ray::get(ray)?, filter)?.into());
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
        let mut query = Query::NEW;
        let (world, filter) = query.begin(world, filter)?;
        let (ray, count, mut found) = (jostle_ray::get(ray)?, Out::new(count)?, 0);
        world.each_ray_hit(
            ray,
            filter,
            &mut sorted(Array::new(hits, capacity, stride)?, &mut found),
        )?;
        count.set(found as u32);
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
    status(|| unsafe {
        let mut query = Query::NEW;
        let (world, filter) = query.begin(world, filter)?;
        let ray = jostle_ray::get(ray)?;
        jostle_hit::answer(hit, size, &world.sphere_cast(ray, real(radius), filter))
    })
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
    status(|| unsafe {
        let mut query = Query::NEW;
        let (world, filter) = query.begin(world, filter)?;
        let (shape, ray) = (read(shape)?.get()?, jostle_ray::get(ray)?);
        jostle_hit::answer(hit, size, &world.sweep(shape, ray, filter))
    })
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
        let mut query = Query::NEW;
        let (world, filter) = query.begin(world, filter)?;
        let (shape, position) = (read(shape)?.get()?, read(position)?.get());
        let (hits, count, mut found) = (Array::new(hits, capacity, stride)?, Out::new(count)?, 0);
        world.each_overlap(shape, position, filter, &mut sorted(hits, &mut found))?;
        count.set(found as u32);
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
    status(|| unsafe {
        let mut query = Query::NEW;
        let (world, filter) = query.begin(world, filter)?;
        let position = read(position)?.get();
        jostle_hit::answer(hit, size, &world.closest_point(position, real(reach), filter))
    })
}
