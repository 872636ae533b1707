//! The search for the most extreme of some points or planes, which is a hull's support function.

use crate::math::algebra::Dir;
use crate::math::four::{FourPlanes, FourPoints};
use crate::math::point::Point;
use crate::math::scalar::{Arithmetic, Real};
use crate::math::stored::I32;
use crate::math::vector::Vec3;

impl FourPoints {
    /// The point in a lane.
    #[inline]
    pub fn point(&self, lane: usize) -> Point {
        let at = |row: usize| self.0[row][lane & 3].get();
        Vec3::new(at(0), at(1), at(2))
    }
}

impl FourPlanes {
    /// The normal and offset of the plane in a lane.
    #[inline]
    pub fn plane<S: Arithmetic>(&self, lane: usize) -> (Dir<S>, S) {
        let at = |row: usize| self.0[row][lane & 3];
        plane(&[at(0), at(1), at(2)], at(3))
    }
}

/// A stored normal and offset, as numbers.
#[inline]
pub fn plane<S: Arithmetic>(normal: &[I32; 3], offset: I32) -> (Dir<S>, S) {
    (Point::load(normal).map(Real::from_raw), S::from_raw(offset.get()))
}

/// The point that lies farthest in a direction.
#[inline]
pub fn farthest<S: Arithmetic>(points: &[FourPoints], direction: Dir<S>) -> Point {
    let index = S::simd_farthest(points, direction).unwrap_or_else(|| {
        greatest(points, |four, lane| S::sum3(four.point(lane).map(S::from_raw), direction))
    });
    points.get(index / 4).map_or(Point::ZERO, |four| four.point(index))
}

/// How far that point lies in the direction.
#[inline]
pub fn extent<S: Arithmetic>(points: &[FourPoints], direction: Dir<S>) -> S {
    S::simd_extent(points, direction).unwrap_or_else(|| plain_extent(points, direction))
}

pub(super) fn plain_extent<S: Arithmetic>(points: &[FourPoints], direction: Dir<S>) -> S {
    let all = points.iter().flat_map(|four| (0..4).map(|lane| four.point(lane)));
    all.fold(-S::FARTHEST, |most, point| most.max(point.height::<S>(direction)))
}

/// The normal and offset of the plane that a point is farthest in front of, or least far behind.
#[inline]
pub fn highest<S: Arithmetic>(planes: &[FourPlanes], point: &Vec3<S>) -> Option<(Dir<S>, S)> {
    let index = S::simd_highest(planes, *point).unwrap_or_else(|| {
        greatest(planes, |four, lane| {
            let (normal, offset) = &four.plane::<S>(lane);
            point.dot(*normal) - *offset
        })
    });
    Some(planes.get(index / 4)?.plane(index))
}

/// The index of the record with the greatest measure, and the last of any that are equal.
pub(super) fn greatest<T, S: Arithmetic>(fours: &[T], measure: impl Fn(&T, usize) -> S) -> usize {
    let (mut best, mut most) = (0, S::from_raw(i32::MIN));
    for (index, four) in fours.iter().enumerate() {
        for lane in 0..4 {
            let value = measure(four, lane);
            if value >= most {
                (best, most) = (4 * index + lane, value);
            }
        }
    }
    best
}
