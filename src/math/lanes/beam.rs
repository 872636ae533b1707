//! A thick line against boxes: where it enters and leaves the slab of each axis.

use super::{FINE_MAX, FineBoxes, Frame};
use crate::math::{Arithmetic, Bounds, Dir, METRE, Number, Point, Real, UNIT_ONE, Vec3};

/// A box that moves along a line: what a ray or a sweep is to the structures that cull for it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Beam<S: Arithmetic> {
    /// Where the box's centre starts.
    pub origin: Point,
    /// The way it goes.
    pub direction: Dir<S>,
    /// How far it reaches each way, with room for the rounding of these tests.
    pub extent: Point,
    /// The metres along the line for each metre along an axis.
    pub pace: Vec3<S>,
}

/// A beam in the cells of one frame, an axis to a lane. Distances are lengths times one metre.
pub struct Slabs<S: Arithmetic> {
    /// Where it enters the frame's slab.
    pub enter: [S::Wide; 4],
    /// Where it leaves that slab.
    pub leave: [S::Wide; 4],
    /// How far it goes for each cell.
    pub pace: [S::Wide; 4],
}

impl<S: Arithmetic> Beam<S> {
    /// A line this near to parallel with an axis's slabs is tilted, which keeps its pace finite.
    const LEAST_SLOPE: i32 = UNIT_ONE >> 14;

    /// A beam that goes nowhere.
    pub const NONE: Self =
        Self { origin: Point::ZERO, direction: Vec3::ZERO, extent: Point::ZERO, pace: Vec3::ZERO };

    /// Completes a beam of that length, once the rest is set.
    #[inline(always)]
    pub fn measure(&mut self, length: S) {
        // Twice the drift that the tilt can cause, and a millimetre.
        let slack = (length.to_raw() >> 13) + (METRE >> 10);
        for axis in 0..3 {
            let slope = self.direction.parts()[axis];
            let pace = S::reciprocal(slope.magnitude().greater(Real::from_raw(Self::LEAST_SLOPE)));
            self.pace.parts_mut()[axis] = if slope < S::Unit::ZERO { -pace } else { pace };
            self.extent.parts_mut()[axis] += slack;
        }
    }

    /// The centre after `distance`, which is no more than its length.
    #[inline]
    pub fn at(&self, distance: S) -> Point {
        self.origin + self.direction.offset(distance)
    }

    /// The box around all that it covers up to a distance.
    #[inline]
    pub fn bounds(&self, distance: S) -> Bounds {
        Bounds::between(self.origin, self.at(distance)).grown(self.extent)
    }

    /// The distances, within `0..=limit`, between which it meets a box.
    #[inline]
    pub fn clip(&self, bounds: &Bounds, limit: S) -> Option<(S, S)> {
        let (mut near, mut far) = (S::ZERO, limit);
        for axis in 0..3 {
            let (origin, extent) = (self.origin.parts()[axis], self.extent.parts()[axis]);
            let pace = self.pace.parts()[axis];
            let distance = |at: i32| S::narrow(S::from_raw(at - origin).wide(pace));
            let low = distance(bounds.min.parts()[axis] - extent);
            let high = distance(bounds.max.parts()[axis] + extent);
            let (first, last) = if low < high { (low, high) } else { (high, low) };
            (near, far) = (near.greater(first), far.lesser(last));
        }
        (near <= far).then_some((near, far))
    }

    /// The end of a box that it meets first along an axis.
    #[inline(always)]
    pub(super) fn first_end(&self, axis: usize) -> usize {
        (bytemuck::must_cast::<S, u32>(self.pace.parts()[axis]) >> 31) as usize
    }

    /// The beam in the cells of a frame of fine boxes.
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    pub fn slabs(&self, frame: &Frame) -> Slabs<S> {
        #[cfg(jostle_lanes)]
        if S::IS_FLOAT {
            return super::simd::slabs(self, frame);
        }
        let zeros = [S::Wide::ZERO; 4];
        let mut slabs = Slabs { enter: zeros, leave: zeros, pace: zeros };
        for axis in 0..3 {
            let signed = self.pace.parts()[axis];
            let cell = S::from_raw(1_i32.wrapping_shl(frame.shifts[axis].into()));
            let pace = cell.wide(signed.magnitude());
            let size = S::multiple(pace, FINE_MAX as u16 + 1);
            let corner = frame.origin[axis].get().wrapping_sub(self.origin.parts()[axis]);
            let mut start = S::from_raw(corner).wide(signed);
            if self.first_end(axis) == 1 {
                start = start - size;
            }
            // A frame can be so long that f32 rounds by millimetres across it.
            let rounding = cell.times(S::Unit::from_raw(UNIT_ONE >> 12));
            let margin =
                (S::from_raw(self.extent.parts()[axis]) + rounding).wide(signed.magnitude());
            (slabs.enter[axis], slabs.leave[axis]) = (start - margin, start + size + margin);
            slabs.pace[axis] = pace;
        }
        slabs
    }

    /// Where it enters each box. A thick beam may also enter a lane that holds none.
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    pub fn pierce(&self, slabs: &Slabs<S>, boxes: &FineBoxes) -> Pierced {
        #[cfg(jostle_lanes)]
        if S::IS_FLOAT {
            return super::simd::pierce(self, slabs, boxes);
        }
        let mut keys = [0; 8];
        for lane in 0..8 {
            let mut near = S::from_raw(1).wide(S::from_raw(METRE));
            let mut far = S::FARTHEST.wide(S::from_raw(METRE));
            for axis in 0..3 {
                let (rows, end) = (&boxes.rows[axis], self.first_end(axis));
                let (first, last) = (rows[end][lane].into(), rows[end ^ 1][lane].into());
                near = near.greater(slabs.enter[axis] + S::multiple(slabs.pace[axis], first));
                far = far.lesser(slabs.leave[axis] - S::multiple(slabs.pace[axis], last));
                if near > far {
                    break;
                }
            }
            let key =
                if near <= far { bytemuck::must_cast(S::narrow(near)) } else { Pierced::MISS };
            keys[lane] = (key.min(Pierced::MISS) + Pierced::lift::<S>()) & !7 | lane as i32;
        }
        Pierced(keys)
    }
}

/// For each of eight boxes, the bits of the distance at which a beam enters it, which are in the
/// order of the distances in either number type, with its lane in place of the lowest three.
#[derive(Clone, Copy)]
pub struct Pierced(pub(super) [i32; 8]);

impl Pierced {
    /// Past the end of any beam.
    pub(super) const MISS: i32 = 0x7e00_0000;

    /// What is added to each. SIMD compares them as floats, and small integers would be subnormal
    /// ones, which a processor may be set to read as zero.
    #[inline(always)]
    const fn lift<S: Arithmetic>() -> i32 {
        if cfg!(jostle_lanes) && !S::IS_FLOAT { f32::MIN_POSITIVE.to_bits() as i32 } else { 0 }
    }

    /// Takes the box that the beam enters first, unless that is past `limit`.
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    pub fn take_nearest<S: Arithmetic>(&mut self, limit: S) -> Option<usize> {
        #[cfg(jostle_lanes)]
        let least = super::simd::take_least(&mut self.0);
        #[cfg(not(jostle_lanes))]
        let least = self.0.iter().fold(Self::MISS, |least, &key| least.min(key));
        #[cfg(not(jostle_lanes))]
        (self.0[least as usize & 7] = Self::MISS);
        (least - Self::lift::<S>() <= bytemuck::must_cast::<S, i32>(limit) | 7)
            .then_some(least as usize & 7)
    }
}
