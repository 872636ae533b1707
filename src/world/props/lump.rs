//! One convex piece in the world, and its separation from another.

use crate::asset::mesh::MeshTriangle;
use crate::math::simd::FourPlanes;
use crate::math::{Dir, Fraction, Number, Real, Scalar, Vec3, millimetres};
use crate::shape::{Convex, Impact, Separation, clearance};
use crate::world::motion::region::FACING;

/// The most times that a way out of an overlap is improved, and how far outside each try starts.
const REFINEMENTS: usize = 4;
const STAND_OFF: i32 = millimetres(2);

/// One convex piece of a solid, or a triangle of a level.
pub(super) struct Lump<'s, S: Scalar> {
    pub shape: Convex<'s, S>,
    /// The faces of a part, in its model's space.
    pub faces: &'s [FourPlanes],
    pub piece: u32,
    /// As a plane's origin has it: a level's index of a surface, or else a material.
    pub surface: u16,
    pub one_way: bool,
}

impl<'s, S: Scalar> Lump<'s, S> {
    pub(super) const NONE: Self =
        Self { shape: Convex::POINT, faces: &[], piece: 0, surface: 0, one_way: false };

    /// Makes it a triangle of a level.
    pub(super) fn set_facet(&mut self, facet: &MeshTriangle) {
        self.shape.set_triangle(&facet.corners.points());
        (self.surface, self.one_way) = (facet.surface, facet.one_way);
    }

    /// It as a triangle, if it is one.
    pub(super) fn facet(&self) -> Option<MeshTriangle> {
        let corners = self.shape.corners()?.into();
        Some(MeshTriangle { corners, id: 0, surface: self.surface, one_way: self.one_way })
    }

    /// The outward normal of one of its faces. For a round shape they are its axes.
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

    /// Whether it stops what lies that way from it. A one-way triangle stops only what it faces.
    pub(super) fn stops(&self, direction: &Dir<S>) -> bool {
        !self.one_way || facing(&self.shape, direction) > S::Unit::from_raw(FACING)
    }

    /// How far a shape is from it along a normal.
    pub(super) fn distance(&self, shape: &Convex<'_, S>, normal: &Dir<S>) -> S {
        -shape.reach(-*normal) - self.shape.reach(*normal)
    }

    /// Whether a shape that goes in a direction meets it sooner than an impact, which this then
    /// replaces. The shape is left somewhere on the way.
    pub(super) fn meets(
        &self,
        shape: &mut Convex<'_, S>,
        way: &Dir<S>,
        impact: &mut Impact<S>,
    ) -> bool {
        let start = shape.centre;
        impact.advance(way, S::ZERO, |distance| {
            shape.centre = start;
            shape.centre += way.offset(distance);
            let mut apart = Separation::default();
            self.parts_from(shape, &mut apart);
            apart
        })
    }

    /// Finds the separation of a shape from it. If they overlap it is a true way out, and nearly always
    /// the shortest: the search that is sure of that needs more stack than a move has left. The
    /// shape is moved about, and put back.
    pub(super) fn parts_from(&self, shape: &mut Convex<'_, S>, best: &mut Separation<S>) {
        let centre = shape.centre;
        for round in 0.. {
            let found = clearance(shape, &self.shape);
            shape.centre = centre;
            if !self.step_out(shape, &found, best, round) {
                break;
            }
        }
    }

    /// Takes what a round has found. Unless that is the last, it moves the shape to just outside by
    /// the best way out, from where the nearest points give another that is no longer.
    fn step_out(
        &self,
        shape: &mut Convex<'_, S>,
        &(normal, distance): &(Dir<S>, S),
        best: &mut Separation<S>,
        round: usize,
    ) -> bool {
        let coats = shape.radius + self.shape.radius;
        if round > 0 {
            if !self.improve(shape, &normal, best) || round == REFINEMENTS {
                return false;
            }
        } else {
            *best = Separation { normal, distance };
            if distance > S::from_raw(-coats) {
                return false;
            }
            for index in 0.. {
                let normal = if index < 6 {
                    Some(shape.turned(axis::<S>(index)))
                } else {
                    self.face(index - 6)
                };
                let Some(normal) = &normal else { break };
                self.improve(shape, normal, best);
            }
        }
        shape.centre += best.normal.offset(S::from_raw(STAND_OFF - coats) - best.distance);
        true
    }

    fn improve(&self, shape: &Convex<'_, S>, normal: &Dir<S>, best: &mut Separation<S>) -> bool {
        let distance = self.distance(shape, normal);
        let is_better = distance > best.distance;
        if is_better {
            *best = Separation { normal: *normal, distance };
        }
        is_better
    }
}

/// How far the front of a triangle leans toward a direction. It is zero for any other shape.
pub(super) fn facing<S: Scalar>(shape: &Convex<'_, S>, direction: &Dir<S>) -> S::Unit {
    shape.face_normal().as_ref().map_or(S::Unit::ZERO, |front| direction.dot(*front))
}

/// +X, -X, +Y, -Y, +Z and -Z.
pub(super) fn axis<S: Scalar>(index: usize) -> Dir<S> {
    let mut axis: Dir<S> = Vec3::ZERO;
    if let Some(part) = axis.components_mut().get_mut(index / 2) {
        *part = if index & 1 == 0 { S::Unit::ONE } else { -S::Unit::ONE };
    }
    axis
}
