//! A box or a model as a moving shape, perhaps on its way to another rotation or pose.

use core::cell::Cell;

use super::collect::collect_planes;
use super::exact::{add_for_parts, add_for_whole};
use super::obstacle::{Face, Obstacle};
use super::region::{FLATNESS, Plane};
use super::shape::{Collection, ConvexBody, Foot, MovingShape, PartVisitor};
use crate::math::{Aabb, Arithmetic, Dir, Point, Vec3, millimetres};
use crate::model::{Ball, Collider, Form, Placed};
use crate::shape::{
    Convex, OrientedBox, Separation, Triangle, UprightSize, clearance, parting_plane, separation,
};

/// Separating axes put a box's corner nearer to an obstacle than it is, by up to 42%. With a skin that is
/// thicker than this, that would show.
const THICK_SKIN: i32 = millimetres(15);

/// The box around a model, and where its centre is.
type Outline<S> = (OrientedBox<S>, Point);

/// A direction, and the point of a shape that lies farthest in it.
type Extreme<S> = (Dir<S>, Vec3<S>);

/// A collider about its own origin, made ready for many questions about its reach.
pub struct Hull<'h, S: Arithmetic> {
    collider: &'h Collider<'h, S>,
    cuboid: Option<OrientedBox<S>>,
    outline: Option<Outline<S>>,
    /// The last that was found. Each plane asks for one several times.
    last: Cell<Extreme<S>>,
}

impl<'h, S: Arithmetic> Hull<'h, S> {
    pub fn new(collider: &'h Collider<'h, S>) -> Self {
        Self {
            collider,
            cuboid: collider.oriented_box(),
            outline: collider.outline_box(),
            last: Cell::new((Vec3::ZERO, Vec3::ZERO)),
        }
    }

    fn support(&self, direction: Dir<S>) -> Vec3<S> {
        if let Some(cuboid) = &self.cuboid {
            return cuboid.support(direction);
        }
        if self.last.get().0 != direction {
            self.last.set((direction, self.collider.support(direction)));
        }
        self.last.get().1
    }

    fn reach(&self, direction: Dir<S>) -> S {
        match &self.cuboid {
            Some(cuboid) => cuboid.reach(direction),
            None => self.support(direction).dot(direction),
        }
    }
}

/// What a prop is about to become.
pub struct Goal<'g, S: Arithmetic> {
    pub hull: Hull<'g, S>,
    /// How far each piece goes toward its place in that. Only spheres go part of the way.
    pub share: S::Unit,
    /// No point of the prop goes farther than this.
    pub sweep: i32,
}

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
        self.nearest_point(normal).plus(normal, -distance)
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
                let (goal, last) = (self.goal, Cell::new((Vec3::ZERO, S::ZERO)));
                each(&Part { shape: &piece.shape, index: piece.index, goal, last });
            },
        );
    }

    fn collect(&self, collection: Collection<'_, '_, S>) {
        let add_planes = if self.is_compound() { add_for_parts } else { add_for_whole };
        collect_planes(self, add_planes, collection);
    }
}

/// One convex piece of a prop.
struct Part<'p, S: Arithmetic> {
    shape: &'p Convex<'p, S>,
    index: u32,
    goal: Option<&'p Goal<'p, S>>,
    /// The last reach that was found, and its direction. Each plane asks for one several times.
    last: Cell<(Dir<S>, S)>,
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
fn shape_of<'o, S: Arithmetic>(
    obstacle: &Obstacle<'o, S>,
    centre: Point,
) -> (Convex<'o, S>, Point) {
    match *obstacle {
        Obstacle::Face(face) => (Convex::triangle(face.corners.seen_from(centre).points()), centre),
        Obstacle::Convex(piece) => piece.shape(),
    }
}

/// A distance that is still `far` after a shape has turned, and has come `sweep` nearer.
fn past_sweep<S: Arithmetic>(far: S, sweep: i32) -> S {
    far.min(S::FARTHEST.half()) + S::from_raw(sweep)
}

/// Gives a plane between two shapes. Any will do that parts them by more than a distance.
type PairTest<S> = fn(&Convex<'_, S>, &Convex<'_, S>, S) -> Separation<S>;

/// Runs a test of two convex shapes on an obstacle, and on a shape about the mover's centre.
fn separate<S: Arithmetic>(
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
