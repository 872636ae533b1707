//! One convex piece in the world, and its separation from another.

use super::instance::NO_SURFACE;
use crate::asset::mesh::Facet;
use crate::math::lanes::FourPlanes;
use crate::math::{Dir, Fraction, Number, Real, Scalar, millimetres};
use crate::model::Piece;
use crate::shape::{Convex, Impact, Separation, advance, clearance};
use crate::world::motion::region::FACING;

/// The most times that a way out of an overlap is improved, and how far outside each try starts.
const REFINEMENTS: usize = 4;
const STAND_OFF: i32 = millimetres(2);

/// One convex piece of a solid, or a triangle of a level.
pub(super) struct Lump<'s, S: Scalar> {
    pub shape: Convex<'s, S>,
    /// The faces of a part, in its model's space.
    pub faces: &'s [FourPlanes],
    pub piece: Piece,
    pub surface: u16,
    pub one_way: bool,
}

impl<'s, S: Scalar> Lump<'s, S> {
    #[inline(always)]
    pub(super) fn new(shape: Convex<'s, S>, piece: Piece) -> Self {
        Self { shape, faces: &[], piece, surface: NO_SURFACE, one_way: false }
    }

    #[inline]
    pub(super) fn of_facet(facet: &Facet) -> Self {
        let shape = Convex::triangle(facet.corners.points());
        Self { surface: facet.surface, one_way: facet.one_way, ..Self::new(shape, Piece::Part(0)) }
    }

    /// It as a triangle, if it is one.
    #[inline(never)]
    pub(super) fn facet(&self) -> Option<Facet> {
        let corners = self.shape.corners()?.into();
        Some(Facet { corners, id: 0, surface: self.surface, one_way: self.one_way })
    }

    /// The outward normal of one of its faces. For a round shape they are its axes.
    #[inline(never)]
    pub(super) fn face(&self, index: usize) -> Option<Dir<S>> {
        if let Some(front) = self.shape.face_normal() {
            return (index < 2).then(|| if index == 0 { front } else { -front });
        }
        Some(self.shape.turned(if self.faces.is_empty() {
            (index < 6).then(|| axis::<S>(index))?
        } else {
            self.faces.get(index / 4)?.plane::<S>(index).0
        }))
    }

    /// Whether it is a triangle whose front leans toward a direction by more than `least`, in Q2.30.
    #[inline(never)]
    pub(super) fn fronts(&self, direction: &Dir<S>, least: i32) -> bool {
        let front = self.shape.face_normal();
        front.is_some_and(|front| direction.along(front) > S::Unit::from_raw(least))
    }

    /// Whether it stops what lies that way from it. A one-way triangle stops only what it faces.
    #[inline]
    pub(super) fn stops(&self, direction: &Dir<S>) -> bool {
        !self.one_way || self.fronts(direction, FACING)
    }

    /// How far a shape is from it along a normal.
    #[inline(never)]
    pub(super) fn distance(&self, shape: &Convex<'_, S>, normal: &Dir<S>) -> S {
        -shape.reach(-*normal) - self.shape.reach(*normal)
    }

    /// Where a shape first meets it, as it goes up to `limit` in a direction.
    #[inline]
    pub(super) fn met_by(
        &self,
        shape: &Convex<'_, S>,
        direction: &Dir<S>,
        limit: S,
    ) -> Option<Impact<S>> {
        advance(*direction, (S::ZERO, limit), &|distance| {
            self.parts_from(&mut shape.moved(direction.offset(distance)))
        })
    }

    /// The separation of a shape from it. If they overlap it is a true way out, and nearly always
    /// the shortest: the search that is sure of that needs more stack than a move has left. The
    /// shape is moved about, and put back.
    #[inline(never)]
    pub(super) fn parts_from(&self, shape: &mut Convex<'_, S>) -> Separation<S> {
        let (normal, distance) = clearance(shape, &self.shape);
        let (mut best, coats) = (Separation { normal, distance }, shape.radius + self.shape.radius);
        if distance > S::from_raw(-coats) {
            return best;
        }
        // Starts from the best of its faces and the shape's axes. From just outside along one way
        // out, the nearest points give another that is no longer.
        for normal in (0..).map_while(|index| self.face(index)) {
            self.improve(shape, &normal, &mut best);
        }
        for index in 0..6 {
            self.improve(shape, &shape.turned(axis::<S>(index)), &mut best);
        }
        for _ in 0..REFINEMENTS {
            let centre = shape.centre;
            shape.centre =
                centre + best.normal.offset(S::from_raw(STAND_OFF - coats) - best.distance);
            let (normal, _) = clearance(shape, &self.shape);
            shape.centre = centre;
            if !self.improve(shape, &normal, &mut best) {
                break;
            }
        }
        best
    }

    #[inline(never)]
    fn improve(&self, shape: &Convex<'_, S>, normal: &Dir<S>, best: &mut Separation<S>) -> bool {
        let distance = self.distance(shape, normal);
        let is_better = distance > best.distance;
        if is_better {
            *best = Separation { normal: *normal, distance };
        }
        is_better
    }
}

/// +X, +Y and +Z, and then their opposites.
#[inline(never)]
pub(super) fn axis<S: Scalar>(index: usize) -> Dir<S> {
    let mut parts = [S::Unit::ZERO; 3];
    parts[index % 3] = if index < 3 { S::Unit::ONE } else { -S::Unit::ONE };
    parts.into()
}
