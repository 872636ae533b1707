//! Tests that work on several boxes, points or corners at once.
//!
//! Each has a version in SSE2 or NEON and one for any other processor. Both give the same bits, or
//! for the slab test only cull, so which one runs never changes a result.

mod aabb_test;
mod boxes;
mod corners;
#[cfg(not(jostle_simd))]
mod corners_scalar;
#[cfg(jostle_simd)]
mod corners_simd;
mod extreme;
#[cfg(jostle_simd)]
pub(super) mod extreme_simd;
mod frame;
#[cfg(jostle_simd)]
mod lanes;
#[cfg(any(test, not(jostle_simd)))]
mod overlap_packed;
#[cfg(jostle_simd)]
mod overlap_simd;
#[cfg(any(test, not(jostle_simd)))]
mod slab_scalar;
#[cfg(jostle_simd)]
mod slab_simd;
#[cfg(test)]
mod slab_test;
mod swept_box;

pub use aabb_test::overlap_test;
pub use boxes::{COARSE_MAX, CoarseBoxes, Codes, FINE_MAX, FineBoxes, TreeBoxes};
pub use corners::signs;
#[cfg(not(jostle_simd))]
pub use corners_scalar::{Corners, Lanes, PASSES, any_over, clamp, fraction, lanes_over, splat};
#[cfg(jostle_simd)]
pub use corners_simd::{Corners, PASSES};
pub use extreme::{extent, farthest, highest, plane};
pub use frame::Frame;
#[cfg(jostle_simd)]
pub use lanes::{Lanes, any_over, clamp, fraction, lanes_over, splat};
#[cfg(not(jostle_simd))]
pub use overlap_packed::{CoarseProbe, FineProbe};
#[cfg(jostle_simd)]
pub use overlap_simd::{CoarseProbe, FineProbe};
#[cfg(not(jostle_simd))]
pub use slab_scalar::{Entries, Limit, SlabTest};
#[cfg(jostle_simd)]
pub use slab_simd::{Entries, Limit, SlabTest};
pub use swept_box::SweptBox;

pub use super::four::{Four, FourPlanes, FourPoints};
