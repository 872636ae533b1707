//! A swept box, and the slab test that finds where it enters and leaves other boxes.

use bytemuck::Zeroable;

use super::boxes::{COARSE_MAX, FINE_MAX, FineBoxes, TreeBoxes};
use super::frame::Frame;
use crate::math::aabb::Aabb;
use crate::math::algebra::Dir;
use crate::math::point::Point;
use crate::math::scalar::{Arithmetic, MinMax, Number, Real};
use crate::math::stored::U32;
use crate::math::units::{METRE, UNIT_ONE};
use crate::math::vector::Vec3;

/// A box that moves along a line: what a ray or a sweep is to the structures that cull for it.
#[derive(Clone, Copy, Debug)]
pub struct SweptBox<S: Arithmetic> {
    /// Where the box's centre starts.
    pub origin: Point,
    /// The direction in which it moves.
    pub direction: Dir<S>,
    /// How far it reaches each way, with room for the rounding of these tests.
    pub extent: Point,
    /// The metres along the line for each metre along an axis.
    pub inverse_direction: Vec3<S>,
}

impl<S: Arithmetic> SweptBox<S> {
    /// A line this near to parallel with an axis's slabs is tilted, which keeps its inverse
    /// direction finite.
    pub(super) const LEAST_SLOPE: i32 = UNIT_ONE >> 14;

    /// A swept box that goes nowhere.
    pub const NONE: Self = Self {
        origin: Point::ZERO,
        direction: Vec3::ZERO,
        extent: Point::ZERO,
        inverse_direction: Vec3::ZERO,
    };

    /// Works out the inverse direction, and grows the extent for a sweep of that length. The other
    /// fields must be set first.
    #[inline]
    pub fn measure(&mut self, length: S) {
        self.inverse_direction = self.direction.map(|slope| {
            let inverse = S::reciprocal(slope.abs().max(Real::from_raw(Self::LEAST_SLOPE)));
            if slope < S::Unit::ZERO { -inverse } else { inverse }
        });
        self.extent += Point::splat(Self::slack(length));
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

    /// What is added to each code up to `max`. In `f32` its bits are then those of its float.
    #[inline]
    fn bias(max: u32) -> u32 {
        if S::IS_FLOAT { max + 1 } else { 0 }
    }
}

/// A way of finding the boxes that a swept box enters. Each finds the same, in the same order. A
/// large swept box may also enter a lane that holds none.
pub trait SlabTest<S: Arithmetic> {
    /// The swept box in the cells of one frame.
    type Slabs;
    /// For each of eight boxes, roughly the distance at which the swept box enters it.
    type Entries: Zeroable;

    /// The swept box in the cells of a frame whose codes go up to `max`.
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

/// A swept box in the cells of one axis of a frame. Distances are lengths times one metre.
#[derive(Clone, Copy)]
pub struct Slab<S: Arithmetic> {
    /// Where it enters the slab of a box whose biased codes are zero.
    enter: S::Wide,
    /// Where it leaves that slab.
    leave: S::Wide,
    /// How far it goes for each cell.
    inverse_direction: S::Wide,
    /// Whether it meets the high end of a box first.
    is_backward: bool,
}

/// The bits of a distance past the end of any sweep, in either number type.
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
        Self::enter(slabs, &boxes.rows, |row| row[lane % 8].into(), FINE_MAX, limit).is_some()
    }

    /// The distance at which it enters a box, if that is within `limit`. `code` picks the box's
    /// code, which is at most `max`, from a row.
    fn enter<Row>(
        slabs: &[Slab<S>; 3],
        rows: &[[Row; 2]; 3],
        code: impl Fn(&Row) -> u32,
        max: u32,
        limit: S,
    ) -> Option<S> {
        let mut near = S::from_raw(1).wide(S::from_raw(METRE / 2));
        let mut far = limit.wide(S::from_raw(METRE));
        for (slab, [lows, highs]) in slabs.iter().zip(rows) {
            let (first, last) = if slab.is_backward { (highs, lows) } else { (lows, highs) };
            let inset = |row| S::multiple(slab.inverse_direction, code(row) + Self::bias(max));
            near = near.max(slab.enter + inset(first));
            far = far.min(slab.leave - inset(last));
            if near >= far {
                return None;
            }
        }
        Some(S::narrow(near))
    }

    /// Where it crosses the cells of a frame along one axis.
    fn slab(&self, frame: &Frame, max: u32, axis: usize) -> Slab<S> {
        let axis = axis.min(2);
        let signed = self.inverse_direction.components()[axis];
        let cell = S::from_raw(1_i32.wrapping_shl(frame.shifts[axis].into()));
        let inverse_direction = cell.wide(signed.abs());
        let corner = frame.origin[axis].get().wrapping_sub(self.origin.components()[axis]);
        let start = S::from_raw(corner).wide(signed);
        let margin = S::from_raw(self.extent.components()[axis]).wide(signed.abs());
        let span = S::multiple(inverse_direction, max + 1);
        let bias = if S::IS_FLOAT { span } else { S::Wide::ZERO };
        let (short, long) = (bias + S::rounding(span), bias + span + S::rounding(span));
        let is_backward = signed < S::ZERO;
        let (before, after) = if is_backward { (long, short) } else { (short, long) };
        Slab {
            enter: start - margin - before,
            leave: start + margin + after,
            inverse_direction,
            is_backward,
        }
    }
}

/// The scalar slab test, which takes one box at a time.
impl<S: Arithmetic> SlabTest<S> for SweptBox<S> {
    type Slabs = [Slab<S>; 3];
    /// A sort key for each box: the bits of its distance, which are in the order of distances in
    /// either number type, with the box's lane in the lowest three.
    type Entries = [i32; 8];

    fn slabs(&self, frame: &Frame, max: u32) -> [Slab<S>; 3] {
        [self.slab(frame, max, 0), self.slab(frame, max, 1), self.slab(frame, max, 2)]
    }

    fn enter_all(&self, slabs: &[Slab<S>; 3], boxes: &TreeBoxes, keys: &mut [i32; 8]) {
        // A float keeps only the bits that SIMD has room for, so that both take boxes in one order.
        let kept = if S::IS_FLOAT { !0xffff } else { !7 };
        for (lane, key) in keys.iter_mut().enumerate() {
            let code = |row: &[U32; 8]| TreeBoxes::code(row[lane % 8]).into();
            let distance = Self::enter(slabs, &boxes.rows, code, COARSE_MAX, S::from_raw(MISS));
            *key = distance.map_or(MISS, bytemuck::must_cast) & kept | lane as i32;
        }
    }

    #[inline]
    fn take_nearest(&self, keys: &mut [i32; 8], limit: S) -> Option<usize> {
        let least = keys.iter().fold(MISS, |least, &key| least.min(key));
        keys[least as usize & 7] = MISS;
        (least <= bytemuck::must_cast::<S, i32>(limit) | 7).then_some(least as usize & 7)
    }
}
