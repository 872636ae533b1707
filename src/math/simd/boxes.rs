//! AABBs stored side by side in small integers, so that several are tested at once.
//!
//! A box is coded in the cells of a frame. For each axis there is a row of how many cells each
//! box starts from the frame's low end, and a row of how many it stops short of the high end. So
//! every test is "stored ≤ limit". A lane that holds no box has the top bit set in every row.

use bytemuck::{Pod, Zeroable};

use crate::math::stored::{U16, U32};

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
/// that is also the float 32,768 + code, so that SIMD has nothing to unpack.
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

    /// Whether a lane holds the box that has these limits, and each word holds a code and nothing
    /// else.
    #[inline]
    pub(crate) fn holds(&self, lane: usize, limits: &Codes) -> bool {
        // A word with any other bit wrong gives a number far over every code.
        let code = |word: U32| (word.get() ^ Self::ZERO).rotate_right(8);
        let holds = |row: &[U32; 8], limit: u32| {
            row.iter().all(|&word| code(word) <= COARSE_MAX + 1)
                && code(row[lane % 8]) <= COARSE_MAX - limit
        };
        let mut axes = self.rows.iter().zip(limits);
        axes.all(|([lows, highs], &[high, low])| holds(lows, low) && holds(highs, high))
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
                self.rows.map(|ends| ends.map(|row| $get(row[lane % $lanes]).into()))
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
