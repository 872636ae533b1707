//! One solid against another, a pair of pieces at a time: how near they are, and where one that
//! moves first meets the other.

use super::solid::{Search, Solid};
use crate::math::{Dir, Point, Scalar};
use crate::model::Piece;
use crate::shape::{Impact, Separation, advance, separation};

/// Where one solid is nearest to another, or first meets it.
#[derive(Clone, Copy)]
pub(super) struct Meeting<S: Scalar> {
    pub impact: Impact<S>,
    /// The piece of the other.
    pub piece: Piece,
}

/// A straight move.
#[derive(Clone, Copy)]
pub(super) struct Course<S: Scalar> {
    pub direction: Dir<S>,
    pub length: S,
    /// What moves is taken to be this much thinner, so that it can brush past.
    pub thinner: i32,
}

impl<S: Scalar> Course<S> {
    #[inline(never)]
    pub(super) fn new(offset: Point, thinner: i32) -> Option<Self> {
        let (direction, length) = offset.metres::<S>().split()?;
        Some(Self { direction, length, thinner })
    }

    #[inline(never)]
    pub(super) fn at(&self, distance: S) -> Point {
        self.direction.offset(distance)
    }
}

/// The pairs of pieces of two solids that may be within some reach of each other.
struct PiecePairs {
    own: Search,
    /// The piece of the first, and the search that is under way for it.
    other: Option<(Piece, Search)>,
    /// The first solid is looked at as if it were moved by this.
    shift: Point,
    reach: i32,
}

impl PiecePairs {
    #[inline(never)]
    fn new<S: Scalar>([own, other]: [&Solid<'_, S>; 2], shift: Point, reach: i32) -> Self {
        let own = Search::new(own, other.position() - shift, other.radius() + reach);
        Self { own, other: None, shift, reach }
    }

    #[inline(never)]
    fn next<S: Scalar>(
        &mut self,
        [own, other]: [&Solid<'_, S>; 2],
        mask: u16,
    ) -> Option<[Piece; 2]> {
        loop {
            if let Some((first, search)) = &mut self.other
                && let Some(second) = search.next(other, mask)
            {
                return Some([*first, second]);
            }
            let first = self.own.next(own, u16::MAX)?;
            let shape = own.volume(first, -self.shift).shape;
            self.other = Some((first, Search::new(other, shape.centre, shape.bound + self.reach)));
        }
    }
}

impl<S: Scalar> Solid<'_, S> {
    /// Its least separation from another solid, if that is under `within`. One-way triangles count
    /// only if `one_way` does.
    #[inline(never)]
    pub(super) fn nearest(
        &self,
        other: &Solid<'_, S>,
        mut within: S,
        mask: u16,
        one_way: bool,
    ) -> Option<Meeting<S>> {
        let (solids, origin, mut nearest) = ([self, other], self.position(), None);
        let mut pairs = PiecePairs::new(solids, Point::ZERO, within.to_raw().max(0));
        while let Some([own, piece]) = pairs.next(solids, mask) {
            let lump = other.lump(piece, origin);
            let (normal, distance) = separation(&self.volume(own, origin).shape, &lump.shape);
            if distance < within && (one_way || !lump.one_way) {
                let impact = Impact { distance, normal, inside: distance < S::ZERO };
                (within, nearest) = (distance, Some(Meeting { impact, piece }));
            }
        }
        nearest
    }

    /// Where it first meets another solid on a course.
    #[inline(never)]
    pub(super) fn sweep(
        &self,
        other: &Solid<'_, S>,
        course: &Course<S>,
        mask: u16,
    ) -> Option<Meeting<S>> {
        let (solids, origin, half) = ([self, other], self.position(), course.length.half());
        let (mut limit, mut first) = (course.length, None);
        let mut pairs = PiecePairs::new(solids, course.at(half), half.to_raw() + 2);
        while let Some([own, piece]) = pairs.next(solids, mask) {
            let lump = other.lump(piece, origin);
            let apart = |distance| {
                let apart = lump.parts_from(&self.volume(own, origin - course.at(distance)).shape);
                Separation { distance: apart.distance + S::from_raw(course.thinner), ..apart }
            };
            if let Some(impact) = advance(course.direction, (S::ZERO, limit), &apart)
                && (first.is_none() || impact.distance < limit || impact.inside)
                && !(impact.inside && lump.one_way)
                && lump.stops(&Separation { normal: impact.normal, distance: S::ZERO })
            {
                (limit, first) = (impact.distance, Some(Meeting { impact, piece }));
            }
        }
        first
    }
}
