//! A thick line against boxes: where it enters and leaves the slab of each axis.

use super::{COARSE_MAX, CoarseBoxes, Codes, FineBoxes, Frame};
use crate::math::{Arithmetic, Bounds, Dir, METRE, Number, Point, Real, UNIT_ONE, Vec3, bits};

/// A box that moves along a line: what a ray or a sweep is to the structures that cull for it.
#[derive(Clone, Copy, Debug)]
pub struct Beam<S: Arithmetic> {
    /// Where the box's centre starts.
    pub origin: Point,
    /// The way it goes.
    pub direction: Dir<S>,
    /// How far it reaches each way, with room for the rounding of these tests.
    pub extent: Point,
    /// The metres along the line for each metre along an axis, without sign.
    pub pace: Vec3<S>,
}

impl<S: Arithmetic> Beam<S> {
    /// A line this near to parallel with an axis's slabs is tilted, which keeps its pace finite.
    const LEAST_SLOPE: i32 = UNIT_ONE >> 14;

    /// The beam that covers a box of `extent` moving `length` from `origin`.
    #[inline]
    pub fn new(origin: Point, direction: Dir<S>, length: S, extent: Point) -> Self {
        let least = S::Unit::from_raw(Self::LEAST_SLOPE);
        let pace = direction.map(|part| S::reciprocal(part.magnitude().greater(least)));
        // Twice the drift that the tilt can cause, and a millimetre.
        let slack = (length.to_raw() >> 13) + (METRE >> 10);
        Self { origin, direction, extent: extent + Point::splat(slack), pace }
    }

    /// A distance along the line, in the form that slabs are compared in.
    #[inline]
    pub fn mark(distance: S) -> S::Wide {
        distance.wide(S::from_raw(METRE))
    }

    /// The centre after `distance`.
    #[inline]
    pub fn at(&self, distance: S) -> Point {
        self.origin.zip(self.direction.offset(distance), i32::saturating_add)
    }

    /// The box around all that it covers between two distances.
    #[inline]
    pub fn bounds(&self, from: S, to: S) -> Bounds {
        let Bounds { min, max } = Bounds::between(self.at(from), self.at(to));
        // Nothing lies past this, and offsets from anything that lies within it fit 32 bits.
        let edge = crate::math::WORLD_LIMIT + 380 * METRE;
        Bounds {
            min: min.zip(self.extent, |at, by| at.saturating_sub(by).max(-edge).min(edge)),
            max: max.zip(self.extent, |at, by| at.saturating_add(by).max(-edge).min(edge)),
        }
    }

    /// The distances, within `0..=limit`, between which it meets a box.
    #[inline]
    pub fn clip(&self, bounds: &Bounds, limit: S) -> Option<(S, S)> {
        let Bounds { min, max } = bounds.grown(self.extent);
        let (low, high) = ((min - self.origin).metres::<S>(), (max - self.origin).metres::<S>());
        let (mut near, mut far) = (S::Wide::ZERO, Self::mark(limit));
        let mut narrow = |low: S, high: S, pace: S, slope: S::Unit| {
            let (first, last) = if slope < S::Unit::ZERO { (-high, -low) } else { (low, high) };
            near = near.greater(first.wide(pace));
            far = far.lesser(last.wide(pace));
        };
        narrow(low.x, high.x, self.pace.x, self.direction.x);
        narrow(low.y, high.y, self.pace.y, self.direction.y);
        narrow(low.z, high.z, self.pace.z, self.direction.z);
        (near <= far).then(|| (S::narrow(near), S::narrow(far)))
    }

