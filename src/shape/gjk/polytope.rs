//! The shortest way out of a convex set, found by growing a polytope inside it, in fixed memory.
//!
//! A deep overlap of round shapes needs more corners than there is room for. The directions are then
//! searched a cell at a time: the eight octants, and the halves of any cell that still overflows.
//! The polytope of a cell starts as the origin and three far points, which lie behind every normal
//! in the cell and block the others. That also gives a start to sets that are flat, or whose
//! symmetry leaves no tetrahedron.

use core::hint::select_unpredictable;

use super::exact::side;
use super::{PRECISION, Search, Simplex};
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
/// The difference of shapes whose bounds sum to less is near enough to the origin, when it holds
/// that, for six times the volume of any tetrahedron in it to fit 63 bits.
const SMALL: i32 = 10 * METRE;
/// How far out the far points of an octant are: near enough for the same if the shapes are small,
/// and otherwise as far as halving leaves room for.
const FAR: [i32; 2] = [16 * METRE, 64 * METRE];

/// Finds the least overlap when the origin is inside.
pub fn escape<S: Arithmetic>(search: &mut Search<'_, S>) {
    let mut polytope = Polytope::EMPTY;
    let mut cell = if search.simplex.is_solid() { WHOLE } else { FIRST_OCTANT };
    for _ in 0..MAX_CELLS {
        let is_large = search.a.bound + search.b.bound >= SMALL;
        if cell != WHOLE {
            far_points(cell, FAR[usize::from(is_large)], &mut search.simplex);
        }
        if KEPT != 0 {
            polytope.is_small = !is_large && cell < 2 * FIRST_OCTANT;
        }
        polytope.start(search);
        if polytope.settle(search) || cell >= SMALLEST_CELLS {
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
    normals: [Vec3<i64>; KEPT],
    /// Whether [`height`] is exact for the offset between any two of its points.
    is_small: bool,
    heights: [i64; KEPT],
}

impl Polytope {
    const EMPTY: Self = Self {
        used: 0,
        point_count: 0,
        coarseness: 0,
        nearest: 0,
        points: [Point::ZERO; ROOM],
        faces: [0; FACES],
        normals: [Vec3::new(0, 0, 0); KEPT],
        is_small: false,
        heights: [0; KEPT],
    };

    /// Starts as the search's tetrahedron.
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

    /// Pushes out the nearest face until none is nearer than the best way out. False if it overflows.
    fn settle<S: Arithmetic>(&mut self, search: &mut Search<'_, S>) -> bool {
        loop {
            let at_least = (self.nearest >> DEPTH_SHIFT << self.coarseness) as i32;
            let settled = search.enough.max(S::from_raw(at_least + PRECISION));
            if search.overlap <= settled {
                return true;
            }
            let mut point = Point::ZERO;
            search.try_normal(&self.direction::<S>(self.nearest).0, &mut point);
            if search.overlap <= settled {
                return true;
            }
            let (seeing, new) = (self.remove_seeing(&point), self.point_count);
            if seeing == 0 || new >= CORNERS {
                return seeing == 0;
            }
            (self.points[new], self.point_count) = (point, new + 1);
            let mut next = [0; ROOM];
            for from in bits(self.outline(seeing, &mut next)) {
                let to = next[index(from as u32)];
                self.add_face::<S>(new as u32 | (from as u32) << 5 | u32::from(to) << 10);
            }
        }
    }

    /// Takes out the faces that a point is before, and says which they are.
    fn remove_seeing(&mut self, point: &Point) -> u32 {
        let (mut seeing, mut nearest) = (0, u32::MAX);
        let mut note = |face: u32, sees: bool| {
            seeing = seeing << 1 | u32::from(sees);
            nearest = nearest.min(face | u32::from(sees).wrapping_neg());
        };
        let count = FACES - self.used.leading_zeros() as usize;
        if KEPT != 0 && self.is_small && self.used & self.used.wrapping_add(1) == 0 {
            for slot in (0..count.min(KEPT)).rev() {
                let behind = self.heights[slot].wrapping_sub(height(&self.normals[slot], point));
                note(self.faces[slot], behind < 0);
            }
        } else {
            for slot in (0..count).rev() {
                let face = self.faces[slot % FACES];
                note(face, self.used >> slot & 1 == 0 || self.sees(face, point));
            }
        }
        seeing &= self.used;
        (self.used, self.nearest) = (self.used ^ seeing, nearest);
        seeing
    }

    /// The corners around a set of faces, and the one that follows each.
    fn outline(&self, faces: u32, next: &mut [u8; ROOM]) -> u32 {
        // For each corner, the ends of the edges that leave it. An edge within the set comes up
        // once each way, and the second time takes back the first.
        let (mut ends, mut around) = ([0_u32; ROOM], 0);
        for slot in bits(faces) {
            let mut corners = self.faces[slot];
            let mut from = index(corners >> 10);
            for _ in 0..3 {
                let to = index(corners);
                let is_back = ends[to] >> from & 1 != 0;
                let (start, end) = select_unpredictable(is_back, (to, from), (from, to));
                ends[start] ^= 1 << end;
                next[start] ^= end as u8;
                around ^= 1 << start;
                (from, corners) = (to, corners >> 5);
            }
        }
        around
    }

    fn add_face<S: Arithmetic>(&mut self, corners: u32) {
        let (slot, first) = (self.used.trailing_ones() as usize % FACES, self.corner(corners));
        let (direction, _) = &self.direction::<S>(corners);
        let depth = first.height::<S>(*direction).to_raw() >> self.coarseness;
        if slot < KEPT {
            let normal = self.normal(corners);
            (self.normals[slot], self.heights[slot]) = (normal, height(&normal, first));
        }
        let face = (depth.clamp(0, MAX_DEPTH) as u32) << DEPTH_SHIFT | corners;
        (self.faces[slot], self.nearest) = (face, self.nearest.min(face));
        self.used |= 1 << slot;
    }

    fn sees(&self, face: u32, point: &Point) -> bool {
        side(&self.normal(face), &(*point - *self.corner(face))) > 0
    }

    /// A face's normal as a direction. Every face has some area.
    fn direction<S: Arithmetic>(&self, face: u32) -> (Dir<S>, S::Unit) {
        S::normalize_exact(&self.normal(face))
    }

    fn normal(&self, face: u32) -> Vec3<i64> {
        winding(self.corner(face), self.corner(face >> 5), self.corner(face >> 10))
    }

    /// A face's first corner.
    fn corner(&self, face: u32) -> &Point {
        &self.points[index(face)]
    }
}

const fn face(a: u16, b: u16, c: u16) -> u16 {
    a | b << 5 | c << 10
}

fn index(corner: u32) -> usize {
    (corner as usize % 32).min(ROOM - 1)
}

/// The low bits of how far a point is along a normal, times the normal's length.
fn height(normal: &Vec3<i64>, point: &Point) -> i64 {
    let terms = normal.zip(*point, |a, b| a.wrapping_mul(b.into()));
    terms.x.wrapping_add(terms.y).wrapping_add(terms.z)
}

/// Makes a simplex of the origin and the far points of a cell.
fn far_points(cell: u32, far: i32, simplex: &mut Simplex) {
    let top = (1_u32 << 31).wrapping_shr(cell.leading_zeros());
    for axis in 0..3 {
        let far = if cell & top >> 1 >> axis == 0 { far } else { -far };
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
        (
            first.components_mut()[axis],
            second.components_mut()[axis],
            third.components_mut()[axis],
        ) = (a, b, c);
        simplex.inward.components_mut()[axis] = 0;
    }
}
