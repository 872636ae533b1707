//! The records of a model section. Offsets count words from its start.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::math::{I32, METRE, U16, U32};
use crate::shape::Ellipsoid;

/// No corner or centre of a model is farther than this from its origin along any axis.
pub const MODEL_LIMIT: i32 = 256 * METRE;
/// No sphere or ellipsoid of a model has a greater radius.
pub const MAX_RADIUS: i32 = 1024 * METRE;
/// The most joints that move one vertex.
pub const MAX_INFLUENCES: usize = 16;

/// Where some records lie.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Table {
    /// The first one's offset.
    pub at: U32,
    /// How many there are.
    pub count: U32,
}

/// The start of the section.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct ModelHead {
    /// The least and greatest corner of the box around the parts and the triangles at rest.
    pub part_bounds: [[I32; 3]; 2],
    /// The same for the small spheres at rest.
    pub sphere_bounds: [[I32; 3]; 2],
    /// How far each part lies outside the hull of its corners, to make up for their rounding.
    pub rounding: I32,
    /// Holds every part.
    pub outer: Ellipsoid,
    /// Lies within the parts.
    pub inner: Ellipsoid,
    /// From 1 to 32 [`PartRecord`]s.
    pub parts: Table,
    /// Up to 31 [`NodeRecord`]s, the root first and children after their parent.
    pub nodes: Table,
    /// The [`SphereRecord`]s that list small spheres.
    pub large: Table,
    /// The [`SphereRecord`]s that list triangles.
    pub small: Table,
    /// The triangles of a rigid model: ids of facets in its mesh section.
    pub facet_ids: Table,
    /// The triangles of a skinned model: [`SkinnedTriangle`]s.
    pub skinned_triangles: Table,
    /// Its [`InfluenceRecord`]s.
    pub influences: Table,
    /// Its [`JointRecord`]s.
    pub joints: Table,
    /// The surfaces, as a mesh stores them.
    pub surfaces: Table,
    /// For tools: the mean and the greatest distance from the small spheres' surface to the mesh.
    pub sphere_excess: [I32; 2],
    /// The same for the parts.
    pub part_excess: [I32; 2],
}

/// A convex part.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct PartRecord {
    /// A point in its middle.
    pub centre: [I32; 3],
    /// No corner is farther from there.
    pub bound: I32,
    /// Its corners, in fours, as offsets from the centre.
    pub corners_at: U32,
    /// The planes of all its layers, in fours, in the model's space.
    pub planes: Table,
    /// How many of those fours each layer adds; zero past the last layer.
    pub layers: [u8; 4],
    /// How many corners it has, from 4 to 64.
    pub corners: u8,
    /// How many faces it has.
    pub faces: u8,
    /// Zero.
    pub spare: U16,
}

/// A plane of the tree over the parts. Index 0 of each pair is behind it, and index 1 before it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct NodeRecord {
    /// Its normal, as Q2.30.
    pub normal: [I32; 3],
    /// For each side, how far from the origin toward that side the parts reach that come to this
    /// node and are left out of that side's set.
    pub reach: [I32; 2],
    /// The parts on each side, a bit for each.
    pub parts: [U32; 2],
    /// The node that divides each side further, or zero.
    pub children: [U16; 2],
}

/// A large or a small sphere.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct SphereRecord {
    /// Its centre, in its bone's space if it has one.
    pub centre: [I32; 3],
    /// Its size as a stand-in for the body.
    pub radius: I32,
    /// Every triangle listed under it lies within this distance.
    pub reach: I32,
    /// The first of the small spheres or triangles that it lists.
    pub first: U32,
    /// How many it lists.
    pub count: U32,
    /// The joint that it follows, or [`JointRecord::NONE`].
    pub bone: U16,
    /// Zero.
    pub spare: U16,
}

impl SphereRecord {
    /// The indices of what it lists.
    #[inline]
    pub fn listed(&self) -> Range<usize> {
        self.first.get() as usize..self.first.get().saturating_add(self.count.get()) as usize
    }
}

/// A bone.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct JointRecord {
    /// Its transform at rest, as three rows of Q16.16.
    pub rest: [[I32; 4]; 3],
    /// The bytes of its name, with a NUL after them.
    pub name: Table,
}

impl JointRecord {
    /// Stands for no joint: what follows it stays still in the model.
    pub const NONE: u16 = u16::MAX;
    /// No number of a transform is larger, and no place in a joint's space is farther out.
    pub const LIMIT: i32 = 8192 * METRE;
}

/// One joint's share of a vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct InfluenceRecord {
    /// The vertex in the joint's space, so that no inverse bind matrix is needed.
    pub place: [I32; 3],
    /// The joint, or [`JointRecord::NONE`].
    pub joint: U16,
    /// Its share, out of [`Self::WHOLE`].
    pub weight: U16,
}

impl InfluenceRecord {
    /// What the weights of a vertex sum to.
    pub const WHOLE: u16 = 1 << 15;
}

/// A triangle of a skinned model.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct SkinnedTriangle {
    /// The first influence of each corner.
    pub corners: [U32; 3],
    /// Its index in the source.
    pub source: U32,
    /// Its index in the table of surfaces.
    pub surface: U32,
}

const _: () = {
    assert!(size_of::<ModelHead>() == 292 && size_of::<PartRecord>() == 36);
    assert!(size_of::<NodeRecord>() == 32 && size_of::<SphereRecord>() == 32);
    assert!(size_of::<JointRecord>() == 56 && size_of::<InfluenceRecord>() == 16);
    assert!(size_of::<SkinnedTriangle>() == 20);
};
