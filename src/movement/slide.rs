//! The moves of movers that don't walk: they slide, stop or bounce.

use super::context::{MARGIN, MoveContext, stored_velocity};
use super::input::{Motion, PackedNormal, StoredContact};
use super::plane::{Plane, REMOTE, SETTLED, Slope};
use super::shape::Course;
use super::walk::{SHORT_RUN, TooLong};
use crate::math::{Aabb, Arithmetic, Number, Point, Real, UNIT_ONE, Vec3, millimetres};

/// A mover that has slid along the ground is still on it if that is no farther below than this.
const STILL_ON: i32 = millimetres(10);
/// A mover that makes this share of its way, in Q2.30, was not hindered.
const UNHINDERED: i32 = UNIT_ONE - UNIT_ONE / 64;
/// A mover that meets a plane more slowly than gravity takes it there in this share of a second has come
/// to rest on it.
const RESTING: i32 = 16;

impl<S: Arithmetic> MoveContext<'_, '_, S> {
    /// Makes a piece, or the first part of one that is too long for what it meets.
    pub fn slide(&mut self, mut piece: Point) {
        while self.try_slide(piece).is_err() {
            let half = piece.map(|part| part / 2);
            (self.remaining, piece) = (self.remaining + piece - half, half);
            if piece.is_within(SHORT_RUN) {
                self.collect_for(piece);
            }
        }
    }

    /// Goes to the allowed place that is nearest to the end of a piece.
    #[inline(never)] // Keeps its locals off the stack of every other move.
    fn try_slide(&mut self, piece: Point) -> Result<(), TooLong> {
        let offset = self.region.solve(self.region.all(), piece.metres());
        // The plane of an edge that is still far off may not be where the mover would really meet that.
        let binding = self.region.binding(offset);
        let remote = binding & self.region.select(|plane| plane.is_remote);
        // It is near enough for a short move, unless a plane that was found after it turns that.
        let is_last = binding.checked_ilog2() == Some(remote.trailing_zeros());
        if remote != 0 && !piece.is_within(if is_last { SHORT_RUN } else { REMOTE }) {
            return Err(TooLong);
        }
        self.slide_to(piece.metres(), offset, 0);
        self.forget_glance();
        Ok(())
    }

    /// Goes straight on to the first plane in the way, and stops or bounces there. A mover that bounces
    /// slides along what it rests on.
    #[inline(never)] // Keeps its locals off the stack of every other move.
    pub fn shoot(&mut self, piece: Point) {
        self.go_straight(piece);
        self.forget_glance();
    }

    fn go_straight(&mut self, piece: Point) {
        let (region, desired) = (&*self.region, piece.metres::<S>());
        // If it touches the plane of an edge that is still far off, its path only grazes that.
        let resting =
            region.select(|plane| plane.is_touched() && (plane.is_remote || self.rests_on(plane)));
        let free = region.solve(resting, desired);
        let (direction, length) = free.normalize();
        let (distance, first) =
            region.cast(Vec3::ZERO, direction, region.forbidding(free) & !resting, length);
        let ahead = region.select(|plane| free.dot(plane.normal) < S::ZERO) & !resting;
        let Some(&plane) = region.first(first) else { return self.slide_to(desired, free, ahead) };
        if !plane.is_touched() {
            // The plane may stand for an edge that the mover will miss, so it goes there and looks again.
            let share = distance.fraction_of(length);
            self.remaining += piece - piece.scaled::<S>(share);
            return self.slide_to(desired.times(share), free.times(share), ahead);
        }
        let surface = region.surface_of(&plane);
        self.result.meet(surface);
        if self.rules.motion == Motion::Bounce && surface.slope == Slope::Ground {
            self.result.note_glance(surface);
        }
        if self.rules.motion == Motion::Stop {
            self.stop_at(&plane);
        } else {
            self.remaining += piece;
            self.bounce_off(&plane);
        }
        if self.remaining == Point::ZERO && self.is_grounded() && plane.slope != Slope::Ground {
            self.check_ground();
        }
    }

    /// Whether a projectile slides along a plane. It does along any mover, since bumps are worked out
    /// before the move.
    fn rests_on(&self, plane: &Plane<S>) -> bool {
        let state = &self.result.state;
        let closing = -(state.velocity + state.carried).height::<S>(plane.normal);
        let gentle = S::from_raw(self.rules.gravity / RESTING).times(plane.normal.y).positive();
        plane.is_mover()
            || (self.rules.motion == Motion::Bounce && closing <= gentle + S::from_raw(SETTLED))
    }

    fn stop_at(&mut self, plane: &Plane<S>) {
        let state = &mut self.result.state;
        let speed = -(state.velocity + state.carried).height::<S>(plane.normal).to_raw();
        (self.remaining, state.velocity, state.carried) = (Point::ZERO, Point::ZERO, Point::ZERO);
        if speed > self.rules.gravity.abs() / RESTING {
            self.result.note_hit(plane);
        }
    }

