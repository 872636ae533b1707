//! EPA: the shortest way out of a convex set, found by growing a polytope inside it, in fixed
//! memory.
//!
//! A deep overlap of round shapes needs more corners than there is room for. The directions are
//! then searched a cell at a time: the eight octants, and the halves of any cell that still
//! overflows. The polytope of a cell starts as the origin and three far points, which lie behind
//! every normal in the cell and block the others. That also gives a start to sets that are flat, or
//! whose symmetry leaves no tetrahedron.

use core::hint::select_unpredictable;

use super::exact::side;
use super::search::{PRECISION, Search};
use crate::math::{Arithmetic, Dir, METRE, Point, Vec3, bits};
use crate::shape::convex::winding;

/// With this many corners, a set of faces is one `u32`.
const CORNERS: usize = 18;
const FACES: usize = 2 * CORNERS - 4;
/// A 32-bit processor may be a board with 3 KB of stack, so it gets a polytope that is 1.3 KB
/// smaller and somewhat slower. The results are the same.
const HAS_AMPLE_STACK: bool = cfg!(target_pointer_width = "64");
/// How many faces have their planes cached. Without the cache, a plane is worked out at each use.
const CACHED: usize = if HAS_AMPLE_STACK { FACES } else { 0 };
/// The room for corners. With 32, any five bits are an index, which then needs no clamp.
const ROOM: usize = if HAS_AMPLE_STACK { 32 } else { CORNERS };
/// A face has five bits for each corner, and its depth above those.
const DEPTH_SHIFT: u32 = 15;
const MAX_DEPTH: u32 = u32::MAX >> DEPTH_SHIFT;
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
/// How far out the far points of an octant are for small shapes: near enough for the same.
const FAR_IF_SMALL: i32 = 16 * METRE;
/// For other shapes they are as far out as halving leaves room for.
const FAR: i32 = 64 * METRE;

