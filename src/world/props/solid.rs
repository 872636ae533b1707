//! Any body as convex pieces, so that one path serves boxes, uprights, parts, spheres and triangles.

use super::Moving;
use super::instance::{Figure, Instance};
use super::lump::{Lump, axis};
use crate::asset::triggers::Triggers;
use crate::math::{Bounds, Number, Point, Rotation, Scalar, Turn, Vec3};
use crate::model::{Piece, Pieces, Placed};
use crate::shape::Convex;
use crate::world::Contents;
use crate::world::definition::extent_of;
use crate::world::motion::region::FLATNESS;

/// A body, placed in the world.
pub(super) enum Solid<'s, S: Scalar> {
    Convex { shape: Convex<'s, S>, rotation: Option<Rotation<S>>, position: Point },
    Model(Placed<'s, S>),
}

impl<S: Scalar> Contents<'_, S> {
    /// An instance where it is.
    #[inline]
    pub(super) fn solid<'s>(&'s self, instance: &'s Instance<'_>) -> Solid<'s, S> {
        self.solid_at(instance, self.origin(&instance.state), Turn(instance.state.turn))
    }

    /// An instance as it would be in another place.
    #[inline(never)]
    pub(super) fn solid_at<'s>(
        &'s self,
        instance: &'s Instance<'_>,
        position: Point,
        turn: Turn,
    ) -> Solid<'s, S> {
        let state = &instance.state;
        if let (Some(form), Some(model)) = (state.form(), instance.model()) {
            return Solid::Model(Placed::at(
                model,
                form,
                position,
                turn,
                self.pose(instance, &model),
            ));
        }
        let shape = match state.figure() {
            Figure::Upright => {
                Convex::upright(state.size).moved(Point::upward(extent_of(state.size).y))
            }
            Figure::Baked => {
                let level =
                    self.core.levels.get(usize::from(state.owner)).and_then(|slot| slot.level);
                let hull =
                    level.and_then(|level| Triggers::new(&level.blob).hull(state.size.x as usize));
                hull.unwrap_or(Convex::sphere(Point::ZERO, 0))
            }
            _ => Convex::cuboid(Point::ZERO, state.size),
        };
        Solid::Convex {
            shape,
            rotation: (turn != Turn::NONE).then(|| Rotation::new(turn)),
            position,
        }
    }

    /// The body of a mover, with its centre at a place.
    #[inline(never)]
    pub(super) fn body_at(&self, slot: usize, size: Point, centre: Point) -> Solid<'_, S> {
        match self.carried(slot).filter(|_| self.is_prop(slot)) {
            Some(instance) => self.solid_at(instance, centre, Turn(instance.state.turn)),
            None => Solid::upright(size, centre),
        }
    }

    /// The body of a mover where it is.
    #[inline]
    pub(super) fn body(&self, (slot, mover): Moving<'_>) -> Solid<'_, S> {
        self.body_at(slot, mover.size, mover.centre)
    }
}

