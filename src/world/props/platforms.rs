//! Platforms: they move first in a step, carry their riders, and push whoever is in their way.

use super::instance::{Instance, Role, flag};
use super::trial::{Kind, Trial};
use super::turning::angle_between;
use crate::math::{METRE, Point, Real, Rotation, Scalar, Turn, UNIT_ONE, Vec3, WORLD_LIMIT, bits};
use crate::shape::Impact;
use crate::status::require;
use crate::world::definition::{MAX_SPEED, placed};
use crate::world::mover::{Mover, mark};
use crate::world::step::Stepping;
use crate::world::{Contents, Flags, Motion, World};
use crate::{Error, Handle};

/// The farthest that a platform goes in one step, along any axis.
const LONGEST_MOVE: i32 = 2000 * METRE;
/// A turn is made in stages of no more than this many radians, over which arcs are nearly straight.
const STAGE_ANGLE: u32 = METRE as u32 / 4;
/// No move that a mover takes to be free goes this far from it.
const LEEWAY: i32 = METRE;

/// Where a platform is, and how it is turned.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Stance {
    centre: Point,
    pub turn: Turn,
}

impl Stance {
    /// How far a point that is fixed to the platform goes when that takes another stance.
    #[inline(never)]
    fn carries<S: Scalar>(&self, next: &Self, point: &Point) -> Point {
        let mut offset = *point - self.centre;
        if self.turn != next.turn {
            let turn = Rotation::<S>::new(next.turn).after(&Rotation::new(self.turn).inverse());
            offset = turn.apply_point(offset);
        }
        next.centre - *point + offset
    }
}

impl<S: Scalar> World<'_, S> {
    /// Sets where a platform goes in the next step, whatever its velocity. That is within 2,000 m of
    /// where it is, along each axis. Unlike a teleport, it carries and pushes movers.
    pub fn move_platform(&mut self, platform: Handle, position: Vec3<S>) -> Result<(), Error> {
        let (slot, goal) = (self.contents.mover_slot(platform)?, placed(position)?);
        let is_near = (goal - self.contents.mover(slot).centre).is_within(LONGEST_MOVE);
        let state = &mut self.contents.carried_mut(slot).ok_or(Error::WrongKind)?.state;
        require(state.is(Role::Platform), Error::WrongKind)?;
        require(is_near, Error::OutOfRange)?;
        state.position = goal;
        state.set(flag::TO_MOVE, true);
        Ok(())
    }

    #[inline]
    pub(super) fn move_platforms(&mut self, stepping: &mut Stepping<'_, '_, S>) {
        for platform in bits(self.contents.core.sets.platforms) {
            let mut course = Course { platform, goal: self.contents.stance(platform), left: 0 };
            self.contents.take_goal(&mut course, stepping.dt);
            while course.left > 0 {
                for slot in
                    bits(self.contents.core.sets.movers & !self.contents.core.sets.platforms)
                {
                    self.carry(&course, slot, stepping);
                }
                self.contents.end_stage(&mut course);
            }
        }
    }

    /// Takes a mover along, and leaves it with the footing and velocity that it had.
    #[inline]
    fn carry(&mut self, course: &Course, slot: usize, stepping: &mut Stepping<'_, '_, S>) {
        let mut shove = Point::ZERO;
        if !self.contents.shove(course, slot, &mut shove) {
            return;
        }
        let (&Mover { centre, velocity, met, .. }, carrier) =
            (self.contents.mover(slot), self.contents.party(course.platform).0);
        self.travel(slot, shove, carrier, stepping);
        let mover = self.contents.mover_mut(slot);
        (mover.velocity, mover.met) = (velocity, met);
        if met.ground_owner == carrier {
            shove = Point::upward(shove.y.max(0));
        }
        self.contents.note_pinned(course.platform, slot, &centre, &shove);
    }
}

/// What is left of a platform's move in this step.
struct Course {
    platform: usize,
    goal: Stance,
    /// How many stages that is.
    left: u32,
}

