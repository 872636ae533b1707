//! An upright capsule, or a sphere, against the edges of a triangle.

use super::{Separation, Triangle, Upright};
use crate::math::{Arithmetic, Corners, Number, Trio, Vec3, millimetres};

/// Nearer than this, the rounding of the closest point tilts the normal enough to matter.
const NEAR: i32 = millimetres(100);

/// The separation from the nearest edge, unless the capsule's axis touches one.
#[inline(never)]
pub fn to_edges<S: Arithmetic>(
    capsule: &Upright<S>,
    triangle: &Triangle<S>,
) -> Option<Separation<S>> {
    let edges = triangle.corners.map(|axis| axis.next() - axis);
    let offsets = from_axis(capsule.half, &triangle.corners, &edges);
    let squares = offsets.map(|axis| axis.wide(axis));
    let nearest = (squares.x + squares.y + squares.z).least();
    let (toward, distance) = offsets.point(nearest).split()?;
    let mut normal = -toward;
    if distance < S::from_raw(NEAR)
        && let Some((along, _)) = edges.point(nearest).split()
    {
        // Beside an edge the normal is square to it. At a corner it is far from square, and stays.
        let tilt = normal.along(along);
        if distance.times(tilt.magnitude()) < S::from_raw(8) {
            normal = (normal - along.by(tilt)).split().map_or(normal, |(square, _)| square);
        }
    }
    Some(Separation { normal, distance: distance - capsule.round })
}

/// The shortest offset from the Y axis, within `half` of the origin, to each edge.
///
/// Seen from above the axis is a point, which gives a first place on the edge. That picks a place
/// on the axis, and that the true place on the edge.
#[inline]
fn from_axis<S: Arithmetic>(half: S, starts: &Corners<S>, edges: &Corners<S>) -> Corners<S> {
    let on_axis = |y: Trio<S>| y.greater(Trio::splat(-half)).lesser(Trio::splat(half));
    let approach = -(starts.x.wide(edges.x) + starts.z.wide(edges.z));
    let flat_square = edges.x.wide(edges.x) + edges.z.wide(edges.z);
    let level = on_axis(starts.y + edges.y.times(Trio::<S>::fraction(approach, flat_square)));
    let fraction = Trio::<S>::fraction(
        approach + (level - starts.y).wide(edges.y),
        flat_square + edges.y.wide(edges.y),
    );
    let points = starts.zip(*edges, |start, edge| start + edge.times(fraction));
    Vec3 { y: points.y - on_axis(points.y), ..points }
}
