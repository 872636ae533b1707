//! The tree over chunks that are in order. Each node has the next eight of the tier below, and the lowest
//! tier comes first.

use super::writer::Writer;
use crate::asset::mesh::{NO_CHILD, Node};
use crate::asset::words_for;
use crate::math::U32;
use crate::math::simd::{Codes, TreeBoxes};

const NODE_WORDS: usize = words_for::<Node>(1);

/// Where the nodes over some chunks lie.
#[derive(Clone, Copy)]
pub struct Tree {
    pub at: usize,
    pub chunks: usize,
}

impl Tree {
    /// The number of nodes in each tier.
    fn tiers(chunks: usize) -> impl Iterator<Item = usize> {
        let first = Some(chunks.div_ceil(8)).filter(|&count| count > 0);
        core::iter::successors(first, |&count| (count > 1).then_some(count.div_ceil(8)))
    }

    pub fn words(chunks: usize) -> usize {
        NODE_WORDS * Self::tiers(chunks).sum::<usize>()
    }

    /// Appends nodes that are yet to be given their chunks.
    pub fn reserve(chunks: usize, to: &mut Writer<'_>) -> Option<Self> {
        let (at, empty) =
            (to.end(), Node { boxes: TreeBoxes::EMPTY, children: [U32::new(NO_CHILD); 8] });
        to.reserve(Self::tiers(chunks).sum())?.fill(empty);
        Some(Self { at, chunks })
    }

    /// The offset of the root, which is last.
    pub fn root(self) -> U32 {
        U32::new(if self.chunks == 0 {
            NO_CHILD
        } else {
            (self.at + Self::words(self.chunks) - NODE_WORDS) as u32
        })
    }

    /// Gives a chunk its AABB, and has every node above it hold that.
    pub fn add(self, chunk: usize, codes: Codes, to: &mut Writer<'_>) -> Option<()> {
        let (mut tier, mut index, mut child) = (self.at, chunk, NO_CHILD);
        for count in Self::tiers(self.chunks) {
            let (at, lane) = (tier + index / 8 * NODE_WORDS, index % 8);
            let node = to.record::<Node>(at)?;
            let mut both = node.boxes.get(lane);
            both.as_flattened_mut()
                .iter_mut()
                .zip(codes.as_flattened())
                .for_each(|(old, &new)| *old = new.min(*old));
            node.boxes.set(lane, both);
            node.children[lane] = U32::new(child);
            (tier, index, child) = (tier + count * NODE_WORDS, index / 8, at as u32);
        }
        Some(())
    }

    /// The node that a chunk is a child of, in the lane of its index's last three bits.
    pub fn parent<'t>(self, chunk: usize, to: &'t mut Writer<'_>) -> Option<&'t mut Node> {
        to.record(self.at + chunk / 8 * NODE_WORDS)
    }

    /// The AABB that a chunk was given.
    pub fn codes(self, chunk: usize, to: &mut Writer<'_>) -> Option<Codes> {
        Some(self.parent(chunk, to)?.boxes.get(chunk % 8))
    }
}
