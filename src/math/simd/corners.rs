//! What is done to all the corners of a triangle, written once for SIMD and scalar code.
//!
//! SIMD works on all three corners in one pass, and scalar code on one in each of three passes.

#[cfg(not(jostle_simd))]
use super::corners_scalar::{Corners, Lanes, PASSES, any_over, greatest, splat};
#[cfg(jostle_simd)]
use super::corners_simd::{Corners, PASSES};
#[cfg(jostle_simd)]
use super::lanes::{Lanes, any_over, greatest, splat};
use crate::math::aabb::Aabb;
use crate::math::algebra::Dir;
use crate::math::scalar::{Arithmetic, Number};
use crate::math::vector::Vec3;

impl<T: Number> Corners<T> {
    /// The three corners, for the tools that read blobs.
    #[doc(hidden)]
    #[inline]
    pub fn points(&self) -> [Vec3<T>; 3] {
        [self.point(0), self.point(1), self.point(2)]
    }

    /// The same corners, as offsets from a point.
    #[inline]
    pub(crate) fn seen_from(&self, point: Vec3<T>) -> Self {
        Self::from_passes(|pass| self.at(pass) - point.map(splat))
    }
}

impl Corners<i32> {
    /// The box around them.
    #[inline]
    pub(crate) fn bounds(&self) -> Aabb {
        let mut bounds = Aabb::between(self.point(0), self.point(1));
        bounds.include(&self.point(2));
        bounds
    }
}

impl<S: Arithmetic> Corners<S> {
    /// Whether no corner is farther than `limit` along a direction.
    #[inline]
    pub(crate) fn are_within(&self, direction: &Dir<S>, limit: S) -> bool {
        (0..PASSES).all(|pass| !any_over(self.heights(pass, direction), splat(limit)))
    }

    /// How far the farthest corner is along a direction.
    #[inline]
    pub(crate) fn highest(&self, direction: &Dir<S>) -> S {
        let mut highest = self.heights(0, direction);
        if PASSES > 1 {
            highest = highest.max(self.heights(1, direction)).max(self.heights(2, direction));
        }
        greatest(highest)
    }

    /// How far the nearest corner and the farthest are along a direction.
    #[inline]
    pub(crate) fn span(&self, direction: &Dir<S>) -> (S, S) {
        let (mut low, mut high) = (self.heights(0, direction), self.heights(0, direction));
        for heights in (1..PASSES).map(|pass| self.heights(pass, direction)) {
            (low, high) = (low.min(heights), high.max(heights));
        }
        (-greatest::<S>(-low), greatest(high))
    }

    /// The same corners, in the space that has these three axes.
    #[inline]
    pub(crate) fn turned(&self, axes: &Vec3<Dir<S>>) -> Self {
        Self::from_passes(|pass| axes.map(|axis| self.heights(pass, &axis)))
    }

    /// Seen along Z, whether the origin is within the triangle. If it is, or if they are wanted
    /// `anyway`, `weights` gets its barycentric coordinates.
    ///
    /// A shared edge gets the exact negative of its weight from its other triangle, so the origin
    /// is within at least one of the two.
    pub(crate) fn weigh(&self, anyway: bool, weights: &mut Vec3<S::Unit>) -> bool {
        let sides: [Lanes<S::Wide>; PASSES] = core::array::from_fn(|pass| {
            let ((x, next_x), (y, next_y)) = (self.parts(pass, 0), self.parts(pass, 1));
            x.wide(next_y) - y.wide(next_x)
        });
        let seen = sides.iter().fold(0, |seen, &side| seen | signs::<S::Wide>(side));
        let is_within = seen == 1 || seen == 2;
        if is_within || anyway {
            let &[a, b, c, ..] = bytemuck::must_cast_slice::<_, S::Wide>(&sides) else {
                return false;
            };
            let whole = (a + b + c).abs();
            *weights = Vec3::new(b, c, a).map(|side| S::wide_fraction(side.abs(), whole));
        }
        is_within
    }
}

/// Bit 0 if any lane is over zero, and bit 1 if any is under.
#[inline]
pub fn signs<T: Number>(lanes: Lanes<T>) -> u32 {
    let zero = splat(T::ZERO);
    u32::from(any_over::<T>(lanes, zero)) | u32::from(any_over::<T>(zero, lanes)) << 1
}
