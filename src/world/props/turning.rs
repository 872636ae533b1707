//! Turning a prop, as far as is clear.
//!
//! A turn is made in increments so short that every point goes nearly straight. Each needs planes
//! that part the prop from its obstacles both before and after it, with a push where that helps. A
//! point that is before a plane at both ends of a straight path never crosses it.

use super::instance::{Role, flag};
use super::survey::{Change, Survey};
use crate::math::{
    Bounds, Fraction, METRE, Point, Quat, Real, Scalar, Turn, UNIT_ONE, Vec3, WORLD_LIMIT,
};
use crate::shape::Upright;
use crate::world::motion::fit::{Limit, fit};
use crate::world::motion::region::{Held, MAX_PLANES, Pass, Planes, Region};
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
        self.contents.mover_slot(mover)?;
        let slot = self.contents.slot_of(mover)?;
        let Turn(turn) = Turn::from_quat(rotation).ok_or(Error::OutOfRange)?;
        let state = &mut self.contents.instances.get_mut(slot).ok_or(Error::WrongKind)?.state;
        if state.role() == Role::HitModel {
            state.turn = turn;
            self.contents.refresh(slot);
        } else {
            state.other_turn = turn;
            state.set(flag::TO_TURN, true);
        }
        Ok(())
    }

    /// How an instance, prop, platform or hit model is turned. Other movers never are.
    pub fn rotation(&self, handle: Handle) -> Result<Quat<S>, Error> {
        match self.contents.instance_of(handle) {
            Some(instance) => Ok(Turn(instance.state.turn).to_quat()),
            None => self.contents.mover_slot(handle).map(|_| Quat::default()),
        }
    }

    #[inline]
    pub(super) fn turn_prop(&mut self, slot: usize, stepping: &mut Stepping<'_, '_, S>) {
        let Some(instance) = self.contents.carried_mut(slot) else { return };
        let (wants, goal) = (instance.state.has(flag::TO_TURN), Turn(instance.state.other_turn));
        instance.state.set(flag::TO_TURN | flag::REFUSED, false);
        if wants
            && !self.turn_toward(slot, goal, stepping)
            && let Some(instance) = self.contents.carried_mut(slot)
        {
            instance.state.set(flag::REFUSED, true);
        }
    }

    /// Says whether the goal was reached.
    #[inline(never)]
    fn turn_toward(&mut self, slot: usize, goal: Turn, stepping: &mut Stepping<'_, '_, S>) -> bool {
        let mut halvings = 0;
        for _ in 0..MAX_INCREMENTS {
            let (contents, mover) = (&self.contents, self.contents.mover(slot));
            let Some(instance) = contents.carried(slot) else { break };
            let (next, push) = if mover.has(Flags::COLLIDE_WORLD) && instance.state.turn != goal.0 {
                let (next, sweep) = increment::<S>(
                    Turn(instance.state.turn),
                    goal,
                    mover.size.z,
                    mover.skin.into(),
                    halvings,
                );
                let change = Change {
                    goal: &contents.solid_at(instance, mover.centre, next),
                    share: S::Unit::ONE,
                };
                (
                    next,
                    contents.room_for(slot, &change, sweep, (&mut self.scratch.planes, self.held)),
                )
            } else {
                (goal, Some(Point::ZERO))
            };
            let Some(push) = push else {
                halvings += 1;
                if halvings > HALVINGS {
                    break;
                }
                continue;
            };
            self.contents.place(slot, self.contents.mover(slot).centre + push, next);
            if let Some(trace) = stepping.trace.as_mut().filter(|_| push != Point::ZERO) {
                trace(self.contents.party(slot).0, self.contents.position(slot).metres());
            }
            if next == goal {
                return true;
            }
        }
        false
    }
}

