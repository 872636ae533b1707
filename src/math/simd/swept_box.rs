//! A thick line against boxes: where it enters and leaves the slab of each axis.

use bytemuck::Zeroable;

use super::{COARSE_MAX, FINE_MAX, FineBoxes, Frame, TreeBoxes};
use crate::math::{Aabb, Arithmetic, Dir, METRE, MinMax, Number, Point, Real, UNIT_ONE, Vec3};

/// A box that moves along a line: what a ray or a sweep is to the structures that cull for it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct SweptBox<S: Arithmetic> {
    /// Where the box's centre starts.
    pub origin: Point,
    /// The way it goes.
    pub direction: Dir<S>,
    /// How far it reaches each way, with room for the rounding of these tests.
    pub extent: Point,
    /// The metres along the line for each metre along an axis.
    pub inverse_direction: Vec3<S>,
}

impl<S: Arithmetic> SweptBox<S> {
    /// A line this near to parallel with an axis's slabs is tilted, which keeps its pace finite.
    pub(super) const LEAST_SLOPE: i32 = UNIT_ONE >> 14;

    /// A beam that goes nowhere.
    pub const NONE: Self = Self {
        origin: Point::ZERO,
        direction: Vec3::ZERO,
        extent: Point::ZERO,
        inverse_direction: Vec3::ZERO,
    };

    /// Completes a beam of that length, once the rest is set.
    #[inline]
    pub fn measure(&mut self, length: S) {
        let slack = Self::slack(length);
        for axis in 0..3 {
            let slope = self.direction.components()[axis];
            let inverse_direction =
                S::reciprocal(slope.abs().max(Real::from_raw(Self::LEAST_SLOPE)));
            self.inverse_direction.components_mut()[axis] =
                if slope < S::Unit::ZERO { -inverse_direction } else { inverse_direction };
            self.extent.components_mut()[axis] += slack;
        }
    }

    /// Twice the drift that the tilt can cause, and a millimetre.
    #[inline]
    pub(super) fn slack(length: S) -> i32 {
        (length.to_raw() >> 13) + (METRE >> 10)
    }

    /// The centre after `distance`, which is no more than its length.
    #[inline]
    pub fn at(&self, distance: S) -> Point {
        self.origin + self.direction.offset(distance)
    }

    /// The box around all that it covers up to a distance.
    #[inline]
    pub fn bounds(&self, distance: S) -> Aabb {
        Aabb::between(self.origin, self.at(distance)).expanded(self.extent)
    }

    /// The distances, within `0..=limit`, between which it meets a box.
    #[inline]
    pub fn clip(&self, bounds: &Aabb, limit: S) -> Option<(S, S)> {
        let (mut near, mut far) = (S::ZERO, limit);
        for axis in 0..3 {
            let (origin, extent) = (self.origin.components()[axis], self.extent.components()[axis]);
            let inverse_direction = self.inverse_direction.components()[axis];
            let distance = |at: i32| S::narrow(S::from_raw(at - origin).wide(inverse_direction));
            let low = distance(bounds.min.components()[axis] - extent);
            let high = distance(bounds.max.components()[axis] + extent);
            let (first, last) = if low < high { (low, high) } else { (high, low) };
            (near, far) = (near.max(first), far.min(last));
        }
        (near <= far).then_some((near, far))
    }

    /// The end of a box that it meets first along an axis.
    #[inline]
    pub(super) fn first_end(&self, axis: usize) -> usize {
        (bytemuck::must_cast::<S, u32>(self.inverse_direction.components()[axis]) >> 31) as usize
    }

    /// What is added to each code up to `max`. In `f32` its bits are then those of its float.
    #[inline]
    fn bias(max: u32) -> u32 {
        if S::IS_FLOAT { max + 1 } else { 0 }
    }
}

/// A way of finding the boxes that a beam enters. Each finds the same, in the same order. A thick
/// beam may also enter a lane that holds none.
pub trait SlabTest<S: Arithmetic> {
    /// The beam in the cells of one frame.
    type Slabs;
    /// For each of eight boxes, roughly the distance at which the beam enters it.
    type Entries: Zeroable;

    /// The beam in the cells of a frame whose codes go up to `max`.
    fn slabs(&self, frame: &Frame, max: u32) -> Self::Slabs;
    /// Finds where it enters each box.
    fn enter_all(&self, slabs: &Self::Slabs, boxes: &TreeBoxes, entries: &mut Self::Entries);
    /// Takes the box that it enters first, unless that is past `limit`.
    fn take_nearest(&self, entries: &mut Self::Entries, limit: S) -> Option<usize>;
    /// Whether there could be another to take.
    #[inline]
    fn may_have_more(&self, _: &Self::Entries, _limit: S) -> bool {
        true
    }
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
    inverse_direction: S::Wide,
}

