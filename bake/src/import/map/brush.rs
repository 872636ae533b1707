//! The solid that a brush's planes enclose. Each face starts as a huge square on its plane, and
//! is cut down by every other plane.

use glam::DVec3;

/// Half the width of that square, in map units. A face that keeps much of it is unbounded.
const REACH: f64 = (1 << 24) as f64;
/// Points this near a plane are on it, and corners this near each other are one.
const TOLERANCE: f64 = 1e-5;
/// Corners are rounded to this, which undoes the cutting's own error for those on the editor's
/// grid, so that brushes which meet have the same corners.
const GRID: f64 = 1.0 / (1 << 20) as f64;

/// The surface of a brush or a patch.
pub struct Polygons {
    pub corners: Vec<DVec3>,
    /// The plane that each face lies on, and its corners, anticlockwise from outside.
    pub faces: Vec<(usize, Vec<usize>)>,
}

struct Plane {
    index: usize,
    outward: DVec3,
    distance: f64,
}

/// `None` if the planes leave it open. Planes that touch nothing give no face.
pub fn solid(planes: &[[DVec3; 3]]) -> Option<Polygons> {
    let planes = distinct_planes(planes);
    let mut solid = Polygons { corners: Vec::new(), faces: Vec::new() };
    let (mut polygon, mut scratch) = (Vec::new(), Vec::new());
    for plane in &planes {
        polygon.clear();
        polygon.extend(plane.square());
        for other in planes.iter().filter(|other| other.index != plane.index) {
            other.cut(&polygon, &mut scratch);
            std::mem::swap(&mut polygon, &mut scratch);
        }
        if polygon.iter().any(|corner| corner.length() > REACH / 2.0) {
            return None;
        }
        let mut outline: Vec<usize> = polygon.iter().map(|&corner| solid.corner(corner)).collect();
        outline.dedup();
        if outline.first() == outline.last() {
            outline.pop();
        }
        if outline.len() >= 3 {
            solid.faces.push((plane.index, outline));
        }
    }
    Some(solid)
}

/// Leaves out repeats, and triples of points that are in line.
fn distinct_planes(triples: &[[DVec3; 3]]) -> Vec<Plane> {
    let mut planes: Vec<Plane> = Vec::new();
    for (index, &[a, b, c]) in triples.iter().enumerate() {
        let Some(outward) = (a - b).cross(c - b).try_normalize() else { continue };
        let same = |known: &Plane| {
            known.outward.dot(outward) > 0.0
                && [a, b, c].iter().all(|&p| known.height(p).abs() <= TOLERANCE)
        };
        if !planes.iter().any(same) {
            planes.push(Plane { index, outward, distance: outward.dot(b) });
        }
    }
    planes
}

impl Plane {
    fn height(&self, point: DVec3) -> f64 {
        self.outward.dot(point) - self.distance
    }

    fn square(&self) -> [DVec3; 4] {
        let across = self.outward.any_orthonormal_vector();
        let along = self.outward.cross(across);
        [across + along, along - across, -across - along, across - along]
            .map(|corner| self.outward * self.distance + corner * REACH)
    }

    /// Puts the part of a convex polygon that is not outside this plane in `kept`.
    fn cut(&self, polygon: &[DVec3], kept: &mut Vec<DVec3>) {
        kept.clear();
        for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            let (start, end) = (self.height(from), self.height(to));
            if start <= TOLERANCE {
                kept.push(from);
            }
            if start.min(end) < -TOLERANCE && start.max(end) > TOLERANCE {
                kept.push(from + (to - from) * (start / (start - end)));
            }
        }
    }
}

impl Polygons {
    fn corner(&mut self, point: DVec3) -> usize {
        let known =
            self.corners.iter().position(|corner| corner.abs_diff_eq(point, 4.0 * TOLERANCE));
        known.unwrap_or_else(|| {
            self.corners.push((point / GRID).round() * GRID);
            self.corners.len() - 1
        })
    }
}
