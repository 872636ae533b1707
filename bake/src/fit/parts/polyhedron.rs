//! A convex hull with flat faces, and no vertex that is not a corner.

use std::collections::BTreeMap;

use glam::DVec3;

use super::quickhull::{NOISE, Quickhull};
use crate::fit::Plane;
use crate::fit::geometry::{area_vector, mean};
use crate::scene::bounds;

/// The most vertices worth finding: every part is then reduced to far fewer.
pub(super) const MOST_VERTICES: usize = 200;
/// The thickness given to flat things, in metres. Well above the steps of Q16.16.
pub(super) const THICKNESS: f64 = 0.001;

/// A convex polyhedron.
#[derive(Clone)]
pub(super) struct Polyhedron {
    pub vertices: Vec<DVec3>,
    pub faces: Vec<Polygon>,
}

/// One of its faces.
#[derive(Clone)]
pub(super) struct Polygon {
    /// Anticlockwise from outside.
    pub corners: Vec<usize>,
    pub plane: Plane,
    pub area: f64,
}

impl Polyhedron {
    /// The hull of at least one point. A very round cloud is left poking out of it a little.
    pub fn hull(points: &[DVec3]) -> Self {
        let mut hull = Quickhull::new(points, MOST_VERTICES, THICKNESS);
        loop {
            let outlines = outlines(&hull);
            let mut faces_at = vec![0; hull.points.len()];
            outlines.iter().flatten().for_each(|&corner| faces_at[corner] += 1);
            let corners: Vec<usize> = (0..faces_at.len()).filter(|&i| faces_at[i] >= 3).collect();
            let vertices: Vec<DVec3> = corners.iter().map(|&i| hull.points[i]).collect();
            if faces_at.iter().all(|&count| count == 0 || count >= 3) {
                let renumber = |i: &usize| corners.partition_point(|corner| corner < i);
                let face = |outline: &Vec<usize>| {
                    Polygon::new(outline.iter().map(renumber).collect(), &vertices)
                };
                return Self { faces: outlines.iter().map(face).collect(), vertices };
            }
            // A point in the middle of an edge got in. Each round has fewer points.
            hull = Quickhull::new(&vertices, MOST_VERTICES, f64::MIN_POSITIVE);
        }
    }

    pub fn volume(&self) -> f64 {
        self.faces.iter().map(|face| -face.plane.height(self.vertices[0]) * face.area / 3.0).sum()
    }

    /// Swells about its middle until it holds `points`.
    pub fn grow_to_hold(&mut self, points: &[DVec3]) {
        let middle = mean(&self.vertices);
        let needed = |face: &Polygon| {
            let support = Plane::supporting(face.plane.direction(), points);
            support.height(middle) / face.plane.height(middle)
        };
        let scale = self.faces.iter().map(needed).fold(1.0, f64::max);
        // Less is rounding, for which a hull's own corners should not move.
        if self.overhang(points) > 4.0 * NOISE * size(&self.vertices) {
            self.vertices.iter_mut().for_each(|p| *p = middle + (*p - middle) * scale);
        }
        let held = [points, &self.vertices].concat();
        for face in &mut self.faces {
            face.plane = Plane::supporting(face.plane.direction(), &held);
        }
    }

    fn overhang(&self, points: &[DVec3]) -> f64 {
        let heights =
            self.faces.iter().flat_map(|face| points.iter().map(|&p| face.plane.height(p)));
        heights.fold(0.0, f64::max)
    }
}

impl Polygon {
    fn new(corners: Vec<usize>, vertices: &[DVec3]) -> Self {
        let fan = corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]]);
        let sum: DVec3 = fan.map(|triangle| area_vector(triangle.map(|i| vertices[i]))).sum();
        let plane = Plane::supporting(sum.normalize_or(DVec3::Y), vertices);
        Self { corners, plane, area: sum.length() }
    }
}

/// The diagonal of the box around some points.
pub(super) fn size(points: &[DVec3]) -> f64 {
    let [min, max] = bounds(points.iter().copied());
    min.distance(max)
}

/// Joins coplanar triangles into polygons. Each grows from its largest triangle, whose plane is
/// the most certain, and stays a disc.
fn outlines(hull: &Quickhull) -> Vec<Vec<usize>> {
    let flatness = NOISE * size(&hull.points);
    let mut across = BTreeMap::new();
    for (index, facet) in hull.facets.iter().enumerate() {
        let [a, b, c] = facet.corners;
        across.extend([((b, a), (index, c)), ((c, b), (index, a)), ((a, c), (index, b))]);
    }
    let area = |i: usize| area_vector(hull.facets[i].corners.map(|c| hull.points[c])).length();
    let mut seeds: Vec<usize> = (0..hull.facets.len()).collect();
    seeds.sort_by(|&a, &b| area(b).total_cmp(&area(a)));

    let mut taken = vec![false; seeds.len()];
    let mut outlines = Vec::new();
    for seed in seeds {
        if std::mem::replace(&mut taken[seed], true) {
            continue;
        }
        let mut outline = hull.facets[seed].corners.to_vec();
        let (origin, normal) = (hull.points[outline[0]], hull.facets[seed].normal);
        // Looks across the first edge, turning the outline until a whole lap adds nothing.
        let mut idle = 0;
        while idle < outline.len() {
            let (facet, apex) = across[&(outline[0], outline[1])];
            let fills_notch = apex == outline[2];
            let level = (hull.points[apex] - origin).dot(normal).abs() <= flatness;
            if !taken[facet] && level && (fills_notch || !outline.contains(&apex)) {
                if fills_notch {
                    outline.remove(1);
                } else {
                    outline.insert(1, apex);
                }
                (taken[facet], idle) = (true, 0);
            } else {
                outline.rotate_left(1);
                idle += 1;
            }
        }
        outlines.push(outline);
    }
    outlines
}
