//! A beam in `f32` against eight boxes at once, in SSE2 or NEON. The sums round just as the beam's own.

use bytemuck::cast;
use wide::{f32x4, i16x8, i32x4, u8x16, u16x8, u32x4};

use super::{Beam, FineBoxes, Frame, Piercer};
use crate::math::{Arithmetic, METRE, Vec3};

/// The bits of the least distance at which a box is entered.
const LEAST: i32 = (1.0 / METRE as f32).to_bits() as i32;
/// The top byte of the floats from 128 to 256. The next is what they have over 128.
const TOP_BYTE: u8 = (128_f32.to_bits() >> 24) as u8;
/// A key is a distance's bits past those, shifted by this. That leaves room for 32 exponents.
const KEY_SHIFT: u32 = 13;

/// The box that each key is for.
const BOXES: [i16; 8] = [0, 2, 4, 6, 1, 3, 5, 7];
/// For each box, what makes its key a miss.
static TAKEN: [[i16; 8]; 8] = {
    let (mut taken, mut key) = ([[0; 8]; 8], 0);
    while key < 8 {
        taken[BOXES[key] as usize][key] = i16::MAX;
        key += 1;
    }
    taken
};

/// What a beam is to every frame, an axis to a lane.
pub struct Fork {
    origin: i32x4,
    /// The metres along the line for a stored unit along an axis.
    signed: f32x4,
    /// The size of that for a metre.
    pace: f32x4,
    margin: f32x4,
    /// For a cell of a metre, how far the slab with no codes starts before the frame's corner.
    before: f32x4,
    /// How far it ends after that.
    after: f32x4,
    /// The row of each axis that is met first.
    ends: [bool; 3],
}

/// A beam in the cells of one frame, an axis to a lane.
pub struct Slabs {
    enter: f32x4,
    leave: f32x4,
    pace: f32x4,
}

impl Fork {
    /// For a beam in `f32`.
    #[inline(always)]
    pub fn new<S: Arithmetic>(beam: &Beam<S>) -> Self {
        fn lanes<T: bytemuck::Pod, L: bytemuck::Pod>(Vec3 { x, y, z }: Vec3<T>) -> L {
            cast([x, y, z, z])
        }
        let (signed, unit) = (lanes::<_, f32x4>(beam.pace), f32x4::splat(1.0 / METRE as f32));
        let (pace, size) = (signed.abs(), f32x4::splat(128.0));
        let (least, turned) =
            (f32x4::splat(128.0 + 1.0 / 4096.0), size & signed.simd_lt(f32x4::ZERO));
        Self {
            origin: lanes(beam.origin),
            signed: signed * unit,
            pace,
            margin: f32x4::from_i32x4(lanes(beam.extent)) * unit * pace,
            before: (least + turned) * pace,
            after: (least + (size ^ turned)) * pace,
            ends: [0, 1, 2].map(|axis| beam.first_end(axis) == 1),
        }
    }
}

/// The even and the odd codes of a row, each with 128 added.
#[inline(always)]
fn biased(row: [u8; 8]) -> [f32x4; 2] {
    let tops = u8x16::splat(TOP_BYTE);
    let pairs: u32x4 = cast(cast::<_, u8x16>([row, [0; 8]]).interleave_low(tops));
    [cast(pairs << 16), cast(pairs & u32x4::splat(0xffff_0000))]
}

impl<S: Arithmetic> Piercer<S> for Fork {
    type Slabs = Slabs;
    type Pierced = i16x8;

    #[inline(always)]
    fn slabs(&self, frame: &Frame) -> Slabs {
        let words: i32x4 = cast(*frame);
        let shifts = u16x8::from_u8x16_high(cast(words)).interleave_high(u16x8::ZERO);
        // The float with that exponent: 2 to the power of the shift, over a metre.
        let cell: f32x4 = cast(((cast::<_, i32x4>(shifts) & i32x4::splat(31)) << 23) + LEAST);
        let start = f32x4::from_i32x4(words - self.origin) * self.signed;
        Slabs {
            enter: start - self.margin - cell * self.before,
            leave: start + self.margin + cell * self.after,
            pace: cell * self.pace,
        }
    }

