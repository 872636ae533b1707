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
    /// The offset of the first.
    pub start: U32,
    /// The offset after the last.
    pub end: U32,
}

impl Table {
    /// Its records, of that many words each. There are none if it is not within the section.
    pub(super) fn records<'a, T: Pod, const WORDS: usize>(&self, section: &'a [U32]) -> &'a [T] {
        const { assert!(size_of::<T>() == 4 * WORDS) };
        let words = section.get(self.start.get() as usize..self.end.get() as usize).unwrap_or(&[]);
        bytemuck::must_cast_slice(words.as_chunks::<WORDS>().0)
    }
}

/// The start of the section.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct ModelHead {
    /// From 1 to 32 [`PartRecord`]s.
    pub parts: Table,
    /// Up to 62 [`CutRecord`]s: both sides of each node of the tree, and parents first.
    pub cuts: Table,
    /// The [`SphereRecord`]s that list small spheres.
    pub large: Table,
    /// The [`SphereRecord`]s that list triangles.
    pub small: Table,
    /// The triangles of a rigid model: their ids in its mesh section.
    pub triangle_ids: Table,
    /// The triangles of a skinned model: [`SkinnedTriangle`]s.
    pub skinned_triangles: Table,
    /// Its [`InfluenceRecord`]s.
    pub influences: Table,
    /// Its [`JointRecord`]s.
    pub joints: Table,
    /// The surfaces, as a mesh stores them.
    pub surfaces: Table,
    /// The convex radius of each part, which makes up for the rounding of its corners.
    pub rounding: I32,
    /// The least and greatest corner of the box around the parts and the triangles at rest.
    pub part_bounds: [[I32; 3]; 2],
    /// The same for the small spheres at rest.
    pub sphere_bounds: [[I32; 3]; 2],
    /// Holds every part.
    pub outer: Ellipsoid,
    /// Lies within the parts.
    pub inner: Ellipsoid,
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
    pub corners: Table,
    /// The planes that each layer adds, in fours, in the model's space and outermost first. The
    /// last are all of its faces, and any others may be empty.
    pub layers: [Table; 4],
    /// How many corners it has, from 4 to 64.
    pub corner_count: U32,
    /// How many faces it has.
    pub face_count: U32,
}

/// One side of a node of the tree over the parts: what lies wholly before its plane meets none of
/// the parts that the node leaves out of that side.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct CutRecord {
    /// The plane's normal, as Q2.30.
    pub normal: [I32; 3],
    /// Its distance from the origin along that.
    pub offset: I32,
    /// The parts that are left out, a bit for each. All are behind the plane.
    pub parts: U32,
}

/// A large or a small sphere.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct SphereRecord {
    /// Its centre, in its bone's space if it has one.
    pub centre: [I32; 3],
    /// Its size as a stand-in for the body.
    pub radius: I32,
    /// Every triangle listed under it lies within this distance at rest.
    pub reach: I32,
    /// The first of the small spheres or triangles that it lists.
    pub first: U32,
    /// The one after the last.
    pub end: U32,
    /// The joint that it follows, or [`JointRecord::NONE`].
    pub bone: U16,
    /// Zero.
    pub padding: U16,
}

impl SphereRecord {
    /// The indices of what it lists.
    pub fn listed(&self) -> Range<usize> {
        self.first.get() as usize..self.end.get() as usize
    }
}

/// A bone.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct JointRecord {
    /// Its transform at rest, as three rows of Q16.16.
    pub rest: [[I32; 4]; 3],
    /// The bytes of its name, with one to four NULs after them.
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
    assert!(size_of::<ModelHead>() == 244 && size_of::<PartRecord>() == 64);
    assert!(size_of::<CutRecord>() == 20 && size_of::<SphereRecord>() == 32);
    assert!(size_of::<JointRecord>() == 56 && size_of::<InfluenceRecord>() == 16);
    assert!(size_of::<SkinnedTriangle>() == 20);
};
