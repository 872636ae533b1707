//! Boxes stored side by side in small integers, so that several are tested at once.
//!
//! A box is coded in the cells of a [`Frame`]. For each axis there is a row of how many cells each
//! box starts from the frame's low end, and a row of how many it stops short of the high end. So
//! every test is "stored ≤ limit". A lane that holds no box has the top bit set in every row.
//!
//! Every version of a test finds the same boxes, so which one runs never changes a result.

mod corners;
pub(super) mod extreme;
#[cfg(jostle_simd)]
mod overlap;
#[cfg(any(test, not(jostle_simd)))]
mod packed;
#[cfg(jostle_simd)]
pub mod quartet;
#[cfg(jostle_simd)]
mod ray;
#[cfg(not(jostle_simd))]
mod single;
#[cfg(jostle_simd)]
mod slab_test;
#[cfg(jostle_simd)]
mod squares;
mod swept_box;
#[cfg(jostle_simd)]
mod trio;

use bytemuck::{Pod, Zeroable};
pub use corners::signs;
pub use extreme::{Four, FourPlanes, FourPoints, farthest, highest, plane};
#[cfg(jostle_simd)]
pub use overlap::{CoarseProbe, FineProbe};
#[cfg(not(jostle_simd))]
pub use packed::{CoarseProbe, FineProbe};
#[cfg(jostle_simd)]
pub use ray::SimdRay;
#[cfg(not(jostle_simd))]
pub use single::{Corners, Lanes, PASSES, any_over, clamp, fraction, greatest, splat};
#[cfg(jostle_simd)]
pub use slab_test::SimdSlabTest;
#[cfg(jostle_simd)]
pub use squares::Squares;
pub use swept_box::{SlabTest, SweptBox};
#[cfg(jostle_simd)]
pub use trio::{Corners, Lanes, PASSES, any_over, clamp, fraction, greatest, splat};

use super::{Aabb, I32, Point, U16, U32};

/// The greatest code of a fine box.
pub const FINE_MAX: u32 = 0x7f;
/// The greatest code of a coarse box.
pub const COARSE_MAX: u32 = 0x7fff;

/// Eight boxes of 7 bits a side, as `rows[axis][end][lane]`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(4))]
pub struct FineBoxes {
    pub(crate) rows: [[[u8; 8]; 2]; 3],
}

/// Four boxes of 15 bits a side, as `rows[axis][end][lane]`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(4))]
pub struct CoarseBoxes {
    pub(crate) rows: [[[U16; 4]; 2]; 3],
}

/// Eight boxes of 15 bits a side, as `rows[axis][end][lane]`. Each code is in the middle of a word
/// that is also the float 32,768 + code, so that lanes have nothing to unpack.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct TreeBoxes {
    pub(crate) rows: [[[U32; 8]; 2]; 3],
}

impl TreeBoxes {
    /// The word for a code of zero.
    const ZERO: u32 = ((COARSE_MAX + 1) as f32).to_bits();

    const fn word(code: u32) -> U32 {
        U32::new(Self::ZERO | code << 8)
    }

    #[inline]
    pub(super) fn code(word: U32) -> u16 {
        (word.get() >> 8) as u16
    }

    /// Whether a lane holds the box that has these limits, and each word holds a code and nothing else.
    #[inline]
    pub(crate) fn holds(&self, lane: usize, limits: &Codes) -> bool {
        let words = self.rows.as_flattened().as_flattened();
        (0..words.len()).all(|index| {
            let code = (words[index].get() ^ Self::ZERO).rotate_right(8);
            let limit = limits.as_flattened().get((index / 8) ^ 1).map_or(0, |&limit| limit);
            code <= if index % 8 == lane { COARSE_MAX - limit } else { COARSE_MAX + 1 }
        })
    }
}

/// A box in cells: for each axis, how many from the low end and how many from the high end.
pub type Codes = [[u32; 2]; 3];

macro_rules! boxes {
    ($name:ident, $lanes:literal, $max:ident, $get:expr, $new:expr) => {
        impl $name {
            /// Lanes that hold no box.
            pub const EMPTY: Self = Self { rows: [[[$new(($max + 1) as _); $lanes]; 2]; 3] };

            /// All the codes of one box.
            #[inline]
            pub fn get(&self, lane: usize) -> Codes {
                let mut codes = Codes::zeroed();
                for row in 0..6 {
                    codes.as_flattened_mut()[row] =
                        $get(self.rows.as_flattened()[row][lane % $lanes]).into();
                }
                codes
            }

            /// Puts a box in a lane.
            pub fn set(&mut self, lane: usize, codes: Codes) {
                for (row, &code) in
                    self.rows.as_flattened_mut().iter_mut().zip(codes.as_flattened())
                {
                    row[lane % $lanes] = $new(code as _);
                }
            }
        }
    };
}

boxes!(FineBoxes, 8, FINE_MAX, core::convert::identity, core::convert::identity::<u8>);
boxes!(TreeBoxes, 8, COARSE_MAX, Self::code, Self::word);
boxes!(CoarseBoxes, 4, COARSE_MAX, U16::get, U16::new);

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
    pub fn around(bounds: &Aabb, max: u32) -> Self {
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

    /// The cell that `coordinate` falls in along `axis`, which may be outside the frame.
    #[inline]
    pub fn cell(&self, axis: usize, coordinate: i32) -> i32 {
        coordinate.wrapping_sub(self.origin[axis].get()).wrapping_shr(self.shifts[axis].into())
    }

    /// The codes that store a box.
    pub fn encode(&self, bounds: &Aabb, max: u32) -> Codes {
        self.limits(bounds, max).map(|[high, low]| [max - low, max - high])
    }

    /// The greatest codes that a box can have and still meet `bounds`.
    #[inline]
    pub fn limits(&self, bounds: &Aabb, max: u32) -> Codes {
        let mut limits = Codes::zeroed();
        #[expect(clippy::needless_range_loop, reason = "an iterator takes more flash")]
        for axis in 0..3 {
            let (low, high) = (bounds.min.components()[axis], bounds.max.components()[axis]);
            limits[axis] = [
                self.cell(axis, high).clamp(0, max as i32) as u32,
                max - self.cell(axis, low).clamp(0, max as i32) as u32,
            ];
        }
        limits
    }

    /// The box that codes stand for, held to what 32 bits can say.
    pub fn decode(&self, codes: Codes, max: u32) -> Aabb {
        let mut bounds = Aabb::default();
        #[expect(clippy::needless_range_loop, reason = "an iterator takes more flash")]
        for axis in 0..3 {
            // A verified frame's cells are no longer than this.
            let (origin, shift) = (self.origin[axis].get(), self.shifts[axis].min(24));
            let at = |cells: u32, less: u32| {
                origin.saturating_add_unsigned((cells << shift).saturating_sub(less))
            };
            bounds.min.components_mut()[axis] = at(codes[axis][0], 0);
            bounds.max.components_mut()[axis] = at((max + 1).saturating_sub(codes[axis][1]), 1);
        }
        bounds
    }
}
