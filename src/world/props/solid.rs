//! Any body as convex pieces, so that one path serves boxes, uprights, parts, spheres and triangles.

use super::Joint;
use super::instance::{Figure, Instance};
use super::lump::{Lump, axis};
use super::turning::Change;
use crate::asset::triggers::Triggers;
use crate::math::{Bounds, Point, Rotation, Scalar, Turn};
use crate::model::{Piece, Pieces, Placed};
use crate::shape::Convex;
use crate::world::Contents;
use crate::world::definition::extent_of;
use crate::world::motion::region::FLATNESS;
use crate::world::mover::Mover;

/// A body, placed in the world.
pub(super) enum Solid<'s, S: Scalar> {
    Convex { shape: Convex<'s, S>, rotation: Option<Rotation<S>>, position: Point },
    Model(Placed<'s, S>),
}

impl<S: Scalar> Contents<'_, S> {
    /// An instance where it is.
    #[inline]
    pub(super) fn solid<'s>(&'s self, instance: &Instance<'s>) -> Solid<'s, S> {
        self.solid_at(instance, &self.origin(&instance.state))
    }

    /// An instance with its origin at another place.
    #[inline(never)]
    pub(super) fn solid_at<'s>(&'s self, instance: &Instance<'s>, place: &Point) -> Solid<'s, S> {
        Solid::new(instance, place, self.pose(&instance.state))
    }

    /// The body of a mover, with its centre at a place.
    #[inline(never)]
    pub(super) fn body(&self, mover: &Mover, centre: &Point) -> Solid<'_, S> {
        match self.prop(mover) {
            Some(instance) => self.solid_at(instance, centre),
            None => Solid::upright(&mover.size, centre),
        }
    }
}

impl<'s, S: Scalar> Solid<'s, S> {
    /// An instance with its origin at a place, and in a pose if that is not empty.
    #[inline(never)]
    pub(super) fn new(instance: &Instance<'s>, &position: &Point, pose: &'s [Joint<S>]) -> Self {
        let (state, turn) = (&instance.state, Turn(instance.state.turn));
        if let (Some(form), Some(model)) = (state.form(), instance.model()) {
            return Self::Model(Placed::at(model, form, position, turn, pose));
        }
        let rotation = (turn != Turn::NONE).then(|| Rotation::new(turn));
        Self::Convex { shape: instance.convex(), rotation, position }
    }

    #[inline(never)]
    pub(super) fn upright(size: &Point, centre: &Point) -> Self {
        Self::Convex { shape: Convex::upright(*size), rotation: None, position: *centre }
    }

    #[inline]
    pub(super) fn position(&self) -> &Point {
        match self {
            Self::Convex { position, .. } => position,
            Self::Model(placed) => &placed.position,
        }
    }

    #[inline]
    fn rotation(&self) -> Option<&Rotation<S>> {
        match self {
            Self::Convex { rotation, .. } => rotation.as_ref(),
            Self::Model(placed) => Some(&placed.rotation),
        }
    }

    #[inline]
    pub(super) fn change(&mut self, change: &Change<'s, S>) {
        let turned = Rotation::new(Turn(*change.turn));
        match self {
            Self::Convex { rotation, .. } => *rotation = Some(turned),
            Self::Model(placed) if change.pose.is_empty() => placed.rotation = turned,
            Self::Model(placed) => *placed = placed.posed(change.pose),
        }
    }

    /// A box around it.
    #[inline(never)]
    pub(super) fn bounds(&self) -> Bounds {
        match self {
            Self::Model(placed) => placed.world_bounds(),
            Self::Convex { position, .. } => {
                box_around(&self.lump(Piece::Part(0), position).shape).moved(*position)
            }
        }
    }

    /// A shape around it in its own space.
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
    pub(super) fn thinness(&self) -> i32 {
        let Bounds { min, max } = box_around(&self.outline());
        let widths = max - min;
        widths.x.min(widths.y).min(widths.z) >> 1
    }

