//! Rotations: as the game gives them, as the world stores them, and as a matrix to work with.

use super::{Arithmetic, Dir, Fraction, METRE, Number, Point, Real, Scalar, UNIT_ONE, Vec3};

/// A rotation as a quaternion. It is brought to length one when it is read.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Quat<S> {
    /// The axis's X, times the sine of half the angle.
    pub x: S,
    /// The axis's Y, times the sine of half the angle.
    pub y: S,
    /// The axis's Z, times the sine of half the angle.
    pub z: S,
    /// The cosine of half the angle.
    pub w: S,
}

impl<S: Scalar> Default for Quat<S> {
    /// No rotation.
    fn default() -> Self {
        Turn::NONE.to_quat()
    }
}

/// A stored rotation: the X, Y, Z and W of a unit quaternion, as Q2.30.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Turn(pub [i32; 4]);

impl Turn {
    /// No rotation.
    pub const NONE: Self = Self([0, 0, 0, UNIT_ONE]);

    /// The rotation that the game means, unless a part is not finite or is past ±2, or the
    /// quaternion is shorter than a half.
    pub fn from_quat<S: Arithmetic>(quat: Quat<S>) -> Option<Self> {
        let (given, mut parts) = ([quat.x, quat.y, quat.z, quat.w], [S::Unit::ZERO; 4]);
        for index in 0..4 {
            let part = given[index];
            if !part.is_within(2 * METRE) {
                return None;
            }
            // Made a fraction before it is quartered, or fixed point would lose two of its 16 bits.
            let most = S::from_raw(2 * METRE - 1);
            parts[index] = part.flushed().within(-most, most).to_unit().half().half();
        }
        Self::normalised::<S>(&parts)
    }

    /// The rotation with these parts, unless their length, which is at most one, is under an eighth.
    #[inline(never)]
    fn normalised<S: Arithmetic>(parts: &[S::Unit; 4]) -> Option<Self> {
        let mut square = S::Unit::ZERO;
        for &part in parts {
            square = square + part.times(part);
        }
        let (length, mut turn) = (square.root(), [0; 4]);
        if length < S::Unit::from_raw(UNIT_ONE / 8) {
            return None;
        }
        for index in 0..4 {
            turn[index] = parts[index].over(length).to_raw();
        }
        Some(Self(turn))
    }

    /// The same rotation for the game to read.
    pub fn to_quat<S: Arithmetic>(self) -> Quat<S> {
        let [x, y, z, w] = self.0.map(|raw| S::from_unit(S::Unit::from_raw(raw)));
        Quat { x, y, z, w }
    }

    /// The rotation `fraction` of the way to `goal`, by the shorter arc.
    pub fn toward<S: Arithmetic>(self, goal: Self, fraction: S::Unit) -> Self {
        let mut agreement = 0;
        for index in 0..4 {
            agreement += (self.0[index] >> 16) * (goal.0[index] >> 16);
        }
        let weight = if agreement < 0 { -fraction } else { fraction };
        let mut parts = [S::Unit::ZERO; 4];
        for index in 0..4 {
            let (from, to) = (S::Unit::from_raw(self.0[index]), S::Unit::from_raw(goal.0[index]));
            parts[index] = S::Unit::sum2(from, S::Unit::ONE - fraction, to, weight);
        }
        Self::normalised::<S>(&parts).unwrap_or(goal)
    }
}

/// A rotation as a matrix.
#[derive(Clone, Copy, Debug)]
pub struct Rotation<S: Arithmetic> {
    /// Each row, dotted with a vector, gives one part of the turned vector.
    pub rows: Vec3<Dir<S>>,
}

impl<S: Arithmetic> Rotation<S> {
    /// The matrix of a stored rotation.
    pub fn new(Turn([x, y, z, w]): Turn) -> Self {
        let part = S::Unit::from_raw;
        let (mut x, mut y, mut z, w) = (part(x), part(y), part(z), part(w));
        let mut rows = [[S::Unit::ZERO; 3]; 3];
        let mut before = 2;
        for axis in 0..3 {
            let diagonal = S::Unit::ONE.half() - S::Unit::sum2(y, y, z, z);
            let (lower, upper) = (S::Unit::sum2(x, z, y, w), S::Unit::sum2(x, z, y, -w));
            rows[axis][axis] = diagonal + diagonal;
            rows[axis][before] = lower + lower;
            rows[before][axis] = upper + upper;
            (x, y, z, before) = (y, z, x, axis);
        }
        Self { rows: bytemuck::must_cast(rows) }
    }

    /// A vector or a direction, turned.
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    pub fn apply<T: Real<S::Unit>>(&self, vector: Vec3<T>) -> Vec3<T> {
        let rows: &[Dir<S>; 3] = bytemuck::must_cast_ref(&self.rows);
        let mut turned = [T::ZERO; 3];
        for axis in 0..3 {
            turned[axis] = T::sum3(vector, rows[axis]);
        }
        turned.into()
    }

    /// A vector or a direction, turned back.
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    pub fn undo<T: Real<S::Unit>>(&self, vector: Vec3<T>) -> Vec3<T> {
        let [x, y, z]: &[[S::Unit; 3]; 3] = bytemuck::must_cast_ref(&self.rows);
        let mut turned = [T::ZERO; 3];
        for axis in 0..3 {
            turned[axis] = T::sum3(vector, Vec3::new(x[axis], y[axis], z[axis]));
        }
        turned.into()
    }

    /// A stored offset, turned.
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    pub fn apply_point(&self, offset: Point) -> Point {
        let rows: &[Dir<S>; 3] = bytemuck::must_cast_ref(&self.rows);
        let mut turned = [0; 3];
        for axis in 0..3 {
            turned[axis] = offset.height::<S>(rows[axis]).to_raw();
        }
        turned.into()
    }

    /// A stored offset, turned back.
    #[inline]
    pub fn undo_point(&self, offset: Point) -> Point {
        self.undo(offset.metres::<S>()).to_point()
    }

    /// The rotation that undoes this one.
    #[inline]
    pub fn inverse(&self) -> Self {
        let rows = self.rows;
        Self { rows: Vec3::new(rows.map(|r| r.x), rows.map(|r| r.y), rows.map(|r| r.z)) }
    }

    /// `first`, and then this one.
    #[inline]
    pub fn after(&self, first: &Self) -> Self {
        let Vec3 { x, y, z } = &self.rows;
        Self { rows: Vec3::new(first.undo(*x), first.undo(*y), first.undo(*z)) }
    }

    /// How far a box that reaches `extent` each way from its centre reaches once it is turned.
    pub fn apply_extent(&self, extent: Point) -> Point {
        let mut sizes = *self;
        for part in bytemuck::must_cast_mut::<_, [S::Unit; 9]>(&mut sizes.rows) {
            *part = part.magnitude();
        }
        sizes.apply_point(extent)
    }
}