    /// The beam in the cells of a frame whose greatest code is `max`.
    #[inline]
    pub fn slabs(&self, frame: &Frame, max: u32) -> Slabs<S> {
        let zeros = [S::Wide::ZERO; 3];
        let mut slabs = Slabs { enter: zeros, leave: zeros, pace: zeros, first_end: [0; 3] };
        let offsets = frame.corner().zip(self.origin, i32::wrapping_sub).to_array();
        let (paces, slopes) = (self.pace.to_array(), self.direction.to_array());
        for (axis, extent) in self.extent.to_array().into_iter().enumerate() {
            let cell = 1_i32.wrapping_shl(frame.shifts[axis].into());
            // A coarse frame can be so long that f32 rounds by millimetres across it.
            let extent = if max == COARSE_MAX { extent + (cell >> 5) } else { extent };
            let pace = S::from_raw(cell).wide(paces[axis]);
            let corner = S::from_raw(offsets[axis]).wide(paces[axis]);
            let (margin, size) =
                (S::from_raw(extent).wide(paces[axis]), S::multiple(pace, max as u16 + 1));
            let backward = slopes[axis] < S::Unit::ZERO;
            let start = if backward { -corner - size } else { corner };
            slabs.enter[axis] = start - margin;
            slabs.leave[axis] = start + size + margin;
            slabs.pace[axis] = pace;
            slabs.first_end[axis] = backward.into();
        }
        slabs
    }
}

/// A beam in the cells of one frame. Distances are [marks](Beam::mark).
pub struct Slabs<S: Arithmetic> {
    /// Where it enters the frame's slab on each axis.
    pub enter: [S::Wide; 3],
    /// Where it leaves that slab.
    pub leave: [S::Wide; 3],
    /// How far it goes for each cell.
    pub pace: [S::Wide; 3],
    /// Which end of a box it meets first.
    pub first_end: [usize; 3],
}

/// The boxes that a beam meets.
pub struct Pierced<S: Arithmetic, const LANES: usize> {
    /// A bit for each.
    pub lanes: u32,
    /// Where it enters each of those.
    pub near: [S::Wide; LANES],
}

impl<S: Arithmetic> Slabs<S> {
    /// The fine boxes that it meets by `limit`. Without lanes, only `likely` ones are tried.
    #[inline]
    pub fn fine(
        &self,
        boxes: &FineBoxes,
        limit: S::Wide,
        likely: impl FnOnce() -> u32,
    ) -> Pierced<S, 8> {
        S::pierce_fine(self, boxes, limit)
            .unwrap_or_else(|| self.one_by_one(likely(), limit, |lane| boxes.get(lane)))
    }

    /// The same for coarse boxes.
    #[inline]
    pub fn coarse(
        &self,
        boxes: &CoarseBoxes,
        limit: S::Wide,
        likely: impl FnOnce() -> u32,
    ) -> Pierced<S, 4> {
        S::pierce_coarse(self, boxes, limit)
            .unwrap_or_else(|| self.one_by_one(likely(), limit, |lane| boxes.get(lane)))
    }

    /// The distances, within `0..=limit`, between which it is in the box with these codes. The
    /// first is past the second if it misses.
    #[inline(never)]
    pub fn stretch(&self, codes: &Codes, limit: S::Wide) -> (S::Wide, S::Wide) {
        let (mut near, mut far) = (S::Wide::ZERO, limit);
        for (axis, ends) in codes.iter().enumerate() {
            let (first, pace) = (self.first_end[axis] & 1, self.pace[axis]);
            near = near.greater(self.enter[axis] + S::multiple(pace, ends[first] as u16));
            far = far.lesser(self.leave[axis] - S::multiple(pace, ends[first ^ 1] as u16));
        }
        (near, far)
    }

    #[inline(never)]
    fn one_by_one<const N: usize>(
        &self,
        likely: u32,
        limit: S::Wide,
        codes: impl Fn(usize) -> Codes,
    ) -> Pierced<S, N> {
        let mut pierced = Pierced { lanes: 0, near: [S::Wide::ZERO; N] };
        for lane in bits(likely) {
            let (near, far) = self.stretch(&codes(lane), limit);
            pierced.lanes |= u32::from(near <= far) << lane;
            pierced.near[lane % N] = near;
        }
        pierced
    }
}

impl<S: Arithmetic, const LANES: usize> Pierced<S, LANES> {
    /// Takes the box that the beam enters first, unless that is past `limit`.
    #[inline]
    pub fn take_nearest(&mut self, limit: S::Wide) -> Option<usize> {
        let mut lane = bits(self.lanes).next()? % LANES;
        for other in bits(self.lanes & (self.lanes - 1)).map(|other| other % LANES) {
            lane = if self.near[other] < self.near[lane] { other } else { lane };
        }
        self.lanes ^= 1 << lane;
        (self.near[lane] <= limit).then_some(lane)
    }
}
