//! `f32` as a [`Scalar`]. Lengths, fractions and products are all `f32`.
//!
//! Only `+ − × ÷` and the square root are used, which IEEE 754 rounds alike everywhere.

#[cfg(jostle_lanes)]
use super::lanes::{CoarseBoxes, FineBoxes, FourPlanes, FourPoints, Pierced, Slabs, extreme, simd};
use super::{Arithmetic, Fraction, METRE, Number, Real, Scalar, UNIT_ONE, Vec3};

/// A squared length under this has no direction. It is far above the subnormal numbers, so a
/// processor that flushes those to zero gets the same results.
pub(super) const LEAST_SQUARE: f32 = 1e-24;

impl Scalar for f32 {
    fn from_f64(value: f64) -> Self {
        value as f32
    }

    fn to_f64(self) -> f64 {
        self.into()
    }
}

/// An `f32` that holds a fraction. It differs from a length only in how it is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct FloatUnit(f32);

impl core::ops::Add for FloatUnit {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl core::ops::Sub for FloatUnit {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl core::ops::Neg for FloatUnit {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// Implements the arithmetic that lengths and fractions share.
macro_rules! real {
    ($type:ty, $one:expr, $wrap:expr, |$it:ident| $unwrap:expr) => {
        const _: () = {
            #[inline(always)]
            fn get($it: $type) -> f32 {
                $unwrap
            }

            impl Number for $type {
                type Row = super::lanes::FloatRow;

                const ZERO: Self = $wrap(0.0);
                const IS_FLOAT: bool = true;

                #[inline(always)]
                fn half(self) -> Self {
                    $wrap(get(self) * 0.5)
                }

                #[inline(always)]
                fn magnitude(self) -> Self {
                    $wrap(get(self).abs())
                }
            }

            impl Real<FloatUnit> for $type {
                #[inline(always)]
                fn from_raw(raw: i32) -> Self {
                    $wrap(raw as f32 * (1.0 / $one as f32))
                }

                #[inline(always)]
                fn to_raw(self) -> i32 {
                    round(get(self) * $one as f32)
                }

                #[inline(always)]
                fn times(self, by: FloatUnit) -> Self {
                    $wrap(get(self) * by.0)
                }

                #[inline(always)]
                fn over(self, by: FloatUnit) -> Self {
                    $wrap(get(self) / by.0)
                }

                #[inline(always)]
                fn fraction_of(self, whole: Self) -> FloatUnit {
                    fraction(get(self), get(whole))
                }

                #[inline(always)]
                fn sum2(a: Self, u: FloatUnit, b: Self, v: FloatUnit) -> Self {
                    $wrap(get(a) * u.0 + get(b) * v.0)
                }

                #[inline(always)]
                fn sum3(a: Vec3<Self>, u: Vec3<FloatUnit>) -> Self {
                    $wrap(get(a.x) * u.x.0 + get(a.y) * u.y.0 + get(a.z) * u.z.0)
                }

                #[inline(always)]
                fn split(vector: Vec3<Self>) -> Option<(Vec3<FloatUnit>, Self)> {
                    split(vector.map(get)).map(|(direction, length)| (direction, $wrap(length)))
                }
            }
        };
    };
}

real!(f32, METRE, core::convert::identity, |length| length);
real!(FloatUnit, UNIT_ONE, FloatUnit, |unit| unit.0);

impl Fraction for FloatUnit {
    const ONE: Self = Self(1.0);

    #[inline]
    fn root(self) -> Self {
        Self(<f32 as Arithmetic>::sqrt(self.0))
    }
}

impl Arithmetic for f32 {
    type Unit = FloatUnit;
    type Wide = f32;

    const TAG: u32 = u32::from_le_bytes(*b"f32 ");

    #[inline(always)]
    fn is_within(self, limit: i32) -> bool {
        // Compared as bits, which also refuses NaN without raising a floating-point exception.
        self.abs().to_bits() <= Self::from_raw(limit).to_bits()
    }

    #[inline(always)]
    fn flushed(self) -> Self {
        if self.abs() < 1e-10 { 0.0 } else { self }
    }

    #[inline(always)]
    fn to_unit(self) -> FloatUnit {
        FloatUnit(self)
    }

    #[inline(always)]
    fn from_unit(unit: FloatUnit) -> Self {
        unit.0
    }

    #[inline(always)]
    fn scale_raw(raw: i32, by: FloatUnit) -> i32 {
        round(raw as f32 * by.0)
    }

    #[inline(always)]
    fn reciprocal(unit: FloatUnit) -> Self {
        1.0 / unit.0
    }

