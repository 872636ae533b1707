//! A walker's move straight down. It never creeps down a slope that it can stand on, and slides on one
//! that is steeper.

use super::context::{MARGIN, MoveContext, stored_velocity};
use super::region::{Feature, Plane, SETTLED};
use super::shape::Course;
use super::solver::{Constraint, SLACK, solve};
use crate::math::{Aabb, Arithmetic, Number, Point, Real, UNIT_ONE, Vec3, millimetres};

/// How far to the side a fall may always slide, down a wall that is not quite upright.
const LEAST_SLIDE: i32 = millimetres(20);
/// A mover that makes no more than this share of its fall is held fast.
const HELD: i32 = UNIT_ONE / 64;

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
    /// Goes down to the footing that has just been found, or else falls by `drop`.
    pub fn fall(&mut self, drop: S, footing: Option<Footing<S>>) {
        let footing = match footing {
            // The ground's plane may not go on to where the mover slides, so it looks again from there.
            Some(footing) if footing.is_aside() => {
                self.commit(footing.offset);
                let Some(footing) = self.find_footing(footing.offset.max_abs(), S::ZERO) else {
                    return self.result.leave_ground();
                };
                Some(footing)
            }
            footing => footing,
        };
        if let Some(footing) = footing {
            self.land(&footing);
            return self.come_down(footing.offset);
        }
        let offset = self.slide_down(drop);
        self.come_down(offset);
        if self.is_grounded() && offset.flat().max_abs() > S::from_raw(MARGIN) {
            self.check_ground();
        }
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
        let footing = Footing { plane: ground, offset };
        if footing.is_aside() {
            self.result.meet(wall?);
        }
        Some(footing)
    }

    /// Finds the place on some ground that is nearest to the end of a drop, and clear of steep planes.
    #[inline(never)] // Keeps its locals off the stack of every other move.
    fn sidestep_onto(&self, ground: &Plane<S>, drop: Vec3<S>) -> Option<Vec3<S>> {
        let keep_out = |plane: &Plane<S>| Constraint { normal: plane.normal, room: plane.room() };
        let mut constraints = self.region.constraints(self.region.all(), keep_out);
        constraints.push(Constraint { normal: -ground.normal, room: -ground.room() }).ok()?;
        let offset = solve(&constraints, drop);
        let is_allowed = self.region.moves.contains_point(offset.to_point())
            && constraints.iter().all(|each| each.room_after(offset) > -S::from_raw(4 * SLACK));
        is_allowed.then_some(offset)
    }

    /// The move for a fall that finds no ground straight below.
    fn slide_down(&mut self, drop: S) -> Vec3<S> {
        self.result.leave_ground();
        let (region, desired) = (&*self.region, Vec3::upward(-drop));
        if region.forbidding(desired) == 0 {
            return desired;
        }
        let offset = region.solve(region.all(), desired);
        let slopes = region.binding(offset);
        if !self.land_if_held(desired, offset, self.region.ground)
            && let Some(slope) = self.region.first(slopes)
        {
            self.result.meet(slope);
            self.gain_speed_down(slopes);
        }
        offset
    }

    /// Lands a mover whose fall ends on some ground, or that is held fast between steep planes, so that
    /// it can jump out. Says whether it did.
    pub fn land_if_held(&mut self, desired: Vec3<S>, offset: Vec3<S>, ground: u32) -> bool {
        let binding = self.region.binding(offset);
        let is_held = desired.y < S::ZERO && offset.y >= desired.y.times(S::Unit::from_raw(HELD));
        let support = self.region.first(binding & ground).or_else(|| {
            let slopes =
                self.region.each(binding).filter(|it| is_held && it.normal.y > S::Unit::ZERO);
            slopes.reduce(|a, b| if b.normal.y > a.normal.y { b } else { a })
        });
        support.inspect(|plane| self.result.land_on(plane)).is_some()
    }

    /// Turns a fall along the steep faces of a set, but never upward. What that gives it to the side is carried.
    pub fn gain_speed_down(&mut self, set: u32) {
        let is_slope = |plane: &Plane<S>| {
            plane.feature == Feature::Face && !plane.is_mover() && plane.normal.y > S::Unit::ZERO
        };
        let slopes = set & !self.region.ground & self.region.select(is_slope);
        let state = &mut self.result.state;
        if slopes != 0 && state.velocity.y < 0 {
            let falling = Point { y: state.velocity.y, ..state.carried };
            let sliding = stored_velocity(self.region.clip(slopes, falling.metres()));
            (state.carried, state.velocity.y) = (sliding.flat(), sliding.y.min(0));
        }
    }
}
