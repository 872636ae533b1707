//! The stages of a test between two models' parts, cheapest first. Each looks at the parts,
//! whatever form the models were placed in.

use super::pair::Contact;
use super::placed::{Form, Placed};
use super::test::{DEPTH, LAYERS, SKIP_EXACT, Test, VERTICES};
use super::verdict::{Verdict, compare_ellipsoids};
use crate::math::{Arithmetic, Scalar};

/// *Not* if the outer ellipsoids are seen to be apart, and *certainly* if the inner ones meet.
pub fn ellipsoids<S: Scalar>(a: &Placed<'_, S>, b: &Placed<'_, S>) -> Verdict {
    a.locate(b).map_or(Verdict::Not, |relative| compare_ellipsoids(a, b, &relative, true))
}

/// The parts of each model, as a bit for each, that its tree can't divide from the other's box.
pub fn near_parts<S: Scalar>(a: &Placed<'_, S>, b: &Placed<'_, S>) -> [u32; 2] {
    let (a, b) = (&hulls(a), &hulls(b));
    [(a, b), (b, a)].map(|(one, other)| {
        one.locate(other).map_or(0, |relative| {
            let mut outline = other.outline();
            relative.place(&mut outline);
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
    test.wanted = parts.map(only);
    test.against_model(b);
    test.overlap().map(|overlap| Contact::between(a, b, &overlap))
}

/// What one stage can tell of a set of the parts of each of two models in that form.
pub(crate) fn stage<S: Arithmetic>(
    a: &Placed<'_, S>,
    b: &Placed<'_, S>,
    parts: [u32; 2],
    stage: u32,
) -> Verdict {
    let mut test = Test::new(a, stage | SKIP_EXACT, None);
    test.wanted = parts;
    test.against_model(b)
}

fn hulls<'a, S: Arithmetic>(placed: &Placed<'a, S>) -> Placed<'a, S> {
    Placed { form: Form::Hulls, ..*placed }
}

/// The set of one part.
fn only(part: usize) -> u32 {
    if part < 32 { 1 << part } else { 0 }
}
