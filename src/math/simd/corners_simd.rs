//! The corners of a triangle for a processor with SIMD, which works on all three in one pass.

use bytemuck::cast;
use wide::{f32x4, i32x4, u16x8};

use super::lanes::{Lanes, splat};
use crate::math::aabb::Aabb;
use crate::math::point::Point;
use crate::math::scalar::{Arithmetic, Number};
use crate::math::stored::{I32, U16};
use crate::math::units::METRE;
use crate::math::vector::Vec3;

/// The passes that it takes to work on all three.
pub const PASSES: usize = 1;

/// The numbers that are read for vertices with indices of seven bits.
const INDEXED: usize = 3 * 128 + 1;

/// The corners of a triangle, an axis at a time.
#[derive(Clone, Copy, Debug, Default)]
pub struct Corners<T: Number>(Vec3<Lanes<T>>);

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

    /// The components of those corners, and of the one after each, along one axis.
    #[inline]
    pub(crate) fn parts(&self, _pass: usize, axis: usize) -> (Lanes<T>, Lanes<T>) {
        let parts = self.0.components()[axis];
        (parts, parts.next())
    }

    /// The corners that a function gives for each pass.
    #[inline]
    pub(crate) fn from_passes(corners: impl Fn(usize) -> Vec3<Lanes<T>>) -> Self {
        Self(corners(0))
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

    /// Of the offsets that the start and end of each edge give, the first that is shortest.
    #[inline]
    pub(crate) fn shortest(
        &self,
        offset_of: impl Fn(Vec3<Lanes<S>>, Vec3<Lanes<S>>) -> Vec3<Lanes<S>>,
    ) -> Vec3<S> {
        let offsets = Self(offset_of(self.0, self.0.map(Lanes::next)));
        let Vec3 { x, y, z } = offsets.0.map(|axis| axis.wide(axis));
        let squares = x + y + z;
        let least = squares.min(squares.next()).min(squares.next().next());
        let corner = (!squares.over(least)).trailing_zeros() as usize;
        offsets.point(corner)
    }
}

/// The three vertices that start at those indices, each with the number that follows it.
fn vertices<T: Copy>(all: &[T], [a, b, c]: [usize; 3]) -> Option<[[T; 4]; 3]> {
    let load = |all: &[T], start: usize| all.get(start..start + 4)?.first_chunk().copied();
    // The same either way, but the compiler drops its checks where no index can be out of range.
    match all.first_chunk::<INDEXED>() {
        Some(all) => Some([load(all, a)?, load(all, b)?, load(all, c)?]),
        None => {
            core::hint::cold_path();
            Some([load(all, a)?, load(all, b)?, load(all, c)?])
        }
    }
}

impl Corners<i32> {
    /// Becomes the three vertices that start at those indices, in 16-bit steps of `1 << SHIFT` from
    /// `origin`.
    pub(crate) fn unpack<const SHIFT: u32>(
        &mut self,
        all: &[U16],
        starts: [usize; 3],
        origin: &Point,
    ) -> Option<()> {
        let [a, b, c] =
            vertices(all, starts)?.map(|vertex| cast::<_, u16x8>([cast::<_, u64>(vertex), 0]));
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
        starts: [usize; 3],
        origin: &Point,
    ) -> Option<()> {
        let [a, b, c] = vertices(all, starts)?.map(cast);
        let [x, y, z, _] = i32x4::transpose([a, b, c, a]);
        self.0 = Vec3::new(x, y, z).zip(*origin, |axis, from| Lanes(axis + i32x4::splat(from)));
        Some(())
    }

    /// The same corners, as offsets from a point in metres.
    #[inline]
    pub(crate) fn metres_from<S: Arithmetic>(&self, origin: Point) -> Corners<S> {
        Self(self.0.zip(origin, |axis, from| Lanes(axis.0 - i32x4::splat(from)))).metres()
    }

    /// Whether the AABB around them overlaps another.
    #[inline]
    pub(crate) fn overlap(&self, Aabb { min, max }: &Aabb) -> bool {
        let are_past = |axis: usize| {
            let (parts, splat) =
                (self.0.components()[axis].0, |of: &Point| i32x4::splat(of.components()[axis]));
            parts.simd_gt(splat(max)).all() | splat(min).simd_gt(parts).all()
        };
        !(are_past(0) | are_past(1) | are_past(2))
    }

    /// The same corners in metres.
    #[inline]
    pub(crate) fn metres<S: Arithmetic>(&self) -> Corners<S> {
        Corners(self.0.map(|axis| {
            if S::IS_FLOAT {
                return Lanes(cast(f32x4::from_i32x4(axis.0) * f32x4::splat(1.0 / METRE as f32)));
            }
            Lanes::from_fn(|i| S::from_raw(axis.get(i)))
        }))
    }
}
