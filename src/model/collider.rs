//! Any placed body as convex pieces, so that one path serves boxes, uprights, parts, spheres and triangles.

use super::convex_piece::{ConvexPiece, Faces};
use super::pieces::{Midphase, NO_TRIANGLE};
use super::placed::{Form, Placed};
use super::pose::Bone;
use crate::asset::model::Shapes;
use crate::asset::triggers::Triggers;
use crate::math::simd::{extent, farthest};
use crate::math::{Aabb, Arithmetic, Dir, Fraction, Number, Point, Rotation, UnitQuat, Vec3};
use crate::shape::{Convex, OrientedBox, UprightSize};

/// More than the rounding of a ball's radius, in stored units.
const ROUNDING: i32 = 16;

/// A ball, about some origin.
pub struct Ball {
    pub centre: Point,
    pub radius: i32,
}

impl Ball {
    /// The ball around an AABB.
    pub fn around<S: Arithmetic>(aabb: &Aabb, origin: Point) -> Self {
        let outline = Convex::<S>::around(aabb);
        Self { centre: outline.centre - origin, radius: outline.bound + ROUNDING }
    }
}

/// A body of one piece.
#[derive(Clone, Copy)]
pub enum Primitive<'c> {
    /// It reaches this far each way.
    Box(Point),
    /// Its centre is `lift` above its origin.
    Upright { size: UprightSize, lift: i32 },
    /// One of a level's triggers.
    Baked { triggers: Triggers<'c>, index: u32 },
}

