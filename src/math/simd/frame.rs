//! The cells that a set of boxes is coded in.

use bytemuck::{Pod, Zeroable};

use super::boxes::Codes;
use crate::math::aabb::Aabb;
use crate::math::point::Point;
use crate::math::stored::I32;
use crate::math::vector::Vec3;

/// The cells that boxes are coded in: a corner, and a power of two on each axis.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Frame {
    /// The least corner.
    pub origin: [I32; 3],
    /// A cell is `1 << shift` long.
    pub shifts: [u8; 3],
    /// How many groups of triangles have their boxes coded in it. Only a chunk's frame has any.
    pub groups: u8,
}

impl Frame {
    /// The finest frame in which no code of a box within `bounds` is over `max`.
    pub fn around(bounds: &Aabb, max: u32) -> Self {
        let size = bounds.max.zip(bounds.min, i32::abs_diff);
        let shifts =
            size.map(|size| max.leading_zeros().saturating_sub(size.leading_zeros()) as u8);
        Self { origin: bounds.min.map(I32::new).to_array(), shifts: shifts.to_array(), groups: 0 }
    }

    /// The least corner.
    #[inline]
    pub fn corner(&self) -> Point {
        Point::load(&self.origin)
    }

    /// The cell that `coordinate` falls in along `axis`, which may be outside the frame.
    #[inline(always)]
    pub fn cell(&self, axis: usize, coordinate: i32) -> i32 {
        let axis = axis.min(2);
        coordinate.wrapping_sub(self.origin[axis].get()).wrapping_shr(self.shifts[axis].into())
    }

    /// The codes that store a box.
    pub fn encode(&self, bounds: &Aabb, max: u32) -> Codes {
        self.limits(bounds, max).map(|[high, low]| [max - low, max - high])
    }

    /// The greatest codes that a box can have and still meet `bounds`.
    #[inline]
    pub fn limits(&self, bounds: &Aabb, max: u32) -> Codes {
        let mut limits = [[0; 2]; 3];
        for (axis, ends) in limits.iter_mut().enumerate() {
            let high = self.cell(axis, bounds.max.components()[axis]);
            let low = self.cell(axis, bounds.min.components()[axis]);
            *ends = [(high.max(0) as u32).min(max), max.saturating_sub(low.max(0) as u32)];
        }
        limits
    }

    /// The box that codes stand for, held to what 32 bits can say.
    pub fn decode(&self, codes: Codes, max: u32) -> Aabb {
        // A verified frame's cells are no longer than this.
        let (codes, shifts) =
            (Vec3::from(codes), Vec3::from(self.shifts).map(|shift| shift.min(24)));
        let first = codes.zip(shifts, |[low, _], shift| low << shift);
        let last = codes.zip(shifts, |[_, high], shift| {
            ((max + 1).saturating_sub(high) << shift).saturating_sub(1)
        });
        let place = |offset| self.corner().zip(offset, i32::saturating_add_unsigned);
        Aabb { min: place(first), max: place(last) }
    }
}
