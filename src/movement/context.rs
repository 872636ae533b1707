//! One shape on its way through one move: finding its region, going through it, and noting contacts.

use super::candidate::Candidate;
use super::input::{MAX_SPEED, MoveFlags, MoveInput, MoveResult, MoveRules};
use super::obstacle::{Class, Obstacles};
use super::plane::SETTLED;
use super::region::Region;
use super::shape::{Collection, Course, MovingShape, Request};
use crate::math::{Aabb, Arithmetic, Fraction, Number, Point, Real, Vec3, millimetres};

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
        let offset = self.within_bounds(offset.to_point());
        let offset = if self.region.only_wedges(offset) { Point::ZERO } else { offset };
        let is_free = !self.region.overflowed
            && self.region.moves.contains_point(offset)
            && self.region.safe_share(offset.metres(), self.skin()) == S::Unit::ONE;
        let offset = if is_free { offset } else { self.shorten(offset) };
        self.result.state.centre += offset;
        offset != Point::ZERO
    }

    /// As much of a move as is free. It is rounded whenever it is shortened, and so is judged again.
    #[cold]
    fn shorten(&mut self, mut offset: Point) -> Point {
        let (moves, overflowed) = (self.region.moves, self.region.overflowed);
        let mut skin = self.skin();
        if overflowed {
            self.result.flag(MoveFlags::LIMITED);
            // The move was not solved for every plane, and what it took of the skin would be pushed back.
            skin = S::from_raw(SETTLED);
        }
        for _ in 0..SHORTENINGS {
            if offset == Point::ZERO {
                break;
            }
            let share = if moves.contains_point(offset) {
                if overflowed {
                    self.collect_along(offset);
                }
                self.region.safe_share(offset.metres(), skin)
            } else {
                S::Unit::ONE.half()
            };
            if share == S::Unit::ONE {
                return offset;
            }
            offset = offset.scaled::<S>(share);
        }
        Point::ZERO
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

    pub fn is_grounded(&self) -> bool {
        self.result.state.contacts.ground.is_some()
    }
}

/// A velocity in stored units, as far as the greatest speed.
pub fn stored_velocity<S: Arithmetic>(velocity: Vec3<S>) -> Point {
    velocity.to_point().clamped(MAX_SPEED)
}
