//! The signed distance between two convex sets. That is the distance from the origin to their
//! Minkowski difference, which is known here only by its support function.

use crate::vector::Vector;
use crate::{Point, polytope, triangle};

/// The search for a distance ends when its two bounds are this close.
const PRECISION: f64 = 1e-8;
const MAX_ROUNDS: usize = 256;

/// The gap between the convex hulls of two point sets, or minus their [`penetration`].
///
/// # Panics
/// If a set is empty.
pub fn signed_distance(a: &[Point], b: &[Point]) -> f64 {
    let farthest = |points: &[Point], way: Vector| way.farthest(points.iter().copied().map(Vector));
    distance(|way| farthest(a, way) - farthest(b, -way), f64::INFINITY)
}

/// The shortest move that parts the convex hulls of two point sets; zero when they are apart.
///
/// # Panics
/// If a set is empty.
pub fn penetration(a: &[Point], b: &[Point]) -> f64 {
    (-signed_distance(a, b)).max(0.0)
}

/// The signed distance from the origin to a convex set, by Gilbert, Johnson and Keerthi's method.
/// Once it is known to be `enough` or more, any such value may be given.
pub(crate) fn distance(support: impl Fn(Vector) -> Vector, enough: f64) -> f64 {
    let mut simplex = [support(Vector::AXES[1]); 3];
    let mut nearest = simplex[0];
    for _ in 0..MAX_ROUNDS {
        let at_most = nearest.length();
        if at_most <= PRECISION {
            break;
        }
        let point = support(-nearest);
        let at_least = point.dot(nearest) / at_most;
        if at_least >= enough || at_most - at_least <= PRECISION {
            return at_most;
        }
        // No progress means that the simplex has closed round the origin, or that rounding has
        // ended the search. The polytope tells which.
        let (next, closer) = nearest_face(simplex, point);
        if closer.square() >= nearest.square() {
            break;
        }
        (simplex, nearest) = (next, closer);
    }
    polytope::depth(&support).map_or(nearest.length(), |depth| -depth)
}

/// Of the triangles that join `point` to an edge of `simplex`, the one nearest the origin, and its
/// nearest point. Corners may repeat.
fn nearest_face([a, b, c]: triangle::Corners, point: Vector) -> (triangle::Corners, Vector) {
    let face = |p, q| ([point, p, q], triangle::nearest([point, p, q]));
    if a == b && b == c {
        return ([point, c, c], triangle::nearest_on_segment(point, c));
    }
    if b == c {
        return face(a, b);
    }
    let others = [face(b, c), face(c, a)].into_iter();
    others
        .fold(face(a, b), |best, next| if next.1.square() < best.1.square() { next } else { best })
}

/// Whether the signed distance along a straight path, from 0 to 1, is anywhere under `limit`. It is
/// convex, so thirds close in on its least value.
pub(crate) fn falls_below(limit: f64, distance: impl Fn(f64) -> f64) -> bool {
    let (mut low, mut high) = (0.0, 1.0);
    (0..60).any(|_| {
        let (early, late) = (low + (high - low) / 3.0, high - (high - low) / 3.0);
        let (at_early, at_late) = (distance(early), distance(late));
        (low, high) = if at_early < at_late { (low, late) } else { (early, high) };
        at_early.min(at_late) < limit
    })
}
