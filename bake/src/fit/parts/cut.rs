//! Chooses the plane that best divides a concave piece of mesh, and divides it.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec3;

use super::layers::tightest_box;
use super::polyhedron::Polyhedron;
use super::quickhull::{NOISE, Quickhull};
use crate::fit::Plane;
use crate::fit::field::Field;
use crate::fit::geometry::{Triangle, area_vector, least, span};
use crate::scene::bounds;

/// The search sees a piece simplified to at most this many triangles.
const SEARCH_TRIANGLES: usize = 1000;
/// It judges hulls by this many of their vertices.
const SEARCH_VERTICES: usize = 40;
/// How many planes of the mesh's own faces it tries.
const FACE_PLANES: usize = 8;
/// How many of the best cuts it follows with a second.
const FOLLOWED: usize = 5;
/// How much the air left by the first cut counts, beside that left by the second.
const FIRST_CUT_WEIGHT: f64 = 0.3;
/// Axes whose cosine is this or more count as one.
const PARALLEL: f64 = 0.98;
/// How much wider each grid of the simplification is than the last.
const COARSER: f64 = 1.3;
/// Where it tries cuts along each axis.
const SHARES: [f64; 7] = [0.5, 0.125, 0.25, 0.375, 0.625, 0.75, 0.875];

/// The plane whose two sides, each cut once more, fill the least air.
///
/// One cut alone says too little: the halves of a cup fill it as much as the whole did.
pub(super) fn best_cut(triangles: &[Triangle], field: &Field) -> Option<Plane> {
    let triangles = simplified(triangles, field.voxel / 2.0);
    let points = distinct_corners(&triangles);
    let axes = axes(&points);
    let mut planes = face_planes(&triangles, &points, field.voxel);
    planes.extend(axes.iter().flat_map(|&axis| SHARES.map(|share| across(&points, axis, share))));

    let mut priced: Vec<(f64, Plane)> = planes
        .into_iter()
        .filter_map(|plane| Some((price(&triangles, &plane, field)?, plane)))
        .collect();
    priced.sort_by(|a, b| a.0.total_cmp(&b.0));
    let middles: Vec<Plane> = axes.iter().map(|&axis| across(&points, axis, 0.5)).collect();
    let followed =
        priced.iter().enumerate().filter(|(i, cut)| *i < FOLLOWED || middles.contains(&cut.1));
    let outlook = |(_, (now, plane)): &(usize, &(f64, Plane))| {
        let sides = divide(&triangles, plane, field.voxel);
        FIRST_CUT_WEIGHT * now
            + sides.iter().map(|side| after_one_cut(side, &axes, field)).sum::<f64>()
    };
    least(followed, outlook).map(|(_, cut)| cut.1)
}

/// The pieces of the triangles behind and before a plane. Those that lie in it go behind.
pub(super) fn divide(triangles: &[Triangle], plane: &Plane, voxel: f64) -> [Vec<Triangle>; 2] {
    let slop = 32.0 * NOISE * voxel;
    let mut sides = [Vec::new(), Vec::new()];
    for &triangle in triangles {
        let heights =
            triangle.map(|p| plane.height(p)).map(|h| if h.abs() <= slop { 0.0 } else { h });
        if heights.iter().all(|&height| height <= 0.0) {
            sides[0].push(triangle);
        } else if heights.iter().all(|&height| height >= 0.0) {
            sides[1].push(triangle);
        } else {
            clip(triangle, heights, &mut sides[0]);
            clip(triangle, heights.map(|height| -height), &mut sides[1]);
        }
    }
    sides
}

/// Adds the part of a triangle whose height is not above zero.
fn clip(triangle: Triangle, heights: [f64; 3], kept: &mut Vec<Triangle>) {
    let mut outline = Vec::with_capacity(4);
    for (i, j) in [(0, 1), (1, 2), (2, 0)] {
        if heights[i] <= 0.0 {
            outline.push(triangle[i]);
        }
        if heights[i] * heights[j] < 0.0 {
            outline.push(triangle[i].lerp(triangle[j], heights[i] / (heights[i] - heights[j])));
        }
    }
    kept.extend(outline[1..].windows(2).map(|pair| [outline[0], pair[0], pair[1]]));
}

/// The planes and the bounding box of nearly the hull of some points, at least a voxel thick.
pub(super) fn rough_hull(points: &[DVec3], field: &Field) -> (Vec<Plane>, [DVec3; 2]) {
    let hull = Quickhull::new(points, SEARCH_VERTICES, field.voxel);
    let plane = |normal: DVec3, corner: usize| Plane::new(normal, normal.dot(hull.points[corner]));
    let planes = hull.facets.iter().map(|facet| plane(facet.normal, facet.corners[0])).collect();
    (planes, bounds(hull.vertices()))
}

