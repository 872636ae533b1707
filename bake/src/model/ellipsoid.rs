//! Storing the ellipsoids. Each is scaled as a whole, so that it keeps its side of the parts.

use glam::DVec3;
use jostle::format::{Ellipsoid, I32, METRE, UNIT_ONE};

use super::parts::Rounded;
use super::{direction, point, stored, vector};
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
    let growth = f64::from(parts.rounding + 1) / radii.min_element();
    record(fitted, (radii * (farthest + growth)).ceil())
}

/// The fitted ellipsoid, shrunk. In a very thin model it is a point, which proves nothing.
pub(super) fn inner(fitted: &fit::Ellipsoid) -> Ellipsoid {
    let radii = DVec3::from(fitted.radii) * f64::from(METRE);
    record(fitted, (radii * (1.0 - INSET / radii.min_element()).max(0.0)).floor())
}

fn record(fitted: &fit::Ellipsoid, radii: DVec3) -> Ellipsoid {
    let (least, radii) = (radii.min_element() as u64, radii.to_array().map(|radius| radius as u64));
    let share = |radius: u64| (least << 30).div_ceil(radius.max(1)).clamp(1, UNIT_ONE as u64);
    let store = |value: u64| I32::new(value.try_into().unwrap_or(i32::MAX));
    Ellipsoid {
        centre: stored(point(fitted.centre)),
        axes: fitted.axes.map(|axis| stored(direction(axis))),
        radii: radii.map(store),
        least: store(least),
        shares: radii.map(share).map(store),
    }
}
