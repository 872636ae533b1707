//! Places and boxes as integers.

use super::integer::product;
use super::{Arithmetic, Dir, Vec3};

/// A place or an offset, in units of 1/65536 m.
pub type Point = Vec3<i32>;

/// One metre in the units of a [`Point`].
pub const METRE: i32 = 1 << 16;

/// No coordinate is farther from zero than this, so the offset between two places fits 32 bits
/// with 768 m to spare for the size of a shape.
pub const WORLD_LIMIT: i32 = 16_000 * METRE;

/// That many millimetres in the units of a [`Point`].
pub const fn millimetres(count: i32) -> i32 {
    micrometres(count * 1000)
}

/// That many micrometres in the units of a [`Point`].
pub const fn micrometres(count: i32) -> i32 {
    ((count as i64 * METRE as i64 + 500_000) / 1_000_000) as i32
}

/// A stored length in metres. In f32, a call takes less flash than the conversion does.
#[inline]
pub(crate) fn metres<S: Arithmetic>(length: i32) -> S {
    #[inline]
    fn convert<S: Arithmetic>(length: i32) -> S {
        S::from_raw(length)
    }
    if S::IS_FLOAT { convert(length) } else { S::from_raw(length) }
}

/// `part ÷ whole`, held to 0..=1. `whole` is not negative.
#[inline]
pub(crate) fn ratio<S: Arithmetic>(part: i32, whole: i32) -> S::Unit {
    S::from_raw(part).fraction_of(S::from_raw(whole))
}

impl Point {
    /// The same offset in metres.
    #[inline]
    pub(crate) fn metres<S: Arithmetic>(self) -> Vec3<S> {
        self.map(S::from_raw)
    }

    /// The offset to it from another place, in metres.
    #[inline]
    pub(crate) fn seen_from<S: Arithmetic>(&self, origin: &Self) -> Vec3<S> {
        (*self - *origin).metres()
    }

    /// That many times it.
    #[inline]
    pub(crate) fn repeated(&self, count: u32) -> Self {
        self.map(|part| part * count as i32)
    }

    /// How far it goes in a direction, in metres.
    #[inline]
    pub(crate) fn height<S: Arithmetic>(self, direction: Dir<S>) -> S {
        self.metres::<S>().dot(direction)
    }

    /// A fraction of it.
    #[inline]
    pub(crate) fn scaled<S: Arithmetic>(self, by: S::Unit) -> Self {
        S::scale_point(self, by)
    }

    /// The nearest offset that is within ±`limit` on each axis.
    #[inline]
    pub(crate) fn clamped(self, limit: i32) -> Self {
        self.map(|part| part.clamp(-limit, limit))
    }

    /// Adds an offset, as far as ±`limit` on each axis.
    #[inline]
    pub(crate) fn add_within(&mut self, by: &Self, limit: i32) {
        for axis in 0..3 {
            let part = &mut self.components_mut()[axis];
            *part = (*part + by.components()[axis]).clamp(-limit, limit);
        }
    }

    /// Whether it is within ±`limit` on each axis, whatever its bits.
    #[inline]
    pub(crate) fn is_within(self, limit: i32) -> bool {
        let Vec3 { x, y, z } = self.map(|part| part.wrapping_add(limit) as u32);
        x.max(y).max(z) <= 2 * limit as u32
    }

    /// The dot product, exactly.
    #[inline]
    pub(crate) fn exact_dot(self, other: Self) -> i64 {
        product(self.x, other.x) + product(self.y, other.y) + product(self.z, other.z)
    }

    /// The cross product, exactly.
    #[inline]
    pub(crate) fn exact_cross(self, other: Self) -> Vec3<i64> {
        Vec3::new(
            product(self.y, other.z) - product(self.z, other.y),
            product(self.z, other.x) - product(self.x, other.z),
            product(self.x, other.y) - product(self.y, other.x),
        )
    }
}

/// A box along the axes, with both faces inside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Aabb {
    /// The least corner.
    pub min: Point,
    /// The greatest corner.
    pub max: Point,
}

impl Aabb {
    /// Holds nothing, and adds nothing to a union.
    pub(crate) const EMPTY: Self =
        Self { min: Point::splat(i32::MAX), max: Point::splat(i32::MIN) };

    /// The box that reaches `extent` each way from `centre`.
    #[inline]
    pub fn around(centre: Point, extent: Point) -> Self {
        Self { min: centre - extent, max: centre + extent }
    }

    /// The cube that reaches `reach` each way from `centre`.
    #[inline]
    pub(crate) fn cube(centre: &Point, reach: i32) -> Self {
        Self::around(*centre, Point::splat(reach))
    }

    /// The box with these opposite corners.
    #[inline]
    pub fn between(a: Point, b: Point) -> Self {
        let mut bounds = Self { min: a, max: a };
        bounds.include(&b);
        bounds
    }

    /// The box that reaches `by` farther each way.
    #[inline]
    pub fn expanded(self, by: Point) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    /// The same box, moved.
    #[inline]
    pub fn translated(self, by: Point) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// The box around both.
    #[inline]
    pub fn union(mut self, other: Self) -> Self {
        self.include_box(&other);
        self
    }

    /// Grows to hold another.
    #[inline]
    pub(crate) fn include_box(&mut self, other: &Self) {
        self.include(&other.min);
        self.include(&other.max);
    }

    /// Grows to hold a point.
    #[inline]
    pub(crate) fn include(&mut self, point: &Point) {
        for axis in 0..3 {
            let (min, max) =
                (&mut self.min.components_mut()[axis], &mut self.max.components_mut()[axis]);
            (*min, *max) = (point.components()[axis].min(*min), point.components()[axis].max(*max));
        }
    }

    /// Whether they share a point.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.reaches(&other.min, &other.max)
    }

    /// Whether a point is inside.
    #[inline]
    pub(crate) fn contains_point(&self, point: Point) -> bool {
        self.reaches(&point, &point)
    }

    #[inline]
    fn reaches(&self, min: &Point, max: &Point) -> bool {
        let (low, high) = (&self.min, &self.max);
        low.x <= max.x
            && low.z <= max.z
            && low.y <= max.y
            && min.x <= high.x
            && min.z <= high.z
            && min.y <= high.y
    }

    /// Whether all of `other` is inside.
    #[inline]
    pub fn contains(&self, other: &Self) -> bool {
        self.contains_point(other.min) && self.contains_point(other.max)
    }
}
