//! Reading records from a blob's words, with every read checked against their end.

use bytemuck::Pod;

use crate::math::{I32, Point, U32, WORLD_LIMIT};

/// The record that starts at word `at`.
pub fn record<T: Pod>(words: &[U32], at: usize) -> Option<&T> {
    let bytes: &[u8] = bytemuck::must_cast_slice(words.get(at..)?);
    bytemuck::try_from_bytes(bytes.get(..size_of::<T>())?).ok()
}

/// The `count` records that start at word `at`.
pub fn records<T: Pod>(words: &[U32], at: usize, count: usize) -> Option<&[T]> {
    let bytes: &[u8] = bytemuck::must_cast_slice(words.get(at..)?);
    // Unlike `checked_mul`, this lets the compiler see that the cast needs no division.
    if count > isize::MAX as usize / size_of::<T>() {
        return None;
    }
    bytemuck::try_cast_slice(bytes.get(..count * size_of::<T>())?).ok()
}

/// The words that `count` records take.
pub const fn words_for<T>(count: usize) -> usize {
    (count * size_of::<T>()).div_ceil(4)
}

/// Whether a stored place is within the limit of coordinates.
pub fn is_in_world(place: &[I32; 3]) -> bool {
    Point::load(place).is_within(WORLD_LIMIT)
}
