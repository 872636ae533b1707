//! The slab test of a swept box against eight coded boxes at once, in SSE2 or NEON.
//!
//! It works in `f32` whatever the number type, since SSE2 lacks the shifts and the wide products that
//! integers would need. Every rounding is allowed for, so no box that the cast meets is ever missed.

use bytemuck::cast;
use wide::{f32x4, i16x8, i32x4, u8x16, u16x8, u32x4};

use super::boxes::{FINE_MAX, FineBoxes, TreeBoxes};
use super::frame::Frame;
use super::swept_box::SweptBox;
use crate::math::scalar::Arithmetic;
use crate::math::units::METRE;
use crate::math::vector::Vec3;

/// The bits of the least distance at which a box is entered: half of a stored unit.
const LEAST: i32 = 0.5_f32.to_bits() as i32;
/// The top byte of the floats from 128 to 256. The next is what they have over 128.
const TOP_BYTE: u8 = (128_f32.to_bits() >> 24) as u8;
/// A key is a distance's bits past `LEAST`, shifted by this. That leaves room for 32 exponents.
const KEY_SHIFT: u32 = 13;
/// A bound, in fine cells, on the rounding error of the sums within one frame.
const ROUNDING: f32 = 1.0 / 4096.0;

/// For each box, what makes its key a miss.
static TAKEN: [i16x8; 8] = {
    let (mut taken, mut key) = ([[0; 8]; 8], 0);
    while key < 8 {
        taken[key][key] = i16::MAX;
        key += 1;
    }
    bytemuck::must_cast(taken)
};

/// A distance as the test takes it.
#[derive(Clone, Copy)]
pub struct Limit {
    /// In stored units, and negated.
    negated: f32,
    /// The greatest key of a box that may be entered within it.
    key: i32,
}

/// A swept box, made ready for the slab test in any frame, with an axis in each lane.
pub struct SlabTest {
    origin: i32x4,
    /// The distance along the line for a unit along an axis.
    inverse_direction: f32x4,
    /// How much sooner the swept box enters a slab than its centre does.
    margin: f32x4,
    /// For fine cells of one unit, how far the slab with no codes starts before the frame's corner.
    before: f32x4,
    /// How far it ends after that.
    after: f32x4,
    /// Whether it enters by the high side.
    is_backward: [bool; 3],
}

impl SlabTest {
    /// For the first `length` stored units of a sweep.
    #[inline]
    pub fn new<S: Arithmetic>(swept: &SweptBox<S>, length: i32) -> Self {
        fn register<T: bytemuck::Pod>(Vec3 { x, y, z }: Vec3<T>) -> i32x4 {
            cast([x, y, z, z])
        }
        let bits = register(swept.inverse_direction);
        let inverse_direction =
            if S::IS_FLOAT { cast(bits) } else { f32x4::from_i32x4(bits) * (1.0 / METRE as f32) };
        // Each code is read with the size of the frame added, which is 128 fine cells.
        let (size, least) = (f32x4::splat(128.0), f32x4::splat(128.0 + ROUNDING));
        let (backward, rate) = (size & cast::<_, f32x4>(bits >> 31), inverse_direction.abs());
        Self {
            origin: register(swept.origin),
            inverse_direction,
            margin: f32x4::from_i32x4(register(swept.padded_extent(length))) * rate,
            before: (least + backward) * rate,
            after: (least + (size ^ backward)) * rate,
            is_backward: swept.inverse_direction.map(|part| part < S::ZERO).to_array(),
        }
    }

    /// The limit for a distance in stored units. Nothing is within a negative one.
    #[inline]
    pub fn limit(&self, distance: i32) -> Limit {
        let bits = (distance.max(0) as f32).to_bits() as i32;
        let key = ((bits - LEAST) >> KEY_SHIFT | 7).min(i32::from(i16::MAX) - 8);
        Limit { negated: -(distance as f32), key }
    }

    /// The swept box in a frame whose codes go up to `max`.
    #[inline]
    pub fn within(&self, frame: &Frame, max: u32) -> SlabProbe {
        let words: i32x4 = cast(*frame);
        let shifts = u16x8::from_u8x16_high(cast(words)).interleave_high(u16x8::ZERO);
        // The float with that exponent.
        let cell: f32x4 =
            cast(((cast::<_, i32x4>(shifts) & i32x4::splat(31)) << 23) + 1_f32.to_bits() as i32);
        let fine_cell = cell * f32x4::splat(((max + 1) / (FINE_MAX + 1)) as f32);
        let start = f32x4::from_i32x4(words - self.origin) * self.inverse_direction;
        let enter = start - self.margin - fine_cell * self.before;
        let leave = -(start + self.margin + fine_cell * self.after);
        let rate = cell * self.inverse_direction.abs();
        let slab = |axis: usize| Slab {
            enter: f32x4::splat(enter.as_array()[axis]),
            leave: f32x4::splat(leave.as_array()[axis]),
            rate: f32x4::splat(rate.as_array()[axis]),
            is_backward: self.is_backward[axis],
        };
        SlabProbe([slab(0), slab(1), slab(2)])
    }
}

