//! A ray in `f32` with its three axes side by side. Each lane rounds as the scalar code does.

use bytemuck::cast;
use wide::{f32x4, i32x4};

use super::slab_test::{SimdSlabTest, spread};
use super::swept_box::SweptBox;
use crate::math::algebra::Dir;
use crate::math::point::Point;
use crate::math::scalar::{Arithmetic, Real};
use crate::math::units::{FLUSHED, LEAST_SQUARE, METRE, WORLD_LIMIT};
use crate::math::vector::Vec3;

/// A ray that is ready to be cast.
pub struct SimdRay {
    /// Tests it against boxes.
    pub slab_test: SimdSlabTest,
    /// Two directions across it, and its own.
    axes: [f32x4; 3],
}

impl SimdRay {
    /// For a start, a direction and a length in `f32`, unless one is out of range or the ray goes
    /// nowhere.
    pub fn new<S: Arithmetic>(numbers: [S; 7]) -> Option<Self> {
        let [x, y, z, a, b, c, length]: [f32; 7] = cast(numbers);
        let (from, given) = (f32x4::from([x, y, z, a]), f32x4::from([a, b, c, length]));
        let most = i32x4::splat(cast(S::from_raw(WORLD_LIMIT)));
        let is_over = |lanes: f32x4| cast::<_, i32x4>(lanes.abs()).simd_gt(most);
        if (is_over(from) | is_over(given)).any() || length < 1.0 / METRE as f32 {
            return None;
        }
        let given = given & given.abs().simd_ge(f32x4::splat(FLUSHED));
        let squares = given * given;
        let square = spread::<0>(squares) + spread::<1>(squares) + spread::<2>(squares);
        let direction = match square.to_array()[0] {
            square if S::is_nearly_one(cast(square)) => given,
            ..=LEAST_SQUARE => return None,
            _ => given / square.sqrt(),
        };
        let sign = direction.simd_lt(f32x4::ZERO) & f32x4::splat(-0.0);
        let least: f32 = cast(S::Unit::from_raw(SweptBox::<S>::LEAST_SLOPE));
        let slab_test = SimdSlabTest::from_registers(
            (from * METRE as f32).fast_round_int(),
            i32x4::splat(SweptBox::<S>::slack(cast(length))),
            f32x4::ONE / direction.abs().fast_max(f32x4::splat(least)),
            sign,
        );
        // The two axes across the ray are those of `RaySpace`: X and Y, reflected.
        let share = f32x4::splat(0.5) / (spread::<2>(direction.abs()) * 0.5 + 0.5);
        let side = f32x4::from([0.0, 0.0, 1.0, 0.0]);
        let mirror = side.simd_gt(f32x4::ZERO).select(side ^ sign, direction * share);
        let first = f32x4::from([1.0, 0.0, 0.0, 0.0]) - spread::<0>(direction) * mirror;
        let second = f32x4::from([0.0, 1.0, 0.0, 0.0]) - spread::<1>(direction) * mirror;
        Some(Self { slab_test, axes: [first, second, direction] })
    }

    /// Where it starts.
    #[inline]
    pub fn origin(&self) -> Point {
        components(self.slab_test.origin)
    }

    /// Two directions across it, and its own.
    #[inline]
    pub fn axes<S: Arithmetic>(&self) -> Vec3<Dir<S>> {
        self.axes.map(components).into()
    }

    /// Where it is after a distance, in metres.
    #[inline]
    pub fn at<S: Arithmetic>(&self, distance: S) -> Vec3<S> {
        let offset = self.axes[2] * f32x4::splat(cast(distance)) * METRE as f32;
        components(
            f32x4::from_i32x4(self.slab_test.origin + offset.fast_round_int())
                * (1.0 / METRE as f32),
        )
    }
}

#[inline]
fn components<L: bytemuck::Pod, T: bytemuck::Pod>(lanes: L) -> Vec3<T> {
    let [x, y, z, _]: [T; 4] = cast(lanes);
    Vec3::new(x, y, z)
}
