//! Up to four points, cut down to the corner, edge or face that is nearest the origin.

use super::exact::{side, turns};
use crate::math::{Arithmetic, Dir, Point};
use crate::shape::{direct, heading};

// The bits of a set of its points. That of edge `i` is `FIRST_EDGE << i`.
pub const NEWEST: u32 = 1;
const FIRST_EDGE: u32 = 2;
const ALL: u32 = 15;

pub struct Simplex {
    /// From the newest point to the origin.
    pub inward: Point,
    /// From the newest point to each of the others, or zero.
    pub edges: [Point; 3],
    /// The set of those that it has.
    pub points: u32,
}

impl Simplex {
    pub const EMPTY: Self = Self { inward: Point::ZERO, edges: [Point::ZERO; 3], points: 0 };

    /// Whether it has four points. Once reduced, they enclose the origin and some volume.
    #[inline(always)]
    pub fn is_solid(&self) -> bool {
        self.points == ALL
    }

    /// Adds a point that is nearer the origin. False if it is there already.
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    pub fn add(&mut self, point: &Point) -> bool {
        let (old, inward, mut is_new) = (self.points, -*point, true);
        let shift = inward - self.inward;
        (self.inward, self.points) = (inward, old | (old + 1));
        for index in 0..3 {
            let (edge, bit) = (&mut self.edges[index], FIRST_EDGE << index);
            if old & bit == 0 {
                *edge = Point::ZERO;
            }
            if self.points & bit != 0 {
                *edge += shift;
                is_new &= edge.x | edge.y | edge.z != 0;
            }
        }
        is_new
    }

    /// Keeps the feature that is nearest the origin, and gives the way from there to the origin.
    /// False if there is none, because the origin has been reached.
    #[inline(always)]
    pub fn reduce<S: Arithmetic>(&mut self, way: &mut Dir<S>) -> bool {
        // A large build gains by knowing which edges are zero.
        match self.points {
            ..=0b11 if !cfg!(jostle_small) => self.keep_nearest::<S, 1>(way),
            0b111 if !cfg!(jostle_small) => self.keep_nearest::<S, 2>(way),
            _ => self.keep_nearest::<S, 3>(way),
        }
    }

    /// That feature has the newest point as a corner.
    #[inline(never)]
    fn keep_nearest<S: Arithmetic, const EDGES: usize>(&mut self, way: &mut Dir<S>) -> bool {
        let (inward, edges) = (&self.inward, &self.edges);
        // The edges from which the origin lies over a face.
        let mut passed = 0;
        for i in 0..EDGES * (EDGES - 1) / 2 {
            let j = if i == 2 { 0 } else { i + 1 };
            let (a, b, c) = (&edges[i], &edges[j], &edges[if i == 0 { 2 } else { i - 1 }]);
            let normal = a.exact_cross(*b);
            let face = FIRST_EDGE << i | FIRST_EDGE << j;
            let over = u32::from(turns(&normal, a, inward)) * (FIRST_EDGE << i)
                | u32::from(turns(&normal, inward, b)) * (FIRST_EDGE << j);
            passed |= over;
            if over == face {
                let origin_side = side(&normal, inward);
                let other_side = if EDGES == 3 { side(&normal, c) } else { 0 };
                if other_side == 0 || other_side == -origin_side {
                    self.points = NEWEST | face;
                    let is_apart = direct::<S>(&normal, way);
                    if origin_side < 0 {
                        *way = -*way;
                    }
                    return is_apart;
                }
            }
        }
        for i in 0..EDGES {
            if edges[i].exact_dot(*inward) > 0 {
                if passed & FIRST_EDGE << i == 0 {
                    self.points = NEWEST | FIRST_EDGE << i;
                    return from_line::<S>(&edges[i], inward, way);
                }
                passed |= NEWEST;
            }
        }
        if passed & NEWEST != 0 {
            return false;
        }
        let (toward, distance) = &heading::<S>(inward);
        (self.points, *way) = (NEWEST, *toward);
        *distance > S::ZERO
    }
}

/// Gives the way from the line of an edge to the origin. False if that is on the line.
#[cfg_attr(jostle_small, inline(never))]
#[cfg_attr(not(jostle_small), inline(always))]
fn from_line<S: Arithmetic>(edge: &Point, inward: &Point, way: &mut Dir<S>) -> bool {
    let is_apart = direct::<S>(&edge.exact_cross(*inward), way);
    *way = way.across(heading::<S>(edge).0);
    is_apart
}