/// The motion of a swept box along one axis of a frame, the same in each lane.
struct Slab {
    /// Where it enters the slab of a box whose biased codes are zero.
    enter: f32x4,
    /// Where it leaves that slab, negated, so that a greater code gives a greater number here too.
    leave: f32x4,
    /// How far it goes to cross a cell.
    rate: f32x4,
    is_backward: bool,
}

/// A swept box, made ready to test against the boxes of one frame.
pub struct SlabProbe([Slab; 3]);

impl SlabProbe {
    /// A bit for each box that it enters within `limit`.
    #[inline]
    pub fn meets(&self, boxes: &FineBoxes, limit: Limit) -> u32 {
        let [even, odd] = self.spans(&boxes.rows, biased);
        let limit = f32x4::splat(limit.negated);
        // Negative where it enters before it leaves.
        let met = |(enter, leave): (f32x4, f32x4)| cast::<_, u32x4>(enter + leave.fast_max(limit));
        cast::<_, i16x8>(met(even) >> 16 | met(odd) & u32x4::splat(0xffff_0000)).to_bitmask()
    }

    /// The boxes that it enters, of which some may be past the limit.
    #[inline]
    pub fn entries(&self, boxes: &TreeBoxes, _: Limit) -> Entries {
        let [low, high] = self.spans(&boxes.rows, |row| cast(*row));
        let keys = |(enter, leave): (f32x4, f32x4)| {
            let is_missed: i32x4 = cast((-leave).simd_le(enter));
            cast::<_, u32x4>((cast::<_, i32x4>(enter) - LEAST) | is_missed) >> KEY_SHIFT
        };
        let keys = i16x8::from_i32x8_saturate(cast([keys(low), keys(high)]));
        Entries::new((keys & i16x8::splat(!7)) | i16x8::from([0, 1, 2, 3, 4, 5, 6, 7]))
    }

    /// Where it enters each half of eight boxes, and the negative of where it leaves them. `codes`
    /// gives the biased codes of a row.
    #[inline]
    fn spans<Row>(
        &self,
        rows: &[[Row; 2]; 3],
        codes: impl Fn(&Row) -> [f32x4; 2],
    ) -> [(f32x4, f32x4); 2] {
        let crossings = |axis: usize, is_high: bool, offset: f32x4| {
            let ([a, b], rate) = (codes(&rows[axis][usize::from(is_high)]), self.0[axis].rate);
            [a * rate + offset, b * rate + offset]
        };
        let enter = |axis: usize| crossings(axis, self.0[axis].is_backward, self.0[axis].enter);
        let leave = |axis: usize| crossings(axis, !self.0[axis].is_backward, self.0[axis].leave);
        let latest = |[a, b]: [f32x4; 2], [c, d]: [f32x4; 2]| [a.fast_max(c), b.fast_max(d)];
        let (near, far) = (latest(enter(0), [cast(i32x4::splat(LEAST)); 2]), leave(0));
        let (near, far) = (latest(near, enter(1)), latest(far, leave(1)));
        let (near, far) = (latest(near, enter(2)), latest(far, leave(2)));
        [(near[0], far[0]), (near[1], far[1])]
    }
}

/// The even and the odd codes of a row, each with 128 added.
#[inline]
fn biased(row: &[u8; 8]) -> [f32x4; 2] {
    let tops = u8x16::splat(TOP_BYTE);
    let pairs: u32x4 = cast(cast::<_, u8x16>([*row, [0; 8]]).interleave_low(tops));
    [cast(pairs << 16), cast(pairs & u32x4::splat(0xffff_0000))]
}

/// A sort key for each of eight boxes: roughly the distance at which it is entered, with its lane in
/// the lowest three bits.
pub struct Entries {
    keys: i16x8,
    /// Found ahead of need, while the box before it is searched.
    least: i32,
}

impl Entries {
    #[inline]
    fn new(keys: i16x8) -> Self {
        let four = keys.min(cast(cast::<_, i32x4>(keys).shuffle_consts::<2, 3, 0, 1>()));
        let two = four.min(cast(cast::<_, i32x4>(four).shuffle_consts::<1, 0, 3, 2>()));
        Self { keys, least: two.min(cast(cast::<_, u32x4>(two) >> 16)).as_array()[0].into() }
    }

    /// Whether any box that is left is entered within `limit`.
    #[inline]
    pub fn has_any(&self, limit: Limit) -> bool {
        self.least <= limit.key
    }

    /// Takes the lane of the box that is entered first, unless that is after `limit`.
    #[inline]
    pub fn take_nearest(&mut self, limit: Limit) -> Option<usize> {
        let lane = self.least as usize % 8;
        self.has_any(limit).then(|| {
            *self = Self::new(self.keys | TAKEN[lane]);
            lane
        })
    }

    /// Makes the boxes that are entered within `limit` come in the order of their lanes.
    #[inline]
    pub fn order_by_lane(&mut self, limit: Limit) {
        let is_past = self.keys.simd_gt(i16x8::splat(limit.key.max(-1) as i16));
        *self = Self::new(self.keys & (is_past | i16x8::splat(7)));
    }
}
