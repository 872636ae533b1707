//! 3D collision for games on small machines.
#![no_std]
#![allow(dead_code, unused_imports)]

mod math;

pub use math::{Fixed, Quat, Scalar, Vec3};
