//! The units that lengths and fractions are stored in, and the limits on them.

/// One metre in stored units.
pub const METRE: i32 = 1 << 16;

/// No coordinate is farther from zero than this, so the offset between two places fits 32 bits
/// with 768 m to spare for the size of a shape.
pub const WORLD_LIMIT: i32 = 16_000 * METRE;

/// That many millimetres in stored units.
pub const fn millimetres(count: i32) -> i32 {
    micrometres(count * 1000)
}

/// That many micrometres in stored units.
pub const fn micrometres(count: i32) -> i32 {
    ((count as i64 * METRE as i64 + 500_000) / 1_000_000) as i32
}

/// One, in the Q2.30 form that fractions are stored in.
pub const UNIT_ONE: i32 = 1 << 30;

/// No length is divided by a smaller fraction than this, in Q2.30: about a millionth.
pub const LEAST_DIVISOR: i32 = 1 << 10;

/// That many thousandths, as Q2.30.
pub const fn thousandths(count: i32) -> i32 {
    (count as i64 * UNIT_ONE as i64 / 1000) as i32
}

/// In `f32`, a squared length under this has no direction. It is far above the subnormal numbers,
/// so a processor that flushes those to zero gets the same results.
pub const LEAST_SQUARE: f32 = 1e-24;
/// In `f32`, a component of a direction that is smaller than this is taken as zero.
pub const FLUSHED: f32 = 1e-10;
