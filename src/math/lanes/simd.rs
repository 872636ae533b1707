//! Box and line against boxes in SSE2 or NEON. One register holds both rows of an axis.

use bytemuck::cast;
use wide::{f32x4, i16x8, i32x4, u8x16, u16x8};

use super::{Beam, CoarseBoxes, Codes, FineBoxes, Frame, Pierced, Slabs};
use crate::math::{Arithmetic, Bounds, METRE, Vec3};

/// A box, made ready to test against fine boxes.
pub struct FineProbe([u8x16; 3]);

impl FineProbe {
    /// For a box, in a frame. It is [`Frame::limits`], an axis to a register.
    #[inline(always)]
    pub fn within(frame: &Frame, bounds: &Bounds) -> Self {
        let cells = |axis: usize, low: i32, high: i32| {
            let offsets =
                i32x4::from_array([high, high, low, low]) - i32x4::splat(frame.origin[axis].get());
            offsets >> u32::from(frame.shifts[axis] & 31)
        };
        let Bounds { min, max } = bounds;
        let narrow = |a: i32x4, b: i32x4| i16x8::from_i32x8_saturate(cast([a, b]));
        let z = cells(2, min.z, max.z);
        let bytes = u8x16::narrow_i16x8(
            narrow(cells(0, min.x, max.x), cells(1, min.y, max.y)),
            narrow(z, z),
        );
        let codes = bytes.min(u8x16::splat(0x7f)) ^ cast::<_, u8x16>([0x7f7f_0000_u32; 4]);
        let (xy, zz): (u16x8, u16x8) =
            (cast(codes.interleave_low(codes)), cast(codes.interleave_high(codes)));
        Self(cast([xy.interleave_low(xy), xy.interleave_high(xy), zz.interleave_low(zz)]))
    }

    /// A bit for each box that it meets.
    #[inline(always)]
    pub fn meets(&self, boxes: &FineBoxes) -> u32 {
        let [x, y, z]: [u8x16; 3] = cast(boxes.rows);
        let over = ((self.0[0] - x) | (self.0[1] - y) | (self.0[2] - z)).to_bitmask();
        !(over | over >> 8) & 0xff
    }
}

/// A box, made ready to test against coarse boxes.
pub struct CoarseProbe([i16x8; 3]);

impl CoarseProbe {
    /// From the limits that a frame gives for a box.
    #[inline(always)]
    pub fn new(limits: &Codes) -> Self {
        Self(limits.map(|ends| cast(ends.map(|end| u64::from(end) * 0x0001_0001_0001_0001))))
    }

    /// A bit for each box that it meets.
    #[inline(always)]
    pub fn meets(&self, boxes: &CoarseBoxes) -> u32 {
        let [x, y, z]: [i16x8; 3] = cast(boxes.rows);
        let over = ((self.0[0] - x) | (self.0[1] - y) | (self.0[2] - z)).to_bitmask();
        !(over | over >> 4) & 0xf
    }
}

#[inline(always)]
fn floats<T: bytemuck::Pod>(Vec3 { x, y, z }: Vec3<T>) -> f32x4 {
    cast([x, y, z, z])
}

/// [`Beam::slabs`] in `f32`, an axis to a lane.
#[inline(always)]
pub fn slabs<S: Arithmetic>(beam: &Beam<S>, frame: &Frame) -> Slabs<S> {
    let metres = |raw: i32x4| f32x4::from_i32x4(raw) * f32x4::splat(1.0 / METRE as f32);
    let words: i32x4 = cast(*frame);
    let shifts = u16x8::from_u8x16_high(cast(words)).interleave_high(u16x8::ZERO);
    // The float with that exponent: 2 to the power of the shift, over a metre.
    let cell: f32x4 = cast(((cast::<_, i32x4>(shifts) & i32x4::splat(31)) + 111) << 23);
    let (signed, extent) = (floats(beam.pace), metres(cast(floats(beam.extent))));
    let pace = cell * signed.abs();
    let size = pace * f32x4::splat(128.0);
    let corner = metres(words - cast::<_, i32x4>(floats(beam.origin))) * signed;
    let start = corner - (size & signed.simd_lt(f32x4::ZERO));
    let margin = (extent + cell * f32x4::splat(1.0 / 4096.0)) * signed.abs();
    Slabs { enter: cast(start - margin), leave: cast(start + size + margin), pace: cast(pace) }
}

#[inline(always)]
fn widened(row: [u8; 8]) -> [f32x4; 2] {
    let codes = u16x8::from_u8x16_low(cast([row, [0; 8]]));
    let (low, high) = (codes.interleave_low(u16x8::ZERO), codes.interleave_high(u16x8::ZERO));
    [f32x4::from_i32x4(cast(low)), f32x4::from_i32x4(cast(high))]
}

/// [`Beam::pierce`] in `f32`.
#[inline(always)]
pub fn pierce<S: Arithmetic>(beam: &Beam<S>, slabs: &Slabs<S>, boxes: &FineBoxes) -> Pierced {
    let (mut near, mut far) = ([f32x4::splat(1.0 / METRE as f32); 2], [f32x4::splat(f32::MAX); 2]);
    macro_rules! narrow {
        ($($axis:literal),*) => {$(
            let [enter, leave, pace] = [slabs.enter, slabs.leave, slabs.pace]
                .map(|row| cast::<_, f32x4>(row).shuffle_consts::<$axis, $axis, $axis, $axis>());
            let (rows, first_end) = (&boxes.rows[$axis], beam.first_end($axis));
            let (first, last) = (widened(rows[first_end]), widened(rows[first_end ^ 1]));
            near = [0, 1].map(|half| near[half].fast_max(enter + first[half] * pace));
            far = [0, 1].map(|half| far[half].fast_min(leave - last[half] * pace));
        )*};
    }
    narrow!(0, 1, 2);
    let keys = |half: usize, lanes: [i32; 4]| {
        let missed = near[half].simd_gt(far[half]) & cast::<_, f32x4>([Pierced::MISS; 4]);
        (near[half].fast_max(missed) & cast::<_, f32x4>([!7; 4])) | cast::<_, f32x4>(lanes)
    };
    Pierced(cast([keys(0, [0, 1, 2, 3]), keys(1, [4, 5, 6, 7])]))
}

/// Takes the least of eight keys, which are the bits of positive floats.
#[inline(always)]
pub fn take_least(keys: &mut [i32; 8]) -> i32 {
    let halves: [f32x4; 2] = cast(*keys);
    let four = halves[0].fast_min(halves[1]);
    let two = four.fast_min(four.shuffle_consts::<2, 3, 0, 1>());
    let least = two.fast_min(two.shuffle_consts::<1, 0, 3, 2>());
    let miss: f32x4 = cast([Pierced::MISS; 4]);
    *keys = cast(halves.map(|half| half.fast_max(half.simd_eq(least) & miss)));
    cast::<_, [i32; 4]>(least)[0]
}
