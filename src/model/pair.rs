//! One model against another.

use super::pieces::Piece;
use super::placed::Placed;
use super::test::{Counters, DEPTH, ELLIPSOIDS, LAYERS, Overlap, ROOMS, TREE, Test, VERTICES};
use super::verdict::Verdict;
use crate::math::{Arithmetic, Scalar, Vec3};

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
        Self::from_bits(u32::MAX)
    }
}

impl Stages {
    /// A bit for each that is on, in their order.
    pub(crate) const fn bits(self) -> u32 {
        (self.rooms as u32 * ROOMS)
            | (self.ellipsoids as u32 * ELLIPSOIDS)
            | (self.tree as u32 * TREE)
            | (self.layers as u32 * LAYERS)
            | (self.vertices as u32 * VERTICES)
    }

    pub(crate) const fn from_bits(set: u32) -> Self {
        Self {
            rooms: set & ROOMS != 0,
            ellipsoids: set & ELLIPSOIDS != 0,
            tree: set & TREE != 0,
            layers: set & LAYERS != 0,
            vertices: set & VERTICES != 0,
        }
    }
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
    Test::new(a, stages.bits(), counters).against_model(b) == Verdict::Certainly
}

/// How two models overlap, in any two forms.
pub fn contact<S: Scalar>(
    a: &Placed<'_, S>,
    b: &Placed<'_, S>,
    stages: Stages,
    counters: Option<&mut Counters>,
) -> Option<Contact<S>> {
    let mut test = Test::new(a, stages.bits() | DEPTH, counters);
    test.against_model(b);
    test.overlap().map(|overlap| Contact::between(a, b, &overlap))
}

impl<S: Arithmetic> Contact<S> {
    pub(super) fn between(a: &Placed<'_, S>, b: &Placed<'_, S>, overlap: &Overlap<S>) -> Self {
        let pieces = [a.name(overlap.pieces[0]), b.name(overlap.pieces[1])];
        Self { normal: overlap.normal.map(S::from_unit), depth: overlap.depth, pieces }
    }
}
