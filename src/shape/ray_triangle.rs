//! A ray against a triangle, with no leak between neighbours.
//!
//! Each corner is turned so that the ray becomes the Z axis. A shared corner lands on the same bits
//! for both triangles, and a shared edge's test is the exact negative of its neighbour's, so a ray
//! that misses one hits the other.

use crate::math::{Arithmetic, Corners, Dir, Fraction, Number, Real, Vec3};

/// A ray from the origin, made ready to test against triangles.
#[derive(Clone, Copy, Debug)]
pub struct RaySpace<S: Arithmetic> {
    /// Two directions across the ray, and its own.
    pub(super) axes: Vec3<Dir<S>>,
}

impl<S: Arithmetic> RaySpace<S> {
    /// For a ray that goes nowhere.
    pub const NONE: Self = Self { axes: Vec3::new(Vec3::ZERO, Vec3::ZERO, Vec3::ZERO) };

    /// Turns [`Self::NONE`] into that of a ray with a direction.
    pub fn aim(&mut self, direction: &Dir<S>) {
        // X and Y, as seen in the mirror that puts Z on the ray's line. Halves keep a sum under two.
        let (axes, half) = (&mut self.axes, S::Unit::ONE.half());
        let mirror = &mut direction.times(half.over(direction.z.abs().half() + half));
        mirror.z = if direction.z < S::Unit::ZERO { S::Unit::MINUS_ONE } else { S::Unit::ONE };
        (axes.x.x, axes.y.y, axes.z) = (S::Unit::ONE, S::Unit::ONE, *direction);
        axes.x.go(mirror, -direction.x);
        axes.y.go(mirror, -direction.y);
    }

    /// For a ray whose axes have been found.
    #[cfg(jostle_simd)]
    pub fn with(axes: Vec3<Dir<S>>) -> Self {
        Self { axes }
    }

    /// The distance at which the ray meets a triangle, from either side.
    pub fn hit(&self, corners: &Corners<i32>) -> Option<S> {
        let turned = corners.metres::<S>().turned(&self.axes);
        let (mut weights, first) = (Vec3::ZERO, turned.point(0).z);
        if !turned.weigh(false, &mut weights) {
            return None;
        }
        let (second, third) = (turned.point(1).z - first, turned.point(2).z - first);
        let distance = first + S::sum2(second, weights.y, third, weights.z);
        (distance >= S::ZERO).then_some(distance)
    }
}