    fn bounce_off(&mut self, plane: &Plane<S>) {
        let bounce = S::Unit::from_raw(self.rules.bounce);
        let reflect = |vector: Point, bounce: S::Unit| {
            let into = -vector.height::<S>(plane.normal);
            vector.metres::<S>().plus(plane.normal, into + into.times(bounce))
        };
        let state = &mut self.result.state;
        let total = stored_velocity(reflect(state.velocity + state.carried, bounce));
        state.carried = stored_velocity(reflect(state.carried, bounce)).flat();
        state.velocity = stored_velocity((total - state.carried).metres::<S>());
        if self.remaining.height::<S>(plane.normal) < S::ZERO {
            // It ends the step on any ground that it bounces off, so that a grounded mover touches.
            let is_ground = plane.slope == Slope::Ground;
            self.remaining =
                reflect(self.remaining, if is_ground { S::Unit::ZERO } else { bounce }).to_point();
        }
        self.result.note_hit(plane);
        if plane.slope != Slope::Ground {
            self.result.bounced_at = Some(self.centre());
        }
    }

    /// Makes a move that the region allows, and notes the planes that it ends against. Those of the set
    /// `ahead` are left for the next piece, which needs the whole velocity to bounce or stop there.
    fn slide_to(&mut self, desired: Vec3<S>, offset: Vec3<S>, ahead: u32) {
        let binding = self.region.binding(offset) & !ahead;
        let ground = binding & self.region.ground;
        self.result.leave_ground();
        if binding != 0 {
            self.clip_velocity(binding & self.region.solid);
            // Something near may have kept the mover from an edge that was far off.
            let near = binding & !ground & self.region.select(|plane| !plane.is_remote);
            let met = if near == 0 && offset != desired { binding } else { near | ground };
            self.region.each(met).for_each(|plane| self.result.meet(self.region.surface_of(plane)));
            let is_still = offset.max_abs() <= S::from_raw(STILL_ON) && !self.region.overflowed;
            if ground == 0 && is_still && binding & !self.region.solid != 0 {
                let fall = Vec3::upward(desired.y);
                if let Some(plane) =
                    self.region.holding(fall, self.region.solve(self.region.all(), fall))
                {
                    self.result.land_on(plane);
                }
            }
        }
        let has_slid = ground != 0 && offset.flat().max_abs() > S::from_raw(MARGIN);
        let is_supported = has_slid && self.region.supports(ground, offset);
        if is_supported && let Some(plane) = self.region.first(self.region.support.plane) {
            self.result.stand_on(plane);
        }
        let is_unsure = |it: &Plane<S>| it.is_remote || self.region.overflowed;
        let may_have_left = (has_slid && !is_supported) || self.region.each(ground).any(is_unsure);
        if (may_have_left || self.remaining != Point::ZERO)
            && let Some(plane) = self.region.first(ground)
        {
            let (direction, length) = desired.normalize();
            if offset.dot(direction) < length.times(S::Unit::from_raw(UNHINDERED)) {
                self.result.note_glance(plane);
            }
        }
        self.come_down(offset);
        if may_have_left && self.remaining == Point::ZERO {
            self.check_ground();
        }
    }

    /// Takes back a glance off the ground, for a mover that ends its move on the ground after all.
    fn forget_glance(&mut self) {
        let up =
            i32::from(self.result.state.contacts.wall.normal.0.y) * (UNIT_ONE / PackedNormal::ONE);
        if self.remaining == Point::ZERO && self.is_grounded() && up >= self.rules.cos_slope {
            self.result.state.contacts.wall = StoredContact::NONE;
        }
    }

    /// Takes from both velocities what goes into a set of planes.
    fn clip_velocity(&mut self, set: u32) {
        let (region, state) = (&*self.region, &self.result.state);
        let total = stored_velocity(region.clip(set, (state.velocity + state.carried).metres()));
        if state.carried != Point::ZERO {
            self.result.state.carried =
                stored_velocity(region.clip(set, state.carried.metres())).flat();
        }
        self.gain_speed_down(set);
        let state = &mut self.result.state;
        state.velocity = stored_velocity((total - state.carried).metres::<S>());
    }

    /// Finds what the mover rests on where it is now, if anything.
    pub fn check_ground(&mut self) {
        let moves = Aabb::between(Point::ZERO, Point::upward(-STILL_ON));
        self.collect(moves, moves.min.metres(), Course::Drop);
        let region = &*self.region;
        let (_, ground) = region.cast(Vec3::ZERO, Vec3::DOWN, region.ground, S::from_raw(STILL_ON));
        match region.first(ground) {
            Some(plane) => self.result.stand_on(plane),
            None => self.result.leave_ground(),
        }
    }
}
