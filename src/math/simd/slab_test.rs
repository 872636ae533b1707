//! The slab test in `f32` against eight boxes at once, in SSE2 or NEON. Its sums round just as
//! those of the scalar test do.

use bytemuck::cast;
use wide::{f32x4, i16x8, i32x4, u8x16, u16x8, u32x4};

use super::boxes::{FINE_MAX, FineBoxes, TreeBoxes};
use super::frame::Frame;
use super::swept_box::{SlabTest, SweptBox};
use crate::math::scalar::Arithmetic;
use crate::math::units::METRE;
use crate::math::vector::Vec3;

/// The bits of a stored unit.
const UNIT: i32 = (1.0 / METRE as f32).to_bits() as i32;
/// The bits of the least distance at which a box is entered.
const LEAST: i32 = (0.5 / METRE as f32).to_bits() as i32;
/// The top byte of the floats from 128 to 256. The next is what they have over 128.
const TOP_BYTE: u8 = (128_f32.to_bits() >> 24) as u8;
/// A key is a distance's bits past those, shifted by this. That leaves room for 32 exponents.
const KEY_SHIFT: u32 = 13;

/// For each box, what makes its key a miss.
static TAKEN: [i16x8; 8] = {
    let (mut taken, mut key) = ([[0; 8]; 8], 0);
    while key < 8 {
        taken[key][key] = i16::MAX;
        key += 1;
    }
    bytemuck::must_cast(taken)
};

/// [`SimdSlabTest::ends`] for each set of the axes that a swept box goes backward along.
static ENDS: [[[bool; 2]; 3]; 8] = {
    let (mut ends, mut index) = ([[[false; 2]; 3]; 8], 0);
    while index < 8 * 3 {
        let is_backward = (index / 3) >> (index % 3) & 1 == 1;
        ends[index / 3][index % 3] = [is_backward, !is_backward];
        index += 1;
    }
    ends
};

/// A swept box, made ready for the slab test in any frame, with an axis in each lane.
pub struct SimdSlabTest {
    pub(super) origin: i32x4,
    /// The metres along the line for a stored unit along an axis.
    signed: f32x4,
    /// The absolute value of that, for a metre.
    inverse_direction: f32x4,
    /// How much sooner the swept box enters a slab than its centre does.
    margin: f32x4,
    /// For a fine cell of a metre, how far the slab with no codes starts before the frame's corner.
    before: f32x4,
    /// How far it ends after that.
    after: f32x4,
    /// For each axis, the row that is met first, and then the other.
    ends: [[bool; 2]; 3],
}

/// A swept box in the cells of one axis of a frame, the same in each lane.
#[derive(Clone, Copy)]
pub struct Slab {
    enter: f32x4,
    leave: f32x4,
    inverse_direction: f32x4,
}

impl SimdSlabTest {
    /// For a swept box in `f32`.
    pub fn new<S: Arithmetic>(swept: &SweptBox<S>) -> Self {
        fn register<T: bytemuck::Pod, L: bytemuck::Pod>(Vec3 { x, y, z }: Vec3<T>) -> L {
            cast([x, y, z, z])
        }
        let inverse_direction: f32x4 = register(swept.inverse_direction);
        Self::from_registers(
            register(swept.origin),
            register(swept.extent),
            inverse_direction.abs(),
            inverse_direction & f32x4::splat(-0.0),
        )
    }

    /// The same from registers, with the inverse direction as its absolute value and its sign.
    #[inline]
    pub(super) fn from_registers(
        origin: i32x4,
        extent: i32x4,
        inverse_direction: f32x4,
        sign: f32x4,
    ) -> Self {
        let (unit, size) = (f32x4::splat(1.0 / METRE as f32), f32x4::splat(128.0));
        let least = f32x4::splat(128.0 + f32::rounding(128.0));
        let backward = size & cast::<_, f32x4>(cast::<_, i32x4>(sign) >> 31);
        Self {
            origin,
            signed: (unit ^ sign) * inverse_direction,
            inverse_direction,
            margin: f32x4::from_i32x4(extent) * unit * inverse_direction,
            before: (least + backward) * inverse_direction,
            after: (least + (size ^ backward)) * inverse_direction,
            ends: ENDS[sign.to_bitmask() as usize % 8],
        }
    }
}

