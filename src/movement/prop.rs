//! A box or a model as a moving shape, perhaps on its way to another rotation or pose.

use super::collect::collect_planes;
use super::exact::{add_for_parts, add_for_whole};
use super::hull::{Goal, Hull, Outline};
use super::obstacle::Obstacle;
use super::part::{Part, past_sweep, separate, shape_of};
use super::plane::{FLATNESS, Plane};
use super::shape::{Collection, ConvexBody, Foot, MovingShape, PartVisitor};
use crate::math::{Aabb, Arithmetic, Dir, Point, Vec3, millimetres};
use crate::model::{Ball, Collider, Form, Placed};
use crate::shape::{
    Convex, Separation, Triangle, UprightSize, clearance, parting_plane, separation,
};

/// Separating axes put a box's corner nearer to an obstacle than it is, by up to 42%. With a skin that is
/// thicker than this, that would show.
const THICK_SKIN: i32 = millimetres(15);

/// A prop that moves. Its centre is its collider's origin, wherever the collider is placed.
pub struct PropShape<'p, S: Arithmetic> {
    pub hull: Hull<'p, S>,
    /// The collider's AABB, about its origin.
    pub aabb: Aabb,
    /// No point of it is farther than this from its origin.
    pub radius: i32,
    pub skin: i32,
    pub goal: Option<&'p Goal<'p, S>>,
}

impl<S: Arithmetic> ConvexBody<S> for PropShape<'_, S> {
    fn reach(&self, direction: Dir<S>) -> S {
        self.hull.reach(direction)
    }

    fn nearest_point(&self, normal: Dir<S>) -> Vec3<S> {
        self.hull.support(-normal)
    }

    fn rough_reach(&self, direction: Dir<S>) -> S {
        let of_outline = |(outline, centre): &Outline<S>| {
            centre.height::<S>(direction) + outline.reach(direction)
        };
        self.hull.outline.as_ref().map_or_else(|| self.reach(direction), of_outline)
    }

    fn sweep(&self) -> i32 {
        self.goal.map_or(0, |goal| goal.sweep)
    }

    fn growth(&self, direction: Dir<S>) -> S {
        // Part of the way to a pose, no sphere reaches farther than this.
        self.goal.map_or(S::ZERO, |goal| {
            (goal.hull.reach(direction) - self.reach(direction)).times(goal.share)
        })
    }

    fn separation(&self, obstacle: &Obstacle<'_, S>, centre: Point, far: S) -> Separation<S> {
        let (Hull { collider, cuboid, outline, .. }, far) =
            (&self.hull, past_sweep(far, self.sweep()));
        if let Obstacle::Face(face) = obstacle {
            let seen_from = |centre: Point| Triangle {
                corners: face.corners_from(centre),
                normal: face.normal,
            };
            if let Some(cuboid) = cuboid.filter(|_| self.skin <= THICK_SKIN) {
                return cuboid.separation_from_triangle(&seen_from(centre), far);
            }
            if let Some((outline, offset)) = outline.filter(|_| self.is_compound()) {
                return outline.separation_from_triangle(&seen_from(centre + offset), far);
            }
        }
        let outline = collider.outline(collider.position());
        if !self.is_compound() {
            let test = if self.skin <= THICK_SKIN { parting_plane } else { separation };
            return separate(outline, obstacle, centre, far, test);
        }
        // Only the parts need a depth, and the hull of them is nearer than their outline along any normal.
        let rough = separate(outline, obstacle, centre, far, clearance);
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

    fn convex_radius(&self) -> Option<i32> {
        None
    }

    fn foot(&self, plane: &Plane<S>) -> Option<Foot> {
        let Collider::Model(placed @ Placed { form: Form::Spheres, .. }) = self.hull.collider
        else {
            return None;
        };
        let spheres = placed.model.shapes.small();
        let small = match plane.part {
            Some(part) => spheres.get(usize::from(part))?,
            None => placed.farthest_sphere(placed.rotation.undo(-plane.normal))?.0,
        };
        let centre = placed.rotation.apply_point(placed.centre(small));
        Some(Foot { centre, size: UprightSize::sphere(small.radius.get()) })
    }

    fn contact(&self, &Separation { normal, distance }: &Separation<S>, _: S) -> Vec3<S> {
        // The move that follows a turn is made by the turned shape.
        let hull = self.goal.map_or(&self.hull, |goal| &goal.hull);
        hull.support(-normal).plus(normal, -distance)
    }

    fn is_compound(&self) -> bool {
        self.hull.collider.is_compound()
    }

    fn each_part_near(
        &self,
        obstacle: &Obstacle<'_, S>,
        centre: Point,
        reach: i32,
        each: &mut PartVisitor<'_, S>,
    ) {
        if !self.is_compound() {
            return each(self);
        }
        let (other, origin) = shape_of(obstacle, centre);
        let radius = other.bound + reach + self.sweep() + FLATNESS;
        let is_off_plane = |part: &Convex<'_, S>| {
            let Obstacle::Face(face) = obstacle else { return false };
            let height = (face.corners.point(0) - centre - part.centre).height::<S>(face.normal);
            height.abs().to_raw() > part.bound + radius - other.bound
        };
        let near = Ball { centre: other.centre + (origin - centre), radius };
        self.hull.collider.each_piece_near(
            self.hull.collider.position(),
            &near,
            u16::MAX,
            &mut |piece| {
                if is_off_plane(&piece.shape) {
                    return;
                }
                each(&Part::new(&piece.shape, piece.index, self.goal));
            },
        );
    }

    fn collect(&self, collection: Collection<'_, '_, S>) {
        let add_planes = if self.is_compound() { add_for_parts } else { add_for_whole };
        collect_planes(self, add_planes, collection);
    }
}
