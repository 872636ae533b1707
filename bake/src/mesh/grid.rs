//! Choosing the grid's lines, and listing chunks in its cells.

use jostle::internal::mesh::{AxisHead, MeshHead, Pack};
use jostle::internal::{Aabb, COARSE_MAX, CoarseBoxes, U16, U32, words_for};

use crate::words::Words;

type Codes = [[u32; 2]; 3];

/// The grid is made coarser until it has no more than this many cells, and listings, for a chunk.
const MOST_CELLS: usize = 2;
const MOST_LISTINGS: usize = 6;
/// The most bytes in an axis's lookup.
const MOST_LOOKUPS: u32 = 2048;

/// A grid whose packs have room in the blob, and wait for the chunks' offsets.
pub(super) struct Grid {
    codes: Vec<Codes>,
    cells: Vec<Vec<usize>>,
    packs_at: U32,
}

impl Grid {
    /// Writes all of the grid for chunks with these boxes, but for the contents of its packs.
    pub(super) fn reserve(
        boxes: &[Aabb],
        cell_size: f64,
        head: &mut MeshHead,
        words: &mut Words,
    ) -> Self {
        let codes: Vec<Codes> =
            boxes.iter().map(|bounds| head.frame.encode(bounds, COARSE_MAX)).collect();
        let [across, down] = choose_lines(&codes, cell_size);
        let mut cells = vec![Vec::new(); across.starts.len() * down.starts.len()];
        for (chunk, codes) in codes.iter().enumerate() {
            for z in down.span(codes[2]) {
                across.span(codes[0]).for_each(|x| cells[z * across.starts.len() + x].push(chunk));
            }
        }
        head.axes = [across.write(words), down.write(words)];
        let mut offsets = vec![words.end() + cells.len() as u32 + 1];
        for cell in &cells {
            offsets.push(
                offsets[offsets.len() - 1] + words_for::<Pack>(cell.len().div_ceil(4)) as u32,
            );
        }
        head.cells_at = words.push(&offsets.iter().copied().map(U32::new).collect::<Vec<_>>());
        let packs_at = words.push(&vec![U32::new(0); (offsets[cells.len()] - offsets[0]) as usize]);
        Self { codes, cells, packs_at }
    }

    pub(super) fn fill(&self, offsets: &[U32], words: &mut Words) {
        let pack = |chunks: &[usize]| {
            let mut pack = Pack { boxes: CoarseBoxes::EMPTY, chunks: [U32::new(u32::MAX); 4] };
            for (lane, &chunk) in chunks.iter().enumerate() {
                pack.boxes.set(lane, self.codes[chunk]);
                pack.chunks[lane] = offsets[chunk];
            }
            pack
        };
        let packs: Vec<Pack> =
            self.cells.iter().flat_map(|cell| cell.chunks(4).map(pack)).collect();
        words.set(self.packs_at, &packs);
    }
}

fn choose_lines(codes: &[Codes], cell_size: f64) -> [Lines; 2] {
    // Finer cells than the default are asked for in order to spend bytes on them.
    let allowance =
        |each: usize| ((codes.len().max(1) * each) as f64 / cell_size.min(1.0).powi(2)) as usize;
    let mut size = cell_size;
    loop {
        let [across, down] = [0, 2].map(|axis| Lines::new(codes, axis, size));
        let (columns, rows) = (across.starts.len(), down.starts.len());
        let listings: usize =
            codes.iter().map(|codes| across.span(codes[0]).len() * down.span(codes[2]).len()).sum();
        if columns.max(rows) <= usize::from(u8::MAX)
            && columns * rows <= allowance(MOST_CELLS)
            && listings <= allowance(MOST_LISTINGS)
        {
            return [across, down];
        }
        size *= 1.1;
    }
}

/// The lines across one axis.
struct Lines {
    starts: Vec<u32>,
    shift: u32,
}

impl Lines {
    /// Makes each column `size` times as wide as the chunks that are centred in it.
    fn new(codes: &[Codes], axis: usize, size: f64) -> Self {
        let extent = |codes: &Codes| (codes[axis][0], COARSE_MAX - codes[axis][1]);
        let mut chunks: Vec<(u32, u32)> = codes
            .iter()
            .map(extent)
            .map(|(low, high)| (low.midpoint(high), high - low + 1))
            .collect();
        chunks.sort_unstable();
        let (mut starts, mut widths) = (vec![0_u32], Vec::new());
        for (place, &(centre, width)) in chunks.iter().enumerate() {
            widths.push(width);
            let next = chunks.get(place + 1).map_or(0, |next| next.0);
            // A long run is weighed ever more rarely, which keeps this linear.
            if next > centre && widths.len() % (widths.len() / 32 + 1) == 0 {
                let middle = widths.len() / 2;
                let usual = f64::from(*widths.select_nth_unstable(middle).1);
                let wanted = starts[starts.len() - 1].saturating_add((size * usual) as u32);
                if next >= wanted {
                    starts.push(wanted.max(centre + 1));
                    widths.clear();
                }
            }
        }
        let narrowest = starts.windows(2).map(|pair| pair[1] - pair[0]).min().unwrap_or(1);
        let coarsest_needed =
            (starts[starts.len() - 1] / MOST_LOOKUPS + 1).next_power_of_two().ilog2();
        let shift = (narrowest / 2).max(1).ilog2().max(coarsest_needed);
        starts.iter_mut().for_each(|start| *start = *start >> shift << shift);
        starts.dedup();
        Self { starts, shift }
    }

    fn column(&self, code: u32) -> usize {
        self.starts.partition_point(|&start| start <= code) - 1
    }

    fn span(&self, [low, high]: [u32; 2]) -> std::ops::Range<usize> {
        self.column(low)..self.column(COARSE_MAX - high) + 1
    }

    fn write(&self, words: &mut Words) -> AxisHead {
        let last = self.starts[self.starts.len() - 1] >> self.shift;
        let lookup: Vec<u8> =
            (0..=last).map(|index| self.column(index << self.shift) as u8).collect();
        let starts: Vec<U16> = self.starts.iter().map(|&start| U16::new(start as u16)).collect();
        AxisHead {
            lookup_at: words.push(&lookup),
            starts_at: words.push(&starts),
            lookups: U16::new(lookup.len() as u16),
            columns: starts.len() as u8,
            shift: self.shift as u8,
        }
    }
}