/// A body, placed in the world.
#[derive(Clone, Copy)]
pub enum Collider<'c, S: Arithmetic> {
    Primitive { shape: Primitive<'c>, position: Point, rotation: Option<Rotation<S>> },
    Model(Placed<'c, S>),
}

impl<'c, S: Arithmetic> Collider<'c, S> {
    /// An upright, placed by its centre.
    pub fn upright(size: UprightSize, centre: Point) -> Self {
        Self::Primitive {
            shape: Primitive::Upright { size, lift: 0 },
            position: centre,
            rotation: None,
        }
    }

    pub fn primitive(shape: Primitive<'c>, position: Point, rotation: UnitQuat) -> Self {
        let mut collider = Self::Primitive { shape, position, rotation: None };
        collider.set_rotation(rotation);
        collider
    }

    /// Where its origin is.
    pub fn position(&self) -> Point {
        match self {
            Self::Primitive { position, .. } | Self::Model(Placed { position, .. }) => *position,
        }
    }

    pub fn set_rotation(&mut self, to: UnitQuat) {
        match self {
            Self::Primitive { rotation, .. } => {
                *rotation = (to != UnitQuat::NONE).then(|| Rotation::new(to))
            }
            Self::Model(placed) => placed.rotation = Rotation::new(to),
        }
    }

    /// Places it as a frame has it. `frame` turns from that to the world, where `origin` is the frame's.
    pub fn enter_frame(&mut self, frame: &Rotation<S>, origin: Point) {
        let (position, rotation) = match self {
            Self::Primitive { position, rotation, .. } => {
                (position, rotation.get_or_insert(Rotation::IDENTITY))
            }
            Self::Model(Placed { position, rotation, .. }) => (position, rotation),
        };
        (*position, *rotation) =
            (frame.undo_point(*position - origin), Rotation::between(frame, rotation));
    }

    pub fn set_pose(&mut self, pose: &'c [Bone<S>]) {
        if let Self::Model(placed) = self {
            placed.pose = pose;
        }
    }

    /// Whether it has several pieces.
    pub fn is_compound(&self) -> bool {
        matches!(self, Self::Model(placed) if placed.form != Form::Hulls || placed.model.part_count() != 1)
    }

    /// It as a box, if it is one.
    pub fn oriented_box(&self) -> Option<OrientedBox<S>> {
        let Self::Primitive { shape: Primitive::Box(half), rotation, .. } = self else {
            return None;
        };
        Some(OrientedBox::new(rotation.as_ref().unwrap_or(&Rotation::IDENTITY), *half))
    }

    /// The box around a model, and the offset to its centre from the model's origin.
    pub fn outline_box(&self) -> Option<(OrientedBox<S>, Point)> {
        let Self::Model(placed) = self else { return None };
        let Aabb { min, max } = placed.local_bounds();
        let half = (max - min).map(|width| width / 2 + ROUNDING);
        let centre = placed.rotation.apply_point((min + max).map(|sum| sum / 2));
        Some((OrientedBox::new(&placed.rotation, half), centre))
    }

    /// The offset from its origin to the point of it that lies farthest in a direction. Triangles are taken
    /// as their outline.
    pub fn support(&self, direction: Dir<S>) -> Vec3<S> {
        if let Some(cuboid) = self.oriented_box() {
            return cuboid.support(direction);
        }
        let Self::Model(placed @ Placed { form: Form::Hulls | Form::Spheres, .. }) = self else {
            let outline = self.outline(self.position());
            return outline
                .support(direction)
                .metres::<S>()
                .plus(direction, S::from_raw(outline.radius));
        };
        let (shapes, local) = (&placed.model.shapes, placed.rotation.undo(direction));
        if placed.form == Form::Hulls {
            return placed.rotation.apply(farthest_of_parts(shapes, local));
        }
        placed.rotation.apply(placed.farthest_sphere(local).map_or(Vec3::ZERO, |(_, point)| point))
    }

    /// One convex shape around all its pieces, about a place. It is the piece, if there is only one.
    pub fn outline(&self, origin: Point) -> Convex<'_, S> {
        match self {
            Self::Model(placed) if self.is_compound() => {
                let mut outline = placed.outline();
                outline.place(&placed.rotation, &(placed.position - origin));
                outline
            }
            _ => self.piece(0, origin).shape,
        }
    }

    /// Its AABB.
    pub fn aabb(&self) -> Aabb {
        let position = self.position();
        let around = if self.is_compound() {
            self.outline_box()
        } else {
            self.oriented_box().map(|cuboid| (cuboid, Point::ZERO))
        };
        let aabb = match around {
            Some((cuboid, centre)) => {
                Aabb::around(centre, axes::<S>().map(|axis| cuboid.reach(axis).to_raw()).into())
            }
            None => {
                let (outline, [x, y, z]) = (self.outline(position), axes::<S>());
                let ends = |[x, y, z]: [Dir<S>; 3]| {
                    Point::new(outline.support(x).x, outline.support(y).y, outline.support(z).z)
                };
                let core = Aabb { min: ends([-x, -y, -z]), max: ends([x, y, z]) };
                core.expanded(Point::splat(outline.radius))
            }
        };
        let rounding = 8 + ((aabb.max - aabb.min).max_abs() >> 19);
        aabb.expanded(Point::splat(rounding)).translated(position)
    }

    /// No point of it is farther than this from its origin.
    pub fn radius(&self) -> i32 {
        let outline = self.outline(self.position());
        let length = outline.centre.metres::<S>().length().to_raw();
        length + (length >> 18) + outline.bound + 4
    }

    /// Half its least width along its own axes.
    pub fn half_thickness(&self) -> i32 {
        let extent = match self {
            Self::Primitive { shape: Primitive::Box(half), .. } => *half,
            Self::Primitive { shape: Primitive::Upright { size, .. }, .. } => size.extent(),
            Self::Primitive { shape: Primitive::Baked { .. }, .. } => Point::ZERO,
            Self::Model(placed) => {
                let Aabb { min, max } = placed.local_bounds();
                (max - min).map(|width| width / 2)
            }
        };
        extent.x.min(extent.y).min(extent.z)
    }

    /// One of its pieces, about a place.
    pub fn piece(&self, index: u32, origin: Point) -> ConvexPiece<'_, S> {
        let offset = self.position() - origin;
        let mut piece =
            ConvexPiece { shape: Convex::POINT, index, faces: Faces::None, surface: None };
        let rotation = match self {
            Self::Primitive { shape, rotation, .. } => {
                (piece.shape, piece.faces) = shape.convex();
                rotation.as_ref()
            }
            Self::Model(placed) if placed.form == Form::Triangles => {
                let (corners, surface) = placed.listed_triangle(index).unwrap_or(NO_TRIANGLE);
                // Corner by corner, so that triangles which share an edge still do.
                piece.shape =
                    Convex::triangle(corners.map(|corner| placed.rotation.apply_point(corner)));
                piece.surface = placed.model.shapes.surfaces().get(usize::from(surface));
                None
            }
            Self::Model(placed) => {
                placed.fill(index, &mut piece.shape);
                piece.faces = Faces::Planes(placed.faces(index));
                Some(&placed.rotation)
            }
        };
        match rotation {
            Some(rotation) => piece.shape.place(rotation, &offset),
            None => piece.shape.centre += offset,
        }
        piece
    }

    /// Visits the pieces that may meet a ball, but for triangles whose surface `mask` doesn't meet. The
    /// ball and the pieces are about `origin`.
    pub fn each_piece_near(
        &self,
        origin: Point,
        ball: &Ball,
        mask: u16,
        each: &mut dyn FnMut(&ConvexPiece<'_, S>),
    ) {
        let mut offer = |index: u32| {
            let piece = self.piece(index, origin);
            let is_masked =
                piece.surface.is_some_and(|it| it.layers.get() & Self::surface_mask(mask) == 0);
            if piece.shape.may_meet(ball.centre, ball.radius) && !is_masked {
                each(&piece);
            }
        };
        let Self::Model(placed) = self else { return offer(0) };
        let local = placed.rotation.undo_point(ball.centre + (origin - placed.position));
        let mut midphase = Midphase::new(placed, &Convex::sphere(local, ball.radius), true);
        while let Some(index) = midphase.next(placed, &local, ball.radius) {
            offer(index);
        }
    }

    /// The mask for a model's surfaces. Those on the default layer are met whenever what the model is
    /// placed as is met, whichever layers that is on.
    pub fn surface_mask(mask: u16) -> u16 {
        mask | 1
    }
}

