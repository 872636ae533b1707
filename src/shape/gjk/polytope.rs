//! The shortest way out of a convex set, found by growing a polytope inside it, in fixed memory.
//!
//! A deep overlap of round shapes needs more corners than there is room for. The directions are then
//! searched a cell at a time: the eight octants, and the halves of any cell that still overflows.
//! The polytope of a cell starts as the origin and three far points, which lie behind every normal
//! in the cell and block the others. That also gives a start to sets that are flat, or whose
//! symmetry leaves no tetrahedron.

use super::{PRECISION, Search, Simplex, direct, side};
use crate::math::{Arithmetic, Dir, METRE, Point, Vec3, bits};
use crate::shape::winding;

/// With this many corners, a set of faces is one `u32`.
const CORNERS: usize = 18;
const FACES: usize = 2 * CORNERS - 4;
/// The faces whose planes are kept. A build for size works them out again, to spare the stack.
const KEPT: usize = if cfg!(jostle_small) { 0 } else { FACES };
/// A large build has room for any five bits as a corner, and so needs no check of them.
const ROOM: usize = if cfg!(jostle_small) { CORNERS } else { 32 };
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
    let mut cell = if search.simplex.is_solid() { WHOLE } else { FIRST_OCTANT };
    for _ in 0..MAX_CELLS {
        if cell != WHOLE {
            far_points(cell, &mut search.simplex);
        }
        polytope.start(search);
        let mut outcome = None;
        while outcome.is_none() {
            outcome = polytope.push_out(search);
        }
        if outcome == Some(true) || cell >= SMALLEST_CELLS {
            cell += 1;
            if cell.is_power_of_two() {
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

#[repr(C)]
struct Polytope {
    /// The slots that hold a face.
    used: u32,
    point_count: usize,
    /// Depths are stored without this many of their low bits.
    coarseness: u32,
    /// The least of the faces, which is the nearest to the origin.
    nearest: u32,
    points: [Point; ROOM],
    /// Anticlockwise from outside.
    faces: [u32; FACES],
    /// The normal of each, and how far along that it is.
    planes: [(Vec3<i64>, i128); KEPT],
}

impl Polytope {
    const EMPTY: Self = Self {
        used: 0,
        point_count: 0,
        coarseness: 0,
        nearest: 0,
        points: [Point::ZERO; ROOM],
        faces: [0; FACES],
        planes: [(Vec3::new(0, 0, 0), 0); KEPT],
    };

    /// Starts as the search's tetrahedron.
    #[inline(never)]
    fn start<S: Arithmetic>(&mut self, search: &Search<'_, S>) {
        const SIDES: [[u16; 4]; 2] = [
            [face(0, 1, 2), face(3, 1, 0), face(3, 2, 1), face(3, 0, 2)],
            [face(0, 2, 1), face(3, 0, 1), face(3, 1, 2), face(3, 2, 0)],
        ];
        let Simplex { inward, edges, .. } = &search.simplex;
        for index in 0..4 {
            self.points[index] = *edges.get(index).unwrap_or(&Point::ZERO) - *inward;
        }
        (self.used, self.point_count, self.nearest) = (0, 4, u32::MAX);
        self.coarseness = DEPTH_SHIFT.saturating_sub(search.overlap.to_raw().leading_zeros());
        let is_mirrored = self.sees(SIDES[0][0].into(), &self.points[3]);
        for &side in &SIDES[usize::from(is_mirrored)] {
            self.add_face::<S>(side.into());
        }
    }

    /// Pushes out the nearest face. It ends with true if none is nearer than the best way out, and
    /// with false if there is no room.
    #[inline(always)]
    fn push_out<S: Arithmetic>(&mut self, search: &mut Search<'_, S>) -> Option<bool> {
        let at_least = (self.nearest >> DEPTH_SHIFT << self.coarseness) as i32;
        let settled = search.enough.greater(S::from_raw(at_least + PRECISION));
        let mut normal = Vec3::ZERO;
        if search.overlap <= settled || !self.direct::<S>(self.nearest, &mut normal) {
            return Some(true);
        }
        let point = search.try_normal(&normal);
        if search.overlap <= settled {
            return Some(true);
        }
        let (seeing, new) = (self.remove_seeing(&point), self.point_count);
        if seeing == 0 || new >= CORNERS {
            return Some(seeing == 0);
        }
        (self.points[new], self.point_count) = (point, new + 1);
        let mut next = [0; ROOM];
        let mut around = self.outline(seeing, &mut next);
        while around != 0 {
            let from = index(around.trailing_zeros());
            around &= around - 1;
            self.add_face::<S>(new as u32 | (from as u32) << 5 | u32::from(next[from]) << 10);
        }
        None
    }

    /// Takes out the faces that a point is before, and says which they are.
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    fn remove_seeing(&mut self, point: &Point) -> u32 {
        let (mut seeing, mut nearest) = (0, u32::MAX);
        for slot in bits(self.used) {
            let face = self.faces[slot];
            let sees = match self.planes.get(slot) {
                Some((normal, offset)) => height(normal, point) > *offset,
                None => self.sees(face, point),
            };
            seeing |= u32::from(sees) << slot;
            nearest = nearest.min(face | u32::from(sees).wrapping_neg());
        }
        (self.used, self.nearest) = (self.used ^ seeing, nearest);
        seeing
    }

    /// The corners around a set of faces, and the one that follows each.
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    fn outline(&self, faces: u32, next: &mut [u8; ROOM]) -> u32 {
        // For each corner, the ends of the edges that leave it and have not come up in reverse.
        let (mut ends, mut around) = ([0_u32; ROOM], 0);
        for slot in bits(faces) {
            let mut corners = self.faces[slot];
            let mut from = index(corners >> 10);
            for _ in 0..3 {
                let to = index(corners);
                let back = ends[to] >> from & 1;
                ends[to] ^= back << from;
                ends[from] ^= (back ^ 1) << to;
                around |= 1 << to;
                (from, corners) = (to, corners >> 5);
            }
        }
        for from in bits(around) {
            let from = index(from as u32);
            next[from] = ends[from].trailing_zeros() as u8;
            around ^= u32::from(ends[from] == 0) << from;
        }
        around
    }

    #[inline(never)]
    fn add_face<S: Arithmetic>(&mut self, corners: u32) {
        let (slot, first) = (self.used.trailing_ones() as usize % FACES, self.corner(corners));
        let mut normal = Vec3::ZERO;
        self.direct::<S>(corners, &mut normal);
        let depth = first.height::<S>(normal).to_raw() >> self.coarseness;
        if slot < KEPT {
            let normal = self.normal(corners);
            self.planes[slot] = (normal, height(&normal, first));
        }
        let face = (depth.max(0).min(MAX_DEPTH) as u32) << DEPTH_SHIFT | corners;
        (self.faces[slot], self.nearest) = (face, self.nearest.min(face));
        self.used |= 1 << slot;
    }

    #[inline]
    fn sees(&self, face: u32, point: &Point) -> bool {
        side(&self.normal(face), &(*point - *self.corner(face))) > 0
    }

    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    fn direct<S: Arithmetic>(&self, face: u32, normal: &mut Dir<S>) -> bool {
        direct::<S>(&self.normal(face), normal)
    }

    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    fn normal(&self, face: u32) -> Vec3<i64> {
        winding(self.corner(face), self.corner(face >> 5), self.corner(face >> 10))
    }

    /// A face's first corner.
    #[inline]
    fn corner(&self, face: u32) -> &Point {
        &self.points[index(face)]
    }
}

const fn face(a: u16, b: u16, c: u16) -> u16 {
    a | b << 5 | c << 10
}

#[inline(always)]
fn index(corner: u32) -> usize {
    (corner as usize % 32).min(ROOM - 1)
}

/// How far a point is along a normal, times the normal's length.
#[inline(always)]
fn height(normal: &Vec3<i64>, point: &Point) -> i128 {
    let term = |a: i64, b: i32| i128::from(a) * i128::from(b);
    term(normal.x, point.x) + term(normal.y, point.y) + term(normal.z, point.z)
}

/// Makes a simplex of the origin and the far points of a cell.
#[inline(never)]
fn far_points(cell: u32, simplex: &mut Simplex) {
    let top = (1_u32 << 31).wrapping_shr(cell.leading_zeros());
    for axis in 0..3 {
        let far = if cell & top >> 1 >> axis == 0 { FAR } else { -FAR };
        let at = |other| if axis == other { far } else { 0 };
        let (mut a, mut b, mut c, mut level) = (at(0), at(1), at(2), top / 16);
        // Each halving cuts the side that has gone longest without a cut.
        while level != 0 {
            if cell & level != 0 {
                (a, b) = (b, a);
            }
            (a, b, c, level) = (c, a - b, 2 * b, level / 2);
        }
        let [first, second, third] = &mut simplex.edges;
        (first.parts_mut()[axis], second.parts_mut()[axis], third.parts_mut()[axis]) = (a, b, c);
        simplex.inward.parts_mut()[axis] = 0;
    }
}
