//! Finding the triangles along a beam, nearer ones first, through a tree of boxes over the chunks.

use bytemuck::Zeroable;

use crate::asset::mesh::{Chunk, MAX_DEPTH, Mesh, MeshTriangle, Node};
use crate::math::Arithmetic;
#[cfg(jostle_simd)]
use crate::math::simd;
use crate::math::simd::{COARSE_MAX, FINE_MAX, SlabTest, SweptBox};

/// Takes a triangle and the distance past which no more are wanted, and gives that anew. A negative
/// distance ends the search.
pub type CastVisitor<'v, S> = dyn FnMut(&MeshTriangle, S) -> S + 'v;

impl<'a> Mesh<'a> {
    /// Visits, once each, the triangles that `mask` meets and whose boxes the beam meets within
    /// `limit`. Their corners are given as offsets from the beam's origin. Gives the limit as
    /// the visitor left it.
    pub fn cast<S: Arithmetic>(
        &self,
        swept: &SweptBox<S>,
        limit: S,
        mask: u16,
        visit: &mut CastVisitor<'_, S>,
    ) -> S {
        #[cfg(jostle_simd)]
        if S::IS_FLOAT {
            return self.slots_along(
                &simd::SimdSlabTest::new(swept),
                limit,
                |chunk, slots, mut limit| {
                    self.read_slots(chunk, slots, swept.origin, mask, |facet| {
                        limit = visit(facet, limit)
                    });
                    limit
                },
            );
        }
        let mut facet = MeshTriangle::NONE;
        // A chunk's boxes are all held to the limit that it was entered with, as lanes hold them.
        self.chunks_along(swept, limit, |chunk, before| {
            let slabs = &swept.slabs(&chunk.head.frame, FINE_MAX);
            let (corner, mut limit, mut slot) = (chunk.seen_from(swept.origin), before, 0);
            while let Some(group) = chunk.groups.get(slot / 8) {
                if slot % 8 == 0 && !swept.meets(slabs, &chunk.head.boxes, slot / 8, before) {
                    slot += 7;
                } else if swept.meets(slabs, &group.boxes, slot, before)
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
    #[cfg(jostle_simd)]
    pub(crate) fn slots_along<S: Arithmetic>(
        &self,
        slab_test: &simd::SimdSlabTest,
        limit: S,
        mut visit: impl FnMut(&Chunk<'_>, u64, S) -> S,
    ) -> S {
        fn slots<S: Arithmetic>(
            slab_test: &simd::SimdSlabTest,
            chunk: &Chunk<'_>,
            limit: S,
        ) -> u64 {
            let slabs = &SlabTest::<S>::slabs(slab_test, &chunk.head.frame, FINE_MAX);
            let meets = |boxes| slab_test.meets(slabs, boxes, limit);
            let groups = crate::math::bits(meets(&chunk.head.boxes))
                .filter_map(|at| Some((at, chunk.groups.get(at)?)));
            groups.fold(0, |slots, (at, group)| slots | u64::from(meets(&group.boxes)) << (at * 8))
        }
        self.chunks_along(slab_test, limit, |chunk, limit| match slots(slab_test, chunk, limit) {
            0 => limit,
            slots => visit(chunk, slots, limit),
        })
    }

    /// The same for whole chunks. Those of one node are visited in the order that they are entered.
    fn chunks_along<S: Arithmetic, P: SlabTest<S>>(
        &self,
        swept: &P,
        mut limit: S,
        mut visit: impl FnMut(&Chunk<'_>, S) -> S,
    ) -> S {
        let mut path = heapless::Vec::<(&Node, P::Entries), MAX_DEPTH>::new();
        let (mut at, slabs) = (self.head.tree_at.get(), &swept.slabs(&self.head.frame, COARSE_MAX));
        // Only damaged bytes that were trusted could use this up.
        for _ in 0..self.words.len() {
            if let Some(node) = self.node(at) {
                let mut entries = Zeroable::zeroed();
                swept.enter_all(slabs, &node.boxes, &mut entries);
                if let Some(lane) = swept.take_nearest(&mut entries, limit) {
                    // Without a branch, which could not be predicted.
                    let depth = path.len() + usize::from(swept.may_have_more(&entries, limit));
                    path.push((node, entries)).ok();
                    path.truncate(depth);
                    at = node.children[lane % 8].get();
                    continue;
                }
            } else if let Some(chunk) = &self.chunk(at) {
                limit = visit(chunk, limit);
            }
            at = loop {
                let Some((node, entries)) = path.last_mut() else { return limit };
                match swept.take_nearest(entries, limit) {
                    Some(lane) => {
                        let (at, is_done) =
                            (node.children[lane % 8].get(), !swept.may_have_more(entries, limit));
                        path.truncate(path.len() - usize::from(is_done));
                        break at;
                    }
                    None => _ = path.pop(),
                }
            };
        }
        limit
    }
}