impl<S: Scalar> Contents<'_, S> {
    #[inline(never)]
    pub(super) fn stance(&self, platform: usize) -> Stance {
        let turn = self.carried(platform).map_or(&Turn::NONE.0, |instance| &instance.state.turn);
        Stance { centre: self.mover(platform).centre, turn: Turn(*turn) }
    }

    /// Notes where a platform starts this step, and takes the goal of its course from there to its end.
    #[inline(never)]
    fn take_goal(&mut self, Course { platform, goal, left }: &mut Course, dt: S::Unit) {
        let (start, mut shift) = (*goal, self.mover(*platform).velocity.scaled::<S>(dt));
        let Some(instance) = self.carried_mut(*platform) else { return };
        let state = &mut instance.state;
        if state.has(flag::TO_MOVE) {
            shift = (state.position - start.centre).held(LONGEST_MOVE);
        }
        if state.has(flag::TO_TURN) {
            goal.turn = Turn(state.other_turn);
        }
        goal.centre = (start.centre + shift).held(WORLD_LIMIT);
        (state.position, state.other_turn, instance.met) = (start.centre, start.turn.0, 0);
        state.set(flag::TO_MOVE | flag::TO_TURN, false);
        if *goal != start {
            *left = angle_between::<S>(&start.turn, &goal.turn) / STAGE_ANGLE + 1;
        }
    }

    /// The end of the first of the stages that are left.
    #[inline(never)]
    fn stage(&self, Course { platform, goal, left }: &Course) -> Stance {
        if *left <= 1 {
            return *goal;
        }
        let (now, share) =
            (self.stance(*platform), S::Unit::from_raw((UNIT_ONE as u32 / left) as i32));
        let centre = now.centre + (goal.centre - now.centre).scaled::<S>(share);
        Stance { centre, turn: now.turn.toward::<S>(goal.turn, share) }
    }

    #[inline(never)]
    fn end_stage(&mut self, course: &mut Course) {
        let next = self.stage(course);
        course.left -= 1;
        self.mover_mut(course.platform).centre = next.centre;
        self.set_turn(course.platform, &next.turn);
    }

    /// Whether a platform's next stage moves a mover, and how: all the way if it rides, or else out of
    /// the way. A platform that is slower than the mover's skin is thick leaves it to push itself out.
    #[inline(never)]
    fn shove(&mut self, course: &Course, slot: usize, shove: &mut Point) -> bool {
        let (platform, now, mut next) =
            (course.platform, self.stance(course.platform), self.stage(course));
        let (mover, carrier) = (self.mover(slot), self.party(platform).0);
        let (skin, reaches) =
            (i32::from(mover.skin), self.mover(platform).size.z + mover.extent().largest());
        let apart = (mover.centre - now.centre).largest() - reaches - 2 * skin;
        if apart > (next.centre - now.centre).largest() + LEEWAY {
            return false;
        }
        self.mover_mut(slot).forget_leeway();
        let (mover, Some(instance)) = (self.mover(slot), self.carried(platform)) else {
            return false;
        };
        if !(mover.has(Flags::COLLIDE_WORLD) && self.stops(&instance.state, &(slot, mover))) {
            return false;
        }
        *shove = now.carries::<S>(&next, &self.position(slot));
        let mut trial = Trial::new(Kind::Sweep, mover.mask, 0);
        let meets = |trial: &mut Trial<S>| {
            self.meets(trial, &(slot, mover), &mover.centre, instance) && !trial.impact.inside
        };
        let mut is_riding = mover.met.ground_owner == carrier && apart <= 0;
        // One that was just put there has yet to find its ground, which must not sink from under it.
        if !is_riding
            && !mover.met.has(mark::GROUNDED)
            && mover.velocity.y == 0
            && mover.gravity > 0
        {
            trial.aim(&Point::upward(-skin * 3 / 2));
            is_riding = meets(&mut trial) && trial.impact.normal.y >= mover.least_up::<S>();
        }
        if is_riding {
            self.mover_mut(slot).met.ground_owner = carrier;
            return true;
        }
        // The platform stands still, and the mover comes at it.
        let length = trial.aim(&next.carries::<S>(&now, &mover.centre));
        if shove.is_within(skin) || !meets(&mut trial) {
            return false;
        }
        let Impact { distance, normal, .. } = trial.impact;
        let push = normal
            .offset((distance - length).times(trial.direction.along(normal)) + S::from_raw(skin));
        next.centre = now.centre;
        *shove = push + now.carries::<S>(&next, &(now.centre + push));
        true
    }

    /// A mover that fell short of a push by half its own width may be wholly behind the platform by
    /// the time that it moves, and so would not find that it was crushed.
    #[inline(never)]
    fn note_pinned(&mut self, platform: usize, slot: usize, start: &Point, push: &Point) {
        let (mover, Some((way, length))) = (self.mover(slot), push.metres::<S>().split()) else {
            return;
        };
        let short = length - (mover.centre - *start).height::<S>(way);
        if short.to_raw() > self.body(&(slot, mover), start).thinness()
            && let Some(instance) = self.carried_mut(platform)
        {
            instance.met |= 1 << slot;
        }
    }

    /// Marks a mover as crushed if a platform has run it down in this step.
    #[inline]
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
    #[inline]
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
        let shift = shift.held(S::scale_raw(2 * MAX_SPEED, dt)).metres::<S>();
        self.mover_mut(slot).accelerate(shift.map(|part| part.over(dt)).to_point());
    }

    /// The offset from a mover to where the ground under it was before this step.
    #[inline(never)]
    fn way_back(&self, slot: usize, ground: Handle) -> Point {
        let Some(Instance { state, .. }) =
            self.instance_of(ground).filter(|it| it.state.is(Role::Platform))
        else {
            return Point::ZERO;
        };
        let before = Stance { centre: state.position, turn: Turn(state.other_turn) };
        self.stance(state.owner.into()).carries::<S>(&before, &self.position(slot))
    }
}
