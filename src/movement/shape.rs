//! What a move needs to know of the shape that it moves.

use super::obstacle::{Class, Obstacle, Obstacles};
use super::plane::Plane;
use super::region::Region;
use crate::math::{Aabb, Arithmetic, Dir, Point, Vec3};
use crate::shape::{Separation, UprightSize};

/// A convex shape about the mover's centre: all of the mover, or one of its parts.
pub trait ConvexBody<S: Arithmetic> {
    /// How far it reaches in a direction.
    fn reach(&self, direction: Dir<S>) -> S;

    /// Its point that is nearest to an obstacle whose separation from it has that normal.
    fn nearest_point(&self, normal: Dir<S>) -> Vec3<S>;

    /// How much farther it will reach that way after the turn or change of pose that it is making.
    fn growth(&self, _direction: Dir<S>) -> S {
        S::ZERO
    }

    /// How far any point of it goes in that change.
    fn sweep(&self) -> i32 {
        0
    }

    /// Which of the mover's parts it is, unless it is all of the mover.
    fn part(&self) -> Option<u8> {
        None
    }

    /// No less than its reach, and perhaps quicker to find.
    fn rough_reach(&self, direction: Dir<S>) -> S {
        self.reach(direction)
    }

    /// Its separation from an obstacle, with the mover's centre at a place. Any plane will do that is
    /// over `far` from it.
    fn separation(&self, obstacle: &Obstacle<'_, S>, centre: Point, far: S) -> Separation<S>;

    /// How far it is from an obstacle along a normal.
    fn distance_along(&self, obstacle: &Obstacle<'_, S>, centre: Point, normal: Dir<S>) -> S {
        -obstacle.reach(centre, normal) - self.reach(-normal)
    }
}

/// An upright that a shape meets steps with: all of the shape, or one of its spheres.
#[derive(Clone, Copy)]
pub struct Foot {
    /// From the mover's centre.
    pub centre: Point,
    pub size: UprightSize,
}

/// Takes the parts of a shape.
pub type PartVisitor<'v, S> = dyn FnMut(&dyn ConvexBody<S>) + 'v;

/// The shape of a mover. If it has several parts, then as a [`ConvexBody`] it is a hull around them.
pub trait MovingShape<S: Arithmetic>: ConvexBody<S> {
    /// Its AABB, about the mover's centre.
    fn aabb(&self) -> Aabb;

    /// How far it reaches to the side. Pieces of a move are shorter than this.
    fn radius(&self) -> i32;

    /// How round its ends are, if it is an upright.
    fn convex_radius(&self) -> Option<i32>;

    /// The part of it that a plane was found for, if it can climb steps with that.
    fn foot(&self, plane: &Plane<S>) -> Option<Foot>;

    /// The point of an obstacle with that separation that it is nearest to. Where a whole side is as
    /// near, it is the one nearest to `height`.
    fn contact(&self, separation: &Separation<S>, height: S) -> Vec3<S>;

    /// Whether it has several parts.
    fn is_compound(&self) -> bool {
        false
    }

    /// Visits the parts that may come within `reach` of an obstacle, with the centre at a place.
    fn each_part_near(
        &self,
        obstacle: &Obstacle<'_, S>,
        centre: Point,
        reach: i32,
        each: &mut PartVisitor<'_, S>,
    );

    /// Runs a collection with itself as the shape. It is the one call through a pointer, so that the
    /// work for each triangle is compiled for this kind of shape.
    fn collect(&self, collection: Collection<'_, '_, S>);
}

/// How a mover is expected to go, which decides where its obstacles are measured from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Course {
    /// It slides along whatever it meets.
    Slide,
    /// It goes straight on, and slides only along what it touches now.
    Shot,
    /// It walks: it is lifted straight up, and falls straight down, onto ground.
    Walk,
    /// It falls straight down until it meets something.
    Drop,
    /// It makes just that move, so planes are wanted only for what is in its way.
    Exact,
}

/// The moves that a region is wanted for.
#[derive(Clone, Copy)]
pub struct Request<S: Arithmetic> {
    pub centre: Point,
    /// Every move that may be made.
    pub moves: Aabb,
    /// The likeliest of them.
    pub path: Vec3<S>,
    pub course: Course,
    /// Obstacles that yield more than this are left out.
    pub softest: Class,
    pub skin: i32,
    pub step_height: i32,
    /// The least Y of a normal that can be stood on.
    pub cos_slope: S::Unit,
}

/// A region to fill, and what to fill it from.
pub struct Collection<'c, 's, S: Arithmetic> {
    pub obstacles: &'c dyn Obstacles<S>,
    pub request: &'c Request<S>,
    pub region: &'c mut Region<S>,
    pub candidates: &'s mut [super::candidate::Candidate<S>],
}
