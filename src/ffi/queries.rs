//! Rays, sweeps, overlaps and closest points, and the filter that they share.

use bytemuck::{Pod, Zeroable};

use super::boundary::{Array, Definition, Growing, Out, read, read_or_default, write_definition};
use super::hits::{jostle_hit, jostle_ray};
use super::settings::layers;
use super::status::{jostle_status, status};
use super::world::jostle_world;
use super::{Real, jostle_real, jostle_shape, jostle_vec3, real};
use crate::query::HitBuffer;
use crate::status::require;
use crate::{Error, Filter, Hit, Targets};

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

same_codes! {
    JOSTLE_LEVELS = Targets::LEVELS.bits(),
    JOSTLE_INSTANCES = Targets::INSTANCES.bits(),
    JOSTLE_MOVERS = Targets::MOVERS.bits(),
    JOSTLE_PLATFORMS = Targets::PLATFORMS.bits(),
    JOSTLE_TRIGGERS = Targets::TRIGGERS.bits(),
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

    pub(super) fn get(self) -> Result<Filter, Error> {
        require(self.targets <= Targets::all().bits(), Error::OutOfRange)?;
        Ok(Filter {
            targets: Targets::from_bits_retain(self.targets),
            mask: layers(self.mask)?,
            ignore: self.ignore,
        })
    }
}

/// Takes hits, keeps the nearest in order, and counts them all.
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
        let (world, filter) = (jostle_world::get(world)?, &read_or_default(filter)?.get()?);
        jostle_hit::answer(hit, size, world.ray(&read(ray)?.get(), filter)?)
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
        let (world, filter) = (jostle_world::get(world)?, &read_or_default(filter)?.get()?);
        Out::new(hit)?.set(world.ray_any(&read(ray)?.get(), filter)?.into());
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
        let (world, filter) = (jostle_world::get(world)?, &read_or_default(filter)?.get()?);
        let (ray, count, mut found) = (&read(ray)?.get(), Out::new(count)?, 0);
        world.queries().each_ray_hit(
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
        let (world, filter) = (jostle_world::get(world)?, &read_or_default(filter)?.get()?);
        let ray = &read(ray)?.get();
        jostle_hit::answer(hit, size, world.sphere_cast(ray, real(radius), filter)?)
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
        let (world, filter) = (jostle_world::get(world)?, &read_or_default(filter)?.get()?);
        let (shape, ray) = (read(shape)?.get()?, &read(ray)?.get());
        jostle_hit::answer(hit, size, world.sweep(shape, ray, filter)?)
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
        let (world, filter) = (jostle_world::get(world)?, &read_or_default(filter)?.get()?);
        let (shape, position) = (read(shape)?.get()?, read(position)?.get());
        let (hits, count, mut found) = (Array::new(hits, capacity, stride)?, Out::new(count)?, 0);
        world.queries().each_overlap(shape, position, filter, &mut sorted(hits, &mut found))?;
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
        let (world, filter) = (jostle_world::get(world)?, &read_or_default(filter)?.get()?);
        let position = read(position)?.get();
        jostle_hit::answer(hit, size, world.closest_point(position, real(reach), filter)?)
    })
}
