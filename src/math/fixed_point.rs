//! Q16.16 as a [`Scalar`], with fractions in Q2.30 and products in Q32.32.
//!
//! Products are formed here and not with `*`, which rounds downward and so would make a mover
//! faster in one direction than in the other.

use fixed::types::{I2F30, I16F16, I32F32};

use super::integer::{self, fit, product, round_off};
use super::scalar::{Arithmetic, Fraction, MinMax, Number, Real, Scalar};
use super::units::{METRE, UNIT_ONE};
use super::vector::Vec3;

/// The fixed-point number type: 16 whole bits and 16 of fraction.
pub type Fixed = I16F16;

impl Scalar for Fixed {
    fn from_f64(value: f64) -> Self {
        Self::from_bits(libm::round(value * f64::from(METRE)) as i32)
    }

    fn to_f64(self) -> f64 {
        f64::from(self.to_bits()) / f64::from(METRE)
    }
}

macro_rules! number {
    ($($type:ty),*) => {$(
        impl MinMax for $type {}

        impl Number for $type {
            #[cfg(jostle_simd)]
            type Row = [Self; 4];

            const ZERO: Self = Self::from_bits(0);

            #[inline]
            fn half(self) -> Self {
                Self::from_bits(self.to_bits() / 2)
            }

            #[inline]
            fn abs(self) -> Self {
                self.wrapping_abs()
            }
        }
    )*};
}

number!(I16F16, I2F30, I32F32);

macro_rules! real {
    ($($type:ty),*) => {$(
        impl Real<I2F30> for $type {
            #[inline]
            fn from_raw(raw: i32) -> Self {
                Self::from_bits(raw)
            }

            #[inline]
            fn to_raw(self) -> i32 {
                self.to_bits()
            }

            #[inline]
            fn times(self, by: I2F30) -> Self {
                Self::from_bits(integer::scale(self.to_bits(), by.to_bits()))
            }

            #[inline]
            fn over(self, by: I2F30) -> Self {
                Self::from_bits(integer::quotient(self.to_bits(), by.to_bits()))
            }

            #[inline]
            fn fraction_of(self, whole: Self) -> I2F30 {
                I2F30::from_bits(integer::fraction(self.to_bits().into(), whole.to_bits().into()))
            }

            #[inline]
            fn sum2(a: Self, u: I2F30, b: Self, v: I2F30) -> Self {
                let sum = product(a.to_bits(), u.to_bits()) + product(b.to_bits(), v.to_bits());
                Self::from_bits(fit(round_off(sum, 30)))
            }

            #[inline]
            fn sum3(a: Vec3<Self>, u: Vec3<I2F30>) -> Self {
                let sum = a.map(Self::to_bits).exact_dot(u.map(I2F30::to_bits));
                Self::from_bits(fit(round_off(sum, 30)))
            }

            #[inline]
            fn normalize(vector: Vec3<Self>) -> (Vec3<I2F30>, Self) {
                let unit = integer::direction(vector.map(Self::to_bits)).map(I2F30::from_bits);
                (unit, vector.dot(unit))
            }
        }
    )*};
}

real!(I16F16, I2F30);

impl Fraction for I2F30 {
    const ONE: Self = Self::from_bits(UNIT_ONE);
    const MINUS_ONE: Self = Self::from_bits(-UNIT_ONE);

    #[inline]
    fn root(self) -> Self {
        Self::from_bits(integer::root(i64::from(self.to_bits()) << 30))
    }
}

impl Arithmetic for Fixed {
    type Unit = I2F30;
    type Wide = I32F32;

    const TAG: u32 = u32::from_le_bytes(*b"q16 ");
    const FARTHEST: Self = Self::MAX;

    #[inline]
    fn is_within(self, limit: i32) -> bool {
        self.to_bits().unsigned_abs() <= limit as u32
    }

    #[inline]
    fn flushed(self) -> Self {
        self
    }

    #[inline]
    fn to_unit(self) -> I2F30 {
        I2F30::from_bits(fit(i64::from(self.to_bits()) << 14))
    }

    #[inline]
    fn from_unit(unit: I2F30) -> Self {
        Self::from_bits(round_off(unit.to_bits().into(), 14) as i32)
    }

    #[inline]
    fn scale_raw(raw: i32, by: I2F30) -> i32 {
        integer::scale(raw, by.to_bits())
    }

    #[inline]
    fn reciprocal(unit: I2F30) -> Self {
        Self::from_bits(METRE).over(unit)
    }

    #[inline]
    fn wide(self, other: Self) -> I32F32 {
        I32F32::from_bits(product(self.to_bits(), other.to_bits()))
    }

    #[inline]
    fn narrow(wide: I32F32) -> Self {
        let limit = i64::from(i32::MAX);
        Self::from_bits(round_off(wide.to_bits(), 16).max(-limit).min(limit) as i32)
    }

    #[inline]
    fn sqrt(wide: I32F32) -> Self {
        Self::from_bits(integer::root(wide.to_bits()))
    }

    #[inline]
    fn wide_fraction(part: I32F32, whole: I32F32) -> I2F30 {
        I2F30::from_bits(integer::fraction(part.to_bits(), whole.to_bits()))
    }

    #[inline]
    fn normalize_exact(vector: &Vec3<i64>) -> (Vec3<I2F30>, I2F30) {
        let unit = integer::long_direction(*vector);
        (unit.map(I2F30::from_bits), I2F30::from_bits(unit.x | unit.y | unit.z))
    }
}
