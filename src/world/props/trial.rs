//! One solid against another, a pair of pieces at a time: how near they are, or where one that moves
//! first meets the other.

use super::instance::Instance;
use super::solid::{Search, Solid};
use crate::math::{Dir, Point, Scalar, Vec3};
use crate::model::Piece;
use crate::shape::{Impact, separation};
use crate::world::Contents;
use crate::world::mover::Mover;

/// A test of a body against a solid, and what it found.
pub(super) struct Trial<S: Scalar> {
    /// Where they are nearest, or first meet. Before that is found, its distance is the limit.
    pub impact: Impact<S>,
    /// The piece of the solid.
    pub piece: Piece,
    /// The way that the body goes.
    pub direction: Dir<S>,
    /// The body is taken to be this much thinner, so that it can brush past.
    pub thinner: i32,
    /// The layers of the solid's triangles.
    pub mask: u16,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// Finds the least separation.
    Nearest,
    /// The same, but one-way triangles don't count.
    Blocking,
    /// Finds how far the body goes before it meets the solid.
    Sweep,
}

impl<S: Scalar> Trial<S> {
    /// A trial whose limit is in stored units.
    #[inline(never)]
    pub(super) fn new(kind: Kind, mask: u16, limit: i32) -> Self {
        let impact = Impact { distance: S::from_raw(limit), normal: Vec3::ZERO, inside: false };
        Self { impact, piece: Piece::Part(0), direction: Vec3::ZERO, thinner: 0, mask, kind }
    }

    /// Makes it a sweep by an offset, and gives how long that is.
    #[inline(never)]
    pub(super) fn aim(&mut self, offset: &Point) -> S {
        (self.direction, self.impact.distance) = offset.metres::<S>().split().unwrap_or_default();
        self.kind = Kind::Sweep;
        self.impact.distance
    }

    /// Says whether anything was found within the limit.
    #[inline(never)]
    pub(super) fn run(&mut self, body: &Solid<'_, S>, solid: &Solid<'_, S>) -> bool {
        let (origin, is_sweep, mut is_met) = (body.position(), self.kind == Kind::Sweep, false);
        let reach = if is_sweep { self.impact.distance.half() } else { self.impact.distance };
        let (middle, reach) = (self.direction.offset(reach), reach.to_raw().max(0) + 2);
        let mut others = Search::new(solid, origin, &middle, body.radius() + reach);
        while others.next(self.mask) {
            let other = &others.lump;
            let mut own = Search::new(
                body,
                origin,
                &(other.shape.centre - middle),
                other.shape.bound + reach,
            );
            while own.next(u16::MAX) {
                let (shape, limit) = (&mut own.lump.shape, self.impact.distance);
                shape.radius -= self.thinner;
                self.impact = if is_sweep {
                    let Some(impact) = other.met_by(shape, &self.direction, limit) else {
                        continue;
                    };
                    let is_first = !is_met || impact.distance < limit || impact.inside;
                    if !is_first || (impact.inside && other.one_way) || !other.stops(&impact.normal)
                    {
                        continue;
                    }
                    impact
                } else {
                    let (normal, distance) = separation(shape, &other.shape);
                    if distance >= limit || (other.one_way && self.kind == Kind::Blocking) {
                        continue;
                    }
                    Impact { distance, normal, inside: distance < S::ZERO }
                };
                (self.piece, is_met) = (other.piece, true);
            }
        }
        is_met
    }
}

impl<S: Scalar> Contents<'_, S> {
    /// Runs a trial of a mover, with its centre at a place, against an instance.
    #[inline(never)]
    pub(super) fn meets(
        &self,
        trial: &mut Trial<S>,
        mover: &Mover,
        centre: &Point,
        instance: &Instance<'_>,
    ) -> bool {
        trial.run(&self.body(mover, centre), &self.solid(instance))
    }
}
