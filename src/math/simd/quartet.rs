//! Four triangles side by side in `f32`, a triangle to a lane. Each operation does to every lane
//! just what the scalar one does, in the same order.

use bytemuck::cast;
use wide::{f32x4, i32x4};

use super::corners_simd::Corners;
use super::lanes::Lanes;
use crate::math::scalar::Arithmetic;
use crate::math::units::{LEAST_SQUARE, METRE};
use crate::math::vector::Vec3;

/// A vector for each of four triangles.
pub type Vectors<T> = Vec3<Lanes<T>>;

/// The first, second and third corners of four triangles, in metres.
#[inline]
pub fn corners<S: Arithmetic>(triangles: [&Corners<i32>; 4]) -> [Vectors<S>; 3] {
    let [x, y, z] = [0, 1, 2]
        .map(|axis| i32x4::transpose(triangles.map(|corners| cast(corners.parts(0, axis).0))));
    let metres = |raw| cast(f32x4::from_i32x4(raw) * f32x4::splat(1.0 / METRE as f32));
    let corner = |which: usize| Vec3::new(x[which], y[which], z[which]).map(metres);
    [corner(0), corner(1), corner(2)]
}

/// The normals and the gaps of four planes.
#[inline]
pub fn planes<S: Arithmetic>(
    plane: impl Fn(usize) -> (Vec3<S::Unit>, S),
) -> (Vectors<S::Unit>, Lanes<S>) {
    let row = |lane: usize| {
        let (Vec3 { x, y, z }, gap) = plane(lane);
        cast([x, y, z, cast(gap)])
    };
    let [x, y, z, gaps] = i32x4::transpose([row(0), row(1), row(2), row(3)]);
    (Vec3::new(x, y, z).map(cast), cast(gaps))
}

/// The direction and length of the first of three offsets that is shortest. Where it has next to no
/// length, the direction is of no use.
pub fn shortest<S: Arithmetic>([a, b, c]: [Vectors<S>; 3]) -> (Vectors<S::Unit>, Lanes<S>) {
    let squared = |offset: Vectors<S>| {
        let offset = offset.map(cast::<_, f32x4>);
        (offset, offset.x * offset.x + offset.y * offset.y + offset.z * offset.z)
    };
    let shorter = |(first, least): (Vec3<f32x4>, f32x4), (next, square): (Vec3<f32x4>, f32x4)| {
        let is_shorter = square.simd_lt(least);
        (
            first.zip(next, |first, next| first ^ ((first ^ next) & is_shorter)),
            square.fast_min(least),
        )
    };
    let (offset, square) = shorter(shorter(squared(a), squared(b)), squared(c));
    let length = square.fast_max(f32x4::splat(LEAST_SQUARE)).sqrt();
    (offset.map(|part| cast(part / length)), cast(length))
}

/// The dot product of each point with its direction.
#[inline]
pub fn heights<S: Arithmetic>(points: Vectors<S>, directions: Vectors<S::Unit>) -> Lanes<S> {
    let parts = points.zip(directions, Lanes::times);
    parts.x + parts.y + parts.z
}
