//! What a baked normal promises of a triangle. The baker and the verifier both ask here.

use crate::math::{METRE, Point, UNIT_ONE, Vec3};

/// The square of one, as a product of two Q2.30 numbers.
const ONE_SQUARED: i64 = 1 << 60;
/// Rounding each component of a unit vector moves its squared length by less than this.
const LENGTH_TOLERANCE: u64 = 1 << 32;
/// The most that the corners' heights along the normal may span: 0.25 mm, times one in Q2.30.
const MAX_SPAN: i64 = METRE as i64 * UNIT_ONE as i64 / 4000;
/// The square of the sine of one degree, times 2²⁰.
const MAX_SINE_SQUARED: i64 = 319;

/// Whether a Q2.30 normal may stand for that of a triangle, whose edges are within
/// [`MAX_EDGE`](super::MAX_EDGE).
///
/// It must have length one and be within a degree of the true normal, and the heights of the
/// corners along it must span at most 0.25 mm. Only zero fits a triangle that has no area.
pub fn normal_fits(normal: Point, [a, b, c]: [Point; 3]) -> bool {
    let (first, second) = (b - a, c - a);
    let cross = first.exact_cross(second);
    if cross.to_array() == [0; 3] {
        return normal == Point::ZERO;
    }
    if !normal.is_within(UNIT_ONE) {
        return false;
    }
    let (height_b, height_c) = (first.exact_dot(normal), second.exact_dot(normal));
    let span = height_b.max(height_c).max(0) - height_b.min(height_c).min(0);
    span <= MAX_SPAN
        && normal.exact_dot(normal).abs_diff(ONE_SQUARED) <= LENGTH_TOLERANCE
        && is_within_a_degree(normal, cross)
}

/// Whether a unit normal points the way of a vector that is not zero. Squares are compared, so it takes no root.
fn is_within_a_degree(normal: Point, vector: Vec3<i64>) -> bool {
    // Its largest part is given 30 bits.
    let spare = (vector.x.abs() | vector.y.abs() | vector.z.abs()).leading_zeros() - 1;
    let vector = vector.map(|part| ((part << spare) >> 33) as i32);
    let (along, square) = (normal.exact_dot(vector) >> 30, vector.exact_dot(vector));
    along > 0 && square - along * along <= (square >> 20) * MAX_SINE_SQUARED
}
