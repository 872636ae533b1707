//! The coarse grid that finds static instances.
//!
//! Each is listed once, in the cell under its middle, and a search looks half a cell farther than it
//! was asked to. The cells repeat over X and Z, so the grid needs no bounds. It is built anew after
//! every change, and so depends on what the world holds and never on the order that it came in.

use bytemuck::Zeroable;

use super::instance::Instance;
use crate::math::{Bounds, Scalar, bits};
use crate::world::Contents;

const COLUMNS: u8 = 8;
const ROWS: u8 = 7;
/// The list of instances that are wider than a cell, which every search visits.
const WIDE: usize = (COLUMNS * ROWS) as usize;
/// Cells are made wide enough that this list is no longer.
const MOST_WIDE: u16 = 8;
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
        let mut counts = [0_u16; MOST_SHIFT as usize + 2];
        for instance in self.used().iter().filter(|instance| instance.state.is_static()) {
            counts[shift_for(&instance.bounds).min(MOST_SHIFT + 1) as usize] += 1;
        }
        let (mut shift, mut wide) = (MOST_SHIFT, 0);
        while shift > LEAST_SHIFT && wide + counts[shift as usize] <= MOST_WIDE {
            wide += counts[shift as usize];
            shift -= 1;
        }
        let grid = &mut self.core.grid;
        (grid.firsts, grid.shift) = ([0; WIDE + 1], 0);
        for (slot, instance) in self.instances.iter_mut().enumerate().take(grid.used.into()).rev() {
            let Instance { state, bounds, .. } = instance;
            state.next = 0;
            if state.is_static() {
                let middle = bounds.min.zip(bounds.max, i32::midpoint).map(|part| part >> shift);
                let cell = cell(wrap(middle.x, COLUMNS), wrap(middle.z, ROWS));
                let list = if shift_for(bounds) > shift { WIDE } else { cell.min(WIDE) };
                state.next = core::mem::replace(&mut grid.firsts[list], slot as u16 + 1);
                grid.shift = shift as u8;
            }
        }
    }
}

/// The shift of the narrowest cell that is wider than a box.
fn shift_for(bounds: &Bounds) -> u32 {
    let width = bounds.max.x.abs_diff(bounds.min.x).max(bounds.max.z.abs_diff(bounds.min.z));
    u32::BITS - width.leading_zeros()
}

#[inline]
fn wrap(index: i32, count: u8) -> u8 {
    index.rem_euclid(count.into()) as u8
}

#[inline]
fn cell(column: u8, row: u8) -> usize {
    usize::from(column % COLUMNS)
        + usize::from(COLUMNS) * usize::from(if row < ROWS { row } else { row - ROWS })
}

/// What is left of a search for the instances near a box. It borrows nothing, so the world may be
/// written to between its finds.
pub(super) struct Nearby {
    movers: u32,
    /// One more than the slot of the next instance in this list, or zero.
    link: u16,
    /// The cells still to come: `columns.0..columns.1` of each of `rows`, from `column` on.
    column: u8,
    columns: (u8, u8),
    rows: (u8, u8),
}

impl Nearby {
    /// A search among the static instances, and those on a set of movers.
    #[inline(never)]
    pub(super) fn new<S: Scalar>(contents: &Contents<'_, S>, bounds: &Bounds, movers: u32) -> Self {
        let grid = &contents.core.grid;
        let span = |low: i32, high: i32, count: u8| {
            if grid.shift == 0 {
                return (0, 0);
            }
            let half = 1 << (grid.shift - 1);
            let (first, last) =
                (low.saturating_sub(half) >> grid.shift, high.saturating_add(half) >> grid.shift);
            let start = wrap(first, count);
            (start, start + (last - first + 1).max(1).min(count.into()) as u8)
        };
        let columns = span(bounds.min.x, bounds.max.x, COLUMNS);
        let rows = span(bounds.min.z, bounds.max.z, ROWS);
        Self { movers, link: grid.firsts[WIDE], column: columns.0, columns, rows }
    }

    /// The next instance that is switched on and whose box meets `bounds`, and its slot.
    #[inline(never)]
    pub(super) fn next<'c, 'a, S: Scalar>(
        &mut self,
        contents: &'c Contents<'a, S>,
        bounds: &Bounds,
    ) -> Option<(usize, &'c Instance<'a>)> {
        // Links only lead to higher slots, and the other two branches use something up.
        loop {
            let slot = usize::from(self.link).wrapping_sub(1);
            if let Some(instance) = contents.instances.get(slot) {
                self.link = instance.state.next;
                if instance.bounds.meets(bounds) && contents.is_on(&instance.state) {
                    return Some((slot, instance));
                }
            } else if self.rows.0 < self.rows.1 {
                self.link = contents.core.grid.firsts[cell(self.column, self.rows.0).min(WIDE)];
                self.column += 1;
                if self.column == self.columns.1 {
                    (self.column, self.rows.0) = (self.columns.0, self.rows.0 + 1);
                }
            } else {
                let mover = bits(self.movers).next()?;
                self.movers &= self.movers - 1;
                if let Some(instance) = contents.carried(mover)
                    && contents.bounds_of(instance).meets(bounds)
                {
                    return Some((usize::from(contents.mover(mover).instance) - 1, instance));
                }
            }
        }
    }
}

impl<S: Scalar> Contents<'_, S> {
    /// Whether any instance slot is, or has been, in use.
    #[inline]
    pub(in crate::world) fn has_instances(&self) -> bool {
        self.core.grid.used != 0
    }
}
