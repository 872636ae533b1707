//! The C ABI: checks and conversions, and no logic. `include/jostle.h` is generated from here, so
//! the doc comments of public items are written for C.
//!
//! # Safety
//!
//! Every function needs each pointer to be null or valid for what it says it points to, and needs
//! a world's memory and blobs to stay where they are for as long as the world is used.
#![expect(unsafe_code, non_camel_case_types)]

/// The header needs literals. This holds each to the value that the runtime gives it.
macro_rules! same_codes {
    ($($literal:ident = $value:expr,)*) => {
        const _: () = { $(assert!($literal as usize == $value as usize);)* };
    };
}

mod arenas;
mod blobs;
mod bodies;
mod boundary;
mod building;
mod characters;
mod contacts;
mod drawing;
mod events;
mod hits;
mod models;
mod movables;
mod movers;
mod props;
mod queries;
mod settings;
mod snapshots;
mod stages;
mod status;
mod triggers;
mod world;
mod worldless;

use bytemuck::{Pod, Zeroable};

use crate::{Error, Shape, Vec3};

/// A number: metres, seconds, or a part of a direction.
#[cfg(not(feature = "ffi-fixed"))]
pub type jostle_real = f32;
/// A number in Q16.16: metres, seconds, or a part of a direction.
#[cfg(feature = "ffi-fixed")]
pub type jostle_real = i32;

/// Names a mover, level or instance. Zero names nothing.
pub type jostle_handle = u32;

/// The number type behind `jostle_real`.
#[cfg(not(feature = "ffi-fixed"))]
type Real = f32;
#[cfg(feature = "ffi-fixed")]
type Real = crate::Fixed;

/// A vector.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct jostle_vec3 {
    pub x: jostle_real,
    pub y: jostle_real,
    pub z: jostle_real,
}

/// A `jostle_shape` that is a sphere. Its height is not read.
pub const JOSTLE_SPHERE: u32 = 1;
/// An upright capsule. Its height, from end to end, is at least twice its radius.
pub const JOSTLE_CAPSULE: u32 = 2;
/// An upright cylinder.
pub const JOSTLE_CYLINDER: u32 = 3;

/// A shape that stands along its up, placed by its lowest point.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct jostle_shape {
    /// JOSTLE_SPHERE, JOSTLE_CAPSULE or JOSTLE_CYLINDER.
    pub kind: u32,
    /// From 0.001 to 128.
    pub radius: jostle_real,
    /// Up to 256.
    pub height: jostle_real,
}

const fn real(number: jostle_real) -> Real {
    bytemuck::must_cast(number)
}

const fn c_real(number: Real) -> jostle_real {
    bytemuck::must_cast(number)
}

/// The number with that stored form, for a constant.
const fn c_raw(raw: i32) -> jostle_real {
    #[cfg(not(feature = "ffi-fixed"))]
    let raw = raw as f32 / crate::math::METRE as f32;
    raw
}

impl jostle_vec3 {
    fn new(vector: Vec3<Real>) -> Self {
        bytemuck::must_cast(vector)
    }

    fn get(self) -> Vec3<Real> {
        bytemuck::must_cast(self)
    }
}

impl jostle_shape {
    fn new(shape: Shape<Real>) -> Self {
        let (kind, radius, height) = match shape {
            Shape::Sphere { radius } => (JOSTLE_SPHERE, radius, radius + radius),
            Shape::Capsule { radius, height } => (JOSTLE_CAPSULE, radius, height),
            Shape::Cylinder { radius, height } => (JOSTLE_CYLINDER, radius, height),
        };
        Self { kind, radius: c_real(radius), height: c_real(height) }
    }

    fn get(self) -> Result<Shape<Real>, Error> {
        let (radius, height) = (real(self.radius), real(self.height));
        match self.kind {
            JOSTLE_SPHERE => Ok(Shape::Sphere { radius }),
            JOSTLE_CAPSULE => Ok(Shape::Capsule { radius, height }),
            JOSTLE_CYLINDER => Ok(Shape::Cylinder { radius, height }),
            _ => Err(Error::OutOfRange),
        }
    }
}

#[cfg(feature = "panic-handler")]
#[panic_handler]
fn halt(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