fn air_filled(triangles: &[Triangle], field: &Field) -> f64 {
    let (planes, within) = rough_hull(&distinct_corners(triangles), field);
    field.air_filled(&planes, within)
}

/// The air that the two sides of a plane fill, unless one is empty.
fn price(triangles: &[Triangle], plane: &Plane, field: &Field) -> Option<f64> {
    let sides = divide(triangles, plane, field.voxel);
    let divided = sides.iter().all(|side| !side.is_empty());
    divided.then(|| sides.iter().map(|side| air_filled(side, field)).sum())
}

fn after_one_cut(triangles: &[Triangle], axes: &[DVec3], field: &Field) -> f64 {
    let whole = air_filled(triangles, field);
    let cuts = axes.iter().map(|&axis| across(triangles.as_flattened(), axis, 0.5));
    cuts.filter_map(|plane| price(triangles, &plane, field)).fold(whole, f64::min)
}

/// The model's axes, and those of the piece's own box where they differ.
fn axes(points: &[DVec3]) -> Vec<DVec3> {
    let sides = tightest_box(&Polyhedron::hull(points));
    let own = sides.iter().step_by(2).map(Plane::direction);
    DVec3::AXES.into_iter().chain(own.filter(|axis| axis.abs().max_element() < PARALLEL)).collect()
}

/// A plane about `share` of the way along an axis: through a vertex if one is near, for that is
/// where shapes change.
fn across(points: &[DVec3], axis: DVec3, share: f64) -> Plane {
    let [low, high] = span(points, axis);
    let wanted = low + (high - low) * share;
    let near =
        points.iter().map(|p| p.dot(axis)).filter(|d| (d - wanted).abs() < (high - low) / 16.0);
    Plane::new(axis, least(near, |d| (d - wanted).abs()).unwrap_or(wanted))
}

/// The planes with the most face in them that pass through the piece. Each comes both ways round,
/// since winding does not say which side those faces belong with.
fn face_planes(triangles: &[Triangle], points: &[DVec3], voxel: f64) -> Vec<Plane> {
    let mut areas = BTreeMap::new();
    for &triangle in triangles {
        let vector = area_vector(triangle);
        if let Some(normal) = vector.try_normalize() {
            let plane = Plane::new(normal, normal.dot(triangle[0]));
            let key = (
                (normal * 200.0).round().as_ivec3().to_array(),
                (plane.offset / voxel * 8.0).round() as i64,
            );
            areas.entry(key).or_insert((0.0, plane)).0 += vector.length();
        }
    }
    let mut planes: Vec<(f64, Plane)> = areas.into_values().collect();
    planes.sort_by(|a, b| b.0.total_cmp(&a.0));
    let passes_through = |plane: &Plane| {
        let [low, high] = span(points, plane.direction());
        low + voxel < plane.offset && plane.offset < high - voxel
    };
    let largest = planes.into_iter().map(|entry| entry.1).filter(passes_through).take(FACE_PLANES);
    largest.flat_map(|plane| [plane, plane.flipped()]).collect()
}

/// The corners without most of their repeats, which a small table of recent ones catches.
fn distinct_corners(triangles: &[Triangle]) -> Vec<DVec3> {
    let mut recent = [DVec3::NAN; 512];
    let is_new = |p: &DVec3| {
        let mixed = p.x.to_bits() ^ p.y.to_bits().rotate_left(21) ^ p.z.to_bits().rotate_left(42);
        let slot = mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 55;
        std::mem::replace(&mut recent[slot as usize], *p) != *p
    };
    triangles.iter().flatten().copied().filter(is_new).collect()
}

/// Welds corners on ever coarser grids until few enough triangles are left.
fn simplified(triangles: &[Triangle], mut cell: f64) -> Vec<Triangle> {
    let mut triangles = triangles.to_vec();
    while triangles.len() > SEARCH_TRIANGLES {
        let (mut welded, mut seen) = (BTreeMap::new(), BTreeSet::new());
        triangles.retain_mut(|triangle| {
            let mut keys = triangle.map(|p| (p / cell).floor().as_i64vec3().to_array());
            for (corner, key) in triangle.iter_mut().zip(keys) {
                *corner = *welded.entry(key).or_insert(*corner);
            }
            keys.sort_unstable();
            seen.insert(keys)
        });
        cell *= COARSER;
    }
    triangles
}
