//! Testing many AABBs against one.

use crate::math::aabb::Aabb;

/// [`Aabb::overlaps`] for one AABB, with no branch.
#[cfg(jostle_simd)]
#[inline]
pub fn overlap_test(&Aabb { min, max }: &Aabb) -> impl Fn(&Aabb) -> bool + use<> {
    use wide::i32x4;
    let (most, least) = (
        i32x4::from_array([max.x, max.y, max.z, i32::MAX]),
        i32x4::from_array([i32::MIN, min.x, min.y, min.z]),
    );
    move |Aabb { min, max }| {
        // Each is four numbers that lie side by side, of which one is not looked at.
        let (low, high) = (
            i32x4::from_array([min.x, min.y, min.z, max.x]),
            i32x4::from_array([min.z, max.x, max.y, max.z]),
        );
        (low.simd_gt(most) | least.simd_gt(high)).none()
    }
}

/// [`Aabb::overlaps`] for one AABB.
#[cfg(not(jostle_simd))]
#[inline]
pub fn overlap_test(aabb: &Aabb) -> impl Fn(&Aabb) -> bool {
    |other| aabb.overlaps(other)
}
