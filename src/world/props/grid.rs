//! The coarse grid that finds static instances.
//!
//! Each is listed once, in the cell under its middle, and a search looks half a cell farther than it
//! was asked to. The cells repeat over X and Z, so the grid needs no bounds. It is built anew after
//! every change, and so depends on what the world holds and never on the order that it came in.

use bytemuck::Zeroable;

use super::instance::Instance;
use crate::math::{Bounds, Scalar, bits};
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
    #[inline(never)]
    pub(super) fn rebuild_grid(&mut self) {
        let grid = &mut self.core.grid;
        let used = self.instances.get_mut(..grid.used.into()).unwrap_or_default();
        for shift in LEAST_SHIFT..MOST_SHIFT + 1 {
            (grid.firsts, grid.shift) = ([0; WIDE + 1], 0);
            let (mut link, mut wide) = (used.len() as u16, 0);
            for Instance { state, bounds: Bounds { min, max }, .. } in used.iter_mut().rev() {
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

    /// Whether any instance slot is, or has been, in use.
    #[inline]
    pub(in crate::world) fn has_instances(&self) -> bool {
        self.core.grid.used != 0
    }

    /// Whether a box meets that of a static instance that is switched on, or of one of these movers.
    #[inline(never)]
    pub(super) fn is_any_within(&self, bounds: &Bounds, movers: u32) -> bool {
        Nearby::new(self, bounds, movers).next(self).is_some()
    }
}

/// The column or row of a coordinate, counted from the least that there is.
#[inline]
fn line(coordinate: i32, shift: u32) -> u32 {
    coordinate.abs_diff(i32::MIN) >> shift
}

#[inline]
fn cell(column: u32, row: u32) -> usize {
    (column % COLUMNS + row % ROWS * COLUMNS) as usize
}

/// What is left of a search for the instances near a box. The world may be written to between its
/// finds.
pub(super) struct Nearby<'b> {
    bounds: &'b Bounds,
    movers: u32,
    /// One more than the slot of the next instance in this list, or zero.
    link: u32,
    /// The next cell.
    column: u32,
    row: u32,
    /// The first and last column, and the row after the last.
    columns: (u32, u32),
    end: u32,
}

impl<'b> Nearby<'b> {
    /// A search among the static instances, and those on a set of movers.
    #[inline(never)]
    pub(super) fn new<S: Scalar>(
        contents: &Contents<'_, S>,
        bounds: &'b Bounds,
        movers: u32,
    ) -> Self {
        let (grid, Bounds { min, max }) = (&contents.core.grid, bounds);
        let (shift, link) = (u32::from(grid.shift), grid.firsts[WIDE].into());
        let half = 1 << shift >> 1;
        let [column, row] =
            [line(min.x.saturating_sub(half), shift), line(min.z.saturating_sub(half), shift)];
        let last = line(max.x.saturating_add(half), shift).min(column.wrapping_add(COLUMNS - 1));
        let end = if shift == 0 {
            0
        } else {
            (line(max.z.saturating_add(half), shift) + 1).min(row + ROWS)
        };
        Self { bounds, movers, link, column, row, columns: (column, last), end }
    }

    /// The next instance that is switched on and whose box meets this one, and its slot.
    #[inline(never)]
    pub(super) fn next<'c, 'a, S: Scalar>(
        &mut self,
        contents: &'c Contents<'a, S>,
    ) -> Option<(usize, &'c Instance<'a>)> {
        // Links only lead to higher slots, and the other two branches use something up.
        loop {
            let slot = (self.link as usize).wrapping_sub(1);
            if let Some(instance) = contents.instances.get(slot) {
                // One that is on a mover links to none.
                self.link = instance.state.next.into();
                let is_near = if instance.state.is_on_mover() {
                    contents.bounds_of(instance).meets(self.bounds)
                } else {
                    instance.bounds.meets(self.bounds)
                };
                if is_near && contents.is_on(&instance.state) {
                    return Some((slot, instance));
                }
            } else if self.row < self.end {
                self.link = contents.core.grid.firsts[cell(self.column, self.row)].into();
                self.column += 1;
                if self.column > self.columns.1 {
                    (self.column, self.row) = (self.columns.0, self.row + 1);
                }
            } else {
                self.link = contents.mover(bits(self.movers).next()?).instance.into();
                self.movers &= self.movers - 1;
            }
        }
    }
}
