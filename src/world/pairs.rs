//! Which pairs of movers are near enough to be worth a test, and what they are to each other.

use bytemuck::Zeroable;

use super::mover::{MAX_MOVERS, Mover};
use super::{Flags, World};
use crate::math::{Scalar, bits, millimetres};

/// How far a push may take a mover into a pair that was not looked at.
const PUSH_REACH: i32 = millimetres(50);
/// Bands are `1 << BAND_SHIFT` stored units wide: 2 m.
const BAND_SHIFT: u32 = 17;
/// How many bands of each axis there are before they repeat.
const BANDS: usize = 32;

/// Lanes test all 32 slots, whatever is in them, so fewer movers than this are left to the bands.
#[cfg(jostle_simd)]
const CROWD: u32 = 12;

/// For each slot, a set of higher slots.
pub(super) type Pairs = [u32; MAX_MOVERS];

/// For each band of one axis, the set of the movers that are in it.
type Bands = [u32; BANDS];

/// What two movers do when they overlap.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub(super) enum Meeting {
    Touch,
    Bump,
}

impl Mover {
    /// The flag of the movers that block its kind.
    pub(super) fn blocked_by(&self) -> Flags {
        if self.has(Flags::IS_PLAYER) { Flags::BLOCK_PLAYERS } else { Flags::BLOCK_ACTORS }
    }

    /// What it does with another that it notices.
    fn meeting(&self, other: &Self) -> Meeting {
        if self.has(other.blocked_by()) && other.has(self.blocked_by()) {
            Meeting::Bump
        } else {
            Meeting::Touch
        }
    }

    /// Whether the boxes of their cores are within that far of each other.
    fn is_near(&self, other: &Self, reach: i32) -> bool {
        (0..3).all(|axis| {
            let reach =
                self.size.components()[axis % 2] + other.size.components()[axis % 2] + reach;
            self.centre.components()[axis].abs_diff(other.centre.components()[axis]) <= reach as u32
        })
    }

    /// Whether each one's mask has the other's layer, and neither ignores the other.
    pub(super) fn notices(&self, slot: usize, other: &Self, other_slot: usize) -> bool {
        let ignored =
            (self.ignore >> (other_slot % MAX_MOVERS) | other.ignore >> (slot % MAX_MOVERS)) & 1;
        self.mask & other.layer != 0 && other.mask & self.layer != 0 && ignored == 0
    }
}

impl<S: Scalar> World<'_, S> {
    /// Finds the pairs that meet in that way and whose boxes may meet, and gives the lower slots of them.
    ///
    /// X and Z are each cut into bands, and only movers that share one of each are looked at. Bands
    /// repeat, which lets a few more pairs through to the boxes. So does a mover that is wider than a
    /// band, which is taken to be in all of them.
    pub(super) fn find_pairs(&self, meeting: Meeting, pairs: &mut Pairs) -> u32 {
        #[cfg(jostle_simd)]
        if meeting == Meeting::Bump && self.scratch.knees.is_empty() {
            let set = self.contents.core.sets.movers & !self.contents.core.sets.platforms;
            if set.count_ones() >= CROWD {
                return self.find_bumps_in_lanes(set, pairs);
            }
        }
        let (contents, mut reaches) = (&self.contents, [0; MAX_MOVERS]);
        let [across, along]: &mut [Bands; 2] = &mut Zeroable::zeroed();
        // A path that bends may stray farther from its end than the move is long.
        for knee in &self.scratch.knees {
            let (slot, stray) = (knee.slot(), knee.at - contents.mover(knee.slot()).centre);
            reaches[slot] = stray.max_abs().max(reaches[slot]);
        }
        let (sets, mut firsts, mut seen, mut wide) = (&contents.core.sets, 0, 0, 0);
        let ghosts = if meeting == Meeting::Touch { sets.ghosts } else { 0 };
        for j in bits(sets.movers & !(sets.platforms | ghosts)) {
            let b = contents.mover(j);
            reaches[j] = self.scratch.travel[j].max_abs().max(reaches[j]) + b.size.z + PUSH_REACH;
            if !b.has(Flags::COLLIDE_ACTORS) {
                continue;
            }
            let reach = b.size.x + reaches[j];
            let mut near =
                enter(across, b.centre.x, reach, j) & enter(along, b.centre.z, reach, j) | wide;
            if reach > 1 << (BAND_SHIFT - 1) {
                (near, wide) = (seen, wide | 1 << j);
            }
            seen |= 1 << j;
            for i in bits(near) {
                let a = contents.mover(i);
                if a.is_near(b, reaches[i] + reaches[j])
                    && a.notices(i, b, j)
                    && a.meeting(b) == meeting
                {
                    pairs[i] |= 1 << j;
                    firsts |= 1 << i;
                }
            }
        }
        firsts
    }

    /// The same for the pairs of a set that bump, while no path has a bend.
    #[cfg(jostle_simd)]
    fn find_bumps_in_lanes(&self, set: u32, pairs: &mut Pairs) -> u32 {
        let (contents, travel, mut firsts) = (&self.contents, &self.scratch.travel, 0);
        let upright = |slot: usize| {
            let Mover { centre, velocity, size, gravity, .. } = *contents.mover(slot);
            // The fields that follow let each be read whole.
            [[centre.x, centre.y, centre.z, velocity.x], [size.x, size.y, size.z, gravity]]
        };
        crate::math::simd::Squares::new(upright, travel, PUSH_REACH).each_pair(set, |i, j| {
            let (a, b) = (contents.mover(i), contents.mover(j));
            let reach = travel[i].max_abs() + travel[j].max_abs() + a.size.z + b.size.z;
            if a.is_near(b, reach + 2 * PUSH_REACH)
                && a.has(Flags::COLLIDE_ACTORS)
                && b.has(Flags::COLLIDE_ACTORS)
                && a.notices(i, b, j)
                && a.meeting(b) == Meeting::Bump
            {
                pairs[i] |= 1 << j;
                firsts |= 1 << i;
            }
        });
        firsts
    }
}

/// Puts a slot in the bands that its ends are in, and gives the slots that were there.
fn enter(bands: &mut Bands, at: i32, reach: i32, slot: usize) -> u32 {
    let (low, high) = ((at - reach) >> BAND_SHIFT, (at + reach) >> BAND_SHIFT);
    let (low, high) = (low as usize % BANDS, high as usize % BANDS);
    let sets = (bands[low], bands[high]);
    (bands[low], bands[high]) = (sets.0 | 1 << slot, sets.1 | 1 << slot);
    sets.0 | sets.1
}
