//! An upright cylinder against the edges of a triangle.
//!
//! The distance from a rim to an edge has no closed form, so each edge gives a direction by a short
//! search. The gap along it is then measured against all three corners, so however rough the
//! direction is, the plane truly separates.

use super::{Separation, Upright};
use crate::math::{Arithmetic, Corners, Dir, Fraction, Number, Real, Vec3};

/// The most halvings of an edge. Most searches end after two or three.
const ROUNDS: usize = 16;
/// A search ends when it has the distance to within this many stored units.
const CLOSE_ENOUGH: i32 = 3;

/// The widest gap along the direction of any edge's nearest point.
pub fn to_edges<S: Arithmetic>(cylinder: &Upright<S>, corners: &Corners<S>) -> Separation<S> {
    let mut best = Separation { normal: Vec3::ZERO, distance: -S::FARTHEST };
    for edge in 0..3 {
        let toward = toward_edge(cylinder, corners.point(edge), corners.point(edge + 1));
        let mut nearest = S::FARTHEST;
        for corner in 0..3 {
            nearest = nearest.min(corners.point(corner).dot(toward));
        }
        let distance = nearest - cylinder.reach(toward);
        if distance > best.distance {
            best = Separation { normal: -toward, distance };
        }
    }
    best
}

/// A place on the edge, and how the distance from the cylinder changes there.
#[derive(Clone, Copy)]
struct Sample<S: Arithmetic> {
    separation: Separation<S>,
    at: S,
    slope: S::Unit,
}

impl<S: Arithmetic> Sample<S> {
    const UNKNOWN: [Self; 2] = [Self {
        separation: Separation { normal: Vec3::ZERO, distance: S::ZERO },
        at: S::ZERO,
        slope: S::Unit::ZERO,
    }; 2];
}

/// The direction from the cylinder to the nearest point of an edge.
///
/// The distance is convex along the edge. Its tangents at two places, one falling and one rising,
/// cross below its least value, at the next place to try.
fn toward_edge<S: Arithmetic>(cylinder: &Upright<S>, start: Vec3<S>, end: Vec3<S>) -> Dir<S> {
    let (along, length) = (end - start).normalize();
    let mut ends = Sample::UNKNOWN;
    // The two ends come first. Until both are known, there is no floor under the distance.
    let (mut at, mut floor) = (S::ZERO, -S::FARTHEST);
    for round in 0..ROUNDS + 2 {
        let separation = cylinder.separation_from_point(start.plus(along, at));
        let slope = separation.normal.dot(along);
        // It is nearest at the start if the distance rises from there, and at the end if it still falls.
        let end = usize::from(slope < S::Unit::ZERO);
        if slope == S::Unit::ZERO || round == end {
            return separation.normal;
        }
        ends[end] = Sample { separation, at, slope };
        let [high, low] = &ends;
        if separation.distance <= floor + S::from_raw(CLOSE_ENOUGH) {
            break;
        }
        at = length;
        if round > 0 {
            let (span, turn) = (high.at - low.at, high.slope.half() - low.slope.half());
            let lead = low.separation.distance - high.separation.distance + span.times(high.slope);
            let step = span.times(lead.half().fraction_of(span.times(turn)));
            (at, floor) = (low.at + step, low.separation.distance + step.times(low.slope));
        }
    }
    // The blend of the two normals that is square to the edge.
    let [high, low] = &ends;
    let share = (-low.slope).half().fraction_of(high.slope.half() - low.slope.half());
    let mut blend = low.separation.normal.times(S::Unit::ONE - share);
    blend = blend.plus(high.separation.normal, share);
    blend = blend.plus(along, -blend.dot(along));
    blend.try_normalize().map_or(high.separation.normal, |(square, _)| square)
}
