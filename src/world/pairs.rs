//! Which pairs of movers are near enough to be worth a test, and what they are to each other.

use super::mover::{MAX_MOVERS, Mover};
use super::{Contents, Flags, World};
use crate::math::{Scalar, bits, millimetres};

/// How far a push may take a mover into a pair that was not looked at.
const PUSH_REACH: i32 = millimetres(50);
/// How many bands of each axis there are before they repeat.
const BANDS: usize = 32;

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
}

impl<S: Scalar> World<'_, S> {
    /// How far a mover may be from its centre in this step. Bumps are looked for along wishes, and
    /// touches along the paths that were taken.
    #[inline]
    fn wander(&self, slot: usize, meeting: Meeting) -> i32 {
        let mut wander = self.scratch.travel[slot % MAX_MOVERS].largest();
        if meeting == Meeting::Bump {
            return wander + PUSH_REACH;
        }
        for knee in self.scratch.knees.iter().filter(|knee| usize::from(knee.slot) == slot) {
            wander = wander.max((knee.at - self.contents.mover(slot).centre).largest());
        }
        wander
    }

    /// Finds the pairs that meet in that way and whose boxes may meet, and says whether there are any.
    ///
    /// X and Z are each cut into bands that are wider than any box, and each band has the set of the
    /// movers that are in it. Bands repeat, which only lets a few more pairs through to the boxes.
    #[inline(never)]
    pub(super) fn find_pairs(&self, meeting: Meeting, pairs: &mut Pairs) -> bool {
        let (contents, mut wanders, mut actors, mut widest) =
            (&self.contents, [0; MAX_MOVERS], 0, 0);
        for slot in bits(contents.core.sets.movers & !contents.core.sets.platforms) {
            let mover = contents.mover(slot);
            actors |= u32::from(mover.has(Flags::COLLIDE_ACTORS)) << slot;
            wanders[slot] = mover.size.z + self.wander(slot, meeting);
            widest |= mover.size.x + wanders[slot];
        }
        let (shift, mut bands, mut any) =
            ((33 - widest.leading_zeros()).min(31), [[0_u32; BANDS]; 2], false);
        for j in bits(actors) {
            let (b, mut near) = (contents.mover(j), u32::MAX);
            for (which, bands) in bands.iter_mut().enumerate() {
                let (at, reach) =
                    (if which == 0 { b.centre.x } else { b.centre.z }, b.size.x + wanders[j]);
                let band = |at: i32| (at >> shift) as usize % BANDS;
                let (low, high) = (band(at - reach), band(at + reach));
                near &= bands[low] | bands[high];
                bands[low] |= 1 << j;
                bands[high] |= 1 << j;
            }
            for i in bits(near) {
                let (a, reach) = (contents.mover(i), wanders[i] + wanders[j]);
                let (across, up) = (a.size.x + b.size.x + reach, a.size.y + b.size.y + reach);
                let is_within = |a: i32, b: i32, most: i32| a.abs_diff(b) <= most as u32;
                if is_within(a.centre.x, b.centre.x, across)
                    && is_within(a.centre.z, b.centre.z, across)
                    && is_within(a.centre.y, b.centre.y, up)
                    && contents.meeting(i, j) == meeting
                {
                    pairs[i] |= 1 << j;
                    any = true;
                }
            }
        }
        any
    }
}
