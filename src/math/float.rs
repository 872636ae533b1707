//! `f32` as a [`Scalar`]. Lengths, fractions and products are all `f32`.
//!
//! Only `+ − × ÷` and the square root are used, which IEEE 754 rounds alike everywhere.

use super::float_ops::{from_long, round, square_root};
#[cfg(jostle_simd)]
use super::four::{FourPlanes, FourPoints};
use super::scalar::{Arithmetic, Fraction, MinMax, Number, Real, Scalar};
#[cfg(jostle_simd)]
use super::simd::extreme_simd;
use super::units::{FLUSHED, LEAST_SQUARE, METRE, UNIT_ONE};
use super::vector::Vec3;

impl Scalar for f32 {
    fn from_f64(value: f64) -> Self {
        value as f32
    }

    fn to_f64(self) -> f64 {
        self.into()
    }
}

/// An `f32` that holds a fraction. It differs from a length only in how it is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct FloatUnit(f32);

/// Derived comparisons go through `partial_cmp`, which at low optimisation levels compares twice.
impl PartialOrd for FloatUnit {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<core::cmp::Ordering> {
        self.0.partial_cmp(&other.0)
    }

    #[inline]
    fn lt(&self, other: &Self) -> bool {
        self.0 < other.0
    }

    #[inline]
    fn le(&self, other: &Self) -> bool {
        self.0 <= other.0
    }

    #[inline]
    fn gt(&self, other: &Self) -> bool {
        self.0 > other.0
    }

    #[inline]
    fn ge(&self, other: &Self) -> bool {
        self.0 >= other.0
    }
}

impl core::ops::Add for FloatUnit {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl core::ops::Sub for FloatUnit {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl core::ops::Neg for FloatUnit {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// Implements the arithmetic that lengths and fractions share.
macro_rules! real {
    ($type:ty, $one:expr, $wrap:expr, |$it:ident| $unwrap:expr) => {
        const _: () = {
            #[inline]
            fn get($it: $type) -> f32 {
                $unwrap
            }

            impl Number for $type {
                #[cfg(jostle_simd)]
                type Row = wide::f32x4;

                const ZERO: Self = $wrap(0.0);
                const IS_FLOAT: bool = true;

                #[inline]
                fn half(self) -> Self {
                    $wrap(get(self) * 0.5)
                }

                #[inline]
                fn abs(self) -> Self {
                    $wrap(get(self).abs())
                }
            }

            impl MinMax for $type {}

            impl Real<FloatUnit> for $type {
                #[inline]
                fn from_raw(raw: i32) -> Self {
                    $wrap(raw as f32 * (1.0 / $one as f32))
                }

                #[inline]
                fn to_raw(self) -> i32 {
                    round(get(self) * $one as f32)
                }

                #[inline]
                fn times(self, by: FloatUnit) -> Self {
                    $wrap(get(self) * by.0)
                }

                #[inline]
                fn over(self, by: FloatUnit) -> Self {
                    $wrap(get(self) / by.0)
                }

                #[inline]
                fn fraction_of(self, whole: Self) -> FloatUnit {
                    fraction(get(self), get(whole))
                }

                #[inline]
                fn sum2(a: Self, u: FloatUnit, b: Self, v: FloatUnit) -> Self {
                    $wrap(get(a) * u.0 + get(b) * v.0)
                }

                #[inline]
                fn sum3(a: Vec3<Self>, u: Vec3<FloatUnit>) -> Self {
                    $wrap(get(a.x) * u.x.0 + get(a.y) * u.y.0 + get(a.z) * u.z.0)
                }

                #[inline]
                fn normalize(vector: Vec3<Self>) -> (Vec3<FloatUnit>, Self) {
                    let (direction, length) = normalize(vector.map(get));
                    (direction, $wrap(length))
                }
            }
        };
    };
}

real!(f32, METRE, core::convert::identity, |length| length);
real!(FloatUnit, UNIT_ONE, FloatUnit, |unit| unit.0);

impl Fraction for FloatUnit {
    const ONE: Self = Self(1.0);
    const MINUS_ONE: Self = Self(-1.0);

    #[inline]
    fn root(self) -> Self {
        Self(<f32 as Arithmetic>::sqrt(self.0))
    }
}

impl Arithmetic for f32 {
    type Unit = FloatUnit;
    type Wide = f32;

    const TAG: u32 = u32::from_le_bytes(*b"f32 ");
    const FARTHEST: Self = 32_768.0;

    #[inline]
    fn is_within(self, limit: i32) -> bool {
        // Compared as bits, which also refuses NaN without raising a floating-point exception.
        self.abs().to_bits() <= Self::from_raw(limit).to_bits()
    }

    #[inline]
    fn flushed(self) -> Self {
        if self.abs() < FLUSHED { 0.0 } else { self }
    }

    #[inline]
    fn is_nearly_one(square: FloatUnit) -> bool {
        const ERROR: f32 = 2.0 * f32::EPSILON;
        (1.0 - ERROR..=1.0 + ERROR).contains(&square.0)
    }

    #[inline]
    fn to_unit(self) -> FloatUnit {
        FloatUnit(self)
    }

    #[inline]
    fn from_unit(unit: FloatUnit) -> Self {
        unit.0
    }

    #[inline]
    fn scale_raw(raw: i32, by: FloatUnit) -> i32 {
        round(raw as f32 * by.0)
    }

    #[inline]
    fn reciprocal(unit: FloatUnit) -> Self {
        1.0 / unit.0
    }

    #[inline]
    fn wide(self, other: Self) -> f32 {
        self * other
    }

    #[inline]
    fn narrow(wide: f32) -> Self {
        wide
    }

    #[inline]
    fn sqrt(wide: f32) -> Self {
        square_root(wide.positive())
    }

    #[inline]
    fn wide_fraction(part: f32, whole: f32) -> FloatUnit {
        fraction(part, whole)
    }

    #[inline]
    fn normalize_exact(vector: &Vec3<i64>) -> (Vec3<FloatUnit>, FloatUnit) {
        vector.map(|part| FloatUnit(from_long(part))).normalize()
    }

    #[cfg(jostle_simd)]
    #[inline]
    fn simd_farthest(points: &[FourPoints], direction: Vec3<FloatUnit>) -> Option<usize> {
        Some(extreme_simd::farthest(points, direction.map(Self::from_unit)))
    }

    #[cfg(jostle_simd)]
    #[inline]
    fn simd_extent(points: &[FourPoints], direction: Vec3<FloatUnit>) -> Option<f32> {
        Some(extreme_simd::extent(points, direction.map(Self::from_unit)))
    }

    #[cfg(jostle_simd)]
    #[inline]
    fn simd_highest(planes: &[FourPlanes], point: Vec3<f32>) -> Option<usize> {
        Some(extreme_simd::highest(planes, point))
    }
}

/// `part ÷ whole`, held to 0..=1. It has no branch, since which end of an edge is nearest is not
/// something that a processor can predict.
#[inline]
fn fraction(part: f32, whole: f32) -> FloatUnit {
    let whole = MinMax::max(whole, LEAST_SQUARE);
    FloatUnit(MinMax::clamp(part, 0.0, whole) / whole)
}

/// The direction and length of a vector. Both are zero if it is too short to have a direction.
#[inline]
fn normalize(vector: Vec3<f32>) -> (Vec3<FloatUnit>, f32) {
    let square = vector.length_squared();
    if square <= LEAST_SQUARE {
        return (Vec3::ZERO, 0.0);
    }
    let length = square_root(square);
    (vector.map(|part| FloatUnit(part / length)), length)
}
