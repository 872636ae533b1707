//! Box and line against boxes in SSE2 or NEON. One register holds both rows of an axis.

use bytemuck::cast;
use wide::{f32x4, i16x8, i32x4, u8x16, u16x8};

use super::{CoarseBoxes, Codes, FineBoxes, Frame, Pierced, Slabs};
use crate::math::Bounds;

/// A box, made ready to test against fine boxes.
pub struct FineProbe([u8x16; 3]);

impl FineProbe {
    /// From the limits that a frame gives for a box.
    #[inline(always)]
    pub fn new(limits: Codes) -> Self {
        Self(spread(limits, 0x0101_0101_0101_0101))
    }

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
    pub fn new(limits: Codes) -> Self {
        Self(cast(spread(limits, 0x0001_0001_0001_0001)))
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
fn spread([x, y, z]: Codes, ones: u64) -> [u8x16; 3] {
    let both = |[a, b]: [u32; 2]| cast([u64::from(a) * ones, u64::from(b) * ones]);
    [both(x), both(y), both(z)]
}

/// The stretch of a line that is inside each of four boxes, narrowed one axis at a time.
#[derive(Clone, Copy)]
struct Stretch {
    near: f32x4,
    far: f32x4,
}

impl Stretch {
    #[inline(always)]
    fn new(limit: f32) -> Self {
        Self { near: f32x4::ZERO, far: f32x4::splat(limit) }
    }

    #[inline(always)]
    fn narrow(&mut self, line: &Slabs<f32>, axis: usize, near: u16x8, far: u16x8) {
        let floats = |codes: u16x8| f32x4::from_i32x4(cast::<_, i32x4>(codes));
        let pace = f32x4::splat(line.pace[axis]);
        self.near = self.near.fast_max(f32x4::splat(line.enter[axis]) + floats(near) * pace);
        self.far = self.far.fast_min(f32x4::splat(line.leave[axis]) - floats(far) * pace);
    }

    #[inline(always)]
    fn lanes(self) -> u32 {
        self.near.simd_le(self.far).to_bitmask()
    }
}

#[inline(always)]
fn row(words: [crate::math::U32; 2]) -> u8x16 {
    cast([cast::<_, u64>(words), 0])
}

#[inline(always)]
pub fn pierce_fine(line: &Slabs<f32>, boxes: &FineBoxes, limit: f32) -> Pierced<f32, 8> {
    let (mut low, mut high, zero) = (Stretch::new(limit), Stretch::new(limit), u16x8::ZERO);
    for (axis, rows) in boxes.rows.iter().enumerate() {
        let first = line.first_end[axis] & 1;
        let near = u16x8::from_u8x16_low(row(rows[first]));
        let far = u16x8::from_u8x16_low(row(rows[first ^ 1]));
        low.narrow(line, axis, near.interleave_low(zero), far.interleave_low(zero));
        high.narrow(line, axis, near.interleave_high(zero), far.interleave_high(zero));
    }
    Pierced { lanes: low.lanes() | high.lanes() << 4, near: cast([low.near, high.near]) }
}

#[inline(always)]
pub fn pierce_coarse(line: &Slabs<f32>, boxes: &CoarseBoxes, limit: f32) -> Pierced<f32, 4> {
    let mut all = Stretch::new(limit);
    for (axis, rows) in boxes.rows.iter().enumerate() {
        let first = line.first_end[axis] & 1;
        let widen = |end: usize| cast::<_, u16x8>(row(rows[end])).interleave_low(u16x8::ZERO);
        all.narrow(line, axis, widen(first), widen(first ^ 1));
    }
    Pierced { lanes: all.lanes(), near: all.near.to_array() }
}
