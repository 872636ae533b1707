//! A thick line against boxes: where it enters and leaves the slab of each axis.

use bytemuck::Zeroable;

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

    /// What is added to each code. In `f32` a byte is then its own float, once another is put above it.
    const BIAS: u16 = if S::IS_FLOAT { FINE_MAX as u16 + 1 } else { 0 };
}

/// A way of finding the fine boxes that a beam enters, nearest first. Each gives the same order.
pub trait Piercer<S: Arithmetic> {
    /// The beam in the cells of one frame.
    type Slabs;
    /// For each of eight boxes, roughly the distance at which the beam enters it.
    type Pierced;

    /// The beam in the cells of a frame.
    fn slabs(&self, frame: &Frame) -> Self::Slabs;
    /// Where it enters each box. A thick beam may also enter a lane that holds none.
    fn pierce(&self, slabs: &Self::Slabs, boxes: &FineBoxes) -> Self::Pierced;
    /// Takes the box that it enters first, unless that is past `limit`.
    fn take_nearest(&self, pierced: &mut Self::Pierced, limit: S) -> Option<usize>;
}

/// A beam in the cells of one axis of a frame. Distances are lengths times one metre.
#[derive(Clone, Copy, Zeroable)]
#[zeroable(bound = "")]
pub struct Slab<S: Arithmetic> {
    /// Where it enters the slab of a box whose biased codes are zero.
    enter: S::Wide,
    /// Where it leaves that slab.
    leave: S::Wide,
    /// How far it goes for each cell.
    pace: S::Wide,
}

/// Past the end of any beam.
const MISS: i32 = 0x7e00_0000;

/// One box at a time.
impl<S: Arithmetic> Piercer<S> for Beam<S> {
    type Slabs = [Slab<S>; 3];
    /// The bits of distances are in their order in either number type. The lowest are the box's lane.
    type Pierced = [i32; 8];

    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    fn slabs(&self, frame: &Frame) -> [Slab<S>; 3] {
        let mut slabs: [Slab<S>; 3] = Zeroable::zeroed();
        #[expect(clippy::needless_range_loop, reason = "an iterator takes more flash")]
        for axis in 0..3 {
            let signed = self.pace.parts()[axis];
            let cell = S::from_raw(1_i32.wrapping_shl(frame.shifts[axis].into()));
            let pace = cell.wide(signed.magnitude());
            let corner = frame.origin[axis].get().wrapping_sub(self.origin.parts()[axis]);
            let start = S::from_raw(corner).wide(signed);
            let margin = S::from_raw(self.extent.parts()[axis]).wide(signed.magnitude());
            // A frame can be so long that f32 rounds by millimetres across it.
            let rounding = cell.times(S::Unit::from_raw(UNIT_ONE >> 12)).wide(signed.magnitude());
            let mut before = S::multiple(pace, Self::BIAS) + rounding;
            let mut after = S::multiple(pace, Self::BIAS + FINE_MAX as u16 + 1) + rounding;
            if self.first_end(axis) == 1 {
                (before, after) = (after, before);
            }
            slabs[axis] =
                Slab { enter: start - margin - before, leave: start + margin + after, pace };
        }
        slabs
    }

    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    fn pierce(&self, slabs: &[Slab<S>; 3], boxes: &FineBoxes) -> [i32; 8] {
        // Of a float, only the bits that a 16-bit lane has room for.
        let kept = if S::IS_FLOAT { !0xffff } else { !7 };
        let mut keys = [0; 8];
        for lane in 0..8 {
            let mut near = S::from_raw(1).wide(S::from_raw(METRE));
            let mut far = S::FARTHEST.wide(S::from_raw(METRE));
            #[expect(clippy::needless_range_loop, reason = "an iterator takes more flash")]
            for axis in 0..3 {
                let (rows, end) = (&boxes.rows[axis], self.first_end(axis));
                let first = u16::from(rows[end][lane]) + Self::BIAS;
                let last = u16::from(rows[end ^ 1][lane]) + Self::BIAS;
                let Slab { enter, leave, pace } = slabs[axis];
                near = near.greater(enter + S::multiple(pace, first));
                far = far.lesser(leave - S::multiple(pace, last));
                if near > far {
                    break;
                }
            }
            let key = if near <= far { bytemuck::must_cast(S::narrow(near)) } else { MISS };
            keys[lane] = key.min(MISS) & kept | lane as i32;
        }
        keys
    }

    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    fn take_nearest(&self, keys: &mut [i32; 8], limit: S) -> Option<usize> {
        let least = keys.iter().fold(MISS, |least, &key| least.min(key));
        keys[least as usize & 7] = MISS;
        (least <= bytemuck::must_cast::<S, i32>(limit) | 7).then_some(least as usize & 7)
    }
}
