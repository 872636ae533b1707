//! An upright capsule, or a sphere, against the edges of a triangle.

use super::{Separation, Triangle, Upright};
use crate::math::{Arithmetic, Number, Vec3, millimetres};

/// Nearer than this, the rounding of the closest point tilts the normal enough to matter.
const NEAR: i32 = millimetres(100);

/// The separation from the nearest edge, unless the capsule's axis touches one.
#[inline(never)]
pub fn to_edges<S: Arithmetic>(
    capsule: &Upright<S>,
    triangle: &Triangle<S>,
) -> Option<Separation<S>> {
    let [a, b, c] = triangle.corners;
    let (starts, edges) = ([a, b, c], [b - a, c - b, a - c]);
    let (mut best, mut least, mut edge) = (Vec3::ZERO, S::Wide::ZERO, Vec3::ZERO);
    for i in 0..3 {
        let offset = from_axis(capsule.half, starts[i], edges[i]);
        let square = offset.dot(offset);
        if i == 0 || square < least {
            (best, least, edge) = (offset, square, edges[i]);
        }
    }
    let (toward, distance) = best.split()?;
    let mut normal = -toward;
    if distance < S::from_raw(NEAR)
        && let Some((along, _)) = edge.split()
    {
        // Beside an edge the normal is square to it. At a corner it is far from square, and stays.
        let tilt = normal.along(along);
        if distance.times(tilt.magnitude()) < S::from_raw(8) {
            normal = (normal - along.by(tilt)).split().map_or(normal, |(square, _)| square);
        }
    }
    Some(Separation { normal, distance: distance - capsule.round })
}

/// The shortest offset from the Y axis, within `half` of the origin, to an edge.
///
/// Seen from above the axis is a point, which gives a first place on the edge. That picks a place
/// on the axis, and that the true place on the edge.
#[inline(always)]
fn from_axis<S: Arithmetic>(half: S, start: Vec3<S>, edge: Vec3<S>) -> Vec3<S> {
    let (approach, flat_square) = (-start.flat_dot(edge), edge.flat_dot(edge));
    let level =
        (start.y + edge.y.times(S::wide_fraction(approach, flat_square))).within(-half, half);
    let fraction = S::wide_fraction(
        approach + (level - start.y).wide(edge.y),
        flat_square + edge.y.wide(edge.y),
    );
    let point = start + edge.times(fraction);
    Vec3::new(point.x, point.y - point.y.within(-half, half), point.z)
}
