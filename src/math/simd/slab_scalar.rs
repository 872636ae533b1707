//! The slab test of a swept box against coded boxes, in 32-bit integers, for processors with
//! no SIMD.
//!
//! Distances along the cast are counted in ticks, which are just long enough for the whole cast to
//! fit 15 bits. The tick at which the cast crosses a side of a box is then one short product, a shift
//! and a sum. Every rounding widens the box, so no box that the cast meets is ever missed.

use super::boxes::{FineBoxes, TreeBoxes};
use super::frame::Frame;
use super::swept_box::SweptBox;
use crate::math::scalar::Arithmetic;
use crate::math::units::METRE;

/// The sort key of a box that is not entered. It is past the end of every cast.
const MISS: i16 = i16::MAX;

/// A distance as the test takes it: the tick that it falls in.
pub type Limit = i16;

/// A swept box, made ready for the slab test in any frame.
pub struct SlabTest {
    axes: [Axis; 3],
    /// The length of the cast, in stored units.
    length: i32,
    /// A tick is `1 << tick_shift` stored units long.
    tick_shift: u32,
}

/// The motion of a swept box along one axis.
struct Axis {
    /// Where its low and high sides start.
    sides: [i32; 2],
    /// It takes `rate >> shift` ticks to go a stored unit along the axis. The rate has 15 bits.
    rate: i32,
    shift: u32,
    is_backward: bool,
}

/// The motion of a swept box along one axis of a frame.
struct Slab {
    /// It takes `rate >> shift` ticks to cross a cell.
    rate: i32,
    shift: u32,
    /// For the low and the high side of a box whose codes are zero, the tick at which the cast
    /// crosses it. That is negated for the side that the cast leaves by, so that a greater code gives
    /// a greater number for either side.
    offsets: [i32; 2],
    /// Whether it enters by the high side.
    is_backward: bool,
}

impl SlabTest {
    /// For the first `length` stored units of a sweep. The length is not negative.
    pub fn new<S: Arithmetic>(swept: &SweptBox<S>, length: i32) -> Self {
        // A little is added, so that the last tick comes before `MISS`.
        let tick_shift = excess_bits(length as u32 + length as u32 / 256);
        let extent = swept.padded_extent(length);
        let axis = |axis: usize| {
            let (origin, extent) =
                (swept.origin.components()[axis % 3], extent.components()[axis % 3]);
            let inverse = swept.inverse_direction.components()[axis % 3].to_raw();
            // The padding allows for the bits that are dropped here.
            let size = inverse.abs().max(METRE);
            let dropped = excess_bits(size as u32);
            Axis {
                sides: [origin - extent, origin + extent],
                rate: size >> dropped,
                shift: METRE.ilog2() + tick_shift - dropped,
                is_backward: inverse < 0,
            }
        };
        Self { axes: core::array::from_fn(axis), length, tick_shift }
    }

    /// The limit for a distance in stored units. Nothing is within a negative one.
    pub fn limit(&self, distance: i32) -> Limit {
        (distance.min(self.length).max(-1) >> self.tick_shift) as i16
    }

    /// The swept box in a frame whose codes go up to `max`.
    pub fn within(&self, frame: &Frame, max: u32) -> SlabProbe {
        let slab = |axis: usize| {
            self.axes[axis].slab(frame.origin[axis].get(), u32::from(frame.shifts[axis] % 32), max)
        };
        SlabProbe([slab(0), slab(1), slab(2)])
    }
}

impl Axis {
    /// An offset this large decides the test whatever the code, and leaves room to add any product.
    const MAX_OFFSET: i64 = 1 << 30;

