//! The plane that best separates two convex shapes, or the shortest way out of their overlap.
//!
//! Both are found in the shapes' difference, the set of every `b - a`: by Gilbert, Johnson and
//! Keerthi's method while the origin is outside it, and by a growing polytope when it is inside.
//! Corners are integers and every decision about them is exact, so flat and symmetrical cases need
//! no tolerances, and a normal is as true for a triangle of a kilometre as for one of a metre.
//!
//! The searches only suggest normals. The distance is always measured afresh along the normal, from
//! the shapes themselves, so a search that runs out of turns gives too little and never too much.

mod exact;
mod guess;
mod polytope;
mod simplex;
#[cfg(test)]
mod tests;

pub use guess::guess_overlap;
use simplex::{NEWEST, Simplex};

use super::Convex;
use crate::math::{Arithmetic, Dir, Fraction, Number, Point, Vec3};

/// A search ends when its two bounds are this many units apart: 0.03 mm.
const PRECISION: i32 = 2;
/// The most points that the search from outside visits. Polyhedra need about five.
const MAX_TURNS: usize = 32;
/// How many normals lean toward the one before, between round shapes.
const LEANING_TURNS: usize = 2;

/// The normal from `b` toward `a`, and the gap between them along it, which is negative when they
/// overlap. Moving `a` along the normal by minus the gap leaves them just touching.
pub fn separation<S: Arithmetic>(a: &Convex<'_, S>, b: &Convex<'_, S>) -> (Dir<S>, S) {
    let mut search = Search::new(a, b, S::from_raw(i32::MIN / 2));
    if search.approach(S::ZERO, false) {
        polytope::escape(&mut search);
    }
    search.prefer_faces()
}

/// The same as [`separation`] while the cores are apart, in half the stack. When they are not, it
/// is only some normal, with the gap along that.
pub fn clearance<S: Arithmetic>(a: &Convex<'_, S>, b: &Convex<'_, S>) -> (Dir<S>, S) {
    let mut search = Search::new(a, b, S::from_raw(i32::MIN / 2));
    search.approach(S::ZERO, false);
    search.prefer_faces()
}

/// The normal from `b` toward `a` and the depth of their overlap, if that is over `least`. With no
/// `least`, it is some way out of any overlap, which is found much sooner.
///
/// If they `are_round`, each centre must lie within its shape.
pub fn penetration<S: Arithmetic>(
    a: &Convex<'_, S>,
    b: &Convex<'_, S>,
    least: Option<S>,
    are_round: bool,
) -> Option<(Dir<S>, S)> {
    let mut search = Search::new(a, b, least.unwrap_or(S::ZERO));
    if search.approach(if least.is_some() { S::ZERO } else { search.radii }, are_round)
        && least.is_some()
    {
        polytope::escape(&mut search);
    }
    (search.overlap > search.enough).then(|| (search.normal, search.overlap + search.radii))
}

/// Two shapes, and the normal along which their cores overlap least of all those tried.
#[repr(C)]
struct Search<'s, S: Arithmetic> {
    simplex: Simplex,
    normal: Dir<S>,
    overlap: S,
    /// An overlap of this or less ends the search.
    enough: S,
    radii: S,
    a: &'s Convex<'s, S>,
    b: &'s Convex<'s, S>,
}

impl<'s, S: Arithmetic> Search<'s, S> {
    /// It ends early if the shapes are seen to overlap by no more than `least`.
    fn new(a: &'s Convex<'s, S>, b: &'s Convex<'s, S>, least: S) -> Self {
        let (overlap, radii) = (S::from_raw(i32::MAX / 2), S::from_raw(a.radius + b.radius));
        let (simplex, enough) = (Simplex::EMPTY, least - radii);
        Self { simplex, normal: Vec3::ZERO, overlap, enough, radii, a, b }
    }

    /// Closes in on the origin from outside, and says whether it was reached. It stops short if the
    /// cores are known to be nearer than `near`.
    ///
    /// Between round shapes the first normal is nearly right, and the ways from the first points to
    /// the origin are nearly across it. Leaning the next normals toward it, and starting from a
    /// point inside, saves a third of the turns.
    fn approach(&mut self, near: S, are_round: bool) -> bool {
        let (mut way, mut at_most) = (self.a.way_from(self.b), S::from_raw(i32::MAX / 2));
        let (mut normal, mut point) = (way, self.a.centre - self.b.centre);
        if are_round {
            (self.simplex.inward, self.simplex.points) = (point, NEWEST);
        }
        for turn in 0..MAX_TURNS {
            self.try_normal(&normal, &mut point);
            if self.overlap <= self.enough || self.overlap + at_most <= S::from_raw(PRECISION) {
                break;
            }
            if !are_round || point.height::<S>(way) + at_most > S::from_raw(PRECISION) {
                if !self.simplex.add(&point) && turn != 0 {
                    break;
                }
                if !self.simplex.reduce::<S>(&mut way) {
                    return true;
                }
                at_most = -point.height::<S>(way);
                if at_most < near - S::from_raw(PRECISION) {
                    break;
                }
            }
            if are_round && turn < LEANING_TURNS {
                lean::<S>(&mut normal, &way);
            } else {
                normal = way;
            }
        }
        false
    }

    /// Measures the overlap along a normal, and gives the difference's farthest point that way.
    fn try_normal(&mut self, normal: &Dir<S>, point: &mut Point) {
        *point = Point::ZERO;
        self.b.add_support(normal, 1, point);
        self.a.add_support(normal, -1, point);
        let overlap = point.height::<S>(*normal);
        if overlap < self.overlap {
            (self.normal, self.overlap) = (*normal, overlap);
        }
    }

    /// The normal and the gap. It is a triangle's own normal if that is as good, so that a shape
    /// slides over seams.
    fn prefer_faces(&mut self) -> (Dir<S>, S) {
        let mut face = Vec3::ZERO;
        if self.b.faces(&mut face) || self.a.faces(&mut face) {
            if face.dot(self.normal) < S::Unit::ZERO {
                face = -face;
            }
            let (found, slack) = (self.overlap, S::from_raw(2 * PRECISION));
            self.overlap = found + slack;
            self.try_normal(&face, &mut Point::default());
            if self.overlap >= found + slack {
                self.overlap = found;
            }
        }
        (self.normal, -(self.overlap + self.radii))
    }
}

/// Turns a normal part of the way to another.
fn lean<S: Arithmetic>(normal: &mut Dir<S>, way: &Dir<S>) {
    *normal = normal.plus(*way, S::Unit::ONE.half()).normalize().0;
}
