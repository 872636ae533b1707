//! Numbers and tables as a model stores them.

use bytemuck::Pod;
use glam::DVec3;
use jostle::internal::model::Table;
use jostle::internal::{Aabb, I32, METRE, Point, U32, UNIT_ONE, words_for};

use crate::words::Words;

pub(super) fn table<T: Pod>(words: &mut Words, records: &[T]) -> Table {
    let start = words.push(records);
    Table { start, end: U32::new(start.get() + words_for::<T>(records.len()) as u32) }
}

/// The nearest stored length.
pub(super) fn units(metres: f64) -> i32 {
    (metres * f64::from(METRE)).round() as i32
}

pub(super) fn point(metres: [f64; 3]) -> Point {
    metres.map(units).into()
}

/// A point in stored units, to calculate with.
pub(super) fn vector(point: Point) -> DVec3 {
    point.to_array().map(f64::from).into()
}

/// A direction as Q2.30.
pub(super) fn direction(unit: [f64; 3]) -> Point {
    unit.map(|part| (part * f64::from(UNIT_ONE)).round() as i32).into()
}

pub(super) fn stored(point: Point) -> [I32; 3] {
    point.to_array().map(I32::new)
}

pub(super) fn stored_bounds(bounds: Aabb) -> [[I32; 3]; 2] {
    [bounds.min, bounds.max].map(stored)
}
