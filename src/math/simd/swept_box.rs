//! A swept box, and where it enters and leaves an AABB.

use bytemuck::cast;

use crate::math::aabb::Aabb;
use crate::math::algebra::Dir;
use crate::math::point::Point;
use crate::math::scalar::{Arithmetic, MinMax, Number, Real};
use crate::math::units::{METRE, UNIT_ONE};
use crate::math::vector::Vec3;

/// A box that moves along a line: what a ray or a sweep is to the structures that cull for it.
#[derive(Clone, Copy, Debug)]
pub struct SweptBox<S: Arithmetic> {
    /// Where the box's centre starts.
    pub origin: Point,
    /// The direction in which it moves.
    pub direction: Dir<S>,
    /// How far it reaches each way, with room for the rounding of these tests.
    pub extent: Point,
    /// The metres along the line for each metre along an axis.
    pub inverse_direction: Vec3<S>,
}

impl<S: Arithmetic> SweptBox<S> {
    /// A line this near to parallel with an axis's slabs is tilted, which keeps its inverse
    /// direction finite.
    const LEAST_SLOPE: i32 = UNIT_ONE >> 14;

    /// For a box that reaches `extent` each way from its centre, and goes no farther than `length`.
    #[inline]
    pub fn new(origin: Point, direction: Dir<S>, extent: Point, length: S) -> Self {
        let inverse_direction = direction.map(|slope| {
            let inverse = S::reciprocal(slope.abs().max(Real::from_raw(Self::LEAST_SLOPE)));
            if S::IS_FLOAT {
                // A comparison would become a branch, which could not be predicted.
                let [inverse, slope]: [f32; 2] = [cast(inverse), cast(slope)];
                return cast(inverse.copysign(slope));
            }
            if slope < S::Unit::ZERO { -inverse } else { inverse }
        });
        let extent = extent + Point::splat(Self::slack(length.to_raw()));
        Self { origin, direction, extent, inverse_direction }
    }

    /// The extent with as much slack again. A test that uses it, and whose rounding moves the line by
    /// less than the slack, enters every box no later than [`Self::clip`] does.
    #[inline]
    pub(super) fn padded_extent(&self, length: i32) -> Point {
        self.extent + Point::splat(Self::slack(length))
    }

    /// Twice the drift that the tilt can cause over a length, and a millimetre.
    #[inline]
    fn slack(length: i32) -> i32 {
        (length >> 13) + (METRE >> 10)
    }

    /// The centre after `distance`, which is no more than its length.
    #[inline]
    pub fn at(&self, distance: S) -> Point {
        self.origin + self.direction.offset(distance)
    }

    /// The box around all that it covers up to a distance.
    #[inline]
    pub fn bounds(&self, distance: S) -> Aabb {
        Aabb::between(self.origin, self.at(distance)).expanded(self.extent)
    }

    /// The distances, within `0..=limit`, between which it meets a box.
    pub fn clip(&self, bounds: &Aabb, limit: S) -> Option<(S, S)> {
        let (mut near, mut far) = (S::ZERO, limit);
        for axis in 0..3 {
            let (origin, extent) = (self.origin.components()[axis], self.extent.components()[axis]);
            let inverse_direction = self.inverse_direction.components()[axis];
            let distance = |at: i32| S::narrow(S::from_raw(at - origin).wide(inverse_direction));
            let low = distance(bounds.min.components()[axis] - extent);
            let high = distance(bounds.max.components()[axis] + extent);
            let (first, last) = if low < high { (low, high) } else { (high, low) };
            (near, far) = (near.max(first), far.min(last));
        }
        (near <= far).then_some((near, far))
    }
}
