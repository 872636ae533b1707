//! A ray against a triangle, with no leak between neighbours.
//!
//! Each corner is rotated so that the ray becomes the Z axis. A shared corner lands on the same
//! bits for both triangles, and a shared edge's test is the exact negative of its neighbour's, so a
//! ray that misses one hits the other.

use crate::math::{Arithmetic, Corners, Dir, Fraction, Number, Real, Vec3};

/// A ray from the origin, made ready to test against triangles.
#[derive(Clone, Copy, Debug)]
pub struct RaySpace<S: Arithmetic> {
    /// Two directions across the ray, and its own.
    pub(super) axes: Vec3<Dir<S>>,
}

impl<S: Arithmetic> RaySpace<S> {
    /// For a ray with that direction.
    #[inline]
    pub fn new(direction: Dir<S>) -> Self {
        let (zero, one, half) = (S::Unit::ZERO, S::Unit::ONE, S::Unit::ONE.half());
        // X and Y, as seen in the mirror that puts Z on the ray's line. Halves keep a sum under
        // two.
        let mirror = Vec3 {
            z: if direction.z < zero { S::Unit::MINUS_ONE } else { one },
            ..direction.times(half.over(direction.z.abs().half() + half))
        };
        let x = Vec3::new(one, zero, zero).plus(mirror, -direction.x);
        let y = Vec3::new(zero, one, zero).plus(mirror, -direction.y);
        Self { axes: Vec3::new(x, y, direction) }
    }

    /// The distance at which the ray meets a triangle, from either side.
    #[inline]
    pub fn hit(&self, corners: &Corners<i32>) -> Option<S> {
        let (corners, mut weights) = (corners.metres::<S>(), Vec3::ZERO);
        if !corners.turned(&self.axes).weigh(false, &mut weights) {
            return None;
        }
        // Most triangles are missed, and then their depths are not needed.
        let depth = |corner: usize| corners.point(corner).dot(self.axes.z);
        let first = depth(0);
        let distance = first + S::sum2(depth(1) - first, weights.y, depth(2) - first, weights.z);
        (distance >= S::ZERO).then_some(distance)
    }
}
