//! Finding the planes around a shape: faces first, and then edges, nearest first.
//!
//! A face that the mover is heading for gives its own plane, with no root or division. Everything else
//! is put by, and most of it then lies behind such a plane. Only the rest is measured exactly.

use super::builder::PlaneBuilder;
use super::candidate::{Candidate, Candidates, Deferred};
use super::exact::{AddPlanes, Pair};
use super::narrow::NarrowPhase;
use super::obstacle::{ConvexObstacle, Face, Obstacle, Obstacles, Visitor};
#[cfg(jostle_simd)]
use super::obstacle::{ListedFace, each_overlapping};
use super::shape::{Collection, MovingShape};
use crate::math::{Aabb, Arithmetic, Point};

/// Fills a collection's region with the planes for a shape.
pub fn collect_planes<S: Arithmetic>(
    shape: &impl MovingShape<S>,
    add_planes: AddPlanes<S>,
    collection: Collection<'_, '_, S>,
) {
    let any_shape: &dyn MovingShape<S> = shape;
    let Collection { obstacles, request, region, candidates } = collection;
    // A processor with no SIMD is taken to be short of flash, and gets one copy of all this for every shape.
    #[cfg(not(jostle_simd))]
    let shape = any_shape;
    let Aabb { min, max } = shape.aabb().expanded(Point::splat(request.skin));
    let within = Aabb { min: min + request.moves.min, max: max + request.moves.max };
    let within = within.translated(request.centre);
    let mut collector = Collector {
        narrow: NarrowPhase::new(shape, PlaneBuilder::new(request, region)),
        shape: any_shape,
        add_planes,
        obstacles,
        candidates: Candidates::new(candidates),
        pass: Pass::First,
    };
    collector.run(&within);
    if collector.pass == Pass::Incomplete {
        collector.pass = Pass::Second;
        collector.run(&within);
    }
}

/// What becomes of an obstacle when there is no room to put it by.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    /// It is left for a second pass, by when a face has most likely hidden it.
    First,
    /// The first pass has left something, and puts nothing more by.
    Incomplete,
    /// Those that are waiting are given their planes at once.
    Second,
}

struct Collector<'c, S: Arithmetic, B: ?Sized> {
    narrow: NarrowPhase<'c, S, B>,
    shape: &'c dyn MovingShape<S>,
    add_planes: AddPlanes<S>,
    obstacles: &'c dyn Obstacles<S>,
    candidates: Candidates<'c, S>,
    pass: Pass,
}

impl<S: Arithmetic, B: MovingShape<S> + ?Sized> Visitor<S> for Collector<'_, S, B> {
    fn take(&mut self, obstacle: &Obstacle<'_, S>) {
        match *obstacle {
            Obstacle::Face(face) => self.add_face(face),
            Obstacle::Convex(piece) => self.add_piece(piece),
        }
    }

    // Where `add_face` is inlined, this spares each face a call.
    #[cfg(jostle_simd)]
    fn take_listed(&mut self, list: &[ListedFace<S>], within: &Aabb) {
        each_overlapping(list, within, |face| self.add_face(face));
    }
}

impl<S: Arithmetic, B: MovingShape<S> + ?Sized> Collector<'_, S, B> {
    fn run(&mut self, within: &Aabb) {
        self.obstacles.search(within, self);
        if !self.candidates.is_empty() {
            self.resolve_candidates();
        }
    }

    #[cfg_attr(jostle_simd, inline(always))]
    fn add_face(&mut self, face: &Face<S>) {
        if !self.narrow.add_by_plane(face) && (!self.candidates.is_full() || self.make_room()) {
            self.candidates.push_face(face, self.narrow.planes.count());
        }
    }

    fn add_piece(&mut self, piece: &dyn ConvexObstacle<S>) {
        let obstacle = Obstacle::Convex(piece);
        if piece.source().class <= self.narrow.planes.request.softest
            && !self.narrow.planes.hides(&obstacle)
            && let Some(nearest) = self.narrow.measure(&obstacle)
            && (!self.candidates.is_full() || self.make_room())
        {
            self.candidates.push_piece(piece.key(), nearest);
        }
    }

    /// Makes room for another candidate, and says whether it could.
    fn make_room(&mut self) -> bool {
        match self.pass {
            Pass::First => {
                self.measure_faces();
                self.pass = if self.candidates.is_full() { Pass::Incomplete } else { Pass::First };
            }
            Pass::Incomplete => {}
            Pass::Second => self.resolve_candidates(),
        }
        self.pass != Pass::Incomplete
    }

    fn measure_faces(&mut self) {
        self.candidates.measure_faces(|face, known| self.narrow.measure_face(face, known));
    }

    /// Gives the candidates their planes, nearest first.
    fn resolve_candidates(&mut self) {
        // Those that were measured early, to make room, may have been hidden since.
        let mut known = if self.candidates.has_measured() { 0 } else { self.narrow.planes.count() };
        self.measure_faces();
        loop {
            let planes = &self.narrow.planes;
            if known < planes.count() {
                self.candidates.drop_faces(|face| {
                    planes.hides_corners(&face.corners_from(planes.request.centre), known)
                });
            }
            let Some((index, Candidate { obstacle, nearest, .. })) =
                self.candidates.least(|it| self.narrow.rank(it))
            else {
                return;
            };
            known = planes.count();
            let NarrowPhase { planes, is_passing_through, .. } = &mut self.narrow;
            let add = |planes: &mut PlaneBuilder<'_, S>, obstacle: &Obstacle<'_, S>| {
                let pair =
                    Pair { shape: self.shape, obstacle, is_passing_through: *is_passing_through };
                (self.add_planes)(planes, &pair, *nearest);
            };
            match obstacle {
                Deferred::Face(face) => add(planes, &Obstacle::Face(face)),
                Deferred::Piece(key) => self.obstacles.revisit(*key, &mut |piece| {
                    if !planes.hides(piece) {
                        add(planes, piece);
                    }
                }),
            }
            self.candidates.remove(index);
        }
    }
}
