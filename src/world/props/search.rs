//! The search for the pieces of a solid that may meet a ball.

use super::lump::Lump;
use super::solid::Solid;
use crate::math::{Bounds, Point, Scalar};
use crate::model::Sieve;
use crate::shape::Convex;
use crate::world::motion::region::FLATNESS;

pub(super) struct Search<'s, S: Scalar> {
    /// The latest find, about `origin`.
    pub lump: Lump<'s, S>,
    solid: &'s Solid<'s, S>,
    origin: &'s Point,
    sieve: Sieve,
    /// About `origin`.
    centre: Point,
    radius: i32,
    /// The same centre in a model's own space.
    local: Point,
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
        let (mut ball, mut parts) = (Convex::sphere(Point::ZERO, radius), 1);
        if let Solid::Model(placed) = solid {
            ball.centre = placed.rotation.undo_point(*centre + (*origin - placed.position));
            parts = Sieve::new(placed, &ball, true).parts;
        }
        let mut sieve = Sieve::NONE;
        sieve.parts = parts;
        Self { lump: Lump::NONE, solid, origin, sieve, centre: *centre, radius, local: ball.centre }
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
        while self.advance() {
            let lump = &mut self.lump;
            lump.surface = self.solid.fill(lump.piece, self.origin, &mut lump.shape);
            if !lump.shape.may_meet(self.centre, self.radius + FLATNESS) {
                continue;
            }
            let Solid::Model(placed) = self.solid else { return true };
            let Some(record) = placed.model.shapes.surfaces().get(usize::from(lump.surface)) else {
                lump.faces = placed.faces(lump.piece);
                return true;
            };
            lump.one_way = record.is_one_way();
            if record.layers.get() & surface_mask(mask) != 0 {
                return true;
            }
        }
        false
    }

    #[inline]
    fn advance(&mut self) -> bool {
        let Solid::Model(placed) = self.solid else {
            return core::mem::take(&mut self.sieve.parts) != 0;
        };
        self.sieve
            .next(placed, &self.local, self.radius)
            .map(|piece| self.lump.piece = piece)
            .is_some()
    }
}

/// The mask for a model's surfaces. Those on the default layer are met whenever what the model is
/// placed as is met, whichever layers that is on.
#[inline]
pub(super) fn surface_mask(mask: u16) -> u16 {
    mask | 1
}
