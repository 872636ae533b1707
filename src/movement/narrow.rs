//! The narrow phase: whether one obstacle needs a plane, and how near it is.

use super::builder::PlaneBuilder;
use super::candidate::{Candidate, Deferred};
use super::obstacle::{Face, Obstacle};
use super::plane::{FLATNESS, GENTLE, SETTLED};
use super::shape::{Course, MovingShape};
use super::solver::SLACK;
use crate::math::{Arithmetic, Corners, Fraction, Number, Real, Vec3};
use crate::shape::Separation;

/// Of two triangles on the edge of a step, the tread is taken to be this much nearer, so that it goes
/// first and names the ground.
const TREAD_FIRST: i32 = 8;

/// The tests of the shape against one obstacle.
pub struct NarrowPhase<'c, S: Arithmetic, B: ?Sized> {
    shape: &'c B,
    pub planes: PlaneBuilder<'c, S>,
    /// No move or turn brings the shape's skin to a plane that is farther than this.
    farthest: S,
    /// Whether the shape is part way through a one-way surface.
    pub is_passing_through: bool,
}

impl<'c, S: Arithmetic, B: MovingShape<S> + ?Sized> NarrowPhase<'c, S, B> {
    pub fn new(shape: &'c B, planes: PlaneBuilder<'c, S>) -> Self {
        let farthest = planes.far() + S::from_raw(shape.sweep());
        Self { shape, planes, farthest, is_passing_through: false }
    }

    /// Deals with a triangle by its plane alone, and says whether that was enough.
    #[cfg_attr(jostle_simd, inline(always))]
    pub fn add_by_plane(&mut self, face: &Face<S>) -> bool {
        let (shape, request) = (self.shape, self.planes.request);
        let corners = face.corners_from(request.centre);
        if self.planes.hides_corners(&corners, 0) || face.source.class > request.softest {
            return true;
        }
        if shape.is_compound() && self.is_outline_clear(face, &corners) {
            return true;
        }
        let (plane, is_behind) = self.plane_of(face, &corners);
        if (is_behind && face.source.one_way) || plane.distance > self.farthest {
            return true;
        }
        if plane.distance < self.planes.skin_from(face.source) - S::from_raw(SETTLED) {
            // A shape that has just come through is not pushed on by its skin.
            let is_leaving = || request.path.dot(plane.normal) > S::from_raw(SETTLED);
            return face.source.one_way
                && (self.note_passing_through(face, &plane) || is_leaving());
        }
        let Some(contact) = self.heading_for(&corners, &plane) else { return false };
        if self.planes.can_reach(&plane, shape, face.source) {
            self.planes.keep_face(shape, &plane, face.source, &corners, contact);
        }
        true
    }

    /// Whether no move brings even the outline of the shape to a triangle's plane.
    fn is_outline_clear(&self, face: &Face<S>, corners: &Corners<S>) -> bool {
        let (low, high) = corners.span(&face.normal);
        (low - self.shape.rough_reach(face.normal))
            .max(-high - self.shape.rough_reach(-face.normal))
            > self.farthest
    }

    /// The shape's separation from a triangle's plane, and whether its centre is behind that.
    #[cfg_attr(jostle_simd, inline(always))]
    fn plane_of(&self, face: &Face<S>, corners: &Corners<S>) -> (Separation<S>, bool) {
        let (low, high) = corners.span(&face.normal);
        let is_behind = low + high > S::ZERO;
        let normal = face.normal.times(if is_behind { S::Unit::MINUS_ONE } else { S::Unit::ONE });
        (Separation { normal, distance: low.max(-high) - self.shape.reach(-normal) }, is_behind)
    }

    /// The point of a triangle that the shape is heading for, if its plane can stand for it along the whole
    /// path. Ground has to be under the end of the path. Anything else has to be before the shape, and
    /// also where the shape would meet its plane.
    #[cfg_attr(jostle_simd, inline(always))]
    fn heading_for(&self, corners: &Corners<S>, plane: &Separation<S>) -> Option<Vec3<S>> {
        let (request, skin, normal) = (self.planes.request, self.planes.skin, plane.normal);
        let is_ground = self.planes.is_ground(normal);
        // Steep ground may stop a walk before its end.
        let is_gentle = normal.y >= S::Unit::from_raw(GENTLE);
        if is_ground
            && (request.course == Course::Drop || (request.course == Course::Walk && is_gentle))
        {
            let foot = self.shape.contact(&Separation { normal, distance: skin }, S::ZERO);
            return corners.hold_from_above(&(foot + request.path)).then_some(foot);
        }
        let contact = self.shape.contact(plane, corners.middle_height());
        corners.hold(&normal, &contact).then_some(())?;
        let (gap, closing) = (plane.distance - skin, -request.path.dot(normal));
        if gap <= S::from_raw(SLACK) && !is_ground {
            // A wall that it touches now would be the nearest candidate anyway.
            return Some(contact);
        }
        let is_crossed = gap > S::from_raw(SETTLED) && closing > gap;
        let offset =
            if is_crossed { request.path.times(gap.fraction_of(closing)) } else { request.path };
        let there = Separation { normal, distance: plane.distance + offset.dot(normal) };
        let ahead = self.shape.contact(&there, corners.middle_height() - offset.y) + offset;
        corners.hold(&normal, &ahead).then_some(contact)
    }

    /// Says whether the shape is in a one-way triangle, which then does nothing to it.
    fn note_passing_through(&mut self, face: &Face<S>, plane: &Separation<S>) -> bool {
        let (obstacle, centre, deep) =
            (Obstacle::Face(face), self.planes.request.centre, -S::from_raw(FLATNESS));
        let mut is_in = false;
        if plane.distance < deep {
            self.shape.each_part_near(&obstacle, centre, 0, &mut |part| {
                is_in |= part.separation(&obstacle, centre, S::ZERO).distance < deep;
            });
        }
        self.is_passing_through |= is_in;
        is_in
    }

    /// The shape's separation from a triangle, unless that is hidden or out of reach. The first `known`
    /// planes don't hide it.
    #[cfg_attr(jostle_simd, inline(always))]
    pub fn measure_face(&self, face: &Face<S>, known: usize) -> Option<Separation<S>> {
        let corners = face.corners_from(self.planes.request.centre);
        let is_parted =
            || !self.planes.can_reach(&self.plane_of(face, &corners).0, self.shape, face.source);
        // For a round shape the exact test is about as quick.
        if self.planes.hides_corners(&corners, known)
            || (self.shape.convex_radius().is_none() && !self.shape.is_compound() && is_parted())
        {
            return None;
        }
        self.measure(&Obstacle::Face(face))
    }

    /// The shape's separation from an obstacle, unless that is out of reach.
    #[cfg_attr(jostle_simd, inline(always))]
    pub fn measure(&self, obstacle: &Obstacle<'_, S>) -> Option<Separation<S>> {
        let nearest =
            self.shape.separation(obstacle, self.planes.request.centre, self.planes.far());
        self.planes.can_reach(&nearest, self.shape, obstacle.source()).then_some(nearest)
    }

    /// Candidates get their planes in the order of this.
    pub fn rank(&self, Candidate { obstacle, nearest, .. }: &Candidate<S>) -> S {
        let is_tread = matches!(obstacle, Deferred::Face(face) if self.planes.is_ground(face.normal.map(Number::abs)));
        if is_tread { nearest.distance - S::from_raw(TREAD_FIRST) } else { nearest.distance }
    }
}
