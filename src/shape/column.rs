//! A quick, generous test of a triangle against all the places that an upright may move to.

use super::Upright;
use crate::math::{Arithmetic, Bounds, Corners, Number, Real, Trio, thousandths};

/// An upright cylinder with a rounded coat, anywhere.
#[derive(Clone, Copy, Debug, Default)]
pub struct Column<S> {
    x: S,
    z: S,
    bottom: S,
    top: S,
    disc: S,
    coat: S,
}

impl<S: Arithmetic> Column<S> {
    /// The column that holds a body and its skin after any move in a box.
    #[inline]
    pub fn around(body: &Upright<S>, skin: S, moves: &Bounds) -> Self {
        let (middle, size) = (moves.min + moves.max, moves.max - moves.min);
        let across = size.x.max(size.z);
        Self {
            x: S::from_raw(middle.x / 2),
            z: S::from_raw(middle.z / 2),
            bottom: S::from_raw(moves.min.y) - body.half,
            top: S::from_raw(moves.max.y) + body.half,
            disc: S::from_raw(across - across / 4 + 2) + body.disc,
            coat: body.round + skin,
        }
    }

    /// Whether, seen from above, it lies beside a triangle. At the heights that the
    /// triangle has it may be much thinner than at its waist, which rules out most of a floor.
    #[inline]
    pub fn misses(&self, corners: &Corners<S>) -> bool {
        let (lowest, highest) = corners.y.range();
        let beyond = (lowest - self.top).greater(self.bottom - highest).greater(S::ZERO);
        if beyond > self.coat {
            return true;
        }
        // The tangent to the coat four fifths of the way down it, which is where a floor usually is.
        let third = |length: S| length.times(S::Unit::from_raw(thousandths(334)));
        let slack = self.coat - beyond;
        let radius = self.disc + (slack + third(slack + self.coat)).lesser(self.coat);
        let (x, z) = (corners.x - Trio::splat(self.x), corners.z - Trio::splat(self.z));
        let (along_x, along_z) = (x.next() - x, z.next() - z);
        // No shorter than each edge, and at most an eighth longer.
        let (run_x, run_z) = (along_x.magnitude(), along_z.magnitude());
        let reach = (run_x.greater(run_z) + run_x.lesser(run_z).half()).wide(Trio::splat(radius));
        // Square to each edge, the triangle spans from nothing to twice its area.
        let side = x.wide(along_z) - z.wide(along_x);
        let area = (along_x.wide(along_z.next()) - along_z.wide(along_x.next())).half();
        ((side - area).magnitude() - area.magnitude() - reach).any_over(S::Wide::ZERO)
    }
}
