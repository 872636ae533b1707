//! The convex region in which every straight move of one shape is free.
//!
//! It is a box of moves, cut by a plane for each obstacle that those moves could reach. A set of its
//! planes is a `u32` with a bit for each.

use super::obstacle::{Class, Source};
use super::plane::{Feature, Plane, SETTLED, Slope};
use super::solver::{Constraint, Constraints, MAX_PLANES, SLACK, solve};
use crate::math::{
    Aabb, Arithmetic, Corners, Dir, Fraction, LEAST_DIVISOR, METRE, MinMax, Point, Real, UNIT_ONE,
    Vec3, bits, thousandths,
};

/// A mover that makes no more than this share of its fall is held fast.
const HELD: i32 = UNIT_ONE / 64;

/// Normals that agree better than this, in Q2.30, may be those of one surface.
const SEAM: i32 = thousandths(950);

/// A triangle that can be stood on, and that the mover is expected to end over.
pub struct Support<S: Arithmetic> {
    /// Its plane, as a set of one, or an empty set if there is no such triangle.
    pub plane: u32,
    /// As offsets from the point of the mover that would touch it.
    pub corners: Corners<S>,
}

pub struct Region<S: Arithmetic> {
    pub planes: heapless::Vec<Plane<S>, MAX_PLANES, u32>,
    /// The box of moves.
    pub moves: Aabb,
    /// The planes that can be stood on.
    pub ground: u32,
    /// Those that are no movers. What a bump does to a velocity is decided before the move.
    pub solid: u32,
    /// Steep faces that are known to go on up for more than a step from the mover's lowest point.
    pub tall: u32,
    pub support: Support<S>,
    /// Whether there was no room for a plane, so that not every move in the region is free.
    pub overflowed: bool,
    /// The piece of a move that it is ready for, if a turn has found it ahead of the move.
    pub ready_for: Option<Point>,
}

impl<S: Arithmetic> Region<S> {
    pub fn new() -> Self {
        let moves = Aabb::between(Point::ZERO, Point::ZERO);
        Self {
            planes: heapless::Vec::new(),
            moves,
            ground: 0,
            solid: 0,
            tall: 0,
            support: Support { plane: 0, corners: Corners::ZERO },
            overflowed: false,
            ready_for: None,
        }
    }

    /// Starts again, with a box of moves and no planes.
    pub fn reset(&mut self, moves: Aabb) {
        self.planes.clear();
        self.ready_for = None;
        (self.moves, self.overflowed) = (moves, false);
        (self.ground, self.solid, self.tall, self.support.plane) = (0, 0, 0, 0);
    }

    /// Enters the plane at an index in the sets that it belongs to, and takes it out of the others.
    pub fn classify(&mut self, index: usize) {
        let Some(plane) = self.planes.get(index) else { return };
        let enter = |set: u32, belongs: bool| set & !(1 << index) | u32::from(belongs) << index;
        self.ground = enter(self.ground, plane.slope == Slope::Ground);
        self.solid = enter(self.solid, !plane.is_mover());
    }

    /// Makes it the region of a mover that has made one of its moves.
    pub fn shift(&mut self, by: Point) {
        for plane in &mut self.planes {
            plane.gap = plane.gap + by.height::<S>(plane.normal);
        }
        self.moves = self.moves.translated(Point::ZERO - by);
        self.support.corners = self.support.corners.seen_from(by.metres());
    }

    /// Whether the mover is known to rest on one of a set of planes after a move. A plane goes on where
    /// its obstacle ends, so ending against it is not enough.
    pub fn supports(&self, set: u32, offset: Vec3<S>) -> bool {
        set & self.support.plane != 0 && self.support.corners.hold_from_above(&offset)
    }

    /// The set of all its planes.
    pub fn all(&self) -> u32 {
        (1 << self.planes.len()) - 1
    }

    /// The planes of a set.
    pub fn each(&self, set: u32) -> impl Iterator<Item = &Plane<S>> {
        bits(set).filter_map(|index| self.planes.get(index))
    }

    /// The first plane of a set.
    pub fn first(&self, set: u32) -> Option<&Plane<S>> {
        self.planes.get(set.trailing_zeros() as usize)
    }

    /// The index of the plane with that normal and the same owner.
    pub fn twin(&self, normal: Dir<S>, source: Source) -> Option<usize> {
        self.planes.iter().position(|it| it.source.owner == source.owner && it.normal == normal)
    }

    /// The plane of a set that hinders a move most. Those that the mover is sure to meet come first, since
    /// other planes may turn it aside before it gets to an edge.
    pub fn most_hindering(&self, set: u32, desired: Vec3<S>) -> Option<&Plane<S>> {
        let rank = |plane: &Plane<S>| {
            let room = plane.room_after(desired).to_raw();
            let is_sure = room < 0 && (plane.feature == Feature::Face || plane.is_touched());
            (plane.is_remote, !is_sure, room)
        };
        self.each(set).min_by_key(|plane| rank(plane)).map(|plane| self.surface_of(plane))
    }

    /// The plane to report for one that is met. An edge that leans only a little from a face which the mover
    /// touches is most likely a seam in that.
    pub fn surface_of<'r>(&'r self, plane: &'r Plane<S>) -> &'r Plane<S> {
        let is_its_face = |it: &&Plane<S>| {
            it.feature == Feature::Face
                && it.is_touched()
                && it.slope == plane.slope
                && it.normal.dot(plane.normal) > S::Unit::from_raw(SEAM)
        };
        self.planes
            .iter()
            .filter(|_| plane.feature != Feature::Face)
            .find(is_its_face)
            .unwrap_or(plane)
    }

