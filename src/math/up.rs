//! The way that is up for a mover, and the frame in which that is +Y.

use super::algebra::Dir;
use super::point::Point;
use super::rotation::Rotation;
use super::scalar::{Arithmetic, Fraction, Number};
use super::vector::Vec3;

/// A direction in Q2.14. It is stored as its offset from +Y, so that zeros are the default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Up(pub Vec3<i16>);

impl Up {
    pub const Y: Self = Self(Vec3::new(0, 0, 0));
    const ONE: i32 = 1 << 14;

    pub fn new<S: Arithmetic>(direction: Dir<S>) -> Self {
        let parts = direction.map(|part| S::scale_raw(Self::ONE, part));
        Self((parts - Point::upward(Self::ONE)).map(|part| part as i16))
    }

    #[inline]
    pub fn is_y(&self) -> bool {
        self.0.x | self.0.y | self.0.z == 0
    }

    /// Whether it is about as long as [`Self::new`] leaves it.
    pub fn is_sound(self) -> bool {
        let (parts, square) = (self.parts(), i64::from(Self::ONE * Self::ONE));
        (parts.exact_dot(parts) - square).abs() < square / 1024
    }

    pub fn direction<S: Arithmetic>(self) -> Dir<S> {
        self.parts().metres::<S>().normalize().0
    }

    /// The rotation from a frame whose Y is this direction to the world. Nothing depends on how it is
    /// turned about that.
    pub fn frame<S: Arithmetic>(self) -> Rotation<S> {
        let up = self.direction::<S>();
        // X is square to whichever of Z and Y lies farther from it.
        let zero = S::Unit::ZERO;
        let is_along_z = up.z.abs() > S::Unit::ONE.half();
        let across =
            if is_along_z { Vec3::new(up.z, zero, -up.x) } else { Vec3::new(up.y, -up.x, zero) };
        let x = across.normalize().0;
        Rotation { rows: Rotation::<S> { rows: Vec3::new(x, up, x.cross(up)) }.columns() }
    }

    /// A vector, turned by the shortest arc from this direction to another. Where the two are opposed
    /// there is none, and the vector is mirrored.
    pub fn turn<S: Arithmetic>(self, to: Self, vector: Vec3<S>) -> Vec3<S> {
        let mirror = |vector: Vec3<S>, normal: Dir<S>| {
            let height = vector.dot(normal);
            vector.plus(normal, -height - height)
        };
        let halfway = (self.parts() + to.parts()).metres::<S>().normalize().0;
        mirror(mirror(vector, self.direction::<S>()), halfway)
    }

    fn parts(self) -> Point {
        self.0.map(i32::from) + Point::upward(Self::ONE)
    }
}
