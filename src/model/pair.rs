//! One model against another: the stages in order, and the exact test for what they leave.

use super::pieces::Pieces;
use super::placed::place;
use super::stages::{Relative, sift};
use super::{Form, Piece, Placed, Verdict, spheres};
use crate::asset::model::{MAX_RADIUS, PartRecord};
use crate::math::{Arithmetic, Dir, Point, Scalar, Vec3};
use crate::shape::{Convex, overlaps, penetration};
use crate::status::Error;

/// Which stages run before the exact test. All do by default, and none changes a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Stages {
    /// The rooms of a level. Only a world uses it.
    pub rooms: bool,
    /// The outer and inner ellipsoids of two models.
    pub ellipsoids: bool,
    /// The tree over each model's parts.
    pub tree: bool,
    /// The sphere and the nested layers around each part.
    pub layers: bool,
    /// Vertices against planes. It gives no depth, so only [`overlap`] uses it.
    pub vertices: bool,
}

impl Default for Stages {
    fn default() -> Self {
        Self { rooms: true, ellipsoids: true, tree: true, layers: true, vertices: true }
    }
}

/// How many pairs each stage settled. Tests add to the counts, which wrap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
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

impl Counters {
    pub(crate) const ZERO: Self =
        Self { rooms: 0, ellipsoids: 0, tree: 0, layers: 0, vertices: 0, exact: 0 };
}

/// The deepest overlap between a piece of one thing and a piece of another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Contact<S> {
    /// The way to push the second, of length one.
    pub normal: Vec3<S>,
    /// The shortest push that parts those two pieces.
    pub depth: S,
    /// The piece of the first, and that of the second.
    pub pieces: [Piece; 2],
}

/// Whether two models overlap, in any two forms.
pub fn overlap<S: Scalar>(
    a: &Placed<'_, S>,
    b: &Placed<'_, S>,
    stages: Stages,
    counters: Option<&mut Counters>,
) -> bool {
    a.overlaps(b, stages, counters.unwrap_or(&mut Counters::default()))
}

/// How two models overlap, in any two forms.
pub fn contact<S: Scalar>(
    a: &Placed<'_, S>,
    b: &Placed<'_, S>,
    stages: Stages,
    counters: Option<&mut Counters>,
) -> Option<Contact<S>> {
    let mut spare = Counters::default();
    let mut test = Test::new(a, true, stages, counters.unwrap_or(&mut spare));
    test.against_model(b);
    test.deepest.map(|touch| touch.seen_by(a))
}

/// How a sphere of up to 1,024 m radius overlaps a model. Its own piece is given as part 0.
pub fn sphere_contact<S: Scalar>(
    model: &Placed<'_, S>,
    centre: Vec3<S>,
    radius: S,
) -> Result<Option<Contact<S>>, Error> {
    let radius = radius.checked_raw(MAX_RADIUS).filter(|&raw| raw >= 0).ok_or(Error::OutOfRange)?;
    let touch = model.touch_shape(&Convex::sphere(Point::ZERO, radius), place(centre)?);
    Ok(touch.map(Touch::to_contact))
}

/// A [`Contact`] with its normal at full precision.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch<S: Arithmetic> {
    pub normal: Dir<S>,
    pub depth: S,
    pub pieces: [Piece; 2],
}

impl<S: Arithmetic> Touch<S> {
    /// The contact in the world, of a touch in the space of `first`.
    pub(super) fn seen_by(self, first: &Placed<'_, S>) -> Contact<S> {
        self.turned_by(first).to_contact()
    }

    fn turned_by(self, first: &Placed<'_, S>) -> Self {
        Self { normal: first.rotation.apply(self.normal), ..self }
    }

    fn to_contact(self) -> Contact<S> {
        Contact { normal: self.normal.map(S::from_unit), depth: self.depth, pieces: self.pieces }
    }
}

impl<S: Arithmetic> Placed<'_, S> {
    #[inline]
    fn only_part(&self) -> Option<&PartRecord> {
        let [part] = self.model.shapes.parts() else { return None };
        (self.form == Form::Hulls).then_some(part)
    }

    /// Whether it overlaps another model.
    #[inline]
    pub(crate) fn overlaps(
        &self,
        other: &Placed<'_, S>,
        stages: Stages,
        counters: &mut Counters,
    ) -> bool {
        Test::new(self, false, stages, counters).against_model(other)
    }

    /// Its deepest overlap with another model. The normal is in the world, toward the other.
    pub(crate) fn touch(
        &self,
        other: &Placed<'_, S>,
        stages: Stages,
        counters: &mut Counters,
    ) -> Option<Touch<S>> {
        let mut test = Test::new(self, true, stages, counters);
        test.against_model(other);
        test.deepest.map(|touch| touch.turned_by(self))
    }

    /// The same for a shape that has not been turned, and is given about a place in the world.
    pub(crate) fn touch_shape(&self, shape: &Convex<'_, S>, origin: Point) -> Option<Touch<S>> {
        let (inverse, mut counters) = (self.rotation.inverse(), Counters::default());
        let mut test = Test::new(self, true, Stages::default(), &mut counters);
        test.against_piece(Piece::Part(0), &shape.placed(&inverse, self.in_model(origin)?));
        test.deepest.map(|touch| touch.turned_by(self))
    }
}

