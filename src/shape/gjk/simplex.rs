//! GJK's simplex: up to four points, cut down to the corner, edge or face that is nearest the
//! origin.

use super::exact::{is_anticlockwise, side, widened};
use crate::math::{Arithmetic, Dir, Point};

// The bits of a set of its points. That of edge `i` is `FIRST_EDGE << i`.
const NEWEST: u32 = 1;
const FIRST_EDGE: u32 = 2;
const ALL: u32 = 15;

/// A part of the simplex that has the newest point as a corner, given by its edges from there.
enum Feature {
    Vertex,
    Edge(Point),
    /// The edges are anticlockwise, as the origin sees them.
    Face(Point, Point),
}

/// The points are held as offsets from the newest, since the nearest feature always has that one.
pub struct Simplex {
    /// From the newest point to the origin.
    inward: Point,
    /// From the newest point to each of the others, or zero.
    edges: [Point; 3],
    /// The set of the points that it has.
    points: u32,
}

impl Simplex {
    pub const EMPTY: Self = Self { inward: Point::ZERO, edges: [Point::ZERO; 3], points: 0 };

    /// The simplex of one point.
    pub fn of_point(point: Point) -> Self {
        Self { inward: -point, points: NEWEST, ..Self::EMPTY }
    }

    /// Its points, with the newest last.
    pub fn corners(&self) -> [Point; 4] {
        let [a, b, c] = self.edges;
        [a - self.inward, b - self.inward, c - self.inward, -self.inward]
    }

    /// Whether it has four points. Once reduced, they enclose the origin and some volume.
    pub fn is_solid(&self) -> bool {
        self.points == ALL
    }

    /// Adds a point that is nearer the origin. False if it is there already.
    pub fn add(&mut self, point: Point) -> bool {
        let (old, shift) = (self.points, -point - self.inward);
        // The point that was newest becomes the end of the first edge that is free.
        (self.inward, self.points) = (-point, old | (old + 1));
        let mut is_new = true;
        for (index, edge) in self.edges.iter_mut().enumerate() {
            let bit = FIRST_EDGE << index;
            if old & bit == 0 {
                *edge = Point::ZERO;
            }
            if self.points & bit != 0 {
                *edge += shift;
                is_new &= *edge != Point::ZERO;
            }
        }
        is_new
    }

    /// Keeps the feature that is nearest the origin, and gives the direction from there to the
    /// origin. There is none once the origin has been reached.
    pub fn reduce<S: Arithmetic>(&mut self) -> Option<Dir<S>> {
        let feature = match self.points {
            ..=0b11 => self.keep_nearest::<1>(),
            0b111 => self.keep_nearest::<2>(),
            _ => self.keep_nearest::<3>(),
        };
        match feature? {
            Feature::Vertex => S::exact_direction(widened(&self.inward)),
            Feature::Edge(edge) => {
                let across = S::exact_direction(edge.exact_cross(self.inward))?;
                Some(across.cross(S::normalize_exact(&widened(&edge)).0))
            }
            Feature::Face(first, second) => S::exact_direction(first.exact_cross(second)),
        }
    }

    /// Keeps the nearest feature, unless the origin is inside. Edges past the first `EDGES` are
    /// zero.
    fn keep_nearest<const EDGES: usize>(&mut self) -> Option<Feature> {
        let (inward, edges) = (&self.inward, &self.edges);
        // The edges beside which the origin lies over a face, and the corner if it lies along any.
        let mut passed = 0;
        for i in 0..EDGES * (EDGES - 1) / 2 {
            let j = if i == 2 { 0 } else { i + 1 };
            let (a, b, c) = (&edges[i], &edges[j], &edges[if i == 0 { 2 } else { i - 1 }]);
            let normal = a.exact_cross(*b);
            let face = FIRST_EDGE << i | FIRST_EDGE << j;
            let over = (u32::from(is_anticlockwise(&normal, a, inward)) * FIRST_EDGE) << i
                | (u32::from(is_anticlockwise(&normal, inward, b)) * FIRST_EDGE) << j;
            passed |= over;
            if over == face {
                let origin_side = side(&normal, inward);
                let other_side = if EDGES == 3 { side(&normal, c) } else { 0 };
                if other_side == 0 || other_side == -origin_side {
                    self.points = NEWEST | face;
                    return Some(if origin_side < 0 {
                        Feature::Face(*b, *a)
                    } else {
                        Feature::Face(*a, *b)
                    });
                }
            }
        }
        for (i, edge) in edges[..EDGES].iter().enumerate() {
            if edge.exact_dot(*inward) > 0 {
                if passed & FIRST_EDGE << i == 0 {
                    self.points = NEWEST | FIRST_EDGE << i;
                    return Some(Feature::Edge(*edge));
                }
                passed |= NEWEST;
            }
        }
        if passed & NEWEST != 0 {
            return None;
        }
        self.points = NEWEST;
        Some(Feature::Vertex)
    }
}
