//! Finding the triangles along a beam, nearer ones first, through a tree of boxes over the chunks.

use bytemuck::{Pod, Zeroable};

use super::{Chunk, Facet, Mesh};
use crate::asset::record;
use crate::math::lanes::{Beam, FineBoxes, Frame, Pierced, Slabs};
use crate::math::{Arithmetic, U32};

/// The most nodes above a chunk.
pub const MAX_DEPTH: usize = 7;

/// Up to eight nodes or chunks. It starts as a chunk does. Depth first, the chunks are in order.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Node {
    /// What its boxes are coded in. The spare byte is zero, which tells it from a chunk.
    pub frame: Frame,
    /// The box of each child.
    pub boxes: FineBoxes,
    /// The offset of each, and zero for a lane that has none. The first lane has one.
    pub children: [U32; 8],
}

const _: () = assert!(size_of::<Node>() == 96);

/// Takes a triangle and the distance past which no more are wanted, and gives that anew. A negative
/// distance ends the search.
pub type BeamVisitor<'v, S> = dyn FnMut(&Facet, S) -> S + 'v;

impl Mesh<'_> {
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
        let mut search = Search { mesh: self, beam, limit, mask, visit };
        let mut path = heapless::Vec::<(&Node, Pierced), MAX_DEPTH>::new();
        let mut at = self.head.tree_at.get();
        // Only damaged bytes that were trusted could use this up.
        for _ in 0..self.words.len() {
            // A level that has only triggers has no tree.
            let Some(node) = record::<Node>(self.words, at as usize).filter(|_| at != 0) else {
                break;
            };
            let slabs = beam.slabs(&node.frame);
            let pierced = beam.pierce(&slabs, &node.boxes);
            if node.frame.spare == 0 {
                path.push((node, pierced)).ok();
            } else if let Some(chunk) = self.chunk(at) {
                search.through(&chunk, &slabs, pierced);
            }
            at = 0;
            while at == 0 {
                let Some((node, pierced)) = path.last_mut() else { return search.limit };
                match pierced.take_nearest(search.limit) {
                    Some(lane) => at = node.children[lane % 8].get(),
                    None => _ = path.pop(),
                }
            }
        }
        search.limit
    }
}

struct Search<'s, 'v, S: Arithmetic> {
    mesh: &'s Mesh<'s>,
    beam: &'s Beam<S>,
    limit: S,
    mask: u16,
    visit: &'s mut BeamVisitor<'v, S>,
}

impl<S: Arithmetic> Search<'_, '_, S> {
    #[inline(always)]
    fn through(&mut self, chunk: &Chunk<'_>, slabs: &Slabs<S>, mut groups: Pierced) {
        let (corner, mut facet) = (chunk.seen_from(self.beam.origin), Facet::default());
        while let Some(index) = groups.take_nearest(self.limit) {
            let Some(group) = chunk.groups.get(index) else { continue };
            let mut triangles = self.beam.pierce(slabs, &group.boxes);
            while let Some(lane) = triangles.take_nearest(self.limit) {
                if self.mesh.read(chunk, index * 8 + lane, &corner, self.mask, &mut facet) {
                    self.limit = (self.visit)(&facet, self.limit);
                }
            }
        }
    }
}
