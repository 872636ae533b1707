//! Brings a hull within its budget of vertices without letting anything out of it.
//!
//! An edge is replaced by one vertex on or before every face that met its ends, so the hull only
//! grows. The edge that adds least goes first.

use std::collections::BTreeMap;

use glam::DVec3;

use super::layers::tightest_box;
use super::polyhedron::{Polygon, Polyhedron, size};
use super::quickhull::NOISE;
use crate::fit::geometry::{closest_on_segment, least, meetings};
use crate::fit::{Plane, ellipsoid};

/// A spike adds next to no volume, so its length cubed counts too, this many times.
const SPIKE_COST: f64 = 4.0;
/// How many of the last collapses are tried in several orders.
const RETRIED: usize = 16;

/// The vertex that would replace an edge.
#[derive(Clone, Copy)]
struct Collapse {
    vertex: DVec3,
    cost: f64,
}

/// The bits of an edge's ends and of the areas of the faces about it. Most collapses leave it alone.
type Neighbourhood = ([[u64; 3]; 2], Vec<u32>);

/// What is kept from one collapse to the next.
struct Reducer {
    /// The planes of the hull before any.
    exact: Vec<Plane>,
    slop: f64,
    known: BTreeMap<Neighbourhood, Option<Collapse>>,
    /// The state of a seeded generator that varies the order.
    shuffle: u64,
}

/// A hull around `points` with at most `budget` vertices, which is 8 or more.
///
/// On a regular shape many edges cost the same, and which of them go decides how tight an ellipsoid
/// fits. So the best of `tries` orders is kept.
pub(super) fn hull_within(points: &[DVec3], budget: usize, tries: usize) -> Polyhedron {
    let mut hull = Polyhedron::hull(points);
    if hull.vertices.len() > budget {
        let boxed = Polyhedron::hull(&meetings(&tightest_box(&hull)).collect::<Vec<_>>());
        let mut reducer = Reducer::new(&hull);
        let nearly = reducer.reduce(hull, budget + RETRIED, 0.0);
        let tried = (0..tries).filter_map(|attempt| {
            reducer.reduce(nearly.clone()?, budget, if attempt == 0 { 0.0 } else { 2.0 })
        });
        hull = least(tried, bulk).filter(|best| best.volume() < boxed.volume()).unwrap_or(boxed);
    }
    hull.grow_to_hold(points);
    hull
}

/// A length that grows with a hull's volume and with its ellipsoid.
fn bulk(hull: &Polyhedron) -> f64 {
    libm::cbrt(hull.volume()) + ellipsoid::outer(&hull.vertices).radii.iter().sum::<f64>()
}

impl Reducer {
    fn new(hull: &Polyhedron) -> Self {
        let exact = hull.faces.iter().map(|face| face.plane).collect();
        Self { exact, slop: NOISE * size(&hull.vertices), known: BTreeMap::new(), shuffle: 1 }
    }

    /// Collapses the cheapest edges, with each cost raised at random by up to `jitter` times itself.
    fn reduce(&mut self, mut hull: Polyhedron, budget: usize, jitter: f64) -> Option<Polyhedron> {
        for _ in 0..hull.vertices.len() {
            if hull.vertices.len() <= budget {
                return Some(hull);
            }
            let collapses = edges(&hull).into_iter().filter_map(|(ends, ring)| {
                let Collapse { vertex, cost } =
                    self.collapse(ends.map(|end| hull.vertices[end]), &ring)?;
                self.shuffle = self.shuffle.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                Some((ends, vertex, cost * (1.0 + jitter * self.shuffle as f64 / u64::MAX as f64)))
            });
            let ([a, b], vertex, _) = least(collapses, |collapse| collapse.2)?;
            hull.vertices[a] = vertex;
            hull.vertices.remove(b);
            hull = Polyhedron::hull(&hull.vertices);
        }
        None
    }

    /// The best vertex lies where three of the faces' planes meet, if there is one at all.
    fn collapse(&mut self, ends: [DVec3; 2], ring: &[&Polygon]) -> Option<Collapse> {
        let mut areas: Vec<u32> = ring.iter().map(|face| (face.area as f32).to_bits()).collect();
        areas.sort_unstable();
        let key = (ends.map(|end| end.to_array().map(f64::to_bits)), areas);
        *self.known.entry(key).or_insert_with(|| {
            let planes: Vec<Plane> = ring.iter().map(|face| face.plane).collect();
            let allowed = meetings(&planes)
                .filter(|&p| planes.iter().all(|plane| plane.height(p) >= -self.slop));
            let priced = allowed.map(|vertex| {
                let volume: f64 =
                    ring.iter().map(|face| face.plane.height(vertex) * face.area / 3.0).sum();
                // From the exact hull as well, or many small steps would build a spike.
                let step = vertex.distance(closest_on_segment(vertex, ends[0], ends[1]));
                let spike =
                    self.exact.iter().map(|plane| plane.height(vertex)).fold(step, f64::max);
                Collapse { vertex, cost: volume + SPIKE_COST * spike * spike * spike }
            });
            least(priced, |collapse| collapse.cost)
        })
    }
}

/// Each edge, with the faces at either end of it.
fn edges(hull: &Polyhedron) -> Vec<([usize; 2], Vec<&Polygon>)> {
    let mut faces_at = vec![Vec::new(); hull.vertices.len()];
    for face in &hull.faces {
        face.corners.iter().for_each(|&corner| faces_at[corner].push(face));
    }
    let mut edges = Vec::new();
    for Polygon { corners, .. } in &hull.faces {
        for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)).filter(|(a, b)| a < b) {
            let only_at_b = faces_at[b].iter().filter(|face| !face.corners.contains(&a));
            edges.push(([a, b], faces_at[a].iter().chain(only_at_b).copied().collect()));
        }
    }
    edges
}
