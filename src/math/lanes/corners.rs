//! What is done to all the corners of a triangle, written once for any number of lanes.

use super::{Corners, Lanes, PASSES, any_over, splat};
use crate::math::{Arithmetic, Bounds, Dir, Number, Vec3};

impl<T: Number> Corners<T> {
    /// The three corners, for the tools that read blobs.
    #[doc(hidden)]
    #[inline(always)]
    pub fn points(&self) -> [Vec3<T>; 3] {
        [self.point(0), self.point(1), self.point(2)]
    }

    /// The same corners, as offsets from a point.
    #[inline]
    pub(crate) fn seen_from(&self, point: Vec3<T>) -> Self {
        let mut seen = Self::ZERO;
        for pass in 0..PASSES {
            seen.set(pass, self.at(pass) - point.map(splat));
        }
        seen
    }
}

impl Corners<i32> {
    /// The box around them.
    #[inline]
    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::between(self.point(0), self.point(1)).with(self.point(2))
    }
}

impl<S: Arithmetic> Corners<S> {
    /// Whether no corner is farther than `limit` along a direction.
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    pub(crate) fn are_within(&self, direction: &Dir<S>, limit: S) -> bool {
        for pass in 0..PASSES {
            if any_over(self.heights(pass, direction), splat(limit)) {
                return false;
            }
        }
        true
    }

    /// The same corners, measured along three directions.
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    pub(crate) fn turned(&self, axes: &Vec3<Dir<S>>) -> Self {
        let mut turned = Self::ZERO;
        for pass in 0..PASSES {
            let along = |axis| self.heights(pass, axis);
            turned.set(pass, Vec3::new(along(&axes.x), along(&axes.y), along(&axes.z)));
        }
        turned
    }

    /// Seen along Z, twice the signed area between the origin and the edge after each corner, as
    /// the X of that corner. A shared edge gets the exact negative from its other triangle.
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    pub(crate) fn sides(&self) -> Corners<S::Wide> {
        let mut sides = Corners::ZERO;
        for pass in 0..PASSES {
            let (from, to) = (self.at(pass), self.after(pass));
            sides.set(pass, Vec3 { x: from.x.wide(to.y) - from.y.wide(to.x), ..sides.at(pass) });
        }
        sides
    }

    /// Seen along Z, the weight of each corner at the origin, which is within the triangle.
    #[inline]
    pub(crate) fn weights(&self) -> Vec3<S::Unit> {
        let sides = self.sides();
        let side = |edge: usize| sides.point(edge).x.magnitude();
        let whole = side(0) + side(1) + side(2);
        Vec3::new(1, 2, 0).map(|edge| S::wide_fraction(side(edge), whole))
    }
}

/// Bit 0 if any lane is over zero, and bit 1 if any is under.
#[inline(always)]
pub fn signs<T: Number>(lanes: Lanes<T>) -> u32 {
    let zero = splat(T::ZERO);
    u32::from(any_over::<T>(lanes, zero)) | u32::from(any_over::<T>(zero, lanes)) << 1
}
