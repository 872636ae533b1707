//! One solid against another, a pair of pieces at a time: how near they are, or where one that moves
//! first meets the other.

use super::instance::Instance;
use super::lump::Lump;
use super::search::{Ball, Search};
use super::solid::Solid;
use crate::math::{Dir, Point, Scalar, Vec3};
use crate::model::PieceHit;
use crate::shape::{Convex, Impact, separation};
use crate::world::Contents;
use crate::world::motion::region::FLATNESS;
use crate::world::mover::Mover;

/// A test of a body against a solid, and what it found.
pub(super) struct Trial<S: Scalar> {
    /// Where they are nearest or first meet, and the solid's piece. Before that is found, its
    /// distance is the limit.
    pub strike: PieceHit<S>,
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
    pub(super) fn new(kind: Kind, mask: u16, limit: i32) -> Self {
        Self {
            strike: PieceHit::within(S::from_raw(limit)),
            direction: Vec3::ZERO,
            thinner: 0,
            mask,
            kind,
        }
    }

    /// Makes it a sweep by an offset, and gives how long that is.
    pub(super) fn aim(&mut self, offset: &Point) -> S {
        let (way, length) = &offset.metres::<S>().normalize();
        (self.direction, self.strike.distance, self.kind) = (*way, *length, Kind::Sweep);
        self.strike.distance
    }

    /// Says whether anything was found within the limit.
    pub(super) fn run(&mut self, body: &Solid<'_, S>, solid: &Solid<'_, S>) -> bool {
        let (origin, limit, mut is_met) = (body.position(), self.strike.distance, false);
        let reach = if self.kind == Kind::Sweep { limit.half() } else { limit };
        let (centre, radius) = (self.direction.offset(reach), body.radius());
        let all = Ball { centre, radius: radius + reach.to_raw().max(0) + FLATNESS };
        let mut others = Search::new(solid, origin, &all);
        while others.next(self.mask) {
            let (other, mut near) = (&others.lump, all.reaching(&others.lump.shape));
            near.radius -= radius;
            let mut own = Search::new(body, origin, &near);
            while own.next(u16::MAX) {
                is_met |= self.try_pair(&mut own.lump.shape, other, is_met);
            }
        }
        is_met
    }

    /// Says whether a pair of pieces has bettered what was found.
    fn try_pair(&mut self, own: &mut Convex<'_, S>, other: &Lump<'_, S>, has_rival: bool) -> bool {
        let (limit, strike) = (self.strike.distance, &mut self.strike);
        if self.kind == Kind::Sweep {
            own.radius -= self.thinner;
            let mut impact = Impact::within(limit);
            if !other.meets(own, &self.direction, &mut impact) {
                return false;
            }
            let Impact { distance, normal, inside } = &impact;
            let counts = if *inside {
                !other.one_way
            } else {
                (*distance < limit || !has_rival) && other.stops(normal)
            };
            if !counts {
                return false;
            }
            (strike.distance, strike.normal, strike.inside) = (*distance, *normal, *inside);
        } else {
            let (normal, distance) = &separation(own, &other.shape);
            if *distance >= limit || (other.one_way && self.kind == Kind::Blocking) {
                return false;
            }
            (strike.distance, strike.normal, strike.inside) =
                (*distance, *normal, *distance < S::ZERO);
        }
        strike.piece = other.piece;
        true
    }
}

impl<S: Scalar> Contents<'_, S> {
    /// Runs a trial of a mover, with its centre at a place, against an instance.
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
