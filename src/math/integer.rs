//! The integer routines under fixed point: products, quotients and roots, with no division
//! instruction, which small processors lack. Quotients and roots are good to about 27 bits.

use super::units::UNIT_ONE;
use super::vector::Vec3;

/// The whole product of two 32-bit numbers.
#[cfg(not(jostle_narrow_multiply))]
#[inline]
pub fn product(a: i32, b: i32) -> i64 {
    i64::from(a) * i64::from(b)
}

#[cfg(jostle_narrow_multiply)]
pub use product_by_halves as product;

/// The same for a processor whose multiply keeps 32 bits. The compiler's own routine takes two
/// 64-bit factors, and over twice as long.
#[cfg(any(test, jostle_narrow_multiply))]
pub fn product_by_halves(a: i32, b: i32) -> i64 {
    let (a_high, a_low, b_high, b_low) = (a >> 16, a & 0xffff, b >> 16, b & 0xffff);
    let first = a_high * b_low + ((a_low as u32 * b_low as u32) >> 16) as i32;
    let second = a_low * b_high + (first & 0xffff);
    let high = a_high * b_high + (first >> 16) + (second >> 16);
    i64::from(high) << 32 | i64::from(a.wrapping_mul(b) as u32)
}

impl Vec3<i32> {
    /// The dot product, exactly.
    #[inline]
    pub(crate) fn exact_dot(self, other: Self) -> i64 {
        product(self.x, other.x) + product(self.y, other.y) + product(self.z, other.z)
    }

    /// The cross product, exactly.
    #[inline]
    pub(crate) fn exact_cross(self, other: Self) -> Vec3<i64> {
        Vec3::new(
            product(self.y, other.z) - product(self.z, other.y),
            product(self.z, other.x) - product(self.x, other.z),
            product(self.x, other.y) - product(self.y, other.x),
        )
    }
}

/// `value ÷ 2^bits`, to nearest, with halves going away from zero so that both signs round alike.
#[inline]
pub fn round_off(value: i64, bits: u32) -> i64 {
    (value + (1 << (bits - 1)) + (value >> 63)) >> bits
}

/// `value × by`, where `by` is Q2.30.
#[inline]
pub fn scale(value: i32, by: i32) -> i32 {
    fit(round_off(product(value, by), 30))
}

/// A result that the runtime's limits keep within 32 bits.
#[inline]
pub fn fit(value: i64) -> i32 {
    debug_assert!(i32::try_from(value).is_ok(), "fixed-point overflow");
    value as i32
}

/// `part ÷ whole` as Q2.30, held to 0..=1.
pub fn fraction(part: i64, whole: i64) -> i32 {
    if part <= 0 {
        return 0;
    }
    if part >= whole {
        return UNIT_ONE;
    }
    let shift = whole.leading_zeros() - 1;
    let top = |value: i64| ((value << shift) >> 32) as i32;
    scale(top(part), reciprocal(top(whole))).min(UNIT_ONE)
}

/// `value ÷ by`, where `by` is Q2.30 and positive, held to ±2³⁰.
pub fn quotient(value: i32, by: i32) -> i32 {
    let by = by.max(1 << 8);
    let shift = by.leading_zeros() - 1;
    let whole = round_off(product(value, reciprocal(by << shift)), 30 - shift);
    if whole.unsigned_abs() < 1 << 30 { whole as i32 } else { value.signum() << 30 }
}

/// The square root, or zero for a negative number.
pub fn root(square: i64) -> i32 {
    if square <= 0 {
        return 0;
    }
    let shift = square.leading_zeros() & !1;
    let x = (((square as u64) << shift) >> 34) as i32;
    round_off(product(x, inverse_root(x)), 27 + shift / 2).min(i32::MAX.into()) as i32
}

/// The direction of a vector as Q2.30, or zero if that is zero.
pub fn direction(v: Vec3<i32>) -> Vec3<i32> {
    let zeros = (v.x.unsigned_abs() | v.y.unsigned_abs() | v.z.unsigned_abs() | 1).leading_zeros();
    // It is scaled until its square is 2⁵⁸..2⁶², and then by one more bit if the square is small.
    let v = match zeros {
        0 => v.map(|part| part / 4),
        1 => v.map(|part| part / 2),
        _ => v.map(|part| part << (zeros - 2)),
    };
    let square = v.exact_dot(v);
    let small = u32::from(square < 1 << 60);
    let by = inverse_root(((square >> 30) as u32 >> (2 - 2 * small)).max(1 << 28) as i32);
    v.map(|part| scale(part << small, by))
}

