//! Putting triangles in an order in which neighbours are together.
//!
//! The triangles are halved across their longest axis, and so is each half, down to groups of eight. Each
//! first half is a power of two long. So every group, chunk and node is one run, and needs no list.

use bytemuck::{Pod, Zeroable};

use super::pieces::Path;
use crate::math::simd::{COARSE_MAX, Codes};

/// Partitioning takes about twice the logarithm of the count. Any order is correct, so it then gives up.
const MOST_ROUNDS: usize = 64;
/// The most pieces that are looked at to choose an axis.
const SAMPLES: usize = 16;

/// A piece of a triangle.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Item {
    /// Its AABB, in the frame of the whole mesh.
    pub codes: [[u16; 2]; 3],
    pub source: u32,
    pub path: Path,
}

impl Item {
    /// Twice the place of its middle along an axis, less a constant.
    fn middle(&self, axis: usize) -> i32 {
        let [from_low, from_high] = self.codes[axis % 3];
        i32::from(from_low) - i32::from(from_high)
    }
}

/// The codes of the AABB around some pieces.
pub fn codes_of(items: &[Item]) -> Codes {
    let mut least = [COARSE_MAX as u16; 6];
    for item in items {
        least
            .iter_mut()
            .zip(item.codes.as_flattened())
            .for_each(|(least, &code)| *least = code.min(*least));
    }
    bytemuck::must_cast(least.map(u32::from))
}

/// `shifts` are those of the frame's cells.
pub fn arrange(items: &mut [Item], shifts: [u8; 3]) {
    let mut half = items.len().next_power_of_two() / 2;
    while half >= 8 {
        let mut rest = &mut *items;
        while let Some(run) =
            rest.split_off_mut(..rest.len().min(2 * half)).filter(|run| run.len() > half)
        {
            select(run, half, longest_axis(run, shifts));
        }
        half /= 2;
    }
}

/// The axis along which the middles of some pieces are spread farthest.
fn longest_axis(items: &[Item], shifts: [u8; 3]) -> usize {
    let spread = |axis: usize| {
        let (least, most) = items
            .iter()
            .step_by(items.len() / SAMPLES + 1)
            .map(|item| item.middle(axis))
            .fold((i32::MAX, i32::MIN), |(least, most), middle| {
                (least.min(middle), most.max(middle))
            });
        most.abs_diff(least).unbounded_shl(shifts[axis % 3].into())
    };
    let [x, y, z] = [0, 1, 2].map(spread);
    if x >= y.max(z) {
        0
    } else if z >= y {
        2
    } else {
        1
    }
}

/// Puts the `count` least along an axis first. The core library's quickselect can panic, and its order may
/// differ between processors and releases.
fn select(mut items: &mut [Item], mut count: usize, axis: usize) {
    for _ in 0..MOST_ROUNDS {
        let Some(pivot) = pivot_for(items, count, axis) else { return };
        let lesser = partition(items, axis, pivot);
        if lesser == count {
            return;
        }
        // With none lesser, those that are equal are put first, so that each round leaves fewer.
        let first = if lesser == 0 { partition(items, axis, pivot + 1) } else { lesser };
        let Some((low, high)) = items.split_at_mut_checked(first) else { return };
        (items, count) = match count.checked_sub(first) {
            Some(left) => (high, left),
            None if lesser == 0 => return,
            None => (low, count),
        };
    }
}

/// A guess at the middle that so many of the pieces are under, from a few of them.
fn pivot_for(items: &[Item], count: usize, axis: usize) -> Option<i32> {
    let [a, b, c] =
        [1, 3, 5].map(|sixths| items.get(items.len() * sixths / 6).map(|item| item.middle(axis)));
    let (a, b, c) = (a?, b?, c?);
    let sorted = [a.min(b).min(c), a.min(b).max(a.max(b).min(c)), a.max(b).max(c)];
    sorted.get((3 * count).checked_div(items.len())?).copied()
}

/// Puts first those whose middles are under a limit, and counts them. It has no branch to mispredict.
fn partition(items: &mut [Item], axis: usize, limit: i32) -> usize {
    let (cells, mut count) = (core::cell::Cell::from_mut(items).as_slice_of_cells(), 0);
    for cell in cells {
        let item = cell.get();
        if let Some(first) = cells.get(count) {
            cell.set(first.replace(item));
        }
        count += usize::from(item.middle(axis) < limit);
    }
    count
}
