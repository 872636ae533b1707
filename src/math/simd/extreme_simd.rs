//! The search for the most extreme point or plane, in SSE2 or NEON.
//!
//! It sums in the same order as the scalar search, and also gives the last of any that are equal.

use bytemuck::cast;
use wide::f32x4;

use crate::math::four::{Four, FourPlanes, FourPoints};
use crate::math::scalar::Arithmetic;
use crate::math::units::{METRE, UNIT_ONE};
use crate::math::vector::Vec3;

/// The index of the point that is farthest in a direction.
#[inline]
pub fn farthest(points: &[FourPoints], direction: Vec3<f32>) -> usize {
    let by = direction.map(|part| f32x4::splat(part * (1.0 / METRE as f32)));
    greatest(points, |[x, y, z]| x * by.x + y * by.y + z * by.z)
}

/// How far that point lies in the direction.
#[inline]
pub fn extent(points: &[FourPoints], direction: Vec3<f32>) -> f32 {
    let by = direction.map(|part| f32x4::splat(part * (1.0 / METRE as f32)));
    let heights = points.iter().map(|four| {
        let [x, y, z] = four.0.map(|row| f32x4::from_i32x4(cast(row)));
        x * by.x + y * by.y + z * by.z
    });
    largest(heights.fold(f32x4::splat(-f32::FARTHEST), f32x4::fast_max)).to_array()[0]
}

/// The index of the plane that a point is farthest in front of.
///
/// Heights are in stored units here, which scales each by a power of two and so changes no order.
#[inline]
pub fn highest(planes: &[FourPlanes], point: Vec3<f32>) -> usize {
    let by = point.map(|part| f32x4::splat(part * (METRE as f32 / UNIT_ONE as f32)));
    greatest(planes, |[x, y, z, offset]| x * by.x + y * by.y + z * by.z - offset)
}

fn greatest<const ROWS: usize>(
    fours: &[Four<ROWS>],
    measure: impl Fn([f32x4; ROWS]) -> f32x4,
) -> usize {
    // From 2²³ to 2²⁴, each whole number is one step of the bits.
    const FIRST: f32 = 8_388_608.0;
    let mut here = f32x4::from_array([FIRST, FIRST + 1.0, FIRST + 2.0, FIRST + 3.0]);
    let (mut most, mut indices) = (f32x4::splat(f32::MIN), here);
    for four in fours {
        let value = measure(four.0.map(|row| f32x4::from_i32x4(cast(row))));
        most = most.fast_max(value);
        indices = indices.fast_max(value.simd_eq(most) & here);
        here += f32x4::splat(4.0);
    }
    let index = largest(indices & most.simd_eq(largest(most))).to_array()[0];
    index.to_bits().wrapping_sub(FIRST.to_bits()) as usize
}

/// The greatest lane, in every lane.
#[inline]
fn largest(lanes: f32x4) -> f32x4 {
    let [a, b, c, d] = lanes.to_array();
    let pairs = lanes.fast_max(f32x4::from_array([c, d, a, b]));
    let [a, b, c, d] = pairs.to_array();
    pairs.fast_max(f32x4::from_array([b, a, d, c]))
}

#[cfg(test)]
mod tests {
    use super::super::extreme::{greatest as plain, plain_extent};
    use super::*;
    use crate::math::I32;

    #[test]
    fn simd_picks_what_the_scalar_search_picks() {
        let mut seed = 1_u32;
        for round in 0..4000 {
            // Few distinct values in every other round, so that ties are common.
            let shift = if round % 2 == 0 { 30 } else { 3 };
            let mut next = || {
                seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                seed as i32 >> shift << (shift - 3)
            };
            let planes = [(); 5].map(|()| Four([[(); 4]; 4].map(|r| r.map(|()| I32::new(next())))));
            let points = planes.map(|Four([x, y, z, _])| Four([x, y, z]));
            let v = Vec3::new(next(), next(), next()).map(|part| part as f32 / 3e8);
            let dot =
                |four: &FourPoints, lane| four.point(lane).metres::<f32>().dot(v.map(f32::to_unit));
            let height = |four: &FourPlanes, lane| {
                let (normal, offset) = four.plane::<f32>(lane);
                v.dot(normal) - offset
            };
            assert_eq!(farthest(&points, v), plain(&points, dot));
            assert_eq!(extent(&points, v), plain_extent::<f32>(&points, v.map(f32::to_unit)));
            assert_eq!(highest(&planes, v), plain(&planes, height));
        }
    }
}
