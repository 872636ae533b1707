//! Places and offsets as integers.

use super::algebra::Dir;
use super::scalar::Arithmetic;
use super::stored::I32;
use super::vector::Vec3;

/// A place or an offset, in units of 1/65536 m.
pub type Point = Vec3<i32>;

/// `part ÷ whole`, held to 0..=1. `whole` is not negative.
#[inline]
pub(crate) fn ratio<S: Arithmetic>(part: i32, whole: i32) -> S::Unit {
    S::from_raw(part).fraction_of(S::from_raw(whole))
}

impl Point {
    /// The point that these three integers store.
    #[inline]
    pub(crate) fn load(&[x, y, z]: &[I32; 3]) -> Self {
        Self::new(x.get(), y.get(), z.get())
    }

    /// The same offset in metres.
    #[inline]
    pub(crate) fn metres<S: Arithmetic>(self) -> Vec3<S> {
        self.map(S::from_raw)
    }

    /// The offset to it from another place, in metres.
    #[inline]
    pub(crate) fn seen_from<S: Arithmetic>(&self, origin: &Self) -> Vec3<S> {
        (*self - *origin).metres()
    }

    /// The dot product with a direction, in metres.
    #[inline]
    pub(crate) fn height<S: Arithmetic>(self, direction: Dir<S>) -> S {
        self.metres::<S>().dot(direction)
    }

    /// The offset times a fraction.
    #[inline]
    pub(crate) fn scaled<S: Arithmetic>(self, by: S::Unit) -> Self {
        S::scale_point(self, by)
    }

    /// The nearest offset that is within ±`limit` on each axis.
    #[inline]
    pub(crate) fn clamped(self, limit: i32) -> Self {
        // `Ord::clamp` would bring in a panic for a negative limit.
        self.map(|part| part.max(-limit).min(limit))
    }

    /// Whether it is within ±`limit` on each axis, whatever its bits.
    #[inline]
    pub(crate) fn is_within(self, limit: i32) -> bool {
        let Vec3 { x, y, z } = self.map(|part| part.wrapping_add(limit) as u32);
        x.max(y).max(z) <= 2 * limit as u32
    }
}
