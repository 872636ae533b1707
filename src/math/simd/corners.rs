//! What is done to all the corners of a triangle, written once for any number of lanes.

use super::{Corners, Lanes, PASSES, any_over, greatest, splat};
use crate::math::{Aabb, Arithmetic, Dir, Number, Vec3};

impl<T: Number> Corners<T> {
    /// The three corners, for the tools that read blobs.
    #[doc(hidden)]
    #[inline]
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
    pub(crate) fn bounds(&self) -> Aabb {
        let mut bounds = Aabb::between(self.point(0), self.point(1));
        bounds.include(&self.point(2));
        bounds
    }
}

impl<S: Arithmetic> Corners<S> {
    /// Whether no corner is farther than `limit` along a direction.
    #[inline]
    pub(crate) fn are_within(&self, direction: &Dir<S>, limit: S) -> bool {
        // Corner by corner, fixed point saves multiplying by stopping at the first that is not.
        if PASSES > 1 && S::IS_FLOAT {
            return self.highest(direction) <= limit;
        }
        self.none_is_past(direction, limit)
    }

    #[inline]
    fn none_is_past(&self, direction: &Dir<S>, limit: S) -> bool {
        for pass in 0..PASSES {
            if any_over(self.heights(pass, direction), splat(limit)) {
                return false;
            }
        }
        true
    }

    /// How far the farthest corner is along a direction.
    #[inline]
    pub(crate) fn highest(&self, direction: &Dir<S>) -> S {
        let mut highest = self.heights(0, direction);
        if PASSES > 1 {
            highest = highest.max(self.heights(1, direction)).max(self.heights(2, direction));
        }
        greatest(highest)
    }

    /// The same corners, measured along three directions.
    #[inline]
    pub(crate) fn turned(&self, axes: &Vec3<Dir<S>>) -> Self {
        let mut turned = Self::ZERO;
        for pass in 0..PASSES {
            let mut corner = Vec3::new(splat(S::ZERO), splat(S::ZERO), splat(S::ZERO));
            for axis in 0..3 {
                corner.components_mut()[axis] = self.heights(pass, &axes.components()[axis]);
            }
            turned.set(pass, corner);
        }
        turned
    }

    /// Seen along Z, the weight of each corner at the origin, and whether that is within the triangle.
    /// Otherwise the weights are found only if they are wanted `anyway`.
    ///
    /// A shared edge gets the exact negative of its weight from its other triangle, so the origin is
    /// within at least one of the two.
    #[inline]
    pub(crate) fn weigh(&self, anyway: bool, weights: &mut Vec3<S::Unit>) -> bool {
        let (mut sides, mut seen): ([Lanes<S::Wide>; PASSES], _) =
            (bytemuck::Zeroable::zeroed(), 0);
        #[expect(clippy::needless_range_loop, reason = "an iterator takes more flash")]
        for pass in 0..PASSES {
            let ((x, next_x), (y, next_y)) = (self.parts(pass, 0), self.parts(pass, 1));
            sides[pass] = x.wide(next_y) - y.wide(next_x);
            seen |= signs::<S::Wide>(sides[pass]);
        }
        let is_within = seen == 1 || seen == 2;
        if is_within || anyway {
            let &[a, b, c, ..] = bytemuck::must_cast_slice::<_, S::Wide>(&sides) else {
                return false;
            };
            let whole = (a + b + c).abs();
            *weights = Vec3::new(b, c, a).map(|side| S::wide_fraction(side.abs(), whole));
        }
        is_within
    }
}

/// Bit 0 if any lane is over zero, and bit 1 if any is under.
#[inline]
pub fn signs<T: Number>(lanes: Lanes<T>) -> u32 {
    let zero = splat(T::ZERO);
    u32::from(any_over::<T>(lanes, zero)) | u32::from(any_over::<T>(zero, lanes)) << 1
}
