//! The head of a mesh section, its table of surfaces, and its limits.

use bytemuck::{Pod, Zeroable};

use crate::asset::words::is_in_world;
use crate::math::simd::Frame;
use crate::math::{I32, METRE, U16, U32};

/// No edge is longer than this along any axis. The baker splits longer ones, which keeps products
/// of edges within 64 bits and the rounding of f32 near a tenth of a millimetre.
pub const MAX_EDGE: i32 = 1025 * METRE;
/// The most surfaces in a mesh.
pub const MAX_SURFACES: usize = 1 << 11;
/// The most words in a mesh, so that a chunk's offset and a slot make one 32-bit id.
pub const MAX_WORDS: usize = 1 << 26;

/// The start of the mesh section. Offsets count words from here.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct MeshHead {
    /// The least and greatest corner of all triangles.
    pub bounds: [[I32; 3]; 2],
    /// What the grid's lines and boxes, and the tree's boxes, are coded in.
    pub frame: Frame,
    /// The grid's X and Z.
    pub axes: [AxisHead; 2],
    /// For each cell, with X running fastest, the offset of its first pack; then the end of the
    /// last.
    pub cells_at: U32,
    /// The root of the tree: a node, the only chunk, or [`NO_CHILD`](super::NO_CHILD).
    pub tree_at: U32,
    /// The first chunk. The rest follow it, to the end of the section.
    pub chunks_at: U32,
    /// The table of [`SurfaceRecord`]s.
    pub surfaces_at: U32,
    /// How many surfaces there are.
    pub surfaces: U16,
    /// The layers that every surface is on, or none if any surface is one-way. A mask that has one
    /// of them needs no look at the table.
    pub plain_layers: U16,
    /// For each source object, the index of its first source triangle.
    pub objects_at: U32,
    /// How many source objects there are.
    pub objects: U32,
}

impl MeshHead {
    /// A frame of coarse codes with cells of `1 << MAX_SHIFT` spans the world.
    const MAX_SHIFT: u8 = 16;

    /// What even a trusted mesh must get right, checked in constant time.
    pub(super) fn is_sound(&self) -> bool {
        self.bounds.iter().all(is_in_world) && frame_is_sound(&self.frame, Self::MAX_SHIFT)
    }
}

/// The lines of the grid across one axis.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct AxisHead {
    /// A byte for each `1 << shift` codes of the mesh's frame: the column that they fall in.
    pub lookup_at: U32,
    /// A `U16` for each column: the first code in it.
    pub starts_at: U32,
    /// The bytes in the lookup. Codes past them fall in the last column.
    pub lookups: U16,
    /// How many columns there are.
    pub columns: u8,
    /// See `lookup_at`.
    pub shift: u8,
}

/// What a triangle is made of.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct SurfaceRecord {
    /// The id that hits report.
    pub material: U16,
    /// A bit for each layer that it is on.
    pub layers: U16,
    /// [`Self::ONE_WAY`], or zero.
    pub flags: U32,
}

impl SurfaceRecord {
    /// Only the front stops anything.
    pub const ONE_WAY: u32 = 1;
    /// A surface on no layer, which nothing meets.
    pub(super) const NONE: Self =
        Self { material: U16::new(0), layers: U16::new(0), flags: U32::new(0) };

    /// A surface on some layers.
    pub fn new(material: u16, layers: u16, one_way: bool) -> Self {
        let flags = U32::new(if one_way { Self::ONE_WAY } else { 0 });
        Self { material: U16::new(material), layers: U16::new(layers), flags }
    }

    /// The [`MeshHead::plain_layers`] of a table.
    pub fn plain_layers(table: &[Self]) -> U16 {
        let plain = |surface: &Self| if surface.is_one_way() { 0 } else { surface.layers.get() };
        U16::new(table.iter().fold(u16::MAX, |all, surface| all & plain(surface)))
    }

    /// Whether only the front stops anything.
    pub fn is_one_way(&self) -> bool {
        self.flags.get() & Self::ONE_WAY != 0
    }
}

const _: () = assert!(size_of::<MeshHead>() == 92 && size_of::<SurfaceRecord>() == 8);
const _: () = assert!(size_of::<AxisHead>() == 12);

/// Whether a frame starts in the world, and has no cell over `1 << max_shift` long.
pub(super) fn frame_is_sound(frame: &Frame, max_shift: u8) -> bool {
    frame.shifts.iter().all(|&shift| shift <= max_shift) && is_in_world(&frame.origin)
}