/// One lane in all four.
#[inline]
pub(super) fn spread<const LANE: usize>(lanes: f32x4) -> f32x4 {
    lanes.shuffle_consts::<LANE, LANE, LANE, LANE>()
}

/// The even and the odd codes of a row, each with 128 added.
#[inline]
fn biased(row: [u8; 8]) -> [f32x4; 2] {
    let tops = u8x16::splat(TOP_BYTE);
    let pairs: u32x4 = cast(cast::<_, u8x16>([row, [0; 8]]).interleave_low(tops));
    [cast(pairs << 16), cast(pairs & u32x4::splat(0xffff_0000))]
}

impl SimdSlabTest {
    /// A bit for each box that it enters within `limit`.
    #[inline]
    pub fn meets<S: Arithmetic>(&self, slabs: &[Slab; 3], boxes: &FineBoxes, limit: S) -> u32 {
        let [even, odd] = self.spans(slabs, |axis, end| biased(boxes.rows[axis][end]));
        let limit = -f32x4::splat(cast(limit));
        // Negative where it enters before it leaves.
        let met = |(near, far): (f32x4, f32x4)| cast::<_, u32x4>(near + (-far).fast_max(limit));
        cast::<_, i16x8>(met(even) >> 16 | met(odd) & u32x4::splat(0xffff_0000)).to_bitmask()
    }

    /// Where it enters and leaves each half of eight boxes, given the biased codes of an axis and
    /// end.
    fn spans(
        &self,
        slabs: &[Slab; 3],
        row: impl Fn(usize, usize) -> [f32x4; 2],
    ) -> [(f32x4, f32x4); 2] {
        let ends = |axis: usize, end: bool, add: f32x4| {
            let ([low, high], inverse_direction) =
                (row(axis, end.into()), slabs[axis].inverse_direction);
            [low * inverse_direction + add, high * inverse_direction + add]
        };
        let latest = |[a, b]: [f32x4; 2], [c, d]: [f32x4; 2]| [a.fast_max(c), b.fast_max(d)];
        let enter = |axis: usize| ends(axis, self.ends[axis][0], slabs[axis].enter);
        // Where it leaves is negated, which spares copying a register.
        let leave = |axis: usize| ends(axis, self.ends[axis][1], slabs[axis].leave);
        let (near, far) = (latest(enter(0), [cast(i32x4::splat(LEAST)); 2]), leave(0));
        let (near, far) = (latest(near, enter(1)), latest(far, leave(1)));
        let (near, far) = (latest(near, enter(2)), latest(far, leave(2)));
        [(near[0], -far[0]), (near[1], -far[1])]
    }
}

impl<S: Arithmetic> SlabTest<S> for SimdSlabTest {
    type Slabs = [Slab; 3];
    type Entries = Keys;

    fn slabs(&self, frame: &Frame, max: u32) -> [Slab; 3] {
        let words: i32x4 = cast(*frame);
        let shifts = u16x8::from_u8x16_high(cast(words)).interleave_high(u16x8::ZERO);
        // The float with that exponent: 2 to the power of the shift, over a metre.
        let cell: f32x4 = cast(((cast::<_, i32x4>(shifts) & i32x4::splat(31)) << 23) + UNIT);
        let fine_cell = cell * f32x4::splat(((max + 1) / (FINE_MAX + 1)) as f32);
        let start = f32x4::from_i32x4(words - self.origin) * self.signed;
        let enter = start - self.margin - fine_cell * self.before;
        let (leave, inverse_direction) =
            (-(start + self.margin + fine_cell * self.after), cell * self.inverse_direction);
        let slab = |spread: fn(f32x4) -> f32x4| Slab {
            enter: spread(enter),
            leave: spread(leave),
            inverse_direction: spread(inverse_direction),
        };
        [slab(spread::<0>), slab(spread::<1>), slab(spread::<2>)]
    }

    #[inline]
    fn enter_all(&self, slabs: &[Slab; 3], boxes: &TreeBoxes, entries: &mut Keys) {
        let [low, high] = self.spans(slabs, |axis, end| cast(boxes.rows[axis][end]));
        let keys = |(near, far): (f32x4, f32x4)| {
            let bits = (cast::<_, i32x4>(near) - LEAST) | cast::<_, i32x4>(far.simd_le(near));
            cast::<_, u32x4>(bits) >> KEY_SHIFT
        };
        let keys = i16x8::from_i32x8_saturate(cast([keys(low), keys(high)]));
        *entries = Keys::new((keys & i16x8::splat(!7)) | i16x8::from([0, 1, 2, 3, 4, 5, 6, 7]));
    }

