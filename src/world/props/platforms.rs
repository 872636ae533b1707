//! Platforms: they move first in a step, carry their riders, and push whoever is in their way.

use super::instance::Instance;
use super::state::{Role, flag};
use super::trial::{Kind, Trial};
use super::turning::angle_between;
use crate::math::{
    METRE, Point, Real, Rotation, Scalar, UNIT_ONE, UnitQuat, Vec3, WORLD_LIMIT, bits,
};
use crate::model::PieceHit;
use crate::status::require;
use crate::world::definition::{MAX_SPEED, take_bounded};
use crate::world::mover::mark;
use crate::world::step::Stepping;
use crate::world::{Contents, Flags, Motion, World};
use crate::{Error, Handle, MAX_MOVERS};

/// The farthest that a platform goes in one step, along any axis.
const LONGEST_MOVE: i32 = 2000 * METRE;
/// A turn is made in stages of no more than `1 << STAGE_SHIFT` as an angle: a quarter of a radian,
/// over which arcs are nearly straight.
const STAGE_SHIFT: u32 = 28;
/// No move that a mover takes to be free goes this far from it.
const REPEATS_REACH: i32 = 2 * METRE;

/// Where a platform is, and how it is turned.
#[derive(Clone, Copy)]
struct Stance {
    centre: Point,
    turn: UnitQuat,
}

impl Stance {
    /// How far a point that is fixed to the platform goes when that takes another stance.
    fn carries<S: Scalar>(&self, next: &Self, point: &Point) -> Point {
        let mut offset = *point - self.centre;
        if self.turn != next.turn {
            let local = Rotation::<S>::new(self.turn).undo(offset.metres::<S>());
            offset = Rotation::<S>::new(next.turn).apply(local).to_point();
        }
        next.centre - *point + offset
    }
}

impl<S: Scalar> World<'_, S> {
    /// Sets where a platform goes in the next step, whatever its velocity. That is within 2,000 m of
    /// where it is, along each axis. Unlike a teleport, it carries and pushes movers.
    pub fn move_platform(&mut self, platform: Handle, position: Vec3<S>) -> Result<(), Error> {
        let (slot, mut goal) = (self.contents.mover_slot(platform)?, Point::ZERO);
        take_bounded(&position, WORLD_LIMIT, &mut goal)?;
        require(self.contents.core.sets.platforms >> slot & 1 == 1, Error::WrongKind)?;
        require(
            (goal - self.contents.mover(slot).centre).is_within(LONGEST_MOVE),
            Error::OutOfRange,
        )?;
        let state = &mut self.contents.carried_mut(slot).ok_or(Error::WrongKind)?.state;
        state.position = goal;
        state.set(flag::TO_MOVE, true);
        Ok(())
    }

    pub(super) fn move_platforms(&mut self, stepping: &mut Stepping<'_, '_, S>) {
        for platform in bits(self.contents.core.sets.platforms) {
            let goal = &mut self.contents.stance(platform);
            let mut is_done = !self.contents.take_goal(platform, stepping.dt, goal);
            while !is_done {
                let shoved;
                (shoved, is_done) = self.make_stage(platform, goal);
                for slot in bits(shoved) {
                    let (mut shove, carrier) =
                        (self.scratch.travel[slot % MAX_MOVERS], self.contents.party(platform).0);
                    self.travel(slot, carrier, stepping);
                    self.note_pinned(platform, slot, &mut shove);
                }
            }
        }
    }

    /// Takes a platform one stage toward its goal. Gives the movers that this shoves, whose moves are
    /// then in the scratch, and whether the goal is reached.
    fn make_stage(&mut self, platform: usize, goal: &Stance) -> (u32, bool) {
        let contents = &mut self.contents;
        let (before, mut next, mut shoved) = (contents.stance(platform), *goal, 0);
        let later = angle_between::<S>(&before.turn.0, &goal.turn.0) >> STAGE_SHIFT;
        if later > 0 {
            let share = S::Unit::from_raw(UNIT_ONE / (later + 1) as i32);
            next.centre = before.centre + (goal.centre - before.centre).scaled::<S>(share);
            next.turn = before.turn.toward::<S>(goal.turn, share);
        }
        contents.mover_mut(platform).centre = next.centre;
        contents.set_turn(platform, &next.turn.0);
        for slot in bits(contents.core.sets.movers & !contents.core.sets.platforms) {
            let shove = &mut self.scratch.travel[slot % MAX_MOVERS];
            shoved |= u32::from(contents.shove(platform, &before, slot, shove)) << slot;
        }
        (shoved, later == 0)
    }

    /// A mover that fell short of a push by half its own width may be wholly behind the platform by
    /// the time that it moves, and so would not find that it was crushed.
    fn note_pinned(&mut self, platform: usize, slot: usize, push: &mut Point) {
        let (contents, made) = (&mut self.contents, &self.scratch.travel[slot % MAX_MOVERS]);
        let mover = contents.mover(slot);
        if mover.met.ground_owner == contents.party(platform).0 {
            *push = Point::upward(push.y.max(0));
        }
        let (way, length) = &push.metres::<S>().normalize();
        if (*length - made.height::<S>(*way)).to_raw()
            > contents.body(mover, &mover.centre).thinness()
            && let Some(instance) = contents.carried_mut(platform)
        {
            instance.met |= 1 << slot;
        }
    }
}

