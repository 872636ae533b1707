//! The 2D grid over X and Z. Its lines are spaced to suit the geometry, so one level can have both
//! fine detail and empty kilometres. A chunk is listed, with its whole box, in every cell it meets.

use bytemuck::{Pod, Zeroable};

use super::head::AxisHead;
use super::view::Mesh;
use crate::asset::words::words_for;
use crate::math::simd::{COARSE_MAX, CoarseBoxes};
use crate::math::{U16, U32};

/// Up to four of a cell's chunks, in order of offset.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Pack {
    /// The box of each, in the mesh's frame.
    pub boxes: CoarseBoxes,
    /// The offset of each, and `u32::MAX` for a lane that has none.
    pub chunks: [U32; 4],
}

const _: () = assert!(size_of::<Pack>() == 64);

/// A view of the lines across one axis.
#[derive(Clone, Copy)]
pub struct Axis<'a> {
    mesh: &'a Mesh<'a>,
    which: usize,
}

impl<'a> Axis<'a> {
    fn head(self) -> &'a AxisHead {
        &self.mesh.head.axes[self.which & 1]
    }

    /// The column that a code falls in.
    pub fn column(self, code: u32) -> usize {
        let index = code
            .wrapping_shr(self.head().shift.into())
            .min(u32::from(self.head().lookups.get()).wrapping_sub(1));
        let bytes: &[u8] = bytemuck::must_cast_slice(self.mesh.words);
        let at = self.head().lookup_at.get().wrapping_mul(4).wrapping_add(index);
        bytes.get(at as usize).map_or(0, |&column| column.into())
    }

    /// The columns of a box, from the limits that the mesh's frame gives for it.
    pub(crate) fn span(self, [high, low]: [u32; 2]) -> core::ops::Range<usize> {
        self.column(COARSE_MAX - low)..self.column(high) + 1
    }

    /// The first code in a column.
    pub fn start(self, column: usize) -> u32 {
        let halves: &[U16] = bytemuck::must_cast_slice(self.mesh.words);
        let at = (self.head().starts_at.get().wrapping_mul(2) as usize).wrapping_add(column);
        halves.get(at).map_or(0, |code| code.get().into())
    }

    /// How many columns there are.
    pub fn columns(self) -> usize {
        self.head().columns.into()
    }
}

impl<'a> Mesh<'a> {
    /// The grid's lines across X (0) or Z (1).
    pub fn axis(&self, which: usize) -> Axis<'_> {
        Axis { mesh: self, which }
    }

    /// The chunks listed in a cell.
    pub fn cell(&self, x: usize, z: usize) -> &'a [Pack] {
        let at = (self.head.cells_at.get() as usize).wrapping_add(z * self.axis(0).columns() + x);
        let Some(&[start, end, ..]) = self.words.get(at..) else { return &[] };
        let Some(words) = self.words.get(start.get() as usize..end.get() as usize) else {
            return &[];
        };
        bytemuck::must_cast_slice(words.as_chunks::<{ words_for::<Pack>(1) }>().0)
    }
}
