//! Platforms: they move first in a step, carry their riders, and push whoever is in their way.

use super::instance::flag;
use super::pairs::Course;
use super::turning::angle_between;
use crate::math::{
    Dir, METRE, Point, Real, Rotation, Scalar, Turn, UNIT_ONE, Vec3, WORLD_LIMIT, bits,
};
use crate::status::require;
use crate::world::definition::{MAX_SPEED, placed};
use crate::world::mover::{Mover, mark};
use crate::world::step::Stepping;
use crate::world::{Contents, Flags, Motion, World};
use crate::{Error, Handle};

/// The farthest that a platform goes in one step, along any axis.
const LONGEST_MOVE: i32 = 2000 * METRE;
/// A turn is made in stages of no more than this many radians, over which arcs are nearly straight.
const STAGE_ANGLE: i32 = METRE / 4;

/// Where a platform is, and how it is turned.
#[derive(Clone, Copy, PartialEq)]
struct Stance {
    centre: Point,
    turn: Turn,
}

impl Stance {
    /// How far a point that is fixed to the platform goes when that takes another stance.
    #[inline(never)]
    fn carries<S: Scalar>(&self, next: &Self, point: Point) -> Point {
        let (offset, shift) = (point - self.centre, next.centre - self.centre);
        if self.turn == next.turn {
            return shift;
        }
        let turn = Rotation::<S>::new(next.turn).after(&Rotation::new(self.turn).inverse());
        shift + turn.apply_point(offset) - offset
    }
}

impl<S: Scalar> World<'_, S> {
    /// Sets where a platform goes in the next step, whatever its velocity. That is within 2,000 m of
    /// where it is, along each axis. Unlike a teleport, it carries and pushes movers.
    pub fn move_platform(&mut self, platform: Handle, position: Vec3<S>) -> Result<(), Error> {
        let (slot, goal) = (self.contents.mover_slot(platform)?, placed(position)?);
        require(self.contents.core.sets.platforms >> slot & 1 == 1, Error::WrongKind)?;
        require(
            (goal - self.contents.mover(slot).centre).largest() <= LONGEST_MOVE,
            Error::OutOfRange,
        )?;
        let state = &mut self.contents.carried_mut(slot).ok_or(Error::WrongKind)?.state;
        state.position = goal;
        state.set(flag::TO_MOVE, true);
        Ok(())
    }

    #[inline]
    pub(super) fn move_platforms(&mut self, stepping: &mut Stepping<'_, '_, S>) {
        for platform in bits(self.contents.core.sets.platforms) {
            let Some((goal, stages)) = self.contents.take_goal(platform, stepping.dt) else {
                continue;
            };
            for left in (1..=stages).rev() {
                let next = self.contents.stage(platform, &goal, left);
                for slot in
                    bits(self.contents.core.sets.movers & !self.contents.core.sets.platforms)
                {
                    if let Some(shove) = self.contents.shove(platform, &next, slot) {
                        self.carry(platform, slot, shove, stepping);
                    }
                }
                self.contents.place(platform, next.centre, next.turn);
            }
        }
    }

    /// Takes a mover along, and leaves it with the footing and velocity that it had.
    #[inline]
    fn carry(
        &mut self,
        platform: usize,
        slot: usize,
        shove: Point,
        stepping: &mut Stepping<'_, '_, S>,
    ) {
        let (&Mover { centre, velocity, met, .. }, carrier) =
            (self.contents.mover(slot), self.contents.party(platform).0);
        self.travel(slot, shove, carrier, stepping);
        let mover = self.contents.mover_mut(slot);
        (mover.velocity, mover.met) = (velocity, met);
        if met.ground_owner != carrier || shove.y > 0 {
            let shove = if met.ground_owner == carrier { Point::upward(shove.y) } else { shove };
            self.contents.note_pinned(platform, slot, centre, shove);
        }
    }
}

