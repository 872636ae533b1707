//! Spheres, upright capsules and upright cylinders, as one shape.

use core::ops::Add;

use super::{Impact, Triangle, capsule_triangle, cylinder_triangle};
use crate::math::{Arithmetic, Corners, Dir, Fraction, Number, Point, Real, Vec3};

/// A plane between two shapes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Separation<S: Arithmetic> {
    /// Points from the obstacle toward the shape that was asked about.
    pub normal: Dir<S>,
    /// The gap along it. Negative when they overlap.
    pub distance: S,
}

/// An upright cylinder about the origin, grown by a convex radius. A capsule's cylinder has no radius,
/// and a sphere's has no height either. Two of these meet where a point meets their sum.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Upright<T> {
    /// The cylinder's radius.
    pub disc_radius: T,
    /// Half the cylinder's height.
    pub half_height: T,
    /// How far the surface lies outside the cylinder.
    pub convex_radius: T,
}

/// An upright in stored units.
pub type UprightSize = Upright<i32>;

impl UprightSize {
    /// A point.
    pub const POINT: Self = Self::sphere(0);

    /// A sphere.
    pub const fn sphere(radius: i32) -> Self {
        Self { disc_radius: 0, half_height: 0, convex_radius: radius }
    }

    /// How far it reaches to each side.
    pub fn radius(self) -> i32 {
        self.disc_radius + self.convex_radius
    }

    /// How far its centre is above its lowest point.
    pub fn lift(self) -> i32 {
        self.half_height + self.convex_radius
    }

    /// How far it reaches along each axis.
    pub fn extent(self) -> Point {
        Point::new(self.radius(), self.lift(), self.radius())
    }

    /// The same shape in metres.
    pub fn metres<S: Arithmetic>(self) -> Upright<S> {
        Upright {
            disc_radius: S::from_raw(self.disc_radius),
            half_height: S::from_raw(self.half_height),
            convex_radius: S::from_raw(self.convex_radius),
        }
    }
}

/// The Minkowski sum.
impl<T: Add<Output = T>> Add for Upright<T> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            disc_radius: self.disc_radius + other.disc_radius,
            half_height: self.half_height + other.half_height,
            convex_radius: self.convex_radius + other.convex_radius,
        }
    }
}

impl<S: Arithmetic> Upright<S> {
    /// Faces whose distance an edge matches this closely, in stored units, are met on the face.
    const SAME_DISTANCE: i32 = 2;
    /// A plane whose normal has less Y than this, in Q2.30, is as near to a whole side.
    const UPRIGHT: i32 = 1 << 14;

    /// A sphere.
    pub fn ball(radius: S) -> Self {
        Self { disc_radius: S::ZERO, half_height: S::ZERO, convex_radius: radius }
    }

    /// How far it reaches along a direction.
    pub fn reach(&self, direction: Dir<S>) -> S {
        let reach = self.convex_radius + self.half_height.times(direction.y.abs());
        if self.disc_radius == S::ZERO {
            reach
        } else {
            reach + self.disc_radius.times(direction.normalize_flat().1)
        }
    }

    /// The point that an obstacle with this separation is nearest at. Where a whole side is as
    /// near, it is the one at the given height.
    pub fn contact(&self, separation: &Separation<S>, height: S) -> Vec3<S> {
        let Separation { normal, distance } = separation;
        let end = if normal.y > S::Unit::ZERO { -self.half_height } else { self.half_height };
        let is_upright = normal.y.abs() < S::Unit::from_raw(Self::UPRIGHT);
        let mut point = normal.by(-*distance - self.convex_radius);
        point.y = point.y
            + if is_upright { height.clamp(-self.half_height, self.half_height) } else { end };
        if self.disc_radius != S::ZERO {
            point = point.plus(normal.normalize_flat().0, -self.disc_radius);
        }
        point
    }

