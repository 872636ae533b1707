//! One collider against another, a pair of pieces at a time.

use super::collider::{Ball, Collider};
use super::convex_piece::ConvexPiece;
use super::ray::PieceHit;
use crate::math::{Arithmetic, Dir, Point, micrometres};
use crate::shape::{Convex, Impact, Separation, parting_plane, penetration, separation};

/// More than a piece's place is rounded by.
const MARGIN: i32 = micrometres(250);

/// A body, and a target whose pieces are named in what is found.
pub struct ColliderPair<'p, S: Arithmetic> {
    pub body: &'p Collider<'p, S>,
    pub target: &'p Collider<'p, S>,
    /// The layers of the target's triangles.
    pub mask: u16,
}

impl<S: Arithmetic> ColliderPair<'_, S> {
    /// Whether they overlap.
    pub fn overlaps(&self) -> bool {
        let mut overlaps = false;
        self.each_pair(Point::ZERO, 0, &mut |own, other| {
            overlaps = overlaps || penetration(own, &other.shape, None, false).is_some();
        });
        overlaps
    }

    /// Their nearest or deepest pair of pieces, if its distance is under `limit`.
    pub fn nearest(&self, limit: i32) -> Option<PieceHit<S>> {
        let mut best = None::<PieceHit<S>>;
        self.each_pair(Point::ZERO, limit.max(0), &mut |own, other| {
            let least = best.map_or(S::from_raw(limit), |best| best.distance);
            let test = if limit > 0 { separation } else { parting_plane };
            let Separation { normal, distance } = test(own, &other.shape, least);
            if distance < least {
                best = Some(hit_on(other, Impact { distance, normal, inside: distance < S::ZERO }));
            }
        });
        best
    }

    /// Where the body first meets the target as it goes in a direction. It is taken to be `thinner`, so
    /// that it can brush past.
    pub fn cast(&self, direction: Dir<S>, length: S, thinner: i32) -> Option<PieceHit<S>> {
        let mut best = None::<PieceHit<S>>;
        self.each_pair(
            direction.offset(length.half()),
            length.half().to_raw(),
            &mut |own, other| {
                let (mut own, limit) = (*own, best.map_or(length, |best| best.distance));
                own.radius -= thinner;
                let Some(impact) = other.cast(&own, direction, limit) else { return };
                let is_sooner = impact.distance < limit || best.is_none();
                let is_hit = if impact.inside {
                    !other.is_one_way()
                } else {
                    is_sooner && other.stops(impact.normal)
                };
                if is_hit {
                    best = Some(hit_on(other, impact));
                }
            },
        );
        best
    }

    /// Visits the pairs of pieces that can touch while the body's origin is within `reach` of an offset.
    fn each_pair(
        &self,
        offset: Point,
        reach: i32,
        each: &mut dyn FnMut(&Convex<'_, S>, &ConvexPiece<'_, S>),
    ) {
        let (origin, reach) = (self.body.position(), reach + MARGIN);
        let all = Ball { centre: offset, radius: self.body.radius() + reach };
        self.target.each_piece_near(origin, &all, self.mask, &mut |other| {
            let near =
                Ball { centre: other.shape.centre - offset, radius: other.shape.bound + reach };
            self.body.each_piece_near(origin, &near, u16::MAX, &mut |own| each(&own.shape, other));
        });
    }
}

fn hit_on<S: Arithmetic>(piece: &ConvexPiece<'_, S>, impact: Impact<S>) -> PieceHit<S> {
    let Impact { distance, normal, inside } = impact;
    PieceHit { normal, inside, piece: piece.index, ..PieceHit::within(distance) }
}
