//! A walker's move straight down. It never creeps down a slope that it can stand on, and slides on one
//! that is steeper.

use super::context::{MARGIN, MoveContext, stored_velocity};
use super::plane::{Feature, Plane, SETTLED};
use super::shape::Course;
use super::solver::{Constraint, SLACK, solve};
use crate::math::{Aabb, Arithmetic, Number, Point, Vec3, millimetres};

/// How far to the side a fall may always slide, down a wall that is not quite upright.
const LEAST_SLIDE: i32 = millimetres(20);
/// A fall that is turned farther aside than this has met a wall.
const DEFLECTED: i32 = 4 * SLACK;

/// Ground under a mover, and the move that brings the mover to it.
pub struct Footing<S: Arithmetic> {
    /// Its plane, as a set of one in the region that it was found in.
    pub plane: u32,
    pub offset: Vec3<S>,
}

impl<S: Arithmetic> Footing<S> {
    /// Whether the mover has to slide to the side to get there.
    pub fn is_aside(&self) -> bool {
        self.offset.flat().max_abs() > S::from_raw(MARGIN)
    }
}

impl<S: Arithmetic> MoveContext<'_, '_, S> {
    /// Goes down to the footing that has just been found, or else falls by `drop`. Ground within `snap` still
    /// takes a mover that has slid off something steep.
    pub fn fall(&mut self, drop: S, snap: S, mut footing: Option<Footing<S>>) {
        let start = self.centre();
        if let Some(Footing { offset, .. }) = footing.take_if(|it| it.is_aside()) {
            self.glance_down(offset);
            // The ground's plane may not go on to where the mover slides, so it looks again from there.
            self.result.leave_ground();
            footing = self.find_footing(offset.max_abs(), S::ZERO);
        } else if footing.is_none() {
            self.slide_down(drop);
            let made = self.centre() - start;
            let left = snap + S::from_raw(made.y);
            if left > S::ZERO && made.flat() != Point::ZERO && !self.is_grounded() {
                footing = self.find_footing(left, S::ZERO).filter(|it| !it.is_aside());
            }
        }
        if let Some(footing) = footing {
            self.land(&footing);
            self.come_down(footing.offset);
        }
    }

    /// Makes a fall that steep planes turn aside.
    fn glance_down(&mut self, offset: Vec3<S>) {
        let rest = self.drop_to_wall(offset);
        if rest != offset {
            self.trace(self.centre());
        }
        self.come_down(rest);
    }

    /// Makes the first part of such a fall, straight down, and gives what is left. A mover that cut the corner
    /// would never touch the edge that turned it.
    pub fn drop_to_wall(&mut self, offset: Vec3<S>) -> Vec3<S> {
        let (depth, wall) = self.region.cast(Vec3::ZERO, Vec3::DOWN, self.region.all(), -offset.y);
        let start = self.centre();
        if wall != 0 && depth > S::from_raw(MARGIN) && !self.region.overflowed {
            self.advance(Vec3::upward(-depth));
            self.region.shift(self.centre() - start);
        }
        offset - self.centre().seen_from(&start)
    }

    /// Notes the footing that has just been found as the mover's ground.
    pub fn land(&mut self, footing: &Footing<S>) {
        if let Some(plane) = self.region.first(footing.plane) {
            self.result.land_on(plane);
        }
    }

    /// Makes a move that may end on the ground. It can be cut short of that, among more planes than there
    /// is room for, or under a platform that is in the mover.
    pub fn come_down(&mut self, offset: Vec3<S>) {
        let (has_overflowed, end) = (self.region.overflowed, self.centre() + offset.to_point());
        self.commit(offset);
        let shortfall = if has_overflowed { 0 } else { MARGIN };
        if self.is_grounded() && !(end - self.centre()).is_within(shortfall) {
            self.check_ground();
        }
    }

