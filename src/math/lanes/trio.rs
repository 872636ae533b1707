//! The three corners, or edges, of a triangle side by side, so that they are worked on at once.
//!
//! Each operation does to every lane just what the scalar one does, in the same order. With SIMD
//! there is a fourth lane, which repeats the first.

use core::ops::{Add, Neg, Sub};

#[cfg(jostle_lanes)]
use wide::{f32x4, i32x4};

use crate::math::{Arithmetic, I32, Number, Point, Real, U16, Vec3};

/// The lanes in a trio.
pub const WIDTH: usize = if cfg!(jostle_lanes) { 4 } else { 3 };

/// How a trio of floats is stored. The compiler would take an array apart, and put it together again.
#[cfg(jostle_lanes)]
pub type FloatRow = f32x4;
#[cfg(not(jostle_lanes))]
pub type FloatRow = [f32; WIDTH];
/// The same for integers.
#[cfg(jostle_lanes)]
pub type IntegerRow = i32x4;
#[cfg(not(jostle_lanes))]
pub type IntegerRow = [i32; WIDTH];

/// One number for each corner of a triangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Trio<T: Number>(T::Row);

/// The corners of a triangle, an axis at a time.
pub type Corners<T> = Vec3<Trio<T>>;

/// Returns `$simd`, with each named trio as an `f32x4`, if `$type` is a float and there are lanes.
macro_rules! in_lanes {
    ($type:ty, |$($trio:ident),*| -> $wrap:ident $simd:block) => {
        #[cfg(jostle_lanes)]
        if <$type>::IS_FLOAT {
            $(let $trio: f32x4 = bytemuck::cast($trio.0);)*
            return $wrap(bytemuck::cast($simd));
        }
    };
}

#[cfg(jostle_lanes)]
use core::convert::identity as mask;

impl<T: Number> Trio<T> {
    /// All zeros.
    pub const ZERO: Self = Self(bytemuck::zeroed());

    #[inline(always)]
    fn lanes(&self) -> &[T; WIDTH] {
        bytemuck::must_cast_ref(&self.0)
    }

    #[inline(always)]
    fn from_fn(mut lane: impl FnMut(usize) -> T) -> Self {
        let mut lanes = [lane(0); WIDTH];
        (lanes[1], lanes[2]) = (lane(1), lane(2));
        Self(bytemuck::must_cast(lanes))
    }

    /// The same number for each corner.
    #[inline(always)]
    pub fn splat(value: T) -> Self {
        Self(bytemuck::must_cast([value; WIDTH]))
    }

    /// One corner's number.
    #[inline(always)]
    pub fn get(&self, corner: usize) -> T {
        self.lanes()[if WIDTH == 4 { corner & 3 } else { corner.min(2) }]
    }

    /// For each corner, the next one's number.
    #[inline(always)]
    pub fn next(self) -> Self {
        let this = self;
        in_lanes!(T, |this| -> Self { this.shuffle_consts::<1, 2, 0, 1>() });
        Self::from_fn(|i| this.lanes()[(i + 1) % 3])
    }

    /// The lesser of each pair.
    #[inline(always)]
    pub fn lesser(self, b: Self) -> Self {
        let a = self;
        in_lanes!(T, |a, b| -> Self { a.fast_min(b) });
        Self::from_fn(|i| a.lanes()[i].lesser(b.lanes()[i]))
    }

    /// The greater of each pair.
    #[inline(always)]
    pub fn greater(self, b: Self) -> Self {
        let a = self;
        in_lanes!(T, |a, b| -> Self { a.fast_max(b) });
        Self::from_fn(|i| a.lanes()[i].greater(b.lanes()[i]))
    }

    /// Bits 0 to 2 say which corners are over the other's. Bit 3 may repeat bit 0.
    #[inline(always)]
    pub fn over(self, b: Self) -> u32 {
        let a = self;
        in_lanes!(T, |a, b| -> mask { a.simd_gt(b).to_bitmask() });
        (0..3).fold(0, |bits, i| bits | u32::from(a.lanes()[i] > b.lanes()[i]) << i)
    }

