//! From the game's triangles to those that are stored: on the lattice of vertices, none too long, and none
//! degenerate.

use super::mesh::MeshDef;
use crate::asset::mesh::{MAX_EDGE, VERTEX_SHIFT};
use crate::math::{Aabb, METRE, Point, Scalar, Vec3, micrometres};
use crate::shape::winding;

/// Longer edges are halved. It leaves room for the lattice.
const LONGEST: i32 = MAX_EDGE - METRE;
const SHORTEST_WIRE: i32 = micrometres(1000);

/// Names a piece of a triangle. After a leading one, each bit says which half is taken of what is left.
pub type Path = u32;
const WHOLE: Path = 1;

impl<S: Scalar> MeshDef<'_, S> {
    /// Visits the pieces of every triangle, with its index and their paths and corners, until `each` gives `None`.
    pub(super) fn each_piece(
        &self,
        each: &mut dyn FnMut(usize, Path, [Point; 3]) -> Option<()>,
    ) -> Option<()> {
        for index in 0..self.triangles.len() {
            let (whole, mut path) = (self.corners(index)?, WHOLE);
            if self.is_degenerate(index, &whole)? {
                continue;
            }
            while path != 0 {
                let corners = piece_of(whole, path);
                if longest_edge(&corners).1 > LONGEST {
                    path *= 2;
                } else {
                    each(index, path, corners)?;
                    // On to the second half of the latest triangle that has one left.
                    path = path.unbounded_shr(path.trailing_ones());
                    path += u32::from(path != 0);
                }
            }
        }
        Some(())
    }

    /// The AABB around the vertices, on the lattice.
    pub(super) fn aabb(&self) -> Aabb {
        let places = self.vertices.iter().map(|vertex| vertex.map(on_lattice));
        places.map(|place| Aabb::between(place, place)).reduce(Aabb::union).unwrap_or_default()
    }

    /// No fewer than the pieces that it has, given its AABB, unless there are over `limit`.
    pub(super) fn most_pieces(&self, aabb: &Aabb, limit: usize) -> Option<usize> {
        let mut count = 0;
        if aabb
            .max
            .zip(aabb.min, i32::abs_diff)
            .to_array()
            .iter()
            .all(|&size| size <= LONGEST as u32)
        {
            count = self.triangles.len();
        } else {
            self.each_piece(&mut |_, _, _| {
                count += 1;
                (count <= limit).then_some(())
            })?;
        }
        (count <= limit).then_some(count)
    }

    /// The corners of one piece.
    pub(super) fn piece(&self, index: usize, path: Path) -> Option<[Point; 3]> {
        Some(piece_of(self.corners(index)?, path))
    }

    fn corners(&self, index: usize) -> Option<[Point; 3]> {
        self.map_corners(index, |vertex| vertex.map(on_lattice))
    }

    fn map_corners(&self, index: usize, place: impl Fn(Vec3<S>) -> Point) -> Option<[Point; 3]> {
        let mut corners = [Point::ZERO; 3];
        for (corner, &vertex) in corners.iter_mut().zip(self.triangles.get(index)?) {
            *corner = place(*self.vertices.get(vertex as usize)?);
        }
        Some(corners)
    }

    /// A triangle that is flat on the lattice is still kept, as a wire, if it had some width and length.
    fn is_degenerate(&self, index: usize, [a, b, c]: &[Point; 3]) -> Option<bool> {
        if winding(a, b, c).to_array() != [0; 3] {
            return Some(false);
        }
        let exact @ [a, b, c] = &self.map_corners(index, Vec3::to_point)?;
        Some(longest_edge(exact).1 < SHORTEST_WIRE || winding(a, b, c).to_array() == [0; 3])
    }
}

/// The nearest place on the lattice, with halves going away from zero as the baker's do.
fn on_lattice<S: Scalar>(coordinate: S) -> i32 {
    // It is first rounded down to whole units, since rounding to nearest twice could go a step too far.
    let (size, nearest) = (coordinate.abs(), coordinate.abs().to_raw());
    let units = nearest - i32::from(size < S::from_raw(nearest));
    let place = (units + (1 << (VERTEX_SHIFT - 1))) >> VERTEX_SHIFT << VERTEX_SHIFT;
    if coordinate < S::ZERO { -place } else { place }
}

/// An edge's neighbour halves it at the same places, so no crack opens between them.
fn piece_of(mut corners: [Point; 3], path: Path) -> [Point; 3] {
    for turn in (0..path.checked_ilog2().unwrap_or(0)).rev() {
        let (from, _) = longest_edge(&corners);
        let [a, b, c] = [0, 1, 2].map(|next| corners[(from + next) % 3]);
        let middle = a.zip(b, |a, b| (a + b) >> (VERTEX_SHIFT + 1) << VERTEX_SHIFT);
        corners = if path >> turn & 1 == 0 { [a, middle, c] } else { [middle, b, c] };
    }
    corners
}

/// The corner that starts the edge which is longest along any axis, and that length.
fn longest_edge(&[a, b, c]: &[Point; 3]) -> (usize, i32) {
    let [first, second, third] = [b - a, c - b, a - c].map(Point::max_abs);
    let length = first.max(second).max(third);
    (
        if first == length {
            0
        } else if second == length {
            1
        } else {
            2
        },
        length,
    )
}
