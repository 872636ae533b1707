//! A ray against a triangle, with no leak between neighbours.
//!
//! Each corner is turned so that the ray becomes the Z axis. A shared corner lands on the same bits
//! for both triangles, and a shared edge's test is the exact negative of its neighbour's, so a ray
//! that misses one hits the other.

use crate::math::{Arithmetic, Corners, Dir, Number, Vec3};

/// A ray from the origin, made ready to test against triangles.
#[derive(Clone, Copy, Debug)]
pub struct RaySpace<S: Arithmetic> {
    /// Two directions across the ray, and its own.
    pub(super) axes: Vec3<Dir<S>>,
}

impl<S: Arithmetic> RaySpace<S> {
    /// For a ray that goes nowhere.
    pub const NONE: Self = Self { axes: Vec3::new(Vec3::ZERO, Vec3::ZERO, Vec3::ZERO) };

    /// For a ray with that direction.
    #[inline]
    pub fn new(direction: Dir<S>) -> Self {
        let (Vec3 { x, y, z }, zero) = (direction, S::Unit::ZERO);
        let across = if x.magnitude() > z.magnitude() { [-y, x, zero] } else { [zero, -z, y] };
        let (across, _) = &Vec3::from(across).heading();
        Self { axes: Vec3::new(*across, direction.across(*across), direction) }
    }

    /// The distance at which the ray meets a triangle, from either side.
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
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
