//! The horizontal part of a walker's move. Ground lifts it without slowing it, and anything steeper is a
//! vertical wall to it.

use super::context::{MARGIN, MoveContext, stored_velocity};
use super::input::PackedNormal;
use super::plane::{GENTLE, Plane};
use super::region::Region;
use super::shape::Course;
use super::solver::{Constraint, Constraints, SLACK, solve};
use crate::math::{Aabb, Arithmetic, Dir, Number, Point, Real, Vec3};

/// A plane whose normal is less horizontal than this, in Q2.30, is no wall.
const LEVEL: i32 = 1 << 12;
/// The most times that a run is solved again, for a ceiling that the ground would lift it into.
const ROUNDS: usize = 8;

/// A run as the region allows it.
pub struct Run<S> {
    /// With the lift that the ground gives it.
    pub offset: Vec3<S>,
    /// Whether anything but the ground was in its way.
    pub is_hindered: bool,
}

impl<S: Arithmetic> MoveContext<'_, '_, S> {
    /// Finds the region for every move that a piece of a walk may be turned into.
    pub fn collect_for_walk(&mut self, piece: Point) {
        // The nearest allowed run lies in the circle that has the desired one for a diameter.
        let length = piece.flat().metres::<S>().length().to_raw();
        let radius = (length + piece.y.max(0)) / 2 + MARGIN;
        let mut moves = Aabb::cube(&piece.map(|part| part / 2), radius);
        let dip = self.expected_dip(piece, length);
        (moves.min.y, moves.max.y) = (piece.y.min(-dip) - MARGIN, piece.y.max(length) + MARGIN);
        self.collect(moves, piece.metres(), Course::Walk);
    }

    /// How far down the ground is likely to lead in a piece. Any more takes a second look.
    fn expected_dip(&self, piece: Point, length: i32) -> i32 {
        let PackedNormal(normal) = self.result.state.contacts.ground.normal;
        let downhill = piece.flat().exact_dot(normal.map(i32::from)) / i64::from(PackedNormal::ONE);
        if self.is_grounded() {
            length.min(3 * (downhill as i32).max(0) / 2 + length / 8)
        } else {
            0
        }
    }

    /// The nearest run to `desired` that the walls allow.
    pub fn solve_run(&self, desired: Vec3<S>) -> Run<S> {
        let region = &*self.region;
        let offset = Vec3 { y: lift(region, desired).0, ..desired };
        let walls = region.all() & !region.ground;
        let is_blocked = |wall: &Plane<S>| {
            wall.room_after(desired).min(wall.room_after(offset)) < -S::from_raw(SLACK)
        };
        let is_too_steep = offset.y.wide(offset.y) > desired.length_squared();
        if !is_too_steep && !region.each(walls).any(is_blocked) {
            return Run { offset, is_hindered: false };
        }
        let offset = solve_among_walls(region, desired);
        // What is left of a run into a corner is only rounding, and would make the mover shiver.
        let is_still = offset.max_abs() <= S::from_raw(2 * SLACK);
        Run { offset: if is_still { Vec3::ZERO } else { offset }, is_hindered: true }
    }

    /// How far the ground would lift a run, if nothing were in its way.
    pub fn lift_of(&self, run: Vec3<S>) -> S {
        lift(self.region, run).0
    }

    /// The nearest move to `desired` for a mover in the air, whose walls are where it rises or falls to, if that is all that
    /// is in its way.
    pub fn solve_flight(&self, desired: Vec3<S>) -> Option<Vec3<S>> {
        let (region, vertical) = (&*self.region, Vec3::upward(desired.y));
        if region.forbidding(desired) == 0 {
            return Some(desired);
        }
        (region.forbidding(vertical) == 0).then_some(())?;
        let (length, mut walls) = (desired.flat().length(), Constraints::new());
        for plane in region.each(region.all() & !region.ground) {
            add_wall(&mut walls, plane.normal, plane.room_after(vertical).positive(), length);
        }
        let offset = solve(&walls, desired.flat()) + vertical;
        (region.forbidding(offset) == 0).then_some(offset)
    }