/// The next rotation on the way to a goal, and how far it takes a point at `radius`. The point's arc
/// strays no more than a quarter of `skin` from a straight line.
#[inline(never)]
fn increment<S: Scalar>(
    from: Turn,
    goal: Turn,
    radius: i32,
    skin: i32,
    halvings: u32,
) -> (Turn, i32) {
    let (mut angle, mut count) = (angle_between::<S>(from, goal), 0);
    let sweep = |angle: i32| ((i64::from(radius) * i64::from(angle)) >> 16) as i32;
    while i64::from(sweep(angle)) * i64::from(angle) > i64::from(2 * skin) << 16 {
        (angle, count) = (angle / 2, count + 1);
    }
    let next = match count + halvings {
        0 => goal,
        count => from.toward::<S>(goal, S::Unit::from_raw(UNIT_ONE >> count)),
    };
    (next, sweep(angle >> halvings))
}

/// The angle between two rotations in radians, as Q16.16. It may be an eighth too large.
#[inline(never)]
pub(super) fn angle_between<S: Scalar>(Turn(a): Turn, Turn(b): Turn) -> i32 {
    let chord = |sign: i32| {
        let part = |i: usize| S::from_raw((a[i] >> 14) - sign * (b[i] >> 14));
        let (axis, w) = (Vec3::new(part(0), part(1), part(2)), part(3));
        S::sqrt(axis.dot(axis) + w.wide(w)).to_raw()
    };
    (chord(1).min(chord(-1)) + 2) * 9 / 4
}

impl<S: Scalar> Contents<'_, S> {
    /// Puts a prop or platform in a place, with a rotation.
    #[inline(never)]
    pub(super) fn place(&mut self, slot: usize, centre: Point, Turn(turn): Turn) {
        self.mover_mut(slot).centre = centre;
        if let Some(instance) =
            self.carried_mut(slot).filter(|instance| instance.state.turn != turn)
        {
            instance.state.turn = turn;
            self.refresh(usize::from(self.mover(slot).instance) - 1);
        }
    }

    /// The shortest push with which a prop can make a change and stay clear, if there is one. No
    /// point of it goes farther than `sweep` by the change alone.
    #[inline(never)]
    pub(super) fn room_for(
        &self,
        slot: usize,
        change: &Change<'_, S>,
        sweep: i32,
        (planes, held): (&mut Planes<S>, &mut [Held<S>]),
    ) -> Option<Point> {
        let mover = (slot, self.mover(slot));
        let (skin, body) = (i32::from(mover.1.skin), self.body(mover));
        let most = sweep.min(16 * METRE) + skin;
        let mut region =
            Region::new(planes, held, Upright::default(), S::from_raw(skin), S::Unit::ONE);
        region.begin(&Bounds::around(Point::ZERO, Point::splat(most)), Vec3::ZERO);
        let bounds = self.body_bounds(mover).grown(Point::splat(sweep + most + skin));
        let reach = sweep + 2 * most + skin;
        let mut survey = Survey {
            region: &mut region,
            mover,
            body: &body,
            change: Some(change),
            bounds,
            reach,
            faces_only: true,
            put_off: false,
        };
        survey.run_apart(self);
        let push = way_out(survey.region)?;
        if survey.region.overflowed {
            (survey.region.pass, survey.region.wish) = (Pass::Check, push.metres());
            survey.run_apart(self);
        }
        let is_in_world = (mover.1.centre + push).largest() <= WORLD_LIMIT;
        (region.allowed == S::Unit::ONE && push.largest() <= most && is_in_world).then_some(push)
    }
}

impl<S: Scalar> Survey<'_, '_, S> {
    #[inline(never)]
    fn run_apart(&mut self, contents: &Contents<'_, S>) {
        self.run(contents, contents.core.sets.platforms);
    }
}

/// The shortest move that gives every plane its skin, if it leaves each three quarters of that.
#[inline(never)]
fn way_out<S: Scalar>(region: &Region<'_, S>) -> Option<Point> {
    let mut limits = heapless::Vec::<_, MAX_PLANES, u8>::new();
    for plane in region.planes.iter() {
        limits.push(Limit { normal: plane.normal, room: plane.gap }).ok();
    }
    let push = fit(&limits, Vec3::ZERO);
    limits
        .iter()
        .all(|limit| limit.after(push) > -region.skin.half().half())
        .then(|| push.to_point())
}
