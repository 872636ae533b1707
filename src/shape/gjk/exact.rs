//! Exact signs of products of three or four lengths.

use crate::math::{Point, Vec3};

/// The sign of the dot product of a normal and an offset.
pub fn side(normal: &Vec3<i64>, offset: &Point) -> i32 {
    sign(normal, &widened(offset))
}

/// Whether `a` turns anticlockwise to `b`, seen from the side that a normal points to.
pub fn is_anticlockwise(normal: &Vec3<i64>, a: &Point, b: &Point) -> bool {
    sign(normal, &a.exact_cross(*b)) > 0
}

/// The same offset in 64 bits.
pub fn widened(offset: &Point) -> Vec3<i64> {
    offset.map(i64::from)
}

fn dot(a: &Vec3<i64>, b: &Vec3<i64>) -> i128 {
    let term = |a: i64, b: i64| i128::from(a) * i128::from(b);
    term(a.x, b.x) + term(a.y, b.y) + term(a.z, b.z)
}

/// The sign of a dot product.
fn sign(a: &Vec3<i64>, b: &Vec3<i64>) -> i32 {
    if cfg!(target_pointer_width = "64") { dot(a, b).signum() as i32 } else { sign_by_halves(a, b) }
}

/// The same in 32-bit factors, for components under 2⁶⁰.
fn sign_by_halves(a: &Vec3<i64>, b: &Vec3<i64>) -> i32 {
    const LOW: i32 = (1 << 30) - 1;
    let halves = |part: i64| (i64::from((part >> 30) as i32), i64::from(part as i32 & LOW));
    let (mut high, mut middle, mut low) = (0, 0, 0);
    for (&a, &b) in a.components().iter().zip(b.components()) {
        let ((a_high, a_low), (b_high, b_low)) = (halves(a), halves(b));
        high += a_high * b_high;
        middle += a_high * b_low + a_low * b_high;
        low += a_low * b_low;
    }
    middle += low >> 30;
    high += middle >> 30;
    if high < 0 { -1 } else { (high != 0 || (middle | low) as i32 & LOW != 0).into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sign_by_halves_is_exact() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let mut part = || rng.i64(1 - (1 << 59)..1 << 59) >> rng.u32(..60);
            let (a, b) = (Vec3::new(part(), part(), part()), Vec3::new(part(), part(), part()));
            // The second of these is across the first, or within a hair of it.
            for b in [b, Vec3::new(a.y, -a.x, b.z % 2)] {
                assert_eq!(i128::from(sign_by_halves(&a, &b)), dot(&a, &b).signum(), "{a:?} {b:?}");
            }
        }
    }
}
