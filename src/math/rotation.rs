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
        let mut parts = [S::Unit::ZERO; 4];
        for (part, given) in parts.iter_mut().zip([quat.x, quat.y, quat.z, quat.w]) {
            given.checked_raw(2 * METRE)?;
            // Made a fraction before it is quartered, or fixed point would lose two of its 16 bits.
            let most = S::from_raw(2 * METRE - 1);
            *part = S::Unit::from_raw(given.within(-most, most).to_unit().half().half().to_raw());
        }
        Self::normalised::<S>(parts, S::Unit::from_raw(UNIT_ONE / 8))
    }

    /// The rotation with these parts, unless their length is under `least`.
    pub fn normalised<S: Arithmetic>([x, y, z, w]: [S::Unit; 4], least: S::Unit) -> Option<Self> {
        let (axis, sine) = Vec3::new(x, y, z).split().unwrap_or_default();
        let (angle, length) = Vec3::new(sine, w, S::Unit::ZERO).split()?;
        let axis = axis.by(angle.x);
        (length >= least).then(|| Self([axis.x, axis.y, axis.z, angle.y].map(Real::to_raw)))
    }

    /// The same rotation for the game to read.
    pub fn to_quat<S: Arithmetic>(self) -> Quat<S> {
        let [x, y, z, w] = self.0.map(|raw| S::from_unit(S::Unit::from_raw(raw)));
        Quat { x, y, z, w }
    }

    /// The rotation `fraction` of the way to `goal`, by the shorter arc.
    pub fn toward<S: Arithmetic>(self, goal: Self, fraction: S::Unit) -> Self {
        let agreement: i64 = (0..4).map(|i| i64::from(self.0[i] >> 1) * i64::from(goal.0[i])).sum();
        let weight = if agreement < 0 { -fraction } else { fraction };
        let part = |i: usize| {
            let (from, to) = (S::Unit::from_raw(self.0[i]), S::Unit::from_raw(goal.0[i]));
            S::Unit::sum2(from, S::Unit::ONE - fraction, to, weight)
        };
        Self::normalised::<S>(core::array::from_fn(part), S::Unit::ZERO).unwrap_or(goal)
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
    pub fn new(turn: Turn) -> Self {
        let [x, y, z, w] = turn.0.map(S::Unit::from_raw);
        let twice = |a, b, c, d| {
            let half = S::Unit::sum2(a, b, c, d);
            half + half
        };
        let diagonal = |a, b| {
            let half = S::Unit::ONE.half() - S::Unit::sum2(a, a, b, b);
            half + half
        };
        let rows = Vec3::new(
            Vec3::new(diagonal(y, z), twice(x, y, z, -w), twice(x, z, y, w)),
            Vec3::new(twice(x, y, z, w), diagonal(x, z), twice(y, z, x, -w)),
            Vec3::new(twice(x, z, y, -w), twice(y, z, x, w), diagonal(x, y)),
        );
        Self { rows }
    }

    /// A vector or a direction, turned.
    #[inline]
    pub fn apply<T: Real<S::Unit>>(&self, vector: Vec3<T>) -> Vec3<T> {
        self.rows.map(|row| vector.along(row))
    }

    /// A stored offset, turned.
    #[inline]
    pub fn apply_point(&self, offset: Point) -> Point {
        self.apply(offset.metres::<S>()).to_point()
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
        let columns = first.inverse();
        Self { rows: self.rows.map(|row| columns.apply(row)) }
    }

    /// How far a box that reaches `extent` each way from its centre reaches once it is turned.
    pub fn apply_extent(&self, extent: Point) -> Point {
        let rounding = Point::splat(2 + (extent.largest() >> 20));
        let extent = extent.metres::<S>();
        self.rows.map(|row| extent.along(row.map(Number::magnitude))).to_point() + rounding
    }
}
