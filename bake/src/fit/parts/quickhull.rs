//! The triangulated convex hull of a cloud of points.
//!
//! Which side of a triangle a point lies on is decided exactly, on an integer lattice, so the
//! coplanar and repeated points that real meshes are full of cannot tear the hull.

use glam::{DVec3, I64Vec3};

use crate::fit::geometry::greatest;
use crate::scene::bounds;

/// Detail below this share of a cloud's size is rounding: source files hold f32.
pub(super) const NOISE: f64 = 1e-6;
/// Lattice steps across a cloud: few enough that a cross product fits an `i64`.
const LATTICE: f64 = (1 << 30) as f64;

/// A hull, perhaps cut short by its budget of vertices.
pub(super) struct Quickhull {
    /// The cloud, thickened if it was flat.
    pub points: Vec<DVec3>,
    /// The triangles, anticlockwise from outside.
    pub facets: Vec<Facet>,
    lattice: Vec<I64Vec3>,
}

/// A triangle of the hull.
pub(super) struct Facet {
    pub corners: [usize; 3],
    pub normal: DVec3,
    exact_normal: I64Vec3,
    per_length: f64,
    /// Points not yet in the hull that this triangle answers for.
    outside: Vec<usize>,
    /// The height, in lattice steps, and the index of the furthest of those.
    furthest: (f64, usize),
}

impl Quickhull {
    /// Adds the furthest of at least one point until none is left out or `budget` are in.
    /// A cloud thinner than `thickness` is first made that thick.
    pub fn new(points: &[DVec3], budget: usize, thickness: f64) -> Self {
        let points = thicken(points, thickness);
        let [min, max] = bounds(points.iter().copied());
        let scale = LATTICE / (max - min).max_element();
        let lattice = points.iter().map(|&p| ((p - min) * scale).as_i64vec3()).collect();
        let mut hull = Self { points, lattice, facets: Vec::new() };
        hull.start();
        for _ in 4..budget {
            let (height, apex) = greatest(hull.facets.iter().map(|f| f.furthest), |f| f.0);
            if height <= NOISE * LATTICE {
                break;
            }
            hull.insert(apex);
        }
        hull
    }

    /// The hull's own corners.
    pub fn vertices(&self) -> Vec<DVec3> {
        self.gather(self.facets.iter().flat_map(|facet| facet.corners))
    }

    /// The corners and the points still left out: all that the whole cloud's hull depends on.
    pub fn extremes(&self) -> Vec<DVec3> {
        self.gather(self.facets.iter().flat_map(|f| f.corners.iter().chain(&f.outside).copied()))
    }

    fn gather(&self, indices: impl Iterator<Item = usize>) -> Vec<DVec3> {
        let mut indices: Vec<usize> = indices.collect();
        indices.sort_unstable();
        indices.dedup();
        indices.into_iter().map(|i| self.points[i]).collect()
    }

    fn start(&mut self) {
        let ([a, mut b, mut c], _) = frame(&self.points);
        let base = self.facet([a, b, c]);
        let d = greatest(0..self.points.len(), |&i| self.height(&base, i).abs());
        if self.height(&base, d) > 0.0 {
            (b, c) = (c, b);
        }
        self.facets = [[a, b, c], [a, d, b], [b, d, c], [c, d, a]].map(|t| self.facet(t)).into();
        for point in 0..self.points.len() {
            self.assign(point, 0);
        }
    }

    fn insert(&mut self, apex: usize) {
        let (mut rim, mut orphans) = (Vec::new(), Vec::new());
        for index in (0..self.facets.len()).rev() {
            if self.height(&self.facets[index], apex) > 0.0 {
                let Facet { corners: [a, b, c], outside, .. } = self.facets.swap_remove(index);
                rim.extend([(a, b), (b, c), (c, a)]);
                orphans.extend(outside);
            }
        }
        let first_new = self.facets.len();
        for &(a, b) in rim.iter().filter(|&&(a, b)| !rim.contains(&(b, a))) {
            self.facets.push(self.facet([a, b, apex]));
        }
        for point in orphans {
            self.assign(point, first_new);
        }
    }

    /// Gives a point to the triangle, from `first` on, that it is highest above.
    fn assign(&mut self, point: usize, first: usize) {
        let heights = (first..self.facets.len()).map(|i| (i, self.height(&self.facets[i], point)));
        let (index, height) = greatest(heights, |candidate| candidate.1);
        if height <= 0.0 {
            return;
        }
        // Level with one triangle, it may still be far above an older one.
        if height <= NOISE * LATTICE && first > 0 {
            return self.assign(point, 0);
        }
        let facet = &mut self.facets[index];
        facet.outside.push(point);
        if height > facet.furthest.0 {
            facet.furthest = (height, point);
        }
    }

    fn facet(&self, corners: [usize; 3]) -> Facet {
        let [a, b, c] = corners.map(|corner| self.lattice[corner]);
        let exact_normal = (b - a).cross(c - a);
        let per_length = exact_normal.as_dvec3().length_recip();
        let normal = exact_normal.as_dvec3() * per_length;
        Facet { corners, normal, exact_normal, per_length, outside: Vec::new(), furthest: (0.0, 0) }
    }

    /// In lattice steps, and of the right sign however small.
    fn height(&self, facet: &Facet, point: usize) -> f64 {
        let offset = self.lattice[point] - self.lattice[facet.corners[0]];
        let rough = facet.normal.dot(offset.as_dvec3());
        if rough.abs() > 1e-3 {
            return rough;
        }
        let term = |axis: usize| i128::from(facet.exact_normal[axis]) * i128::from(offset[axis]);
        (term(0) + term(1) + term(2)) as f64 * facet.per_length
    }
}

/// Three points far apart, and axes along the cloud's length, breadth and thickness.
pub(super) fn frame(points: &[DVec3]) -> ([usize; 3], [DVec3; 3]) {
    let furthest =
        |measure: &dyn Fn(DVec3) -> f64| greatest(0..points.len(), |&i| measure(points[i]));
    let a = furthest(&|p| p.distance_squared(points[0]));
    let b = furthest(&|p| p.distance_squared(points[a]));
    let length = points[b] - points[a];
    let along = length.normalize_or(DVec3::X);
    let c = furthest(&|p| along.cross(p - points[a]).length_squared());
    let normal = along.cross(points[c] - points[a]);
    let on_a_line = normal.length() <= 1e-9 * length.length();
    let normal = if on_a_line { along.any_orthonormal_vector() } else { normal.normalize() };
    ([a, b, c], [along, normal.cross(along), normal])
}

fn thicken(points: &[DVec3], thickness: f64) -> Vec<DVec3> {
    let ([a, b, _], axes) = frame(points);
    let thickness = thickness.max(100.0 * NOISE * points[a].distance(points[b]));
    let mut points = points.to_vec();
    for axis in axes {
        let [low, high] = crate::fit::geometry::span(&points, axis);
        // The margin keeps a cloud that was thickened once from being thickened again.
        if high - low < 0.5 * thickness {
            let push = axis * (thickness - (high - low)) / 2.0;
            points = points.iter().flat_map(|&p| [p - push, p + push]).collect();
        }
    }
    points
}
