//! Storing the ellipsoids. Each is scaled as a whole, so that it keeps its side of the parts.

use glam::DVec3;
use jostle::internal::{Ellipsoid, I32, METRE};

use super::parts::Rounded;
use super::stored::{point, stored, vector};
use crate::fit;

/// The inner ellipsoid keeps this many units inside the parts: 0.25 mm, which is more than the
/// runtime's rounding.
const INSET: f64 = 16.0;

/// The fitted ellipsoid, scaled until it holds the rounded parts.
pub(super) fn outer(fitted: &fit::Ellipsoid, parts: &Rounded) -> Ellipsoid {
    let (centre, radii) = (point(fitted.centre), DVec3::from(fitted.radii) * f64::from(METRE));
    let scale = |&corner| {
        let along = fitted.axes.map(|axis| vector(corner - centre).dot(axis.into()));
        (DVec3::from(along) / radii).length()
    };
    let farthest = parts.corners.iter().flatten().map(scale).fold(0.0, f64::max);
    // Two of these units cover the rounding of its axes.
    let growth = f64::from(parts.rounding + 3) / radii.min_element();
    let radii = radii * (farthest + growth);
    record(fitted, radii.min_element(), radii)
}

/// The fitted ellipsoid, shrunk. In a very thin model it is a point, which proves nothing.
pub(super) fn inner(fitted: &fit::Ellipsoid) -> Ellipsoid {
    let radii = DVec3::from(fitted.radii) * f64::from(METRE);
    let least = radii.min_element();
    record(fitted, least - INSET, f64::from(Ellipsoid::INNER_SCALE) * least / radii)
}

fn record(fitted: &fit::Ellipsoid, least: f64, lengths: DVec3) -> Ellipsoid {
    let axis = |index: usize| DVec3::from(fitted.axes[index]) * lengths[index];
    Ellipsoid {
        centre: stored(point(fitted.centre)),
        least: I32::new(least.max(0.0) as i32),
        axes: [0, 1, 2]
            .map(|index| axis(index).to_array().map(|part| I32::new(part.round() as i32))),
    }
}
