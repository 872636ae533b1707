//! The shortest way out of a convex set, found by growing a polytope inside it, in fixed memory.
//!
//! A deep overlap of round shapes needs more corners than there is room for. The directions are then
//! searched a cell at a time: the eight octants, and the quarters of any cell that still overflows.
//! To confine the polytope's normals to a cell, three of its corners are put at infinity. That also
//! gives a start to sets that are flat, or whose symmetry leaves no tetrahedron.

use super::{PRECISION, Search, cross, direction, height};
use crate::math::{Arithmetic, Point, Vec3, bits};

/// With this many corners, a set of faces is one `u32`.
const CORNERS: usize = 18;
const FACES: usize = 2 * CORNERS - 4;
/// The rank of a slot that holds no face.
const VACANT: i32 = i32::MAX;
/// The most points that one search visits. Only shapes with nearly one centre come close.
const MAX_TURNS: u32 = 768;
/// A cell is a leading 1, three bits for its octant, and two for each quartering.
const OCTANTS: core::ops::Range<u32> = 8..16;
/// Cells from here on have been quartered three times, and are not again.
const SMALLEST_CELLS: u32 = OCTANTS.start << 6;

/// Finds the least overlap when the origin is inside, or any that is `enough` or less.
#[inline(never)]
pub fn escape<S: Arithmetic>(search: &mut Search<'_, S>, around: Option<&[Point; 4]>, enough: S) {
    let mut polytope = Polytope::default();
    if let Some(corners) = around {
        polytope.start_around::<S>(corners);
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

#[derive(Default)]
struct Polytope {
    points: [Point; CORNERS],
    /// The faces at each point.
    touching: [u32; CORNERS],
    /// Anticlockwise from outside. The first corner of each is never at infinity.
    faces: [[u8; 3]; FACES],
    /// How far the origin is behind each face, times `FACES`, plus the face's index.
    ranks: [i32; FACES],
    /// The slots that hold a face.
    used: u32,
    point_count: u8,
    /// This many points, at the start, are directions.
    infinite: u8,
    turns: u32,
}

impl Polytope {
    /// Pushes out the nearest face until none is nearer than the best way out. False if it overflows.
    #[inline(never)]
    fn settle<S: Arithmetic>(&mut self, search: &mut Search<'_, S>, enough: S) -> bool {
        loop {
            let rank = self.ranks.iter().copied().fold(VACANT, i32::min) as usize;
            let (nearest, at_least) = (rank % FACES, (rank / FACES) as i32);
            let settled = enough.greater(S::from_raw(at_least + PRECISION));
            let normal = direction::<S>(self.normal(nearest));
            let Some(normal) = normal.filter(|_| search.overlap > settled) else { return true };
            let point = search.try_normal(normal);
            self.turns += 1;
            if search.overlap <= settled || !self.sees(nearest, point) {
                return true;
            }
            if usize::from(self.point_count) >= CORNERS {
                return false;
            }
            self.grow::<S>(nearest, point);
        }
    }

    #[inline(never)]
    fn start_around<S: Arithmetic>(&mut self, &[a, b, c, d]: &[Point; 4]) {
        let is_mirrored = height(cross(&(b - a), &(c - a)), d - a) > 0;
        self.start::<S>(if is_mirrored { [a, c, b, d] } else { [a, b, c, d] }, 0);
        self.add_face::<S>([0, 1, 2]);
    }

    #[inline(never)]
    fn start_in<S: Arithmetic>(&mut self, cell: u32, search: &mut Search<'_, S>) {
        let [a, b, c] = cell_corners(cell);
        let middle = direction::<S>((a + b + c).map(i64::from)).unwrap_or(Vec3::UP);
        let away = |p: Point, q: Point| cross(&q, &p).map(|part| part as i32);
        self.start::<S>([away(b, c), away(a, b), away(c, a), search.try_normal(middle)], 3);
    }

    /// Three faces that meet at the last point.
    #[inline(never)]
    fn start<S: Arithmetic>(&mut self, points: [Point; 4], infinite: u8) {
        self.points[..4].copy_from_slice(&points);
        (self.touching, self.ranks) = ([0; CORNERS], [VACANT; FACES]);
        (self.point_count, self.used, self.infinite) = (4, 0, infinite);
        for face in [[3, 1, 0], [3, 2, 1], [3, 0, 2]] {
            self.add_face::<S>(face);
        }
    }

    /// Replaces the faces that see `point`, which spread from `first`, with a cone from their
    /// outline to it.
    #[inline]
    fn grow<S: Arithmetic>(&mut self, first: usize, point: Point) {
        let (mut seeing, mut tested) = (1_u32 << first, 1_u32 << first);
        let mut reached = self.neighbours(first);
        while let Some(face) = bits(reached & !tested).next() {
            tested |= 1 << face;
            let sees = u32::from(self.sees(face, point));
            seeing |= sees << face;
            reached |= self.neighbours(face) & sees.wrapping_neg();
        }
        // An edge is on the outline if only one of its faces sees the point.
        let (mut outline, mut next) = (0_u32, [0; CORNERS]);
        for face in bits(seeing) {
            let [a, b, c] = self.faces[face];
            for (from, to) in [(a, b), (b, c), (c, a)] {
                let shared = self.touching[slot(from)] & self.touching[slot(to)];
                let is_outline = shared & seeing == 1 << face;
                outline |= u32::from(is_outline) << from;
                next[slot(from)] |= to * u8::from(is_outline);
            }
            self.ranks[face] = VACANT;
        }
        self.used &= !seeing;
        self.touching.iter_mut().for_each(|faces| *faces &= !seeing);
        let new = self.point_count;
        (self.points[slot(new)], self.point_count) = (point, new + 1);
        for from in bits(outline) {
            self.add_face::<S>([new, from as u8, next[slot(from as u8)]]);
        }
    }

    #[inline(never)]
    fn add_face<S: Arithmetic>(&mut self, corners: [u8; 3]) {
        let face = self.used.trailing_ones() as usize % FACES;
        self.faces[face] = corners;
        self.used |= 1 << face;
        for corner in corners {
            self.touching[slot(corner)] |= 1 << face;
        }
        let normal = direction::<S>(self.normal(face)).unwrap_or(Vec3::UP);
        let depth = self.points[slot(corners[0])].height::<S>(normal).to_raw();
        self.ranks[face] = depth.max(0).min(VACANT / FACES as i32 - 1) * FACES as i32 + face as i32;
    }

    /// A face, and those that share an edge with it.
    #[inline]
    fn neighbours(&self, face: usize) -> u32 {
        let at = |corner: usize| self.touching[slot(self.faces[face % FACES][corner])];
        let (a, b, c) = (at(0), at(1), at(2));
        (a & b) | (b & c) | (c & a)
    }

    #[inline]
    fn sees(&self, face: usize, point: Point) -> bool {
        height(self.normal(face), point - self.points[slot(self.faces[face % FACES][0])]) > 0
    }

    #[inline]
    fn normal(&self, face: usize) -> Vec3<i64> {
        let [first, second, third] = self.faces[face % FACES];
        let at = |corner| self.points[slot(corner)];
        let (from, mut p, mut q) = (at(first), at(second), at(third));
        if self.infinite != 0 {
            core::hint::cold_path();
            let end = |corner, point| if corner < self.infinite { from + point } else { point };
            (p, q) = (end(second, p), end(third, q));
        }
        (p - from).exact_cross(q - from)
    }
}

#[inline]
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
