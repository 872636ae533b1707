//! The test of one model against others: the stages in order, and the exact test for what they
//! leave. It works in that model's space, a pair of pieces at a time.

use super::stages::compare_ellipsoids;
use super::{Counters, Form, MARGIN, Midphase, Placed, Verdict};
use crate::math::{Aabb, Arithmetic, Dir, Point, Rotation, Vec3};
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
pub(super) const ALONE: u32 = 64;
/// The model is one part of over [`ROUND_FACES`] faces, and the other is of parts too.
const ROUND: u32 = 128;

/// A part with more faces is near enough to its ellipsoids that its layers settle what those leave
/// at more cost than the exact test does.
const ROUND_FACES: u32 = 32;

/// The rotation and then the offset that take a second model into the space of a first.
pub(super) type Relative<S> = (Rotation<S>, Point);

/// A [`Contact`](super::Contact) with its normal at full precision.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch<S: Arithmetic> {
    pub depth: S,
    /// In the world, toward the second.
    pub normal: Dir<S>,
    pub pieces: [u32; 2],
}

pub(crate) struct Test<'t, S: Arithmetic> {
    /// All zeros until an overlap is found.
    pub deepest: Touch<S>,
    pub(super) model: &'t Placed<'t, S>,
    mode: u32,
    counters: Option<&'t mut Counters>,
    /// The parts of each model that are not looked at.
    pub(super) unwanted: [u32; 2],
}

impl<'t, S: Arithmetic> Test<'t, S> {
    pub fn new(model: &'t Placed<'t, S>, mode: u32, counters: Option<&'t mut Counters>) -> Self {
        let deepest = Touch { depth: S::ZERO, normal: Vec3::ZERO, pieces: [0; 2] };
        Self { deepest, model, mode, counters, unwanted: [0; 2] }
    }

    /// The deepest overlap so far.
    pub fn touch(&self) -> Option<Touch<S>> {
        (self.deepest.depth > S::ZERO).then_some(self.deepest)
    }

    pub(super) fn has(&self, bits: u32) -> bool {
        self.mode & bits != 0
    }

    /// *Certainly* as soon as an overlap is found and its depth is not wanted.
    pub fn against_model(&mut self, other: &Placed<'_, S>) -> Verdict {
        let relative = &mut (Rotation::UNSET, Point::ZERO);
        if !self.model.locate(other, relative) {
            return Verdict::Not;
        }
        if self.model.form == Form::Hulls && other.form == Form::Hulls {
            if matches!(self.model.model.shapes.parts(), [part] if part.face_count.get() > ROUND_FACES)
            {
                self.mode |= ROUND;
            }
            if self.has(ELLIPSOIDS) {
                let verdict = compare_ellipsoids(self.model, other, relative, !self.has(DEPTH));
                if verdict != Verdict::Perhaps {
                    self.count(|counters| &mut counters.ellipsoids, 1);
                    return verdict;
                }
                if self.has(ROUND) {
                    self.mode &= !(LAYERS | VERTICES);
                    if let Some(verdict) = self.guess(other, relative) {
                        return verdict;
                    }
                }
            }
        }
        let (mut midphase, mut shape) = (Midphase::NONE, Convex::POINT);
        let mut near = (Point::ZERO, 0);
        midphase.parts = self.near_parts(other, &mut near) & !self.unwanted[1];
        // A large build spares its own tree the pieces that are clear of its spheres' box.
        let is_spheres = !cfg!(jostle_small) && self.model.form == Form::Spheres;
        let bounds = if is_spheres { Some(self.model.local_bounds()) } else { None };
        while let Some(piece) = midphase.next_shape(other, &near.0, near.1, &mut shape) {
            shape.place(&relative.0, &relative.1);
            if let Some(own) = &bounds
                && !own.overlaps(&Aabb::cube(&shape.centre, shape.bound))
            {
                continue;
            }
            let verdict = self.against_piece(piece, &shape);
            if verdict != Verdict::Not {
                return verdict;
            }
        }
        Verdict::Not
    }

