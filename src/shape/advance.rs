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
    #[inline(always)]
    pub const fn within(distance: S) -> Self {
        Self { distance, normal: Vec3::ZERO, inside: false }
    }

    /// Sweeps along `way` from `distance`, each time as far as the separating plane allows, and takes
    /// the place of this impact if it meets something sooner. `separation` gives that plane after a
    /// distance.
    #[inline(never)]
    pub fn advance(
        &mut self,
        way: &Dir<S>,
        mut distance: S,
        separation: &mut dyn FnMut(S) -> Separation<S>,
    ) -> bool {
        for round in (0..ROUNDS).rev() {
            let Separation { normal, distance: gap } = &separation(distance);
            let closing = -way.along(*normal);
            let inside = distance == S::ZERO && *gap < -S::from_raw(TOUCHING);
            // A shape that arrives just as it stops closing has brushed past, which is no hit.
            let most = (self.distance - distance).times(closing);
            if !inside && (closing < S::Unit::from_raw(SLIDING) || *gap > most) {
                break;
            }
            if *gap <= S::from_raw(ARRIVED) || round == 0 {
                (self.distance, self.normal, self.inside) = (distance, *normal, inside);
                return true;
            }
            distance = (distance + gap.over(closing)).lesser(self.distance);
        }
        false
    }
}