impl<S: Scalar> Solid<'_, S> {
    #[inline]
    pub(super) fn upright(size: Point, centre: Point) -> Self {
        Self::Convex { shape: Convex::upright(size), rotation: None, position: centre }
    }

    #[inline]
    pub(super) fn position(&self) -> Point {
        match self {
            Self::Convex { position, .. } => *position,
            Self::Model(placed) => placed.position,
        }
    }

    /// A box around it.
    #[inline(never)]
    pub(super) fn bounds(&self) -> Bounds {
        match self {
            Self::Model(placed) => placed.world_bounds(),
            Self::Convex { position, .. } => {
                let shape = self.volume(Piece::Part(0), *position).shape;
                let reach = |first: usize| {
                    Vec3::new(0, 1, 2)
                        .map(|index| shape.reach(axis::<S>(first + index)).to_raw() + 2)
                };
                Bounds { min: -reach(3), max: reach(0) }.moved(*position)
            }
        }
    }

    /// The box around it in its own space, as a shape.
    #[inline]
    fn outline(&self) -> Convex<'_, S> {
        match self {
            Self::Convex { shape, .. } => *shape,
            Self::Model(placed) => placed.outline(),
        }
    }

    /// No point of it is farther than this from its origin.
    #[inline(never)]
    pub(super) fn radius(&self) -> i32 {
        let outline = self.outline();
        let length = outline.centre.metres::<S>().length().to_raw();
        length + (length >> 18) + outline.bound + 4
    }

    /// Half its least width along its own axes.
    #[inline(never)]
    pub(super) fn thinness(&self) -> S {
        let outline = self.outline();
        let about_centre = outline.moved(-outline.centre);
        (0..3)
            .map(|index| about_centre.reach(axis::<S>(index)))
            .fold(S::from_raw(outline.bound), Number::lesser)
    }

    /// One of its pieces, about `origin`.
    #[inline]
    pub(super) fn lump(&self, piece: Piece, origin: Point) -> Lump<'_, S> {
        match (self, piece) {
            (Self::Model(placed), Piece::Triangle { listed, .. }) => {
                Lump::of_model(placed, listed, origin)
            }
            _ => self.volume(piece, origin),
        }
    }

    /// The same for a piece that is no triangle, as those of a mover never are.
    #[inline(never)]
    pub(super) fn volume(&self, piece: Piece, origin: Point) -> Lump<'_, S> {
        let ((shape, faces), rotation) = match self {
            Self::Convex { shape, rotation, .. } => ((*shape, &[][..]), rotation.as_ref()),
            Self::Model(placed) => (placed.piece(piece), Some(&placed.rotation)),
        };
        let mut lump = Lump::new(shape, faces);
        if let Some(rotation) = rotation {
            lump.shape.turn(rotation);
        }
        lump.shape.centre = lump.shape.centre + (self.position() - origin);
        lump
    }
}

/// What is left of a search for the pieces of a solid that may meet a ball.
pub(super) struct Search {
    pieces: Pieces,
    /// In the solid's own space.
    centre: Point,
    radius: i32,
}

impl Search {
    #[inline(never)]
    pub(super) fn new<S: Scalar>(solid: &Solid<'_, S>, centre: Point, radius: i32) -> Self {
        let (mut pieces, mut local) = (Pieces::NONE, Point::ZERO);
        match solid {
            Solid::Convex { position, .. } => {
                let shape = solid.volume(Piece::Part(0), *position).shape;
                pieces.parts = shape.may_meet(centre - *position, radius).into();
            }
            Solid::Model(placed) => {
                local = placed.rotation.inverse().apply_point(centre - placed.position);
                pieces = Pieces::new(placed, &Convex::sphere(local, radius), true);
            }
        }
        Self { pieces, centre: local, radius }
    }

    /// A search for the pieces that may meet a box.
    #[inline(never)]
    pub(super) fn within<S: Scalar>(solid: &Solid<'_, S>, bounds: &Bounds) -> Self {
        let ball = Convex::<S>::around(bounds);
        Self::new(solid, ball.centre, ball.bound)
    }

    /// The next piece, but for triangles whose surface `mask` doesn't meet.
    #[inline(never)]
    pub(super) fn next<S: Scalar>(&mut self, solid: &Solid<'_, S>, mask: u16) -> Option<Piece> {
        let Solid::Model(placed) = solid else {
            return (core::mem::take(&mut self.pieces.parts) != 0).then_some(Piece::Part(0));
        };
        let ball = Convex::sphere(self.centre, self.radius);
        loop {
            let (piece, shape) = self.pieces.next(placed, &ball)?;
            let is_wanted = match piece {
                Piece::Triangle { listed, .. } if mask != u16::MAX => {
                    let surface = placed.listed_triangle(listed as usize)?.1;
                    let record = placed.model.shapes.surfaces().get(usize::from(surface));
                    record.is_some_and(|record| record.layers.get() & surface_mask(mask) != 0)
                }
                _ => ball.may_meet(shape.centre, shape.bound + FLATNESS),
            };
            if is_wanted {
                return Some(piece);
            }
        }
    }
}

/// The mask for a model's surfaces. Those on the default layer are met whenever what the model is
/// placed as is met, whichever layers that is on.
#[inline]
pub(super) fn surface_mask(mask: u16) -> u16 {
    mask | 1
}
