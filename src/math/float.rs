//! `f32` as a [`Scalar`]. Lengths, fractions and products are all `f32`.
//!
//! Only `+ − × ÷` and the square root are used, which IEEE 754 rounds alike everywhere.

#[cfg(jostle_simd)]
use super::simd::{FourPlanes, FourPoints, extreme};
use super::{Arithmetic, Fraction, METRE, MinMax, Number, Real, Scalar, UNIT_ONE, Vec3};

/// A squared length under this has no direction. It is far above the subnormal numbers, so a
/// processor that flushes those to zero gets the same results.
pub(super) const LEAST_SQUARE: f32 = 1e-24;
/// A part of a direction that is smaller than this is taken as zero.
pub(super) const FLUSHED: f32 = 1e-10;

/// The bits that one instruction of an Arm FPU makes of a value. They go through a core register,
/// since rustc allows no `sreg` operand with a single-precision FPU.
#[cfg(jostle_vsqrt)]
macro_rules! vfp {
    ($instruction:literal, $value:expr) => {{
        let mut bits = $value.to_bits();
        // SAFETY: the instructions touch two registers, and every hard-float Arm target has them.
        unsafe {
            core::arch::asm!(
                "vmov s0, {0}",
                concat!($instruction, " s0, s0"),
                "vmov {0}, s0",
                inout(reg) bits,
                out("s0") _,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        bits
    }};
}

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

/// Derived, each comparison would go through `partial_cmp`, which a build for size doesn't undo.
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
                    bytemuck::must_cast::<_, Vec3<f32>>(vector).unit()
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
        ((1.0 - ERROR).to_bits()..=(1.0 + ERROR).to_bits()).contains(&square.0.to_bits())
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
    fn multiple(wide: f32, count: u32) -> f32 {
        wide * count as f32
    }

    #[inline]
    fn rounding(wide: f32) -> f32 {
        wide / (1 << 19) as f32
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
        let mut near = Vec3::ZERO;
        for axis in 0..3 {
            near.components_mut()[axis] = FloatUnit(from_long(vector.components()[axis]));
        }
        near.normalize()
    }

    #[cfg(jostle_simd)]
    #[inline]
    fn farthest_lane(points: &[FourPoints], direction: Vec3<FloatUnit>) -> Option<usize> {
        Some(extreme::simd::farthest(points, direction.map(Self::from_unit)))
    }

    #[cfg(jostle_simd)]
    #[inline]
    fn highest_lane(planes: &[FourPlanes], point: Vec3<f32>) -> Option<usize> {
        Some(extreme::simd::highest(planes, point))
    }
}

/// The nearest integer, or of two the even one, which is what processors have an instruction for.
/// Past the range of `i32` they disagree, so no caller uses such a result.
#[inline]
#[allow(unsafe_code, unreachable_code)]
fn round(value: f32) -> i32 {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    // SAFETY: the processor has SSE.
    return unsafe { core::arch::x86_64::_mm_cvtss_si32(core::arch::x86_64::_mm_set1_ps(value)) };
    #[cfg(jostle_vsqrt)]
    return vfp!("vcvtr.s32.f32", value) as i32;
    /// From here on every `f32` is a whole number.
    const WHOLE: f32 = 8_388_608.0;
    let push = WHOLE.copysign(value);
    (if value.abs() < WHOLE { (value + push) - push } else { value }) as i32
}

/// Free of branches: which end of an edge is nearest is not something a processor can predict.
#[inline]
fn fraction(part: f32, whole: f32) -> FloatUnit {
    let whole = MinMax::max(whole, LEAST_SQUARE);
    FloatUnit(MinMax::clamp(part, 0.0, whole) / whole)
}

impl Vec3<f32> {
    /// Its direction, and its length as a length or a fraction.
    #[inline]
    fn unit<T: Number>(self) -> (Vec3<FloatUnit>, T) {
        let Self { x, y, z } = self;
        let square = x * x + y * y + z * z;
        if square <= LEAST_SQUARE {
            return (Vec3::ZERO, T::ZERO);
        }
        let length = square_root(square);
        (bytemuck::must_cast([x / length, y / length, z / length]), bytemuck::must_cast(length))
    }
}

/// `value as f32`, for which a 32-bit processor would call a library.
#[inline]
fn from_long(value: i64) -> f32 {
    if cfg!(target_pointer_width = "32") { from_long_by_halves(value) } else { value as f32 }
}

/// Two exact halves round alike. Of a longer number's lowest bits, only whether any is set matters.
#[inline]
fn from_long_by_halves(mut value: i64) -> f32 {
    let mut scale = 1.0;
    if ((value >> 47) as u32).wrapping_add(1) > 1 {
        (value, scale) = (value >> 16 | i64::from(value as u16 != 0), 65_536.0);
    }
    ((value >> 24) as i32 as f32 * 16_777_216.0 + (value as i32 & 0xff_ffff) as f32) * scale
}

/// `libm` works a root out in software on 32-bit Arm, even where the processor has the instruction.
#[inline]
#[allow(unsafe_code, unreachable_code)]
fn square_root(value: f32) -> f32 {
    #[cfg(jostle_vsqrt)]
    return f32::from_bits(vfp!("vsqrt.f32", value));
    libm::sqrtf(value)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_long_number_is_rounded_by_halves_as_it_is_at_once() {
        for shift in 0..40 {
            // At, just under and just over half way between two floats.
            for (top, nudge) in [0xff_fffd, 0xff_ffff, 0x80_0001, 5].into_iter().zip([-1, 0, 1, 0])
            {
                for value in
                    [1, -1].map(|sign: i64| sign * (((2 * top + 1) << shift.min(37)) + nudge))
                {
                    assert_eq!(super::from_long_by_halves(value), value as f32, "{value}");
                }
            }
        }
    }
}
