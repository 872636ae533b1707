//! Vector arithmetic.

use std::ops::{Add, Mul, Neg, Sub};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Vector(pub [f64; 3]);

impl Vector {
    pub const ZERO: Self = Self([0.0; 3]);
    pub const AXES: [Self; 3] =
        [Self([1.0, 0.0, 0.0]), Self([0.0, 1.0, 0.0]), Self([0.0, 0.0, 1.0])];

    pub fn zip(self, other: Self, f: impl Fn(f64, f64) -> f64) -> Self {
        let (a, b) = (self.0, other.0);
        Self([f(a[0], b[0]), f(a[1], b[1]), f(a[2], b[2])])
    }

    pub fn dot(self, other: Self) -> f64 {
        self.0[0] * other.0[0] + self.0[1] * other.0[1] + self.0[2] * other.0[2]
    }

    pub fn cross(self, other: Self) -> Self {
        let (a, b) = (self.0, other.0);
        Self([a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]])
    }

    pub fn square(self) -> f64 {
        self.dot(self)
    }

    pub fn length(self) -> f64 {
        self.square().sqrt()
    }

    pub fn unit(self) -> Option<Self> {
        let length = self.length();
        (length > 0.0).then(|| self * (1.0 / length))
    }

    /// What is left after taking out the part along the unit vector `axis`.
    pub fn across(self, axis: Self) -> Self {
        self - axis * self.dot(axis)
    }

    /// The one of `points` that lies farthest this way.
    pub fn farthest(self, points: impl Iterator<Item = Self>) -> Self {
        let scored = points.map(|point| (self.dot(point), point));
        scored.reduce(|a, b| if b.0 > a.0 { b } else { a }).expect("a convex set needs a point").1
    }
}

impl Add for Vector {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        self.zip(other, |a, b| a + b)
    }
}

impl Sub for Vector {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a - b)
    }
}

impl Mul<f64> for Vector {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        self.zip(self, |a, _| a * factor)
    }
}

impl Neg for Vector {
    type Output = Self;
    fn neg(self) -> Self {
        self * -1.0
    }
}