    /// The separation of a point from it. The normal points toward the point.
    pub fn separation_from_point(&self, point: Vec3<S>) -> Separation<S> {
        let (mut outward, spread) = point.normalize_flat();
        if spread == S::ZERO {
            outward.x = S::Unit::ONE;
        }
        let (beside, beyond) = (spread - self.disc_radius, point.y.abs() - self.half_height);
        let (slant, distance) = if beside.min(beyond) > S::ZERO {
            Vec3::new(beside, beyond, S::ZERO).normalize()
        } else if beside >= beyond {
            (Vec3::new(S::Unit::ONE, S::Unit::ZERO, S::Unit::ZERO), beside)
        } else {
            (Vec3::UP, beyond)
        };
        let mut normal = outward.times(slant.x);
        normal.y = if point.y < S::ZERO { -slant.y } else { slant.y };
        Separation { normal, distance: distance - self.convex_radius }
    }

    /// Whether a point that leaves `start` meets it, between `from` and the distance of an impact.
    pub fn meets_point(
        &self,
        start: &Vec3<S>,
        way: &Dir<S>,
        from: S,
        impact: &mut Impact<S>,
    ) -> bool {
        impact.advance(way, from, |distance| self.separation_from_point(start.plus(*way, distance)))
    }

    /// Its separation from a triangle.
    #[inline]
    pub fn separation_from_triangle(&self, triangle: &Triangle<S>) -> Separation<S> {
        let Triangle { corners, normal } = triangle;
        let face = self.separation_from_plane(corners, normal);
        if self.meets_face(corners, &face) {
            return face;
        }
        // This also finds a flat side that lies against the face, which the test above can miss.
        let edge = if self.disc_radius == S::ZERO {
            capsule_triangle::to_edges_squarely(self, corners)
        } else {
            cylinder_triangle::to_edges(self, corners)
        };
        let is_nearer = edge.distance > face.distance + S::from_raw(Self::SAME_DISTANCE);
        if (is_nearer || !face.has_normal()) && edge.has_normal() { edge } else { face }
    }

    /// Its separation from a triangle if that is a capsule's from an edge, or else a plane that parts them
    /// by over `far`, if one is found as quickly.
    #[inline]
    pub fn quick_separation(&self, corners: &Corners<S>, far: S) -> Option<Separation<S>> {
        let edge = capsule_triangle::to_edges(self, corners);
        let distance = -corners.highest(&edge.normal) - self.reach(edge.normal);
        let is_nearest = self.disc_radius == S::ZERO
            && edge.has_normal()
            && distance >= edge.distance - S::from_raw(Self::SAME_DISTANCE);
        (is_nearest || distance > far).then_some(Separation { distance, ..edge })
    }

    /// Its separation from a triangle's plane, on the side that its centre is on. The front
    /// wins a tie.
    pub fn separation_from_plane(&self, corners: &Corners<S>, front: &Dir<S>) -> Separation<S> {
        let behind = corners.point(0).dot(*front);
        let normal = front.times(if behind > S::ZERO { S::Unit::MINUS_ONE } else { S::Unit::ONE });
        Separation { normal, distance: behind.abs() - self.reach(*front) }
    }

    /// Whether it is nearest to a triangle within its face, so that `face` is their separation.
    fn meets_face(&self, corners: &Corners<S>, face: &Separation<S>) -> bool {
        if face.distance + self.convex_radius >= S::ZERO {
            return corners.hold(&face.normal, &self.contact(face, corners.middle_height()));
        }
        // Only a face that its axis goes through is nearer than any edge.
        let length = self.half_height.times(face.normal.y.abs());
        face.normal.y != S::Unit::ZERO
            && corners.point(0).dot(face.normal).abs() <= length
            && corners.hold_from_above(&Vec3::ZERO)
    }
}

impl<S: Arithmetic> Separation<S> {
    /// The same, as the obstacle has it.
    pub fn reversed(self) -> Self {
        Self { normal: -self.normal, ..self }
    }

    /// A triangle whose corners lie on one line has no normal, nor has an edge that an axis touches.
    pub fn has_normal(&self) -> bool {
        let [x, y, z]: [u32; 3] = bytemuck::must_cast(self.normal);
        // All but the bit that is set in a negative zero.
        (x | y | z) << 1 != 0
    }
}
