//! Finding the planes around a shape: faces first, and then edges, nearest first.
//!
//! A face that the mover is heading for gives its own plane, with no root or division. Everything else
//! is put by, and most of it then lies behind such a plane. Only the rest is measured exactly.

use super::candidate::{Candidates, Deferred};
use super::contact_plane::Approach;
use super::obstacle::{Class, ConvexObstacle, Face, Obstacle, Obstacles};
use super::planes::PlaneBuilder;
use super::region::{FLATNESS, Feature, SETTLED};
use super::shape::{Collection, ConvexBody, Course, MovingShape};
use crate::math::{Aabb, Arithmetic, Corners, Dir, Number, Point, Real, thousandths};
use crate::shape::Separation;

/// The rim of a one-way surface stops only what it faces by more than this, in Q2.30.
const FACING: i32 = thousandths(700);
/// Of two triangles on the edge of a step, the tread is taken to be this much nearer, so that it goes
/// first and names the ground.
const TREAD_FIRST: i32 = 8;

/// Fills a collection's region with the planes for a shape.
pub fn collect_planes<S: Arithmetic>(
    shape: &impl MovingShape<S>,
    collection: Collection<'_, '_, S>,
) {
    let Collection { obstacles, request, region, candidates } = collection;
    let Aabb { min, max } = shape.aabb().expanded(Point::splat(request.skin));
    let within = Aabb { min: min + request.moves.min, max: max + request.moves.max };
    let within = within.translated(request.centre);
    let mut collector = Collector {
        narrow: NarrowPhase {
            shape,
            planes: PlaneBuilder::new(request, region),
            is_passing_through: false,
        },
        obstacles,
        candidates: Candidates::new(candidates),
        pass: Pass::First,
    };
    collector.visit(&within);
    if collector.pass == Pass::Incomplete {
        collector.pass = Pass::Second;
        collector.visit(&within);
    }
}

/// What becomes of an obstacle when there is no room to put it by.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    /// It is left for a second pass, by when a face has most likely hidden it.
    First,
    /// The first pass has left something.
    Incomplete,
    /// Those that are waiting are given their planes at once.
    Second,
}

struct Collector<'c, S: Arithmetic, B> {
    narrow: NarrowPhase<'c, S, B>,
    obstacles: &'c dyn Obstacles<S>,
    candidates: Candidates<'c, S>,
    pass: Pass,
}

impl<S: Arithmetic, B: MovingShape<S>> Collector<'_, S, B> {
    fn visit(&mut self, within: &Aabb) {
        self.obstacles.visit(within, &mut |obstacle| match *obstacle {
            Obstacle::Face(face) => self.add_face(face),
            Obstacle::Convex(piece) => self.add_piece(piece),
        });
        self.resolve_candidates();
    }

    fn add_face(&mut self, face: &Face<S>) {
        if !self.narrow.settle_face(face) && self.make_room() {
            self.candidates.push_face(face);
        }
    }

    fn add_piece(&mut self, piece: &dyn ConvexObstacle<S>) {
        let obstacle = Obstacle::Convex(piece);
        if piece.source().class <= self.narrow.planes.request.softest
            && let Some(distance) = self.narrow.measure(&obstacle)
            && self.make_room()
        {
            self.candidates.push_piece(piece.key(), distance);
        }
    }

    /// Says whether there is room for another candidate.
    fn make_room(&mut self) -> bool {
        if self.candidates.is_full() {
            self.measure_faces();
        }
        if self.candidates.is_full() {
            if self.pass != Pass::Second {
                self.pass = Pass::Incomplete;
                return false;
            }
            self.resolve_candidates();
        }
        true
    }

    fn measure_faces(&mut self) {
        let narrow = &self.narrow;
        self.candidates.measure_faces(|face| {
            let distance = narrow.measure(&Obstacle::Face(face))?;
            let is_tread = narrow.planes.is_ground(face.normal.map(Number::abs));
            Some(if is_tread { distance - S::from_raw(TREAD_FIRST) } else { distance })
        });
    }

    fn resolve_candidates(&mut self) {
        self.measure_faces();
        while let Some(nearest) = self.candidates.take_nearest() {
            match &nearest.obstacle {
                Deferred::Face(face) => self.narrow.add_exactly(&Obstacle::Face(face)),
                Deferred::Piece(key) => {
                    self.obstacles.revisit(*key, &mut |piece| self.narrow.add_exactly(piece));
                }
            }
        }
    }
}

/// The tests of the shape against one obstacle.
struct NarrowPhase<'c, S: Arithmetic, B> {
    shape: &'c B,
    planes: PlaneBuilder<'c, S>,
    /// Whether the shape is part way through a one-way surface.
    is_passing_through: bool,
}

