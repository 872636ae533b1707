//! A triangle, seen from the shape that it is tested against.

use crate::math::{Arithmetic, Dir, Number, Point, Vec3};

/// A triangle's corners as offsets, and its normal.
#[derive(Clone, Copy, Debug, Default)]
pub struct Triangle<S: Arithmetic> {
    /// Anticlockwise, seen from the front.
    pub corners: [Vec3<S>; 3],
    /// Out of the front, or zero if the corners lie on one line.
    pub normal: Dir<S>,
}

impl<S: Arithmetic> Triangle<S> {
    /// From integer corners.
    #[inline(always)]
    pub fn new(corners: &[Point; 3]) -> Self {
        Self { corners: Self::in_metres(corners), normal: Self::normal_of(corners) }
    }

    /// Integer corners in metres.
    #[inline(always)]
    pub fn in_metres([a, b, c]: &[Point; 3]) -> [Vec3<S>; 3] {
        [a.metres(), b.metres(), c.metres()]
    }

    /// Worked out in integers: rounded edges would tilt a long, thin triangle by centimetres.
    #[inline]
    pub fn normal_of(&[a, b, c]: &[Point; 3]) -> Dir<S> {
        let edge = |to: Point| to.zip(a, i32::wrapping_sub);
        S::exact_direction(edge(b).exact_cross(edge(c))).unwrap_or(Vec3::ZERO)
    }

    /// Whether it has no face, only edges.
    #[inline(always)]
    pub fn is_wire(&self) -> bool {
        self.normal == Vec3::ZERO
    }

    /// Whether a point in its plane is inside it or on an edge.
    #[inline(always)]
    pub fn holds(&self, point: Vec3<S>) -> bool {
        let (lean, [a, b, c]) = (self.normal.map(Number::magnitude), self.corners);
        let (a, b, c) = (a - point, b - point, c - point);
        if lean.y >= lean.x && lean.y >= lean.z {
            lean.y > S::Unit::ZERO && surrounds_origin([a.x, b.x, c.x], [a.z, b.z, c.z])
        } else if lean.x >= lean.z {
            surrounds_origin([a.y, b.y, c.y], [a.z, b.z, c.z])
        } else {
            surrounds_origin([a.x, b.x, c.x], [a.y, b.y, c.y])
        }
    }

    /// Whether the Y axis passes through it within `half` of the origin.
    #[inline(always)]
    pub fn is_pierced_by_axis(&self, half: S) -> bool {
        let [a, b, c] = self.corners;
        self.normal.y != S::Unit::ZERO
            && a.along(self.normal).magnitude() <= half.times(self.normal.y.magnitude())
            && surrounds_origin([a.x, b.x, c.x], [a.z, b.z, c.z])
    }
}

/// Whether a flat triangle, wound either way, holds the origin.
#[inline(always)]
fn surrounds_origin<S: Arithmetic>(u: [S; 3], v: [S; 3]) -> bool {
    // An edge, not a second corner, is the other factor: f32 would round a small, far triangle away.
    let side = |i: usize, j: usize| u[i].wide(v[j] - v[i]) - v[i].wide(u[j] - u[i]);
    let (a, b, c) = (side(0, 1), side(1, 2), side(2, 0));
    (a.lesser(b).lesser(c) >= S::Wide::ZERO) | (a.greater(b).greater(c) <= S::Wide::ZERO)
}
