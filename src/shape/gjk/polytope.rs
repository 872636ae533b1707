//! The shortest way out of a convex set, found by growing a polytope inside it, in fixed memory.
//!
//! A deep overlap of round shapes needs more corners than there is room for. The directions are then
//! searched a cell at a time: the eight octants, and the halves of any cell that still overflows.
//! The polytope of a cell starts as the origin and three far points, which lie behind every normal
//! in the cell and block the others. That also gives a start to sets that are flat, or whose
//! symmetry leaves no tetrahedron.

use super::{PRECISION, Search, is_along};
use crate::math::{Arithmetic, METRE, Point, Vec3, bits};
use crate::shape::winding;

/// With this many corners, a set of faces is one `u32`.
const CORNERS: usize = 18;
const FACES: usize = 2 * CORNERS - 4;
/// The faces whose normals are kept. A build for size works them out again, to spare the stack.
const KEPT: usize = if cfg!(jostle_small) { 0 } else { FACES };
/// A face has five bits for each corner, and its depth above those.
const DEPTH_SHIFT: u32 = 15;
const MAX_DEPTH: i32 = (u32::MAX >> DEPTH_SHIFT) as i32;
/// The most cells that one search visits. Only shapes with nearly one centre come close.
const MAX_CELLS: u32 = 128;
/// A cell is a leading 1, three bits for its octant, and one for each halving.
const WHOLE: u32 = 1;
const FIRST_OCTANT: u32 = 8;
/// Cells from here on have been halved eight times, and are not again.
const SMALLEST_CELLS: u32 = FIRST_OCTANT << 8;
/// How far out the far points of an octant are.
const FAR: i32 = 64 * METRE;

/// Finds the least overlap when the origin is inside.
#[inline(never)]
pub fn escape<S: Arithmetic>(search: &mut Search<'_, S>) {
    let mut polytope = Polytope::EMPTY;
    let mut cell = if search.simplex.count == 4 { WHOLE } else { FIRST_OCTANT };
    for _ in 0..MAX_CELLS {
        if cell != WHOLE {
            search.simplex.inward = Point::ZERO;
            far_points(cell, &mut search.simplex.edges);
        }
        polytope.start(search);
        if polytope.settle(search) || cell >= SMALLEST_CELLS {
            cell += 1;
            if cell.is_power_of_two() || search.overlap <= search.enough {
                return;
            }
            while cell > 2 * FIRST_OCTANT && cell.is_multiple_of(2) {
                cell /= 2;
            }
        } else {
            cell = FIRST_OCTANT.max(2 * cell);
        }
    }
}

struct Polytope {
    /// The slots that hold a face.
    used: u32,
    point_count: usize,
    /// Depths are stored without this many of their low bits.
    coarseness: u32,
    /// Anticlockwise from outside. The least is the nearest to the origin.
    faces: [u32; FACES],
    points: [Point; CORNERS],
    normals: [Vec3<i64>; KEPT],
}

impl Polytope {
    const EMPTY: Self = Self {
        used: 0,
        point_count: 0,
        coarseness: 0,
        faces: [0; FACES],
        points: [Point::ZERO; CORNERS],
        normals: [Vec3::new(0, 0, 0); KEPT],
    };

    /// Starts as the search's tetrahedron.
    #[inline(always)]
    fn start<S: Arithmetic>(&mut self, search: &Search<'_, S>) {
        const SIDES: [u16; 4] = [face(3, 1, 0), face(3, 2, 1), face(3, 0, 2), face(0, 1, 2)];
        let ([a, b, c], inward) = (&search.simplex.edges, &search.simplex.inward);
        let (a, b) = if is_along(&a.exact_cross(*b), c) { (a, b) } else { (b, a) };
        self.points[0] = *a - *inward;
        self.points[1] = *b - *inward;
        self.points[2] = *c - *inward;
        self.points[3] = -*inward;
        (self.used, self.point_count) = (0, 4);
        self.coarseness = DEPTH_SHIFT.saturating_sub(search.overlap.to_raw().leading_zeros());
        for &side in &SIDES {
            self.add_face::<S>(side.into());
        }
    }

