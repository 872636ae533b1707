//! The stages of a test between two models' parts, cheapest first. Each looks at the parts,
//! whatever form the models were placed in.

use super::pair::Touch;
use super::{Contact, MARGIN, Piece, Placed};
use crate::asset::model::{PartRecord, Shapes};
use crate::math::lanes::highest;
use crate::math::{Arithmetic, Point, Rotation, Scalar, Vec3};
use crate::shape::{Convex, EllipsoidPair, penetration};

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
    Relative::new(a, b).map_or(Verdict::Not, |relative| relative.ellipsoids(a, b, true))
}

/// The parts of each model, as a bit for each, that its tree can't divide from the other's box.
pub fn near_parts<S: Scalar>(a: &Placed<'_, S>, b: &Placed<'_, S>) -> [u32; 2] {
    [(a, b), (b, a)].map(|(one, other)| {
        Relative::new(one, other).map_or(0, |relative| {
            let outline = Convex::around(&other.model.shapes.part_bounds());
            one.model.shapes.parts_near(&relative.place(outline))
        })
    })
}

/// *Not* if a plane in the layers of a part of `a` is seen to divide it from a part of `b`, and
/// otherwise *perhaps*. A part that doesn't exist overlaps nothing.
pub fn layers<S: Scalar>(a: &Placed<'_, S>, b: &Placed<'_, S>, parts: [usize; 2]) -> Verdict {
    with_parts(a, b, parts, |part, other| sift(&a.model.shapes, part, other, true, false))
        .unwrap_or(Verdict::Not)
}

/// *Certainly* if a vertex of a part of `b` is seen to be behind every plane of a part of `a`, and
/// otherwise *perhaps*: parts can cross edge through edge.
pub fn vertices<S: Scalar>(a: &Placed<'_, S>, b: &Placed<'_, S>, parts: [usize; 2]) -> Verdict {
    with_parts(a, b, parts, |part, other| sift(&a.model.shapes, part, other, false, true))
        .unwrap_or(Verdict::Not)
}

/// The exact test of a part of `a` against a part of `b`.
pub fn part_contact<S: Scalar>(
    a: &Placed<'_, S>,
    b: &Placed<'_, S>,
    parts: [usize; 2],
) -> Option<Contact<S>> {
    let test =
        |part: &_, other: &Convex<'_, S>| penetration(other, &a.model.shapes.hull(part), S::ZERO);
    let (normal, depth) = with_parts(a, b, parts, test)??;
    Some(Touch { normal, depth, pieces: parts.map(|part| Piece::Part(part as u8)) }.seen_by(a))
}

fn with_parts<'a, S: Arithmetic, T>(
    a: &Placed<'a, S>,
    b: &Placed<'_, S>,
    [first, second]: [usize; 2],
    test: impl FnOnce(&'a PartRecord, &Convex<'_, S>) -> T,
) -> Option<T> {
    let (relative, shapes) = (Relative::new(a, b)?, &b.model.shapes);
    let other = relative.place(shapes.hull(shapes.parts().get(second)?));
    Some(test(a.model.shapes.parts().get(first)?, &other))
}

/// Where a second model is in the space of a first.
pub(super) struct Relative<S: Arithmetic> {
    pub rotation: Rotation<S>,
    pub offset: Point,
}

impl<S: Arithmetic> Relative<S> {
    /// None if they are too far apart for any two models to touch.
    #[inline]
    pub fn new(a: &Placed<'_, S>, b: &Placed<'_, S>) -> Option<Self> {
        let offset = a.in_model(b.position)?;
        Some(Self { rotation: a.rotation.inverse().after(&b.rotation), offset })
    }

    /// A shape of the second model, in the space of the first.
    #[inline]
    pub fn place<'s>(&'s self, shape: Convex<'s, S>) -> Convex<'s, S> {
        shape.placed(&self.rotation, self.offset)
    }

    /// The inner ellipsoids are looked at only if `certainly` is of use.
    #[inline]
    pub fn ellipsoids(&self, a: &Placed<'_, S>, b: &Placed<'_, S>, certainly: bool) -> Verdict {
        let (a, b) = (a.model.shapes.head, b.model.shapes.head);
        let pair = |a, b| EllipsoidPair::new(a, b, &self.rotation, self.offset);
        if pair(&a.outer, &b.outer).are_apart(S::from_raw(MARGIN)) {
            Verdict::Not
        } else if certainly && pair(&a.inner, &b.inner).meet() {
            Verdict::Certainly
        } else {
            Verdict::Perhaps
        }
    }
}

/// Takes the vertex of `other` that faces a part down through the part's layers.
///
/// Where a plane stops the vertex, the shape's deepest vertex under that plane takes its place. If
/// that is stopped too, the plane divides them. A vertex that passes every layer is inside.
#[inline(never)]
pub(super) fn sift<'a, S: Arithmetic>(
    shapes: &Shapes<'a>,
    part: &'a PartRecord,
    other: &Convex<'_, S>,
    misses: bool,
    hits: bool,
) -> Verdict {
    let (centre, rounding) = (Point::load(&part.centre), shapes.head.rounding.get());
    if misses && !other.may_meet(centre, part.bound.get() + rounding + MARGIN) {
        return Verdict::Not;
    }
    let inward = (centre - other.centre).metres::<S>().split().map_or(Vec3::UP, |(way, _)| way);
    let mut vertex = other.support(inward).metres::<S>();
    let (outside, inside) = (S::from_raw(other.radius + MARGIN), -S::from_raw(rounding + MARGIN));
    let mut is_inside = false;
    for planes in shapes.layers(part) {
        // A vertex this near the middle will show no miss.
        if !hits
            && is_inside
            && (vertex - centre.metres()).largest() < S::from_raw(part.bound.get() / 2)
        {
            break;
        }
        let Some((normal, offset)) = highest(planes, vertex) else { return Verdict::Perhaps };
        let height = vertex.along(normal) - offset;
        is_inside = height < inside;
        if height > outside {
            vertex = other.support(-normal).metres();
            if misses && vertex.along(normal) - offset > outside {
                return Verdict::Not;
            }
        }
    }
    if hits && is_inside { Verdict::Certainly } else { Verdict::Perhaps }
}
