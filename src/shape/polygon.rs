//! A triangle, clipped by planes.

use crate::math::{Arithmetic, Vec3};

/// What is left of a triangle after up to `N - 3` planes have clipped it.
pub struct Polygon<S, const N: usize> {
    /// Its corners, in the triangle's winding.
    pub corners: heapless::Vec<Vec3<S>, N, u8>,
}

impl<S: Arithmetic, const N: usize> Polygon<S, N> {
    /// The whole triangle.
    pub fn new(corners: &[Vec3<S>; 3]) -> Self {
        Self { corners: heapless::Vec::from_slice(corners).unwrap_or_default() }
    }

    /// Keeps the part that is within `reach` of zero along an axis.
    #[inline(never)]
    pub fn clip_to_slab(&mut self, axis: usize, reach: S) {
        for flip in [false, true] {
            let inside_by = |corner: &Vec3<S>| {
                let part = *[&corner.x, &corner.y, &corner.z][axis.min(2)];
                reach + if flip { part } else { -part }
            };
            if self.corners.iter().any(|corner| inside_by(corner) < S::ZERO) {
                self.clip(inside_by);
            }
        }
    }

    #[inline(never)]
    fn clip(&mut self, inside_by: impl Fn(&Vec3<S>) -> S) {
        let whole = core::mem::take(&mut self.corners);
        let Some(mut from) = whole.last().copied() else { return };
        for &to in &whole {
            let (before, after) = (inside_by(&from), inside_by(&to));
            // Each plane adds one corner at most, bar rounding, and then the extra one is a double.
            if before.lesser(after) < S::ZERO && before.greater(after) > S::ZERO {
                let fraction = before.magnitude().fraction_of((before - after).magnitude());
                self.corners.push(from + (to - from).times(fraction)).ok();
            }
            if after >= S::ZERO {
                self.corners.push(to).ok();
            }
            from = to;
        }
    }
}