impl<S: Scalar> Contents<'_, S> {
    fn stance(&self, platform: usize) -> Stance {
        let turn = self.carried(platform).map_or(Turn::NONE, |instance| Turn(instance.state.turn));
        Stance { centre: self.mover(platform).centre, turn }
    }

    /// Notes where a platform starts this step. If it moves, gives where it ends, and in how many stages.
    #[inline(never)]
    fn take_goal(&mut self, platform: usize, dt: S::Unit) -> Option<(Stance, i32)> {
        let (start, velocity) = (self.stance(platform), self.mover(platform).velocity);
        let instance = self.carried_mut(platform)?;
        let state = &mut instance.state;
        let shift = if state.has(flag::TO_MOVE) {
            (state.position - start.centre).held(LONGEST_MOVE)
        } else {
            velocity.scaled::<S>(dt)
        };
        let centre = (start.centre + shift).held(WORLD_LIMIT);
        let turn = if state.has(flag::TO_TURN) { Turn(state.other_turn) } else { start.turn };
        (state.position, state.other_turn, instance.met) = (start.centre, start.turn.0, 0);
        state.set(flag::TO_MOVE | flag::TO_TURN, false);
        let goal = Stance { centre, turn };
        (goal != start).then(|| (goal, angle_between::<S>(start.turn, turn) / STAGE_ANGLE + 1))
    }

    /// The end of the first of the stages that are left.
    #[inline(never)]
    fn stage(&self, platform: usize, goal: &Stance, left: i32) -> Stance {
        if left <= 1 {
            return *goal;
        }
        let (now, share) = (self.stance(platform), S::Unit::from_raw(UNIT_ONE / left));
        let centre = now.centre + (goal.centre - now.centre).scaled::<S>(share);
        Stance { centre, turn: now.turn.toward::<S>(goal.turn, share) }
    }

    /// How a platform's next stage moves a mover: all the way if it rides, or else out of the way. A
    /// platform that is slower than the mover's skin is thick leaves it to push itself out.
    #[inline(never)]
    fn shove(&mut self, platform: usize, next: &Stance, slot: usize) -> Option<Point> {
        let (now, carrier) = (self.stance(platform), self.party(platform).0);
        let (mover, instance) = (self.mover(slot), self.carried(platform)?);
        let (skin, place) = (i32::from(mover.skin), self.position(slot));
        let reach = self.mover(platform).bounds().grown(Point::splat(2 * skin));
        let swept = reach.union(reach.moved(next.centre - now.centre));
        if !(swept.meets(&mover.bounds())
            && mover.has(Flags::COLLIDE_WORLD)
            && self.notices(&instance.state, (slot, mover)))
        {
            return None;
        }
        let carried = now.carries::<S>(next, place);
        let is_riding = mover.met.ground_owner == carrier && reach.meets(&mover.bounds());
        // One that was just put there has yet to find its ground, which must not sink from under it.
        let is_placed =
            !mover.met.has(mark::GROUNDED) && mover.velocity.y == 0 && mover.gravity > 0;
        if is_riding || (is_placed && self.rests_on(platform, slot)) {
            self.mover_mut(slot).met.ground_owner = carrier;
            return Some(carried);
        }
        if carried.largest() <= skin {
            return None;
        }
        // The platform stands still, and the mover comes at it.
        let course = Course::new(next.carries::<S>(&now, mover.centre), 0)?;
        let (normal, distance) = self.meets_platform(platform, slot, &course)?;
        let depth =
            (course.length - distance).times(-course.direction.along(normal)) + S::from_raw(skin);
        let turning = Stance { centre: now.centre, turn: next.turn };
        let push = normal.offset(depth);
        Some(push + now.carries::<S>(&turning, now.centre + push))
    }

    #[inline(never)]
    fn rests_on(&self, platform: usize, slot: usize) -> bool {
        let mover = self.mover(slot);
        let course = Course::new(Point::upward(-i32::from(mover.skin) * 3 / 2), 0);
        let ground = course.and_then(|course| self.meets_platform(platform, slot, &course));
        ground.is_some_and(|(normal, _)| normal.y >= mover.least_up::<S>())
    }

    /// The normal and distance at which a mover that is clear of a platform meets it on a course.
    #[inline(never)]
    fn meets_platform(
        &self,
        platform: usize,
        slot: usize,
        course: &Course<S>,
    ) -> Option<(Dir<S>, S)> {
        let (mover, solid) = (self.mover(slot), self.solid(self.carried(platform)?));
        let impact = self.body((slot, mover)).sweep(&solid, course, mover.mask)?.impact;
        (!impact.inside).then_some((impact.normal, impact.distance))
    }

    /// A mover that fell short of a push by half its own width may be wholly behind the platform by
    /// the time that it moves, and so would not find that it was crushed.
    #[inline(never)]
    fn note_pinned(&mut self, platform: usize, slot: usize, start: Point, push: Point) {
        let (mover, Some(course)) = (self.mover(slot), Course::<S>::new(push, 0)) else { return };
        let short = (start + push - mover.centre).height::<S>(course.direction);
        if short > self.body((slot, mover)).thinness()
            && let Some(instance) = self.carried_mut(platform)
        {
            instance.met |= 1 << slot;
        }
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
        let Mover { met, .. } = *self.mover(slot);
        let has_stopped = self.mover(slot).motion() == Motion::Stop && met.has(mark::GROUNDED);
        if met.ground_owner != was_on && dt > S::Unit::from_raw(0) && !has_stopped {
            let [left, landed] =
                [was_on, met.ground_owner].map(|ground| self.velocity_under(slot, ground, dt));
            let change = left - landed;
            self.mover_mut(slot).accelerate(if met.has(mark::GROUNDED) {
                change.flat()
            } else {
                change
            });
        }
    }

    /// How fast the ground went in this step, where a mover is.
    #[inline(never)]
    fn velocity_under(&self, slot: usize, ground: Handle, dt: S::Unit) -> Point {
        let platform =
            bits(self.core.sets.platforms).find(|&platform| self.party(platform).0 == ground);
        let Some((platform, instance)) =
            platform.and_then(|slot| Some((slot, self.carried(slot)?)))
        else {
            return Point::ZERO;
        };
        let before =
            Stance { centre: instance.state.position, turn: Turn(instance.state.other_turn) };
        let most = S::scale_raw(MAX_SPEED, dt);
        let shift = -self.stance(platform).carries::<S>(&before, self.position(slot));
        shift.map(|part| S::from_raw(part.max(-most).min(most)).over(dt).to_raw())
    }
}