    #[inline]
    fn take_nearest(&self, keys: &mut Keys, limit: S) -> Option<usize> {
        let lane = keys.least as usize % 8;
        self.may_have_more(keys, limit).then(|| {
            *keys = Keys::new(keys.all | TAKEN[lane]);
            lane
        })
    }

    #[inline]
    fn may_have_more(&self, keys: &Keys, limit: S) -> bool {
        i64::from(keys.least)
            <= (i64::from(cast::<S, i32>(limit)) - i64::from(LEAST)) >> KEY_SHIFT | 7
    }
}

/// A key for each of eight boxes, whose lowest bits are its lane.
#[derive(bytemuck::Zeroable)]
pub struct Keys {
    all: i16x8,
    /// Found ahead of need, while the box before it is searched.
    least: u32,
}

impl Keys {
    #[inline]
    fn new(all: i16x8) -> Self {
        let four = all.min(cast(cast::<_, i32x4>(all).shuffle_consts::<2, 3, 0, 1>()));
        let two = four.min(cast(cast::<_, i32x4>(four).shuffle_consts::<1, 0, 3, 2>()));
        Self { all, least: cast::<_, [u32; 4]>(two.min(cast(cast::<_, u32x4>(two) >> 16)))[0] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::aabb::Aabb;
    use crate::math::point::Point;
    use crate::math::simd::COARSE_MAX;

    /// The boxes in the order that they are taken.
    fn order<P: SlabTest<f32>>(
        slab_test: &P,
        (frame, boxes): (&Frame, &TreeBoxes),
        limit: f32,
    ) -> [Option<usize>; 9] {
        let mut entries = bytemuck::Zeroable::zeroed();
        slab_test.enter_all(&slab_test.slabs(frame, COARSE_MAX), boxes, &mut entries);
        core::array::from_fn(|_| slab_test.take_nearest(&mut entries, limit))
    }

    #[test]
    fn both_versions_take_the_same_boxes_in_order_and_the_one_aimed_at_is_among_them() {
        let mut random = fastrand::Rng::with_seed(1);
        for round in 0..20_000 {
            let size = 1 << (8 + round % 19);
            let mut place = || Point::ZERO.map(|_| random.i32(-size..size));
            let all = [(); 8].map(|()| Aabb::between(place(), place()));
            let whole = all.iter().fold(Aabb::EMPTY, |whole, bounds| whole.union(*bounds));
            let (frame, mut boxes) = (Frame::around(&whole, COARSE_MAX), TreeBoxes::EMPTY);
            let (fine_frame, mut fine) = (Frame::around(&whole, FINE_MAX), FineBoxes::EMPTY);
            for (lane, bounds) in all.iter().enumerate() {
                boxes.set(lane, frame.encode(bounds, COARSE_MAX));
                fine.set(lane, fine_frame.encode(bounds, FINE_MAX));
            }
            let (aim, mut origin) = (all[round % 8].max, place());
            if round % 5 == 0 {
                origin.x = aim.x;
            }
            let (direction, length) = aim.seen_from::<f32>(&origin).normalize();
            let extent = Point::splat(if round % 3 == 0 { size / 16 } else { 0 });
            let mut swept = SweptBox { origin, direction, extent, ..SweptBox::NONE };
            swept.measure(length);

            let (slab_test, taken) =
                (SimdSlabTest::new(&swept), order(&swept, (&frame, &boxes), length));
            assert!(taken.contains(&Some(round % 8)), "round {round}");
            assert_eq!(order(&slab_test, (&frame, &boxes), length), taken, "round {round}");

            let slabs = &swept.slabs(&fine_frame, FINE_MAX);
            let met = (0..8).filter(|&lane| swept.meets(slabs, &fine, lane, length));
            let met: u32 = met.map(|lane| 1 << lane).sum();
            assert!(met >> (round % 8) & 1 == 1, "round {round}");
            let slabs = &SlabTest::<f32>::slabs(&slab_test, &fine_frame, FINE_MAX);
            assert_eq!(slab_test.meets(slabs, &fine, length), met, "round {round}");
        }
    }
}
