//! A grid with evenly spaced lines, over the chunks of a tree.

use core::ops::Range;

use super::tree::Tree;
use super::writer::Writer;
use crate::asset::mesh::{AxisHead, MeshHead, NO_CHILD, Pack};
use crate::asset::words_for;
use crate::math::simd::{COARSE_MAX, CoarseBoxes, Codes};
use crate::math::{U16, U32};

/// The grid is made coarser until it has no more cells than chunks, and this many listings for each chunk.
const MOST_LISTINGS: usize = 6;
/// At its finest it has 128 columns, each of `1 << LEAST_SHIFT` codes.
const LEAST_SHIFT: u8 = 8;
const MOST_COLUMNS: usize = (COARSE_MAX as usize >> LEAST_SHIFT) + 1;
const PACK_WORDS: usize = words_for::<Pack>(1);

/// The lines across X and across Z.
#[derive(Clone, Copy)]
pub struct Grid {
    shifts: [u8; 2],
    /// The AABB of the whole mesh.
    whole: Codes,
    cells_at: usize,
}

impl Grid {
    /// The most words that it takes for so many chunks. Each cell may end with a pack that is not full.
    pub fn most_words(chunks: usize) -> usize {
        let axis = words_for::<u8>(MOST_COLUMNS) + words_for::<U16>(MOST_COLUMNS);
        2 * (axis + 1) + chunks + PACK_WORDS * (chunks + (MOST_LISTINGS * chunks).div_ceil(4))
    }

    /// Appends all of it, with packs that are yet to be given their chunks.
    pub fn reserve(
        tree: Tree,
        whole: Codes,
        head: &mut MeshHead,
        to: &mut Writer<'_>,
    ) -> Option<Self> {
        let mut grid = Self::choose(tree, whole, to)?;
        head.axes = [grid.write_axis(0, to)?, grid.write_axis(1, to)?];
        (grid.cells_at, head.cells_at) = (to.end(), U32::new(to.end() as u32));
        let cells = grid.columns(0) * grid.columns(1);
        // Each cell's word first counts its chunks.
        to.reserve::<u32>(cells + 1)?;
        for chunk in 0..tree.chunks {
            grid.each_cell(tree.codes(chunk, to)?, |at| {
                to.record::<u32>(at).map(|count| *count += 1)
            })?;
        }
        let empty = Pack { boxes: CoarseBoxes::EMPTY, chunks: [U32::new(NO_CHILD); 4] };
        for at in grid.cells_at..=grid.cells_at + cells {
            let count = *to.record::<u32>(at)? as usize;
            *to.record(at)? = to.push(core::iter::repeat_n(empty, count.div_ceil(4)))?;
        }
        Some(grid)
    }

    /// Lists the chunk at an offset in every cell that it meets, after those that are there.
    pub fn list(&self, codes: Codes, chunk: U32, to: &mut Writer<'_>) -> Option<()> {
        self.each_cell(codes, |at| {
            let [start, end] = to.record::<[U32; 2]>(at)?.map(|offset| offset.get() as usize);
            let packs = to.records::<Pack>(start, (end - start) / PACK_WORDS)?;
            let pack =
                packs.get_mut(packs.partition_point(|pack| pack.chunks[3].get() != NO_CHILD))?;
            let lane = pack.chunks.iter().position(|listed| listed.get() == NO_CHILD)?;
            pack.boxes.set(lane, codes);
            pack.chunks[lane % 4] = chunk;
            Some(())
        })
    }

    /// Halves the columns of whichever axis the chunks cross more lines of, until there are few enough.
    fn choose(tree: Tree, whole: Codes, to: &mut Writer<'_>) -> Option<Self> {
        let mut grid = Self { shifts: [LEAST_SHIFT; 2], whole, cells_at: 0 };
        loop {
            let (mut crossings, mut listings) =
                ([0, 1].map(|which| grid.columns(which) - 1), 0_usize);
            for chunk in 0..tree.chunks {
                let codes = tree.codes(chunk, to)?;
                let [across, down] = [0, 1].map(|which| grid.span(which, codes).len());
                crossings = [crossings[0] + across - 1, crossings[1] + down - 1];
                listings = listings.saturating_add(across * down);
            }
            if grid.columns(0) * grid.columns(1) <= tree.chunks.max(1)
                && listings <= MOST_LISTINGS * tree.chunks
            {
                return Some(grid);
            }
            grid.shifts[usize::from(crossings[1] > crossings[0])] += 1;
        }
    }

    /// The columns of an AABB across X (0) or Z (1).
    fn span(&self, which: usize, codes: Codes) -> Range<usize> {
        let ([from_low, from_high], shift) = (codes[2 * (which % 2)], self.shifts[which % 2]);
        (from_low >> shift) as usize..((COARSE_MAX - from_high) >> shift) as usize + 1
    }

    fn columns(&self, which: usize) -> usize {
        self.span(which, self.whole).end
    }

    /// Visits the offset of the word of each cell that an AABB meets.
    fn each_cell(&self, codes: Codes, mut each: impl FnMut(usize) -> Option<()>) -> Option<()> {
        let row = |z: usize| self.cells_at + z * self.columns(0);
        self.span(1, codes).try_for_each(|z| self.span(0, codes).try_for_each(|x| each(row(z) + x)))
    }

    fn write_axis(&self, which: usize, to: &mut Writer<'_>) -> Option<AxisHead> {
        let (columns, shift) = (self.columns(which) as u8, self.shifts[which % 2]);
        Some(AxisHead {
            lookup_at: to.push(0..columns)?,
            starts_at: to.push((0..columns).map(|column| U16::new(u16::from(column) << shift)))?,
            lookups: U16::new(columns.into()),
            columns,
            shift,
        })
    }
}
