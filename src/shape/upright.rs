//! Spheres, upright capsules and upright cylinders, as one shape.

use super::{Triangle, capsule_triangle, cylinder_triangle};
use crate::math::{Arithmetic, Dir, Fraction, Number, Point, Real, Vec3};

/// A plane between two shapes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Separation<S: Arithmetic> {
    /// Points from the obstacle toward the shape that was asked about.
    pub normal: Dir<S>,
    /// The gap along it. Negative when they overlap.
    pub distance: S,
}

/// An upright cylinder about the origin, with a rounded coat. A capsule's cylinder has no radius,
/// and a sphere's no height either. Two of these meet where a point meets their sum.
#[derive(Clone, Copy, Debug, Default)]
pub struct Upright<S> {
    /// The cylinder's radius.
    pub disc: S,
    /// Half the cylinder's height.
    pub half: S,
    /// The coat's thickness.
    pub round: S,
}

impl<S: Arithmetic> Upright<S> {
    /// Faces whose distance an edge matches this closely, in stored units, are met on the face.
    const SAME_DISTANCE: i32 = 2;

    /// From its stored form: `disc`, `half` and `round` as X, Y and Z.
    #[inline]
    pub fn new(size: Point) -> Self {
        Self { disc: S::from_raw(size.x), half: S::from_raw(size.y), round: S::from_raw(size.z) }
    }

    /// A sphere.
    #[inline]
    pub fn ball(radius: S) -> Self {
        Self { disc: S::ZERO, half: S::ZERO, round: radius }
    }

    /// How far it reaches along a direction.
    #[inline]
    pub fn reach(&self, direction: Dir<S>) -> S {
        let reach = self.round + self.half.times(direction.y.magnitude());
        if self.disc == S::ZERO { reach } else { reach + self.rim(direction).1 }
    }

    /// The point of the cylinder's rim that is farthest along a direction, and how far that is.
    #[cold]
    #[inline(never)]
    fn rim(&self, direction: Dir<S>) -> (Vec3<S>, S) {
        let (outward, share) = direction.flat().split().unwrap_or_default();
        (outward.by(self.disc), self.disc.times(share))
    }

    /// The point that an obstacle with this separation is nearest at. Where a whole side is as
    /// near, it is the one at the given height.
    #[inline]
    pub fn contact(&self, separation: &Separation<S>, height: S) -> Vec3<S> {
        let Separation { normal, distance } = *separation;
        let upright = normal.y.magnitude() < S::Unit::from_raw(1 << 14);
        let end = if normal.y > S::Unit::ZERO { -self.half } else { self.half };
        let y = if upright { height.within(-self.half, self.half) } else { end };
        let point = Vec3::upward(y) - normal.by(distance + self.round);
        if self.disc == S::ZERO { point } else { point - self.rim(normal).0 }
    }

    /// The separation of a point from it. The normal points toward the point.
    #[inline(never)]
    pub fn to_point(self, point: Vec3<S>) -> Separation<S> {
        let any_way = (Vec3::new(S::Unit::ONE, S::Unit::ZERO, S::Unit::ZERO), S::ZERO);
        let (outward, spread) = point.flat().split().unwrap_or(any_way);
        let upward = if point.y < S::ZERO { -Dir::<S>::UP } else { Dir::<S>::UP };
        let (beside, beyond) = (spread - self.disc, point.y.magnitude() - self.half);
        let (normal, distance) = if beside > S::ZERO && beyond > S::ZERO {
            let (slant, distance) = Vec3::new(beside, beyond, S::ZERO).split().unwrap_or(any_way);
            (outward.by(slant.x) + upward.by(slant.y), distance)
        } else if beside >= beyond {
            (outward, beside)
        } else {
            (upward, beyond)
        };
        Separation { normal, distance: distance - self.round }
    }

    /// Its separation from a triangle.
    #[inline(never)]
    pub fn to_triangle(self, triangle: &Triangle<S>) -> Separation<S> {
        let face = self.to_plane(triangle);
        if self.meets_face(triangle, &face) {
            face
        } else {
            self.to_edges(triangle, &face).unwrap_or(face)
        }
    }

    /// Its separation from a triangle's plane, on the side that its centre is on. The front
    /// wins a tie.
    #[inline]
    pub fn to_plane(self, triangle: &Triangle<S>) -> Separation<S> {
        let behind = triangle.corners.point(0).along(triangle.normal);
        let normal = if behind > S::ZERO { -triangle.normal } else { triangle.normal };
        Separation { normal, distance: behind.magnitude() - self.reach(normal) }
    }

    /// Whether it is nearest to the triangle within its face, so that `face` is their separation.
    /// This can miss a flat side that lies against the face, which [`Self::to_edges`] then finds.
    #[inline]
    pub fn meets_face(&self, triangle: &Triangle<S>, face: &Separation<S>) -> bool {
        let y = &triangle.corners.y;
        let height = (y.get(0) + y.get(1)).half().half() + y.get(2).half();
        if face.distance + self.round >= S::ZERO {
            triangle.holds(self.contact(face, height))
        } else {
            triangle.is_pierced_by_axis(self.half)
        }
    }

    /// Its separation from a triangle that it is not known to meet on the face, unless the face
    /// does as well.
    #[inline]
    pub fn to_edges(self, triangle: &Triangle<S>, face: &Separation<S>) -> Option<Separation<S>> {
        let edge = if self.disc == S::ZERO {
            capsule_triangle::to_edges(&self, triangle)
        } else {
            cylinder_triangle::to_edges(&self, triangle)
        };
        let is_better =
            |edge: &Separation<S>| edge.distance > face.distance + S::from_raw(Self::SAME_DISTANCE);
        edge.filter(|edge| is_better(edge) || triangle.is_wire())
    }
}
