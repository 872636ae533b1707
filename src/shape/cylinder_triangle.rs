//! An upright cylinder against the edges of a triangle.
//!
//! The distance from a rim to an edge has no closed form, so each edge gives a direction by a short
//! search. The gap along it is then measured against all three corners, so however rough the
//! direction is, the plane truly separates.

use super::{Separation, Triangle, Upright};
use crate::math::{Arithmetic, Dir, Number, Real, Vec3};

/// The most halvings of an edge. Most searches end after two or three.
const ROUNDS: usize = 16;
/// A search ends when it has the distance to within this many stored units.
const CLOSE_ENOUGH: i32 = 3;

/// The widest gap along the direction of any edge's nearest point.
#[inline(never)]
pub fn to_edges<S: Arithmetic>(
    cylinder: &Upright<S>,
    triangle: &Triangle<S>,
) -> Option<Separation<S>> {
    let [a, b, c] = triangle.corners.points();
    let mut best: Option<Separation<S>> = None;
    for (start, end) in [(a, b), (b, c), (c, a)] {
        let toward = toward_edge(cylinder, start, end);
        let nearest = a.along(toward).lesser(b.along(toward)).lesser(c.along(toward));
        let distance = nearest - cylinder.reach(toward);
        if best.is_none_or(|best| distance > best.distance) {
            best = Some(Separation { normal: -toward, distance });
        }
    }
    best
}

/// A place on the edge, and how the distance from the cylinder changes there.
#[derive(Clone, Copy)]
struct Sample<S: Arithmetic> {
    at: S,
    separation: Separation<S>,
    slope: S::Unit,
}

/// The direction from the cylinder to the nearest point of an edge.
///
/// The distance is convex along the edge. Its tangents at two places, one falling and one rising,
/// cross below its least value, at the next place to try.
fn toward_edge<S: Arithmetic>(cylinder: &Upright<S>, start: Vec3<S>, end: Vec3<S>) -> Dir<S> {
    let (along, length) = (end - start).split().unwrap_or_default();
    let sample = |at: S| {
        let separation = cylinder.to_point(start + along.by(at));
        Sample { at, separation, slope: separation.normal.along(along) }
    };
    let mut low = sample(S::ZERO);
    if low.slope >= S::Unit::ZERO {
        return low.separation.normal;
    }
    let mut high = sample(length);
    if high.slope <= S::Unit::ZERO {
        return high.separation.normal;
    }
    for _ in 0..ROUNDS {
        let (span, turn) = (high.at - low.at, high.slope.half() - low.slope.half());
        let lead = low.separation.distance - high.separation.distance + span.times(high.slope);
        let step = span.times(lead.half().fraction_of(span.times(turn)));
        let next = sample(low.at + step);
        let floor = low.separation.distance + step.times(low.slope);
        *(if next.slope < S::Unit::ZERO { &mut low } else { &mut high }) = next;
        if next.separation.distance - floor <= S::from_raw(CLOSE_ENOUGH)
            || next.slope == S::Unit::ZERO
        {
            break;
        }
    }
    // The blend of the two normals that is square to the edge.
    let share = (-low.slope).half().fraction_of(high.slope.half() - low.slope.half());
    let (from, to) = (low.separation.normal, high.separation.normal);
    let blend = from - from.times(share) + to.times(share);
    (blend - along.by(blend.along(along))).split().map_or(to, |(direction, _)| direction)
}
