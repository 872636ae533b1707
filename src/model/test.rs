//! The test of one model against others: the stages in order, and the exact test for what they
//! leave. It works in that model's space, a pair of pieces at a time.

use super::pieces::Midphase;
use super::placed::{Form, Placed, Relative};
use super::verdict::MARGIN;
use super::verdict::{LayerTest, Verdict, compare_ellipsoids};
use crate::math::{Aabb, Arithmetic, Dir, Point, Vec3};
use crate::shape::{Convex, guess_overlap, penetration};

// The bits of a mode: first the stages that are on.
pub(crate) const ROOMS: u32 = 1;
pub(super) const ELLIPSOIDS: u32 = 2;
pub(super) const TREE: u32 = 4;
pub(super) const LAYERS: u32 = 8;
pub(super) const VERTICES: u32 = 16;
/// The deepest overlap is wanted, and not just whether there is one.
pub(crate) const DEPTH: u32 = 32;
/// The exact test is not run.
pub(super) const SKIP_EXACT: u32 = 64;

/// A part with more faces is near enough to its ellipsoids that its layers settle what those leave
/// at more cost than the exact test does.
const ROUND_FACES: u32 = 32;

/// How many pairs each stage settled. Tests add to the counts, which wrap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[repr(C)]
pub struct Counters {
    /// Pairs of models in a world that shared no room.
    pub rooms: u32,
    /// Pairs of models that their ellipsoids settled.
    pub ellipsoids: u32,
    /// Pairs of parts that a tree dropped.
    pub tree: u32,
    /// Pairs of pieces that layers showed to be apart.
    pub layers: u32,
    /// Pairs of pieces that a vertex showed to overlap.
    pub vertices: u32,
    /// Pairs of pieces that came to the exact test.
    pub exact: u32,
}

/// A [`Contact`](super::Contact) with its normal at full precision.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Overlap<S: Arithmetic> {
    pub depth: S,
    /// In the world, toward the second.
    pub normal: Dir<S>,
    pub pieces: [u32; 2],
}

/// A test of one model against others, which keeps the deepest overlap that it finds.
pub(crate) struct Test<'t, S: Arithmetic> {
    /// All zeros until an overlap is found.
    pub deepest: Overlap<S>,
    model: &'t Placed<'t, S>,
    mode: u32,
    /// Whether the model is one part of over [`ROUND_FACES`] faces, once it has met a model of
    /// parts.
    is_round: bool,
    counters: Option<&'t mut Counters>,
    /// The parts of each model that are looked at.
    pub(super) wanted: [u32; 2],
}

impl<'t, S: Arithmetic> Test<'t, S> {
    pub fn new(model: &'t Placed<'t, S>, mode: u32, counters: Option<&'t mut Counters>) -> Self {
        let deepest = Overlap { depth: S::ZERO, normal: Vec3::ZERO, pieces: [0; 2] };
        Self { deepest, model, mode, is_round: false, counters, wanted: [u32::MAX; 2] }
    }

    /// The deepest overlap so far.
    pub fn overlap(&self) -> Option<Overlap<S>> {
        (self.deepest.depth > S::ZERO).then_some(self.deepest)
    }

    fn has(&self, bits: u32) -> bool {
        self.mode & bits != 0
    }

    /// Tests another model. It is *certainly* as soon as an overlap is found whose depth is not
    /// wanted.
    pub fn against_model(&mut self, other: &Placed<'_, S>) -> Verdict {
        let Some(relative) = self.model.locate(other) else { return Verdict::Not };
        if self.model.form == Form::Hulls
            && other.form == Form::Hulls
            && let Some(verdict) = self.try_whole_models(other, &relative)
        {
            return verdict;
        }
        let (parts, centre, radius) = self.near_parts(other);
        let mut midphase = Midphase::among(parts & self.wanted[1]);
        // The box around this model's spheres saves searching them for pieces that are clear of it.
        let bounds = (self.model.form == Form::Spheres).then(|| self.model.local_bounds());
        while let Some((piece, mut shape)) = midphase.next_shape(other, &centre, radius) {
            relative.place(&mut shape);
            if bounds.is_some_and(|own| !own.overlaps(&Aabb::cube(&shape.centre, shape.bound))) {
                continue;
            }
            let verdict = self.against_piece(piece, &shape);
            if verdict != Verdict::Not {
                return verdict;
            }
        }
        Verdict::Not
    }

