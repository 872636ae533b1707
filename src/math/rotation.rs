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
        UnitQuat::NONE.to_quat()
    }
}

/// A stored rotation: the X, Y, Z and W of a unit quaternion, as Q2.30.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct UnitQuat(pub [i32; 4]);

impl UnitQuat {
    /// No rotation.
    pub const NONE: Self = Self([0, 0, 0, UNIT_ONE]);

    /// The rotation that the game means, unless a part is not finite or is past ±2, or the
    /// quaternion is shorter than a half.
    #[inline]
    pub fn from_quat<S: Arithmetic>(quat: Quat<S>) -> Option<Self> {
        let mut turn = Self([0; 4]);
        turn.take(&quat).then_some(turn)
    }

    /// The same in place. If it is refused, what is left is no rotation.
    pub fn take<S: Arithmetic>(&mut self, quat: &Quat<S>) -> bool {
        let given = [quat.x, quat.y, quat.z, quat.w];
        for (index, part) in given.iter().enumerate() {
            if !part.is_within(2 * METRE) {
                return false;
            }
            // A quarter of it, which in fixed point loses none of its 16 bits.
            self.0[index] = if S::IS_FLOAT {
                part.to_unit().half().half().to_raw()
            } else {
                part.to_raw() * (UNIT_ONE / METRE / 4)
            };
        }
        self.normalise::<S>()
    }

    /// Brings it to length one from no more than that, unless it is shorter than an eighth.
    fn normalise<S: Arithmetic>(&mut self) -> bool {
        let mut square = S::Unit::ZERO;
        for &part in &self.0 {
            square = square + S::Unit::from_raw(part).times(S::Unit::from_raw(part));
        }
        let length = square.root();
        if length < S::Unit::from_raw(UNIT_ONE / 8) {
            return false;
        }
        for part in &mut self.0 {
            *part = S::Unit::from_raw(*part).over(length).to_raw();
        }
        true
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
        let (weight, mut turn) = (if agreement < 0 { -fraction } else { fraction }, Self([0; 4]));
        for index in 0..4 {
            turn.0[index] = S::scale_raw(self.0[index], S::Unit::ONE - fraction)
                + S::scale_raw(goal.0[index], weight);
        }
        turn.normalise::<S>();
        turn
    }
}

/// A rotation as a matrix.
#[derive(Clone, Copy, Debug)]
pub struct Rotation<S: Arithmetic> {
    /// Each row, dotted with a vector, gives one part of the turned vector.
    pub rows: Vec3<Dir<S>>,
}

impl<S: Arithmetic> Rotation<S> {
    /// Stands for one that is yet to be set.
    pub const UNSET: Self = Self { rows: Vec3::new(Vec3::ZERO, Vec3::ZERO, Vec3::ZERO) };

    /// The matrix of a stored rotation.
    #[inline]
    pub fn new(turn: UnitQuat) -> Self {
        let mut rotation = Self::UNSET;
        rotation.set(&turn);
        rotation
    }

    /// The same, in place.
    #[inline]
    pub fn set(&mut self, UnitQuat(parts): &UnitQuat) {
        let rows: &mut [[S::Unit; 3]; 3] = bytemuck::must_cast_mut(&mut self.rows);
        let (mut next, mut before) = (parts[1], 2);
        for axis in 0..3 {
            let part = S::Unit::from_raw;
            let (x, y, z, w) = (part(parts[axis]), part(next), part(parts[before]), part(parts[3]));
            let diagonal = S::Unit::ONE.half() - S::Unit::sum2(y, y, z, z);
            let (lower, upper) = (S::Unit::sum2(x, z, y, w), S::Unit::sum2(x, z, y, -w));
            rows[axis][axis] = diagonal + diagonal;
            rows[axis][before] = lower + lower;
            rows[before][axis] = upper + upper;
            (next, before) = (parts[before], axis);
        }
    }

    /// A vector or a direction, turned.
    #[inline]
    pub fn apply<T: Real<S::Unit>>(&self, vector: Vec3<T>) -> Vec3<T> {
        let Vec3 { x, y, z } = &self.rows;
        Vec3::new(vector.dot(*x), vector.dot(*y), vector.dot(*z))
    }

    /// A vector or a direction, turned back.
    #[inline]
    pub fn undo<T: Real<S::Unit>>(&self, vector: Vec3<T>) -> Vec3<T> {
        let [x, y, z]: &[[S::Unit; 3]; 3] = bytemuck::must_cast_ref(&self.rows);
        let mut turned = Vec3::ZERO;
        for axis in 0..3 {
            turned.components_mut()[axis] = T::sum3(vector, Vec3::new(x[axis], y[axis], z[axis]));
        }
        turned
    }

    /// A stored offset, turned.
    #[inline]
    pub fn apply_point(&self, offset: Point) -> Point {
        let mut turned = Point::ZERO;
        for axis in 0..3 {
            turned.components_mut()[axis] =
                offset.height::<S>(self.rows.components()[axis]).to_raw();
        }
        turned
    }

    /// A stored offset, turned back.
    #[inline]
    pub fn undo_point(&self, offset: Point) -> Point {
        self.undo(offset.metres::<S>()).to_point()
    }

    /// Makes it `second`, and then what undoes `first`.
    #[inline]
    pub fn set_between(&mut self, first: &Self, second: &Self) {
        let [x, y, z]: &[[S::Unit; 3]; 3] = bytemuck::must_cast_ref(&first.rows);
        for axis in 0..3 {
            self.rows.components_mut()[axis] = second.undo(Vec3::new(x[axis], y[axis], z[axis]));
        }
    }

    /// How far a box that reaches `extent` each way from its centre reaches once it is turned.
    pub fn apply_extent(&self, extent: Point) -> Point {
        let mut sizes = *self;
        for part in bytemuck::must_cast_mut::<_, [S::Unit; 9]>(&mut sizes.rows) {
            *part = part.abs();
        }
        sizes.apply_point(extent)
    }
}
