//! Up to four points, cut down to the corner, edge or face that is nearest the origin.

use super::exact::{side, turns, widened};
use crate::math::{Arithmetic, Dir, Number, Point};

// The bits of a set of its points. That of edge `i` is `FIRST_EDGE << i`.
pub const NEWEST: u32 = 1;
const FIRST_EDGE: u32 = 2;
const ALL: u32 = 15;
const NO_EDGE: usize = 3;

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
    pub fn is_solid(&self) -> bool {
        self.points == ALL
    }

    /// Adds a point that is nearer the origin. False if it is there already.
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
    pub fn reduce<S: Arithmetic>(&mut self, way: &mut Dir<S>) -> bool {
        // A large build gains by knowing which edges are zero.
        let feature = match self.points {
            ..=0b11 if !cfg!(jostle_small) => self.keep_nearest::<1>(),
            0b111 if !cfg!(jostle_small) => self.keep_nearest::<2>(),
            _ => self.keep_nearest::<3>(),
        };
        feature.is_some_and(|edges| self.way_out::<S>(edges / 4, edges % 4, way))
    }

    /// That feature has the newest point as a corner. This gives its two edges, in two bits each
    /// and anticlockwise as the origin sees them, with [`NO_EDGE`] for any that it lacks.
    fn keep_nearest<const EDGES: usize>(&mut self) -> Option<usize> {
        let (inward, edges) = (&self.inward, &self.edges);
        // The edges beside which the origin lies over a face, and the corner if it lies along any.
        let mut passed = 0;
        for i in 0..EDGES * (EDGES - 1) / 2 {
            let j = if i == 2 { 0 } else { i + 1 };
            let (a, b, c) = (&edges[i], &edges[j], &edges[if i == 0 { 2 } else { i - 1 }]);
            let normal = a.exact_cross(*b);
            let face = FIRST_EDGE << i | FIRST_EDGE << j;
            let over = (u32::from(turns(&normal, a, inward)) * FIRST_EDGE) << i
                | (u32::from(turns(&normal, inward, b)) * FIRST_EDGE) << j;
            passed |= over;
            if over == face {
                let origin_side = side(&normal, inward);
                let other_side = if EDGES == 3 { side(&normal, c) } else { 0 };
                if other_side == 0 || other_side == -origin_side {
                    self.points = NEWEST | face;
                    return Some(if origin_side < 0 { 4 * j + i } else { 4 * i + j });
                }
            }
        }
        for (i, edge) in edges[..EDGES].iter().enumerate() {
            if edge.exact_dot(*inward) > 0 {
                if passed & FIRST_EDGE << i == 0 {
                    self.points = NEWEST | FIRST_EDGE << i;
                    return Some(4 * i + NO_EDGE);
                }
                passed |= NEWEST;
            }
        }
        if passed & NEWEST != 0 {
            return None;
        }
        self.points = NEWEST;
        Some(4 * NO_EDGE + NO_EDGE)
    }

    /// Gives the way to the origin from the feature with those edges. False if there is none.
    fn way_out<S: Arithmetic>(&self, first: usize, second: usize, way: &mut Dir<S>) -> bool {
        let (first, second) = (self.edges.get(first), self.edges.get(second));
        let (direction, size) = &S::normalize_exact(&match first {
            Some(edge) => edge.exact_cross(*second.unwrap_or(&self.inward)),
            None => widened(&self.inward),
        });
        *way = match (first, second) {
            (Some(edge), None) => direction.cross(S::normalize_exact(&widened(edge)).0),
            _ => *direction,
        };
        *size != S::Unit::ZERO
    }
}
