//! Axis-aligned bounding boxes, in stored units.

use super::point::Point;

/// An axis-aligned bounding box. Points on its faces are inside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Aabb {
    /// The least corner.
    pub min: Point,
    /// The greatest corner.
    pub max: Point,
}

impl Aabb {
    /// The box that holds nothing, from which to grow one.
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
        Self { min: a.zip(b, i32::min), max: a.zip(b, i32::max) }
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
        self.min = self.min.zip(*point, i32::min);
        self.max = self.max.zip(*point, i32::max);
    }

    /// Whether they share a point.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        is_ordered(&self.min, &other.max) && is_ordered(&other.min, &self.max)
    }

    /// Whether a point is inside.
    #[inline]
    pub(crate) fn contains_point(&self, point: Point) -> bool {
        is_ordered(&self.min, &point) && is_ordered(&point, &self.max)
    }

    /// Shortens a move from a place so that it goes no farther out of the box.
    pub(crate) fn limit_move(&self, from: Point, offset: Point) -> Point {
        if self.contains_point(from + offset) {
            return offset;
        }
        let at_least = offset.zip(self.min - from, |part, least| part.max(least.min(0)));
        at_least.zip(self.max - from, |part, most| part.min(most.max(0)))
    }

    /// Whether all of `other` is inside.
    #[inline]
    pub fn contains(&self, other: &Self) -> bool {
        is_ordered(&self.min, &other.min) && is_ordered(&other.max, &self.max)
    }
}

/// Whether no component of `low` is over that of `high`. Y is last, since it parts the fewest
/// boxes.
#[inline(always)]
fn is_ordered(low: &Point, high: &Point) -> bool {
    low.x <= high.x && low.z <= high.z && low.y <= high.y
}
