//! The plane that best separates two convex shapes, or the shortest way out of their overlap.
//!
//! Both are found in the shapes' difference, the set of every `b - a`: by Gilbert, Johnson and
//! Keerthi's method while the origin is outside it, and by a growing polytope when it is inside.
//! Corners are integers and every decision about them is exact, so flat and symmetrical cases need
//! no tolerances, and a normal is as true for a triangle of a kilometre as for one of a metre.
//!
//! The searches only suggest normals. The distance is always measured afresh along the normal, from
//! the shapes themselves, so a search that runs out of turns gives too little and never too much.

mod polytope;
mod simplex;
#[cfg(test)]
mod tests;

use simplex::Simplex;

use super::Convex;
use crate::math::{Arithmetic, Dir, Number, Point, Vec3};

/// A search ends when its two bounds are this many units apart: 0.03 mm.
const PRECISION: i32 = 2;
/// The most points that the search from outside visits. Polyhedra need about five.
const MAX_TURNS: usize = 32;

/// The normal from `b` toward `a`, and the gap between them along it, which is negative when they
/// overlap. Moving `a` along the normal by minus the gap leaves them just touching.
pub fn separation<S: Arithmetic>(a: &Convex<'_, S>, b: &Convex<'_, S>) -> (Dir<S>, S) {
    let mut search = Search::new(a, b);
    search.run(S::from_raw(i32::MIN / 2));
    search.prefer_faces();
    (search.normal, -search.depth())
}

/// The same as [`separation`] while the cores are apart, in a third of the stack. When they are not,
/// it is only some normal, with the gap along that.
#[inline(never)]
pub fn clearance<S: Arithmetic>(a: &Convex<'_, S>, b: &Convex<'_, S>) -> (Dir<S>, S) {
    let mut search = Search::new(a, b);
    search.approach(&mut Simplex::default(), S::from_raw(i32::MIN / 2), S::ZERO);
    search.prefer_faces();
    (search.normal, -search.depth())
}

/// The normal from `b` toward `a` and the depth of their overlap, if that is over `least`.
pub fn penetration<S: Arithmetic>(
    a: &Convex<'_, S>,
    b: &Convex<'_, S>,
    least: S,
) -> Option<(Dir<S>, S)> {
    let mut search = Search::new(a, b);
    search.run(least - search.radii);
    (search.depth() > least).then(|| (search.normal, search.depth()))
}

/// Whether two shapes overlap.
pub fn overlaps<S: Arithmetic>(a: &Convex<'_, S>, b: &Convex<'_, S>) -> bool {
    let mut search = Search::new(a, b);
    search.approach(&mut Simplex::default(), -search.radii, search.radii);
    search.depth() > S::ZERO
}

/// Two shapes, and the normal along which their cores overlap least of all those tried.
struct Search<'s, S: Arithmetic> {
    a: &'s Convex<'s, S>,
    b: &'s Convex<'s, S>,
    radii: S,
    normal: Dir<S>,
    overlap: S,
}

impl<'s, S: Arithmetic> Search<'s, S> {
    #[inline]
    fn new(a: &'s Convex<'s, S>, b: &'s Convex<'s, S>) -> Self {
        let radii = S::from_raw(a.radius + b.radius);
        Self { a, b, radii, normal: Vec3::UP, overlap: S::from_raw(i32::MAX / 2) }
    }

    fn depth(&self) -> S {
        self.overlap + self.radii
    }

    /// Finds the least overlap of the cores, or any that is `enough` or less.
    fn run(&mut self, enough: S) {
        let mut simplex = Simplex::default();
        if self.approach(&mut simplex, enough, S::ZERO) {
            polytope::escape(self, simplex.tetrahedron(), enough);
        }
    }

    /// Closes in on the origin from outside, and says whether it was reached. It stops short if the
    /// overlap is `enough` or less, or the cores are known to be nearer than `near`.
    #[inline(never)]
    fn approach(&mut self, simplex: &mut Simplex, enough: S, near: S) -> bool {
        let apart = (self.a.centre - self.b.centre).map(i64::from);
        let mut normal = direction::<S>(apart).unwrap_or(Vec3::UP);
        let mut at_most = S::from_raw(i32::MAX / 2);
        for _ in 0..MAX_TURNS {
            let point = self.try_normal(normal);
            if self.overlap <= enough
                || self.overlap + at_most <= S::from_raw(PRECISION)
                || simplex.has(point)
            {
                break;
            }
            let Some(toward) = simplex.add(point).and_then(direction::<S>) else { return true };
            (normal, at_most) = (toward, -point.height::<S>(toward));
            if at_most < near - S::from_raw(PRECISION) {
                break;
            }
        }
        false
    }

    /// Measures the overlap along a normal, and gives the difference's farthest point that way.
    #[inline(never)]
    fn try_normal(&mut self, normal: Dir<S>) -> Point {
        let point = self.b.support(normal) - self.a.support(-normal);
        let overlap = point.height::<S>(normal);
        if overlap < self.overlap {
            (self.normal, self.overlap) = (normal, overlap);
        }
        point
    }

    /// Takes a triangle's own normal if it is as good, so that a shape slides over seams.
    fn prefer_faces(&mut self) {
        if let Some(face) = self.b.face_normal().or_else(|| self.a.face_normal()) {
            let (found, slack) = (self.overlap, S::from_raw(2 * PRECISION));
            self.overlap = found + slack;
            self.try_normal(if face.along(self.normal) < S::Unit::ZERO { -face } else { face });
            if self.overlap >= found + slack {
                self.overlap = found;
            }
        }
    }
}

// These are calls on a 32-bit processor, where each would take hundreds of bytes wherever it is used.

#[inline]
fn direction<S: Arithmetic>(vector: Vec3<i64>) -> Option<Dir<S>> {
    S::exact_direction(vector)
}

#[inline]
fn cross(a: &Point, b: &Point) -> Vec3<i64> {
    a.exact_cross(*b)
}

#[inline]
fn product(a: i64, b: i64) -> i128 {
    i128::from(a) * i128::from(b)
}

/// How far `point` is along `normal`, times the normal's length, exactly.
#[inline]
fn height(normal: Vec3<i64>, point: Point) -> i128 {
    let term = |a: i64, b: i32| i128::from(a) * i128::from(b);
    term(normal.x, point.x) + term(normal.y, point.y) + term(normal.z, point.z)
}
