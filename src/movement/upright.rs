//! A sphere, capsule or cylinder, as a moving shape and as another mover's obstacle.

use super::collect::collect_planes;
use super::exact::add_for_whole;
use super::obstacle::{ConvexObstacle, Landing, Obstacle, PieceKey, Source};
use super::plane::Plane;
use super::shape::{Collection, ConvexBody, Foot, MovingShape, PartVisitor};
use crate::math::{Aabb, Arithmetic, Dir, Point, Vec3};
use crate::shape::{Convex, Separation, Triangle, Upright, UprightSize};

/// An upright that moves.
pub struct UprightShape<S> {
    size: UprightSize,
    upright: Upright<S>,
}

impl<S: Arithmetic> UprightShape<S> {
    pub fn new(size: UprightSize) -> Self {
        Self { size, upright: size.metres() }
    }
}

impl<S: Arithmetic> ConvexBody<S> for UprightShape<S> {
    fn reach(&self, direction: Dir<S>) -> S {
        self.upright.reach(direction)
    }

    fn nearest_point(&self, normal: Dir<S>) -> Vec3<S> {
        self.upright.contact(&Separation { normal, distance: S::ZERO }, S::ZERO)
    }

    #[inline]
    fn separation(&self, obstacle: &Obstacle<'_, S>, centre: Point, far: S) -> Separation<S> {
        let face = match obstacle {
            Obstacle::Face(face) => face,
            Obstacle::Convex(piece) => {
                return piece.separation_from_upright(self.size, centre, far);
            }
        };
        let corners = face.corners_from(centre);
        self.upright.quick_separation(&corners, far).unwrap_or_else(|| {
            self.upright.separation_from_triangle(&Triangle { corners, normal: face.normal })
        })
    }
}

impl<S: Arithmetic> MovingShape<S> for UprightShape<S> {
    fn aabb(&self) -> Aabb {
        Aabb::around(Point::ZERO, self.size.extent())
    }

    fn radius(&self) -> i32 {
        self.size.radius()
    }

    fn convex_radius(&self) -> Option<i32> {
        Some(self.size.convex_radius)
    }

    fn foot(&self, _: &Plane<S>) -> Option<Foot> {
        Some(Foot { centre: Point::ZERO, size: self.size })
    }

    fn contact(&self, separation: &Separation<S>, height: S) -> Vec3<S> {
        self.upright.contact(separation, height)
    }

    fn each_part_near(&self, _: &Obstacle<'_, S>, _: Point, _: i32, each: &mut PartVisitor<'_, S>) {
        each(self);
    }

    fn collect(&self, collection: Collection<'_, '_, S>) {
        collect_planes(self, add_for_whole, collection);
    }
}

/// An upright mover that is in another's way.
pub struct UprightObstacle {
    pub size: UprightSize,
    pub centre: Point,
    pub source: Source,
}

impl<S: Arithmetic> ConvexObstacle<S> for UprightObstacle {
    fn source(&self) -> Source {
        self.source
    }

    fn key(&self) -> PieceKey {
        PieceKey { owner: self.source.owner, piece: 0 }
    }

    fn shape(&self) -> (Convex<'_, S>, Point) {
        (Convex::upright(self.size, Point::ZERO), self.centre)
    }

    fn reach(&self, origin: Point, direction: Dir<S>) -> S {
        (self.centre - origin).height::<S>(direction) + self.size.metres::<S>().reach(direction)
    }

    fn separation_from_upright(&self, size: UprightSize, centre: Point, _: S) -> Separation<S> {
        (self.size + size).metres::<S>().separation_from_point(centre.seen_from(&self.centre))
    }

    fn face_toward(&self, _: Dir<S>) -> Option<Dir<S>> {
        None
    }

    /// A mover is never a step.
    fn lower_square(&self, _: Point, _: i32, _: i32) -> Landing<S> {
        Landing::Nothing
    }
}
