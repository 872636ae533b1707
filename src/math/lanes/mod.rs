//! Boxes stored side by side in small integers, so that several are tested at once.
//!
//! A box is coded in the cells of a [`Frame`]. For each axis there is a row of how many cells each
//! box starts from the frame's low end, and a row of how many it stops short of the high end. So
//! every test is "stored ≤ limit". A lane that holds no box has the top bit set in every row.
//!
//! These tests only cull, and always generously, so which version runs never changes a result.

pub(super) mod extreme;
#[cfg(any(test, not(jostle_lanes)))]
mod packed;
#[cfg(jostle_lanes)]
pub(super) mod simd;
mod slabs;
mod trio;

use bytemuck::{Pod, Zeroable};
pub use extreme::{Four, FourPlanes, FourPoints, farthest, highest};
#[cfg(not(jostle_lanes))]
pub use packed::{CoarseProbe, FineProbe};
#[cfg(jostle_lanes)]
pub use simd::{CoarseProbe, FineProbe};
pub use slabs::{Beam, Pierced, Slabs};
pub use trio::{Corners, FloatRow, IntegerRow, Trio, WIDTH};

use super::{Bounds, I32, Point, U32};

/// The greatest code of a fine box.
pub const FINE_MAX: u32 = 0x7f;
/// The greatest code of a coarse box.
pub const COARSE_MAX: u32 = 0x7fff;

/// Eight boxes of 7 bits a side: `rows[axis][end]` has a byte for each.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct FineBoxes {
    rows: [[[U32; 2]; 2]; 3],
}

/// Four boxes of 15 bits a side: `rows[axis][end]` has 16 bits for each.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct CoarseBoxes {
    rows: [[[U32; 2]; 2]; 3],
}

/// A box in cells: for each axis, how many from the low end and how many from the high end.
pub type Codes = [[u32; 2]; 3];

macro_rules! boxes {
    ($name:ident, $bits:literal) => {
        impl $name {
            const PER_WORD: usize = 32 / $bits;
            const LANE: u32 = (1 << $bits) - 1;

            /// Lanes that hold no box.
            pub const EMPTY: Self =
                Self { rows: [[[U32::new((u32::MAX / Self::LANE) << ($bits - 1)); 2]; 2]; 3] };

            /// One code of one box.
            #[inline]
            pub fn code(&self, lane: usize, axis: usize, end: usize) -> u32 {
                let word = self.rows[axis.min(2)][end & 1][(lane / Self::PER_WORD) & 1];
                (word.get() >> (lane % Self::PER_WORD * $bits)) & Self::LANE
            }

            /// All the codes of one box.
            #[inline]
            pub fn get(&self, lane: usize) -> Codes {
                let both = |axis| [self.code(lane, axis, 0), self.code(lane, axis, 1)];
                [both(0), both(1), both(2)]
            }

            /// Puts a box in a lane.
            pub fn set(&mut self, lane: usize, codes: Codes) {
                let shift = lane % Self::PER_WORD * $bits;
                for (row, code) in self.rows.as_flattened_mut().iter_mut().zip(codes.as_flattened())
                {
                    let word = &mut row[(lane / Self::PER_WORD) & 1];
                    *word = U32::new(word.get() & !(Self::LANE << shift) | code << shift);
                }
            }
        }
    };
}

boxes!(FineBoxes, 8);
boxes!(CoarseBoxes, 16);

/// The cells that boxes are coded in: a corner, and a power of two on each axis.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Frame {
    /// The least corner.
    pub origin: [I32; 3],
    /// A cell is `1 << shift` long.
    pub shifts: [u8; 3],
    /// For the record that holds the frame to use.
    pub spare: u8,
}

impl Frame {
    /// The finest frame in which no code of a box within `bounds` is over `max`.
    pub fn around(bounds: &Bounds, max: u32) -> Self {
        let size = bounds.max.zip(bounds.min, i32::abs_diff);
        let shifts =
            size.map(|size| max.leading_zeros().saturating_sub(size.leading_zeros()) as u8);
        Self { origin: bounds.min.map(I32::new).to_array(), shifts: shifts.to_array(), spare: 0 }
    }

    /// The least corner.
    #[inline]
    pub fn corner(&self) -> Point {
        Point::load(&self.origin)
    }

    /// The cell that `coordinate` falls in along `axis`, held to `0..=max`.
    #[inline]
    pub fn cell(&self, axis: usize, coordinate: i32, max: u32) -> u32 {
        let offset = coordinate.wrapping_sub(self.origin[axis].get());
        offset.wrapping_shr(self.shifts[axis].into()).max(0).min(max as i32) as u32
    }

    /// The codes that store a box.
    #[inline(never)]
    pub fn encode(&self, bounds: &Bounds, max: u32) -> Codes {
        self.limits(bounds, max).map(|[high, low]| [max - low, max - high])
    }

    /// The greatest codes that a box can have and still meet `bounds`.
    #[inline]
    pub fn limits(&self, bounds: &Bounds, max: u32) -> Codes {
        let both = |axis, low, high| [self.cell(axis, high, max), max - self.cell(axis, low, max)];
        let Bounds { min: low, max: high } = *bounds;
        [both(0, low.x, high.x), both(1, low.y, high.y), both(2, low.z, high.z)]
    }

    /// The box that codes stand for, held to what 32 bits can say.
    pub fn decode(&self, codes: Codes, max: u32) -> Bounds {
        let at = |axis: usize, cells: u32, less: i64| {
            let offset = (i64::from(cells) << (self.shifts[axis] & 31)) - less;
            (i64::from(self.origin[axis].get()) + offset).min(i32::MAX.into()) as i32
        };
        let axes = super::Vec3::new(0, 1, 2);
        Bounds {
            min: axes.map(|axis| at(axis, codes[axis][0], 0)),
            max: axes.map(|axis| at(axis, (max + 1).saturating_sub(codes[axis][1]), 1)),
        }
    }
}
