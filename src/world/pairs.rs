//! Which pairs of movers are near enough to be worth a test, and what they are to each other.

use super::definition::extent_of;
use super::mover::{MAX_MOVERS, Mover};
use super::{Contents, Flags};
use crate::math::lanes::cells_near;
use crate::math::{Bounds, Point, Scalar, bits};

/// For each slot, a set of higher slots.
pub(super) type Pairs = [u32; MAX_MOVERS];

/// What two movers do when they overlap.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meeting {
    Nothing,
    Touch,
    Bump,
}

impl Mover {
    /// The flag of the movers that block its kind.
    #[inline]
    pub(super) fn blocked_by(&self) -> Flags {
        if self.has(Flags::IS_PLAYER) { Flags::BLOCK_PLAYERS } else { Flags::BLOCK_ACTORS }
    }

    /// Whether each one's mask has the other's layer, and neither ignores the other.
    #[inline]
    pub(super) fn notices(&self, slot: usize, other: &Self, other_slot: usize) -> bool {
        let ignored =
            (self.ignore >> (other_slot % MAX_MOVERS) | other.ignore >> (slot % MAX_MOVERS)) & 1;
        self.mask & other.layer != 0 && other.mask & self.layer != 0 && ignored == 0
    }
}

impl<S: Scalar> Contents<'_, S> {
    fn meeting(&self, i: usize, j: usize) -> Meeting {
        let (a, b) = (self.mover(i), self.mover(j));
        if !a.notices(i, b, j) {
            Meeting::Nothing
        } else if a.has(b.blocked_by()) && b.has(a.blocked_by()) {
            Meeting::Bump
        } else {
            Meeting::Touch
        }
    }

    /// The pairs that meet in that way, and whose boxes meet when each may be as far as
    /// `wander(slot)` from its centre. Says whether there are any.
    ///
    /// Each mover's X and Z are coded in a byte each, in cells so large that only movers within seven
    /// of each other can meet. Codes wrap, which only lets a few more pairs through to the boxes.
    #[inline(never)]
    pub(super) fn find_pairs(&self, meeting: Meeting, wander: &Pairs, pairs: &mut Pairs) -> bool {
        let (mut actors, mut widest) = (0_u32, 3);
        for slot in bits(self.core.sets.movers & !self.core.sets.platforms) {
            let mover = self.mover(slot);
            actors |= u32::from(mover.has(Flags::COLLIDE_ACTORS)) << slot;
            widest = widest.max((mover.size.x + mover.size.z) as u32 + wander[slot]);
        }
        let (shift, mut cells) = (32 - (widest / 3).leading_zeros(), [[0; MAX_MOVERS]; 2]);
        for slot in 0..MAX_MOVERS {
            let Point { x, z, .. } = self.mover(slot).centre;
            (cells[0][slot], cells[1][slot]) = ((x >> shift) as u8, (z >> shift) as u8);
            pairs[slot] = 0;
        }
        let mut any = false;
        for j in bits(actors) {
            for i in bits(cells_near(&cells, j) & actors) {
                let (a, b) = (self.mover(i), self.mover(j));
                let reach =
                    extent_of(a.size + b.size) + Point::splat((wander[i] + wander[j]) as i32);
                if Bounds::around(Point::ZERO, reach).has(a.centre - b.centre)
                    && self.meeting(i, j) == meeting
                {
                    pairs[i] |= 1 << j;
                    any = true;
                }
            }
        }
        any
    }
}
