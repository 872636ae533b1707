//! The corners of a triangle for a processor with no SIMD, which works on one in each of three
//! passes.
//!
//! A build for size would otherwise call these, and copy their results with `memcpy`.

use crate::math::aabb::Aabb;
use crate::math::point::Point;
use crate::math::scalar::{Arithmetic, Number};
use crate::math::stored::{I32, U16};
use crate::math::vector::Vec3;

/// The passes that it takes to work on all three.
pub const PASSES: usize = 3;

/// The number of the one corner that a pass works on.
pub type Lanes<T> = T;

/// The corners of a triangle.
#[derive(Clone, Copy, Debug, Default)]
pub struct Corners<T: Number>([Vec3<T>; 3]);

/// The same number in each lane.
#[inline(always)]
pub fn splat<T: Number>(value: T) -> T {
    value
}

/// Whether any lane of `a` is over that of `b`.
#[inline(always)]
pub fn any_over<T: Number>(a: T, b: T) -> bool {
    a > b
}

/// The set of the lanes in `a` that are over those in `b`.
#[inline(always)]
pub fn lanes_over<T: Number>(a: T, b: T) -> u32 {
    (a > b).into()
}

/// The greatest lane.
#[inline(always)]
pub fn greatest<T: Number>(lanes: T) -> T {
    lanes
}

/// Each held to ±`limit`.
#[inline(always)]
pub fn clamp<S: Arithmetic>(lanes: S, limit: S) -> S {
    lanes.clamp(-limit, limit)
}

/// Each `part ÷ whole`, held to 0..=1.
#[inline(always)]
pub fn fraction<S: Arithmetic>(part: S::Wide, whole: S::Wide) -> S::Unit {
    S::wide_fraction(part, whole)
}

impl<T: Number> From<[Vec3<T>; 3]> for Corners<T> {
    #[inline(always)]
    fn from(points: [Vec3<T>; 3]) -> Self {
        Self(points)
    }
}

impl<T: Number> Corners<T> {
    pub(crate) const ZERO: Self = Self([Vec3::ZERO; 3]);

    /// One corner. The fourth is the first again.
    #[inline(always)]
    pub(crate) fn point(&self, corner: usize) -> Vec3<T> {
        self.0[if corner < 3 { corner } else { 0 }]
    }

    /// The corner that a pass works on.
    #[inline(always)]
    pub(crate) fn at(&self, pass: usize) -> Vec3<T> {
        self.point(pass)
    }

    /// The components of that corner and the next along one axis.
    #[inline(always)]
    pub(crate) fn parts(&self, pass: usize, axis: usize) -> (T, T) {
        let (next, axis) = (if pass < 2 { pass + 1 } else { 0 }, axis.min(2));
        (self.0[pass.min(2)].components()[axis], self.0[next].components()[axis])
    }

    /// The corners that a function gives for each pass.
    #[inline(always)]
    pub(crate) fn from_passes(corner: impl Fn(usize) -> Vec3<T>) -> Self {
        Self([corner(0), corner(1), corner(2)])
    }
}

impl<S: Arithmetic> Corners<S> {
    /// How far the corner of a pass is along a direction.
    #[inline(always)]
    pub(crate) fn heights(&self, pass: usize, direction: &Vec3<S::Unit>) -> S {
        S::sum3(self.at(pass), *direction)
    }

    /// Of the offsets that the start and end of each edge give, the first that is shortest.
    pub(crate) fn shortest(&self, offset_of: impl Fn(Vec3<S>, Vec3<S>) -> Vec3<S>) -> Vec3<S> {
        let (mut best, mut least) = (Vec3::ZERO, S::FARTHEST.wide(S::FARTHEST));
        for corner in 0..3 {
            let offset = offset_of(self.point(corner), self.point(corner + 1));
            let square = offset.length_squared();
            if square < least {
                (best, least) = (offset, square);
            }
        }
        best
    }
}

impl Corners<i32> {
    /// Whether the AABB around them overlaps another.
    pub(crate) fn overlap(&self, Aabb { min, max }: &Aabb) -> bool {
        (0..3).all(|axis| {
            let [a, b, c] = &self.0;
            let (a, b, c) = (a.components()[axis], b.components()[axis], c.components()[axis]);
            a.min(b).min(c) <= max.components()[axis] && a.max(b).max(c) >= min.components()[axis]
        })
    }

    /// Becomes the three vertices that start at those indices, in 16-bit steps of `1 << SHIFT` from
    /// `origin`.
    #[inline(always)]
    pub(crate) fn unpack<const SHIFT: u32>(
        &mut self,
        all: &[U16],
        starts: [usize; 3],
        origin: &Point,
    ) -> Option<()> {
        self.gather(all, &starts, origin, |steps| i32::from(steps.get()) << SHIFT)
    }

    /// The same for vertices in stored units.
    #[inline(always)]
    pub(crate) fn unpack_wide(
        &mut self,
        all: &[I32],
        starts: [usize; 3],
        origin: &Point,
    ) -> Option<()> {
        self.gather(all, &starts, origin, I32::get)
    }

    #[inline(always)]
    fn gather<T: Copy>(
        &mut self,
        all: &[T],
        starts: &[usize; 3],
        origin: &Point,
        units: impl Fn(T) -> i32,
    ) -> Option<()> {
        for (index, corner) in self.0.iter_mut().enumerate() {
            // SIMD reads a fourth number, so a vertex without one is refused here too.
            let &[x, y, z, _] = all.get(starts[index]..)?.first_chunk()?;
            *corner = origin.zip(Vec3::new(units(x), units(y), units(z)), i32::wrapping_add);
        }
        Some(())
    }

    /// The same corners in metres.
    #[inline(always)]
    pub(crate) fn metres<S: Arithmetic>(&self) -> Corners<S> {
        self.metres_from(Point::ZERO)
    }

    /// The same, as offsets from a point.
    pub(crate) fn metres_from<S: Arithmetic>(&self, origin: Point) -> Corners<S> {
        let [a, b, c] = &self.0;
        Corners([
            (*a - origin).map(S::from_raw),
            (*b - origin).map(S::from_raw),
            (*c - origin).map(S::from_raw),
        ])
    }
}