impl<S: Scalar> Contents<'_, S> {
    fn stance(&self, platform: usize) -> Stance {
        Stance { centre: self.mover(platform).centre, turn: UnitQuat(*self.turn_of(platform)) }
    }

    /// Notes the stance in which a platform starts this step, makes it that in which it ends, and says
    /// whether it moves.
    fn take_goal(&mut self, platform: usize, dt: S::Unit, stance: &mut Stance) -> bool {
        let mut shift = self.mover(platform).velocity.scaled::<S>(dt);
        let Some(Instance { state, met, .. }) = self.carried_mut(platform) else { return false };
        let turns = state.has(flag::TO_TURN);
        if state.has(flag::TO_MOVE) {
            shift = (state.position - stance.centre).clamped(LONGEST_MOVE);
        }
        if turns {
            stance.turn = UnitQuat(state.other_turn);
        }
        (state.position, state.other_turn, *met) = (stance.centre, state.turn, 0);
        state.set(flag::TO_MOVE | flag::TO_TURN, false);
        stance.centre = (state.position + shift).clamped(WORLD_LIMIT);
        turns | !shift.is_within(0)
    }

    /// Whether a platform that has just come from a stance moves a mover, and how: all the way if it
    /// rides, or else out of the way. One that is slower than the mover's skin is thick leaves it to
    /// push itself out.
    fn shove(&mut self, platform: usize, before: &Stance, slot: usize, shove: &mut Point) -> bool {
        let (mover, carrier) = (self.mover(slot), self.mover(platform));
        let (skin, handle) = (i32::from(mover.skin), carrier.handle(platform));
        let reaches = mover.size.x + mover.size.y + mover.size.z + carrier.size.z + 2 * skin;
        let apart = (mover.centre - before.centre).max_abs() - reaches;
        if apart > (carrier.centre - before.centre).max_abs() + REPEATS_REACH {
            return false;
        }
        self.mover_mut(slot).forget_repeats();
        let (mover, Some(instance)) = (self.mover(slot), self.carried(platform)) else {
            return false;
        };
        if !(mover.has(Flags::COLLIDE_WORLD) && self.stops(&instance.state, slot)) {
            return false;
        }
        *shove = before.carries::<S>(&self.stance(platform), &self.position(slot));
        if mover.met.ground_owner == handle && apart <= 0 {
            return true;
        }
        // From where it would be if it were carried, it is as far from the platform as it was.
        let (carried, mut trial) = (mover.centre + *shove, Trial::new(Kind::Sweep, mover.mask, 0));
        // One that was just put there has yet to find its ground, which must not sink from under it.
        if !mover.met.has(mark::GROUNDED) && mover.velocity.y == 0 && mover.gravity > 0 {
            trial.aim(&Point::upward(-skin * 3 / 2));
            if self.meets(&mut trial, mover, &carried, instance)
                && !trial.strike.inside
                && trial.strike.normal.y >= mover.least_up::<S>()
            {
                self.mover_mut(slot).met.ground_owner = handle;
                return true;
            }
        }
        let length = trial.aim(&-*shove);
        if shove.is_within(skin)
            || !self.meets(&mut trial, mover, &carried, instance)
            || trial.strike.inside
        {
            return false;
        }
        let PieceHit { distance, normal, .. } = &trial.strike;
        *shove = normal
            .offset((*distance - length).times(trial.direction.dot(*normal)) + S::from_raw(skin));
        true
    }

    /// Marks a mover as crushed if a platform has run it down in this step.
    pub(super) fn note_run_down(&mut self, slot: usize) {
        for platform in bits(self.core.sets.platforms) {
            if self.carried(platform).is_some_and(|instance| instance.met >> slot & 1 == 1) {
                let crusher = self.party(platform).0;
                let met = &mut self.mover_mut(slot).met;
                (met.marks, met.hit_owner) = (met.marks | mark::CRUSHED, crusher);
            }
        }
    }

    /// Keeps a mover's speed through the world as it goes from one ground to another. While it has
    /// some ground, that decides how fast it rises.
    pub(super) fn change_footing(&mut self, slot: usize, was_on: Handle, dt: S::Unit) {
        let (mover, met) = (self.mover(slot), &self.mover(slot).met);
        let has_stopped = mover.motion() == Motion::Stop && met.has(mark::GROUNDED);
        if met.ground_owner == was_on || dt <= S::Unit::from_raw(0) || has_stopped {
            return;
        }
        let mut shift = self.way_back(slot, met.ground_owner) - self.way_back(slot, was_on);
        if met.has(mark::GROUNDED) {
            shift.y = 0;
        }
        let most = S::scale_raw(2 * MAX_SPEED, dt);
        for part in shift.components_mut() {
            *part = S::from_raw((*part).clamp(-most, most)).over(dt).to_raw();
        }
        self.mover_mut(slot).accelerate(shift);
    }

    /// The offset from a mover to where the ground under it was before this step.
    fn way_back(&self, slot: usize, ground: Handle) -> Point {
        let Some(Instance { state, .. }) =
            self.instance_of(ground).filter(|it| it.state.is(Role::Platform))
        else {
            return Point::ZERO;
        };
        let before = Stance { centre: state.position, turn: UnitQuat(state.other_turn) };
        self.stance(state.owner.into()).carries::<S>(&before, &self.position(slot))
    }
}
