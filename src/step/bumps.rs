//! Movers against movers. Pairs that block each other are pushed apart, shared by mass. That changes
//! where each desires to go, never where it is, and the moves then keep them out of each other.

use super::context::{Bump, Step};
use super::events::{EventKind, Priority};
use super::pairs::{Meeting, slots_after};
use crate::math::{
    Dir, Fraction, Number, Point, Real, Scalar, UNIT_ONE, Vec3, bits, millimetres, ratio,
};
use crate::movement::{MAX_SPEED, Motion, MoveState};
use crate::query::{Filter, Queries, Targets};
use crate::scene::{Flags, MAX_MOVERS, Mover};
use crate::shape::Impact;

/// Pushes are worked out up to this many times, since one pair's push can press another pair together.
const ROUNDS: usize = 8;
/// A push no longer than this needs no further round.
const SMALL_PUSH: i32 = millimetres(1);
/// Two movers whose velocities add up to no more than this, in a second, meet head on.
const HEAD_ON: i32 = millimetres(60);
/// Movers that already overlap come apart by at most this in a round, so that none is flung.
pub const MOST_PARTING: i32 = millimetres(100);
/// How far a push is expected to take a mover aside.
pub const PUSH_REACH: i32 = millimetres(50);
/// A mover that rests on another, no deeper than this, is left there.
const RESTING_DEPTH: i32 = millimetres(2);
/// Movers are only this deep in each other if something other than their own moves put them so.
const JAMMED_DEPTH: i32 = millimetres(20);
/// How far their push is turned aside when one is against a wall, as a tangent in Q2.30.
const SKEW: i32 = UNIT_ONE / 8;

/// For each slot, a set of others.
type Pairs = [u32; MAX_MOVERS];

