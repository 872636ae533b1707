//! A box or a model as a moving shape, perhaps on its way to another rotation or pose.

use super::collect::collect_planes;
use super::obstacle::Obstacle;
use super::region::FLATNESS;
use super::shape::{Collection, ConvexBody, MovingShape, PartVisitor};
use crate::math::{Aabb, Arithmetic, Dir, Point, Vec3};
use crate::model::{Ball, Collider};
use crate::shape::{Convex, Separation, clearance, separation};

/// What a prop is about to become.
#[derive(Clone, Copy)]
pub struct Goal<'g, S: Arithmetic> {
    pub collider: &'g Collider<'g, S>,
    /// How far each piece goes toward its place in that collider. Only spheres go part of the way.
    pub share: S::Unit,
    /// No point of the prop goes farther than this.
    pub sweep: i32,
}

/// A prop that moves. Its centre is its collider's origin, wherever the collider is placed.
pub struct PropShape<'p, S: Arithmetic> {
    pub collider: &'p Collider<'p, S>,
    /// The collider's AABB, about its origin.
    pub aabb: Aabb,
    /// No point of it is farther than this from its origin.
    pub radius: i32,
    pub goal: Option<Goal<'p, S>>,
}

impl<S: Arithmetic> ConvexBody<S> for PropShape<'_, S> {
    fn reach(&self, direction: Dir<S>) -> S {
        self.collider.reach(direction)
    }

    fn growth(&self, direction: Dir<S>) -> S {
        // Part of the way to a pose, no sphere reaches farther than this.
        self.goal.map_or(S::ZERO, |Goal { collider, share, .. }| {
            (collider.reach(direction) - self.reach(direction)).times(share)
        })
    }

    fn separation(&self, obstacle: &Obstacle<'_, S>, centre: Point, far: S) -> Separation<S> {
        let outline = self.collider.outline(self.collider.position());
        if !self.is_compound() {
            return separate(outline, obstacle, centre, separation);
        }
        // Only the parts need a depth, and the hull of them is nearer than their outline along any normal.
        let rough = separate(outline, obstacle, centre, clearance);
        if rough.distance > far {
            return rough;
        }
        Separation { distance: self.distance_along(obstacle, centre, rough.normal), ..rough }
    }
}

impl<S: Arithmetic> MovingShape<S> for PropShape<'_, S> {
    fn aabb(&self) -> Aabb {
        self.aabb.expanded(Point::splat(self.sweep()))
    }

    fn radius(&self) -> i32 {
        self.radius
    }

    fn foot_radius(&self) -> Option<i32> {
        None
    }

    fn contact(&self, &Separation { normal, distance }: &Separation<S>, _: S) -> Vec3<S> {
        self.collider.support(-normal).plus(normal, -distance)
    }

    fn sweep(&self) -> i32 {
        self.goal.map_or(0, |goal| goal.sweep)
    }

    fn is_compound(&self) -> bool {
        self.collider.is_compound()
    }

    fn each_part_near(
        &self,
        obstacle: &Obstacle<'_, S>,
        centre: Point,
        reach: i32,
        each: &mut PartVisitor<'_, S>,
    ) {
        let (other, origin) = shape_of(obstacle, centre);
        let radius = other.bound + reach + self.sweep() + FLATNESS;
        let near = Ball { centre: other.centre + (origin - centre), radius };
        self.collider.each_piece_near(self.collider.position(), &near, u16::MAX, &mut |piece| {
            each(&Part { shape: &piece.shape, index: piece.index, goal: self.goal.as_ref() });
        });
    }

    fn collect(&self, collection: Collection<'_, '_, S>) {
        collect_planes(self, collection);
    }
}

/// One convex piece of a prop.
struct Part<'p, S: Arithmetic> {
    shape: &'p Convex<'p, S>,
    index: u32,
    goal: Option<&'p Goal<'p, S>>,
}

impl<S: Arithmetic> ConvexBody<S> for Part<'_, S> {
    fn reach(&self, direction: Dir<S>) -> S {
        self.shape.reach(direction)
    }

    fn growth(&self, direction: Dir<S>) -> S {
        self.goal.map_or(S::ZERO, |Goal { collider, share, .. }| {
            let end = collider.piece(self.index, collider.position());
            (end.shape.reach(direction) - self.reach(direction)).times(*share)
        })
    }

    fn separation(&self, obstacle: &Obstacle<'_, S>, centre: Point, _: S) -> Separation<S> {
        separate(*self.shape, obstacle, centre, separation)
    }
}

/// An obstacle's shape, about a place near the mover's centre that this also gives.
fn shape_of<'o, S: Arithmetic>(
    obstacle: &Obstacle<'o, S>,
    centre: Point,
) -> (Convex<'o, S>, Point) {
    match *obstacle {
        Obstacle::Face(face) => (Convex::triangle(face.corners.seen_from(centre).points()), centre),
        Obstacle::Convex(piece) => piece.shape(),
    }
}

/// Runs a test of two convex shapes on an obstacle, and on a shape about the mover's centre.
fn separate<S: Arithmetic>(
    mut shape: Convex<'_, S>,
    obstacle: &Obstacle<'_, S>,
    centre: Point,
    test: fn(&Convex<'_, S>, &Convex<'_, S>) -> (Dir<S>, S),
) -> Separation<S> {
    let (other, origin) = shape_of(obstacle, centre);
    shape.centre += centre - origin;
    let (normal, distance) = test(&shape, &other);
    Separation { normal, distance }
}