    /// Finds the region under the mover, and any ground in it that is within `depth`.
    pub fn find_footing(&mut self, depth: S, slide: S) -> Option<Footing<S>> {
        let mut moves = Aabb::cube(&Point::ZERO, slide.to_raw().max(LEAST_SLIDE) + MARGIN);
        (moves.min.y, moves.max.y) = (-depth.to_raw() - MARGIN, MARGIN);
        let most = depth + S::from_raw(SETTLED);
        self.collect(moves, Vec3::upward(-most), Course::Drop);

        let region = &*self.region;
        let down = |depth: S| Vec3::upward(-depth.positive());
        let (depth, ground) = region.cast(Vec3::ZERO, Vec3::DOWN, region.ground, most);
        let steep = region.forbidding(down(depth)) & !region.ground;
        if steep == 0 {
            return (ground != 0).then(|| Footing { plane: ground, offset: down(depth) });
        }
        let (sooner, first) = region.cast(Vec3::ZERO, Vec3::DOWN, steep, most);
        let wall = region.first(first);
        if wall.is_some_and(|wall| self.is_on_step(wall, down(sooner))) {
            return Some(Footing { plane: first, offset: down(sooner) });
        }
        let offset = self.sidestep_onto(region.first(ground)?, down(depth))?;
        if offset.flat().max_abs() > S::from_raw(DEFLECTED) {
            self.result.meet(wall?);
        }
        Some(Footing { plane: ground, offset })
    }

    /// Finds the place on some ground that is nearest to the end of a drop, and clear of steep planes.
    #[inline(never)] // Keeps its locals off the stack of every other move.
    fn sidestep_onto(&self, ground: &Plane<S>, drop: Vec3<S>) -> Option<Vec3<S>> {
        let keep_out = |plane: &Plane<S>| Constraint { normal: plane.normal, room: plane.room() };
        let mut constraints = self.region.constraints(self.region.all(), keep_out);
        constraints.push(Constraint { normal: -ground.normal, room: -ground.room() }).ok()?;
        let offset = solve(&constraints, drop);
        let is_allowed = self.region.moves.contains_point(offset.to_point())
            && offset.y <= S::from_raw(SLACK)
            && constraints.iter().all(|each| each.room_after(offset) > -S::from_raw(4 * SLACK));
        is_allowed.then_some(offset)
    }

    /// Makes a fall that finds no ground straight below. It lands if it slides onto some, or if it is held
    /// fast between steep planes, so that it can jump out.
    fn slide_down(&mut self, drop: S) {
        let was_grounded = self.is_grounded();
        self.result.leave_ground();
        let (region, desired) = (&*self.region, Vec3::upward(-drop));
        let in_the_way = region.forbidding(desired);
        if in_the_way == 0 {
            return self.commit(desired);
        }
        let offset = region.solve(region.all(), desired);
        let (slopes, holder) = (region.binding(offset), region.holding(desired, offset));
        let support = region.first(slopes & region.ground).or(holder);
        if let Some(plane) = support {
            self.result.land_on(plane);
        }
        if was_grounded && holder.is_some() {
            // What little it made would only wedge it deeper, by rounding.
            return;
        }
        let (_, first) = region.cast(Vec3::ZERO, Vec3::DOWN, in_the_way & !region.ground, drop);
        let is_deflected = offset.flat().max_abs() > S::from_raw(DEFLECTED);
        if let Some(wall) = region.first(first).filter(|_| support.is_none() || is_deflected) {
            self.result.meet(wall);
        }
        if support.is_none() {
            self.gain_speed_down(slopes);
        }
        self.glance_down(offset);
        if self.is_grounded() && offset.flat().max_abs() > S::from_raw(MARGIN) {
            self.check_ground();
        }
    }

    /// Turns a fall along the steep faces of a set, but never upward. What that gives it to the side is carried.
    pub fn gain_speed_down(&mut self, set: u32) {
        let is_slope = |it: &Plane<S>| it.feature == Feature::Face && it.normal.y > S::Unit::ZERO;
        let slopes = set & self.region.solid & !self.region.ground & self.region.select(is_slope);
        let state = &mut self.result.state;
        if slopes != 0 && state.velocity.y < 0 {
            let falling = Point { y: state.velocity.y, ..state.carried };
            let sliding = stored_velocity(self.region.clip(slopes, falling.metres()));
            (state.carried, state.velocity.y) = (sliding.flat(), sliding.y.min(0));
        }
    }
}
