//! Sweeping any convex shape against another, given only their separation.

use super::Separation;
use crate::math::{Arithmetic, Dir, Real, Vec3, micrometres, millimetres};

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

impl<S: Arithmetic> Impact<S> {
    /// A sweep that has met nothing yet, and goes that far.
    pub const fn within(distance: S) -> Self {
        Self { distance, normal: Vec3::ZERO, inside: false }
    }

    /// Sweeps along `way` from `distance`, each time as far as the separating plane allows, and takes
    /// the place of this impact if it meets something sooner. `separation` gives that plane after a
    /// distance.
    pub fn advance(
        &mut self,
        way: &Dir<S>,
        mut distance: S,
        mut separation: impl FnMut(S) -> Separation<S>,
    ) -> bool {
        let mut rounds = ROUNDS;
        loop {
            rounds -= 1;
            if let Some(is_met) = self.close_in(way, &separation(distance), &mut distance, rounds) {
                return is_met;
            }
        }
    }

    /// One round of that, with some more left. If it is the last, it says whether anything was met.
    fn close_in(
        &mut self,
        way: &Dir<S>,
        apart: &Separation<S>,
        distance: &mut S,
        rounds: usize,
    ) -> Option<bool> {
        let (Separation { normal, distance: gap }, gone) = (apart, *distance);
        let closing = -way.dot(*normal);
        let inside = gone == S::ZERO && *gap < -S::from_raw(TOUCHING);
        // A shape that arrives just as it stops closing has brushed past, which is no hit.
        let most = (self.distance - gone).times(closing);
        if !inside && (closing < S::Unit::from_raw(SLIDING) || *gap > most) {
            return Some(false);
        }
        if *gap <= S::from_raw(ARRIVED) || rounds == 0 {
            (self.distance, self.normal, self.inside) = (gone, *normal, inside);
            return Some(true);
        }
        *distance = (gone + gap.over(closing)).min(self.distance);
        None
    }
}
