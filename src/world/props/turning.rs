//! Turning a prop, as far as is clear.
//!
//! A turn is made in increments so short that every point goes nearly straight. Each needs planes
//! that part the prop from its obstacles both before and after it, with a push where that helps. A
//! point that is before a plane at both ends of a straight path never crosses it.

use super::instance::{Instance, Role, flag};
use super::survey::Change;
use crate::math::{
    Bounds, Fraction, METRE, Number, Point, Quat, Real, Scalar, Turn, UNIT_ONE, Vec3, WORLD_LIMIT,
};
use crate::shape::Upright;
use crate::world::motion::fit::{Limit, fit};
use crate::world::motion::region::{Held, MAX_PLANES, Pass, Planes, Region};
use crate::world::mover::Mover;
use crate::world::step::Stepping;
use crate::world::{Contents, Flags, World};
use crate::{Error, Handle};

/// The most increments in one step.
const MAX_INCREMENTS: usize = 64;
/// An increment that is not clear is halved this many times before the rest is refused.
pub(super) const HALVINGS: u32 = 2;

impl<S: Scalar> World<'_, S> {
    /// Sets the rotation that a prop or platform turns to in the next step. A prop goes only as far
    /// as is clear: see [`MoverState::turn_refused`](crate::MoverState::turn_refused). A hit model
    /// turns at once.
    pub fn set_rotation(&mut self, mover: Handle, rotation: Quat<S>) -> Result<(), Error> {
        let slot = self.contents.mover_slot(mover)?;
        let state = &mut self.contents.carried_mut(slot).ok_or(Error::WrongKind)?.state;
        let turn = Turn::from_quat(rotation).ok_or(Error::OutOfRange)?;
        if state.is(Role::HitModel) {
            self.contents.set_turn(slot, &turn);
        } else {
            state.other_turn = turn.0;
            state.set(flag::TO_TURN, true);
        }
        Ok(())
    }

    /// How an instance, prop, platform or hit model is turned. Other movers never are.
    pub fn rotation(&self, handle: Handle) -> Result<Quat<S>, Error> {
        let turn = match self.contents.instance_of(handle) {
            Some(instance) => &instance.state.turn,
            None => self.contents.mover_slot(handle).map(|_| &Turn::NONE.0)?,
        };
        Ok(Turn(*turn).to_quat())
    }

    #[inline]
    pub(super) fn turn_prop(&mut self, slot: usize, stepping: &mut Stepping<'_, '_, S>) {
        let (mut increments, mut halvings) = (0, 0);
        while let Some(Instance { state, .. }) = self.contents.carried_mut(slot) {
            let wants = state.has(flag::TO_TURN) && state.turn != state.other_turn;
            if !wants || increments == MAX_INCREMENTS || halvings > HALVINGS {
                state.set(flag::TO_TURN, false);
                return state.set(flag::REFUSED, wants);
            }
            increments += 1;
            let (mut next, mut push) = (Turn(state.other_turn), Point::ZERO);
            let (contents, mover) = (&self.contents, self.contents.mover(slot));
            if mover.has(Flags::COLLIDE_WORLD) {
                let sweep = increment::<S>(&contents.stance(slot).turn, &mut next, mover, halvings);
                let goal = &mut contents.body(&(slot, mover), &mover.centre);
                goal.set_turn(next);
                let change = Change { goal, share: S::Unit::ONE, sweep };
                if !contents.has_room(
                    slot,
                    &change,
                    &mut push,
                    (&mut self.scratch.planes, self.held),
                ) {
                    halvings += 1;
                    continue;
                }
            }
            let mover = self.contents.mover_mut(slot);
            mover.centre = mover.centre + push;
            self.contents.set_turn(slot, &next);
            if let Some(trace) = stepping.trace.as_mut().filter(|_| push != Point::ZERO) {
                trace(self.contents.party(slot).0, self.contents.mover(slot).centre.metres());
            }
        }
    }
}

