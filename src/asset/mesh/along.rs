//! Finding the triangles along a beam, nearer ones first, through a tree of boxes over the chunks.

use bytemuck::{Pod, Zeroable};

use super::{Chunk, Facet, Mesh};
use crate::asset::record;
#[cfg(jostle_lanes)]
use crate::math::lanes;
use crate::math::lanes::{Beam, COARSE_MAX, FINE_MAX, Piercer, TreeBoxes};
use crate::math::{Arithmetic, U32};

/// The most nodes above a chunk.
pub const MAX_DEPTH: usize = 7;
/// The offset in a lane that has no child, and of the tree of a level of triggers alone.
pub const NO_CHILD: u32 = u32::MAX;

/// Up to eight nodes or chunks. Nodes lie before the chunks, which are in depth-first order.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Node {
    /// The box of each child, in the mesh's frame.
    pub boxes: TreeBoxes,
    /// The offset of each, or [`NO_CHILD`]. The first lane has one.
    pub children: [U32; 8],
}

const _: () = assert!(size_of::<Node>() == 224);

/// Takes a triangle and the distance past which no more are wanted, and gives that anew. A negative
/// distance ends the search.
pub type BeamVisitor<'v, S> = dyn FnMut(&Facet, S) -> S + 'v;

impl<'a> Mesh<'a> {
    /// Visits, once each, the triangles that `mask` meets and whose boxes the beam meets within
    /// `limit`. Their corners are given as offsets from the beam's origin. Gives the limit as
    /// the visitor left it.
    #[inline(never)]
    pub fn along<S: Arithmetic>(
        &self,
        beam: &Beam<S>,
        limit: S,
        mask: u16,
        visit: &mut BeamVisitor<'_, S>,
    ) -> S {
        #[cfg(jostle_lanes)]
        if S::IS_FLOAT {
            return self.slots_along(&lanes::Fork::new(beam), limit, |chunk, slots, mut limit| {
                self.read_slots(chunk, slots, beam.origin, mask, |facet| {
                    limit = visit(facet, limit)
                });
                limit
            });
        }
        let mut facet = Facet::NONE;
        // A chunk's boxes are all held to the limit that it was entered with, as lanes hold them.
        self.chunks_along(beam, limit, |chunk, before| {
            let slabs = &beam.slabs(&chunk.head.frame, FINE_MAX);
            let (corner, mut limit, mut slot) = (chunk.seen_from(beam.origin), before, 0);
            while let Some(group) = chunk.groups.get(slot / 8) {
                if slot % 8 == 0 && !beam.meets(slabs, &chunk.head.boxes, slot / 8, before) {
                    slot += 7;
                } else if beam.meets(slabs, &group.boxes, slot, before)
                    && self.read(chunk, slot, &corner, mask, &mut facet)
                {
                    limit = visit(&facet, limit);
                }
                slot += 1;
            }
            limit
        })
    }

    /// The same, but the visitor takes a chunk, and a bit for each slot whose box is met.
    #[cfg(jostle_lanes)]
    #[inline(always)]
    pub(crate) fn slots_along<S: Arithmetic>(
        &self,
        fork: &lanes::Fork,
        limit: S,
        mut visit: impl FnMut(&Chunk<'_>, u64, S) -> S,
    ) -> S {
        #[inline(never)]
        fn slots<S: Arithmetic>(fork: &lanes::Fork, chunk: &Chunk<'_>, limit: S) -> u64 {
            let slabs = &Piercer::<S>::slabs(fork, &chunk.head.frame, FINE_MAX);
            chunk.slots(
                #[inline(always)]
                |boxes| fork.meets(slabs, boxes, limit),
            )
        }
        self.chunks_along(
            fork,
            limit,
            #[inline(always)]
            |chunk, limit| match slots(fork, chunk, limit) {
                0 => limit,
                slots => visit(chunk, slots, limit),
            },
        )
    }

    /// The same for whole chunks. Those of one node are visited in the order that they are entered.
    #[inline(always)]
    fn chunks_along<S: Arithmetic, P: Piercer<S>>(
        &self,
        beam: &P,
        mut limit: S,
        mut visit: impl FnMut(&Chunk<'_>, S) -> S,
    ) -> S {
        let mut path = heapless::Vec::<(&Node, P::Pierced), MAX_DEPTH>::new();
        let (mut at, slabs) = (self.head.tree_at.get(), &beam.slabs(&self.head.frame, COARSE_MAX));
        // Only damaged bytes that were trusted could use this up.
        for _ in 0..self.words.len() {
            if let Some(node) = self.node(at) {
                let mut pierced = Zeroable::zeroed();
                if cfg!(jostle_small) {
                    // In place, since a copy of it would take flash and stack.
                    if path.push((node, pierced)).is_ok()
                        && let Some((_, pierced)) = path.last_mut()
                    {
                        beam.pierce(slabs, &node.boxes, pierced);
                    }
                } else {
                    beam.pierce(slabs, &node.boxes, &mut pierced);
                    if let Some(lane) = beam.take_nearest(&mut pierced, limit) {
                        // Without a branch, which could not be predicted.
                        let depth = path.len() + usize::from(beam.may_have_more(&pierced, limit));
                        path.push((node, pierced)).ok();
                        path.truncate(depth);
                        at = node.children[lane % 8].get();
                        continue;
                    }
                }
            } else if let Some(chunk) = &self.chunk(at) {
                limit = visit(chunk, limit);
            }
            at = loop {
                let Some((node, pierced)) = path.last_mut() else { return limit };
                match beam.take_nearest(pierced, limit) {
                    Some(lane) => {
                        let (at, is_done) =
                            (node.children[lane % 8].get(), !beam.may_have_more(pierced, limit));
                        path.truncate(path.len() - usize::from(is_done));
                        break at;
                    }
                    None => _ = path.pop(),
                }
            };
        }
        limit
    }

    /// The node at an offset, unless that is not before the chunks.
    #[inline(always)]
    pub(super) fn node(&self, at: u32) -> Option<&'a Node> {
        record(self.words.get(..self.head.chunks_at.get() as usize)?, at as usize)
    }
}