    #[inline(always)]
    fn pierce(&self, slabs: &Slabs, boxes: &FineBoxes) -> i16x8 {
        // Where it enters each slab, and the negative of where it leaves.
        macro_rules! ends {
            ($axis:literal) => {{
                let spread = |row: f32x4| row.shuffle_consts::<$axis, $axis, $axis, $axis>();
                let (enter, leave, pace) =
                    (spread(slabs.enter), spread(slabs.leave), spread(slabs.pace));
                let row = |end: bool| biased(boxes.rows[$axis][usize::from(end)]);
                let ([a, b], [c, d]) = (row(self.ends[$axis]), row(!self.ends[$axis]));
                [a * pace + enter, b * pace + enter, c * pace - leave, d * pace - leave]
            }};
        }
        let (x, y, z, least) = (ends!(0), ends!(1), ends!(2), i32x4::splat(LEAST));
        let keys = |half: usize| {
            let near = x[half].fast_max(cast(least)).fast_max(y[half].fast_max(z[half]));
            let far = -x[half + 2].fast_max(y[half + 2]).fast_max(z[half + 2]);
            let bits = (cast::<_, i32x4>(near) - least) | cast::<_, i32x4>(far.simd_lt(near));
            cast::<_, u32x4>(bits) >> KEY_SHIFT
        };
        let keys = i16x8::from_i32x8_saturate(cast([keys(0), keys(1)]));
        (keys & i16x8::splat(!7)) | i16x8::from(BOXES)
    }

    #[inline(always)]
    fn take_nearest(&self, keys: &mut i16x8, limit: S) -> Option<usize> {
        let most = (cast::<S, i32>(limit).max(0) - LEAST) >> KEY_SHIFT | 7;
        let four = keys.min(cast(cast::<_, i32x4>(*keys).shuffle_consts::<2, 3, 0, 1>()));
        let two = four.min(cast(cast::<_, i32x4>(four).shuffle_consts::<1, 0, 3, 2>()));
        let least = two.min(cast(cast::<_, u32x4>(two) >> 16));
        let key = cast::<_, [i32; 4]>(least)[0];
        if key > most {
            return None;
        }
        *keys |= cast::<_, i16x8>(TAKEN[key as usize % 8]);
        Some(key as usize % 8)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::lanes::FINE_MAX;
    use crate::math::{Bounds, Point};

    /// The boxes in the order that they are taken.
    fn order<P: Piercer<f32>>(
        piercer: &P,
        (frame, boxes): (&Frame, &FineBoxes),
        limit: f32,
    ) -> [Option<usize>; 9] {
        let mut pierced = piercer.pierce(&piercer.slabs(frame), boxes);
        core::array::from_fn(|_| piercer.take_nearest(&mut pierced, limit))
    }

    #[test]
    fn both_versions_take_the_same_boxes_in_order_and_the_one_aimed_at_is_among_them() {
        let mut random = fastrand::Rng::with_seed(1);
        for round in 0..20_000 {
            let size = 1 << (8 + round % 19);
            let mut place = || Point::ZERO.map(|_| random.i32(-size..size));
            let all = [(); 8].map(|()| Bounds::between(place(), place()));
            let whole = all.iter().fold(Bounds::EMPTY, |whole, bounds| whole.union(*bounds));
            let (frame, mut boxes) = (Frame::around(&whole, FINE_MAX), FineBoxes::EMPTY);
            for (lane, bounds) in all.iter().enumerate() {
                boxes.set(lane, frame.encode(bounds, FINE_MAX));
            }
            let (aim, mut origin) = (all[round % 8].max, place());
            if round % 5 == 0 {
                origin.x = aim.x;
            }
            let (direction, length) = aim.seen_from::<f32>(&origin).heading();
            let extent = Point::splat(if round % 3 == 0 { size / 16 } else { 0 });
            let mut beam = Beam { origin, direction, extent, ..Beam::NONE };
            beam.measure(length);

            let taken = order(&beam, (&frame, &boxes), length);
            assert!(taken.contains(&Some(round % 8)), "round {round}");
            assert_eq!(order(&Fork::new(&beam), (&frame, &boxes), length), taken, "round {round}");
        }
    }
}