    /// Whether a move would only wedge the mover deeper into a corner. The solver lets each go a little past a
    /// plane, and that would add up until the mover was pushed out again.
    pub fn only_wedges(&self, offset: Point) -> bool {
        let is_deeper =
            |it: &Plane<S>| it.gap < -S::from_raw(4 * SLACK) && it.closes(offset.metres());
        offset.is_within(SETTLED) && {
            let wedge = self.touched() & self.solid & !self.ground;
            wedge.count_ones() > 1 && self.each(wedge).any(is_deeper)
        }
    }

    /// The planes that the mover touches.
    pub fn touched(&self) -> u32 {
        self.leaving_less(Vec3::ZERO, SETTLED + 1)
    }

    /// The planes that something holds for.
    pub fn select(&self, holds: impl Fn(&Plane<S>) -> bool) -> u32 {
        self.planes.iter().rev().fold(0, |set, plane| set << 1 | u32::from(holds(plane)))
    }

    /// The planes that a move goes past.
    pub fn forbidding(&self, offset: Vec3<S>) -> u32 {
        self.leaving_less(offset, -SLACK)
    }

    /// The planes that a move ends against.
    pub fn binding(&self, offset: Vec3<S>) -> u32 {
        self.leaving_less(offset, 4 * SLACK + 1)
    }

    /// The planes of a crease or a corner, if those have all but stopped a fall or a rise at `offset`.
    pub fn jamming(&self, desired: Vec3<S>, offset: Vec3<S>) -> u32 {
        let binding = self.binding(offset);
        let made = |offset: Vec3<S>, of: S| offset.y.abs() - of.times(S::Unit::from_raw(HELD));
        // Between steep planes, rounding alone can be much of a short move, so a long one is tried too.
        let long = Vec3::upward(S::from_raw(METRE * desired.y.to_raw().signum()));
        let is_stopped = binding.count_ones() > 1
            && made(offset, desired.y.abs()) < S::from_raw(SETTLED)
            && made(self.clip(binding, long), S::from_raw(METRE)) < S::ZERO;
        if is_stopped { binding } else { 0 }
    }

    /// The most level of those, if they hold up a mover that falls.
    pub fn holding(&self, desired: Vec3<S>, offset: Vec3<S>) -> Option<&Plane<S>> {
        let slopes = self.each(self.jamming(desired, offset));
        let level = slopes.reduce(|a, b| if b.normal.y > a.normal.y { b } else { a });
        // Rounding would take the mover on past a curve that it touches so near to its widest.
        let least = |it: &Plane<S>| if it.feature == Feature::Face { 0 } else { HELD };
        level.filter(|it| desired.y < S::ZERO && it.normal.y > S::Unit::from_raw(least(it)))
    }

    fn leaving_less(&self, offset: Vec3<S>, room: i32) -> u32 {
        self.select(|plane| plane.room_after(offset) < S::from_raw(room))
    }

    /// How far a move can go on in a direction, up to `most`, and the plane of a set that stops it, if
    /// any. The distance is negative if the move is past that plane already.
    pub fn cast(&self, from: Vec3<S>, direction: Dir<S>, set: u32, mut most: S) -> (S, u32) {
        let mut stopper = 0;
        for index in bits(set) {
            let Some(plane) = self.planes.get(index) else { break };
            let (room, closing) = (plane.room_after(from), -direction.dot(plane.normal));
            if closing > S::Unit::from_raw(LEAST_DIVISOR) && room < most.times(closing) {
                (most, stopper) = (room.over(closing), 1 << index);
            }
        }
        (most, stopper)
    }

    /// The constraint that a function makes of each plane of a set.
    pub fn constraints(
        &self,
        set: u32,
        make: impl Fn(&Plane<S>) -> Constraint<S>,
    ) -> Constraints<S> {
        let mut constraints = Constraints::new();
        for plane in self.each(set) {
            constraints.push(make(plane)).ok();
        }
        constraints
    }

    /// The move nearest to `desired` that goes no deeper into the skin before any plane of a set.
    pub fn solve(&self, set: u32, desired: Vec3<S>) -> Vec3<S> {
        let keep_out = |plane: &Plane<S>| Constraint { normal: plane.normal, room: plane.room() };
        solve(&self.constraints(set, keep_out), desired)
    }

    /// What is left of a velocity that goes into none of a set of planes.
    pub fn clip(&self, set: u32, velocity: Vec3<S>) -> Vec3<S> {
        let stop = |plane: &Plane<S>| Constraint { normal: plane.normal, room: S::ZERO };
        solve(&self.constraints(set, stop), velocity)
    }

    /// How deep the mover's skin is in the planes of some classes.
    pub fn depth(&self, is_counted: impl Fn(Class) -> bool) -> S {
        let counted = self.planes.iter().filter(|plane| is_counted(plane.source.class));
        counted.fold(S::ZERO, |depth, plane| depth.max(-plane.gap))
    }

    pub fn is_in_skin(&self) -> bool {
        self.planes.iter().any(Plane::is_in_skin)
    }

    /// The share of a move that its planes show to be free.
    pub fn safe_share(&self, offset: Vec3<S>, skin: S) -> S::Unit {
        self.planes
            .iter()
            .fold(S::Unit::ONE, |share, plane| share.min(plane.safe_share(offset, skin)))
    }
}
