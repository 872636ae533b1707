//! The shortest way out of a convex set, found by growing a polytope inside it, in fixed memory.
//!
//! A deep overlap of round shapes needs more corners than there is room for. The directions are then
//! searched a cell at a time: the eight octants, and the quarters of any cell that still overflows.
//! To confine the polytope's normals to a cell, three of its corners are put at infinity. That also
//! gives a start to sets that are flat, or whose symmetry leaves no tetrahedron.

use super::{PRECISION, Search, height};
use crate::math::{Arithmetic, Point, Vec3, bits};

const CORNERS: usize = 20;
const FACES: usize = 2 * CORNERS - 4;
/// The most points that one search visits. Only shapes with nearly one centre come close.
const MAX_TURNS: u32 = 768;
/// A cell is a leading 1, three bits for its octant, and two for each quartering.
const OCTANTS: core::ops::Range<u32> = 8..16;
/// Cells from here on have been quartered three times, and are not again.
const SMALLEST_CELLS: u32 = OCTANTS.start << 6;

/// Finds the least overlap when the origin is inside, or any that is `enough` or less.
#[inline(never)]
pub fn escape<S: Arithmetic>(search: &mut Search<'_, S>, around: Option<&[Point; 4]>, enough: S) {
    let mut polytope = Polytope {
        points: [Point::ZERO; CORNERS],
        faces: [[0; 3]; FACES],
        depths: [S::ZERO; FACES],
        point_count: 0,
        face_count: 0,
        infinite: 0,
        turns: 0,
    };
    if let Some(corners) = around {
        polytope.start_around(corners);
        if polytope.settle(search, enough) {
            return;
        }
    }
    let mut cell = OCTANTS.start;
    while cell != OCTANTS.end && polytope.turns < MAX_TURNS && search.overlap > enough {
        polytope.start_in(cell, search);
        if polytope.settle(search, enough) || cell >= SMALLEST_CELLS {
            cell += 1;
            while cell > OCTANTS.end && cell.is_multiple_of(4) {
                cell /= 4;
            }
        } else {
            cell *= 4;
        }
    }
}

struct Polytope<S> {
    points: [Point; CORNERS],
    /// Anticlockwise from outside. The first corner of each is never at infinity.
    faces: [[u8; 3]; FACES],
    /// How far the origin is behind each face.
    depths: [S; FACES],
    point_count: usize,
    face_count: usize,
    /// This many points, at the start, are directions.
    infinite: u8,
    turns: u32,
}

impl<S: Arithmetic> Polytope<S> {
    /// Pushes out the nearest face until none is nearer than the best way out. False if it overflows.
    fn settle(&mut self, search: &mut Search<'_, S>, enough: S) -> bool {
        loop {
            let (mut nearest, mut at_least) = (0, self.depths[0]);
            for (index, &depth) in self.depths.iter().enumerate().take(self.face_count) {
                if depth < at_least {
                    (nearest, at_least) = (index, depth);
                }
            }
            let is_settled = |search: &Search<'_, S>| {
                search.overlap <= enough.greater(at_least + S::from_raw(PRECISION))
            };
            let face = self.faces[nearest % FACES];
            let normal = S::exact_direction(self.normal(face));
            let Some(normal) = normal.filter(|_| !is_settled(search)) else { return true };
            let point = search.try_normal(normal);
            self.turns += 1;
            if is_settled(search) || !self.sees(face, point) {
                return true;
            }
            if self.point_count >= CORNERS {
                return false;
            }
            self.grow(point);
        }
    }

    fn start_around(&mut self, &[a, b, c, d]: &[Point; 4]) {
        let is_mirrored = height((b - a).exact_cross(c - a), d - a) > 0;
        self.start(if is_mirrored { [a, c, b, d] } else { [a, b, c, d] }, 0);
        self.add_face([0, 1, 2]);
    }

    fn start_in(&mut self, cell: u32, search: &mut Search<'_, S>) {
        let [a, b, c] = cell_corners(cell);
        let middle = S::exact_direction((a + b + c).map(i64::from)).unwrap_or(Vec3::UP);
        let away = |p: Point, q: Point| q.exact_cross(p).map(|part| part as i32);
        self.start([away(b, c), away(a, b), away(c, a), search.try_normal(middle)], 3);
    }

    /// Three faces that meet at the last point.
    fn start(&mut self, points: [Point; 4], infinite: u8) {
        self.points[..4].copy_from_slice(&points);
        (self.point_count, self.face_count, self.infinite) = (4, 0, infinite);
        for face in [[3, 1, 0], [3, 2, 1], [3, 0, 2]] {
            self.add_face(face);
        }
    }

    /// Replaces the faces that see `point` with a cone from their outline to it.
    fn grow(&mut self, point: Point) {
        let mut edges = [0_u32; CORNERS];
        for index in (0..self.face_count.min(FACES)).rev() {
            let face @ [a, b, c] = self.faces[index];
            if self.sees(face, point) {
                for (from, to) in [(a, b), (b, c), (c, a)] {
                    edges[slot(from)] |= 1 << to;
                }
                self.face_count -= 1;
                let last = self.face_count.min(FACES - 1);
                (self.faces[index], self.depths[index]) = (self.faces[last], self.depths[last]);
            }
        }
        let new = self.point_count as u8;
        self.points[slot(new)] = point;
        self.point_count += 1;
        for from in 0..new {
            for to in bits(edges[slot(from)]) {
                if edges[slot(to as u8)] >> from & 1 == 0 {
                    self.add_face([new, from, to as u8]);
                }
            }
        }
    }

    #[inline(never)]
    fn add_face(&mut self, face: [u8; 3]) {
        if let Some(normal) = S::exact_direction(self.normal(face))
            && self.face_count < FACES
        {
            self.faces[self.face_count] = face;
            self.depths[self.face_count] = self.points[slot(face[0])].metres::<S>().along(normal);
            self.face_count += 1;
        }
    }

    #[inline]
    fn sees(&self, face: [u8; 3], point: Point) -> bool {
        height(self.normal(face), point - self.points[slot(face[0])]) > 0
    }

    #[inline]
    fn normal(&self, [first, second, third]: [u8; 3]) -> Vec3<i64> {
        let edge = |to: u8| {
            let end = self.points[slot(to)];
            if to < self.infinite { end } else { end - self.points[slot(first)] }
        };
        edge(second).exact_cross(edge(third))
    }
}

#[inline(always)]
fn slot(corner: u8) -> usize {
    usize::from(corner).min(CORNERS - 1)
}

/// The directions at the corners of a cell, anticlockwise.
fn cell_corners(cell: u32) -> [Point; 3] {
    let mut shift = 28_u32.saturating_sub(cell.leading_zeros());
    let sign = |bit: u32| 1 - 2 * (cell >> (shift + bit) & 1) as i32;
    let (x, y, z) = (Point::new(sign(0), 0, 0), Point::upward(sign(1)), Point::new(0, 0, sign(2)));
    let mut corners = if x.x * y.y * z.z > 0 { [x, y, z] } else { [x, z, y] };
    while shift >= 2 {
        shift -= 2;
        let [a, b, c] = corners;
        corners = match cell >> shift & 3 {
            0 => [a + a, a + b, a + c],
            1 => [b + b, b + c, b + a],
            2 => [c + c, c + a, c + b],
            _ => [a + b, b + c, c + a],
        };
    }
    corners
}
