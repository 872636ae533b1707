//! Searches and casts that name their pieces as they go.

use super::{Form, MARGIN, Piece, Placed, Sieve, Strike};
use crate::math::lanes::FourPlanes;
use crate::math::{Arithmetic, Dir, Point};
use crate::shape::Convex;

pub(crate) struct Pieces {
    pub parts: u32,
    sieve: Sieve,
}

impl Pieces {
    pub const NONE: Self = Self { parts: 0, sieve: Sieve::NONE };

    pub fn new<S: Arithmetic>(placed: &Placed<'_, S>, probe: &Convex<'_, S>, tree: bool) -> Self {
        Self { parts: 0, sieve: Sieve::new(placed, probe, tree) }
    }

    pub fn next<'a, S: Arithmetic>(
        &mut self,
        placed: &Placed<'a, S>,
        probe: &Convex<'_, S>,
    ) -> Option<(Piece, Convex<'a, S>)> {
        let mut shape = Convex::POINT;
        loop {
            let piece = self.sieve.next(placed, &probe.centre, probe.bound)?;
            placed.fill(piece, &mut shape);
            if placed.form != Form::Triangles || probe.may_meet(shape.centre, shape.bound + MARGIN)
            {
                return Some((placed.name(piece), shape));
            }
        }
    }
}

pub(crate) struct NamedStrike<S: Arithmetic> {
    pub distance: S,
    pub normal: Dir<S>,
    pub inside: bool,
    pub piece: Piece,
}

impl<'a, S: Arithmetic> Placed<'a, S> {
    pub(crate) fn piece(&self, piece: Piece) -> (Convex<'a, S>, &'a [FourPlanes]) {
        let (Piece::Part(at) | Piece::Sphere { small: at, .. } | Piece::Triangle { small: at, .. }) =
            piece;
        let mut shape = Convex::POINT;
        self.fill(at.into(), &mut shape);
        (shape, self.faces(at.into()))
    }

    pub(crate) fn listed_triangle(&self, index: usize) -> Option<([Point; 3], u16)> {
        let mut corners = [Point::ZERO; 3];
        let surface = self.corners(index as u32, &mut corners);
        (surface != u16::MAX).then_some((corners, surface))
    }

    pub(crate) fn strike(
        &self,
        from: Point,
        way: Dir<S>,
        length: S,
        mask: u16,
    ) -> Option<NamedStrike<S>> {
        let mut strike = Strike::within(length);
        self.cast(&from, &way, mask, &mut strike).then(|| {
            let Strike { distance, normal, inside, piece, .. } = strike;
            NamedStrike { distance, normal, inside, piece: self.name(piece) }
        })
    }
}
