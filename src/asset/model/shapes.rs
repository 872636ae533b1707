//! A view of the tables in a model section.

use bytemuck::Pod;

use super::records::{
    CutRecord, InfluenceRecord, JointRecord, ModelHead, PartRecord, SkinnedTriangle, SphereRecord,
    Table,
};
use crate::asset::mesh::SurfaceRecord;
use crate::asset::words::record;
use crate::math::U32;
use crate::math::simd::{FourPlanes, FourPoints};

/// A view of a model section. A table that is not within it is empty.
#[derive(Clone, Copy, Debug)]
pub struct Shapes<'a> {
    /// Its first record.
    pub head: &'a ModelHead,
    words: &'a [U32],
}

impl<'a> Shapes<'a> {
    /// A view of the section with these words, if it has a head.
    pub fn new(words: &'a [U32]) -> Option<Self> {
        Some(Self { head: record(words, 0)?, words })
    }

    /// Whether a table lies within the section.
    pub(super) fn has(&self, Table { start, end }: &Table) -> bool {
        start.get() <= end.get() && end.get() as usize <= self.words.len()
    }

    /// Records of that many words each.
    fn table<T: Pod, const WORDS: usize>(&self, table: &Table) -> &'a [T] {
        table.records::<T, WORDS>(self.words)
    }

    /// The convex parts.
    pub fn parts(&self) -> &'a [PartRecord] {
        self.table::<_, 16>(&self.head.parts)
    }

    /// The tree over the parts.
    pub fn cuts(&self) -> &'a [CutRecord] {
        self.table::<_, 5>(&self.head.cuts)
    }

    /// The large spheres.
    pub fn large(&self) -> &'a [SphereRecord] {
        self.table::<_, 8>(&self.head.large)
    }

    /// The small spheres.
    pub fn small(&self) -> &'a [SphereRecord] {
        self.table::<_, 8>(&self.head.small)
    }

    /// The joints, in the skin's order.
    pub fn joints(&self) -> &'a [JointRecord] {
        self.table::<_, 14>(&self.head.joints)
    }

    /// The name of a joint, without the NULs that must end it.
    pub(super) fn joint_name(&self, joint: &JointRecord) -> Option<&'a [u8]> {
        let bytes: &[u8] = bytemuck::must_cast_slice(self.table::<U32, 1>(&joint.name));
        bytes.get(..bytes.iter().position(|&byte| byte == 0)?)
    }

    /// What the small spheres of a rigid model list: triangles of its mesh.
    pub fn triangle_ids(&self) -> &'a [U32] {
        self.table::<_, 1>(&self.head.triangle_ids)
    }

    /// What those of a skinned model list.
    pub fn skinned_triangles(&self) -> &'a [SkinnedTriangle] {
        self.table::<_, 5>(&self.head.skinned_triangles)
    }

    /// A bound on what the small spheres list, so that a search of a damaged blob ends.
    pub fn most_listed(&self) -> u32 {
        self.words.len() as u32
    }

    /// The vertices of a skinned model, each a run whose weights sum to one.
    pub fn influences(&self) -> &'a [InfluenceRecord] {
        self.table::<_, 4>(&self.head.influences)
    }

    /// The table of surfaces.
    pub fn surfaces(&self) -> &'a [SurfaceRecord] {
        self.table::<_, 2>(&self.head.surfaces)
    }

    /// A part's corners, as offsets from its centre.
    pub fn corners(&self, part: &PartRecord) -> &'a [FourPoints] {
        self.table::<_, 12>(&part.corners)
    }

    /// The planes of one of a part's layers.
    pub fn planes(&self, layer: &Table) -> &'a [FourPlanes] {
        self.table::<_, 16>(layer)
    }
}