/// Past the end of any beam.
const MISS: i32 = 0x7e00_0000;

impl<S: Arithmetic> SweptBox<S> {
    /// Whether it enters a box within `limit`.
    #[inline]
    pub(crate) fn meets(
        &self,
        slabs: &[Slab<S>; 3],
        boxes: &FineBoxes,
        lane: usize,
        limit: S,
    ) -> bool {
        self.enter(slabs, Eight::Fine(boxes), lane, limit) != MISS
    }

    /// The bits of the distance at which it does, or else [`MISS`].
    #[inline]
    fn enter(&self, slabs: &[Slab<S>; 3], boxes: Eight<'_>, lane: usize, limit: S) -> i32 {
        let mut near = S::from_raw(1).wide(S::from_raw(METRE / 2));
        let mut far = limit.wide(S::from_raw(METRE));
        for axis in 0..3 {
            let (end, Slab { enter, leave, inverse_direction }) =
                (self.first_end(axis), slabs[axis]);
            let (first, last, max) = match boxes {
                Eight::Fine(FineBoxes { rows }) => (
                    rows[axis][end][lane % 8].into(),
                    rows[axis][end ^ 1][lane % 8].into(),
                    FINE_MAX,
                ),
                Eight::Tree(TreeBoxes { rows }) => {
                    let code = TreeBoxes::code;
                    (
                        code(rows[axis][end][lane % 8]),
                        code(rows[axis][end ^ 1][lane % 8]),
                        COARSE_MAX,
                    )
                }
            };
            near = near
                .max(enter + S::multiple(inverse_direction, u32::from(first) + Self::bias(max)));
            far =
                far.min(leave - S::multiple(inverse_direction, u32::from(last) + Self::bias(max)));
            if near >= far {
                return MISS;
            }
        }
        bytemuck::must_cast(S::narrow(near))
    }
}

/// Eight boxes of either kind, so that their test takes flash only once.
#[derive(Clone, Copy)]
enum Eight<'b> {
    Fine(&'b FineBoxes),
    Tree(&'b TreeBoxes),
}

/// One box at a time.
impl<S: Arithmetic> SlabTest<S> for SweptBox<S> {
    type Slabs = [Slab<S>; 3];
    /// The bits of distances are in their order in either number type. The lowest are the box's lane.
    type Entries = [i32; 8];

    #[inline]
    fn slabs(&self, frame: &Frame, max: u32) -> [Slab<S>; 3] {
        let mut slabs: [Slab<S>; 3] = Zeroable::zeroed();
        #[expect(clippy::needless_range_loop, reason = "an iterator takes more flash")]
        for axis in 0..3 {
            let signed = self.inverse_direction.components()[axis];
            let cell = S::from_raw(1_i32.wrapping_shl(frame.shifts[axis].into()));
            let inverse_direction = cell.wide(signed.abs());
            let corner = frame.origin[axis].get().wrapping_sub(self.origin.components()[axis]);
            let start = S::from_raw(corner).wide(signed);
            let margin = S::from_raw(self.extent.components()[axis]).wide(signed.abs());
            let span = S::multiple(inverse_direction, max + 1);
            let (bias, rounding) =
                (if S::IS_FLOAT { span } else { S::Wide::ZERO }, S::rounding(span));
            let (mut before, mut after) = (bias + rounding, bias + span + rounding);
            if self.first_end(axis) == 1 {
                (before, after) = (after, before);
            }
            slabs[axis] = Slab {
                enter: start - margin - before,
                leave: start + margin + after,
                inverse_direction,
            };
        }
        slabs
    }

    #[inline]
    fn enter_all(&self, slabs: &[Slab<S>; 3], boxes: &TreeBoxes, keys: &mut [i32; 8]) {
        // Of a float, only the bits that a 16-bit lane has room for.
        let kept = if S::IS_FLOAT { !0xffff } else { !7 };
        #[expect(clippy::needless_range_loop, reason = "an iterator takes more flash")]
        for lane in 0..8 {
            keys[lane] =
                self.enter(slabs, Eight::Tree(boxes), lane, S::from_raw(MISS)) & kept | lane as i32;
        }
    }

    #[inline]
    fn take_nearest(&self, keys: &mut [i32; 8], limit: S) -> Option<usize> {
        let least = keys.iter().fold(MISS, |least, &key| least.min(key));
        keys[least as usize & 7] = MISS;
        (least <= bytemuck::must_cast::<S, i32>(limit) | 7).then_some(least as usize & 7)
    }
}
