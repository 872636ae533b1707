//! Rotations: as the game gives them, as the world stores them, and as a matrix to work with.

use super::algebra::Dir;
use super::point::Point;
use super::scalar::{Arithmetic, Fraction, Number, Real, Scalar};
use super::units::{METRE, UNIT_ONE};
use super::vector::Vec3;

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

    /// The rotation that the game means, unless a component is not finite or is past ±2, or the
    /// quaternion is shorter than a half.
    pub fn from_quat<S: Arithmetic>(Quat { x, y, z, w }: Quat<S>) -> Option<Self> {
        if ![x, y, z, w].iter().all(|part| part.is_within(2 * METRE)) {
            return None;
        }
        // A quarter of it is no longer than one, and in fixed point loses none of its 16 bits.
        let quarter = |part: S| {
            if S::IS_FLOAT {
                part.to_unit().half().half().to_raw()
            } else {
                part.to_raw() * (UNIT_ONE / METRE / 4)
            }
        };
        Self([x, y, z, w].map(quarter)).normalize::<S>()
    }

    /// Brings it to length one from no more than that, unless it is shorter than an eighth.
    fn normalize<S: Arithmetic>(self) -> Option<Self> {
        let [x, y, z, w] = self.0.map(S::Unit::from_raw);
        let length = (x.times(x) + y.times(y) + z.times(z) + w.times(w)).root();
        (length >= S::Unit::from_raw(UNIT_ONE / 8))
            .then(|| Self([x, y, z, w].map(|part| part.over(length).to_raw())))
    }

    /// The same rotation for the game to read.
    pub fn to_quat<S: Arithmetic>(self) -> Quat<S> {
        let [x, y, z, w] = self.0.map(|raw| S::from_unit(S::Unit::from_raw(raw)));
        Quat { x, y, z, w }
    }

    /// No less than the angle of the turn to another rotation, in radians as an unsigned Q2.30.
    pub fn angle_to<S: Arithmetic>(self, other: Self) -> u32 {
        /// More than is lost with the low bits.
        const ROUNDING: u32 = 1 << 15;
        // The squares of half the chords to the other and to its opposite, which is the same rotation.
        let (mut near, mut far) = (0, 0);
        for (from, to) in self.0.iter().zip(other.0).map(|(from, to)| (from >> 16, to >> 16)) {
            (near, far) = (near + (from - to) * (from - to), far + (from + to) * (from + to));
        }
        // The angle is at most 4.5 times half the chord.
        (S::Unit::from_raw(near.min(far)).root().to_raw() as u32 / 2 + ROUNDING) * 9
    }

    /// The rotation `fraction` of the way to `goal`, by the shorter arc.
    pub fn toward<S: Arithmetic>(self, goal: Self, fraction: S::Unit) -> Self {
        let dot: i32 = self.0.iter().zip(goal.0).map(|(from, to)| (from >> 16) * (to >> 16)).sum();
        let (left, weight) = (S::Unit::ONE - fraction, if dot < 0 { -fraction } else { fraction });
        let mix = |i: usize| S::scale_raw(self.0[i], left) + S::scale_raw(goal.0[i], weight);
        let blend = Self([mix(0), mix(1), mix(2), mix(3)]);
        blend.normalize::<S>().unwrap_or(blend)
    }
}

/// A rotation as a matrix.
#[derive(Clone, Copy, Debug)]
pub struct Rotation<S: Arithmetic> {
    /// Each row, dotted with a vector, gives one component of the rotated vector.
    pub rows: Vec3<Dir<S>>,
}

impl<S: Arithmetic> Rotation<S> {
    /// No rotation.
    pub const IDENTITY: Self = {
        let (one, zero) = (S::Unit::ONE, S::Unit::ZERO);
        Self { rows: Vec3::new(Vec3::new(one, zero, zero), Vec3::UP, Vec3::new(zero, zero, one)) }
    };

    /// The matrix of a quaternion.
    pub fn new(quaternion: UnitQuat) -> Self {
        let [x, y, z, w] = quaternion.0.map(S::Unit::from_raw);
        let sum = S::Unit::sum2;
        let diagonal = |a, b| S::Unit::ONE.half() - sum(a, a, b, b);
        // Each entry is found at half its size, since Q2.30 can't hold two.
        let halves = Vec3::new(
            Vec3::new(diagonal(y, z), sum(y, x, z, -w), sum(x, z, y, w)),
            Vec3::new(sum(y, x, z, w), diagonal(z, x), sum(z, y, x, -w)),
            Vec3::new(sum(x, z, y, -w), sum(z, y, x, w), diagonal(x, y)),
        );
        Self { rows: halves.map(|row| row + row) }
    }

    /// The rotation that is `second`, and then the inverse of `first`.
    pub fn between(first: &Self, second: &Self) -> Self {
        Self { rows: first.columns().map(|column| second.undo(column)) }
    }

    /// A vector or a direction, rotated.
    #[inline]
    pub fn apply<T: Real<S::Unit>>(&self, vector: Vec3<T>) -> Vec3<T> {
        self.rows.map(|row| vector.dot(row))
    }

    /// A vector or a direction, rotated by the inverse.
    #[inline]
    pub fn undo<T: Real<S::Unit>>(&self, vector: Vec3<T>) -> Vec3<T> {
        self.columns().map(|column| vector.dot(column))
    }

    /// A stored offset, rotated.
    #[inline]
    pub fn apply_point(&self, offset: Point) -> Point {
        self.apply(offset.metres::<S>()).to_point()
    }

    /// A stored offset, rotated by the inverse.
    #[inline]
    pub fn undo_point(&self, offset: Point) -> Point {
        self.undo(offset.metres::<S>()).to_point()
    }

    /// The half extents of the AABB around a box with these half extents, once it is rotated.
    pub fn apply_extent(&self, extent: Point) -> Point {
        Self { rows: self.rows.map(|row| row.map(Number::abs)) }.apply_point(extent)
    }

    #[inline]
    pub fn columns(&self) -> Vec3<Dir<S>> {
        let rows = self.rows;
        Vec3::new(rows.map(|row| row.x), rows.map(|row| row.y), rows.map(|row| row.z))
    }
}
