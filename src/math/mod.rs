//! Numbers, vectors, rotations and SIMD primitives: the arithmetic that everything else is written
//! in.
//!
//! Places are integers, a [`Point`] in 1/65536 m, whichever number type is in use. Work is done in
//! a [`Scalar`] on offsets from a nearby point, so that it is as exact far out as at the origin.

mod aabb;
mod algebra;
mod bits;
mod digest;
mod fixed_point;
mod float;
mod float_ops;
mod four;
mod integer;
mod point;
mod rotation;
mod scalar;
pub mod simd;
mod stored;
mod transform;
mod units;
mod up;
mod vector;

pub use aabb::Aabb;
pub use algebra::Dir;
pub use bits::bits;
pub use digest::Digest;
pub use fixed_point::Fixed;
pub use point::Point;
pub(crate) use point::ratio;
pub use rotation::{Quat, Rotation, UnitQuat};
pub use scalar::{Arithmetic, Fraction, MinMax, Number, Real, Scalar};
pub use simd::Corners;
pub use stored::{I16, I32, U16, U32};
pub use transform::Transform;
pub use units::{
    LEAST_DIVISOR, METRE, UNIT_ONE, WORLD_LIMIT, micrometres, millimetres, thousandths,
};
pub use up::Up;
pub use vector::Vec3;
