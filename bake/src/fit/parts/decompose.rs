//! Splits a concave mesh into pieces whose hulls fill little air.
//!
//! The worst piece is cut in two until all are good enough, even well past the budget. Then pieces
//! are joined again, cheapest first, which undoes the cuts that only led to better ones.

use std::collections::BTreeMap;

use glam::DVec3;

use super::cut::{best_cut, divide, rough_hull};
use super::layers::tightest_box;
use super::polyhedron::{MOST_VERTICES, Polyhedron, THICKNESS};
use super::quickhull::Quickhull;
use crate::fit::Plane;
use crate::fit::field::Field;
use crate::fit::geometry::{Triangle, least, meetings};

/// One part is so much cheaper than several that it may leave this many tolerances filled.
const NEARLY_CONVEX: f64 = 2.5;
/// But only a dent, no deeper than this share of the model's thickness, and never a wall's window.
const DENT: f64 = 0.2;

/// The mesh within a convex cell.
struct Piece {
    triangles: Vec<Triangle>,
    /// The cuts that made the cell, which is behind them all.
    cell: Vec<Plane>,
    filled: Filled,
}

/// The air within a hull.
#[derive(Clone, Copy)]
struct Filled {
    amount: f64,
    depth: f64,
}

impl Filled {
    fn by(points: &[DVec3], field: &Field) -> Self {
        let (planes, within) = rough_hull(points, field);
        Self {
            amount: field.air_filled(&planes, within),
            depth: field.deepest_air(&planes, within),
        }
    }
}

/// At most `budget` clouds of points, whose hulls hold the triangles and the solid they enclose.
pub(super) fn decompose(
    mesh: &[Triangle],
    field: &Field,
    budget: usize,
    tolerance: f64,
) -> Vec<Vec<DVec3>> {
    if budget == 1 || is_nearly_convex(mesh.as_flattened(), field, tolerance) {
        return vec![mesh.as_flattened().to_vec()];
    }
    let pieces = split(mesh, field, 2 * budget, tolerance);
    join(
        pieces.iter().map(|piece| piece.cloud(mesh, field, tolerance)).collect(),
        field,
        budget,
        tolerance,
    )
}

fn is_nearly_convex(points: &[DVec3], field: &Field, tolerance: f64) -> bool {
    let sides = tightest_box(&Polyhedron::hull(points));
    let thickness =
        sides.chunks(2).map(|pair| pair[0].offset + pair[1].offset).fold(f64::MAX, f64::min);
    Filled::by(points, field).depth <= (NEARLY_CONVEX * tolerance).min(DENT * thickness)
}

impl Piece {
    fn new(triangles: Vec<Triangle>, cell: Vec<Plane>, field: &Field) -> Self {
        Self { filled: Filled::by(triangles.as_flattened(), field), triangles, cell }
    }

    /// The points that its hull depends on. Without the cell's corners that are in the solid, a
    /// cavity would open where several cuts meet.
    fn cloud(&self, mesh: &[Triangle], field: &Field, tolerance: f64) -> Vec<DVec3> {
        let in_cell = |p: &DVec3| self.cell.iter().all(|cut| cut.height(*p) <= 1e-6 * field.voxel);
        let buried = meetings(&self.cell).filter(in_cell).filter(|&p| field.is_solid(p, mesh));
        let mut points = extremes(self.triangles.as_flattened());
        for corner in buried {
            points.push(corner);
            // One that only touches the far wall of a hollow would fill it.
            if Filled::by(&points, field).depth > self.filled.depth.max(tolerance) + field.voxel {
                points.pop();
            }
        }
        points
    }
}

fn extremes(points: &[DVec3]) -> Vec<DVec3> {
    Quickhull::new(points, MOST_VERTICES, THICKNESS).extremes()
}

fn split(mesh: &[Triangle], field: &Field, most: usize, tolerance: f64) -> Vec<Piece> {
    let mut open = vec![Piece::new(mesh.to_vec(), Vec::new(), field)];
    let mut done = Vec::new();
    while open.len() + done.len() < most
        && let Some(worst) = least(0..open.len(), |&i| -open[i].filled.amount)
    {
        let piece = open.swap_remove(worst);
        let cut =
            (piece.filled.depth > tolerance).then(|| best_cut(&piece.triangles, field)).flatten();
        match cut.map(|cut| (cut, divide(&piece.triangles, &cut, field.voxel))) {
            Some((cut, [behind, before])) if !behind.is_empty() && !before.is_empty() => {
                for (triangles, wall) in [(behind, cut), (before, cut.flipped())] {
                    open.push(Piece::new(triangles, [&piece.cell[..], &[wall]].concat(), field));
                }
            }
            _ => done.push(piece),
        }
    }
    done.extend(open);
    done
}

fn join(clouds: Vec<Vec<DVec3>>, field: &Field, budget: usize, tolerance: f64) -> Vec<Vec<DVec3>> {
    let mut next_id = clouds.len();
    let measured = clouds.into_iter().map(|cloud| (Filled::by(&cloud, field), cloud));
    let mut clouds: BTreeMap<usize, (Filled, Vec<DVec3>)> = measured.enumerate().collect();
    let mut unions = BTreeMap::new();
    loop {
        let union = |a: usize, b: usize| [&clouds[&a].1[..], &clouds[&b].1[..]].concat();
        let pairs = clouds.keys().flat_map(|&a| clouds.range(..a).map(move |(&b, _)| (a, b)));
        let joins = pairs.map(|(a, b)| {
            (a, b, *unions.entry((a, b)).or_insert_with(|| Filled::by(&union(a, b), field)))
        });
        let allowed = joins.filter(|join| clouds.len() > budget || join.2.depth <= tolerance);
        let added = |(a, b, both): &(usize, usize, Filled)| {
            both.amount - clouds[a].0.amount - clouds[b].0.amount
        };
        let Some((a, b, both)) = least(allowed, added) else {
            return clouds.into_values().map(|(_, cloud)| cloud).collect();
        };
        let cloud = extremes(&union(a, b));
        clouds.retain(|&id, _| id != a && id != b);
        clouds.insert(next_id, (both, cloud));
        next_id += 1;
    }
}
