//! The bodies that are judged: each is a convex core, grown by a radius.

use crate::Point;
use crate::vector::Vector;

/// A convex body. The round ones stand upright, and their place is their lowest point.
#[derive(Clone, Debug, PartialEq)]
pub enum Body {
    /// An upright capsule.
    Capsule {
        /// Its radius.
        radius: f64,
        /// Its whole height, caps included.
        height: f64,
    },
    /// An upright cylinder, placed by the middle of its base.
    Cylinder {
        /// Its radius.
        radius: f64,
        /// Its height.
        height: f64,
    },
    /// A sphere.
    Sphere {
        /// Its radius.
        radius: f64,
    },
    /// The convex hull of these points. Its place is added to them, so give `[0.0; 3]` when they
    /// are in world space already.
    Hull(Vec<Point>),
}

impl Body {
    /// How far the surface lies outside the core.
    pub(crate) fn rounding(&self) -> f64 {
        match *self {
            Self::Capsule { radius, .. } | Self::Sphere { radius } => radius,
            Self::Cylinder { .. } | Self::Hull(_) => 0.0,
        }
    }

    /// The point of the core that lies farthest toward `direction`, relative to the body's place.
    pub(crate) fn support(&self, direction: Vector) -> Vector {
        let [x, y, z] = direction.0;
        match *self {
            Self::Capsule { radius, height } if y > 0.0 => {
                Vector([0.0, radius.max(height - radius), 0.0])
            }
            Self::Capsule { radius, .. } | Self::Sphere { radius } => Vector([0.0, radius, 0.0]),
            Self::Cylinder { radius, height } => {
                let rim = Vector([x, 0.0, z]).unit().unwrap_or(Vector::ZERO) * radius;
                rim + Vector([0.0, if y > 0.0 { height } else { 0.0 }, 0.0])
            }
            Self::Hull(ref points) => direction.farthest(points.iter().copied().map(Vector)),
        }
    }

    /// A point in the middle of the body, relative to its place.
    pub(crate) fn centre(&self) -> Vector {
        match *self {
            Self::Capsule { height, .. } | Self::Cylinder { height, .. } => {
                Vector([0.0, height / 2.0, 0.0])
            }
            Self::Sphere { radius } => Vector([0.0, radius, 0.0]),
            Self::Hull(ref points) => {
                points.iter().fold(Vector::ZERO, |sum, &point| sum + Vector(point))
                    * (1.0 / points.len() as f64)
            }
        }
    }
}
