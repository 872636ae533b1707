//! A triangle, clipped to a box.

use crate::math::{Arithmetic, Corners, Vec3};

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
        for corner in 0..3 {
            polygon.add(&corners.point(corner));
        }
        polygon
    }

    /// Keeps the part that is within `reach` of zero along an axis.
    #[inline(never)]
    pub fn clip_to_slab(&mut self, axis: usize, reach: S) {
        for side in 0..2 {
            let inside_by = |corner: &Vec3<S>| {
                let part = corner.parts()[axis.min(2)];
                reach + if side == 0 { -part } else { part }
            };
            let whole = core::mem::take(&mut self.corners);
            let Some(mut from) = whole.last() else { return };
            let mut before = inside_by(from);
            for to in &whole {
                let after = inside_by(to);
                if before.wide(after) < Default::default() {
                    let share = before.magnitude().fraction_of((before - after).magnitude());
                    self.add(&(*from + (*to - *from).times(share)));
                }
                if after >= S::ZERO {
                    self.add(to);
                }
                (from, before) = (to, after);
            }
        }
    }

    #[inline]
    fn add(&mut self, corner: &Vec3<S>) {
        self.corners.push(*corner).ok();
    }
}
