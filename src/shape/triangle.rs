//! A triangle, seen from the shape that it is tested against.

use crate::math::{Arithmetic, Corners, Dir, Number, Trio, Vec3};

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
    #[inline]
    pub fn new(corners: &Corners<i32>) -> Self {
        Self { corners: corners.metres(), normal: Self::normal_of(corners) }
    }

    /// Worked out in integers: rounded edges would tilt a long, thin triangle by centimetres.
    #[inline(never)]
    pub fn normal_of(corners: &Corners<i32>) -> Dir<S> {
        let edge = |to: usize| corners.point(to).zip(corners.point(0), i32::wrapping_sub);
        S::exact_direction(edge(1).exact_cross(edge(2))).unwrap_or(Vec3::ZERO)
    }

    /// Whether it has no face, only edges.
    #[inline]
    pub fn is_wire(&self) -> bool {
        self.normal == Vec3::ZERO
    }

    /// Whether a point in its plane is inside it or on an edge.
    #[inline]
    pub fn holds(&self, point: Vec3<S>) -> bool {
        let lean = self.normal.map(Number::magnitude);
        let Vec3 { x, y, z } = self.corners.zip(point, |axis, part| axis - Trio::splat(part));
        let is_floor = lean.y >= lean.x.greater(lean.z);
        let (u, v) = if is_floor { (x, z) } else { (y, if lean.x >= lean.z { z } else { x }) };
        surrounds_origin(u, v) && (!is_floor || lean.y > S::Unit::ZERO)
    }

    /// Whether the Y axis passes through it within `half` of the origin.
    #[inline]
    pub fn is_pierced_by_axis(&self, half: S) -> bool {
        self.normal.y != S::Unit::ZERO
            && surrounds_origin(self.corners.x, self.corners.z)
            && self.corners.point(0).along(self.normal).magnitude()
                <= half.times(self.normal.y.magnitude())
    }
}

/// Whether a flat triangle, wound either way, holds the origin.
#[inline]
fn surrounds_origin<S: Arithmetic>(u: Trio<S>, v: Trio<S>) -> bool {
    // An edge, not a second corner, is the other factor: f32 would round a small, far triangle away.
    let sides = u.wide(v.next() - v) - v.wide(u.next() - u);
    !(sides.any_over(S::Wide::ZERO) & sides.any_under(S::Wide::ZERO))
}
