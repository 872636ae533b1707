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
    #[inline]
    pub const fn new(x: T, y: T, z: T) -> Self {
        Self { x, y, z }
    }

    /// The vector with `change` made to each part.
    #[inline]
    pub fn map<R>(self, mut change: impl FnMut(T) -> R) -> Vec3<R> {
        Vec3::new(change(self.x), change(self.y), change(self.z))
    }

    /// The parts as an array.
    #[inline]
    pub fn to_array(self) -> [T; 3] {
        [self.x, self.y, self.z]
    }

    #[inline]
    pub(crate) fn zip<V, R>(self, other: Vec3<V>, mut join: impl FnMut(T, V) -> R) -> Vec3<R> {
        Vec3::new(join(self.x, other.x), join(self.y, other.y), join(self.z, other.z))
    }
}

impl<T: bytemuck::Pod> Vec3<T> {
    #[inline]
    pub(crate) fn components(&self) -> &[T; 3] {
        bytemuck::must_cast_ref(self)
    }

    #[inline]
    pub(crate) fn components_mut(&mut self) -> &mut [T; 3] {
        bytemuck::must_cast_mut(self)
    }
}

impl<T> From<[T; 3]> for Vec3<T> {
    #[inline]
    fn from([x, y, z]: [T; 3]) -> Self {
        Self { x, y, z }
    }
}

impl<T: Number> Vec3<T> {
    /// The vector of no length.
    pub const ZERO: Self = Self::new(T::ZERO, T::ZERO, T::ZERO);

    #[inline]
    pub(crate) const fn splat(part: T) -> Self {
        Self::new(part, part, part)
    }

    #[inline]
    pub(crate) const fn upward(y: T) -> Self {
        Self::new(T::ZERO, y, T::ZERO)
    }

    /// Its horizontal part.
    #[inline]
    pub(crate) fn flat(self) -> Self {
        Self::new(self.x, T::ZERO, self.z)
    }

    /// The size of its largest part.
    #[inline]
    pub(crate) fn max_abs(self) -> T {
        let greater = |a: T, b: T| if a > b { a } else { b };
        greater(greater(self.x.abs(), self.y.abs()), self.z.abs())
    }

    #[inline]
    pub(crate) fn times<U: Copy>(self, by: U) -> Self
    where
        T: Real<U>,
    {
        self.map(|part| part.times(by))
    }

    /// The dot product with a direction.
    #[inline]
    pub(crate) fn dot<U>(self, direction: Vec3<U>) -> T
    where
        T: Real<U>,
    {
        T::sum3(self, direction)
    }

    /// The cross product with a direction.
    #[inline]
    pub(crate) fn cross<U: Number>(self, d: Vec3<U>) -> Self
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
    #[inline]
    pub(crate) fn plus<U: Number>(self, direction: Vec3<U>, length: T) -> Self
    where
        T: Real<U>,
    {
        let part = |from: T, share: U| from + length.times(share);
        Self::new(part(self.x, direction.x), part(self.y, direction.y), part(self.z, direction.z))
    }

    /// Adds that length in that direction.
    #[inline]
    pub(crate) fn go<U: Number>(&mut self, direction: &Vec3<U>, length: T)
    where
        T: Real<U>,
    {
        *self = self.plus(*direction, length);
    }

    /// Its direction and length. Both are zero if it has none.
    #[inline]
    pub(crate) fn normalize<U>(self) -> (Vec3<U>, T)
    where
        T: Real<U>,
    {
        T::normalize(self)
    }

    /// The same for its horizontal part.
    #[inline]
    pub(crate) fn normalize_flat<U>(self) -> (Vec3<U>, T)
    where
        T: Real<U>,
    {
        self.flat().normalize()
    }

    /// Its direction and length, unless it has none.
    #[inline]
    pub(crate) fn try_normalize<U>(self) -> Option<(Vec3<U>, T)>
    where
        T: Real<U>,
    {
        let heading = self.normalize();
        if heading.1 > T::ZERO { Some(heading) } else { None }
    }
}

impl<U: Fraction> Vec3<U> {
    pub(crate) const UP: Self = Self::upward(U::ONE);
    pub(crate) const DOWN: Self = Self::upward(U::MINUS_ONE);

    /// The vector of that length in this direction.
    #[inline]
    pub(crate) fn by<T: Real<U>>(self, length: T) -> Vec3<T> {
        self.map(|part| length.times(part))
    }

    /// The stored offset of that length in this direction.
    #[inline]
    pub(crate) fn offset<S: Arithmetic<Unit = U>>(self, length: S) -> Vec3<i32> {
        self.by(length).to_point()
    }
}

impl<S: Arithmetic> Vec3<S> {
    #[inline]
    pub(crate) fn wide_dot(self, other: Self) -> S::Wide {
        self.x.wide(other.x) + self.y.wide(other.y) + self.z.wide(other.z)
    }

    #[inline]
    pub(crate) fn length(self) -> S {
        S::sqrt(self.length_squared())
    }

    /// Its length times itself.
    #[inline]
    pub(crate) fn length_squared(self) -> S::Wide {
        self.x.wide(self.x) + self.y.wide(self.y) + self.z.wide(self.z)
    }

    /// The nearest offset in stored units.
    #[inline]
    pub(crate) fn to_point(self) -> Vec3<i32> {
        self.map(S::to_raw)
    }
}

impl<T: Add<Output = T>> Add for Vec3<T> {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl<T: Sub<Output = T>> Sub for Vec3<T> {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl<T: Add<Output = T> + Copy> AddAssign for Vec3<T> {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<T: Neg<Output = T>> Neg for Vec3<T> {
    type Output = Self;
    #[inline]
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
