//! Quick, one-sided tests between ellipsoids. Each may fail to prove what is so, and never proves
//! what is not.

use bytemuck::{Pod, Zeroable};

use crate::math::{
    Arithmetic, Dir, I32, LEAST_DIVISOR, METRE, MinMax, Point, Real, Rotation, Vec3,
};

/// An ellipsoid, as a blob stores it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Ellipsoid {
    /// Its centre.
    pub centre: [I32; 3],
    /// Its least radius.
    pub least: I32,
    /// Its axes. Each of an outer one is as long as its radius, and each of an inner one as
    /// [`Self::INNER_SCALE`] times `least` over its radius.
    pub axes: [[I32; 3]; 3],
}

impl Ellipsoid {
    /// The length of the axis along which an inner ellipsoid is thinnest.
    pub const INNER_SCALE: i32 = 1024 * METRE;

    /// The gap on the line between the centres of two, of which `other` is rotated and then moved.
    /// Outer ones leave a slab of that width clear across the line, if it is positive. Inner ones
    /// share a point of the line, if it is negative.
    pub(crate) fn gap<S: Arithmetic>(
        &self,
        other: &Self,
        rotation: &Rotation<S>,
        offset: Point,
        are_inner: bool,
    ) -> S {
        let between = rotation.apply(Point::load(&other.centre).metres::<S>())
            + offset.seen_from(&Point::load(&self.centre));
        let (direction, distance) = between.normalize();
        let between_cores = distance - S::from_raw(self.least.get() + other.least.get());
        if between_cores <= S::ZERO {
            return between_cores;
        }
        distance
            - self.reach::<S>(direction, are_inner)
            - other.reach::<S>(rotation.undo(direction), are_inner)
    }

    /// How far from its centre its surface is in a direction, if it is an inner one, and otherwise
    /// its tangent plane with that normal.
    fn reach<S: Arithmetic>(&self, direction: Dir<S>, is_inner: bool) -> S {
        let length =
            Vec3::from(self.axes).map(|axis| Point::load(&axis).height::<S>(direction)).length();
        if !is_inner {
            return length;
        }
        let share = length.fraction_of(S::from_raw(Self::INNER_SCALE));
        S::from_raw(self.least.get()).over(share.max(S::Unit::from_raw(LEAST_DIVISOR)))
    }
}
