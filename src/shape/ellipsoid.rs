//! Quick, one-sided tests between ellipsoids. Each may fail to prove what is so, and never proves
//! what is not.

use bytemuck::{Pod, Zeroable};

use crate::math::{Arithmetic, Dir, Fraction, I32, Point, Real, Rotation, Vec3};

/// An ellipsoid, as a blob stores it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Ellipsoid {
    /// Its centre.
    pub centre: [I32; 3],
    /// Its axes, as Q2.30.
    pub axes: [[I32; 3]; 3],
    /// Half its length along each.
    pub radii: [I32; 3],
    /// The least of those.
    pub least: I32,
    /// `least` over each radius, as Q2.30 and rounded up.
    pub shares: [I32; 3],
}

impl Ellipsoid {
    /// The parts of a vector along its axes.
    #[inline]
    pub(crate) fn resolve<U, T: Real<U>>(&self, vector: Vec3<T>) -> Vec3<T>
    where
        U: Fraction,
    {
        Vec3::from(self.axes).map(|axis| vector.along(Point::load(&axis).map(U::from_raw)))
    }

    /// How far from its centre its tangent plane with that normal is.
    #[inline]
    fn width<S: Arithmetic>(&self, normal: Dir<S>) -> S {
        Point::load(&self.radii).metres::<S>().zip(self.resolve(normal), S::times).length()
    }

    /// How far from its centre its surface is in that direction, or a little less.
    #[inline]
    fn radius<S: Arithmetic>(&self, direction: Dir<S>) -> S {
        let shares = Point::load(&self.shares).map(S::Unit::from_raw);
        let squeezed = self.resolve(direction).zip(shares, Real::times);
        // The addition covers the rounding of a small square in fixed point, and keeps it from zero.
        let share = (squeezed.along(squeezed) + S::Unit::from_raw(4)).root();
        S::from_raw(self.least.get()).over(share)
    }
}

/// Two ellipsoids, the second turned and moved into the space of the first.
pub struct EllipsoidPair<'a, S: Arithmetic> {
    ellipsoids: [&'a Ellipsoid; 2],
    /// From the first centre toward the second.
    direction: Dir<S>,
    rotation: &'a Rotation<S>,
    distance: S,
}

impl<'a, S: Arithmetic> EllipsoidPair<'a, S> {
    /// `b` is turned by `rotation`, and then moved by `offset`.
    #[inline]
    pub fn new(
        a: &'a Ellipsoid,
        b: &'a Ellipsoid,
        rotation: &'a Rotation<S>,
        offset: Point,
    ) -> Self {
        let between = rotation.apply(Point::load(&b.centre).metres::<S>())
            + (offset - Point::load(&a.centre)).metres();
        let (direction, distance) = between.split().unwrap_or((Vec3::UP, S::ZERO));
        Self { ellipsoids: [a, b], direction, rotation, distance }
    }

    /// Whether a gap wider than `margin` crosses the line between their centres.
    #[inline]
    pub fn are_apart(&self, margin: S) -> bool {
        let [a, b] = self.ellipsoids;
        !self.cores_meet()
            && a.width::<S>(self.direction) + b.width(self.turned()) + margin < self.distance
    }

    /// Whether they share a point of that line.
    #[inline]
    pub fn meet(&self) -> bool {
        let [a, b] = self.ellipsoids;
        self.cores_meet() || a.radius::<S>(self.direction) + b.radius(self.turned()) > self.distance
    }

    /// Whether the largest spheres within them meet.
    #[inline]
    fn cores_meet(&self) -> bool {
        self.distance < S::from_raw(self.ellipsoids[0].least.get() + self.ellipsoids[1].least.get())
    }

    /// The direction in the space of the second.
    #[inline]
    fn turned(&self) -> Dir<S> {
        self.rotation.inverse().apply(self.direction)
    }
}
