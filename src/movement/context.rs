//! One shape on its way through one move: finding its region, going through it, and noting contacts.

use super::candidate::Candidate;
use super::input::{MAX_SPEED, MoveFlags, MoveInput, MoveResult, MoveRules, StoredContact};
use super::obstacle::{Class, Obstacles};
use super::region::{Feature, Plane, Region};
use super::shape::{Collection, Course, MovingShape, Request};
use crate::math::{Aabb, Arithmetic, Fraction, Number, Point, Real, Vec3, millimetres};
use crate::shape::Separation;

/// How far past the desired move a box of moves reaches, for rounding and for ground contact.
pub const MARGIN: i32 = millimetres(2);
/// A move is shortened this many times before it is given up.
const SHORTENINGS: usize = 5;

/// The end of a straight piece of a mover's path.
#[derive(Clone, Copy)]
pub struct PathPoint {
    pub centre: Point,
    /// What is left of the desired move.
    pub remaining: Point,
}

/// What a move works in.
pub struct Scratch<'s, S: Arithmetic> {
    pub candidates: &'s mut [Candidate<S>],
    pub region: &'s mut Region<S>,
    /// Told of each straight piece of the path.
    pub trace: Option<&'s mut dyn FnMut(PathPoint)>,
}

pub struct MoveContext<'m, 's, S: Arithmetic> {
    pub obstacles: &'m dyn Obstacles<S>,
    pub shape: &'m dyn MovingShape<S>,
    pub rules: &'m MoveRules,
    bounds: &'m Aabb,
    candidates: &'m mut [Candidate<S>],
    trace: &'m mut Option<&'s mut dyn FnMut(PathPoint)>,
    /// The free moves from where the mover was when this was last collected.
    pub region: &'m mut Region<S>,
    pub result: &'m mut MoveResult,
    /// What is left of the desired move.
    pub remaining: Point,
}

impl<'m, 's, S: Arithmetic> MoveContext<'m, 's, S> {
    pub fn new(
        obstacles: &'m dyn Obstacles<S>,
        input: &'m MoveInput<'m, S>,
        scratch: &'m mut Scratch<'s, S>,
        result: &'m mut MoveResult,
    ) -> Self {
        let MoveInput { shape, rules, desired, ref bounds, .. } = *input;
        let Scratch { candidates, region, trace } = scratch;
        Self {
            obstacles,
            shape,
            rules,
            bounds,
            candidates,
            trace,
            region,
            result,
            remaining: desired,
        }
    }

    pub fn centre(&self) -> Point {
        self.result.state.centre
    }

    pub fn skin(&self) -> S {
        S::from_raw(self.rules.skin)
    }

    pub fn cos_slope(&self) -> S::Unit {
        S::Unit::from_raw(self.rules.cos_slope)
    }

    /// Finds the region for a box of moves, of which `path` is the likeliest.
    pub fn collect(&mut self, moves: Aabb, path: Vec3<S>, course: Course) {
        self.collect_up_to(Class::Mover, moves, path, course);
    }

    /// The same, without the obstacles that yield more than `softest`.
    pub fn collect_up_to(&mut self, softest: Class, moves: Aabb, path: Vec3<S>, course: Course) {
        let (centre, skin, cos_slope) = (self.centre(), self.rules.skin, self.cos_slope());
        self.shape.collect(Collection {
            obstacles: self.obstacles,
            request: &Request {
                centre,
                moves,
                path,
                course,
                softest,
                skin,
                step_height: self.rules.step_height,
                cos_slope,
            },
            region: self.region,
            candidates: self.candidates,
        });
    }

    /// Makes as much of a move as is certain to be free, and tells of it.
    pub fn commit(&mut self, offset: Vec3<S>) {
        if self.advance(offset) {
            self.trace(self.centre());
        }
    }

