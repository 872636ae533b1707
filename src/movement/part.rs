//! One convex part of a prop, and the general test between a convex shape and an obstacle.

use super::hull::{Goal, Hull};
use super::obstacle::{Face, Obstacle};
use super::shape::ConvexBody;
use crate::math::{Arithmetic, Dir, Point, Vec3};
use crate::shape::{Convex, Separation, separation};
use core::cell::Cell;

/// One convex piece of a prop.
pub struct Part<'p, S: Arithmetic> {
    shape: &'p Convex<'p, S>,
    index: u32,
    goal: Option<&'p Goal<'p, S>>,
    /// The last reach that was found, and its direction. Each plane asks for one several times.
    last: Cell<(Dir<S>, S)>,
}

impl<'p, S: Arithmetic> Part<'p, S> {
    pub fn new(shape: &'p Convex<'p, S>, index: u32, goal: Option<&'p Goal<'p, S>>) -> Self {
        Self { shape, index, goal, last: Cell::new((Vec3::ZERO, S::ZERO)) }
    }
}

impl<S: Arithmetic> ConvexBody<S> for Part<'_, S> {
    fn part(&self) -> Option<u8> {
        Some(self.index as u8)
    }

    fn nearest_point(&self, normal: Dir<S>) -> Vec3<S> {
        self.shape.support(-normal).metres::<S>().plus(normal, -S::from_raw(self.shape.radius))
    }

    fn reach(&self, direction: Dir<S>) -> S {
        if self.last.get().0 != direction {
            self.last.set((direction, self.shape.reach(direction)));
        }
        self.last.get().1
    }

    fn rough_reach(&self, direction: Dir<S>) -> S {
        self.shape.centre.height::<S>(direction) + S::from_raw(self.shape.bound)
    }

    fn sweep(&self) -> i32 {
        self.goal.map_or(0, |goal| goal.sweep)
    }

    fn growth(&self, direction: Dir<S>) -> S {
        self.goal.map_or(S::ZERO, |Goal { hull: Hull { collider, .. }, share, .. }| {
            let end = collider.piece(self.index, collider.position());
            (end.shape.reach(direction) - self.reach(direction)).times(*share)
        })
    }

    fn separation(&self, obstacle: &Obstacle<'_, S>, centre: Point, far: S) -> Separation<S> {
        let far = past_sweep(far, self.sweep());
        if let Obstacle::Face(face @ Face { normal, .. }) = *obstacle
            && *normal != Vec3::ZERO
        {
            let corners = face.corners_from(centre);
            let is_behind = (corners.point(0) - self.shape.centre.metres()).dot(*normal) > S::ZERO;
            let normal = if is_behind { -*normal } else { *normal };
            let nearest = self.shape.support(-normal).metres::<S>();
            let distance =
                nearest.dot(normal) - S::from_raw(self.shape.radius) - corners.highest(&normal);
            if distance > far
                || (distance >= S::ZERO
                    && corners.hold(
                        &normal,
                        &nearest.plus(normal, -distance - S::from_raw(self.shape.radius)),
                    ))
            {
                return Separation { normal, distance };
            }
        }
        separate(*self.shape, obstacle, centre, far, separation)
    }
}

/// An obstacle's shape, about a place near the mover's centre that this also gives.
pub fn shape_of<'o, S: Arithmetic>(
    obstacle: &Obstacle<'o, S>,
    centre: Point,
) -> (Convex<'o, S>, Point) {
    match *obstacle {
        Obstacle::Face(face) => (Convex::triangle(face.corners.seen_from(centre).points()), centre),
        Obstacle::Convex(piece) => piece.shape(),
    }
}

/// A distance that is still `far` after a shape has turned, and has come `sweep` nearer.
pub fn past_sweep<S: Arithmetic>(far: S, sweep: i32) -> S {
    far.min(S::FARTHEST.half()) + S::from_raw(sweep)
}

/// Gives a plane between two shapes. Any will do that parts them by more than a distance.
type PairTest<S> = fn(&Convex<'_, S>, &Convex<'_, S>, S) -> Separation<S>;

/// Runs a test of two convex shapes on an obstacle, and on a shape about the mover's centre.
pub fn separate<S: Arithmetic>(
    mut shape: Convex<'_, S>,
    obstacle: &Obstacle<'_, S>,
    centre: Point,
    far: S,
    test: PairTest<S>,
) -> Separation<S> {
    let (other, origin) = shape_of(obstacle, centre);
    shape.centre += centre - origin;
    test(&shape, &other, far)
}
