//! The tree of boxes over the chunks, which casts go down.

use bytemuck::{Pod, Zeroable};

use super::view::Mesh;
use crate::asset::words::record;
use crate::math::U32;
use crate::math::simd::TreeBoxes;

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

impl<'a> Mesh<'a> {
    /// The node at an offset, unless that is not before the chunks.
    pub(crate) fn node(&self, at: u32) -> Option<&'a Node> {
        record(self.words.get(..self.head.chunks_at.get() as usize)?, at as usize)
    }
}
