//! The test of one model against others: the stages in order, and the exact test for what they
//! leave. It works in that model's space, a pair of pieces at a time.

use super::stages::compare_ellipsoids;
use super::{Counters, Form, MARGIN, Placed, Sieve, Verdict};
use crate::math::{Arithmetic, Dir, Point, Rotation, Vec3};
use crate::shape::{Convex, overlaps, penetration};

// The bits of a mode: first the stages that are on.
pub(crate) const ROOMS: u32 = 1;
pub(super) const ELLIPSOIDS: u32 = 2;
pub(super) const TREE: u32 = 4;
pub(super) const LAYERS: u32 = 8;
pub(super) const VERTICES: u32 = 16;
/// The deepest overlap is wanted, and not just whether there is one.
pub(crate) const DEPTH: u32 = 32;
/// The exact test is counted, and not run.
pub(super) const ALONE: u32 = 64;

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
    /// The parts of each model that are looked at.
    pub(super) wanted: [u32; 2],
}

impl<'t, S: Arithmetic> Test<'t, S> {
    #[inline]
    pub fn new(model: &'t Placed<'t, S>, mode: u32, counters: Option<&'t mut Counters>) -> Self {
        let deepest = Touch { depth: S::ZERO, normal: Vec3::ZERO, pieces: [0; 2] };
        Self { deepest, model, mode, counters, wanted: [u32::MAX; 2] }
    }

    /// The deepest overlap so far.
    #[inline(always)]
    pub fn touch(&self) -> Option<Touch<S>> {
        (self.deepest.depth > S::ZERO).then_some(self.deepest)
    }

    #[inline(always)]
    pub(super) fn has(&self, bits: u32) -> bool {
        self.mode & bits != 0
    }

    /// True as soon as an overlap is found and its depth is not wanted.
    #[inline(never)]
    pub fn against_model(&mut self, other: &Placed<'_, S>) -> bool {
        let Some(relative) = &self.model.relative(other) else { return false };
        if self.has(ELLIPSOIDS) && self.model.form == Form::Hulls && other.form == Form::Hulls {
            let verdict = compare_ellipsoids(self.model, other, relative, !self.has(DEPTH));
            if verdict != Verdict::Perhaps {
                self.count(|counters| &mut counters.ellipsoids, 1);
                return verdict == Verdict::Certainly;
            }
        }
        let (mut sieve, mut shape) = (Sieve::NONE, Convex::POINT);
        let (centre, radius) = self.near_pieces(other, &mut sieve.parts);
        while let Some(piece) = sieve.next(other, &centre, radius) {
            other.fill(piece, &mut shape);
            if other.form != Form::Triangles || shape.may_meet(centre, radius + MARGIN) {
                shape.place(&relative.0, &relative.1);
                if self.against_piece(piece, &shape) {
                    return true;
                }
            }
        }
        false
    }

    /// Gives the parts of the other that may meet this model's box, and the ball around that box in
    /// the other's space.
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    fn near_pieces(&mut self, other: &Placed<'_, S>, parts: &mut u32) -> (Point, i32) {
        let all = other.parts_near(None);
        if !cfg!(jostle_small) && all == 1 {
            *parts = all & self.wanted[1];
            return (Point::ZERO, 0);
        }
        let Some((rotation, offset)) = &other.relative(self.model) else { return (Point::ZERO, 0) };
        let mut outline = self.model.outline();
        outline.place(rotation, offset);
        let own = self.model.parts_near(None).count_ones();
        *parts = self.sort(other, &outline, own) & self.wanted[1];
        (outline.centre, outline.bound)
    }

    /// The parts that a model's tree leaves. Each that it drops counts as `pairs`.
    #[inline]
    fn sort(&mut self, model: &Placed<'_, S>, probe: &Convex<'_, S>, pairs: u32) -> u32 {
        let near = model.parts_near(self.has(TREE).then_some(probe));
        self.count(
            |counters| &mut counters.tree,
            (model.parts_near(None) & !near).count_ones() * pairs,
        );
        near
    }

    #[inline(never)]
    pub(super) fn against_piece(&mut self, piece: u32, shape: &Convex<'_, S>) -> bool {
        let (model, mut own) = (self.model, Convex::POINT);
        let mut sieve = Sieve { parts: self.sort(model, shape, 1) & self.wanted[0], ..Sieve::NONE };
        while let Some(own_piece) = sieve.next(model, &shape.centre, shape.bound) {
            model.fill(own_piece, &mut own);
            let verdict = match model.form {
                Form::Hulls if self.has(LAYERS | VERTICES) => self.sift(own_piece, &own, shape),
                Form::Triangles if !own.may_meet(shape.centre, shape.bound + MARGIN) => continue,
                _ => Verdict::Perhaps,
            };
            self.count(
                |counters| match verdict {
                    Verdict::Not => &mut counters.layers,
                    Verdict::Certainly => &mut counters.vertices,
                    Verdict::Perhaps => &mut counters.exact,
                },
                1,
            );
            match verdict {
                Verdict::Certainly => return true,
                Verdict::Perhaps if self.has(DEPTH) => {
                    if let Some((normal, depth)) = penetration(shape, &own, self.deepest.depth) {
                        let normal = model.rotation.apply(normal);
                        self.deepest = Touch { depth, normal, pieces: [own_piece, piece] };
                    }
                }
                Verdict::Perhaps if !self.has(ALONE) && overlaps(shape, &own) => return true,
                _ => {}
            }
        }
        false
    }

    #[inline(always)]
    fn count(&mut self, which: impl FnOnce(&mut Counters) -> &mut u32, pairs: u32) {
        if let Some(counters) = &mut self.counters {
            let counter = which(counters);
            *counter = counter.wrapping_add(pairs);
        }
    }
}

impl<S: Arithmetic> Placed<'_, S> {
    /// Where another model is in its space, unless it is too far away for any two models to touch.
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    pub(super) fn relative(&self, other: &Placed<'_, S>) -> Option<Relative<S>> {
        let offset = self.in_model(&other.position)?;
        Some((self.rotation.inverse().after(&other.rotation), offset))
    }
}