    /// Whether any is over `limit`.
    #[inline(always)]
    pub fn any_over(self, limit: T) -> bool {
        if cfg!(jostle_lanes) {
            self.over(Self::splat(limit)) != 0
        } else {
            self.lanes().iter().any(|&it| it > limit)
        }
    }

    /// Whether any is under `limit`.
    #[inline(always)]
    pub fn any_under(self, limit: T) -> bool {
        if cfg!(jostle_lanes) {
            Self::splat(limit).over(self) != 0
        } else {
            self.lanes().iter().any(|&it| it < limit)
        }
    }

    /// The first corner with the least number.
    #[inline(always)]
    pub fn least(self) -> usize {
        let lowest = self.lesser(self.next()).lesser(self.next().next());
        (!self.over(lowest)).trailing_zeros() as usize
    }

    /// The least and the greatest.
    #[inline(always)]
    pub fn range(self) -> (T, T) {
        let [a, b, c] = [self.get(0), self.get(1), self.get(2)];
        (a.lesser(b).lesser(c), a.greater(b).greater(c))
    }

    /// The size of each.
    #[inline(always)]
    pub fn magnitude(self) -> Self {
        let a = self;
        in_lanes!(T, |a| -> Self { a.abs() });
        Self::from_fn(|i| a.lanes()[i].magnitude())
    }

    /// Half of each.
    #[inline(always)]
    pub fn half(self) -> Self {
        let a = self;
        in_lanes!(T, |a| -> Self { a * f32x4::splat(0.5) });
        Self::from_fn(|i| a.lanes()[i].half())
    }

    /// Each times a fraction.
    #[inline(always)]
    pub fn times<U: Number>(self, b: Trio<U>) -> Self
    where
        T: Real<U>,
    {
        let a = self;
        in_lanes!(T, |a, b| -> Self { a * b });
        Self::from_fn(|i| a.lanes()[i].times(b.lanes()[i]))
    }
}

impl<S: Arithmetic> Trio<S> {
    /// The product of each pair.
    #[inline(always)]
    pub fn wide(self, b: Self) -> Trio<S::Wide> {
        let a = self;
        in_lanes!(S, |a, b| -> Trio { a * b });
        Trio::from_fn(|i| a.lanes()[i].wide(b.lanes()[i]))
    }

    /// Each `part ÷ whole`, held to 0..=1.
    #[inline(always)]
    pub fn fraction(part: Trio<S::Wide>, whole: Trio<S::Wide>) -> Trio<S::Unit> {
        in_lanes!(S, |part, whole| -> Trio {
            let whole = whole.fast_max(f32x4::splat(crate::math::float::LEAST_SQUARE));
            part.fast_max(f32x4::ZERO).fast_min(whole) / whole
        });
        Trio::from_fn(|i| S::wide_fraction(part.lanes()[i], whole.lanes()[i]))
    }
}

impl<T: Number> Add for Trio<T> {
    type Output = Self;
    #[inline(always)]
    fn add(self, b: Self) -> Self {
        let a = self;
        in_lanes!(T, |a, b| -> Self { a + b });
        Self::from_fn(|i| a.lanes()[i] + b.lanes()[i])
    }
}

impl<T: Number> Sub for Trio<T> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, b: Self) -> Self {
        let a = self;
        in_lanes!(T, |a, b| -> Self { a - b });
        Self::from_fn(|i| a.lanes()[i] - b.lanes()[i])
    }
}

impl<T: Number> Neg for Trio<T> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        let a = self;
        in_lanes!(T, |a| -> Self { a ^ f32x4::splat(-0.0) });
        Self::from_fn(|i| -a.lanes()[i])
    }
}

impl<T: Number> From<[Vec3<T>; 3]> for Corners<T> {
    #[inline(always)]
    fn from(points: [Vec3<T>; 3]) -> Self {
        Self::new(
            Trio::from_fn(|i| points[i].x),
            Trio::from_fn(|i| points[i].y),
            Trio::from_fn(|i| points[i].z),
        )
    }
}

