//! One convex piece in the world, and its separation from another.

use super::instance::NO_SURFACE;
use crate::asset::mesh::Facet;
use crate::math::lanes::FourPlanes;
use crate::math::{Dir, Fraction, Number, Point, Real, Scalar, Vec3, millimetres};
use crate::model::Placed;
use crate::shape::{Convex, Separation, Triangle, clearance};
use crate::world::motion::region::{FACING, FLATNESS};

/// The most times that a way out of an overlap is improved, and how far outside each try starts.
const REFINEMENTS: usize = 4;
const STAND_OFF: i32 = millimetres(2);

/// One convex piece of a solid, or a triangle of a level.
pub(super) struct Lump<'s, S: Scalar> {
    pub shape: Convex<'s, S>,
    /// The faces of a part, in its model's space.
    faces: &'s [FourPlanes],
    pub surface: u16,
    pub one_way: bool,
}

impl<'s, S: Scalar> Lump<'s, S> {
    #[inline]
    pub(super) fn new(shape: Convex<'s, S>, faces: &'s [FourPlanes]) -> Self {
        Self { shape, faces, surface: NO_SURFACE, one_way: false }
    }

    #[inline(never)]
    pub(super) fn of_facet(facet: &Facet) -> Self {
        let (shape, Facet { surface, one_way, .. }) =
            (Convex::triangle(facet.corners.points()), *facet);
        Self { shape, faces: &[], surface, one_way }
    }

    #[inline(never)]
    pub(super) fn of_model(placed: &Placed<'_, S>, listed: u32, origin: Point) -> Self {
        let (mut corners, surface) = placed.listed_triangle(listed as usize).unwrap_or_default();
        for corner in &mut corners {
            *corner = placed.rotation.apply_point(*corner) + (placed.position - origin);
        }
        let record = placed.model.shapes.surfaces().get(usize::from(surface));
        let one_way = record.is_some_and(|record| record.is_one_way());
        Self::of_facet(&Facet { corners: corners.into(), id: listed, surface, one_way })
    }

    /// It as a triangle, if it is one.
    #[inline]
    pub(super) fn facet(&self) -> Option<Facet> {
        Some(Facet {
            corners: self.shape.corners()?.into(),
            id: 0,
            surface: self.surface,
            one_way: self.one_way,
        })
    }

    /// The normal of a triangle's front, if it is one and has some area.
    #[inline(never)]
    pub(super) fn front(&self) -> Option<Dir<S>> {
        Some(Triangle::<S>::normal_of(&self.shape.corners()?.into()))
            .filter(|&normal| normal != Vec3::ZERO)
    }

    /// The outward normal of one of its faces. For a round shape they are its axes.
    #[inline(never)]
    pub(super) fn face(&self, index: usize) -> Option<Dir<S>> {
        if let Some(front) = self.front() {
            return [front, -front].get(index).copied();
        }
        Some(self.shape.turned(if self.faces.is_empty() {
            (index < 6).then(|| axis::<S>(index))?
        } else {
            self.faces.get(index / 4)?.plane::<S>(index).0
        }))
    }

    /// How far a shape is from it along a normal.
    #[inline(never)]
    pub(super) fn distance(&self, shape: &Convex<'_, S>, normal: Dir<S>) -> S {
        -shape.reach(-normal) - self.shape.reach(normal)
    }

    /// The separation of a shape from it. If they overlap it is a true way out, and nearly always
    /// the shortest: the search that is sure of that needs more stack than a move has left.
    #[inline]
    pub(super) fn parts_from(&self, shape: &Convex<'_, S>) -> Separation<S> {
        let (normal, distance) = clearance(shape, &self.shape);
        let mut best = Separation { normal, distance };
        if distance <= S::from_raw(-shape.radius - self.shape.radius) {
            self.find_way_out(shape, &mut best);
        }
        best
    }

    /// Starts from the best of its faces and the shape's axes. From just outside along one way
    /// out, the nearest points give another that is no longer.
    #[cold]
    #[inline(never)]
    fn find_way_out(&self, shape: &Convex<'_, S>, best: &mut Separation<S>) {
        for normal in (0..).map_while(|index| self.face(index)) {
            self.improve(shape, normal, best);
        }
        for index in 0..6 {
            self.improve(shape, shape.turned(axis::<S>(index)), best);
        }
        for _ in 0..REFINEMENTS {
            let shift = S::from_raw(STAND_OFF - shape.radius - self.shape.radius) - best.distance;
            let (normal, _) = clearance(&shape.moved(best.normal.offset(shift)), &self.shape);
            if !self.improve(shape, normal, best) {
                break;
            }
        }
    }

    #[inline(never)]
    fn improve(&self, shape: &Convex<'_, S>, normal: Dir<S>, best: &mut Separation<S>) -> bool {
        let distance = self.distance(shape, normal);
        let is_better = distance > best.distance;
        if is_better {
            *best = Separation { normal, distance };
        }
        is_better
    }

    /// Whether it stops what has that separation from it. One-way triangles stop only what is clear
    /// of their front.
    #[inline(never)]
    pub(super) fn stops(&self, &Separation { normal, distance }: &Separation<S>) -> bool {
        let faces = |front| normal.along(front) > S::Unit::from_raw(FACING);
        !self.one_way || (distance > -S::from_raw(FLATNESS) && self.front().is_some_and(faces))
    }
}

/// +X, +Y and +Z, and then their opposites.
#[inline(never)]
pub(super) fn axis<S: Scalar>(index: usize) -> Dir<S> {
    let (one, zero) = (S::Unit::ONE, S::Unit::ZERO);
    Vec3::new(0, 1, 2).map(|axis| {
        if index == axis {
            one
        } else if index == axis + 3 {
            -one
        } else {
            zero
        }
    })
}
