//! A number for each of a triangle's three corners or edges, side by side in one SIMD register.
//!
//! Each operation does to every lane just what the scalar one does, in the same order. A fourth
//! lane repeats the first.

use core::convert::identity as mask;
use core::ops::{Add, Neg, Sub};

use wide::f32x4;

use crate::math::scalar::{Arithmetic, MinMax, Number, Real};
use crate::math::units::LEAST_SQUARE;

/// One number for each corner of a triangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Lanes<T>(pub(super) T::Row)
where
    T: Number;

/// Returns `$simd`, with each named operand as an `f32x4`, if `$type` is a float.
macro_rules! simd_if_float {
    ($type:ty, |$($operand:ident),*| -> $wrap:ident $simd:block) => {
        if <$type>::IS_FLOAT {
            $(let $operand: f32x4 = bytemuck::cast($operand.0);)*
            return $wrap(bytemuck::cast($simd));
        }
    };
}

impl<T: Number> Lanes<T> {
    /// All zeros. A generic row has no literal.
    pub(super) const ZERO: Self = Self(bytemuck::zeroed());

    #[inline]
    fn lanes(&self) -> &[T; 4] {
        bytemuck::must_cast_ref(&self.0)
    }

    #[inline]
    pub(super) fn from_fn(mut lane: impl FnMut(usize) -> T) -> Self {
        let mut lanes = [lane(0); 4];
        (lanes[1], lanes[2]) = (lane(1), lane(2));
        Self(bytemuck::must_cast(lanes))
    }

    /// One corner's number.
    #[inline]
    pub fn get(&self, corner: usize) -> T {
        self.lanes()[corner & 3]
    }

    /// For each corner, the next one's number.
    #[inline]
    pub(super) fn next(self) -> Self {
        let this = self;
        simd_if_float!(T, |this| -> Self { this.shuffle_consts::<1, 2, 0, 1>() });
        Self::from_fn(|i| this.lanes()[(i + 1) % 3])
    }

    /// The lesser of each pair.
    #[inline]
    pub fn min(self, b: Self) -> Self
    where
        T: MinMax,
    {
        let a = self;
        simd_if_float!(T, |a, b| -> Self { a.fast_min(b) });
        Self::from_fn(|i| a.lanes()[i].min(b.lanes()[i]))
    }

    /// The greater of each pair.
    #[inline]
    pub fn max(self, b: Self) -> Self
    where
        T: MinMax,
    {
        let a = self;
        simd_if_float!(T, |a, b| -> Self { a.fast_max(b) });
        Self::from_fn(|i| a.lanes()[i].max(b.lanes()[i]))
    }

    /// Bits 0 to 2 say which corners are over the other's. Bit 3 may repeat bit 0.
    #[inline]
    pub fn over(self, b: Self) -> u32 {
        let a = self;
        simd_if_float!(T, |a, b| -> mask { a.simd_gt(b).to_bitmask() });
        (0..3).fold(0, |bits, i| bits | u32::from(a.lanes()[i] > b.lanes()[i]) << i)
    }

    /// Each times a fraction.
    #[inline]
    pub fn times<U: Number>(self, b: Lanes<U>) -> Self
    where
        T: Real<U>,
    {
        let a = self;
        simd_if_float!(T, |a, b| -> Self { a * b });
        Self::from_fn(|i| a.lanes()[i].times(b.lanes()[i]))
    }
}

impl<S: Arithmetic> Lanes<S> {
    /// The product of each pair.
    #[inline]
    pub fn wide(self, b: Self) -> Lanes<S::Wide> {
        let a = self;
        simd_if_float!(S, |a, b| -> Lanes { a * b });
        Lanes::from_fn(|i| a.lanes()[i].wide(b.lanes()[i]))
    }
}

impl<T: Number> Add for Lanes<T> {
    type Output = Self;
    #[inline]
    fn add(self, b: Self) -> Self {
        let a = self;
        simd_if_float!(T, |a, b| -> Self { a + b });
        Self::from_fn(|i| a.lanes()[i] + b.lanes()[i])
    }
}

impl<T: Number> Sub for Lanes<T> {
    type Output = Self;
    #[inline]
    fn sub(self, b: Self) -> Self {
        let a = self;
        simd_if_float!(T, |a, b| -> Self { a - b });
        Self::from_fn(|i| a.lanes()[i] - b.lanes()[i])
    }
}

impl<T: Number> Neg for Lanes<T> {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        let a = self;
        simd_if_float!(T, |a| -> Self { a ^ f32x4::splat(-0.0) });
        Self::from_fn(|i| -a.lanes()[i])
    }
}

/// The same number in each lane.
#[inline]
pub fn splat<T: Number>(value: T) -> Lanes<T> {
    Lanes(bytemuck::must_cast([value; 4]))
}

/// Whether any lane of `a` is over that of `b`.
#[inline]
pub fn any_over<T: Number>(a: Lanes<T>, b: Lanes<T>) -> bool {
    a.over(b) != 0
}

/// The greatest lane.
#[inline]
pub fn greatest<T: MinMax>(lanes: Lanes<T>) -> T {
    lanes.max(lanes.next()).max(lanes.next().next()).get(0)
}

/// Each held to ±`limit`.
#[inline]
pub fn clamp<S: Arithmetic>(lanes: Lanes<S>, limit: S) -> Lanes<S> {
    lanes.max(splat(-limit)).min(splat(limit))
}

/// Each `part ÷ whole`, held to 0..=1.
#[inline]
pub fn fraction<S: Arithmetic>(part: Lanes<S::Wide>, whole: Lanes<S::Wide>) -> Lanes<S::Unit> {
    simd_if_float!(S, |part, whole| -> Lanes {
        let whole = whole.fast_max(f32x4::splat(LEAST_SQUARE));
        part.fast_max(f32x4::ZERO).fast_min(whole) / whole
    });
    Lanes::from_fn(|i| S::wide_fraction(part.lanes()[i], whole.lanes()[i]))
}

/// The set of the lanes in `a` that are over those in `b`.
#[inline]
pub fn lanes_over<T: Number>(a: Lanes<T>, b: Lanes<T>) -> u32 {
    a.over(b) & 7
}