/// The same for a vector of 64-bit integers.
pub fn long_direction(v: Vec3<i64>) -> Vec3<i32> {
    let zeros = (v.x.unsigned_abs() | v.y.unsigned_abs() | v.z.unsigned_abs()).leading_zeros();
    let excess = 34_u32.saturating_sub(zeros);
    direction(v.map(|part| {
        let size = (part.unsigned_abs() >> excess) as i32;
        if part < 0 { -size } else { size }
    }))
}

/// `1 ÷ x` for `x` in 1..2, both Q2.30: a table, and two of Newton's steps.
fn reciprocal(x: i32) -> i32 {
    const TABLE: [u8; 128] = {
        let (mut table, mut i) = ([0; 128], 0);
        while i < 128 {
            table[i] = ((1 << 17) / (257 + 2 * i)).div_ceil(2) as u8;
            i += 1;
        }
        table
    };
    let guess = i32::from(TABLE[(x >> 23) as usize & 127]);
    let close = (guess * (((1 << 25) - (x >> 14) * guess) >> 2)).min(UNIT_ONE);
    let error = UNIT_ONE - scale(x, close);
    close + (((close >> 16) * (error >> 2) + (1 << 11)) >> 12)
}

/// `1 ÷ √x` as Q2.30, for `x` in 1..4 as Q4.28: a table, and two of Newton's steps.
fn inverse_root(x: i32) -> i32 {
    const TABLE: [u8; 192] = {
        let (mut table, mut i) = ([0; 192], 0);
        while i < 192 {
            let entry = ((1_usize << 25) / (2 * i + 129)).isqrt().div_ceil(2);
            table[i] = if entry > 255 { 255 } else { entry as u8 };
            i += 1;
        }
        table
    };
    let guess = u32::from(TABLE[((x >> 22) as usize).wrapping_sub(64).min(191)]);
    let near_one = (x as u32 >> 14) * (guess * guess);
    let close = (guess * (((3 << 30) - near_one) >> 9)) as i32;
    let error = UNIT_ONE - round_off(product(x, scale(close, close)), 28) as i32;
    close + (((close >> 16) * (error >> 2) + (1 << 12)) >> 13)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Numbers of every magnitude, with the ends of each range among them.
    fn samples() -> impl Iterator<Item = i32> + Clone {
        (0..31).flat_map(|bit| {
            let low = 1_i32 << bit;
            (0..=16).map(move |i| low + ((i64::from(low - 1) * i * i) >> 8) as i32)
        })
    }

    #[test]
    fn a_product_by_halves_is_exact() {
        let all = samples().flat_map(|n| [n, -n]).chain([0, i32::MIN]);
        for a in all.clone() {
            for b in all.clone() {
                assert_eq!(product_by_halves(a, b), i64::from(a) * i64::from(b));
            }
        }
    }

    #[test]
    fn quotients_and_roots_agree_with_f64() {
        let near = |got: i32, want: f64| (f64::from(got) - want).abs() <= 2.0 + want.abs() * 2e-8;
        for a in samples() {
            for b in samples() {
                let (x, y, one) = (f64::from(a), f64::from(b), f64::from(UNIT_ONE));
                assert!(near(fraction(a.into(), b.into()), (x / y).min(1.0) * one), "{a}/{b}");
                assert!(near(root(product(a, b)), libm::sqrt(x * y)), "root of {a} by {b}");
                if b >= 1 << 10 {
                    assert!(near(quotient(-a, b), -(x / y * one).min(one)), "{a} over {b}");
                }
                let unit = direction(Vec3::new(a, -b, b));
                let length = libm::sqrt(x * x + 2.0 * y * y);
                assert!(near(unit.x, x / length * one) && near(unit.z, y / length * one));
                assert_eq!(unit.y, -unit.z);
            }
        }
    }
}
