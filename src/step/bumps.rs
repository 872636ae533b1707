//! Finding the pairs of movers that block each other and would run into each other.

use super::context::{Bump, Step};
use super::events::{EventKind, Priority};
use super::pairs::Meeting;
use crate::math::{Number, Point, Scalar, bits, millimetres};
use crate::query::{Filter, Queries};
use crate::scene::{Flags, MAX_MOVERS, Targets, slots_after};
use crate::shape::Impact;

/// Pushes are worked out up to this many times, since one pair's push can press another pair together.
const ROUNDS: usize = 8;
/// A push no longer than this needs no further round.
const SMALL_PUSH: i32 = millimetres(1);
/// Movers that already overlap come apart by at most this in a round, so that none is flung.
pub const MOST_PARTING: i32 = millimetres(100);
/// How far a push is expected to take a mover aside.
pub const PUSH_REACH: i32 = millimetres(50);

/// For each slot, a set of others.
type Pairs = [u32; MAX_MOVERS];

impl<S: Scalar> Step<'_, '_, S> {
    #[inline(never)] // Keeps its locals off the stack of every other move.
    pub fn push_movers_apart(&mut self) {
        let actors = self.scene.sets.actors();
        let paired = self.find_pairs(actors, Meeting::Bump, |step, slot| {
            2 * step.desired(slot).flat().max_abs() + PUSH_REACH
        });
        let (mut skipped, mut bumped) = ([0; MAX_MOVERS], [0; MAX_MOVERS]);
        for shot in bits(paired) {
            self.skip_all_but_first_target(shot, &mut skipped);
        }
        let mut unsettled = paired;
        for _ in 0..ROUNDS {
            let mut pushed = 0;
            for i in bits(paired) {
                let others = if unsettled >> i & 1 == 1 { u32::MAX } else { unsettled };
                for j in bits(self.travel(i).near & others & slots_after(i) & !skipped[i]) {
                    if let Some(bump) = self.bump([i, j]) {
                        let is_large = self.push_apart([i, j], &bump) > S::from_raw(SMALL_PUSH);
                        pushed |= if is_large { 1 << i | 1 << j } else { 0 };
                        bumped[j] |= 1 << i;
                    }
                }
            }
            unsettled = pushed;
            if unsettled == 0 {
                break;
            }
        }
        for slot in bits(actors) {
            self.report_bumps(slot, bumped[slot]);
        }
    }

    /// A mover that stops or bounces never reaches the second mover in its way.
    fn skip_all_but_first_target(&mut self, shot: usize, skipped: &mut Pairs) {
        if !self.is_projectile(shot) {
            return;
        }
        let mut first = None;
        for other in bits(self.travel(shot).near) {
            let (i, j) = (shot.min(other) % MAX_MOVERS, shot.max(other) % MAX_MOVERS);
            if skipped[i] >> j & 1 == 0
                && let Some(Bump { time, .. }) =
                    self.bump([i, j]).filter(|bump| bump.time > S::Unit::ZERO)
            {
                skipped[i] |= 1 << j;
                if first.is_none_or(|(soonest, _, _)| time < soonest) {
                    first = Some((time, i, j));
                }
            }
        }
        if let Some((_, i, j)) = first {
            skipped[i % MAX_MOVERS] &= !(1 << j);
        }
    }

    /// Tells of a mover's bumps with those in lower slots.
    fn report_bumps(&mut self, slot: usize, bumped: u32) {
        let Some(mover) = self.scene.movers.get_mut(slot) else { return };
        let before = mover.partners.bumping(slot);
        mover.partners.set_bumping(slot, bumped);
        for other in bits(bumped) {
            let priority = if before >> other & 1 == 1 {
                Priority::Repeat
            } else if self.is_projectile(slot) || self.is_projectile(other) {
                Priority::Once
            } else {
                Priority::Jostle
            };
            self.memory.events.push(
                EventKind::Bump,
                priority,
                [other, slot].map(|it| self.scene.party(it)),
            );
        }
    }

    fn is_projectile(&self, slot: usize) -> bool {
        self.scene.mover(slot).settings.motion.is_projectile()
    }

    /// A mover's desired move, without what goes into the wall that it was against. Were that counted
    /// on, a crowd at a door would seem to move as one, and nobody would make way.
    fn free_move(&self, slot: usize) -> Point {
        let mover = self.scene.mover(slot);
        let (wall, mut desired) = (&mover.state.contacts.wall, self.travel(slot).desired);
        if wall.is_some() && wall.owner.mover_bit() == 0 && !self.is_projectile(slot) {
            let normal = wall.normal.unpack::<S>().flat().normalize().0;
            desired += normal.offset((-desired.height::<S>(normal)).positive());
        }
        mover.in_world::<S>(desired)
    }

    /// How two movers bump, if they do.
    fn bump(&mut self, pair @ [i, j]: [usize; 2]) -> Option<Bump<S>> {
        let (a, b) = (self.scene.mover(i), self.scene.mover(j));
        let offset = a.state.centre.seen_from::<S>(&b.state.centre);
        let closing = self.free_move(i).seen_from::<S>(&self.free_move(j));
        let both = self.scene.outline_of_pair(a, b).metres::<S>();
        let apart = both.separation_from_point(offset);
        let toward = -closing.dot(apart.normal);
        if toward <= apart.distance {
            return None;
        }
        let bump = if let Some(&hooks) = self.hooks_for(pair) {
            (hooks.bump)(self, pair)?
        } else if apart.distance > S::ZERO {
            let (direction, length) = closing.normalize();
            let mut impact = Impact::within(length);
            both.meets_point(&offset, &direction, S::ZERO, &mut impact).then_some(())?;
            let depth = (impact.distance - length).times(direction.dot(impact.normal));
            Bump {
                normal: impact.normal,
                depth,
                overlap: S::ZERO,
                time: impact.distance.fraction_of(length),
            }
        } else {
            let overlap = (-apart.distance).min(S::from_raw(MOST_PARTING));
            Bump { normal: apart.normal, depth: toward + overlap, overlap, time: S::Unit::ZERO }
        };
        let is_reached = pair.iter().all(|&slot| !self.is_walled_off(slot, bump.time));
        (bump.depth > S::ZERO && is_reached).then_some(bump)
    }

    /// Whether something solid stops a fast mover before it gets to a bump, so that a shot is not
    /// reported to hit someone behind a wall.
    fn is_walled_off(&self, slot: usize, time: S::Unit) -> bool {
        let (mover, path) = (self.scene.mover(slot), self.desired(slot).scaled::<S>(time));
        if path.is_within(mover.size.radius()) || !mover.has(Flags::COLLIDE_WORLD) {
            return false;
        }
        let filter = Filter {
            targets: Targets::SOLID,
            mask: mover.settings.mask,
            ignore: mover.settings.ignore,
        };
        Queries { scene: self.scene, instances: self.hooks.queries }.is_line_blocked(
            mover.state.centre,
            path,
            &filter,
        )
    }
}