    /// One of its pieces, about `origin`.
    #[inline(never)]
    pub(super) fn lump(&self, piece: Piece, origin: &Point) -> Lump<'_, S> {
        let mut lump = Lump::new(Convex::sphere(Point::ZERO, 0), piece);
        self.fetch(&mut lump);
        self.place(&mut lump.shape, origin);
        lump
    }

    /// Fills in the piece that a lump names, in the solid's own space.
    #[inline(never)]
    fn fetch(&self, lump: &mut Lump<'s, S>) {
        match (self, lump.piece) {
            (Self::Convex { shape, .. }, _) => lump.shape = *shape,
            (Self::Model(placed), Piece::Triangle { listed, .. }) => {
                let Some((corners, surface)) = placed.listed_triangle(listed as usize) else {
                    return;
                };
                (lump.shape, lump.surface) = (Convex::triangle(corners), surface);
            }
            (Self::Model(placed), piece) => (lump.shape, lump.faces) = placed.piece(piece),
        }
    }

    /// Takes a shape from the solid's own space to that about `origin`.
    #[inline(never)]
    fn place<'p>(&'p self, shape: &mut Convex<'p, S>, origin: &Point) {
        if let Some(rotation) = self.rotation() {
            // Corner by corner, so that triangles which share an edge still do.
            if let Some(mut corners) = shape.corners() {
                for corner in &mut corners {
                    *corner = rotation.apply_point(*corner);
                }
                *shape = Convex::triangle(corners);
            } else {
                shape.turn(rotation);
            }
        }
        shape.centre = shape.centre + (*self.position() - *origin);
    }
}

impl<'a> Instance<'a> {
    /// Its shape in its own space, if it is no model.
    #[inline]
    fn convex<S: Scalar>(&self) -> Convex<'a, S> {
        let size = self.state.size;
        if self.state.is_figure(Figure::Upright) {
            return Convex::upright(size).moved(Point::upward(extent_of(size).y));
        }
        let hull = self.blob.and_then(|level| Triggers::new(&level).hull(size.x as usize));
        hull.unwrap_or_else(|| Convex::cuboid(Point::ZERO, size))
    }
}

#[inline(never)]
fn box_around<S: Scalar>(shape: &Convex<'_, S>) -> Bounds {
    let mut reaches = [0; 6];
    for (index, reach) in reaches.iter_mut().enumerate() {
        *reach = shape.reach(axis::<S>(index)).to_raw() + 2;
    }
    let [max, below]: [Point; 2] = bytemuck::must_cast(reaches);
    Bounds { min: -below, max }
}

/// A search for the pieces of a solid that may meet a ball.
pub(super) struct Search<'s, S: Scalar> {
    /// The latest find, about `origin`.
    pub lump: Lump<'s, S>,
    solid: &'s Solid<'s, S>,
    origin: &'s Point,
    pieces: Pieces,
    /// In the solid's own space.
    centre: Point,
    radius: i32,
}

impl<'s, S: Scalar> Search<'s, S> {
    /// The ball's centre is an offset from `origin`.
    #[inline(never)]
    pub(super) fn new(
        solid: &'s Solid<'s, S>,
        origin: &'s Point,
        centre: &Point,
        radius: i32,
    ) -> Self {
        let mut centre = *centre + (*origin - *solid.position());
        if let Some(rotation) = solid.rotation() {
            centre = rotation.inverse().apply_point(centre);
        }
        let ball = Convex::sphere(centre, radius);
        let mut pieces = Pieces::NONE;
        match solid {
            Solid::Convex { .. } => pieces.parts = 1,
            Solid::Model(placed) => pieces = Pieces::new(placed, &ball, true),
        }
        Self { lump: Lump::new(ball, Piece::Part(0)), solid, origin, pieces, centre, radius }
    }

    /// A search for the pieces that may meet a box in the world.
    #[inline(never)]
    pub(super) fn within(solid: &'s Solid<'s, S>, origin: &'s Point, bounds: &Bounds) -> Self {
        let ball = Convex::<S>::around(bounds);
        Self::new(solid, origin, &(ball.centre - *origin), ball.bound)
    }

    /// Finds the next piece, but for triangles whose surface `mask` doesn't meet.
    #[inline(never)]
    pub(super) fn next(&mut self, mask: u16) -> bool {
        let (ball, lump) = (Convex::sphere(self.centre, self.radius), &mut self.lump);
        loop {
            let mut layers = u16::MAX;
            if let Solid::Model(placed) = self.solid {
                let Some((piece, _)) = self.pieces.next(placed, &ball) else { return false };
                lump.piece = piece;
                self.solid.fetch(lump);
                if let Some(record) = placed.model.shapes.surfaces().get(usize::from(lump.surface))
                {
                    (layers, lump.one_way) = (record.layers.get(), record.is_one_way());
                }
            } else if core::mem::take(&mut self.pieces.parts) == 0 {
                return false;
            } else {
                self.solid.fetch(lump);
            }
            if layers & surface_mask(mask) != 0
                && ball.may_meet(lump.shape.centre, lump.shape.bound + FLATNESS)
            {
                self.solid.place(&mut lump.shape, self.origin);
                return true;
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
