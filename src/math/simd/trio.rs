//! The three corners, or edges, of a triangle side by side, so that they are worked on at once.
//!
//! Each operation does to every lane just what the scalar one does, in the same order. A fourth
//! lane repeats the first.

use core::ops::{Add, Neg, Sub};

use bytemuck::cast;
use wide::{f32x4, i32x4, u16x8};

use crate::math::{Arithmetic, I32, METRE, MinMax, Number, Point, Real, U16, Vec3};

/// The passes that it takes to work on all three.
pub const PASSES: usize = 1;

/// The numbers that are read for vertices with indices of seven bits.
const INDEXED: usize = 3 * 128 + 1;

/// One number for each corner of a triangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Lanes<T>(T::Row)
where
    T: Number;

/// The corners of a triangle, an axis at a time.
#[derive(Clone, Copy, Debug, Default)]
pub struct Corners<T: Number>(Vec3<Lanes<T>>);

/// Returns `$simd`, with each named trio as an `f32x4`, if `$type` is a float.
macro_rules! in_lanes {
    ($type:ty, |$($trio:ident),*| -> $wrap:ident $simd:block) => {
        if <$type>::IS_FLOAT {
            $(let $trio: f32x4 = bytemuck::cast($trio.0);)*
            return $wrap(bytemuck::cast($simd));
        }
    };
}

use core::convert::identity as mask;

impl<T: Number> Lanes<T> {
    /// All zeros.
    const ZERO: Self = Self(bytemuck::zeroed());

    #[inline]
    fn lanes(&self) -> &[T; 4] {
        bytemuck::must_cast_ref(&self.0)
    }

    #[inline]
    fn from_fn(mut lane: impl FnMut(usize) -> T) -> Self {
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
    fn next(self) -> Self {
        let this = self;
        in_lanes!(T, |this| -> Self { this.shuffle_consts::<1, 2, 0, 1>() });
        Self::from_fn(|i| this.lanes()[(i + 1) % 3])
    }

    /// The lesser of each pair.
    #[inline]
    pub fn min(self, b: Self) -> Self
    where
        T: MinMax,
    {
        let a = self;
        in_lanes!(T, |a, b| -> Self { a.fast_min(b) });
        Self::from_fn(|i| a.lanes()[i].min(b.lanes()[i]))
    }

    /// The greater of each pair.
    #[inline]
    pub fn max(self, b: Self) -> Self
    where
        T: MinMax,
    {
        let a = self;
        in_lanes!(T, |a, b| -> Self { a.fast_max(b) });
        Self::from_fn(|i| a.lanes()[i].max(b.lanes()[i]))
    }

    /// The size of each.
    #[inline]
    pub fn abs(self) -> Self {
        let a = self;
        in_lanes!(T, |a| -> Self { a.abs() });
        Self::from_fn(|i| a.lanes()[i].abs())
    }

    /// Bits 0 to 2 say which corners are over the other's. Bit 3 may repeat bit 0.
    #[inline]
    pub fn over(self, b: Self) -> u32 {
        let a = self;
        in_lanes!(T, |a, b| -> mask { a.simd_gt(b).to_bitmask() });
        (0..3).fold(0, |bits, i| bits | u32::from(a.lanes()[i] > b.lanes()[i]) << i)
    }

    /// Each times a fraction.
    #[inline]
    pub fn times<U: Number>(self, b: Lanes<U>) -> Self
    where
        T: Real<U>,
    {
        let a = self;
        in_lanes!(T, |a, b| -> Self { a * b });
        Self::from_fn(|i| a.lanes()[i].times(b.lanes()[i]))
    }
}

impl<S: Arithmetic> Lanes<S> {
    /// The product of each pair.
    #[inline]
    pub fn wide(self, b: Self) -> Lanes<S::Wide> {
        let a = self;
        in_lanes!(S, |a, b| -> Lanes { a * b });
        Lanes::from_fn(|i| a.lanes()[i].wide(b.lanes()[i]))
    }
}

impl<T: Number> Add for Lanes<T> {
    type Output = Self;
    #[inline]
    fn add(self, b: Self) -> Self {
        let a = self;
        in_lanes!(T, |a, b| -> Self { a + b });
        Self::from_fn(|i| a.lanes()[i] + b.lanes()[i])
    }
}

impl<T: Number> Sub for Lanes<T> {
    type Output = Self;
    #[inline]
    fn sub(self, b: Self) -> Self {
        let a = self;
        in_lanes!(T, |a, b| -> Self { a - b });
        Self::from_fn(|i| a.lanes()[i] - b.lanes()[i])
    }
}

impl<T: Number> Neg for Lanes<T> {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        let a = self;
        in_lanes!(T, |a| -> Self { a ^ f32x4::splat(-0.0) });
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
    in_lanes!(S, |part, whole| -> Lanes {
        let whole = whole.fast_max(f32x4::splat(crate::math::float::LEAST_SQUARE));
        part.fast_max(f32x4::ZERO).fast_min(whole) / whole
    });
    Lanes::from_fn(|i| S::wide_fraction(part.lanes()[i], whole.lanes()[i]))
}

impl<T: Number> From<[Vec3<T>; 3]> for Corners<T> {
    #[inline]
    fn from(points: [Vec3<T>; 3]) -> Self {
        Self(Vec3::new(0, 1, 2).map(|axis| Lanes::from_fn(|i| points[i].components()[axis])))
    }
}

impl<T: Number> Corners<T> {
    pub(crate) const ZERO: Self = Self(Vec3::new(Lanes::ZERO, Lanes::ZERO, Lanes::ZERO));

