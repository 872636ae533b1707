//! Rounding, roots and conversion in `f32`, by the quickest way that gives every processor the same
//! bits.

/// The bits that one instruction of an Arm FPU makes of a value. They go through a core register,
/// since rustc allows no `sreg` operand with a single-precision FPU.
#[cfg(jostle_vsqrt)]
macro_rules! vfp {
    ($instruction:literal, $value:expr) => {{
        let mut bits = $value.to_bits();
        // SAFETY: the instructions touch two registers, and every Arm FPU has them.
        unsafe {
            core::arch::asm!(
                "vmov s0, {0}",
                concat!($instruction, " s0, s0"),
                "vmov {0}, s0",
                inout(reg) bits,
                out("s0") _,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        bits
    }};
}

/// The nearest integer, or of two the even one, which is what processors have an instruction for.
/// Past the range of `i32` they disagree, so no caller uses such a result.
#[inline]
#[allow(unsafe_code, unreachable_code)]
pub fn round(value: f32) -> i32 {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    // SAFETY: the processor has SSE.
    return unsafe { core::arch::x86_64::_mm_cvtss_si32(core::arch::x86_64::_mm_set1_ps(value)) };
    #[cfg(jostle_vsqrt)]
    return vfp!("vcvtr.s32.f32", value) as i32;
    /// From here on every `f32` is a whole number.
    const WHOLE: f32 = 8_388_608.0;
    let push = WHOLE.copysign(value);
    (if value.abs() < WHOLE { (value + push) - push } else { value }) as i32
}

/// `value as f32`, for which a 32-bit processor would call a library.
#[inline]
pub fn from_long(value: i64) -> f32 {
    if cfg!(target_pointer_width = "32") { from_long_by_halves(value) } else { value as f32 }
}

/// Two exact halves round alike. Of a longer number's lowest bits, only whether any is set matters.
#[inline]
fn from_long_by_halves(mut value: i64) -> f32 {
    let mut scale = 1.0;
    if ((value >> 47) as u32).wrapping_add(1) > 1 {
        (value, scale) = (value >> 16 | i64::from(value as u16 != 0), 65_536.0);
    }
    ((value >> 24) as i32 as f32 * 16_777_216.0 + (value as i32 & 0xff_ffff) as f32) * scale
}

/// `libm` works a root out in software on 32-bit Arm, even where the processor has the instruction.
#[inline]
#[allow(unsafe_code, unreachable_code)]
pub fn square_root(value: f32) -> f32 {
    #[cfg(jostle_vsqrt)]
    return f32::from_bits(vfp!("vsqrt.f32", value));
    // If only this crate is told of an FPU, LLVM passes the float to a direct call in a register that `libm`
    // doesn't read. A call through a pointer keeps to the target's own convention.
    #[cfg(target_arch = "arm")]
    return core::hint::black_box(libm::sqrtf as fn(f32) -> f32)(value);
    libm::sqrtf(value)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_long_number_is_rounded_by_halves_as_it_is_at_once() {
        for shift in 0..40 {
            // At, just under and just over half way between two floats.
            for (top, nudge) in [0xff_fffd, 0xff_ffff, 0x80_0001, 5].into_iter().zip([-1, 0, 1, 0])
            {
                for value in
                    [1, -1].map(|sign: i64| sign * (((2 * top + 1) << shift.min(37)) + nudge))
                {
                    assert_eq!(super::from_long_by_halves(value), value as f32, "{value}");
                }
            }
        }
    }
}