/// Finds the least overlap when the origin is inside.
pub fn run_epa<S: Arithmetic>(search: &mut Search<'_, S>) {
    let is_small = search.a.bound + search.b.bound < SMALL;
    let far = if is_small { FAR_IF_SMALL } else { FAR };
    let mut polytope = Polytope::EMPTY;
    let mut cell = if search.simplex.is_solid() { WHOLE } else { FIRST_OCTANT };
    for _ in 0..MAX_CELLS {
        let corners =
            if cell == WHOLE { search.simplex.corners() } else { cell_corners(cell, far) };
        polytope.heights_are_exact = is_small && cell < 2 * FIRST_OCTANT;
        polytope.start(corners, search.overlap);
        if polytope.expand(search) || cell >= SMALLEST_CELLS {
            // The cell is done, so the search goes on to its sibling, or to that of a parent.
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

/// The exact plane of a face.
#[derive(Clone, Copy)]
struct Plane {
    /// Outward, and not of length one.
    normal: Vec3<i64>,
    /// The [`height`] of the face's corners.
    height: i64,
}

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
    planes: [Plane; CACHED],
    /// Whether [`height`] is exact for the offset between any two of its points.
    heights_are_exact: bool,
}

impl Polytope {
    const EMPTY: Self = Self {
        used: 0,
        point_count: 0,
        coarseness: 0,
        nearest: 0,
        points: [Point::ZERO; ROOM],
        faces: [0; FACES],
        planes: [Plane { normal: Vec3::new(0, 0, 0), height: 0 }; CACHED],
        heights_are_exact: false,
    };

    /// Starts as a tetrahedron, for a search that needs no depth over `overlap`.
    fn start<S: Arithmetic>(&mut self, corners: [Point; 4], overlap: S) {
        const SIDES: [[u16; 4]; 2] = [
            [face(0, 1, 2), face(3, 1, 0), face(3, 2, 1), face(3, 0, 2)],
            [face(0, 2, 1), face(3, 0, 1), face(3, 1, 2), face(3, 2, 0)],
        ];
        self.points[..4].copy_from_slice(&corners);
        (self.used, self.point_count, self.nearest) = (0, 4, u32::MAX);
        self.coarseness = DEPTH_SHIFT.saturating_sub(overlap.to_raw().leading_zeros());
        let is_mirrored = self.sees(SIDES[0][0].into(), &self.points[3]);
        for &side in &SIDES[usize::from(is_mirrored)] {
            self.add_face::<S>(side.into());
        }
    }

    /// Pushes out the nearest face until none is nearer than the best way out. False if it
    /// overflows.
    fn expand<S: Arithmetic>(&mut self, search: &mut Search<'_, S>) -> bool {
        loop {
            let at_least = (self.nearest >> DEPTH_SHIFT << self.coarseness) as i32;
            let settled = search.enough.max(S::from_raw(at_least + PRECISION));
            if search.overlap <= settled {
                return true;
            }
            let point = search.try_normal(self.direction::<S>(self.nearest));
            if search.overlap <= settled {
                return true;
            }
            let (seeing, new) = (self.remove_seeing(&point), self.point_count);
            if seeing == 0 || new >= CORNERS {
                return seeing == 0;
            }
            (self.points[new], self.point_count) = (point, new + 1);
            let (horizon, next) = self.horizon(seeing);
            for from in bits(horizon) {
                let to = next[index(from as u32)];
                self.add_face::<S>(new as u32 | (from as u32) << 5 | u32::from(to) << 10);
            }
        }
    }

    /// Takes out the faces that a point is in front of, and says which they are.
    fn remove_seeing(&mut self, point: &Point) -> u32 {
        let (mut seeing, mut nearest) = (0, u32::MAX);
        let mut note = |face: u32, sees: bool| {
            seeing = seeing << 1 | u32::from(sees);
            // A face that is taken out counts as the farthest. A branch here could not be
            // predicted.
            nearest = nearest.min(face | u32::from(sees).wrapping_neg());
        };
        let count = FACES - self.used.leading_zeros() as usize;
        let has_no_gaps = self.used & self.used.wrapping_add(1) == 0;
        if HAS_AMPLE_STACK && self.heights_are_exact && has_no_gaps {
            for slot in (0..count.min(CACHED)).rev() {
                let plane = &self.planes[slot];
                note(self.faces[slot], plane.height.wrapping_sub(height(&plane.normal, point)) < 0);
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

    /// The set of the corners around a set of faces, and the corner that follows each.
    fn horizon(&self, faces: u32) -> (u32, [u8; ROOM]) {
        // For each corner, the ends of the edges that leave it. An edge within the set comes up
        // once each way, and the second time takes back the first.
        let (mut ends, mut next, mut around) = ([0_u32; ROOM], [0; ROOM], 0);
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
        (around, next)
    }

    fn add_face<S: Arithmetic>(&mut self, corners: u32) {
        let (slot, first) = (self.used.trailing_ones() as usize % FACES, self.corner(corners));
        let normal = self.normal(corners);
        let depth = first.height::<S>(S::normalize_exact(&normal).0).to_raw() >> self.coarseness;
        let plane = Plane { normal, height: height(&normal, first) };
        if let Some(cached) = self.planes.get_mut(slot) {
            *cached = plane;
        }
        let face = (depth.max(0) as u32).min(MAX_DEPTH) << DEPTH_SHIFT | corners;
        (self.faces[slot], self.nearest) = (face, self.nearest.min(face));
        self.used |= 1 << slot;
    }

    fn sees(&self, face: u32, point: &Point) -> bool {
        side(&self.normal(face), &(*point - *self.corner(face))) > 0
    }

    /// A face's normal as a direction. Every face has some area.
    fn direction<S: Arithmetic>(&self, face: u32) -> Dir<S> {
        S::normalize_exact(&self.normal(face)).0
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

/// The tetrahedron that a cell starts as: its three far points, and the origin.
fn cell_corners(cell: u32, far: i32) -> [Point; 4] {
    let top = (1_u32 << 31).wrapping_shr(cell.leading_zeros());
    let signed = |axis: u32| if cell & top >> (axis + 1) == 0 { far } else { -far };
    let (mut a, mut b, mut c) =
        (Point::new(signed(0), 0, 0), Point::new(0, signed(1), 0), Point::new(0, 0, signed(2)));
    // Each halving cuts the side that has gone longest without a cut.
    let mut halving = top / 16;
    while halving != 0 {
        if cell & halving != 0 {
            (a, b) = (b, a);
        }
        (a, b, c) = (c, a - b, b + b);
        halving /= 2;
    }
    [a, b, c, Point::ZERO]
}