/// Brings a goal back to the next rotation on the way there, and gives how far that takes a point
/// of a prop. The point's arc strays no more than a quarter of the skin from a straight line.
#[inline]
fn increment<S: Scalar>(from: &Turn, goal: &mut Turn, prop: &Mover, halvings: u32) -> i32 {
    let (mut angle, mut count) = (angle_between::<S>(from, goal), halvings);
    let times = |length: u32, angle: u32| ((u64::from(length) * u64::from(angle)) >> 16) as u32;
    let radius = prop.size.z as u32;
    while times(times(radius, angle), angle) > 2 * u32::from(prop.skin) {
        (angle, count) = (angle / 2, count + 1);
    }
    if count > 0 {
        *goal = from.toward::<S>(*goal, S::Unit::from_raw(UNIT_ONE >> count));
    }
    times(radius, angle >> halvings) as i32
}

/// The angle between two rotations in radians, as Q16.16. It may be an eighth too large.
#[inline(never)]
pub(super) fn angle_between<S: Scalar>(Turn(a): &Turn, Turn(b): &Turn) -> u32 {
    // The squares of the chords to `b` and to its opposite, which is the same rotation.
    let mut chords = [S::Wide::ZERO; 2];
    for index in 0..8 {
        let (from, to) = (a[index / 2] >> 14, b[index / 2] >> 14);
        let part = S::from_raw(if index % 2 == 0 { from - to } else { from + to });
        chords[index % 2] = chords[index % 2] + part.wide(part);
    }
    (S::sqrt(chords[0].lesser(chords[1])).to_raw() as u32 + 2) * 9 / 4
}

impl<S: Scalar> Contents<'_, S> {
    /// Turns the box or model on a mover at once.
    #[inline(never)]
    pub(super) fn set_turn(&mut self, slot: usize, Turn(turn): &Turn) {
        if let Some(instance) =
            self.carried_mut(slot).filter(|instance| instance.state.turn != *turn)
        {
            instance.state.turn = *turn;
            self.refresh(usize::from(self.mover(slot).instance) - 1);
        }
    }

    /// Whether a prop can make a change and stay clear, and the shortest push with which it does.
    #[inline(never)]
    pub(super) fn has_room(
        &self,
        slot: usize,
        change: &Change<'_, S>,
        push: &mut Point,
        (planes, held): (&mut Planes<S>, &mut [Held<S>]),
    ) -> bool {
        let (mover, skin) = (self.mover(slot), i32::from(self.mover(slot).skin));
        let most = change.sweep.min(16 * METRE) + skin;
        let region =
            &mut Region::new(planes, held, Upright::default(), S::from_raw(skin), S::Unit::ONE);
        region.begin(&Bounds::around(Point::ZERO, Point::splat(most)), Vec3::ZERO);
        let bounds =
            Bounds::around(mover.centre, Point::splat(mover.size.z + change.sweep + most + skin));
        loop {
            self.survey(&(slot, mover), (&bounds, self.core.sets.platforms), region, Some(change));
            if region.pass == Pass::Check {
                return region.allowed == S::Unit::ONE;
            }
            if !(way_out(region, push)
                && push.is_within(most)
                && (mover.centre + *push).is_within(WORLD_LIMIT))
            {
                return false;
            }
            if !region.overflowed {
                return true;
            }
            (region.pass, region.wish) = (Pass::Check, push.metres());
        }
    }
}

/// Finds the shortest move that gives every plane its skin, and says if it leaves each three
/// quarters of that.
#[inline(never)]
fn way_out<S: Scalar>(region: &Region<'_, S>, push: &mut Point) -> bool {
    let mut limits = heapless::Vec::<_, MAX_PLANES, u8>::new();
    for plane in region.planes.iter() {
        limits.push(Limit { normal: plane.normal, room: plane.gap }).ok();
    }
    let way = fit(&limits, Vec3::ZERO);
    *push = way.to_point();
    limits.iter().all(|limit| limit.after(way) > -region.skin.half().half())
}
