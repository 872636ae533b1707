//! A point against a plane.

use super::placed::is_place;
use crate::math::{METRE, Scalar, Vec3, WORLD_LIMIT, micrometres};
use crate::status::{Error, require};

/// A point this near a plane is on it.
const THICKNESS: i32 = micrometres(100);

/// The points `p` with `normal · p = offset`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Plane<S> {
    /// Of length one. It points to the side that is before the plane.
    pub normal: Vec3<S>,
    /// The plane's distance from the origin along the normal.
    pub offset: S,
}

/// Where a point is with respect to a plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Side {
    /// On the side that the normal points away from.
    Behind,
    /// Within 0.1 mm of it.
    On,
    /// On the side that the normal points to.
    Before,
}

impl<S: Scalar> Plane<S> {
    /// Which side a point is on. A number that is not finite, a length past 16,000 m or a part of
    /// the normal past 2 is [`Error::OutOfRange`].
    pub fn side(&self, point: Vec3<S>) -> Result<Side, Error> {
        let is_normal = self.normal.components().iter().all(|part| part.is_within(2 * METRE));
        require(
            is_place(&point) && is_normal && self.offset.is_within(WORLD_LIMIT),
            Error::OutOfRange,
        )?;
        let height = S::narrow(self.normal.wide_dot(point) - self.offset.wide(S::from_raw(METRE)));
        Ok(if height.abs() <= S::from_raw(THICKNESS) {
            Side::On
        } else if height < S::ZERO {
            Side::Behind
        } else {
            Side::Before
        })
    }
}
