//! Box against boxes in SSE2 or NEON. One register holds both rows of an axis.

use bytemuck::cast;
use wide::{i16x8, i32x4, u8x16, u16x8};

use super::{CoarseBoxes, Codes, FineBoxes, Frame};
use crate::math::Bounds;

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
