//! Which pairs of movers are near enough to be worth a test, and what they are to each other.

use super::mover::{MAX_MOVERS, Mover};
use super::{Flags, World};
use crate::math::{Scalar, bits, millimetres};

/// How far a push may take a mover into a pair that was not looked at.
const PUSH_REACH: i32 = millimetres(50);
/// Bands are `1 << BAND_SHIFT` stored units wide: 2 m.
const BAND_SHIFT: u32 = 17;
/// How many bands of each axis there are before they repeat.
const BANDS: usize = 32;

/// For each slot, a set of higher slots.
pub(super) type Pairs = [u32; MAX_MOVERS];

/// What two movers do when they overlap.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub(super) enum Meeting {
    Touch,
    Bump,
}

impl Mover {
    /// The flag of the movers that block its kind.
    #[inline]
    pub(super) fn blocked_by(&self) -> Flags {
        if self.has(Flags::IS_PLAYER) { Flags::BLOCK_PLAYERS } else { Flags::BLOCK_ACTORS }
    }

    /// What it does with another that it notices.
    #[inline(always)]
    fn meeting(&self, other: &Self) -> Meeting {
        if self.has(other.blocked_by()) && other.has(self.blocked_by()) {
            Meeting::Bump
        } else {
            Meeting::Touch
        }
    }

    /// Whether each one's mask has the other's layer, and neither ignores the other.
    #[inline(always)]
    pub(super) fn notices(&self, slot: usize, other: &Self, other_slot: usize) -> bool {
        let ignored =
            (self.ignore >> (other_slot % MAX_MOVERS) | other.ignore >> (slot % MAX_MOVERS)) & 1;
        self.mask & other.layer != 0 && other.mask & self.layer != 0 && ignored == 0
    }
}

impl<S: Scalar> World<'_, S> {
    /// Finds the pairs that meet in that way and whose boxes may meet, and says whether there are any.
    ///
    /// X and Z are each cut into bands, and each band has the set of the movers that are in it. Bands
    /// repeat, which only lets a few more pairs through to the boxes.
    #[inline(never)]
    pub(super) fn find_pairs(&self, meeting: Meeting, pairs: &mut Pairs) -> bool {
        let (contents, mut reaches, mut bands) =
            (&self.contents, [0; MAX_MOVERS], [0_u32; 2 * BANDS]);
        // A path that bends may stray farther from its end than the move is long.
        for knee in &self.scratch.knees {
            let (slot, stray) = (knee.slot(), knee.at - contents.mover(knee.slot()).centre);
            reaches[slot] = stray.largest().max(reaches[slot]);
        }
        let (sets, mut any) = (&contents.core.sets, false);
        let ghosts = if meeting == Meeting::Touch { sets.ghosts } else { 0 };
        for j in bits(sets.movers & !(sets.platforms | ghosts)) {
            let (b, mut near) = (contents.mover(j), u32::MAX);
            reaches[j] = self.scratch.travel[j].largest().max(reaches[j]) + b.size.z + PUSH_REACH;
            if !b.has(Flags::COLLIDE_ACTORS) {
                continue;
            }
            for which in 0..2 {
                let (at, reach) = (b.centre.parts()[2 * which], b.size.x + reaches[j]);
                let (first, mut met) = ((at - reach) >> BAND_SHIFT, 0);
                for band in first..(((at + reach) >> BAND_SHIFT) + 1).min(first + BANDS as i32) {
                    let band = &mut bands[band as usize % BANDS * 2 + which];
                    (met, *band) = (met | *band, *band | 1 << j);
                }
                near &= met;
            }
            for i in bits(near) {
                let a = contents.mover(i);
                let is_near = |axis: usize| {
                    let reach = a.size.parts()[axis % 2]
                        + b.size.parts()[axis % 2]
                        + reaches[i]
                        + reaches[j];
                    a.centre.parts()[axis].abs_diff(b.centre.parts()[axis]) <= reach as u32
                };
                if (0..3).all(is_near) && a.notices(i, b, j) && a.meeting(b) == meeting {
                    pairs[i] |= 1 << j;
                    any = true;
                }
            }
        }
        any
    }
}
