//! The triggers that are baked in a level: a convex hull and an id each.
//!
//! The section is a count, that many [`TriggerRecord`]s, and their corners.

use bytemuck::{Pod, Zeroable};

use super::blob::{Blob, Tag};
use super::words::{is_in_world, records};
use crate::math::simd::FourPoints;
use crate::math::{Arithmetic, I32, METRE, Point, U32, WORLD_LIMIT};
use crate::shape::Convex;

/// The optional section that holds a level's triggers.
pub const TRIGGERS: Tag = *b"trig";
/// No corner of a trigger is farther than this from its centre.
pub const MAX_TRIGGER_REACH: i32 = 2048 * METRE;

/// One trigger.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct TriggerRecord {
    /// What its events carry.
    pub id: U32,
    /// A point in its middle.
    pub centre: [I32; 3],
    /// No corner is farther from there.
    pub bound: I32,
    /// Its corners, in fours, as offsets from the centre. This counts words from the section's
    /// start.
    pub corners_at: U32,
    /// How many fours there are, from 1 to 16.
    pub fours: U32,
}

const _: () = assert!(size_of::<TriggerRecord>() == 28);

impl TriggerRecord {
    /// Its centre, held within the world.
    pub fn centre(&self) -> Point {
        Point::load(&self.centre).clamped(WORLD_LIMIT)
    }
}

/// A view of a level's triggers.
#[derive(Clone, Copy, Debug)]
pub struct Triggers<'a> {
    words: &'a [U32],
}

impl<'a> Triggers<'a> {
    /// The triggers of a blob, which may have none.
    pub fn new(blob: &Blob<'a>) -> Self {
        Self { words: blob.optional(TRIGGERS) }
    }

    /// Each trigger.
    pub fn records(&self) -> &'a [TriggerRecord] {
        records(self.words, 1, self.count()).unwrap_or_default()
    }

    /// Whether every table is present, and every number in range.
    pub fn is_sound(&self) -> bool {
        let is_sound = |trigger: &TriggerRecord| {
            let bound = trigger.bound.get();
            (0..=MAX_TRIGGER_REACH).contains(&bound)
                && (1..=16).contains(&trigger.fours.get())
                && is_in_world(&trigger.centre)
                && self
                    .corners(trigger)
                    .is_some_and(|all| all.iter().all(|four| is_within(four, bound)))
        };
        self.records().len() == self.count() && self.records().iter().all(is_sound)
    }

    /// The hull of a trigger, about its centre.
    pub(crate) fn hull<S: Arithmetic>(&self, index: usize) -> Option<Convex<'a, S>> {
        let record = self.records().get(index)?;
        Some(Convex::hull(Point::ZERO, self.corners(record)?, record.bound.get(), 0))
    }

    fn corners(&self, trigger: &TriggerRecord) -> Option<&'a [FourPoints]> {
        records(self.words, trigger.corners_at.get() as usize, trigger.fours.get() as usize)
    }

    fn count(&self) -> usize {
        self.words.first().map_or(0, |count| count.get() as usize)
    }
}

/// Whether none of four corners is farther than `bound` from zero.
fn is_within(four: &FourPoints, bound: i32) -> bool {
    let square = |length: i32| u64::from(length.unsigned_abs()).pow(2);
    (0..4).map(|lane| four.point(lane).map(square)).all(|it| it.x + it.y + it.z <= square(bound))
}

#[cfg(test)]
mod tests {
    use super::{MAX_TRIGGER_REACH, Triggers, U32, WORLD_LIMIT};

    #[test]
    fn a_trigger_with_any_number_out_of_range_is_not_sound() {
        // One trigger, with a bound of 5, and one four of corners whose last is (3, -4, 0).
        let good = [1, 7, 0, 0, WORLD_LIMIT, 5, 8, 1, 0, 0, 0, 3, 0, 0, 0, -4, 0, 0, 0, 0];
        let is_sound = |at: usize, number: i32| {
            let mut words = good.map(|word| U32::new(word as u32));
            words[at] = U32::new(number as u32);
            Triggers { words: &words }.is_sound()
        };
        assert!(is_sound(5, 5) && is_sound(5, MAX_TRIGGER_REACH) && is_sound(0, 0));
        let counts = [(0, 2), (0, -1), (6, 9), (6, -1), (7, 0), (7, 2), (7, 17)];
        let places = [(4, WORLD_LIMIT + 1), (2, i32::MIN), (19, 1), (8, 6), (8, i32::MIN)];
        let bounds = [(5, 4), (5, -5), (5, MAX_TRIGGER_REACH + 1)];
        for (at, number) in counts.into_iter().chain(places).chain(bounds) {
            assert!(!is_sound(at, number), "word {at} as {number}");
        }
    }
}