impl<'c> Primitive<'c> {
    fn convex<S: Arithmetic>(&self) -> (Convex<'c, S>, Faces<'c>) {
        match *self {
            Self::Box(half) => (Convex::cuboid(Point::ZERO, half), Faces::Axes),
            Self::Upright { size, lift } => {
                let faces = if size.disc_radius == 0 { Faces::None } else { Faces::Axes };
                (Convex::upright(size, Point::upward(lift)), faces)
            }
            Self::Baked { triggers, index } => {
                (triggers.hull(index as usize).unwrap_or(Convex::POINT), Faces::None)
            }
        }
    }
}

/// The point of a model's parts that lies farthest in a direction of the model's own space.
fn farthest_of_parts<S: Arithmetic>(shapes: &Shapes<'_>, direction: Dir<S>) -> Vec3<S> {
    let (mut outermost, mut most) = (None, -S::FARTHEST);
    for part in shapes.parts() {
        let height = Point::load(&part.centre).height::<S>(direction);
        if height + S::from_raw(part.bound.get()) > most {
            let height = height + extent::<S>(shapes.corners(part), direction);
            if height > most {
                (outermost, most) = (Some(part), height);
            }
        }
    }
    let best = outermost.map_or(Point::ZERO, |part| {
        Point::load(&part.centre) + farthest::<S>(shapes.corners(part), direction)
    });
    best.metres::<S>().plus(direction, S::from_raw(shapes.head.rounding.get()))
}

fn axes<S: Arithmetic>() -> [Dir<S>; 3] {
    let (one, zero) = (S::Unit::ONE, S::Unit::ZERO);
    [Vec3::new(one, zero, zero), Vec3::UP, Vec3::new(zero, zero, one)]
}
