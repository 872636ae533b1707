//! Dot and cross products, lengths and directions, for vectors of lengths and of fractions.

use super::scalar::{Arithmetic, Fraction, Number, Real};
use super::vector::Vec3;

/// A vector of length one.
pub type Dir<S> = Vec3<<S as Arithmetic>::Unit>;

impl<T: Number> Vec3<T> {
    /// The vector of no length.
    pub const ZERO: Self = Self::new(T::ZERO, T::ZERO, T::ZERO);

    /// The vector with that number for each component.
    #[inline]
    pub(crate) const fn splat(part: T) -> Self {
        Self::new(part, part, part)
    }

    /// The vector of that length along Y.
    #[inline]
    pub(crate) const fn upward(y: T) -> Self {
        Self::new(T::ZERO, y, T::ZERO)
    }

    /// Its horizontal part.
    #[inline]
    pub(crate) fn flat(self) -> Self {
        Self::new(self.x, T::ZERO, self.z)
    }

    /// The greatest absolute value of any component.
    #[inline]
    pub(crate) fn max_abs(self) -> T {
        let max = |a: T, b: T| if a > b { a } else { b };
        max(max(self.x.abs(), self.y.abs()), self.z.abs())
    }

    /// The vector times a fraction.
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

    /// `self + direction × length`.
    #[inline]
    pub(crate) fn plus<U: Number>(self, direction: Vec3<U>, length: T) -> Self
    where
        T: Real<U>,
    {
        self.zip(direction, |from, share| from + length.times(share))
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
        let (direction, length) = self.normalize();
        (length > T::ZERO).then_some((direction, length))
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
    /// The dot product of two vectors of lengths.
    #[inline]
    pub(crate) fn wide_dot(self, other: Self) -> S::Wide {
        self.x.wide(other.x) + self.y.wide(other.y) + self.z.wide(other.z)
    }

    /// Its length.
    #[inline]
    pub(crate) fn length(self) -> S {
        S::sqrt(self.length_squared())
    }

    /// Its length times itself.
    #[inline]
    pub(crate) fn length_squared(self) -> S::Wide {
        self.wide_dot(self)
    }

    /// The nearest offset in stored units.
    #[inline]
    pub(crate) fn to_point(self) -> Vec3<i32> {
        self.map(S::to_raw)
    }
}
