//! Points and planes stored four abreast, and the search for the most extreme of them.
//!
//! The version in lanes sums in the same order as the plain one, and also gives the last of equals.

use bytemuck::{Pod, Zeroable};

use crate::math::{Arithmetic, Dir, I32, Point, Real, Vec3};

/// Four records of `ROWS` numbers each. A run of records is filled out by repeating its last.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
pub struct Four<const ROWS: usize>(pub [[I32; 4]; ROWS]);

/// Rows of X, Y and Z.
pub type FourPoints = Four<3>;
/// Rows of a unit normal's X, Y and Z as Q2.30, and of the distance from the origin along it.
pub type FourPlanes = Four<4>;

impl FourPoints {
    /// The point in a lane.
    #[inline]
    pub fn point(&self, lane: usize) -> Point {
        let at = |row: usize| self.0[row][lane & 3].get();
        Vec3::new(at(0), at(1), at(2))
    }
}

impl FourPlanes {
    /// The normal and offset of the plane in a lane.
    #[inline]
    pub fn plane<S: Arithmetic>(&self, lane: usize) -> (Dir<S>, S) {
        let at = |row: usize| self.0[row][lane & 3];
        plane(&[at(0), at(1), at(2)], at(3))
    }
}

/// A stored normal and offset, as numbers.
#[inline]
pub fn plane<S: Arithmetic>(normal: &[I32; 3], offset: I32) -> (Dir<S>, S) {
    (Point::load(normal).map(Real::from_raw), S::from_raw(offset.get()))
}

/// The point that lies farthest in a direction.
#[inline]
pub fn farthest<S: Arithmetic>(points: &[FourPoints], direction: Dir<S>) -> Point {
    let index = S::farthest_lane(points, direction).unwrap_or_else(|| {
        greatest(points, |four, lane| S::sum3(four.point(lane).map(S::from_raw), direction))
    });
    points.get(index / 4).map_or(Point::ZERO, |four| four.point(index))
}

/// The normal and offset of the plane that a point is farthest before, or least far behind.
#[inline]
pub fn highest<S: Arithmetic>(planes: &[FourPlanes], point: &Vec3<S>) -> Option<(Dir<S>, S)> {
    let index = S::highest_lane(planes, *point).unwrap_or_else(|| {
        greatest(planes, |four, lane| {
            let (normal, offset) = &four.plane::<S>(lane);
            point.dot(*normal) - *offset
        })
    });
    Some(planes.get(index / 4)?.plane(index))
}

#[inline]
fn greatest<T, S: Arithmetic>(fours: &[T], measure: impl Fn(&T, usize) -> S) -> usize {
    let (mut index, mut best, mut most) = (0, 0, S::from_raw(i32::MIN));
    while let Some(four) = fours.get(index / 4) {
        let value = measure(four, index);
        if value >= most {
            (best, most) = (index, value);
        }
        index += 1;
    }
    best
}

/// The same searches in SSE2 or NEON.
#[cfg(jostle_simd)]
pub(in crate::math) mod simd {
    use bytemuck::cast;
    use wide::f32x4;

    use super::{Four, FourPlanes, FourPoints};
    use crate::math::{METRE, UNIT_ONE, Vec3};

    #[inline]
    pub fn farthest(points: &[FourPoints], direction: Vec3<f32>) -> usize {
        let by = direction.map(|part| f32x4::splat(part * (1.0 / METRE as f32)));
        greatest(points, |[x, y, z]| x * by.x + y * by.y + z * by.z)
    }

    /// Heights are in stored units here, which scales each by a power of two and so changes no order.
    #[inline]
    pub fn highest(planes: &[FourPlanes], point: Vec3<f32>) -> usize {
        let by = point.map(|part| f32x4::splat(part * (METRE as f32 / UNIT_ONE as f32)));
        greatest(planes, |[x, y, z, offset]| x * by.x + y * by.y + z * by.z - offset)
    }

    #[inline]
    fn greatest<const ROWS: usize>(
        fours: &[Four<ROWS>],
        measure: impl Fn([f32x4; ROWS]) -> f32x4,
    ) -> usize {
        // From 2²³ to 2²⁴, each whole number is one step of the bits.
        const FIRST: f32 = 8_388_608.0;
        let mut here = f32x4::from_array([FIRST, FIRST + 1.0, FIRST + 2.0, FIRST + 3.0]);
        let (mut most, mut marks) = (f32x4::splat(f32::MIN), here);
        for four in fours {
            let value = measure(four.0.map(|row| f32x4::from_i32x4(cast(row))));
            most = most.fast_max(value);
            marks = marks.fast_max(value.simd_eq(most) & here);
            here += f32x4::splat(4.0);
        }
        let mark = largest(marks & most.simd_eq(largest(most))).to_array()[0];
        mark.to_bits().wrapping_sub(FIRST.to_bits()) as usize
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
        use super::super::greatest as plain;
        use super::*;
        use crate::math::{Arithmetic, I32};

        #[test]
        fn lanes_pick_what_the_plain_search_picks() {
            let mut seed = 1_u32;
            for round in 0..4000 {
                // Few distinct values in every other round, so that ties are common.
                let shift = if round % 2 == 0 { 30 } else { 3 };
                let mut next = || {
                    seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                    seed as i32 >> shift << (shift - 3)
                };
                let planes =
                    [(); 5].map(|()| Four([[(); 4]; 4].map(|r| r.map(|()| I32::new(next())))));
                let points = planes.map(|Four([x, y, z, _])| Four([x, y, z]));
                let v = Vec3::new(next(), next(), next()).map(|part| part as f32 / 3e8);
                let along = |four: &FourPoints, lane| {
                    four.point(lane).metres::<f32>().dot(v.map(f32::to_unit))
                };
                let height = |four: &FourPlanes, lane| {
                    let (normal, offset) = four.plane::<f32>(lane);
                    v.dot(normal) - offset
                };
                assert_eq!(farthest(&points, v), plain(&points, along));
                assert_eq!(highest(&planes, v), plain(&planes, height));
            }
        }
    }
}
