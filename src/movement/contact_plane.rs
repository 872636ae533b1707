//! The plane between a convex body and an obstacle, taken at the place where they would meet.
//!
//! Any plane that separates the two keeps the mover out. But the one between their nearest points
//! leans the wrong way while an edge is still far off: it would make a ramp of a 1 mm lip.

use super::obstacle::{Class, Obstacle};
use super::plane::{FLATNESS, Feature, Plane, REMOTE, SETTLED};
use super::shape::ConvexBody;
use super::solver::SLACK;
use crate::math::{Arithmetic, Dir, Fraction, Point, Real, UNIT_ONE, Vec3, micrometres};
use crate::shape::Separation;

/// The body has arrived when its skin is this near.
const ARRIVED: i32 = micrometres(45);
/// A path that ends this near to a plane counts as meeting it.
const NEARLY: i32 = 8 * SLACK;
/// The most steps toward the obstacle. Even a body that grazes it quarters its gap with each.
const ROUNDS: usize = 10;
/// A normal that agrees with a face's this well, in Q2.30, is that face's.
const ALIKE: i32 = UNIT_ONE - (1 << 12);

/// A body that is on its way toward an obstacle.
pub struct Approach<'a, S: Arithmetic> {
    pub body: &'a dyn ConvexBody<S>,
    pub obstacle: &'a Obstacle<'a, S>,
    pub centre: Point,
    pub path: Vec3<S>,
    /// The distance that is kept between the two.
    pub skin: S,
    /// The planes that the mover has so far.
    pub kept: &'a [Plane<S>],
}

impl<S: Arithmetic> Approach<'_, S> {
    /// The plane where the body would first touch, or pass nearest, with its distance from the start of
    /// the path; and whether it is that of a flat face. `nearest` is their separation at the start.
    pub fn contact_plane(&self, nearest: Separation<S>) -> (Separation<S>, bool) {
        let (mut plane, mut offset, mut distance) = (nearest, Vec3::ZERO, nearest.distance);
        for _ in 0..ROUNDS {
            let (gap, closing) = (plane.distance - self.skin, self.closing(plane.normal));
            // A path that ends just short of a plane is still deflected by it.
            let is_met = closing > (gap - S::from_raw(NEARLY)).positive() + S::from_raw(SLACK);
            if !is_met || distance - self.skin <= S::from_raw(ARRIVED) {
                break;
            }
            let step = self.path.times(gap.fraction_of(closing)).to_point();
            let (ahead, centre) = (step.metres::<S>(), self.centre + step);
            let there = self.body.separation(self.obstacle, centre, S::FARTHEST);
            // Measuring anew would let the far corners of a vast triangle magnify the normal's rounding.
            let next = match self.blend_if_passed(plane.normal, there.normal) {
                Some(blend) => self.measure(blend),
                None => Separation { distance: there.distance - ahead.dot(there.normal), ..there },
            };
            if !next.has_normal() || next.distance < self.skin - S::from_raw(FLATNESS) {
                break;
            }
            (plane, offset, distance) = (next, ahead, there.distance);
        }
        let face = self.obstacle.face_toward(plane.normal).map(|normal| self.measure(normal));
        match face.filter(|face| self.serves(face, &plane, offset, distance)) {
            Some(face) => (face, true),
            None => (plane, false),
        }
    }

    /// Whether the plane of a face is as good as one that was found `distance` away after a move, or
    /// lets the body by. An edge that lies flush with what the body slides on would trip it.
    fn serves(
        &self,
        face: &Separation<S>,
        plane: &Separation<S>,
        offset: Vec3<S>,
        distance: S,
    ) -> bool {
        if face.normal.dot(plane.normal) >= S::Unit::from_raw(ALIKE)
            && face.distance >= plane.distance - S::from_raw(FLATNESS + SLACK)
        {
            return true;
        }
        let is_as_near =
            face.distance + offset.dot(face.normal) >= distance - S::from_raw(FLATNESS);
        let is_as_good = if self.is_hindered_by(face) {
            // The plane goes on where the face ends, and must not stop a body that passes that by.
            is_as_near && distance - self.skin <= S::from_raw(REMOTE) && self.is_hindered_by(plane)
        } else {
            is_as_near || self.is_hindered_by(plane)
        };
        (is_as_good && face.distance >= self.skin - S::from_raw(SETTLED)) || self.is_flush(face)
    }

    /// Whether a face that the body is clear of only goes on from a still one whose plane is kept. That plane has
    /// not hidden it if its far corners are a little out of true, as those of a vast triangle are.
    fn is_flush(&self, face: &Separation<S>) -> bool {
        let gap = face.distance - self.skin + S::from_raw(SETTLED);
        let is_alike = |it: &Plane<S>| {
            (it.feature, it.source.class) == (Feature::Face, Class::Still)
                && it.gap <= gap
                && it.normal.dot(face.normal) >= S::Unit::from_raw(ALIKE)
        };
        face.distance > S::ZERO && self.kept.iter().any(is_alike)
    }

    /// If the body is drawing away along `later`, it has passed its nearest place, where the normal is
    /// the blend of the two that is square to the path.
    fn blend_if_passed(&self, earlier: Dir<S>, later: Dir<S>) -> Option<Dir<S>> {
        let (before, after) = (self.closing(earlier), self.closing(later));
        if after >= S::ZERO {
            return None;
        }
        let share = before.fraction_of(before - after);
        Some(earlier.times(S::Unit::ONE - share).plus(later, share).normalize().0)
    }

    fn measure(&self, normal: Dir<S>) -> Separation<S> {
        Separation {
            normal,
            distance: self.body.distance_along(self.obstacle, self.centre, normal),
        }
    }

    fn closing(&self, normal: Dir<S>) -> S {
        -self.path.dot(normal)
    }

    fn is_hindered_by(&self, plane: &Separation<S>) -> bool {
        self.closing(plane.normal) > (plane.distance - self.skin).positive() + S::from_raw(SLACK)
    }
}
