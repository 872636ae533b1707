//! A triangle, seen from the shape that it is tested against.

use crate::math::lanes::{PASSES, signs, splat};
use crate::math::{Arithmetic, Corners, Dir, Number, Vec3};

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
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    pub fn new(corners: &Corners<i32>) -> Self {
        Self { corners: corners.metres(), normal: Self::normal_of(corners) }
    }

    /// Worked out in integers: rounded edges would tilt a long, thin triangle by centimetres.
    #[inline(never)]
    pub fn normal_of(corners: &Corners<i32>) -> Dir<S> {
        let [a, b, c] = &corners.points();
        S::exact_heading(&(*b - *a).exact_cross(*c - *a)).0
    }

    /// Whether a point in its plane is inside it or on an edge.
    #[inline(always)]
    pub fn holds(&self, point: Vec3<S>) -> bool {
        self.corners.hold(&self.normal, &point)
    }
}

impl<S: Arithmetic> Corners<S> {
    /// Whether they are around a point, seen along the axis that is nearest to a direction.
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    pub(crate) fn hold(&self, direction: &Dir<S>, point: &Vec3<S>) -> bool {
        // The bits of sizes are in their order, and a small processor compares integers sooner.
        let lean = |part: S::Unit| bytemuck::must_cast::<_, u32>(part.magnitude());
        let (x, y, z) = (lean(direction.x), lean(direction.y), lean(direction.z));
        let (u, v) = if y >= x.max(z) { (0, 2) } else { (1, if x >= z { 2 } else { 0 }) };
        let (at_u, at_v, mut sides) = (splat(point.parts()[u]), splat(point.parts()[v]), 0);
        let (mut next_u, mut next_v) = (self.parts(PASSES - 1, u).1, self.parts(PASSES - 1, v).1);
        for pass in (0..PASSES).rev() {
            let (u, v) = (self.parts(pass, u).0, self.parts(pass, v).0);
            // An edge, not a second corner, is the other factor: f32 would round a small, far
            // triangle away.
            sides |= signs::<S::Wide>((u - at_u).wide(next_v - v) - (v - at_v).wide(next_u - u));
            (next_u, next_v) = (u, v);
            if sides == 3 {
                return false;
            }
        }
        x | y | z != 0
    }
}
