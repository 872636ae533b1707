//! The traits that let the runtime be written once for f32 and Q16.16.
//!
//! Three kinds of quantity are kept apart, because in fixed point each needs its own format:
//! lengths (the [`Scalar`] itself), fractions and directions (`Unit`), and products of two lengths
//! (`Wide`). Nothing here multiplies three lengths, and nothing yields an infinity or a NaN.

use core::fmt::Debug;
use core::ops::{Add, Neg, Sub};

use super::four::{FourPlanes, FourPoints};
use super::vector::Vec3;

/// A number type that a world can run in: `f32` or [`Fixed`](crate::Fixed).
pub trait Scalar: Arithmetic {
    /// The nearest number to `value`, for constants and tools. The runtime itself never calls it.
    fn from_f64(value: f64) -> Self;
    /// This number, exactly. The runtime itself never calls it.
    fn to_f64(self) -> f64;
}

/// Anything that can be added and ordered.
pub trait Number:
    bytemuck::Pod
    + Debug
    + Default
    + PartialOrd
    + Add<Output = Self>
    + Sub<Output = Self>
    + Neg<Output = Self>
    + Send
    + Sync
    + 'static
{
    /// How one of these for each corner of a triangle is stored.
    #[cfg(jostle_simd)]
    type Row: bytemuck::Pod + Debug + Default + PartialEq + Send + Sync;

    /// Zero.
    const ZERO: Self;

    /// Whether it is an `f32`, which SIMD lanes can hold.
    const IS_FLOAT: bool = false;

    /// Half of it, with both signs rounded alike.
    fn half(self) -> Self;

    /// The absolute value.
    fn abs(self) -> Self;
}

/// Picking between numbers. Unlike `f32::min`, it treats signed zeros alike on every processor.
pub trait MinMax: Number {
    /// The lesser of the two.
    #[inline]
    fn min(self, other: Self) -> Self {
        if self < other { self } else { other }
    }

    /// The greater of the two.
    #[inline]
    fn max(self, other: Self) -> Self {
        if self > other { self } else { other }
    }

    /// Itself, or zero if that is greater.
    #[inline]
    fn positive(self) -> Self {
        self.max(Self::ZERO)
    }

    /// The nearest number from `low` to `high`.
    #[inline]
    fn clamp(self, low: Self, high: Self) -> Self {
        self.max(low).min(high)
    }
}

/// A length or a fraction: something that fractions of type `U` scale.
pub trait Real<U>: MinMax {
    /// The number with these bits in its stored form: Q16.16 for a length, Q2.30 for a fraction.
    fn from_raw(raw: i32) -> Self;
    /// Its stored form, rounded to nearest.
    fn to_raw(self) -> i32;
    /// `self × by`.
    fn times(self, by: U) -> Self;
    /// `self ÷ by`, for `by` of at least 2⁻²⁰. Fixed point holds the result to half its range.
    fn over(self, by: U) -> Self;
    /// `self ÷ whole`, held to 0..=1. `whole` is not negative.
    fn fraction_of(self, whole: Self) -> U;
    /// `a × u + b × v`, rounded once.
    fn sum2(a: Self, u: U, b: Self, v: U) -> Self;
    /// The dot product, rounded once.
    fn sum3(a: Vec3<Self>, u: Vec3<U>) -> Self;
    /// The direction and length of a vector. Both are zero if it has none.
    fn normalize(vector: Vec3<Self>) -> (Vec3<U>, Self);
}

/// A number in -2..2 with at least 24 bits of precision: a fraction, or part of a direction.
pub trait Fraction: Real<Self> {
    /// One.
    const ONE: Self;
    /// Minus one.
    const MINUS_ONE: Self;
    /// The square root, or zero for a negative number.
    fn root(self) -> Self;
}

/// The operations behind [`Scalar`]. It is not exported, so only this crate implements it.
pub trait Arithmetic: Real<Self::Unit> {
    /// Fractions and directions.
    type Unit: Fraction;
    /// Products of two lengths.
    type Wide: MinMax;

    /// Tells the number types apart in hashes and snapshots.
    const TAG: u32;
    /// Farther than any two places are apart.
    const FARTHEST: Self;

    /// Whether a number from the game is finite, and within ±`limit` stored units.
    fn is_within(self, limit: i32) -> bool;
    /// Its stored form, if it [is within](Self::is_within) the limit.
    #[inline]
    fn checked_raw(self, limit: i32) -> Option<i32> {
        self.is_within(limit).then(|| self.to_raw())
    }
    /// The same number, or zero if it is so small that processors would disagree on its products.
    fn flushed(self) -> Self;
    /// Whether the square of a direction is as near to one as rounding lets it be.
    #[inline]
    fn is_nearly_one(_: Self::Unit) -> bool {
        false
    }
    /// The same number as a fraction. It lies in -2..2.
    fn to_unit(self) -> Self::Unit;
    /// The same number as a scalar.
    fn from_unit(unit: Self::Unit) -> Self;
    /// A stored length times a fraction, stored again.
    fn scale_raw(raw: i32, by: Self::Unit) -> i32;
    /// The same for each part of an offset.
    #[inline]
    fn scale_point(point: Vec3<i32>, by: Self::Unit) -> Vec3<i32> {
        point.map(|part| Self::scale_raw(part, by))
    }
    /// `1 ÷ unit`, for a unit of at least 2⁻¹⁴.
    fn reciprocal(unit: Self::Unit) -> Self;
    /// The product of two lengths.
    fn wide(self, other: Self) -> Self::Wide;
    /// A product as a length times one metre. Fixed point holds the result to its range.
    fn narrow(wide: Self::Wide) -> Self;
    /// The square root of a product, or zero for a negative one.
    fn sqrt(wide: Self::Wide) -> Self;
    /// `part ÷ whole`, held to 0..=1. `whole` is not negative.
    fn wide_fraction(part: Self::Wide, whole: Self::Wide) -> Self::Unit;
    /// The direction of a vector of integers, and some size that is zero only if it has none.
    fn normalize_exact(vector: &Vec3<i64>) -> (Vec3<Self::Unit>, Self::Unit);

    /// The direction of a vector of integers, unless it has none.
    #[inline]
    fn exact_direction(vector: Vec3<i64>) -> Option<Vec3<Self::Unit>> {
        let (direction, size) = Self::normalize_exact(&vector);
        (size != Self::Unit::ZERO).then_some(direction)
    }

    /// The index of the point that is farthest in a direction, if SIMD can find it for this type.
    #[inline]
    fn simd_farthest(_: &[FourPoints], _: Vec3<Self::Unit>) -> Option<usize> {
        None
    }

    /// How far that point lies in the direction.
    #[inline]
    fn simd_extent(_: &[FourPoints], _: Vec3<Self::Unit>) -> Option<Self> {
        None
    }

    /// The index of the plane that a point is farthest in front of.
    #[inline]
    fn simd_highest(_: &[FourPlanes], _: Vec3<Self>) -> Option<usize> {
        None
    }
}

impl Number for i32 {
    #[cfg(jostle_simd)]
    type Row = wide::i32x4;

    const ZERO: Self = 0;

    #[inline]
    fn half(self) -> Self {
        self / 2
    }

    #[inline]
    fn abs(self) -> Self {
        self.wrapping_abs()
    }
}
