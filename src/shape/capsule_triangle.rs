//! An upright capsule, or a sphere, against the edges of a triangle.

use super::{Separation, Upright};
use crate::math::simd::{Lanes, any_over, clamp, fraction, splat};
use crate::math::{Arithmetic, Corners, Number, Vec3, millimetres};

/// Nearer than this, the rounding of the closest point tilts the normal enough to matter.
const NEAR: i32 = millimetres(100);
/// No rounding brings a point of an edge that is this far below a capsule's axis level with it.
const UNDERFOOT: i32 = millimetres(2);

/// The separation from the nearest edge. Its normal is zero if the capsule's axis touches one.
pub fn to_edges<S: Arithmetic>(capsule: &Upright<S>, corners: &Corners<S>) -> Separation<S> {
    let (offset, nearest) = corners.shortest(|start, end| to_axis(capsule.half_height, start, end));
    let (normal, distance) = offset.normalize();
    let mut found = Separation { normal, distance: distance - capsule.convex_radius };
    if distance < S::from_raw(NEAR) {
        // Beside an edge the normal is square to it. At a corner it is far from square, and stays.
        let (along, _) = &(corners.point(nearest + 1) - corners.point(nearest)).normalize();
        let tilt = found.normal.dot(*along);
        if distance.times(tilt.abs()) < S::from_raw(8) {
            found.normal = found.normal.plus(*along, -tilt).normalize().0;
        }
    }
    found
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