impl<S: Arithmetic, B: MovingShape<S>> NarrowPhase<'_, S, B> {
    /// Deals with a triangle by its plane alone, and says whether that was enough.
    fn settle_face(&mut self, face: &Face<S>) -> bool {
        let (shape, request) = (self.shape, self.planes.request);
        let corners = face.corners_from(request.centre);
        if self.planes.hides_corners(&corners) || face.source.class > request.softest {
            return true;
        }
        let is_behind = corners.point(0).dot(face.normal) > S::ZERO;
        let normal = if is_behind { -face.normal } else { face.normal };
        let plane =
            Separation { normal, distance: -corners.highest(&normal) - shape.reach(-normal) };
        if (is_behind && face.one_way) || !self.planes.can_reach(&plane, shape, face.source) {
            return true;
        }
        if plane.distance < self.planes.skin_from(face.source) - S::from_raw(SETTLED) {
            return face.one_way && self.note_passing_through(face, &plane);
        }
        if !self.is_heading_for(&corners, &plane) {
            return false;
        }
        self.planes.keep_face(shape, &plane, face.source, &corners);
        true
    }

    /// Whether the shape would meet a triangle's plane within the triangle. If it touches the plane or
    /// never does, the end of its path counts.
    fn is_heading_for(&self, corners: &Corners<S>, plane: &Separation<S>) -> bool {
        let (request, skin, normal) = (self.planes.request, self.planes.skin, plane.normal);
        if matches!(request.course, Course::Walk | Course::Drop) && self.planes.is_ground(normal) {
            let foot = self.shape.contact(&Separation { normal, distance: skin }, S::ZERO);
            return corners.hold_from_above(&(foot + request.path));
        }
        let (gap, closing) = (plane.distance - skin, -request.path.dot(normal));
        let is_crossed = gap > S::from_raw(SETTLED) && closing > gap;
        let offset =
            if is_crossed { request.path.times(gap.fraction_of(closing)) } else { request.path };
        let there = Separation { normal, distance: plane.distance + offset.dot(normal) };
        let contact = self.shape.contact(&there, corners.middle_height() - offset.y);
        corners.hold(&normal, &(contact + offset))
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

    /// How far away an obstacle is, unless it is hidden or out of reach.
    fn measure(&self, obstacle: &Obstacle<'_, S>) -> Option<S> {
        if self.planes.hides(obstacle) {
            return None;
        }
        let nearest =
            self.shape.separation(obstacle, self.planes.request.centre, self.planes.far());
        self.planes.can_reach(&nearest, self.shape, obstacle.source()).then_some(nearest.distance)
    }

    /// Gives an obstacle the planes that it still needs.
    fn add_exactly(&mut self, obstacle: &Obstacle<'_, S>) {
        let (shape, centre) = (self.shape, self.planes.request.centre);
        if self.planes.hides(obstacle) {
            return;
        }
        if !shape.is_compound() {
            return self.add_pair(shape, obstacle);
        }
        shape.each_part_near(obstacle, centre, self.planes.far().to_raw(), &mut |part| {
            if !self.planes.holds_apart(part, obstacle) {
                self.add_pair(part, obstacle);
            }
        });
    }

    fn add_pair(&mut self, body: &dyn ConvexBody<S>, obstacle: &Obstacle<'_, S>) {
        let (planes, source) = (&self.planes, obstacle.source());
        let (centre, skin) = (planes.request.centre, planes.skin_from(source));
        let nearest = body.separation(obstacle, centre, planes.far());
        if !nearest.has_normal() || !planes.can_reach(&nearest, body, source) {
            return;
        }
        let approach = Approach { body, obstacle, centre, path: planes.likely_path(), skin };
        let (plane, is_face) = approach.contact_plane(nearest);
        if !self.is_stopped_by(obstacle, &plane) {
            return;
        }
        let feature = self.feature(obstacle, plane.normal, is_face);
        if self.shape.is_compound() {
            self.planes.keep_for_part(body, &plane, source, feature);
        } else {
            self.planes.keep(body, &plane, source, feature);
        }
    }

    /// A one-way triangle stops only a shape that is before it, or that is on its rim and is not part
    /// way through any other.
    fn is_stopped_by(&self, obstacle: &Obstacle<'_, S>, plane: &Separation<S>) -> bool {
        let Obstacle::Face(Face { one_way: true, normal, .. }) = *obstacle else { return true };
        let centre = self.planes.request.centre;
        let is_before =
            self.shape.distance_along(obstacle, centre, *normal) > -S::from_raw(FLATNESS);
        is_before
            || (!self.is_passing_through && plane.normal.dot(*normal) > S::Unit::from_raw(FACING))
    }

    fn feature(&self, obstacle: &Obstacle<'_, S>, normal: Dir<S>, is_face: bool) -> Feature {
        if is_face {
            return Feature::Face;
        }
        match obstacle {
            Obstacle::Face(face)
                if face.source.class != Class::Mover
                    && normal.dot(face.normal) > S::Unit::ZERO
                    && self.planes.is_ground(face.normal) =>
            {
                Feature::Nosing
            }
            _ => Feature::Edge,
        }
    }
}
