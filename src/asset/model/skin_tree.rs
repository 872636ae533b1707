//! The bounding volume hierarchy over a skinned model's triangles. Its boxes are in the spaces of
//! the joints, so it holds in every pose. Offsets count words from the start of its section.

use bytemuck::{Pod, Zeroable};

use super::records::Table;
use crate::asset::blob::Tag;
use crate::asset::words::record;
use crate::math::{I32, U16, U32};

/// The section's tag. A rigid model has none, nor has a blob of format 1.
pub const SKIN_TREE: Tag = *b"skin";

/// The start of the section.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct SkinHead {
    /// The [`JointBox`]es around the whole skin.
    pub boxes: Table,
    /// The [`SkinNode`]s below that root, depth first.
    pub nodes: Table,
}

/// A node of the tree. Its first child, if it has any, is the next node.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct SkinNode {
    /// A [`JointBox`] for each joint that moves a vertex under it.
    pub boxes: Table,
    /// A leaf's triangles, as indices among the model's skinned triangles.
    pub triangles: Table,
    /// The index of the first node after its descendants.
    pub skip: U32,
}

/// The box, in a joint's space, around those vertices of a node that the joint moves.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct JointBox {
    /// Its middle.
    pub centre: [I32; 3],
    /// How far it reaches each way, with room for the rounding of any transform.
    pub half: [I32; 3],
    /// The joint, or [`JointRecord::NONE`](super::JointRecord::NONE).
    pub joint: U16,
    /// The joint has at least this weight in every vertex of the node.
    pub least_weight: U16,
}

const _: () = assert!(size_of::<SkinHead>() == 16);

/// A view of the section. A table that is not within it is empty.
#[derive(Clone, Copy, Debug)]
pub struct SkinTree<'a> {
    /// Its first record.
    pub head: &'a SkinHead,
    words: &'a [U32],
}

impl<'a> SkinTree<'a> {
    /// A view of the section with these words, if it has a head.
    pub fn new(words: &'a [U32]) -> Option<Self> {
        Some(Self { head: record(words, 0)?, words })
    }

    /// The nodes, depth first.
    pub fn nodes(&self) -> &'a [SkinNode] {
        self.head.nodes.records::<_, 5>(self.words)
    }

    /// The boxes of the root or of a node.
    pub fn boxes(&self, table: &Table) -> &'a [JointBox] {
        table.records::<_, 7>(self.words)
    }

    /// The triangles of a node, which has none unless it is a leaf.
    pub fn triangles(&self, node: &SkinNode) -> &'a [U32] {
        node.triangles.records::<_, 1>(self.words)
    }
}
