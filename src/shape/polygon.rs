//! A triangle, clipped to a box one plane at a time.

use crate::math::{Arithmetic, Corners, Fraction, Number, Vec3};

/// Each of a box's six planes adds one corner at most, bar rounding, and then the extra one is a
/// double.
const MOST_CORNERS: usize = 9;

/// What is left of a triangle in a box about the origin.
pub struct Polygon<S> {
    /// Its corners, in the triangle's winding.
    pub corners: heapless::Vec<Vec3<S>, MOST_CORNERS>,
}

impl<S: Arithmetic> Polygon<S> {
    /// A polygon with no corners.
    pub fn new() -> Self {
        Self { corners: heapless::Vec::new() }
    }

    /// Adds the corners of a triangle.
    pub fn add_all(&mut self, corners: &Corners<S>) {
        for corner in 0..3 {
            self.add(corners.point(corner));
        }
    }

    /// Keeps the part that is within `reach` of zero along an axis.
    pub fn clip_to_slab(&mut self, axis: usize, reach: S) {
        let mut half = Self::new();
        half.add_clipped(self, axis, reach, S::Unit::ONE);
        self.corners.clear();
        self.add_clipped(&half, axis, reach, S::Unit::MINUS_ONE);
    }

    /// Adds the part of another that goes no farther than `reach` to one side along an axis.
    fn add_clipped(&mut self, whole: &Self, axis: usize, reach: S, side: S::Unit) {
        let Some(mut from) = whole.corners.last() else { return };
        let room = |corner: &Vec3<S>| reach - corner.components()[axis.min(2)].times(side);
        for to in &whole.corners {
            let (before, after) = (room(from), room(to));
            if before.wide(after) < S::Wide::ZERO {
                let share = before.abs().fraction_of((before - after).abs());
                self.add(*from + (*to - *from).times(share));
            }
            if after >= S::ZERO {
                self.add(*to);
            }
            from = to;
        }
    }

    fn add(&mut self, corner: Vec3<S>) {
        self.corners.push(corner).ok();
    }
}