    #[inline(always)]
    fn wide(self, other: Self) -> f32 {
        self * other
    }

    #[inline(always)]
    fn multiple(wide: f32, count: u16) -> f32 {
        wide * f32::from(count)
    }

    #[inline(always)]
    fn narrow(wide: f32) -> Self {
        wide
    }

    #[inline(always)]
    fn sqrt(wide: f32) -> Self {
        square_root(wide.greater(0.0))
    }

    #[inline(always)]
    fn wide_fraction(part: f32, whole: f32) -> FloatUnit {
        fraction(part, whole)
    }

    #[inline(always)]
    fn wide_direction(vector: Vec3<f32>) -> Option<Vec3<FloatUnit>> {
        split(vector).map(|(direction, _)| direction)
    }

    #[inline(always)]
    fn exact_direction(vector: Vec3<i64>) -> Option<Vec3<FloatUnit>> {
        Self::wide_direction(vector.map(from_long))
    }

    #[cfg(jostle_lanes)]
    #[inline(always)]
    fn farthest_lane(points: &[FourPoints], direction: Vec3<FloatUnit>) -> Option<usize> {
        Some(extreme::simd::farthest(points, direction.map(Self::from_unit)))
    }

    #[cfg(jostle_lanes)]
    #[inline(always)]
    fn highest_lane(planes: &[FourPlanes], point: Vec3<f32>) -> Option<usize> {
        Some(extreme::simd::highest(planes, point))
    }

    #[cfg(jostle_lanes)]
    #[inline(always)]
    fn pierce_fine(line: &Slabs<f32>, boxes: &FineBoxes, limit: f32) -> Option<Pierced<f32, 8>> {
        Some(simd::pierce_fine(line, boxes, limit))
    }

    #[cfg(jostle_lanes)]
    #[inline(always)]
    fn pierce_coarse(
        line: &Slabs<f32>,
        boxes: &CoarseBoxes,
        limit: f32,
    ) -> Option<Pierced<f32, 4>> {
        Some(simd::pierce_coarse(line, boxes, limit))
    }
}

#[inline(always)]
fn round(value: f32) -> i32 {
    /// The greatest `f32` that an `i32` holds.
    const MOST: f32 = 2_147_483_520.0;
    let nudged = value + 0.499_999_97_f32.copysign(value);
    if cfg!(target_arch = "x86_64") {
        // SAFETY: the value is within range, and `within` would turn even a NaN into a bound.
        // `as` takes twice the instructions here, and differs only past any place in a world.
        #[expect(unsafe_code)]
        return unsafe { nudged.within(-MOST, MOST).to_int_unchecked() };
    }
    nudged as i32
}

/// Free of branches: which end of an edge is nearest is not something a processor can predict.
#[inline(always)]
fn fraction(part: f32, whole: f32) -> FloatUnit {
    let whole = whole.greater(LEAST_SQUARE);
    FloatUnit(part.within(0.0, whole) / whole)
}

#[inline(always)]
fn split(v: Vec3<f32>) -> Option<(Vec3<FloatUnit>, f32)> {
    let square = v.x * v.x + v.y * v.y + v.z * v.z;
    (square > LEAST_SQUARE).then(|| {
        let length = square_root(square);
        (v.map(|part| FloatUnit(part / length)), length)
    })
}

/// `value as f32`. A 32-bit processor would call a library for that; two exact halves round alike.
#[inline(always)]
fn from_long(value: i64) -> f32 {
    let high = value >> 24;
    if cfg!(target_pointer_width = "32") && (-1 << 24..1 << 24).contains(&high) {
        high as i32 as f32 * 16_777_216.0 + (value as i32 & 0xff_ffff) as f32
    } else {
        value as f32
    }
}

/// `libm` works a root out in software on 32-bit Arm, even where the processor has the instruction.
#[cfg(jostle_vsqrt)]
#[inline(always)]
#[expect(unsafe_code)]
fn square_root(mut value: f32) -> f32 {
    // The value comes in a core register: rustc allows no `sreg` operand with a single-precision FPU.
    // SAFETY: the instructions touch two registers, and every hard-float Arm target has them.
    unsafe {
        core::arch::asm!(
            "vmov s0, {0}",
            "vsqrt.f32 s0, s0",
            "vmov {0}, s0",
            inout(reg) value,
            out("s0") _,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    value
}

#[cfg(not(jostle_vsqrt))]
#[inline(always)]
fn square_root(value: f32) -> f32 {
    libm::sqrtf(value)
}
