//! GJK: closing in on the origin from outside the Minkowski difference of two shapes.

use super::simplex::Simplex;
use crate::math::{Arithmetic, Dir, Fraction, Number, Point, Vec3};
use crate::shape::Separation;
use crate::shape::convex::Convex;

/// A search ends when its two bounds are this many units apart: 0.03 mm.
pub const PRECISION: i32 = 2;
/// The most support points that GJK visits. Polyhedra need about five.
const MAX_ITERATIONS: usize = 32;
/// How many normals lean toward the one before, between round shapes.
pub const LEANING_ITERATIONS: usize = 2;
/// More than any overlap or distance.
const UNBOUNDED: i32 = i32::MAX / 2;

/// Two shapes, and the normal along which their cores overlap least of all those tried.
pub struct Search<'s, S: Arithmetic> {
    pub a: &'s Convex<'s, S>,
    pub b: &'s Convex<'s, S>,
    pub simplex: Simplex,
    pub normal: Dir<S>,
    /// How far the cores overlap along the normal. It is negative if they are apart.
    pub overlap: S,
    /// An overlap of this or less ends the search.
    pub enough: S,
    /// The sum of the two convex radii.
    pub radii: S,
}

impl<'s, S: Arithmetic> Search<'s, S> {
    /// A search that ends early if the shapes are seen to overlap by no more than `least`.
    pub fn new(a: &'s Convex<'s, S>, b: &'s Convex<'s, S>, least: S) -> Self {
        let (overlap, radii) = (S::from_raw(UNBOUNDED), S::from_raw(a.radius + b.radius));
        let (simplex, enough) = (Simplex::EMPTY, least - radii);
        Self { a, b, simplex, normal: Vec3::ZERO, overlap, enough, radii }
    }

    /// A search that ends early if the shapes are seen to be over `far` apart.
    pub fn within(a: &'s Convex<'s, S>, b: &'s Convex<'s, S>, far: S) -> Self {
        Self::new(a, b, -far.min(S::from_raw(UNBOUNDED)) - S::from_raw(PRECISION))
    }

    /// Closes in on the origin from outside, and says whether it was reached. It stops short if the
    /// cores are known to be nearer than `near`.
    ///
    /// Between round shapes the first normal is nearly right, and the directions from the first
    /// points to the origin are nearly across it. Leaning the next normals toward it, and starting
    /// from a point inside, saves a third of the iterations.
    pub fn run_gjk(&mut self, near: S, are_round: bool) -> bool {
        let precision = S::from_raw(PRECISION);
        // The direction and distance from the simplex to the origin. The cores are no farther
        // apart.
        let (mut direction, mut distance) = (self.a.way_from(self.b), S::from_raw(UNBOUNDED));
        let mut normal = direction;
        if are_round {
            self.simplex = Simplex::of_point(self.b.centre - self.a.centre);
        }
        for iteration in 0..MAX_ITERATIONS {
            let point = self.try_normal(normal);
            if self.overlap <= self.enough || self.overlap + distance <= precision {
                break;
            }
            if !are_round || point.height::<S>(direction) + distance > precision {
                if !self.simplex.add(point) && iteration != 0 {
                    break;
                }
                let Some(toward_origin) = self.simplex.reduce::<S>() else { return true };
                (direction, distance) = (toward_origin, -point.height::<S>(toward_origin));
                if distance < near - precision {
                    break;
                }
            }
            normal = if are_round && iteration < LEANING_ITERATIONS {
                normal.plus(direction, S::Unit::ONE.half()).normalize().0
            } else {
                direction
            };
        }
        false
    }

    /// Keeps a normal if the overlap along it is the least so far, and gives its support point.
    pub fn try_normal(&mut self, normal: Dir<S>) -> Point {
        let point = self.support(normal);
        let overlap = point.height::<S>(normal);
        if overlap < self.overlap {
            (self.normal, self.overlap) = (normal, overlap);
        }
        point
    }

    /// The normal and the gap. It is a triangle's own normal if that is as good, so that a shape
    /// slides over seams.
    pub fn prefer_faces(&self) -> Separation<S> {
        if self.overlap > self.enough
            && let Some(face) = self.b.face_normal().or_else(|| self.a.face_normal())
        {
            let normal = if face.dot(self.normal) < S::Unit::ZERO { -face } else { face };
            let overlap = self.support(normal).height::<S>(normal);
            if overlap < self.overlap + S::from_raw(2 * PRECISION) {
                return Separation { normal, distance: -(overlap + self.radii) };
            }
        }
        Separation { normal: self.normal, distance: -(self.overlap + self.radii) }
    }

    /// The point of the cores' difference that lies farthest in a direction.
    fn support(&self, direction: Dir<S>) -> Point {
        self.b.support(direction) - self.a.support(-direction)
    }
}
