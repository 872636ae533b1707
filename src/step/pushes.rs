//! Pushing two movers that bump apart, shared by mass. That changes where each desires to go, never where it
//! is, and the moves then keep them out of each other.

use super::context::{Bump, Step};
use crate::math::{Dir, Fraction, Number, Point, Real, Scalar, UNIT_ONE, Vec3, millimetres, ratio};
use crate::movement::{MAX_SPEED, Motion};
use crate::scene::{Flags, Mover};

/// Two movers whose velocities add up to no more than this, in a second, meet head on.
const HEAD_ON: i32 = millimetres(60);
/// A mover that rests on another, no deeper than this, is left there.
const RESTING_DEPTH: i32 = millimetres(2);
/// Movers are only this deep in each other if something other than their own moves put them so.
const JAMMED_DEPTH: i32 = millimetres(20);
/// How far their push is turned aside when one is against a wall, as a tangent in Q2.30.
const SKEW: i32 = UNIT_ONE / 8;

impl<S: Scalar> Step<'_, '_, S> {
    /// Gives the length of the push.
    pub fn push_apart(&mut self, [i, j]: [usize; 2], bump: &Bump<S>) -> S {
        let is_first_above =
            self.scene.mover(i).direction_in_frame::<S>(bump.normal).y > S::Unit::ZERO;
        let ([high, low], mut normal) =
            if is_first_above { ([i, j], bump.normal) } else { ([j, i], -bump.normal) };
        let pair @ [upper, lower] = [self.scene.mover(high), self.scene.mover(low)];
        let closing = (lower.whole_velocity::<S>() - upper.whole_velocity::<S>())
            .height::<S>(normal)
            .positive();
        let (mut share, mut depth) = (share_of_push::<S>(pair, normal), bump.depth);
        let slope = upper.direction_in_frame::<S>(normal).y;
        let is_on_top = slope >= S::Unit::from_raw(upper.settings.rules().cos_slope);
        let is_held_up = is_on_top && lower.is_grounded() && self.travel(low).desired.y <= 0;
        if is_held_up {
            // The ground holds the lower one up, whatever they weigh, and the upper one lands on it.
            share = S::Unit::ONE;
            if !upper.settings.motion.is_projectile() {
                // The lower one will not make the fall that it desires.
                let unmade = -S::from_raw(self.travel(low).desired.y).times(slope);
                let is_deep = bump.overlap > S::from_raw(RESTING_DEPTH);
                depth = if is_deep { depth + unmade } else { S::ZERO };
            }
        }
        if is_hemmed_in(pair) && bump.overlap > S::from_raw(JAMMED_DEPTH) {
            // Two that were placed in each other may have no room in the very direction that parts them.
            let aside = normal.cross(upper.direction_in_world::<S>(Vec3::UP));
            normal = normal.plus(aside, S::Unit::from_raw(SKEW)).normalize().0;
        }
        let by_mass = if is_held_up { share } else { share_by_mass::<S>(pair) };
        let knocks = [
            rebound(upper, lower, closing, is_on_top).times(by_mass),
            rebound(lower, upper, closing, is_on_top).times(S::Unit::ONE - by_mass),
        ];
        let push = Push {
            normal,
            depth: depth.times(share),
            knock: knocks[0],
            time: bump.time,
            is_on_top,
        };
        self.push(high, &push);
        self.push(
            low,
            &Push {
                normal: -normal,
                depth: depth.times(S::Unit::ONE - share),
                knock: knocks[1],
                ..push
            },
        );
        depth
    }

    /// Gives one of the two its share of a push.
    fn push(&mut self, slot: usize, push: &Push<S>) {
        let (Some(mover), Some(travel)) =
            (self.scene.movers.get_mut(slot), self.memory.travels.get_mut(slot))
        else {
            return;
        };
        let (normal, motion) = (mover.direction_in_frame::<S>(push.normal), mover.settings.motion);
        // A steep contact is a vertical wall to a walker, and doesn't lift it off the ground.
        let is_level = motion == Motion::Walk && mover.is_grounded() && !push.is_on_top;
        let along =
            |length: S| if is_level { normal.offset(length).flat() } else { normal.offset(length) };
        let state = &mut mover.state;
        if motion == Motion::Stop && travel.desired.height::<S>(normal) < S::ZERO {
            travel.desired = travel.desired.scaled::<S>(push.time);
            (state.velocity, state.carried) = (Point::ZERO, Point::ZERO);
            return;
        }
        travel.desired = (travel.desired + along(push.depth)).clamped(MAX_SPEED);
        if push.knock != S::ZERO {
            state.velocity = (state.velocity + along(push.knock)).clamped(MAX_SPEED);
        }
    }
}

/// The speed that a bump gives a mover which takes all of it, when it and another close at a speed.
fn rebound<S: Scalar>(mover: &Mover, other: &Mover, closing: S, is_on_top: bool) -> S {
    let exchanges = |it: &Mover| it.has(Flags::BUMP_VELOCITY);
    // A mover that stands on another would never come to rest there.
    if mover.settings.motion != Motion::Bounce && (!exchanges(mover) || is_on_top) {
        return S::ZERO;
    }
    // Two that exchange velocity need one bounce between them, or momentum would not be kept.
    let partner = if exchanges(mover) && exchanges(other) { other } else { mover };
    let bounce = mover.settings.rules().bounce / 2 + partner.settings.rules().bounce / 2;
    closing + closing.times(S::Unit::from_raw(bounce))
}

/// Whether either of two movers was held back in the last step.
fn is_hemmed_in(pair: [&Mover; 2]) -> bool {
    pair.iter().any(|mover| mover.state.contacts.wall.is_some())
}

/// The share of a push that the first of two movers takes. `normal` points toward it.
fn share_of_push<S: Scalar>(pair: [&Mover; 2], normal: Dir<S>) -> S::Unit {
    let [own, other] = pair.map(|mover| mover.settings.mass);
    let is_steered = |mover: &&Mover| {
        mover.state.velocity.flat() != Point::ZERO && !mover.settings.motion.is_projectile()
    };
    // In a throng whoever is behind gives way, unless it is much heavier. Pushes shared by mass would
    // lock the crowd into an arch before every door.
    if is_hemmed_in(pair) && pair.iter().all(is_steered) {
        let [flow, other_flow] = pair.map(|mover| mover.in_world::<S>(mover.state.velocity.flat()));
        let flow = flow + other_flow;
        match flow.height::<S>(normal) < S::ZERO {
            _ if flow.is_within(HEAD_ON) => {}
            true if own / 2 <= other => return S::Unit::ONE,
            false if other / 2 <= own => return S::Unit::ZERO,
            _ => {}
        }
    }
    share_by_mass::<S>(pair)
}

fn share_by_mass<S: Scalar>([first, second]: [&Mover; 2]) -> S::Unit {
    ratio::<S>(second.settings.mass, first.settings.mass + second.settings.mass)
}

/// One mover's share of a push.
struct Push<S: Scalar> {
    /// Points toward the mover, in the world's frame.
    normal: Dir<S>,
    depth: S,
    /// The speed that it gains.
    knock: S,
    time: S::Unit,
    /// Whether the upper one could stand on the lower.
    is_on_top: bool,
}
