//! One side of a region: a plane that holds a mover from an obstacle.

use super::obstacle::{Class, Source};
use super::solver::SLACK;
use crate::math::{Arithmetic, Dir, Fraction, Number, Vec3, micrometres, millimetres, thousandths};

/// A corner this far in front of a plane still counts as behind it: baking bends a flat floor so.
pub const FLATNESS: i32 = micrometres(250);
/// A mover that is this far into its skin is left there. Pushing it out would make it creep.
pub const SETTLED: i32 = 2 * FLATNESS;
/// An obstacle that is farther than this from the skin is not touched.
pub const REMOTE: i32 = millimetres(15);
/// Ground that leans less than 45 degrees, as the Y of its normal in Q2.30, never lifts a run by more than its length.
pub const GENTLE: i32 = thousandths(707);
/// The farthest that rounding may take a mover into another.
const MOVER_OVERLAP: i32 = millimetres(1);

/// The part of an obstacle that a plane stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// A flat face.
    Face,
    /// An edge or corner of a face that could be stood on, such as the nose of a stair.
    Nosing,
    /// Any other edge or corner, or a curved surface.
    Edge,
}

/// What a surface is to a mover, by its slope limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slope {
    Ground,
    Wall,
    Ceiling,
}

/// One side of a region.
#[derive(Clone, Copy, Debug)]
pub struct Plane<S: Arithmetic> {
    /// Points toward the mover.
    pub normal: Dir<S>,
    /// How far the mover's skin is from it.
    pub gap: S,
    /// Whatever reaches no farther than this along the normal, from the mover's centre, needs no plane
    /// of its own. That is what makes seams vanish.
    pub hides: S,
    pub source: Source,
    pub slope: Slope,
    pub feature: Feature,
    /// Whether it is that of an edge or curve that the mover doesn't touch yet, and may never come to.
    pub is_remote: bool,
    /// The part of the mover that it was found for, unless it was for all of the mover.
    pub part: Option<u8>,
}

impl<S: Arithmetic> Plane<S> {
    /// How far the mover may go toward it, and get no deeper into its skin.
    pub fn room(&self) -> S {
        self.gap.positive()
    }

    /// The room that is left after a move.
    pub fn room_after(&self, offset: Vec3<S>) -> S {
        self.room() + offset.dot(self.normal)
    }

    pub fn is_touched(&self) -> bool {
        self.gap <= S::from_raw(SETTLED)
    }

    /// Whether the mover is deeper into its skin than rounding would leave it.
    pub fn is_in_skin(&self) -> bool {
        self.gap < -S::from_raw(SETTLED) && !self.is_mover()
    }

    pub fn is_mover(&self) -> bool {
        self.source.class == Class::Mover
    }

    /// Whether a move goes toward it at all. Even the part of a unit that fixed point rounds away would add up.
    pub fn closes(&self, offset: Vec3<S>) -> bool {
        offset.wide_dot(bytemuck::must_cast(self.normal)) < S::Wide::ZERO
    }

    /// How far past it a mover may go, when that much of its skin may be given up.
    pub fn tolerance(&self, of_skin: S) -> S {
        if self.is_mover() { of_skin.min(S::from_raw(MOVER_OVERLAP)) } else { of_skin }
    }

    /// The share of a move that leaves half the skin before it, or as much as there is now. Moves are
    /// solved for the whole skin; were they also judged by it, rounding would freeze a mover that touches.
    pub fn safe_share(&self, offset: Vec3<S>, skin: S) -> S::Unit {
        let mut room = self.gap + self.tolerance(skin.half());
        if self.is_mover() {
            // Movers that overlap would otherwise stick to each other.
            room = room.max(S::from_raw(2 * SLACK));
        }
        let closing = -offset.dot(self.normal);
        let is_free = if room > S::ZERO { closing <= room } else { !self.closes(offset) };
        if is_free { S::Unit::ONE } else { (room - S::from_raw(SLACK)).fraction_of(closing.abs()) }
    }
}
