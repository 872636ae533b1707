//! Vectors of lengths, of fractions and of integers.

use core::ops::{Add, AddAssign, Neg, Sub};

use super::{Arithmetic, Fraction, Number, Real};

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

/// A vector of length one.
pub type Dir<S> = Vec3<<S as Arithmetic>::Unit>;

impl<T> Vec3<T> {
    /// A vector from its parts.
    #[inline(always)]
    pub const fn new(x: T, y: T, z: T) -> Self {
        Self { x, y, z }
    }

    /// The vector with `change` made to each part.
    #[inline(always)]
    pub fn map<R>(self, mut change: impl FnMut(T) -> R) -> Vec3<R> {
        Vec3::new(change(self.x), change(self.y), change(self.z))
    }

    /// The parts as an array.
    #[inline(always)]
    pub fn to_array(self) -> [T; 3] {
        [self.x, self.y, self.z]
    }

    #[inline(always)]
    pub(crate) fn zip<V, R>(self, other: Vec3<V>, mut join: impl FnMut(T, V) -> R) -> Vec3<R> {
        Vec3::new(join(self.x, other.x), join(self.y, other.y), join(self.z, other.z))
    }
}

impl<T: bytemuck::Pod> Vec3<T> {
    #[inline(always)]
    pub(crate) fn parts(&self) -> &[T; 3] {
        bytemuck::must_cast_ref(self)
    }

    #[inline(always)]
    pub(crate) fn parts_mut(&mut self) -> &mut [T; 3] {
        bytemuck::must_cast_mut(self)
    }
}

impl<T> From<[T; 3]> for Vec3<T> {
    #[inline(always)]
    fn from([x, y, z]: [T; 3]) -> Self {
        Self { x, y, z }
    }
}

impl<T: Number> Vec3<T> {
    /// The vector of no length.
    pub const ZERO: Self = Self::new(T::ZERO, T::ZERO, T::ZERO);

    #[inline(always)]
    pub(crate) const fn splat(part: T) -> Self {
        Self::new(part, part, part)
    }

    #[inline(always)]
    pub(crate) const fn upward(y: T) -> Self {
        Self::new(T::ZERO, y, T::ZERO)
    }

    /// Its horizontal part.
    #[inline(always)]
    pub(crate) fn flat(self) -> Self {
        Self::new(self.x, T::ZERO, self.z)
    }

    /// The size of its largest part.
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    pub(crate) fn largest(self) -> T {
        self.x.magnitude().greater(self.y.magnitude()).greater(self.z.magnitude())
    }

    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    pub(crate) fn times<U: Copy>(self, by: U) -> Self
    where
        T: Real<U>,
    {
        self.map(|part| part.times(by))
    }

    /// The dot product with a direction.
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    pub(crate) fn along<U>(self, direction: Vec3<U>) -> T
    where
        T: Real<U>,
    {
        T::sum3(self, direction)
    }

    /// The cross product with a direction.
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    pub(crate) fn across<U: Number>(self, d: Vec3<U>) -> Self
    where
        T: Real<U>,
    {
        Self::new(
            T::sum2(self.y, d.z, self.z, -d.y),
            T::sum2(self.z, d.x, self.x, -d.z),
            T::sum2(self.x, d.y, self.y, -d.x),
        )
    }

    /// Itself, and that length in that direction.
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    pub(crate) fn plus<U: Number>(self, direction: Vec3<U>, length: T) -> Self
    where
        T: Real<U>,
    {
        let part = |from: T, share: U| from + length.times(share);
        Self::new(part(self.x, direction.x), part(self.y, direction.y), part(self.z, direction.z))
    }

    /// Adds that length in that direction.
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    pub(crate) fn go<U: Number>(&mut self, direction: &Vec3<U>, length: T)
    where
        T: Real<U>,
    {
        *self = self.plus(*direction, length);
    }

    /// Its direction and length. Both are zero if it has none.
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    pub(crate) fn heading<U>(self) -> (Vec3<U>, T)
    where
        T: Real<U>,
    {
        T::heading(self)
    }

    /// The same for its horizontal part.
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    pub(crate) fn flat_heading<U>(self) -> (Vec3<U>, T)
    where
        T: Real<U>,
    {
        self.flat().heading()
    }

    /// Its direction and length, unless it has none.
    #[inline(always)]
    pub(crate) fn split<U>(self) -> Option<(Vec3<U>, T)>
    where
        T: Real<U>,
    {
        let heading = self.heading();
        if heading.1 > T::ZERO { Some(heading) } else { None }
    }
}

impl<U: Fraction> Vec3<U> {
    pub(crate) const UP: Self = Self::upward(U::ONE);
    pub(crate) const DOWN: Self = Self::upward(U::MINUS_ONE);

    /// The vector of that length in this direction.
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    pub(crate) fn by<T: Real<U>>(self, length: T) -> Vec3<T> {
        self.map(|part| length.times(part))
    }

    /// The stored offset of that length in this direction.
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    pub(crate) fn offset<S: Arithmetic<Unit = U>>(self, length: S) -> Vec3<i32> {
        self.by(length).to_point()
    }
}

impl<S: Arithmetic> Vec3<S> {
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    pub(crate) fn dot(self, other: Self) -> S::Wide {
        self.x.wide(other.x) + self.y.wide(other.y) + self.z.wide(other.z)
    }

    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    pub(crate) fn length(self) -> S {
        S::sqrt(self.square())
    }

    /// Its length times itself.
    #[inline(always)]
    pub(crate) fn square(self) -> S::Wide {
        self.x.wide(self.x) + self.y.wide(self.y) + self.z.wide(self.z)
    }

    /// The nearest offset in stored units.
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    pub(crate) fn to_point(self) -> Vec3<i32> {
        self.map(S::to_raw)
    }
}

impl<T: Add<Output = T>> Add for Vec3<T> {
    type Output = Self;
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl<T: Sub<Output = T>> Sub for Vec3<T> {
    type Output = Self;
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl<T: Add<Output = T> + Copy> AddAssign for Vec3<T> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        add_to(self, &other);
    }
}

/// In a build for size, `*to = *to + *other` is a call and then a copy wherever it is written.
#[cfg_attr(jostle_small, inline(never))]
#[cfg_attr(not(jostle_small), inline(always))]
fn add_to<T: Add<Output = T> + Copy>(to: &mut Vec3<T>, other: &Vec3<T>) {
    *to = Vec3::new(to.x + other.x, to.y + other.y, to.z + other.z);
}

impl<T: Neg<Output = T>> Neg for Vec3<T> {
    type Output = Self;
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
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