    /// The planes that a hindered run ends against, apart from gentle ground.
    pub fn walls_of(&self, offset: Vec3<S>) -> u32 {
        let region = &*self.region;
        let walls = (region.binding(offset) | region.binding(offset.flat())) & !region.ground;
        if walls == 0 { region.binding(offset) & !gentle_ground(region) } else { walls }
    }

    /// Notes the wall of a set that hindered a run most, and takes from the velocity what goes into any.
    pub fn meet_walls(&mut self, desired: Vec3<S>, set: u32) {
        let region = &*self.region;
        let walls = set & !region.ground;
        let upright = |plane: &Plane<S>| Constraint {
            normal: plane.normal.normalize_flat().0,
            room: S::ZERO,
        };
        let constraints = region.constraints(walls & self.region.solid, upright);
        let state = &mut self.result.state;
        for velocity in [&mut state.velocity, &mut state.carried] {
            *velocity = stored_velocity(solve(&constraints, velocity.metres()));
        }
        // A mover that is in its way has a bump to tell of it.
        let solid = walls & self.region.solid;
        let walls = if solid == 0 { walls } else { solid };
        if let Some(worst) = region.most_hindering(walls, desired) {
            self.result.meet(worst);
        } else if let Some(steep) = region.first(set) {
            self.result.note_glance(steep);
        }
    }
}

/// How far the ground lifts a run, and the plane that lifts it most.
fn lift<S: Arithmetic>(region: &Region<S>, run: Vec3<S>) -> (S, u32) {
    let (depth, lifter) = region.cast(run, Vec3::DOWN, region.ground, S::ZERO);
    (-depth, lifter)
}

fn gentle_ground<S: Arithmetic>(region: &Region<S>) -> u32 {
    region.ground & region.select(|plane| plane.normal.y >= S::Unit::from_raw(GENTLE))
}

#[inline(never)] // Keeps its locals off the stack of every other move.
fn solve_among_walls<S: Arithmetic>(region: &Region<S>, desired: Vec3<S>) -> Vec3<S> {
    let (length, mut walls) = (desired.length(), Constraints::new());
    for plane in region.each(region.ground & !gentle_ground(region)) {
        // Steep ground lifts a run by no more than its length.
        add_wall(&mut walls, plane.normal, plane.room() + length.times(plane.normal.y), length);
    }
    for plane in region.each(region.all() & !region.ground) {
        add_wall(&mut walls, plane.normal, plane.room(), length);
    }
    let mut offset = desired;
    for _ in 0..ROUNDS {
        offset = solve(&walls, desired);
        let lifter;
        (offset.y, lifter) = lift(region, offset);
        let overhead =
            region.forbidding(offset) & region.select(|plane| plane.normal.y < S::Unit::ZERO);
        let (Some(floor), Some(ceiling)) = (region.first(lifter), region.first(overhead)) else {
            break;
        };
        // Where the ground would lift the mover into a ceiling, the crease of the two is a wall.
        let (up, down) = (floor.normal.y.half(), -ceiling.normal.y.half());
        let room = S::sum2(ceiling.room(), up, floor.room(), down);
        add_wall(&mut walls, ceiling.normal.times(up).plus(floor.normal, down), room, length);
    }
    offset
}

/// Adds the vertical wall that allows the same runs as a plane, if a run of `length` can reach it.
fn add_wall<S: Arithmetic>(walls: &mut Constraints<S>, normal: Dir<S>, room: S, length: S) {
    let (normal, share) = normal.normalize_flat();
    if share > S::Unit::from_raw(LEVEL) && room <= length.times(share) {
        walls.push(Constraint { normal, room: room.over(share) }).ok();
    }
}
