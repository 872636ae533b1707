//! Spheres, upright capsules and upright cylinders, as one shape.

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

/// An upright cylinder about the origin, with a rounded coat. A capsule's cylinder has no radius,
/// and a sphere's no height either. Two of these meet where a point meets their sum.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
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
    /// A plane whose normal has less Y than this, in Q2.30, is as near to a whole side.
    const UPRIGHT: i32 = 1 << 14;

    /// From its stored form: `disc`, `half` and `round` as X, Y and Z.
    pub fn new(size: Point) -> Self {
        let Vec3 { x: disc, y: half, z: round } = size.metres();
        Self { disc, half, round }
    }

    /// The one that a point meets where two with these stored sizes meet.
    pub fn both(a: &Point, b: &Point) -> Self {
        Self::new(*a + *b)
    }

    /// How far one with that stored size reaches along each axis.
    pub fn extent(size: &Point) -> Point {
        Point::new(size.x + size.z, size.y + size.z, size.x + size.z)
    }

    /// A sphere.
    pub fn ball(radius: S) -> Self {
        Self { disc: S::ZERO, half: S::ZERO, round: radius }
    }

    /// How far it reaches along a direction.
    pub fn reach(&self, direction: Dir<S>) -> S {
        let reach = self.round + self.half.times(direction.y.abs());
        if self.disc == S::ZERO {
            reach
        } else {
            reach + self.disc.times(direction.normalize_flat().1)
        }
    }

    /// The point that an obstacle with this separation is nearest at. Where a whole side is as
    /// near, it is the one at the given height.
    pub fn contact(&self, separation: &Separation<S>, height: S) -> Vec3<S> {
        let Separation { normal, distance } = separation;
        let end = if normal.y > S::Unit::ZERO { -self.half } else { self.half };
        let is_upright = normal.y.abs() < S::Unit::from_raw(Self::UPRIGHT);
        let mut point = normal.by(-*distance - self.round);
        point.y = point.y + if is_upright { height.clamp(-self.half, self.half) } else { end };
        if self.disc != S::ZERO {
            point.go(&normal.normalize_flat().0, -self.disc);
        }
        point
    }

    /// The separation of a point from it. The normal points toward the point.
    pub fn separation_from_point(&self, point: Vec3<S>) -> Separation<S> {
        let (mut outward, spread) = point.normalize_flat();
        if spread == S::ZERO {
            outward.x = S::Unit::ONE;
        }
        let (beside, beyond) = (spread - self.disc, point.y.abs() - self.half);
        let (slant, distance) = if beside.min(beyond) > S::ZERO {
            Vec3::new(beside, beyond, S::ZERO).normalize()
        } else if beside >= beyond {
            (Vec3::new(S::Unit::ONE, S::Unit::ZERO, S::Unit::ZERO), beside)
        } else {
            (Vec3::UP, beyond)
        };
        let mut normal = outward.times(slant.x);
        normal.y = if point.y < S::ZERO { -slant.y } else { slant.y };
        Separation { normal, distance: distance - self.round }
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
    pub fn separation_from_triangle(&self, triangle: &Triangle<S>) -> Separation<S> {
        let mut nearest = self.separation_from_plane(&triangle.corners, &triangle.normal);
        if !self.meets_face(&triangle.corners, &nearest) {
            let mut edge = self.separation_from_edges_roughly(&triangle.corners);
            if self.is_edge_nearer(&triangle.corners, &nearest, &mut edge) {
                nearest = edge;
            }
        }
        nearest
    }

    /// Its separation from a triangle's plane, on the side that its centre is on. The front
    /// wins a tie.
    pub fn separation_from_plane(&self, corners: &Corners<S>, front: &Dir<S>) -> Separation<S> {
        let behind = corners.point(0).dot(*front);
        let normal = front.times(if behind > S::ZERO { S::Unit::MINUS_ONE } else { S::Unit::ONE });
        Separation { normal, distance: behind.abs() - self.reach(*front) }
    }

    /// Its contact with a triangle's plane. Where a whole side is as near, it is level with the middle
    /// of the triangle.
    pub fn foot(&self, corners: &Corners<S>, face: &Separation<S>) -> Vec3<S> {
        let y = |corner: usize| corners.point(corner).y;
        self.contact(face, ((y(0) + y(1)).half() + y(2)).half())
    }

    /// Whether a plane is past its coat, and in its core.
    pub fn is_cut_by(&self, plane: &Separation<S>) -> bool {
        plane.distance + self.round < S::ZERO
    }

    /// Whether it is nearest to a triangle within its face, so that `face` is their separation.
    /// This can miss a flat side that lies against the face, which [`Self::is_edge_nearer`] then finds.
    pub fn meets_face(&self, corners: &Corners<S>, face: &Separation<S>) -> bool {
        if !self.is_cut_by(face) {
            return corners.hold(&face.normal, &self.foot(corners, face));
        }
        // Only a face that its axis goes through is nearer than any edge.
        let length = self.half.times(face.normal.y.abs());
        face.normal.y != S::Unit::ZERO
            && corners.point(0).dot(face.normal).abs() <= length
            && corners.hold(&Vec3::UP, &Vec3::ZERO)
    }

    /// Its separation from the nearest edge of a triangle, were it a capsule.
    pub fn separation_from_edges_roughly(&self, corners: &Corners<S>) -> Separation<S> {
        capsule_triangle::to_edges(self, corners)
    }

    /// Makes that exact, and says whether it parts them better than the triangle's face does.
    pub fn is_edge_nearer(
        &self,
        corners: &Corners<S>,
        face: &Separation<S>,
        edge: &mut Separation<S>,
    ) -> bool {
        if self.disc != S::ZERO {
            *edge = cylinder_triangle::to_edges(self, corners);
        }
        let is_better = edge.distance > face.distance + S::from_raw(Self::SAME_DISTANCE);
        (is_better || !face.has_normal()) && edge.has_normal()
    }
}

impl<S: Arithmetic> Separation<S> {
    /// A triangle whose corners lie on one line has no normal, nor has an edge that an axis touches.
    pub fn has_normal(&self) -> bool {
        let [x, y, z]: [u32; 3] = bytemuck::must_cast(self.normal);
        // All but the bit that is set in a negative zero.
        (x | y | z) << 1 != 0
    }
}
