//! Finding the triangles along a beam, nearer ones first, through a tree of boxes over the chunks.

use bytemuck::{Pod, Zeroable};

use super::{Facet, Mesh};
use crate::asset::record;
#[cfg(jostle_lanes)]
use crate::math::lanes;
use crate::math::lanes::{Beam, FineBoxes, Frame, Piercer};
use crate::math::{Arithmetic, Point, U32};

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
        let origin = &beam.origin;
        #[cfg(jostle_lanes)]
        if S::IS_FLOAT {
            let beam = &lanes::Fork::new(beam);
            return Search { mesh: self, beam, origin, limit, mask, visit }.run();
        }
        Search { mesh: self, beam, origin, limit, mask, visit }.run()
    }
}

struct Search<'s, 'v, S: Arithmetic, P> {
    mesh: &'s Mesh<'s>,
    beam: &'s P,
    origin: &'s Point,
    limit: S,
    mask: u16,
    visit: &'s mut BeamVisitor<'v, S>,
}

impl<S: Arithmetic, P: Piercer<S>> Search<'_, '_, S, P> {
    #[inline(always)]
    fn run(&mut self) -> S {
        let (mesh, mut path) = (self.mesh, heapless::Vec::<(&Node, P::Pierced), MAX_DEPTH>::new());
        let mut at = mesh.head.tree_at.get();
        // Only damaged bytes that were trusted could use this up.
        for _ in 0..mesh.words.len() {
            // A lane with no child has the offset zero, as has the tree of a level of triggers alone.
            if let Some(node) = record::<Node>(mesh.words, at as usize).filter(|_| at != 0) {
                let slabs = self.beam.slabs(&node.frame);
                let pierced = self.beam.pierce(&slabs, &node.boxes);
                if node.frame.spare == 0 {
                    path.push((node, pierced)).ok();
                } else {
                    self.through(at, &slabs, pierced);
                }
            }
            at = loop {
                let Some((node, pierced)) = path.last_mut() else { return self.limit };
                match self.beam.take_nearest(pierced, self.limit) {
                    Some(lane) => break node.children[lane % 8].get(),
                    None => _ = path.pop(),
                }
            };
        }
        self.limit
    }

    /// Visits the triangles of the chunk at an offset.
    #[inline(always)]
    fn through(&mut self, at: u32, slabs: &P::Slabs, mut groups: P::Pierced) {
        let Some(chunk) = &self.mesh.chunk(at) else { return };
        while let Some(index) = self.beam.take_nearest(&mut groups, self.limit) {
            let Some(group) = chunk.groups.get(index) else { continue };
            let mut triangles = self.beam.pierce(slabs, &group.boxes);
            while let Some(lane) = self.beam.take_nearest(&mut triangles, self.limit) {
                let (corner, mut facet) = (chunk.seen_from(*self.origin), Facet::NONE);
                if self.mesh.read(chunk, index * 8 + lane, &corner, self.mask, &mut facet) {
                    self.limit = (self.visit)(&facet, self.limit);
                }
            }
        }
    }
}
