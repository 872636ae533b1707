//! An AABB against coded boxes, in SSE2 or NEON. One register holds both rows of an axis.

use bytemuck::cast;
use wide::{i16x8, i32x4, u8x16, u16x8};

use super::boxes::{CoarseBoxes, FineBoxes};
use super::frame::Frame;
use crate::math::aabb::Aabb;
use crate::math::bits::bits;

/// The cells of a box's high end, twice, and of its low end, twice: along X and Y, and twice along
/// Z.
#[inline]
fn cells(frame: &Frame, Aabb { min, max }: &Aabb) -> (i16x8, i16x8) {
    let cells = |axis: usize, low: i32, high: i32| {
        let offsets =
            i32x4::from_array([high, high, low, low]) - i32x4::splat(frame.origin[axis].get());
        offsets >> u32::from(frame.shifts[axis] & 31)
    };
    let narrow = |a: i32x4, b: i32x4| i16x8::from_i32x8_saturate(cast([a, b]));
    let z = cells(2, min.z, max.z);
    (narrow(cells(0, min.x, max.x), cells(1, min.y, max.y)), narrow(z, z))
}

/// A box, made ready to test against fine boxes.
pub struct FineProbe([u8x16; 3]);

impl FineProbe {
    /// For a box, in a frame. It is [`Frame::limits`], an axis to a register.
    #[inline]
    pub fn within(frame: &Frame, bounds: &Aabb) -> Self {
        let (xy, zz) = cells(frame, bounds);
        let bytes = u8x16::narrow_i16x8(xy, zz);
        let codes = bytes.min(u8x16::splat(0x7f)) ^ cast::<_, u8x16>([0x7f7f_0000_u32; 4]);
        let (xy, zz): (u16x8, u16x8) =
            (cast(codes.interleave_low(codes)), cast(codes.interleave_high(codes)));
        Self(cast([xy.interleave_low(xy), xy.interleave_high(xy), zz.interleave_low(zz)]))
    }

    /// A bit for each box that it meets.
    #[inline]
    pub fn meets(&self, boxes: &FineBoxes) -> u32 {
        let [x, y, z]: [u8x16; 3] = cast(boxes.rows);
        let over = ((self.0[0] - x) | (self.0[1] - y) | (self.0[2] - z)).to_bitmask();
        !(over | over >> 8) & 0xff
    }
}

/// A box, made ready to test against coarse boxes.
pub struct CoarseProbe([i16x8; 3]);

impl CoarseProbe {
    /// For a box, in a frame.
    #[inline]
    pub fn within(frame: &Frame, bounds: &Aabb) -> Self {
        let (xy, zz) = cells(frame, bounds);
        let flip = cast::<_, i16x8>([0x7fff_7fff_0000_0000_u64; 2]);
        let (xy, zz) = (xy.max(i16x8::ZERO) ^ flip, zz.max(i16x8::ZERO) ^ flip);
        let (xy, zz): (i32x4, i32x4) = (cast(xy), cast(zz));
        Self(cast([xy.interleave_low(xy), xy.interleave_high(xy), zz.interleave_low(zz)]))
    }

    /// What [`Frame::limits`] gives for an axis.
    #[inline]
    pub fn limits(&self, axis: usize) -> [u32; 2] {
        let row: [u16; 8] = cast(self.0[axis]);
        [row[0].into(), row[4].into()]
    }

    /// The boxes that it meets, of those that start no sooner than these codes along X and Z.
    #[inline]
    pub fn meets_from(
        &self,
        boxes: &CoarseBoxes,
        left: u32,
        back: u32,
    ) -> impl Iterator<Item = usize> {
        let [x, y, z]: [i16x8; 3] = cast(boxes.rows);
        let start =
            |code: u32| cast::<_, i16x8>([u64::from(code as u16) * 0x0001_0001_0001_0001, 0]);
        let early = (x - start(left)) | (z - start(back));
        let over = ((self.0[0] - x) | (self.0[1] - y) | (self.0[2] - z) | early).to_bitmask();
        bits(!(over | over >> 4) & 0xf)
    }
}