    /// Pushes out the nearest face until none is nearer than the best way out. False if it overflows.
    #[inline(always)]
    fn settle<S: Arithmetic>(&mut self, search: &mut Search<'_, S>) -> bool {
        loop {
            let mut nearest = u32::MAX;
            for slot in bits(self.used) {
                nearest = nearest.min(self.faces[slot]);
            }
            let at_least = (nearest >> DEPTH_SHIFT << self.coarseness) as i32;
            let settled = search.enough.greater(S::from_raw(at_least + PRECISION));
            if search.overlap <= settled {
                return true;
            }
            let Some(normal) = S::exact_direction(self.normal(nearest)) else { return true };
            let point = search.try_normal(&normal);
            if search.overlap <= settled {
                return true;
            }
            let seeing = self.seeing(&point);
            if seeing == 0 {
                return true;
            }
            let new = self.point_count;
            let Some(corner) = self.points.get_mut(new) else { return false };
            (*corner, self.point_count) = (point, new + 1);

            // The faces that see the point give way to a cone from their outline to it.
            let mut next = [0; CORNERS];
            self.used &= !seeing;
            for from in bits(self.outline(seeing, &mut next)) {
                let to = next[from.min(CORNERS - 1)];
                self.add_face::<S>(face(new, from, to.into()).into());
            }
        }
    }

    /// The faces that a point is before.
    #[inline]
    fn seeing(&self, point: &Point) -> u32 {
        let mut seeing = 0;
        for slot in bits(self.used) {
            let face = self.faces[slot];
            let offset = *point - *self.corner(face);
            let sees = match self.normals.get(slot) {
                Some(normal) => is_along(normal, &offset),
                None => is_along(&self.normal(face), &offset),
            };
            seeing |= u32::from(sees) << slot;
        }
        seeing
    }

    /// The corners around a set of faces, and the one that follows each.
    #[inline(never)]
    fn outline(&self, faces: u32, next: &mut [u8; CORNERS]) -> u32 {
        // An edge inside the set comes up once each way, and the two cancel.
        let (mut edges, mut around) = ([0_u32; CORNERS], 0);
        for slot in bits(faces) {
            let mut corners = self.faces[slot];
            let mut from = index(corners >> 10);
            for _ in 0..3 {
                let to = index(corners);
                let back = edges[to] >> from & 1;
                edges[to] ^= back << from;
                edges[from] ^= (back ^ 1) << to;
                around |= 1 << to;
                (from, corners) = (to, corners >> 5);
            }
        }
        for from in bits(around) {
            let from = index(from as u32);
            next[from] = edges[from].trailing_zeros() as u8;
            around ^= u32::from(edges[from] == 0) << from;
        }
        around
    }

    #[inline(never)]
    fn add_face<S: Arithmetic>(&mut self, face: u32) {
        let (slot, normal) = (self.used.trailing_ones() as usize % FACES, self.normal(face));
        if let Some(kept) = self.normals.get_mut(slot) {
            *kept = normal;
        }
        let depth = match S::exact_direction(normal) {
            Some(normal) => self.corner(face).height::<S>(normal).to_raw() >> self.coarseness,
            None => MAX_DEPTH,
        };
        self.faces[slot] = (depth.max(0).min(MAX_DEPTH) as u32) << DEPTH_SHIFT | face;
        self.used |= 1 << slot;
    }

    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    fn normal(&self, face: u32) -> Vec3<i64> {
        winding(self.corner(face), self.corner(face >> 5), self.corner(face >> 10))
    }

    /// A face's first corner.
    #[inline(always)]
    fn corner(&self, face: u32) -> &Point {
        &self.points[index(face)]
    }
}

#[inline(always)]
const fn face(a: usize, b: usize, c: usize) -> u16 {
    (a | b << 5 | c << 10) as u16
}

#[inline(always)]
fn index(corner: u32) -> usize {
    (corner as usize % 32).min(CORNERS - 1)
}

/// The normals of a cell are those that have none of these before them.
#[inline(never)]
fn far_points(cell: u32, points: &mut [Point; 3]) {
    let points: &mut [[i32; 3]; 3] = bytemuck::must_cast_mut(points);
    let halvings = 28_u32.saturating_sub(cell.leading_zeros());
    for axis in 0..3 {
        let mut parts = [0; 3];
        parts[axis] = if cell >> halvings >> axis & 1 == 0 { FAR } else { -FAR };
        let [mut a, mut b, mut c] = parts;
        // Each halving cuts the side that has gone longest without a cut.
        for level in (0..halvings).rev() {
            (a, b, c) = if cell >> level & 1 == 0 { (c, a - b, 2 * b) } else { (c, b - a, 2 * a) };
        }
        [points[0][axis], points[1][axis], points[2][axis]] = [a, b, c];
    }
}