/// A test of one model against others' pieces, in that model's space.
struct Test<'t, S: Arithmetic> {
    model: &'t Placed<'t, S>,
    wants_depth: bool,
    stages: Stages,
    counters: &'t mut Counters,
    deepest: Option<Touch<S>>,
}

impl<'t, S: Arithmetic> Test<'t, S> {
    #[inline]
    fn new(
        model: &'t Placed<'t, S>,
        wants_depth: bool,
        stages: Stages,
        counters: &'t mut Counters,
    ) -> Self {
        Self { model, wants_depth, stages, counters, deepest: None }
    }

    /// True as soon as an overlap is found and its depth is not wanted.
    #[inline(never)]
    fn against_model(&mut self, other: &Placed<'_, S>) -> bool {
        let Some(relative) = Relative::new(self.model, other) else { return false };
        match (self.model.form, other.form) {
            (Form::Spheres, Form::Spheres) => {
                self.deepest = spheres::deepest(self.model, other, &relative, self.wants_depth);
                return self.deepest.is_some();
            }
            (Form::Hulls, Form::Hulls) if self.stages.ellipsoids => {
                let verdict = relative.ellipsoids(self.model, other, !self.wants_depth);
                if verdict != Verdict::Perhaps {
                    count(&mut self.counters.ellipsoids, 1);
                    return verdict == Verdict::Certainly;
                }
            }
            _ => {}
        }
        match (self.model.only_part(), other.only_part()) {
            (Some(own), Some(part)) => self.against_part([own, part], other, &relative),
            _ => self.against_pieces(other, &relative),
        }
    }

    /// Models of one part each need no search for pieces.
    #[inline(never)]
    fn against_part(
        &mut self,
        [own, part]: [&PartRecord; 2],
        other: &Placed<'_, S>,
        relative: &Relative<S>,
    ) -> bool {
        let shape = relative.place(other.model.shapes.hull(part));
        self.pair(&[Piece::Part(0); 2], &self.model.model.shapes.hull(own), &shape)
    }

    #[inline(never)]
    fn against_pieces(&mut self, other: &Placed<'_, S>, relative: &Relative<S>) -> bool {
        let inverse = relative.rotation.inverse();
        let probe = self.model.outline().moved(-relative.offset).placed(&inverse, Point::ZERO);
        let mut pieces = Pieces::new(other, &probe, self.stages.tree);
        if other.form == Form::Hulls && self.model.form == Form::Hulls {
            let dropped = (other.model.shapes.all_parts() & !pieces.parts).count_ones();
            count(
                &mut self.counters.tree,
                dropped * self.model.model.shapes.all_parts().count_ones(),
            );
        }
        while let Some((piece, shape)) = pieces.next(other, &probe) {
            if self.against_piece(piece, &relative.place(shape)) {
                return true;
            }
        }
        false
    }

    #[inline(never)]
    fn against_piece(&mut self, piece: Piece, shape: &Convex<'_, S>) -> bool {
        let mut pieces = Pieces::new(self.model, shape, self.stages.tree);
        if self.model.form == Form::Hulls {
            let dropped = self.model.model.shapes.all_parts() & !pieces.parts;
            count(&mut self.counters.tree, dropped.count_ones());
        }
        while let Some((own, own_shape)) = pieces.next(self.model, shape) {
            if self.pair(&[own, piece], &own_shape, shape) {
                return true;
            }
        }
        false
    }

    #[inline(never)]
    fn pair(&mut self, pieces: &[Piece; 2], own: &Convex<'_, S>, shape: &Convex<'_, S>) -> bool {
        match self.sift(pieces[0], shape) {
            Verdict::Not => count(&mut self.counters.layers, 1),
            Verdict::Certainly => {
                count(&mut self.counters.vertices, 1);
                return true;
            }
            Verdict::Perhaps => {
                count(&mut self.counters.exact, 1);
                if !self.wants_depth {
                    return overlaps(shape, own);
                }
                let least = self.deepest.map_or(S::ZERO, |touch| touch.depth);
                if let Some((normal, depth)) = penetration(shape, own, least) {
                    self.deepest = Some(Touch { normal, depth, pieces: *pieces });
                }
            }
        }
        false
    }

    #[inline]
    fn sift(&self, own: Piece, shape: &Convex<'_, S>) -> Verdict {
        let (misses, hits) = (self.stages.layers, self.stages.vertices && !self.wants_depth);
        let shapes = &self.model.model.shapes;
        if let Piece::Part(index) = own
            && let Some(part) = shapes.parts().get(usize::from(index))
            && (misses || hits)
        {
            return sift(shapes, part, shape, misses, hits);
        }
        Verdict::Perhaps
    }
}

#[inline]
fn count(counter: &mut u32, pairs: u32) {
    *counter = counter.wrapping_add(pairs);
}
