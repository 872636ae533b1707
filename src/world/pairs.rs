//! Which pairs of movers are near enough to be worth a test, and what they are to each other.

use super::mover::{MAX_MOVERS, Mover};
use super::{Contents, Flags};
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
    /// Each mover's X and Z are coded in one word, in cells so large that only movers within seven
    /// of each other can meet. One subtraction then tests a pair. Codes wrap, which only lets a
    /// few more pairs through to the boxes.
    #[inline(never)]
    pub(super) fn find_pairs(&self, meeting: Meeting, wander: &Pairs, pairs: &mut Pairs) -> bool {
        let (mut slots, mut codes, mut count, mut widest) =
            ([0_u8; MAX_MOVERS], [0_u32; MAX_MOVERS], 0, 1);
        for slot in bits(self.core.sets.movers & !self.core.sets.platforms) {
            let mover = self.mover(slot);
            if mover.has(Flags::COLLIDE_ACTORS) {
                slots[count % MAX_MOVERS] = slot as u8;
                widest = widest.max(mover.extent().x as u32 + wander[slot]);
                count += 1;
            }
        }
        let (slots, shift) =
            (slots.get(..count).unwrap_or_default(), (widest / 3).max(1).ilog2() + 1);
        for (code, &slot) in codes.iter_mut().zip(slots) {
            let centre = self.mover(slot.into()).centre;
            *code = (centre.x >> shift) as u32 & 0xffff | ((centre.z >> shift) as u32) << 16;
        }
        let bounds = |slot: usize| {
            self.mover(slot).bounds().grown(Point::splat(wander[slot % MAX_MOVERS] as i32))
        };
        let (mut rest, mut any) = (codes.get(..count).unwrap_or_default(), false);
        *pairs = [0; MAX_MOVERS];
        while let Some((code, others)) = rest.split_last() {
            let corner = code.wrapping_add(0xfff8_0000).wrapping_sub(8);
            let is_near = |other: &u32| other.wrapping_sub(corner) & 0xfff0_fff0 == 0;
            // In lanes it is quicker to count over every code, among them its own, than to search.
            let is_alone = cfg!(jostle_lanes)
                && codes.iter().map(|other| u32::from(is_near(other))).sum::<u32>() == 1;
            for (index, other) in
                others.iter().enumerate().take(if is_alone { 0 } else { MAX_MOVERS })
            {
                if is_near(other) {
                    let slot = |index: usize| {
                        slots.get(index).map_or(0, |&slot| usize::from(slot) % MAX_MOVERS)
                    };
                    let (i, j) = (slot(index), slot(others.len()));
                    if Bounds::meets(&bounds(i), &bounds(j)) && self.meeting(i, j) == meeting {
                        pairs[i] |= 1 << j;
                        any = true;
                    }
                }
            }
            rest = others;
        }
        any
    }
}

/// Each pair, lower slot first.
pub(super) fn each(pairs: &Pairs) -> impl Iterator<Item = (usize, usize)> {
    pairs.iter().enumerate().flat_map(|(i, &set)| bits(set).map(move |j| (i, j)))
}

/// How far a move takes a mover along any axis.
#[inline]
pub(super) fn span(offset: Point) -> u32 {
    offset.largest() as u32
}
