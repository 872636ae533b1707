//! What the game says about an upright mover.

use super::checks::{MAX_REACH, MIN_RADIUS, checked_number};
use super::settings::Settings;
use crate::math::{Scalar, Vec3, millimetres};
use crate::shape::UprightSize;
use crate::status::{Error, require};

/// The radius and height of the default character.
pub const CHARACTER: [i32; 2] = [millimetres(400), millimetres(1800)];

/// A shape that stands upright and never turns. It is placed by its lowest point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[repr(u32)]
pub enum Shape<S> {
    /// A sphere.
    Sphere {
        /// From 1 mm to 128 m.
        radius: S,
    } = 1,
    /// A capsule.
    Capsule {
        /// From 1 mm to 128 m.
        radius: S,
        /// From end to end: at least twice the radius, and at most 256 m.
        height: S,
    },
    /// A cylinder.
    Cylinder {
        /// From 1 mm to 128 m.
        radius: S,
        /// From 2 mm to 256 m.
        height: S,
    },
}

impl<S: Scalar> Shape<S> {
    /// The shape with that stored form.
    pub(crate) fn of(size: UprightSize) -> Self {
        let (radius, height) = (S::from_raw(size.radius()), S::from_raw(2 * size.lift()));
        match size {
            UprightSize { disc_radius: 0, half_height: 0, .. } => Self::Sphere { radius },
            UprightSize { disc_radius: 0, .. } => Self::Capsule { radius, height },
            _ => Self::Cylinder { radius, height },
        }
    }

    /// Its stored form, if its numbers are in range.
    pub(crate) fn size(&self) -> Result<UprightSize, Error> {
        let checked = |radius: S| checked_number(radius, MIN_RADIUS, MAX_REACH);
        let half =
            |height: S| Ok((checked_number(height, 2 * MIN_RADIUS - 1, 2 * MAX_REACH)? + 1) / 2);
        match *self {
            Self::Sphere { radius } => Ok(UprightSize::sphere(checked(radius)?)),
            Self::Capsule { radius, height } => {
                let convex_radius = checked(radius)?;
                let half_height = half(height)? - convex_radius;
                require(half_height >= 0, Error::OutOfRange)?;
                Ok(UprightSize { disc_radius: 0, half_height, convex_radius })
            }
            Self::Cylinder { radius, height } => Ok(UprightSize {
                disc_radius: checked(radius)?,
                half_height: half(height)?,
                convex_radius: 0,
            }),
        }
    }
}

/// A mover to add to a world. The default is a character at the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[repr(C)]
pub struct MoverDef<S> {
    /// Its lowest point.
    pub position: Vec3<S>,
    /// In m/s, within ±2,000 on each axis.
    pub velocity: Vec3<S>,
    /// Its shape (a capsule of radius 0.4 and height 1.8).
    pub shape: Shape<S>,
    /// How it behaves.
    pub settings: Settings<S>,
}

impl<S: Scalar> MoverDef<S> {
    /// The default character, with its lowest point at `position`.
    pub fn at(position: Vec3<S>) -> Self {
        let (radius, height) = (S::from_raw(CHARACTER[0]), S::from_raw(CHARACTER[1]));
        Self {
            position,
            velocity: Vec3::ZERO,
            shape: Shape::Capsule { radius, height },
            settings: Settings::default(),
        }
    }
}

impl<S: Scalar> Default for MoverDef<S> {
    fn default() -> Self {
        Self::at(Vec3::ZERO)
    }
}
