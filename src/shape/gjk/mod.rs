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

use bytemuck::must_cast_ref;
use simplex::Simplex;

use super::Convex;
use crate::math::{Arithmetic, Dir, Number, Point, Vec3};

/// A search ends when its two bounds are this many units apart: 0.03 mm.
const PRECISION: i32 = 2;
/// The most points that the search from outside visits. Polyhedra need about five.
const MAX_TURNS: usize = 32;

/// The normal from `b` toward `a`, and the gap between them along it, which is negative when they
/// overlap. Moving `a` along the normal by minus the gap leaves them just touching.
#[inline(never)]
pub fn separation<S: Arithmetic>(a: &Convex<'_, S>, b: &Convex<'_, S>) -> (Dir<S>, S) {
    let mut search = Search::new(a, b, S::from_raw(i32::MIN / 2));
    search.run();
    search.prefer_faces()
}

/// The same as [`separation`] while the cores are apart, in half the stack. When they are not, it
/// is only some normal, with the gap along that.
#[inline(never)]
pub fn clearance<S: Arithmetic>(a: &Convex<'_, S>, b: &Convex<'_, S>) -> (Dir<S>, S) {
    let mut search = Search::new(a, b, S::from_raw(i32::MIN / 2));
    search.approach(S::ZERO);
    search.prefer_faces()
}

/// The normal from `b` toward `a` and the depth of their overlap, if that is over `least`.
#[inline(always)]
pub fn penetration<S: Arithmetic>(
    a: &Convex<'_, S>,
    b: &Convex<'_, S>,
    least: S,
) -> Option<(Dir<S>, S)> {
    let radii = S::from_raw(a.radius + b.radius);
    let mut search = Search::new(a, b, least - radii);
    search.run();
    (search.overlap > search.enough).then(|| (search.normal, search.overlap + radii))
}

/// Whether two shapes overlap.
#[inline(always)]
pub fn overlaps<S: Arithmetic>(a: &Convex<'_, S>, b: &Convex<'_, S>) -> bool {
    let radii = S::from_raw(a.radius + b.radius);
    let mut search = Search::new(a, b, -radii);
    search.approach(radii);
    search.overlap > search.enough
}

/// Two shapes, and the normal along which their cores overlap least of all those tried.
struct Search<'s, S: Arithmetic> {
    a: &'s Convex<'s, S>,
    b: &'s Convex<'s, S>,
    normal: Dir<S>,
    overlap: S,
    /// An overlap of this or less ends the search.
    enough: S,
    simplex: Simplex,
}

impl<'s, S: Arithmetic> Search<'s, S> {
    #[inline]
    fn new(a: &'s Convex<'s, S>, b: &'s Convex<'s, S>, enough: S) -> Self {
        let (overlap, simplex) = (S::from_raw(i32::MAX / 2), Simplex::EMPTY);
        Self { a, b, normal: Vec3::ZERO, overlap, enough, simplex }
    }

    /// Finds the least overlap of the cores.
    #[inline(always)]
    fn run(&mut self) {
        if self.approach(S::ZERO) {
            polytope::escape(self);
        }
    }

    /// Closes in on the origin from outside, and says whether it was reached. It stops short if the
    /// cores are known to be nearer than `near`.
    #[inline(never)]
    fn approach(&mut self, near: S) -> bool {
        let mut normal = self.a.way_from(self.b);
        let mut at_most = S::from_raw(i32::MAX / 2);
        for _ in 0..MAX_TURNS {
            let point = self.try_normal(&normal);
            if self.overlap <= self.enough
                || self.overlap + at_most <= S::from_raw(PRECISION)
                || !self.simplex.add(&point)
            {
                break;
            }
            if !self.simplex.reduce::<S>(&mut normal) {
                return true;
            }
            at_most = -point.height::<S>(normal);
            if at_most < near - S::from_raw(PRECISION) {
                break;
            }
        }
        false
    }

    /// Measures the overlap along a normal, and gives the difference's farthest point that way.
    #[inline(never)]
    fn try_normal(&mut self, normal: &Dir<S>) -> Point {
        let point = self.b.support(*normal) - self.a.support(-*normal);
        let overlap = point.height::<S>(*normal);
        if overlap < self.overlap {
            (self.normal, self.overlap) = (*normal, overlap);
        }
        point
    }

    /// The normal and the gap. It is a triangle's own normal if that is as good, so that a shape
    /// slides over seams.
    #[inline]
    fn prefer_faces(&mut self) -> (Dir<S>, S) {
        let mut face = self.b.face_normal();
        if face.is_none() {
            face = self.a.face_normal();
        }
        if let Some(face) = &mut face {
            if face.along(self.normal) < S::Unit::ZERO {
                *face = -*face;
            }
            let (found, slack) = (self.overlap, S::from_raw(2 * PRECISION));
            self.overlap = found + slack;
            self.try_normal(face);
            if self.overlap >= found + slack {
                self.overlap = found;
            }
        }
        (self.normal, -(self.overlap + S::from_raw(self.a.radius + self.b.radius)))
    }
}

/// Exactly whether `offset` goes along `normal`, and neither across nor against it.
#[cfg_attr(jostle_small, inline(never))]
#[cfg_attr(not(jostle_small), inline(always))]
fn is_along(normal: &Vec3<i64>, offset: &Point) -> bool {
    let (normal, offset): (&[i64; 3], &[i32; 3]) = (must_cast_ref(normal), must_cast_ref(offset));
    let mut height = 0;
    for axis in 0..3 {
        height += i128::from(normal[axis]) * i128::from(offset[axis]);
    }
    height > 0
}