    /// A short cut to the exact test's yes or no, where the other is one part too.
    fn guess(&mut self, other: &Placed<'_, S>, relative: &Relative<S>) -> Option<Verdict> {
        if cfg!(jostle_small) || !S::IS_FLOAT || self.has(DEPTH | ALONE) {
            return None;
        }
        let (own, theirs) = (&self.model.model.shapes, &other.model.shapes);
        let ([own_part], [part]) = (own.parts(), theirs.parts()) else { return None };
        let mut shape = theirs.hull(part);
        shape.place(&relative.0, &relative.1);
        let overlaps = guess_overlap(&shape, &own.hull(own_part), MARGIN)?;
        self.count(|counters| &mut counters.exact, 1);
        Some(if overlaps { Verdict::Certainly } else { Verdict::Not })
    }

    /// The parts of the other that may meet this model's box. It also gives the ball around that
    /// box, in the other's space.
    fn near_parts(&mut self, other: &Placed<'_, S>, ball: &mut (Point, i32)) -> u32 {
        if !cfg!(jostle_small) && other.parts_near(None) == 1 {
            return 1;
        }
        let (mut relative, mut outline) = ((Rotation::UNSET, Point::ZERO), self.model.outline());
        if !other.locate(self.model, &mut relative) {
            return 0;
        }
        outline.place(&relative.0, &relative.1);
        *ball = (outline.centre, outline.bound);
        self.sort(other, &outline, self.model.parts_near(None))
    }

    /// The parts that a model's tree leaves. Each that it drops is counted against all `others`,
    /// which are the lowest bits.
    fn sort(&mut self, model: &Placed<'_, S>, probe: &Convex<'_, S>, others: u32) -> u32 {
        let near = model.parts_near(self.has(TREE).then_some(probe));
        let dropped = model.parts_near(None) & !near;
        self.count(|counters| &mut counters.tree, dropped.count_ones() * others.trailing_ones());
        near
    }

    fn against_piece(&mut self, piece: u32, shape: &Convex<'_, S>) -> Verdict {
        let (model, mut midphase, mut own) = (self.model, Midphase::NONE, Convex::POINT);
        midphase.parts = self.sort(model, shape, 1) & !self.unwanted[0];
        while let Some(own_piece) = midphase.next_shape(model, &shape.centre, shape.bound, &mut own)
        {
            let mut verdict = Verdict::Perhaps;
            if model.form == Form::Hulls && self.has(LAYERS | VERTICES) {
                verdict = self.sift(own_piece, &own, shape);
            }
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
            if verdict == Verdict::Certainly || self.has(ALONE) {
                return verdict;
            }
            let least = self.has(DEPTH).then_some(self.deepest.depth);
            if let Some((normal, depth)) = &penetration(shape, &own, least, self.has(ROUND)) {
                if least.is_none() {
                    return Verdict::Certainly;
                }
                let normal = model.rotation.apply(*normal);
                self.deepest = Touch { depth: *depth, normal, pieces: [own_piece, piece] };
            }
        }
        Verdict::Not
    }

    fn count(&mut self, which: impl FnOnce(&mut Counters) -> &mut u32, pairs: u32) {
        if let Some(counters) = &mut self.counters {
            let counter = which(counters);
            *counter = counter.wrapping_add(pairs);
        }
    }
}

impl<S: Arithmetic> Placed<'_, S> {
    /// Gives where another model is in its space. False if it is too far away for any two models to
    /// touch.
    pub(super) fn locate(
        &self,
        other: &Placed<'_, S>,
        (rotation, offset): &mut Relative<S>,
    ) -> bool {
        *offset = other.position;
        rotation.set_between(&self.rotation, &other.rotation);
        self.take_in(offset)
    }
}
