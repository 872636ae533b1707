//! The search for the pieces of a solid that may meet a ball.

use super::lump::Lump;
use super::solid::Solid;
use crate::math::{Aabb, Point, Scalar};
use crate::model::Midphase;
use crate::shape::Convex;
use crate::world::motion::region::FLATNESS;

/// A ball, about some origin.
pub(super) struct Ball {
    pub centre: Point,
    pub radius: i32,
}

impl Ball {
    /// The ball around a box in the world.
    pub(super) fn around<S: Scalar>(bounds: &Aabb, origin: &Point) -> Self {
        let outline = Convex::<S>::around(bounds);
        Self { centre: outline.centre - *origin, radius: outline.bound + FLATNESS }
    }

    /// Where a point must start, to meet a shape by a move that is within this ball.
    pub(super) fn reaching<S: Scalar>(&self, shape: &Convex<'_, S>) -> Self {
        Self { centre: shape.centre - self.centre, radius: shape.bound + self.radius }
    }
}

pub(super) struct Search<'s, S: Scalar> {
    /// The latest find. It and the ball are about `origin`.
    pub lump: Lump<'s, S>,
    solid: &'s Solid<'s, S>,
    origin: &'s Point,
    ball: &'s Ball,
    sieve: Midphase,
    /// The ball's centre in a model's own space.
    local: Point,
}

impl<'s, S: Scalar> Search<'s, S> {
    pub(super) fn new(solid: &'s Solid<'s, S>, origin: &'s Point, ball: &'s Ball) -> Self {
        let (mut probe, mut sieve) = (Convex::POINT, Midphase::NONE);
        sieve.parts = 1;
        if let Solid::Model(placed) = solid {
            probe.centre = placed.rotation.undo_point(ball.centre + (*origin - placed.position));
            (probe.radius, probe.bound) = (ball.radius, ball.radius);
            sieve = Midphase::new(placed, &probe, true);
        }
        Self { lump: Lump::NONE, solid, origin, ball, sieve, local: probe.centre }
    }

    /// Finds the next piece, but for triangles whose surface `mask` doesn't meet.
    pub(super) fn next(&mut self, mask: u16) -> bool {
        let (lump, Ball { centre, radius }) = (&mut self.lump, self.ball);
        loop {
            let placed = if let Solid::Model(placed) = self.solid { Some(placed) } else { None };
            let piece = match placed {
                Some(placed) => self.sieve.next(placed, &self.local, *radius),
                None => core::mem::take(&mut self.sieve.parts).checked_sub(1),
            };
            let Some(piece) = piece else { return false };
            let surface = self.solid.fill(piece, self.origin, &mut lump.shape);
            if !lump.shape.may_meet(*centre, *radius) {
                continue;
            }
            let Some(placed) = placed else { return true };
            (lump.piece, lump.faces) = (piece, placed.faces(piece));
            let Some(record) = placed.model.shapes.surfaces().get(usize::from(surface)) else {
                return true;
            };
            (lump.surface, lump.one_way) = (record.material.get(), record.is_one_way());
            if record.layers.get() & surface_mask(mask) != 0 {
                return true;
            }
        }
    }
}

/// The mask for a model's surfaces. Those on the default layer are met whenever what the model is
/// placed as is met, whichever layers that is on.
pub(super) fn surface_mask(mask: u16) -> u16 {
    mask | 1
}
