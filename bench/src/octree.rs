//! A plain octree of triangles, as a baseline for the runtime's grid.
//!
//! Its root is a cube around the level. A node is split in eight until it is at the greatest depth
//! or has few triangles, and each leaf lists the triangles that cross it.

use std::collections::HashMap;

use glam::DVec3;
use jostle::internal::{Aabb, Point};

/// A node with no more triangles than this is not split.
const FEW: usize = 16;

/// Triangles that share their corners.
#[derive(Clone)]
pub struct Triangles {
    vertices: Vec<Point>,
    indices: Vec<[u32; 3]>,
}

pub struct Octree {
    triangles: Triangles,
    root: Aabb,
    nodes: Vec<Node>,
    lists: Vec<u32>,
    /// For each triangle, the last search that met it, so that none visits it twice.
    marks: Vec<u32>,
    searches: u32,
}

/// A run of the lists, or the first of eight children if `count` is [`Node::SPLIT`].
#[derive(Clone, Copy, Default)]
struct Node {
    first: u32,
    count: u32,
}

/// Is given a triangle's index and its corners.
pub type Visit<'f> = dyn FnMut(u32, &[Point; 3]) + 'f;

impl Node {
    const SPLIT: u32 = u32::MAX;
}

impl Triangles {
    pub fn new(all: impl IntoIterator<Item = [Point; 3]>) -> Self {
        let (mut vertices, mut known) = (Vec::new(), HashMap::new());
        let mut weld = |corner: Point| {
            *known.entry(corner.to_array()).or_insert_with(|| {
                vertices.push(corner);
                vertices.len() as u32 - 1
            })
        };
        let indices = all.into_iter().map(|corners| corners.map(&mut weld)).collect();
        Self { vertices, indices }
    }

    fn corners(&self, triangle: u32) -> [Point; 3] {
        self.indices[triangle as usize].map(|index| self.vertices[index as usize])
    }
}

impl Octree {
    /// `bounds` holds all the triangles.
    pub fn new(triangles: Triangles, bounds: Aabb, depth: u32) -> Self {
        let side = (bounds.max - bounds.min).to_array().into_iter().fold(0, i32::max);
        let root = Aabb { min: bounds.min, max: bounds.min.map(|low| low.saturating_add(side)) };
        let count = triangles.indices.len();
        let (nodes, lists, marks) = (vec![Node::default()], Vec::new(), vec![0; count]);
        let mut tree = Self { triangles, root, nodes, lists, marks, searches: 0 };
        tree.fill(0, root, (0..count as u32).collect(), depth);
        tree
    }

    /// All that a search reads: vertices, triangles, marks, nodes and lists.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.triangles.vertices)
            + size_of_val(&*self.triangles.indices)
            + size_of_val(&*self.marks)
            + size_of_val(&*self.nodes)
            + size_of_val(&*self.lists)
    }

    /// Visits, once each, the triangles in the leaves that meet `bounds` whose own boxes meet it
    /// too. Their corners are given as offsets from `origin`.
    #[inline(never)]
    pub fn near(&mut self, bounds: &Aabb, origin: Point, visit: &mut Visit<'_>) {
        self.searches += 1;
        if self.root.overlaps(bounds) {
            self.search(0, self.root, bounds, origin, visit);
        }
    }

    fn fill(&mut self, node: usize, cell: Aabb, within: Vec<u32>, depth: u32) {
        if depth == 0 || within.len() <= FEW {
            self.nodes[node] = Node { first: self.lists.len() as u32, count: within.len() as u32 };
            return self.lists.extend(within);
        }
        let first = self.nodes.len();
        self.nodes[node] = Node { first: first as u32, count: Node::SPLIT };
        self.nodes.extend([Node::default(); 8]);
        for child in 0..8 {
            let cell = octant(&cell, child);
            // One unit more, so that rounding leaves out no triangle that only touches the cell.
            let room = cell.expanded(Point::new(1, 1, 1));
            let crosses = |&index: &u32| overlaps(&self.triangles.corners(index), &room);
            let within = within.iter().copied().filter(crosses).collect();
            self.fill(first + child, cell, within, depth - 1);
        }
    }

    fn search(
        &mut self,
        node: usize,
        cell: Aabb,
        bounds: &Aabb,
        origin: Point,
        visit: &mut Visit<'_>,
    ) {
        let Node { first, count } = self.nodes[node];
        if count == Node::SPLIT {
            let mut children = octants_meeting(&cell, bounds);
            while children != 0 {
                let child = children.trailing_zeros() as usize;
                self.search(first as usize + child, octant(&cell, child), bounds, origin, visit);
                children &= children - 1;
            }
            return;
        }
        for &index in &self.lists[first as usize..][..count as usize] {
            if std::mem::replace(&mut self.marks[index as usize], self.searches) != self.searches {
                let corners = self.triangles.corners(index);
                if around(&corners).overlaps(bounds) {
                    visit(index, &corners.map(|corner| corner - origin));
                }
            }
        }
    }
}

/// Whether a triangle and a box share a point: none of the 13 axes divides them.
pub fn overlaps(corners: &[Point; 3], bounds: &Aabb) -> bool {
    let own = around(corners);
    if !own.overlaps(bounds) || bounds.contains(&own) {
        return own.overlaps(bounds);
    }
    let vector = |point: Point| DVec3::from(point.to_array().map(f64::from));
    let (min, max) = (vector(bounds.min), vector(bounds.max));
    let [a, b, c] = corners.map(|corner| vector(corner) - min.midpoint(max));
    let divides = |axis: DVec3| {
        let heights = DVec3::new(a.dot(axis), b.dot(axis), c.dot(axis));
        let reach = axis.abs().dot(max - min) / 2.0;
        heights.min_element() > reach || heights.max_element() < -reach
    };
    let divides_along = |edge: DVec3| DVec3::AXES.iter().any(|axis| divides(axis.cross(edge)));
    !divides((b - a).cross(c - a)) && ![b - a, c - b, a - c].into_iter().any(divides_along)
}

fn around(&[a, b, c]: &[Point; 3]) -> Aabb {
    Aabb::between(a, b).union(Aabb { min: c, max: c })
}

/// The eighth of a cell that is on the greater side of each axis whose bit is set in `child`.
fn octant(cell: &Aabb, child: usize) -> Aabb {
    let (mut min, mut max) = (cell.min.to_array(), cell.max.to_array());
    for axis in 0..3 {
        let middle = min[axis].midpoint(max[axis]);
        *if child >> axis & 1 == 1 { &mut min[axis] } else { &mut max[axis] } = middle;
    }
    Aabb { min: min.into(), max: max.into() }
}

/// A bit for each octant that a box meets, given that it meets the cell.
fn octants_meeting(cell: &Aabb, bounds: &Aabb) -> u8 {
    const LESSER: [u8; 3] = [0b0101_0101, 0b0011_0011, 0b0000_1111];
    let [min, max, low, high] = [cell.min, cell.max, bounds.min, bounds.max].map(Point::to_array);
    (0..3).fold(u8::MAX, |octants, axis| {
        let middle = min[axis].midpoint(max[axis]);
        let lesser = if low[axis] <= middle { LESSER[axis] } else { 0 };
        let greater = if high[axis] >= middle { !LESSER[axis] } else { 0 };
        octants & (lesser | greater)
    })
}
