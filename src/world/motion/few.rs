//! The planes of a region side by side, where there are lanes and no more than four of them. That is
//! nearly always, and then a question about them has no loop. Each answer is the one that a loop gives.

use super::plane::Plane;
use crate::math::simd::quartet::{self, Vectors};
use crate::math::simd::{Lanes, splat};
use crate::math::{Arithmetic, Dir, LEAST_DIVISOR, Real, Vec3};

/// Up to four planes, a plane to a lane.
#[derive(Clone, Copy)]
pub struct Few<S: Arithmetic> {
    normals: Vectors<S::Unit>,
    gaps: Lanes<S>,
    /// A bit for each lane that is in use.
    all: u32,
}

impl<S: Arithmetic> Few<S> {
    /// For a region's planes, if they can be worked on in lanes.
    pub fn new(planes: &[Plane<S>]) -> Option<Self> {
        if !S::IS_FLOAT || planes.len() > 4 {
            return None;
        }
        let (normals, gaps) = quartet::planes(|lane| {
            let plane = planes.get(lane.min(planes.len().wrapping_sub(1)));
            plane.map_or((Vec3::ZERO, S::ZERO), |plane| (plane.normal, plane.gap))
        });
        Some(Self { normals, gaps, all: (1 << planes.len()) - 1 })
    }

    /// Those whose normals have at least this Y.
    pub fn leaning(&self, least: S::Unit) -> u32 {
        !splat(least).over(self.normals.y) & self.all
    }

    /// Those whose gaps are under that.
    pub fn nearer(&self, gap: S) -> u32 {
        splat(gap).over(self.gaps) & self.all
    }

    /// Those that leave less than that much room after a move.
    pub fn leaving(&self, offset: &Vec3<S>, room: S) -> u32 {
        splat(room).over(self.after(offset)) & self.all
    }

    /// Those that stop a move from going on by `most`.
    pub fn stopping(&self, from: &Vec3<S>, way: &Dir<S>, most: S) -> u32 {
        let parts = self.normals.zip(*way, |parts, part| splat(part).times(parts));
        let closing = -(parts.x + parts.y + parts.z);
        let is_closing = closing.over(splat(S::Unit::from_raw(LEAST_DIVISOR)));
        splat(most).times(closing).over(self.after(from)) & is_closing & self.all
    }

    /// Whether a move goes no farther into the skin before any than `depth`, or than it is now.
    pub fn allow(&self, offset: &Vec3<S>, depth: S) -> bool {
        let room = (self.gaps + splat(depth)).max(splat(S::ZERO));
        (-self.heights(offset)).over(room) & self.all == 0
    }

    fn after(&self, offset: &Vec3<S>) -> Lanes<S> {
        self.gaps.max(splat(S::ZERO)) + self.heights(offset)
    }

    fn heights(&self, offset: &Vec3<S>) -> Lanes<S> {
        quartet::heights(offset.map(splat), self.normals)
    }
}
