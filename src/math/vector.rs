//! A vector of any three things, and what is done to it a component at a time.

use core::ops::{Add, AddAssign, Neg, Sub};

/// A vector. Y is up, and the axes are right-handed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Vec3<T> {
    /// Along X.
    pub x: T,
    /// Along Y, upward.
    pub y: T,
    /// Along Z.
    pub z: T,
}

impl<T> Vec3<T> {
    /// A vector from its components.
    #[inline(always)]
    pub const fn new(x: T, y: T, z: T) -> Self {
        Self { x, y, z }
    }

    /// The vector with `change` made to each component.
    #[inline(always)]
    pub fn map<R>(self, mut change: impl FnMut(T) -> R) -> Vec3<R> {
        Vec3::new(change(self.x), change(self.y), change(self.z))
    }

    /// The components as an array.
    #[inline(always)]
    pub fn to_array(self) -> [T; 3] {
        [self.x, self.y, self.z]
    }

    /// The vector of what `join` makes of each pair of components.
    #[inline(always)]
    pub(crate) fn zip<V, R>(self, other: Vec3<V>, mut join: impl FnMut(T, V) -> R) -> Vec3<R> {
        Vec3::new(join(self.x, other.x), join(self.y, other.y), join(self.z, other.z))
    }
}

impl<T: bytemuck::Pod> Vec3<T> {
    /// The components, to be indexed by axis.
    #[inline(always)]
    pub(crate) fn components(&self) -> &[T; 3] {
        bytemuck::must_cast_ref(self)
    }

    /// The same, to be changed.
    #[inline(always)]
    pub(crate) fn components_mut(&mut self) -> &mut [T; 3] {
        bytemuck::must_cast_mut(self)
    }
}

impl<T> From<[T; 3]> for Vec3<T> {
    #[inline(always)]
    fn from([x, y, z]: [T; 3]) -> Self {
        Self { x, y, z }
    }
}

impl<T: Add<Output = T>> Add for Vec3<T> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl<T: Sub<Output = T>> Sub for Vec3<T> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl<T: Add<Output = T> + Copy> AddAssign for Vec3<T> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<T: Neg<Output = T>> Neg for Vec3<T> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y, -self.z)
    }
}

// SAFETY: three fields of one type leave no padding, and each takes any bits.
#[expect(unsafe_code)]
unsafe impl<T: bytemuck::Zeroable> bytemuck::Zeroable for Vec3<T> {}

// SAFETY: as above.
#[expect(unsafe_code)]
unsafe impl<T: bytemuck::Pod> bytemuck::Pod for Vec3<T> {}