    /// One corner.
    #[inline]
    pub(crate) fn point(&self, corner: usize) -> Vec3<T> {
        self.0.map(|axis| axis.get(corner))
    }

    /// The corners that a pass works on.
    #[inline]
    pub(crate) fn at(&self, _pass: usize) -> Vec3<Lanes<T>> {
        self.0
    }

    /// The parts of those corners, and of the one after each, along one axis.
    #[inline]
    pub(crate) fn parts(&self, _pass: usize, axis: usize) -> (Lanes<T>, Lanes<T>) {
        let parts = self.0.components()[axis];
        (parts, parts.next())
    }

    #[inline]
    pub(crate) fn set(&mut self, _pass: usize, corners: Vec3<Lanes<T>>) {
        self.0 = corners;
    }
}

impl<S: Arithmetic> Corners<S> {
    /// How far the corners of a pass are along a direction.
    #[inline]
    pub(crate) fn heights(&self, _pass: usize, direction: &Vec3<S::Unit>) -> Lanes<S> {
        if S::IS_FLOAT {
            let parts = self.0.zip(*direction, |axis, part| axis.times(splat(part)));
            return parts.x + parts.y + parts.z;
        }
        Lanes::from_fn(|i| self.point(i).dot(*direction))
    }

    /// Of the offsets that the start and end of each edge give, the first that is shortest, and the
    /// corner that its edge starts at.
    #[inline]
    pub(crate) fn shortest(
        &self,
        offset_of: impl Fn(Vec3<Lanes<S>>, Vec3<Lanes<S>>) -> Vec3<Lanes<S>>,
    ) -> (Vec3<S>, usize) {
        let offsets = Self(offset_of(self.0, self.0.map(Lanes::next)));
        let Vec3 { x, y, z } = offsets.0.map(|axis| axis.wide(axis));
        let squares = x + y + z;
        let least = squares.min(squares.next()).min(squares.next().next());
        let corner = (!squares.over(least)).trailing_zeros() as usize;
        (offsets.point(corner), corner)
    }
}

/// The three vertices that start at those indices, each with the number that follows it.
#[inline]
fn vertices<T: Copy>(all: &[T], index: impl Fn(usize) -> usize) -> Option<[[T; 4]; 3]> {
    let load = |all: &[T], i: usize| all.get(index(i)..index(i) + 4)?.first_chunk().copied();
    // The same either way, but the compiler drops its checks where no index can be out of range.
    match all.first_chunk::<INDEXED>() {
        Some(all) => Some([load(all, 0)?, load(all, 1)?, load(all, 2)?]),
        None => {
            core::hint::cold_path();
            Some([load(all, 0)?, load(all, 1)?, load(all, 2)?])
        }
    }
}

impl Corners<i32> {
    /// Takes three vertices of 16-bit steps that are `1 << SHIFT` long, from `origin`. Each is read
    /// with the 16 bits that follow it.
    #[inline]
    pub(crate) fn unpack<const SHIFT: u32>(
        &mut self,
        all: &[U16],
        index: impl Fn(usize) -> usize,
        origin: &Point,
    ) -> Option<()> {
        let [a, b, c] =
            vertices(all, index)?.map(|vertex| cast::<_, u16x8>([cast::<_, u64>(vertex), 0]));
        let (ab, ca): (i32x4, i32x4) = (cast(a.interleave_low(b)), cast(c.interleave_low(a)));
        let (xy, z): (u16x8, u16x8) = (cast(ab.interleave_low(ca)), cast(ab.interleave_high(ca)));
        let zero = u16x8::ZERO;
        let steps =
            Vec3::new(xy.interleave_low(zero), xy.interleave_high(zero), z.interleave_low(zero));
        self.0 = steps.zip(*origin, |steps, from| {
            Lanes((cast::<_, i32x4>(steps) << SHIFT) + i32x4::splat(from))
        });
        Some(())
    }

    /// The same for vertices in stored units.
    #[inline]
    pub(crate) fn unpack_wide(
        &mut self,
        all: &[I32],
        index: impl Fn(usize) -> usize,
        origin: &Point,
    ) -> Option<()> {
        let [a, b, c] = vertices(all, index)?.map(cast);
        let [x, y, z, _] = i32x4::transpose([a, b, c, a]);
        self.0 = Vec3::new(x, y, z).zip(*origin, |axis, from| Lanes(axis + i32x4::splat(from)));
        Some(())
    }

    /// The same corners in metres.
    #[inline]
    pub(crate) fn metres<S: Arithmetic>(&self) -> Corners<S> {
        Corners(self.0.map(|axis| {
            in_lanes!(S, |axis| -> Lanes {
                f32x4::from_i32x4(cast(axis)) * f32x4::splat(1.0 / METRE as f32)
            });
            Lanes::from_fn(|i| S::from_raw(axis.lanes()[i]))
        }))
    }
}
