//! The coarse grid that finds static instances.
//!
//! Each is listed once, in the cell under its middle, and a search looks half a cell farther than it
//! was asked to. The cells repeat over X and Z, so the grid needs no bounds. It is built anew after
//! every change, and so depends on what the world holds and never on the order that it came in.

use bytemuck::Zeroable;

use super::instance::Instance;
use crate::math::{Aabb, Scalar, bits};
use crate::world::Contents;

const COLUMNS: u32 = 8;
const ROWS: u32 = 7;
/// The list of instances that are wider than a cell, which every search visits.
const WIDE: usize = (COLUMNS * ROWS) as usize;
/// Cells are made wide enough that this list is no longer.
const MOST_WIDE: u32 = 8;
/// Cells are at least `1 << LEAST_SHIFT` units wide: 4 m.
const LEAST_SHIFT: u32 = 18;
const MOST_SHIFT: u32 = 29;

#[derive(Clone, Copy, Zeroable)]
pub(in crate::world) struct InstanceGrid {
    /// One more than the slot of the first instance of each list, or zero.
    firsts: [u16; WIDE + 1],
    /// How many slots have ever been filled.
    pub(super) used: u16,
    /// How many joints are in use.
    pub(super) joints: u16,
    /// Cells are `1 << shift` units wide. It is zero when there are no static instances.
    shift: u8,
    /// A bit for each of the [`Stages`](crate::model::Stages) that is switched off.
    pub(super) skipped: u8,
}

const _: () = assert!(size_of::<InstanceGrid>() == 120);

impl InstanceGrid {
    /// Forgets all that a snapshot holds.
    pub(super) fn clear(&mut self) {
        *self = Self { skipped: self.skipped, ..Self::zeroed() };
    }
}

impl<S: Scalar> Contents<'_, S> {
    /// Lists every static instance, lowest slot first.
    pub(super) fn rebuild_grid(&mut self) {
        let grid = &mut self.core.grid;
        let used = self.instances.get_mut(..grid.used.into()).unwrap_or_default();
        for shift in LEAST_SHIFT..MOST_SHIFT + 1 {
            (grid.firsts, grid.shift) = ([0; WIDE + 1], 0);
            let (mut link, mut wide) = (used.len() as u16, 0);
            for Instance { state, bounds: Aabb { min, max }, .. } in used.iter_mut().rev() {
                state.next = 0;
                if state.is_static() {
                    let (x, z) = (max.x.wrapping_sub(min.x), max.z.wrapping_sub(min.z));
                    let mut list =
                        cell(line(min.x + (x >> 1), shift), line(min.z + (z >> 1), shift));
                    if (x | z) >> shift != 0 {
                        (list, wide) = (WIDE, wide + 1);
                    }
                    state.next = core::mem::replace(&mut grid.firsts[list], link);
                    grid.shift = shift as u8;
                }
                link -= 1;
            }
            if wide <= MOST_WIDE {
                break;
            }
        }
    }

    /// Whether a box meets that of a static instance that is switched on, or of one of these movers.
    pub(super) fn is_any_within(&self, bounds: &Aabb, movers: u32) -> bool {
        Nearby::new(self, bounds, movers).next(self).is_some()
    }
}

/// The column or row of a coordinate, counted from the least that there is.
fn line(coordinate: i32, shift: u32) -> u32 {
    coordinate.abs_diff(i32::MIN) >> shift
}

fn cell(column: u32, row: u32) -> usize {
    (column % COLUMNS + row % ROWS * COLUMNS) as usize
}

/// What is left of a search for the instances near a box. The world may be written to between its
/// finds.
pub(super) struct Nearby<'b> {
    bounds: &'b Aabb,
    movers: u32,
    /// One more than the slot of the next instance in this list, or zero.
    link: u32,
    /// The lists still to come: those of a block of cells, last first, and then that of the wide.
    lists: u8,
    /// The block's first cell, and its width less one.
    column: u8,
    row: u8,
    across: u8,
}

impl<'b> Nearby<'b> {
    /// A search among the static instances, and those on a set of movers.
    pub(super) fn new<S: Scalar>(
        contents: &Contents<'_, S>,
        bounds: &'b Aabb,
        movers: u32,
    ) -> Self {
        let (shift, Aabb { min, max }) = (u32::from(contents.core.grid.shift), bounds);
        let span = |low: i32, high: i32, count: u32| {
            let half = 1 << shift >> 1;
            let first = line(low.saturating_sub(half), shift);
            let more = line(high.saturating_add(half), shift).wrapping_sub(first);
            ((first % count) as u8, more.min(count - 1) as u8)
        };
        let ((column, across), (row, down)) =
            (span(min.x, max.x, COLUMNS), span(min.z, max.z, ROWS));
        let lists = if shift == 0 { 0 } else { (across + 1) * (down + 1) + 1 };
        Self { bounds, movers, link: 0, lists, column, row, across }
    }

    /// The next instance that is switched on and whose box meets this one, and its slot.
    pub(super) fn next<'c, 'a, S: Scalar>(
        &mut self,
        contents: &'c Contents<'a, S>,
    ) -> Option<(usize, &'c Instance<'a>)> {
        // Links only lead to higher slots, and one that is on a mover has none.
        loop {
            let slot = (self.link as usize).wrapping_sub(1);
            if let Some(instance) = contents.instances.get(slot) {
                self.link = instance.state.next.into();
                if contents.is_on_within(instance, self.bounds) {
                    return Some((slot, instance));
                }
            } else {
                self.link = self.next_list(contents)?.into();
            }
        }
    }

    fn next_list<S: Scalar>(&mut self, contents: &Contents<'_, S>) -> Option<u16> {
        if self.lists == 0 {
            let slot = bits(self.movers).next()?;
            self.movers &= self.movers - 1;
            return Some(contents.mover(slot).instance);
        }
        self.lists -= 1;
        let width = u32::from(self.across) + 1;
        let list = u32::from(self.lists).checked_sub(1).map_or(WIDE, |index| {
            cell(u32::from(self.column) + index % width, u32::from(self.row) + index / width)
        });
        Some(contents.core.grid.firsts[list])
    }
}
