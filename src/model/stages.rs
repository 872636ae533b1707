//! The stages of a test between two models' parts, cheapest first. Each looks at the parts,
//! whatever form the models were placed in.

use super::test::{ALONE, DEPTH, LAYERS, Relative, Test, VERTICES};
use super::{Contact, Form, MARGIN, Placed};
use crate::math::simd::highest;
use crate::math::{Arithmetic, Dir, Point, Rotation, Scalar};
use crate::shape::Convex;

/// What a stage can tell of two things.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Verdict {
    /// They don't overlap.
    Not,
    /// It takes a later stage to tell.
    Perhaps,
    /// They overlap.
    Certainly,
}

/// *Not* if the outer ellipsoids are seen to be apart, and *certainly* if the inner ones meet.
pub fn ellipsoids<S: Scalar>(a: &Placed<'_, S>, b: &Placed<'_, S>) -> Verdict {
    relative(a, b).map_or(Verdict::Not, |relative| compare_ellipsoids(a, b, &relative, true))
}

/// The parts of each model, as a bit for each, that its tree can't divide from the other's box.
pub fn near_parts<S: Scalar>(a: &Placed<'_, S>, b: &Placed<'_, S>) -> [u32; 2] {
    let (a, b) = (&hulls(a), &hulls(b));
    [(a, b), (b, a)].map(|(one, other)| {
        relative(one, other).map_or(0, |(rotation, offset)| {
            let mut outline = other.outline();
            outline.place(&rotation, &offset);
            one.parts_near(Some(&outline))
        })
    })
}

/// *Not* if a plane in the layers of a part of `a` is seen to divide it from a part of `b`, and
/// otherwise *perhaps*. A part that doesn't exist overlaps nothing.
pub fn layers<S: Scalar>(a: &Placed<'_, S>, b: &Placed<'_, S>, parts: [usize; 2]) -> Verdict {
    stage(&hulls(a), &hulls(b), parts.map(only), LAYERS)
}

/// *Certainly* if a vertex of a part of `b` is seen to be behind every plane of a part of `a`, and
/// otherwise *perhaps*: parts can cross edge through edge.
pub fn vertices<S: Scalar>(a: &Placed<'_, S>, b: &Placed<'_, S>, parts: [usize; 2]) -> Verdict {
    stage(&hulls(a), &hulls(b), parts.map(only), VERTICES)
}

/// The exact test of a part of `a` against a part of `b`.
pub fn part_contact<S: Scalar>(
    a: &Placed<'_, S>,
    b: &Placed<'_, S>,
    parts: [usize; 2],
) -> Option<Contact<S>> {
    let (a, b) = (&hulls(a), &hulls(b));
    let mut test = Test::new(a, DEPTH, None);
    test.unwanted = parts.map(|part| !only(part));
    test.against_model(b);
    test.touch().map(|touch| Contact::between(a, b, &touch))
}

/// What one stage can tell of a set of the parts of each of two models in that form.
pub(crate) fn stage<S: Arithmetic>(
    a: &Placed<'_, S>,
    b: &Placed<'_, S>,
    parts: [u32; 2],
    stage: u32,
) -> Verdict {
    let mut test = Test::new(a, stage | ALONE, None);
    test.unwanted = [!parts[0], !parts[1]];
    test.against_model(b)
}

fn relative<S: Arithmetic>(a: &Placed<'_, S>, b: &Placed<'_, S>) -> Option<Relative<S>> {
    let mut relative = (Rotation::UNSET, Point::ZERO);
    a.locate(b, &mut relative).then_some(relative)
}

fn hulls<'a, S: Arithmetic>(placed: &Placed<'a, S>) -> Placed<'a, S> {
    Placed { form: Form::Hulls, ..*placed }
}

/// The set of one part.
fn only(part: usize) -> u32 {
    if part < 32 { 1 << part } else { 0 }
}

/// The inner ellipsoids are looked at only if `certainly` is of use.
pub(super) fn compare_ellipsoids<S: Arithmetic>(
    a: &Placed<'_, S>,
    b: &Placed<'_, S>,
    relative: &Relative<S>,
    certainly: bool,
) -> Verdict {
    let (a, b) = (a.model.shapes.head, b.model.shapes.head);
    if a.outer.gap(&b.outer, relative, false) > S::from_raw(MARGIN) {
        Verdict::Not
    } else if certainly && a.inner.gap(&b.inner, relative, true) < S::ZERO {
        Verdict::Certainly
    } else {
        Verdict::Perhaps
    }
}

impl<S: Arithmetic> Test<'_, S> {
    /// Takes the vertex of `other` that faces a part down through the part's layers.
    ///
    /// Where a plane stops the vertex, the shape's deepest vertex under that plane takes its place.
    /// If that is stopped too, the plane divides them. A vertex that passes every layer is inside.
    pub(super) fn sift(&self, part: u32, own: &Convex<'_, S>, other: &Convex<'_, S>) -> Verdict {
        let shapes = &self.model.model.shapes;
        let Some(part) = shapes.parts().get(part as usize) else { return Verdict::Perhaps };
        if self.has(LAYERS) && !other.may_meet(own.centre, own.bound + MARGIN) {
            return Verdict::Not;
        }
        let mut vertex = other.support(own.way_from(other));
        let (mut height, outside) = (0, other.radius + MARGIN);
        for layer in &part.layers {
            let Some(plane) = &highest(shapes.planes(layer), &vertex.metres::<S>()) else {
                continue;
            };
            height = height_over(&vertex, plane);
            if height > outside {
                vertex = other.support(-plane.0);
                if self.has(LAYERS) && height_over(&vertex, plane) > outside {
                    return Verdict::Not;
                }
            } else if self.has(DEPTH) {
                // A hit would save nothing, and a miss has become too unlikely to look for.
                return Verdict::Perhaps;
            }
        }
        let is_inside = height < -(own.radius + MARGIN);
        if is_inside && self.has(VERTICES) { Verdict::Certainly } else { Verdict::Perhaps }
    }
}

/// How far a point is before a plane.
fn height_over<S: Arithmetic>(point: &Point, (normal, offset): &(Dir<S>, S)) -> i32 {
    (point.height::<S>(*normal) - *offset).to_raw()
}
