//! A triangle, clipped to a box.

use crate::math::{Arithmetic, Corners, Dir, Fraction, Vec3};

/// Each of a box's six planes adds one corner at most, bar rounding, and then the extra one is a double.
const MOST_CORNERS: usize = 9;

/// What is left of a triangle in a box about the origin.
pub struct Polygon<S> {
    /// Its corners, in the triangle's winding.
    pub corners: heapless::Vec<Vec3<S>, MOST_CORNERS>,
}

impl<S: Arithmetic> Polygon<S> {
    /// The whole triangle.
    #[inline]
    pub fn new(corners: &Corners<S>) -> Self {
        let mut polygon = Self { corners: heapless::Vec::new() };
        for corner in &corners.points() {
            polygon.add(corner);
        }
        polygon
    }

    /// Keeps the part that is within `reach` of zero along an axis.
    #[inline]
    pub fn clip_to_slab(&mut self, axis: usize, reach: S) {
        let mut way = Vec3::ZERO;
        way.parts_mut()[axis.min(2)] = S::Unit::ONE;
        self.clip(&way, reach);
        self.clip(&-way, reach);
    }

    /// Keeps the part that goes no farther than `reach` in a direction.
    #[inline(never)]
    fn clip(&mut self, way: &Dir<S>, reach: S) {
        let whole = core::mem::take(&mut self.corners);
        let Some(mut from) = whole.last() else { return };
        for to in &whole {
            let (before, after) = (reach - from.along(*way), reach - to.along(*way));
            if before.wide(after) < Default::default() {
                let share = before.magnitude().fraction_of((before - after).magnitude());
                let mut crossing = (*to - *from).times(share);
                crossing += *from;
                self.add(&crossing);
            }
            if after >= S::ZERO {
                self.add(to);
            }
            from = to;
        }
    }

    #[inline(never)]
    fn add(&mut self, corner: &Vec3<S>) {
        self.corners.push(*corner).ok();
    }
}