    /// Makes as much of a move as is certain to be free, and says whether that is any. Whatever the
    /// rules before it chose, this is what keeps a mover out of the level. It spends the region.
    pub fn advance(&mut self, offset: Vec3<S>) -> bool {
        let mut offset = self.within_bounds(offset.to_point());
        let (moves, overflowed) = (self.region.moves, self.region.overflowed);
        if overflowed {
            self.flag(MoveFlags::LIMITED);
        }
        // Once a move is shortened it is rounded, and so it is judged again.
        for _ in 0..SHORTENINGS {
            if offset == Point::ZERO {
                break;
            }
            let share = if moves.contains_point(offset) {
                if overflowed {
                    self.collect_along(offset);
                }
                self.region.safe_share(offset.metres(), self.skin())
            } else {
                S::Unit::ONE.half()
            };
            if share == S::Unit::ONE {
                self.result.state.centre += offset;
                return true;
            }
            offset = offset.scaled::<S>(share);
        }
        false
    }

    /// Finds the planes in the way of one move, for a region that had no room for all of its own.
    pub fn collect_along(&mut self, offset: Point) {
        self.collect(Aabb::between(Point::ZERO, offset), offset.metres(), Course::Exact);
    }

    /// Shortens a move so that it takes the mover no farther out of its bounds.
    pub fn within_bounds(&self, offset: Point) -> Point {
        self.bounds.limit_move(self.centre(), offset)
    }

    /// Tells of a straight piece of the path that ends at a place.
    pub fn trace(&mut self, centre: Point) {
        if let Some(trace) = self.trace {
            trace(PathPoint { centre, remaining: self.remaining });
        }
    }

    /// Whether the mover is known to rest on one of a set of planes after a move. A plane goes on where
    /// its obstacle ends, so ending against it is not enough.
    pub fn is_supported(&self, set: u32, offset: Vec3<S>) -> bool {
        let Some(support) = &self.region.support else { return false };
        self.region.first(set & support.plane).is_some_and(|plane| {
            let touch = Separation { normal: plane.normal, distance: self.skin() };
            support.corners.hold_from_above(&(self.shape.contact(&touch, S::ZERO) + offset))
        })
    }

    pub fn flag(&mut self, flag: MoveFlags) {
        self.result.state.contacts.flags |= flag;
    }

    pub fn is_grounded(&self) -> bool {
        self.result.state.contacts.ground.is_some()
    }

    pub fn leave_ground(&mut self) {
        self.result.state.contacts.ground = StoredContact::NONE;
        self.result.state.contacts.flags -= MoveFlags::ON_EDGE;
    }

    /// Notes the ground. On the edge of a step, or between steep faces, it counts as level.
    pub fn stand_on(&mut self, plane: &Plane<S>) {
        let normal = if plane.normal.y >= self.cos_slope() { plane.normal } else { Vec3::UP };
        let contacts = &mut self.result.state.contacts;
        contacts.ground = StoredContact::new::<S>(normal, plane.source);
        contacts.flags.set(MoveFlags::ON_EDGE, plane.feature != Feature::Face);
    }

    /// The same, and the mover stops falling. A mover under it may be falling too, so that is left to
    /// the caller of the move.
    pub fn land_on(&mut self, plane: &Plane<S>) {
        self.stand_on(plane);
        if !plane.is_mover() {
            let velocity = &mut self.result.state.velocity;
            velocity.y = velocity.y.max(0);
        }
    }

    /// Notes a plane that hindered the mover, as its ground, its ceiling or its wall.
    pub fn meet(&mut self, plane: &Plane<S>) {
        if plane.normal.y >= self.cos_slope() {
            return self.stand_on(plane);
        }
        let (is_ceiling, contacts) =
            (-plane.normal.y >= self.cos_slope(), &mut self.result.state.contacts);
        let contact = if is_ceiling { &mut contacts.ceiling } else { &mut contacts.wall };
        *contact = StoredContact::new::<S>(plane.normal, plane.source);
        self.note_hit(plane);
    }

    pub fn note_hit(&mut self, plane: &Plane<S>) {
        if !plane.is_mover() {
            self.flag(MoveFlags::HIT);
            self.result.hit = plane.source.owner;
        }
    }

    /// The planes that are no movers. What a bump does to a velocity is decided before the move.
    pub fn solid_planes(&self) -> u32 {
        self.region.select(|plane| !plane.is_mover())
    }
}

/// A velocity in stored units, as far as the greatest speed.
pub fn stored_velocity<S: Arithmetic>(velocity: Vec3<S>) -> Point {
    velocity.to_point().clamped(MAX_SPEED)
}