impl<T: Number> Corners<T> {
    /// One corner.
    #[inline(always)]
    pub(crate) fn point(&self, corner: usize) -> Vec3<T> {
        Vec3::new(self.x.get(corner), self.y.get(corner), self.z.get(corner))
    }

    /// The three corners, for the tools that read blobs.
    #[doc(hidden)]
    #[inline(always)]
    pub fn points(&self) -> [Vec3<T>; 3] {
        [self.point(0), self.point(1), self.point(2)]
    }
}

impl<S: Arithmetic> Corners<S> {
    /// How far each corner is along a direction.
    #[inline(always)]
    pub(crate) fn heights(&self, direction: Vec3<S::Unit>) -> Trio<S> {
        if cfg!(jostle_lanes) && S::IS_FLOAT {
            let parts = self.zip(direction, |axis, part| axis.times(Trio::splat(part)));
            return parts.x + parts.y + parts.z;
        }
        Trio::from_fn(|i| self.point(i).along(direction))
    }

    /// Whether no corner is farther than `limit` along a direction.
    #[inline(always)]
    pub(crate) fn are_within(&self, direction: Vec3<S::Unit>, limit: S) -> bool {
        if cfg!(jostle_lanes) && S::IS_FLOAT {
            return !self.heights(direction).any_over(limit);
        }
        (0..3).all(|i| self.point(i).along(direction) <= limit)
    }
}

impl Corners<i32> {
    /// Three vertices of 16-bit steps that are `1 << SHIFT` long, from `origin`. Each is read with
    /// the 16 bits that follow it.
    #[inline(always)]
    pub(crate) fn unpack<const SHIFT: u32>(vertices: [&[U16; 4]; 3], origin: Point) -> Self {
        #[cfg(jostle_lanes)]
        {
            use bytemuck::cast;
            use wide::u16x8;
            let load = |i: usize| cast::<_, u16x8>([cast::<_, u64>(*vertices[i]), 0]);
            let (ab, ca): (i32x4, i32x4) =
                (cast(load(0).interleave_low(load(1))), cast(load(2).interleave_low(load(0))));
            let (xy, z): (u16x8, u16x8) =
                (cast(ab.interleave_low(ca)), cast(ab.interleave_high(ca)));
            let steps = Vec3::new(
                xy.interleave_low(u16x8::ZERO),
                xy.interleave_high(u16x8::ZERO),
                z.interleave_low(u16x8::ZERO),
            );
            steps.zip(origin, |steps, from| {
                Trio(cast((cast::<_, i32x4>(steps) << SHIFT) + i32x4::splat(from)))
            })
        }
        #[cfg(not(jostle_lanes))]
        Vec3::new(0, 1, 2).zip(origin, |axis: usize, from| {
            Trio::from_fn(|i| from.wrapping_add(i32::from(vertices[i][axis].get()) << SHIFT))
        })
    }

    /// Three vertices in stored units, from `origin`. Each is read with the word that follows it.
    #[inline(always)]
    pub(crate) fn unpack_wide(vertices: [&[I32; 4]; 3], origin: Point) -> Self {
        #[cfg(jostle_lanes)]
        {
            let [a, b, c] = vertices.map(|vertex| bytemuck::cast::<_, i32x4>(*vertex));
            let [x, y, z, _] = i32x4::transpose([a, b, c, a]);
            Vec3::new(x, y, z).zip(origin, |axis, from| Trio(axis + i32x4::splat(from)))
        }
        #[cfg(not(jostle_lanes))]
        Vec3::new(0, 1, 2).zip(origin, |axis: usize, from| {
            Trio::from_fn(|i| from.wrapping_add(vertices[i][axis].get()))
        })
    }

    /// The same corners in metres.
    #[inline(always)]
    pub(crate) fn metres<S: Arithmetic>(&self) -> Corners<S> {
        self.map(|axis| {
            in_lanes!(S, |axis| -> Trio {
                f32x4::from_i32x4(bytemuck::cast(axis))
                    * f32x4::splat(1.0 / crate::math::METRE as f32)
            });
            Trio::from_fn(|i| S::from_raw(axis.lanes()[i]))
        })
    }
}
