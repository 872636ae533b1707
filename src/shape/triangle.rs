//! A triangle, seen from the shape that it is tested against.

use crate::math::simd::{PASSES, signs, splat};
use crate::math::{Arithmetic, Corners, Dir, MinMax, Number, Vec3};

/// A triangle's corners as offsets, and its normal.
#[derive(Clone, Copy, Debug, Default)]
pub struct Triangle<S: Arithmetic> {
    /// Anticlockwise, seen from the front.
    pub corners: Corners<S>,
    /// Out of the front, or zero if the corners lie on one line.
    pub normal: Dir<S>,
}

impl<S: Arithmetic> Triangle<S> {
    /// From integer corners.
    pub fn new(corners: &Corners<i32>) -> Self {
        Self { corners: corners.metres(), normal: Self::normal_of(corners) }
    }

    /// Worked out in integers: rounded edges would tilt a long, thin triangle by centimetres.
    pub fn normal_of(corners: &Corners<i32>) -> Dir<S> {
        S::normalize_exact(&Self::cross_of(corners)).0
    }

    /// The cross product of two edges.
    pub fn cross_of(corners: &Corners<i32>) -> Vec3<i64> {
        let [a, b, c] = corners.points();
        (b - a).exact_cross(c - a)
    }

    /// Whether a point in its plane is inside it or on an edge.
    pub fn holds(&self, point: Vec3<S>) -> bool {
        self.corners.hold(&self.normal, &point)
    }
}

impl<S: Arithmetic> Corners<S> {
    /// A height between the lowest corner and the highest.
    pub(crate) fn middle_height(&self) -> S {
        ((self.point(0).y + self.point(1).y).half() + self.point(2).y).half()
    }

    /// Whether they are around a point, seen along the axis that is nearest to a direction.
    pub(crate) fn hold(&self, direction: &Dir<S>, point: &Vec3<S>) -> bool {
        let Vec3 { x, y, z } = direction.map(Number::abs);
        if y >= x.max(z) {
            y > S::Unit::ZERO && self.surround::<0, 2>(point)
        } else if x >= z {
            self.surround::<1, 2>(point)
        } else {
            self.surround::<1, 0>(point)
        }
    }

    /// Whether they are around a point, seen from above.
    pub(crate) fn hold_from_above(&self, point: &Vec3<S>) -> bool {
        self.surround::<0, 2>(point)
    }

    /// Whether they are around a point in the plane of two axes.
    fn surround<const U: usize, const V: usize>(&self, point: &Vec3<S>) -> bool {
        let (at_u, at_v) = (splat(point.components()[U]), splat(point.components()[V]));
        let mut seen = 0;
        for pass in 0..PASSES {
            let ((u, next_u), (v, next_v)) = (self.parts(pass, U), self.parts(pass, V));
            // An edge, not a second corner, is the other factor: f32 would round a small, far
            // triangle away.
            seen |= signs::<S::Wide>((u - at_u).wide(next_v - v) - (v - at_v).wide(next_u - u));
        }
        seen != 3
    }
}
