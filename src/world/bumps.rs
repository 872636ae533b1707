//! Movers against movers. Pairs that block each other are pushed apart, shared by mass. That changes
//! where each wishes to go, never where it is.

use super::mover::{MAX_MOVERS, mark};
use super::pairs::{Meeting, Pairs, each, span};
use super::step::Stepping;
use super::{EventKind, Flags, Motion, World};
use crate::math::lanes::Beam;
use crate::math::{Dir, Fraction, METRE, Number, Point, Scalar, Vec3, millimetres};
use crate::query::{Cast, RayCast};
use crate::shape::{Upright, advance};

/// Pushes are worked out this many times, since one pair's push can press another pair together.
const ROUNDS: usize = 2;
/// How far a push may take a mover into a pair that was not looked at.
const PUSH_REACH: u32 = millimetres(50) as u32;
/// Movers that already overlap come apart by at most this in a round, so that none is flung.
pub(super) const MOST_PARTING: i32 = millimetres(100);
/// No push makes a wish longer than this on any axis.
const LONGEST_WISH: i32 = 2000 * METRE;

/// The movers that have come down on top of another.
#[derive(Default)]
pub(super) struct Perches([u8; MAX_MOVERS]);

impl Perches {
    /// The slot of the mover that this one is on.
    #[inline]
    pub(super) fn under(&self, slot: usize) -> Option<usize> {
        usize::from(self.0[slot % MAX_MOVERS]).checked_sub(1)
    }
}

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
    #[inline(never)]
    pub(super) fn push_movers_apart(&mut self, stepping: &mut Stepping<'_, '_, S>) {
        let mut pairs = [0; MAX_MOVERS];
        let mut sets: Pairs =
            core::array::from_fn(|slot| span(self.scratch.travel[slot]) + PUSH_REACH);
        if !self.contents.find_pairs(Meeting::Bump, &sets, &mut pairs) {
            return;
        }
        self.keep_first_targets(&mut pairs);
        let bumped = &mut sets;
        *bumped = [0; MAX_MOVERS];
        for _ in 0..ROUNDS {
            let mut pushed = false;
            for (i, j) in each(&pairs) {
                if let Some(bump) = self.bump(i, j) {
                    self.push_apart([i, j], &bump, &mut stepping.perches);
                    bumped[i % MAX_MOVERS] |= 1 << j;
                    pushed = true;
                }
            }
            if !pushed {
                break;
            }
        }
        for (i, j) in each(bumped) {
            self.events.push(EventKind::Bump, self.contents.party(i), self.contents.party(j));
        }
    }

    /// A mover that stops or bounces never reaches the second mover in its way.
    #[inline(never)]
    fn keep_first_targets(&mut self, pairs: &mut Pairs) {
        for shot in 0..MAX_MOVERS {
            if !matches!(self.contents.mover(shot).motion(), Motion::Stop | Motion::Bounce) {
                continue;
            }
            let mut first: Option<(S::Unit, usize, usize)> = None;
            for other in 0..MAX_MOVERS {
                let (i, j) = (shot.min(other), shot.max(other));
                let bump = if pairs[i] >> j & 1 == 1 { self.bump(i, j) } else { None };
                if let Some(bump) = bump.filter(|bump| bump.time > S::Unit::ZERO) {
                    pairs[i] &= !(1 << j);
                    first = first.filter(|first| first.0 <= bump.time).or(Some((bump.time, i, j)));
                }
            }
            if let Some((_, i, j)) = first {
                pairs[i % MAX_MOVERS] |= 1 << j;
            }
        }
    }

    #[inline(never)]
    fn bump(&mut self, i: usize, j: usize) -> Option<Bump<S>> {
        let (a, b) = (self.contents.mover(i), self.contents.mover(j));
        let wishes = [i, j].map(|slot| self.scratch.travel[slot % MAX_MOVERS]);
        let (offset, closing) =
            ((a.centre - b.centre).metres::<S>(), (wishes[0] - wishes[1]).metres::<S>());
        let both = Upright::<S>::new(a.size + b.size);
        let apart = both.to_point(offset);
        if -closing.along(apart.normal) <= apart.distance {
            return None;
        }
        let bump = if let Some(props) =
            self.contents.props.filter(|_| self.contents.is_prop(i) || self.contents.is_prop(j))
        {
            props.bump(&self.contents, [i, j], wishes, &mut self.scratch.counters)?
        } else if apart.distance <= S::ZERO {
            let depth =
                (-apart.distance).lesser(S::from_raw(MOST_PARTING)) - closing.along(apart.normal);
            Bump { normal: apart.normal, depth, time: S::Unit::ZERO }
        } else {
            let (direction, length) = closing.split()?;
            let impact = advance(direction, (S::ZERO, length), &|distance| {
                both.to_point(offset + direction.by(distance))
            })?;
            let depth = (length - impact.distance).times(-direction.along(impact.normal));
            Bump { normal: impact.normal, depth, time: impact.distance.fraction_of(length) }
        };
        (bump.depth > S::ZERO
            && !self.is_walled_off(i, bump.time)
            && !self.is_walled_off(j, bump.time))
        .then_some(bump)
    }

    /// Whether a level stops a fast mover before that share of its wish, so that a shot is not
    /// reported to hit someone behind a wall.
    #[inline(never)]
    fn is_walled_off(&self, slot: usize, time: S::Unit) -> bool {
        let mover = self.contents.mover(slot);
        let path = self.scratch.travel[slot % MAX_MOVERS].metres::<S>().times(time);
        let is_long =
            path.largest() > S::from_raw(mover.extent().x) && mover.has(Flags::COLLIDE_WORLD);
        let Some((direction, limit)) = is_long.then(|| path.split()).flatten() else {
            return false;
        };
        let mut cast = Cast {
            beam: Beam::new(mover.centre, direction, limit, Point::ZERO),
            size: Point::ZERO,
            limit,
        };
        let (caster, filter) = (RayCast::new(&cast), mover.obstacles());
        self.contents.cast(&mut cast, &caster, &filter, &mut |_| -S::from_raw(METRE));
        cast.limit < S::ZERO
    }

    #[inline(never)]
    fn push_apart(&mut self, slots: [usize; 2], bump: &Bump<S>, perches: &mut Perches) {
        let [a, b] = slots.map(|slot| self.contents.mover(slot));
        let mut first_share = S::from_raw(b.mass).fraction_of(S::from_raw(a.mass + b.mass));
        let (upper, lower) =
            if bump.normal.y > S::Unit::ZERO { (slots[0], slots[1]) } else { (slots[1], slots[0]) };
        let top = self.contents.mover(upper);
        if bump.normal.y.magnitude() >= top.least_up::<S>() && top.motion() == Motion::Walk {
            perches.0[upper % MAX_MOVERS] = lower as u8 + 1;
            // The ground holds the lower one up, whatever they weigh.
            if self.contents.mover(lower).met.has(mark::GROUNDED) {
                first_share = if upper == slots[0] { S::Unit::ONE } else { S::Unit::ZERO };
            }
        }
        let closing = (a.velocity - b.velocity).height::<S>(-bump.normal).greater(S::ZERO);
        self.push(slots[0], bump.normal, first_share, bump, closing);
        self.push(slots[1], -bump.normal, S::Unit::ONE - first_share, bump, closing);
    }

    #[inline(never)]
    fn push(&mut self, slot: usize, away: Dir<S>, share: S::Unit, bump: &Bump<S>, closing: S) {
        let (mover, wish) =
            (self.contents.mover_mut(slot), &mut self.scratch.travel[slot % MAX_MOVERS]);
        let is_coming = wish.height::<S>(away) < S::ZERO;
        if mover.motion() == Motion::Stop && is_coming {
            (*wish, mover.velocity) = (wish.scaled::<S>(bump.time), Vec3::ZERO);
            return;
        }
        *wish = (*wish + away.offset(bump.depth.times(share))).held(LONGEST_WISH);
        if mover.motion() == Motion::Bounce {
            let lost = closing.times(share);
            mover.accelerate(away.by(lost + lost.times(mover.bounce::<S>())).to_point());
        }
    }
}
