//! Sweeping any convex shape against another, given only their separation.

use super::Separation;
use crate::math::{Arithmetic, Dir, Real, micrometres, millimetres};

/// A sweep that starts no deeper than this in something only touches it, and may leave or slide.
pub const TOUCHING: i32 = millimetres(1);
/// A sweep has arrived when it is this near.
const ARRIVED: i32 = micrometres(45);
/// The most steps of a sweep. Even one that grazes quarters its gap with each.
const ROUNDS: usize = 24;
/// A sweep that closes more slowly than this, in Q2.30, is sliding along.
pub(super) const SLIDING: i32 = 1 << 14;

/// Where a sweep first meets something.
#[derive(Clone, Copy, Debug)]
pub struct Impact<S: Arithmetic> {
    /// How far it went.
    pub distance: S,
    /// Points from what it met toward it.
    pub normal: Dir<S>,
    /// Whether it started inside.
    pub inside: bool,
}

/// Moves along `direction` from `start` to at most `limit`, each time as far as the separating
/// plane allows. `separation` gives that plane after a distance.
#[inline(never)]
pub fn advance<S: Arithmetic>(
    direction: Dir<S>,
    (start, limit): (S, S),
    separation: &mut dyn FnMut(S) -> Separation<S>,
) -> Option<Impact<S>> {
    let mut distance = start;
    for round in 1..ROUNDS + 1 {
        let Separation { normal, distance: gap } = separation(distance);
        let closing = -direction.along(normal);
        let inside = distance == S::ZERO && gap < -S::from_raw(TOUCHING);
        // A shape that arrives just as it stops closing has brushed past, which is no hit.
        if !inside
            && (closing < S::Unit::from_raw(SLIDING) || gap > (limit - distance).times(closing))
        {
            return None;
        }
        if gap <= S::from_raw(ARRIVED) || round == ROUNDS {
            return Some(Impact { distance, normal, inside });
        }
        distance = (distance + gap.over(closing)).lesser(limit);
    }
    None
}