    /// The same motion in `max + 1` cells of `1 << cell_shift`, which start at `start`.
    fn slab(&self, start: i32, cell_shift: u32, max: u32) -> Slab {
        let Self { sides: [low, high], rate, is_backward, .. } = *self;
        let end = i64::from(start) + (i64::from(max + 1) << cell_shift);
        let shift = self.shift.max(cell_shift);
        let ticks = |gap: i64| gap.wrapping_mul(rate.into()) >> shift;
        let (mut low, mut high) =
            (ticks(i64::from(start) - i64::from(high)), ticks(i64::from(low) - end));
        if shift > self.shift {
            // A cell takes more ticks to cross than a rate can say, so every count is too small. That
            // is safe for entering a box, and leaving is put off by the whole cast.
            *(if is_backward { &mut low } else { &mut high }) -= i64::from(MISS);
        }
        let held = |ticks: i64| ticks.clamp(-Self::MAX_OFFSET, Self::MAX_OFFSET) as i32;
        Slab { rate, shift: shift - cell_shift, offsets: [held(low), held(high)], is_backward }
    }
}

/// How many bits a number has beyond 15.
fn excess_bits(number: u32) -> u32 {
    (number | 1 << 14).ilog2() - 14
}

/// A swept box, made ready to test against the boxes of one frame.
pub struct SlabProbe([Slab; 3]);

impl SlabProbe {
    /// A bit for each box that it enters within `limit`.
    pub fn meets(&self, boxes: &FineBoxes, limit: Limit) -> u32 {
        let mut met = 0;
        for lane in 0..8 {
            let entry = self.entry(&boxes.rows, |row| row[lane % 8].into(), limit);
            met |= u32::from(entry.is_some()) << lane;
        }
        met
    }

    /// The boxes that it enters within `limit`.
    pub fn entries(&self, boxes: &TreeBoxes, limit: Limit) -> Entries {
        let mut keys = [MISS; 8];
        for (lane, key) in keys.iter_mut().enumerate() {
            let code = |row: &[_; 8]| TreeBoxes::code(row[lane % 8]) as i16;
            // The codes of a lane that holds no box have the sign bit set.
            if code(&boxes.rows[0][0]) >= 0
                && let Some(tick) = self.entry(&boxes.rows, code, limit)
            {
                *key = tick & !7 | lane as i16;
            }
        }
        Entries(keys)
    }

    /// The tick at which it enters a box, unless that is after `limit`. `code` picks the box's code
    /// from a row.
    #[inline]
    fn entry<Row>(
        &self,
        rows: &[[Row; 2]; 3],
        code: impl Fn(&Row) -> i16,
        limit: Limit,
    ) -> Option<i16> {
        let (mut enter, mut leave) = (0, i32::from(limit));
        for (slab, [lows, highs]) in self.0.iter().zip(rows) {
            let ticks = |row| (i32::from(code(row)) * slab.rate) >> slab.shift;
            let (low, high) = (ticks(lows) + slab.offsets[0], ticks(highs) + slab.offsets[1]);
            let (first, last) = if slab.is_backward { (high, low) } else { (low, high) };
            (enter, leave) = (enter.max(first), leave.min(-last));
            if enter > leave {
                return None;
            }
        }
        Some(enter as i16)
    }
}

/// A sort key for each of eight boxes: the tick at which it is entered, with its lane in the lowest
/// three bits.
pub struct Entries([i16; 8]);

impl Entries {
    /// Whether any box that is left is entered within `limit`.
    #[inline]
    pub fn has_any(&self, limit: Limit) -> bool {
        self.least() <= limit | 7
    }

    /// Takes the lane of the box that is entered first, unless that is after `limit`.
    pub fn take_nearest(&mut self, limit: Limit) -> Option<usize> {
        let least = self.least();
        (least <= limit | 7).then(|| {
            self.0[least as usize % 8] = MISS;
            least as usize % 8
        })
    }

    /// Makes the boxes that are entered within `limit` come in the order of their lanes.
    pub fn order_by_lane(&mut self, limit: Limit) {
        self.0.iter_mut().filter(|key| **key <= limit | 7).for_each(|key| *key &= 7);
    }

    fn least(&self) -> i16 {
        self.0.iter().fold(MISS, |least, &key| least.min(key))
    }
}
