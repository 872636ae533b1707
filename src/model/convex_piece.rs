//! One convex piece of a collider.

use crate::asset::mesh::SurfaceRecord;
use crate::math::Real;
use crate::math::simd::FourPlanes;
use crate::math::{Arithmetic, Dir, Fraction, Number, Vec3, thousandths};
use crate::shape::{Convex, Impact, parting_plane};

/// A one-way triangle stops what it faces by more than this, in Q2.30.
const FACING: i32 = thousandths(10);

/// The flat faces of a piece, in its own space.
#[derive(Clone, Copy)]
pub enum Faces<'p> {
    None,
    /// Those of a box, or the ends of a cylinder.
    Axes,
    Planes(&'p [FourPlanes]),
}

/// A box, an upright, or a part, sphere or triangle of a model.
#[derive(Clone, Copy)]
pub struct ConvexPiece<'p, S: Arithmetic> {
    pub shape: Convex<'p, S>,
    /// Which of its collider's it is.
    pub index: u32,
    pub faces: Faces<'p>,
    /// Only a triangle has one.
    pub surface: Option<&'p SurfaceRecord>,
}

impl<S: Arithmetic> ConvexPiece<'_, S> {
    pub fn is_one_way(&self) -> bool {
        self.surface.is_some_and(SurfaceRecord::is_one_way)
    }

    /// Whether it stops what lies that way from it.
    pub fn stops(&self, direction: Dir<S>) -> bool {
        !self.is_one_way() || self.facing(direction) > S::Unit::from_raw(FACING)
    }

    /// How far the front of a triangle leans toward a direction. It is zero for any other shape.
    pub fn facing(&self, direction: Dir<S>) -> S::Unit {
        self.shape.face_normal().map_or(S::Unit::ZERO, |front| direction.dot(front))
    }

    /// The normal of the flat face that is most nearly in a direction, if it has any.
    pub fn face_toward(&self, direction: Dir<S>) -> Option<Dir<S>> {
        let local = self.shape.unturned(direction);
        let normal = match self.faces {
            Faces::None => None,
            Faces::Axes => Some(nearest_axis::<S>(local)),
            Faces::Planes(fours) => {
                let normals =
                    fours.iter().flat_map(|four| (0..4).map(|lane| four.plane::<S>(lane).0));
                normals.reduce(
                    |best, next| if next.dot(local) > best.dot(local) { next } else { best },
                )
            }
        };
        normal.map(|normal| self.shape.turned(normal))
    }

    /// Where a shape that goes in a direction first meets it, within `length`.
    pub fn cast(&self, shape: &Convex<'_, S>, direction: Dir<S>, length: S) -> Option<Impact<S>> {
        let mut impact = Impact::within(length);
        let is_met = impact.advance(&direction, S::ZERO, |gone| {
            let mut moved = *shape;
            moved.centre += direction.offset(gone);
            parting_plane(&moved, &self.shape, length - gone)
        });
        is_met.then_some(impact)
    }
}

fn nearest_axis<S: Arithmetic>(direction: Dir<S>) -> Dir<S> {
    let sign = |part: S::Unit| if part < S::Unit::ZERO { S::Unit::MINUS_ONE } else { S::Unit::ONE };
    let (most, zero) = (direction.max_abs(), S::Unit::ZERO);
    if direction.y.abs() == most {
        Vec3::new(zero, sign(direction.y), zero)
    } else if direction.x.abs() == most {
        Vec3::new(sign(direction.x), zero, zero)
    } else {
        Vec3::new(zero, zero, sign(direction.z))
    }
}