impl<S: Scalar> Step<'_, '_, S> {
    #[inline(never)] // Keeps its locals off the stack of every other move.
    pub fn push_movers_apart(&mut self) {
        let actors = self.scene.sets.actors();
        let paired = self.find_pairs(actors, Meeting::Bump, |step, slot| {
            2 * step.travel(slot).desired.flat().max_abs() + PUSH_REACH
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
        let before = core::mem::replace(&mut mover.bumping, bumped);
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
        let (wall, desired) =
            (&self.scene.mover(slot).state.contacts.wall, self.travel(slot).desired);
        if !wall.is_some() || wall.owner.mover_bit() != 0 || self.is_projectile(slot) {
            return desired;
        }
        let normal = wall.normal.unpack::<S>().flat().normalize().0;
        desired + normal.offset((-desired.height::<S>(normal)).positive())
    }

    /// How two movers bump, if they do.
    fn bump(&mut self, pair @ [i, j]: [usize; 2]) -> Option<Bump<S>> {
        let (a, b) = (self.scene.mover(i), self.scene.mover(j));
        let offset = a.state.centre.seen_from::<S>(&b.state.centre);
        let closing = self.free_move(i).seen_from::<S>(&self.free_move(j));
        let both = (a.size + b.size).metres::<S>();
        let apart = both.separation_from_point(offset);
        let toward = -closing.dot(apart.normal);
        if toward <= apart.distance {
            return None;
        }
        let bump = if let Some(&props) = self.props_for(pair) {
            (props.bump)(self, pair)?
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
        let (mover, path) = (self.scene.mover(slot), self.travel(slot).desired.scaled::<S>(time));
        if path.is_within(mover.size.radius()) || !mover.has(Flags::COLLIDE_WORLD) {
            return false;
        }
        let targets = Targets::LEVELS | Targets::INSTANCES | Targets::PLATFORMS;
        let filter = Filter { targets, mask: mover.settings.mask, ignore: mover.settings.ignore };
        Queries { scene: self.scene, instances: self.hooks.queries }.is_line_blocked(
            mover.state.centre,
            path,
            &filter,
        )
    }

    /// Gives the length of the push.
    fn push_apart(&mut self, [i, j]: [usize; 2], bump: &Bump<S>) -> S {
        let ([high, low], mut up) = if bump.normal.y > S::Unit::ZERO {
            ([i, j], bump.normal)
        } else {
            ([j, i], -bump.normal)
        };
        let (upper, lower) = (self.scene.mover(high), self.scene.mover(low));
        let velocity = |state: &MoveState| state.velocity + state.carried;
        let closing = (velocity(&lower.state) - velocity(&upper.state)).height::<S>(up).positive();
        let mut share = share_of_push::<S>([upper, lower], up);
        let mut depth = bump.depth;
        let is_on_top = up.y >= S::Unit::from_raw(upper.settings.rules().cos_slope);
        if is_on_top && lower.is_grounded() && self.travel(low).desired.y <= 0 {
            // The ground holds the lower one up, whatever they weigh, and the upper one lands on it.
            share = S::Unit::ONE;
            if !self.is_projectile(high) {
                // The lower one will not make the fall that it desires.
                let unmade = -S::from_raw(self.travel(low).desired.y).times(up.y);
                let is_deep = bump.overlap > S::from_raw(RESTING_DEPTH);
                depth = if is_deep { depth + unmade } else { S::ZERO };
            }
        }
        if is_hemmed_in([upper, lower]) && bump.overlap > S::from_raw(JAMMED_DEPTH) {
            // Two that were placed in each other may have no room in the very direction that parts them.
            up = up.plus(up.cross(Vec3::UP), S::Unit::from_raw(SKEW)).normalize().0;
        }
        let push = Push { depth, closing, time: bump.time, is_on_top };
        self.push(high, up, share, &push);
        self.push(low, -up, S::Unit::ONE - share, &push);
        depth
    }

    /// Gives one of the two its share of a push.
    fn push(&mut self, slot: usize, normal: Dir<S>, share: S::Unit, push: &Push<S>) {
        let (Some(mover), Some(travel)) =
            (self.scene.movers.get_mut(slot), self.memory.travels.get_mut(slot))
        else {
            return;
        };
        let (motion, is_grounded, state) =
            (mover.settings.motion, mover.is_grounded(), &mut mover.state);
        if motion == Motion::Stop && travel.desired.height::<S>(normal) < S::ZERO {
            travel.desired = travel.desired.scaled::<S>(push.time);
            (state.velocity, state.carried) = (Point::ZERO, Point::ZERO);
            return;
        }
        let mut offset = normal.offset(push.depth.times(share));
        if motion == Motion::Walk && is_grounded && !push.is_on_top {
            // A steep contact is a vertical wall to a walker, and doesn't lift it off the ground.
            offset.y = 0;
        }
        travel.desired = (travel.desired + offset).clamped(MAX_SPEED);
        if motion == Motion::Bounce {
            let rebound =
                push.closing + push.closing.times(S::Unit::from_raw(mover.settings.rules().bounce));
            state.velocity =
                (state.velocity + normal.offset(rebound.times(share))).clamped(MAX_SPEED);
        }
    }
}

/// Whether either of two movers was held back in the last step.
fn is_hemmed_in(pair: [&Mover; 2]) -> bool {
    pair.iter().any(|mover| mover.state.contacts.wall.is_some())
}

/// The share of a push that the first of two movers takes. `normal` points toward it.
fn share_of_push<S: Scalar>(pair @ [first, second]: [&Mover; 2], normal: Dir<S>) -> S::Unit {
    let [own, other] = pair.map(|mover| mover.settings.mass);
    let is_steered = |mover: &&Mover| {
        mover.state.velocity.flat() != Point::ZERO && !mover.settings.motion.is_projectile()
    };
    // In a throng whoever is behind gives way, unless it is much heavier. Pushes shared by mass would
    // lock the crowd into an arch before every door.
    if is_hemmed_in(pair) && pair.iter().all(is_steered) {
        let flow = (first.state.velocity + second.state.velocity).flat();
        match flow.height::<S>(normal) < S::ZERO {
            _ if flow.is_within(HEAD_ON) => {}
            true if own / 2 <= other => return S::Unit::ONE,
            false if other / 2 <= own => return S::Unit::ZERO,
            _ => {}
        }
    }
    ratio::<S>(other, own + other)
}

/// What two movers share.
struct Push<S: Scalar> {
    depth: S,
    /// The speed at which they come together.
    closing: S,
    time: S::Unit,
    /// Whether the upper one could stand on the lower.
    is_on_top: bool,
}
