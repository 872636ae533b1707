//! An upright capsule, or a sphere, against the edges of a triangle.

use super::{Separation, Upright};
use crate::math::simd::{Lanes, any_over, clamp, fraction, splat};
use crate::math::{Arithmetic, Corners, Number, Real, Vec3, millimetres, thousandths};

/// Rounding tilts no normal by more than this, in Q2.30.
const MOST_TILT: i32 = thousandths(100);
/// No rounding brings a point of an edge that is this far below a capsule's axis level with it.
const UNDERFOOT: i32 = millimetres(2);

/// The separation from the nearest edge. Its normal is zero if the capsule's axis touches one.
pub fn to_edges<S: Arithmetic>(capsule: &Upright<S>, corners: &Corners<S>) -> Separation<S> {
    let offset = corners.shortest(|start, end| to_axis(capsule.half_height, start, end));
    let (normal, distance) = offset.normalize();
    Separation { normal, distance: distance - capsule.convex_radius }
}

/// The same, for a capsule that may be so near that the rounding of the closest point tilts the normal, and
/// would leave the far end of a long edge before the plane.
pub fn to_edges_squarely<S: Arithmetic>(
    capsule: &Upright<S>,
    corners: &Corners<S>,
) -> Separation<S> {
    let Separation { mut normal, distance } = to_edges(capsule, corners);
    let height = |corner: usize| corners.point(corner % 3).dot(normal);
    let lowest = (1..3).fold(0, |low, next| if height(next) < height(low) { next } else { low });
    let (start, end) = (corners.point((lowest + 1) % 3), corners.point((lowest + 2) % 3));
    let (along, _) = (end - start).normalize();
    let tilt = normal.dot(along);
    let is_before = corners.highest(&normal) + capsule.reach(normal) + distance > S::from_raw(1);
    if is_before && tilt.abs() < S::Unit::from_raw(MOST_TILT) {
        normal = normal.plus(along, -tilt).normalize().0;
    }
    Separation { normal, distance }
}

/// The shortest offset to the Y axis, within `half` of the origin, from each edge.
///
/// Seen from above the axis is a point, which gives a first place on the edge. That picks a place
/// on the axis, and that the true place on the edge.
fn to_axis<S: Arithmetic>(half: S, start: Vec3<Lanes<S>>, end: Vec3<Lanes<S>>) -> Vec3<Lanes<S>> {
    let edge = end.zip(start, |end, start| end - start);
    let approach = -(start.x.wide(edge.x) + start.z.wide(edge.z));
    let flat_square = edge.x.wide(edge.x) + edge.z.wide(edge.z);
    // All of an edge underfoot is nearest to the axis's lower end. SIMD has that sooner than a branch.
    let sole = splat(-half - S::from_raw(UNDERFOOT));
    let is_beside = cfg!(jostle_simd) && S::IS_FLOAT
        || any_over::<S>(start.y, sole)
        || any_over::<S>(end.y, sole);
    let on_axis = |y: Lanes<S>| clamp::<S>(y, half);
    let mut level = splat(-half);
    if is_beside {
        level = on_axis(start.y + edge.y.times(fraction::<S>(approach, flat_square)));
    }
    let share =
        fraction::<S>(approach + (level - start.y).wide(edge.y), flat_square + edge.y.wide(edge.y));
    let part = |start: Lanes<S>, edge: Lanes<S>| start + edge.times(share);
    let y = part(start.y, edge.y);
    Vec3::new(-part(start.x, edge.x), on_axis(y) - y, -part(start.z, edge.z))
}