    /// The verdict on two models of parts, if there is one without a search of their pieces.
    fn try_whole_models(
        &mut self,
        other: &Placed<'_, S>,
        relative: &Relative<S>,
    ) -> Option<Verdict> {
        let parts = self.model.model.shapes.parts();
        self.is_round = matches!(parts, [part] if part.face_count.get() > ROUND_FACES);
        if !self.has(ELLIPSOIDS) {
            return None;
        }
        let verdict = compare_ellipsoids(self.model, other, relative, !self.has(DEPTH));
        if verdict != Verdict::Perhaps {
            self.count(|counters| &mut counters.ellipsoids, 1);
            return Some(verdict);
        }
        if !self.is_round {
            return None;
        }
        self.mode &= !(LAYERS | VERTICES);
        self.guess(other, relative)
    }

    /// A short cut to the exact test's yes or no, where the other is one part too.
    fn guess(&mut self, other: &Placed<'_, S>, relative: &Relative<S>) -> Option<Verdict> {
        if !S::IS_FLOAT || self.has(DEPTH | SKIP_EXACT) {
            return None;
        }
        let (own, theirs) = (&self.model.model.shapes, &other.model.shapes);
        let ([own_part], [part]) = (own.parts(), theirs.parts()) else { return None };
        let mut shape = theirs.hull(part);
        relative.place(&mut shape);
        let overlaps = guess_overlap(&shape, &own.hull(own_part), MARGIN)?;
        self.count(|counters| &mut counters.exact, 1);
        Some(if overlaps { Verdict::Certainly } else { Verdict::Not })
    }

    /// The parts of the other that may meet this model's box. With them come the centre and radius
    /// of the ball around that box, in the other's space, which only its spheres and triangles
    /// need.
    fn near_parts(&mut self, other: &Placed<'_, S>) -> (u32, Point, i32) {
        if other.parts_near(None) == 1 {
            return (1, Point::ZERO, 0);
        }
        let Some(relative) = other.locate(self.model) else { return (0, Point::ZERO, 0) };
        let mut outline = self.model.outline();
        relative.place(&mut outline);
        let parts = self.cull_parts(other, &outline, self.model.parts_near(None).trailing_ones());
        (parts, outline.centre, outline.bound)
    }

    /// The parts that a model's tree leaves near a shape. Each that it drops counts as that many
    /// pairs.
    fn cull_parts(&mut self, model: &Placed<'_, S>, probe: &Convex<'_, S>, pairs: u32) -> u32 {
        let near = model.parts_near(self.has(TREE).then_some(probe));
        let dropped = model.parts_near(None) & !near;
        self.count(|counters| &mut counters.tree, dropped.count_ones() * pairs);
        near
    }

    /// Tests one piece of the other model, which is `shape` in this one's space.
    fn against_piece(&mut self, piece: u32, shape: &Convex<'_, S>) -> Verdict {
        let model = self.model;
        let mut midphase = Midphase::among(self.cull_parts(model, shape, 1) & self.wanted[0]);
        while let Some((own_piece, own)) = midphase.next_shape(model, &shape.centre, shape.bound) {
            let verdict = self.try_layers(own_piece, &own, shape);
            self.count(
                |counters| match verdict {
                    Verdict::Not => &mut counters.layers,
                    Verdict::Certainly => &mut counters.vertices,
                    Verdict::Perhaps => &mut counters.exact,
                },
                1,
            );
            if verdict == Verdict::Not {
                continue;
            }
            if verdict == Verdict::Certainly || self.has(SKIP_EXACT) {
                return verdict;
            }
            let least = self.has(DEPTH).then_some(self.deepest.depth);
            if let Some((normal, depth)) = penetration(shape, &own, least, self.is_round) {
                if least.is_none() {
                    return Verdict::Certainly;
                }
                let normal = model.rotation.apply(normal);
                self.deepest = Overlap { depth, normal, pieces: [own_piece, piece] };
            }
        }
        Verdict::Not
    }

    /// What the layers of one of this model's pieces can tell, if it is a part and they are on.
    fn try_layers(&self, piece: u32, own: &Convex<'_, S>, other: &Convex<'_, S>) -> Verdict {
        if self.model.form != Form::Hulls || !self.has(LAYERS | VERTICES) {
            return Verdict::Perhaps;
        }
        let shapes = &self.model.model.shapes;
        let Some(part) = shapes.parts().get(piece as usize) else { return Verdict::Perhaps };
        let test = LayerTest {
            finds_misses: self.has(LAYERS),
            finds_hits: self.has(VERTICES),
            gives_up_early: self.has(DEPTH),
        };
        test.run(shapes, part, own, other)
    }

    fn count(&mut self, which: impl FnOnce(&mut Counters) -> &mut u32, pairs: u32) {
        if let Some(counters) = &mut self.counters {
            let counter = which(counters);
            *counter = counter.wrapping_add(pairs);
        }
    }
}
