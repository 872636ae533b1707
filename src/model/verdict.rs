//! The cheap tests that may settle a pair before the exact one: ellipsoids, and the layers of a
//! part.

use super::placed::{Placed, Relative};
use crate::asset::model::{PartRecord, Shapes};
use crate::math::simd::highest;
use crate::math::{Arithmetic, Dir, Point, micrometres};
use crate::shape::Convex;

/// A stage settles a pair only when it is right by this much, so that rounding never sets it
/// against the exact test.
pub(super) const MARGIN: i32 = micrometres(250);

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

/// What the ellipsoids of two models can tell. The inner ones are tried only if `wants_hit`.
pub(super) fn compare_ellipsoids<S: Arithmetic>(
    a: &Placed<'_, S>,
    b: &Placed<'_, S>,
    Relative { rotation, offset }: &Relative<S>,
    wants_hit: bool,
) -> Verdict {
    let (a, b) = (a.model.shapes.head, b.model.shapes.head);
    if a.outer.gap(&b.outer, rotation, *offset, false) > S::from_raw(MARGIN) {
        Verdict::Not
    } else if wants_hit && a.inner.gap(&b.inner, rotation, *offset, true) < S::ZERO {
        Verdict::Certainly
    } else {
        Verdict::Perhaps
    }
}

/// The test of a shape against the nested layers of planes around a part.
pub(super) struct LayerTest {
    /// Whether it may answer *not*.
    pub finds_misses: bool,
    /// Whether it may answer *certainly*.
    pub finds_hits: bool,
    /// Whether it gives up at the first layer that the vertex passes. When a depth is wanted, a hit
    /// would save nothing, and a miss has by then become too unlikely to look for.
    pub gives_up_early: bool,
}

impl LayerTest {
    /// Takes the vertex of `other` that faces a part, whose shape is `own`, down through the
    /// layers.
    ///
    /// Where a plane stops the vertex, the shape's deepest vertex under that plane takes its place.
    /// If that is stopped too, the plane divides them. A vertex that passes every layer is inside.
    pub fn run<S: Arithmetic>(
        &self,
        shapes: &Shapes<'_>,
        part: &PartRecord,
        own: &Convex<'_, S>,
        other: &Convex<'_, S>,
    ) -> Verdict {
        if self.finds_misses && !other.may_meet(own.centre, own.bound + MARGIN) {
            return Verdict::Not;
        }
        let mut vertex = other.support(own.way_from(other));
        let (mut height, outside) = (0, other.radius + MARGIN);
        for layer in &part.layers {
            let Some((normal, offset)) = highest(shapes.planes(layer), &vertex.metres::<S>())
            else {
                continue;
            };
            height = height_over(vertex, normal, offset);
            if height > outside {
                vertex = other.support(-normal);
                if self.finds_misses && height_over(vertex, normal, offset) > outside {
                    return Verdict::Not;
                }
            } else if self.gives_up_early {
                return Verdict::Perhaps;
            }
        }
        let is_inside = height < -(own.radius + MARGIN);
        if is_inside && self.finds_hits { Verdict::Certainly } else { Verdict::Perhaps }
    }
}

/// How far a point is in front of a plane.
fn height_over<S: Arithmetic>(point: Point, normal: Dir<S>, offset: S) -> i32 {
    (point.height::<S>(normal) - offset).to_raw()
}
