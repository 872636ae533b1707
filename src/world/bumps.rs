//! Movers against movers. Pairs that block each other are pushed apart, shared by mass. That changes
//! where each wishes to go, never where it is.

use super::mover::{MAX_MOVERS, mark, push};
use super::pairs::{Meeting, Pairs};
use super::{EventKind, Flags, Motion, World};
use crate::math::{Dir, Fraction, Number, Point, Real, Scalar, Vec3, bits, millimetres, ratio};
use crate::query::Cast;
use crate::shape::{Impact, Upright};
use crate::{Filter, Targets};

/// Pushes are worked out this many times, since one pair's push can press another pair together.
const ROUNDS: usize = 2;
/// Movers that already overlap come apart by at most this in a round, so that none is flung.
pub(super) const MOST_PARTING: i32 = millimetres(100);

/// How two wishes run into each other.
#[derive(Clone, Copy)]
pub(super) struct Bump<S: Scalar> {
    /// Points from the second mover toward the first.
    pub normal: Dir<S>,
    /// How far apart they must be pushed.
    pub depth: S,
    /// The share of the step that passes before they meet.
    pub time: S::Unit,
}

impl<S: Scalar> World<'_, S> {
    pub(super) fn push_movers_apart(&mut self) {
        let mut pairs = [0; MAX_MOVERS];
        let firsts = self.find_pairs(Meeting::Bump, &mut pairs);
        if firsts == 0 {
            return;
        }
        let mut bump = Bump { normal: Vec3::ZERO, depth: S::ZERO, time: S::Unit::ZERO };
        // Lanes find the movers that are in any pair sooner than all can be looked at.
        let paired = || bits(pairs.iter().fold(firsts, |all, set| all | set));
        if !cfg!(jostle_simd) || paired().any(|slot| self.contents.mover(slot).is_shot()) {
            self.keep_first_targets(&mut pairs, &mut bump);
        }
        for _ in 0..ROUNDS {
            let mut pushed = false;
            for i in bits(firsts) {
                for j in bits(pairs[i] >> i << i) {
                    if !self.bumps([i, j], &mut bump) {
                        continue;
                    }
                    self.push_apart([i, j], &bump);
                    // A pair that has been told of is noted the other way round, in the higher slot's set.
                    if pairs[j] >> i & 1 == 0 {
                        self.tell(EventKind::Bump, i, self.contents.party(j).0);
                    }
                    pairs[j] |= 1 << i;
                    pushed = true;
                }
            }
            if !pushed {
                break;
            }
        }
    }

    /// A mover that stops or bounces never reaches the second mover in its way.
    fn keep_first_targets(&mut self, pairs: &mut Pairs, bump: &mut Bump<S>) {
        for shot in 0..MAX_MOVERS {
            if !self.contents.mover(shot).is_shot() {
                continue;
            }
            let (mut soonest, mut first) = (i32::MAX, (0, 0));
            for other in 0..MAX_MOVERS {
                let (i, j) = (shot.min(other), shot.max(other));
                if pairs[i] >> j & 1 == 0 || !self.bumps([i, j], bump) {
                    continue;
                }
                // The bits of shares are in their order.
                let time: i32 = bytemuck::must_cast(bump.time);
                if time > 0 {
                    pairs[i] ^= 1 << j;
                    if time < soonest {
                        (soonest, first) = (time, (i, 1 << j));
                    }
                }
            }
            pairs[first.0 % MAX_MOVERS] |= first.1;
        }
    }

    /// Whether two movers bump, and if so how.
    fn bumps(&mut self, [i, j]: [usize; 2], bump: &mut Bump<S>) -> bool {
        self.wishes_meet([i, j], bump)
            && self.contents.props_for([i, j]).is_none_or(|props| props.bump(self, &[i, j], bump))
            && bump.depth > S::ZERO
            && !self.is_walled_off(i, bump)
            && !self.is_walled_off(j, bump)
    }

    /// Whether two uprights run into each other, and if so how. Of a prop it says only that it may.
    fn wishes_meet(&self, [i, j]: [usize; 2], bump: &mut Bump<S>) -> bool {
        let (contents, travel) = (&self.contents, &self.scratch.travel);
        let (a, b) = (contents.mover(i), contents.mover(j));
        let wishes = [&travel[i % MAX_MOVERS], &travel[j % MAX_MOVERS]];
        let (offset, closing) =
            (a.centre.seen_from(&b.centre), wishes[0].seen_from::<S>(wishes[1]));
        let both = Upright::<S>::both(&a.size, &b.size);
        let apart = both.separation_from_point(offset);
        let toward = -closing.dot(apart.normal);
        if toward <= apart.distance {
            return false;
        }
        if contents.props_for([i, j]).is_some() {
            return true;
        }
        if apart.distance > S::ZERO {
            let (way, length) = &closing.normalize();
            let mut impact = Impact::within(*length);
            if !both.meets_point(&offset, way, S::ZERO, &mut impact) {
                return false;
            }
            bump.depth = (impact.distance - *length).times(way.dot(impact.normal));
            (bump.normal, bump.time) = (impact.normal, impact.distance.fraction_of(*length));
        } else {
            let depth = toward - apart.distance.max(-S::from_raw(MOST_PARTING));
            *bump = Bump { normal: apart.normal, depth, time: S::Unit::ZERO };
        }
        true
    }

    /// Whether a level stops a fast mover before it gets to a bump, so that a shot is not
    /// reported to hit someone behind a wall.
    fn is_walled_off(&self, slot: usize, bump: &Bump<S>) -> bool {
        let mover = self.contents.mover(slot);
        let path = self.scratch.travel[slot % MAX_MOVERS].scaled::<S>(bump.time);
        let targets = Targets::LEVELS | Targets::INSTANCES | Targets::PLATFORMS;
        if path.is_within(mover.size.x + mover.size.z) || !mover.has(Flags::COLLIDE_WORLD) {
            return false;
        }
        let mut cast = Cast::new(&Point::ZERO, Cast::ray);
        cast.swept.origin = mover.centre;
        let (way, length) = &path.metres().normalize();
        cast.swept.direction = *way;
        cast.start(*length);
        let filter = &Filter { targets, mask: mover.mask, ignore: mover.ignore };
        self.contents.is_met(&mut cast, filter)
    }

    fn push_apart(&mut self, [i, j]: [usize; 2], bump: &Bump<S>) {
        // The upper one comes first. Each is pushed to its own side of the normal.
        let normal = &bump.normal;
        let (pair, mut side) = if normal.y > S::Unit::ZERO {
            ([i, j], S::Unit::ONE)
        } else {
            ([j, i], S::Unit::MINUS_ONE)
        };
        let movers = &mut self.contents.core.movers;
        let (upper, lower) = (&movers[pair[0] % MAX_MOVERS], &movers[pair[1] % MAX_MOVERS]);
        let mut share = ratio::<S>(lower.mass, upper.mass + lower.mass).times(side);
        let closing = (lower.velocity - upper.velocity).height::<S>(*normal).times(side);
        if upper.motion() == Motion::Walk && normal.y.times(side) >= upper.least_up::<S>() {
            // The ground holds the lower one up, whatever they weigh.
            if lower.met.has(mark::GROUNDED) {
                share = side;
            }
            movers[pair[0] % MAX_MOVERS].perch_on(pair[1]);
        }
        for &slot in &pair {
            let (mover, wish) =
                (&mut movers[slot % MAX_MOVERS], &mut self.scratch.travel[slot % MAX_MOVERS]);
            if mover.motion() == Motion::Stop && wish.height::<S>(*normal).times(side) < S::ZERO {
                (*wish, mover.velocity) = (wish.scaled::<S>(bump.time), Vec3::ZERO);
            } else {
                push(wish, normal, bump.depth.times(share));
                mover.keep_course(wish);
            }
            if mover.motion() == Motion::Bounce {
                let rebound = mover.rebound(closing);
                push(&mut mover.velocity, normal, rebound.times(share));
            }
            (share, side) = (share - side, -side);
        }
    }
}
