//! Numbers, vectors, rotations and lanes of boxes: the arithmetic that everything else is written in.
//!
//! Places are integers, a [`Point`] in 1/65536 m, whichever number type is in use. Work is done in
//! a [`Scalar`] on offsets from a nearby point, so that it is as exact far out as at the origin.

mod digest;
mod fixed_point;
mod float;
mod integer;
mod point;
mod rotation;
mod scalar;
pub mod simd;
mod stored;
mod vector;

pub use digest::Digest;
pub use fixed_point::Fixed;
pub(crate) use integer::long_direction;
pub use point::{Aabb, METRE, Point, WORLD_LIMIT, micrometres, millimetres};
pub(crate) use point::{metres, ratio};
pub use rotation::{Quat, Rotation, UnitQuat};
pub use scalar::{
    Arithmetic, Fraction, LEAST_DIVISOR, MinMax, Number, Real, Scalar, UNIT_ONE, thousandths,
};
pub use simd::Corners;
pub use stored::{I16, I32, U16, U32};
pub use vector::{Dir, Vec3};

/// The indices of the bits that are set, lowest first.
pub fn bits(mut set: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let index = set.trailing_zeros() as usize;
        (set != 0).then(|| {
            set &= set - 1;
            index & 31
        })
    })
}
