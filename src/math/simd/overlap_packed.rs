//! An AABB against coded boxes, in ordinary 32-bit registers, for processors with no SIMD.
//!
//! With each lane's top bit set in the limit, subtracting the stored codes leaves that bit set
//! where "stored ≤ limit", and no lane borrows from the next.

use super::boxes::{COARSE_MAX, CoarseBoxes, Codes, FINE_MAX, FineBoxes};
use super::frame::Frame;
use crate::math::aabb::Aabb;
use crate::math::bits::bits;
use crate::math::stored::U32;

/// The top bits that survive in each of the two words of a row. `ones` has a 1 in each lane.
fn passing(limits: &Codes, rows: &[[U32; 2]; 6], ones: u32, tops: u32) -> (u32, u32) {
    #[inline]
    fn narrow(passed: &mut (u32, u32), limit: u32, [low, high]: &[U32; 2]) {
        *passed =
            (passed.0 & limit.wrapping_sub(low.get()), passed.1 & limit.wrapping_sub(high.get()));
    }
    let ([x, y, z], mut passed) = (limits, (tops, tops));
    // The rows are written out, since firmware is often built without unrolling, and a loop takes
    // twice as long.
    narrow(&mut passed, x[0] * ones + tops, &rows[0]);
    narrow(&mut passed, x[1] * ones + tops, &rows[1]);
    narrow(&mut passed, y[0] * ones + tops, &rows[2]);
    narrow(&mut passed, y[1] * ones + tops, &rows[3]);
    narrow(&mut passed, z[0] * ones + tops, &rows[4]);
    narrow(&mut passed, z[1] * ones + tops, &rows[5]);
    passed
}

/// A box, made ready to test against fine boxes.
pub struct FineProbe(Codes);

impl FineProbe {
    /// For a box, in a frame.
    #[inline]
    pub fn within(frame: &Frame, bounds: &Aabb) -> Self {
        Self(frame.limits(bounds, FINE_MAX))
    }

    /// A bit for each box that it meets.
    #[inline]
    pub fn meets(&self, boxes: &FineBoxes) -> u32 {
        let (low, high) =
            passing(&self.0, bytemuck::must_cast_ref(boxes), 0x0101_0101, 0x8080_8080);
        (low >> 7 | high >> 3).wrapping_mul(0x0102_0408) >> 24
    }
}

/// A box, made ready to test against coarse boxes.
pub struct CoarseProbe(Codes);

impl CoarseProbe {
    /// For a box, in a frame.
    #[inline]
    pub fn within(frame: &Frame, bounds: &Aabb) -> Self {
        Self(frame.limits(bounds, COARSE_MAX))
    }

    /// What [`Frame::limits`] gives for an axis.
    #[inline]
    pub fn limits(&self, axis: usize) -> [u32; 2] {
        self.0[axis]
    }

    /// The boxes that it meets, of those that start no sooner than these codes along X and Z.
    #[inline]
    pub fn meets_from(
        &self,
        boxes: &CoarseBoxes,
        left: u32,
        back: u32,
    ) -> impl Iterator<Item = usize> {
        let (low, high) =
            passing(&self.0, bytemuck::must_cast_ref(boxes), 0x0001_0001, 0x8000_8000);
        let scattered = low >> 15 | high >> 13;
        let start = |axis: usize, lane: usize| u32::from(boxes.rows[axis][0][lane % 4].get());
        bits((scattered | scattered >> 15) & 0xf)
            .filter(move |&lane| start(0, lane) >= left && start(2, lane) >= back)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::simd;

    #[test]
    fn every_version_finds_the_lanes_whose_codes_are_all_within_the_limits() {
        let mut seed = 1_u32;
        let mut codes = |max: u32, pick: fn(u32, u32) -> u32| -> Codes {
            let mut next = || {
                seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                (seed >> 16 & 7) * max / 7
            };
            [[0; 2]; 3].map(|ends| ends.map(|_| pick(next(), next())))
        };
        let within = |stored: Codes, limits: Codes| {
            stored.as_flattened().iter().zip(limits.as_flattened()).all(|(s, l)| s <= l)
        };
        for round in 0..2000 {
            let (asked, mut boxes, mut want) = (codes(0x9fff, u32::max), CoarseBoxes::EMPTY, 0);
            // The frame starts at -100 and has cells of four. Some of the box is outside it.
            let (origin, ends) = ([crate::math::I32::new(-100); 3], crate::Vec3::from(asked));
            let frame = Frame { origin, shifts: [2; 3], groups: 0 };
            let bounds = Aabb {
                min: ends.map(|[_, low]| (0x7fff - low as i32) * 4 - 100),
                max: ends.map(|[high, _]| high as i32 * 4 - 97),
            };
            let limits = asked.map(|ends| ends.map(|end| end.min(0x7fff)));
            let [left, back] = [3, 4].map(|every| u32::from(round % every == 0) * 0x7fff / 7);
            for lane in 0..round % 5 {
                let stored = codes(0x7fff, u32::min);
                boxes.set(lane, stored);
                let is_new = stored[0][0] >= left && stored[2][0] >= back;
                want |= u32::from(within(stored, limits) && is_new) << lane;
            }
            let (packed, chosen) =
                (CoarseProbe::within(&frame, &bounds), simd::CoarseProbe::within(&frame, &bounds));
            assert!(packed.meets_from(&boxes, left, back).eq(bits(want)));
            assert!(chosen.meets_from(&boxes, left, back).eq(bits(want)));
            assert_eq!(
                [packed.limits(round % 3), chosen.limits(round % 3)],
                [limits[round % 3]; 2]
            );
        }
        for lane in (0..8).cycle().take(2000) {
            let [whole, stored, asked] = [0x3f_ffff, 0x1f_ffff, 0x7f_ffff].map(|max| {
                let ends = crate::Vec3::from(codes(max, u32::max));
                Aabb::between(ends.map(|end| end[0] as i32), ends.map(|end| end[1] as i32))
            });
            let (frame, mut boxes) =
                (Frame::around(&whole.union(stored), FINE_MAX), FineBoxes::EMPTY);
            boxes.set(lane, frame.encode(&stored, FINE_MAX));
            let met = FineProbe::within(&frame, &asked).meets(&boxes);
            assert!(met == 1 << lane || (met == 0 && !stored.overlaps(&asked)));
            assert_eq!(simd::FineProbe::within(&frame, &asked).meets(&boxes), met);
        }
    }
}
