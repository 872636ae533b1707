//! A level's source triangles, and the questions that are asked of them.

use std::cell::Cell;

use crate::index::{Bounds, Index};
use crate::triangle::{self, Corners, EDGE_SLACK};
use crate::vector::Vector;
use crate::{Body, Point, Triangle, convex};

/// How far a body may be inside a triangle before it counts as inside the level: 1 mm.
pub const TOLERANCE: f64 = 1e-3;

/// Two-sided triangles, named by their index in the list that they came in.
///
/// Every question panics on a position that is not finite, so that none passes for clear.
#[derive(Clone, Debug)]
pub struct Soup {
    faces: Vec<Face>,
    index: Index,
}

#[derive(Clone, Debug)]
struct Face {
    corners: Corners,
    normal: Option<Vector>,
}

/// Where a ray or a sphere first meets a [`Soup`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// How far it went, in metres.
    pub distance: f64,
    /// The point met, on the triangle.
    pub point: Point,
    /// The unit normal there, toward the ray's start or the sphere's centre.
    pub normal: Point,
    /// The triangle's index. Of several at the very same distance, it is the lowest.
    pub triangle: usize,
}

impl Soup {
    /// Takes every triangle. One with no area stops bodies and spheres as a wire would, but no ray.
    pub fn new(triangles: Vec<Triangle>) -> Self {
        Self::without_slivers(triangles, 0.0)
    }

    /// Leaves out the triangles narrower than `width`. The rest keep their indices.
    pub fn without_slivers(triangles: Vec<Triangle>, width: f64) -> Self {
        let corners = triangles.into_iter().map(|triangle| triangle.map(finite));
        let faces: Vec<_> =
            corners.map(|corners| Face { corners, normal: triangle::normal(corners) }).collect();
        let kept = faces.iter().enumerate().filter(|(_, f)| triangle::width(f.corners) >= width);
        let boxes = kept.map(|(i, face)| {
            let [a, b, c] = face.corners.map(Bounds::point);
            (i, a.union(b).union(c))
        });
        Self { index: Index::new(boxes.collect()), faces }
    }

    /// How far the body is inside the triangle that it is deepest in; zero when it is clear.
    pub fn depth(&self, body: &Body, at: Point) -> f64 {
        self.deepest(body, at).map_or(0.0, |(_, depth)| depth)
    }

    /// The triangle that the body is deepest in, and the shortest move that would part them.
    pub fn deepest(&self, body: &Body, at: Point) -> Option<(usize, f64)> {
        self.nearest(body, finite(at), 0.0).map(|(triangle, distance)| (triangle, -distance))
    }

    /// How far the body is from the nearest triangle: zero if it is inside one, and infinite if
    /// there are none.
    pub fn gap(&self, body: &Body, at: Point) -> f64 {
        let mut reaches = (0..16).map(|power| 0.01 * 4f64.powi(power)).chain([f64::INFINITY]);
        let nearest = reaches.find_map(|reach| self.nearest(body, finite(at), reach));
        nearest.map_or(f64::INFINITY, |(_, distance)| distance.max(0.0))
    }

    /// Whether every triangle is at least `margin` from the body.
    pub fn is_clear(&self, body: &Body, at: Point, margin: f64) -> bool {
        let at = finite(at);
        let (around, is_clear) = (bounds(body).moved(at).grown(margin), Cell::new(true));
        self.index.visit(
            |bounds| is_clear.get() && bounds.meets(&around),
            |i| is_clear.set(self.faces[i].distance(body, at, Vector::ZERO, margin) >= margin),
        );
        is_clear.get()
    }

    /// The lowest-numbered triangle that a straight move takes the body into or through: somewhere
    /// on the way, ends included, it is over [`TOLERANCE`] inside, or its centre passes through.
    pub fn crosses(&self, body: &Body, from: Point, to: Point) -> Option<usize> {
        let (from, path) = (finite(from), finite(to) - finite(from));
        let start = bounds(body).moved(from);
        let swept = start.union(start.moved(path));
        let mut crossed = None;
        self.index.visit(
            |bounds| bounds.meets(&swept),
            |i| {
                if crossed.is_none_or(|other| i < other) && self.faces[i].stops(body, from, path) {
                    crossed = Some(i);
                }
            },
        );
        crossed
    }

    /// The triangles whose boxes come within `reach` of the box round a straight move of the body.
    pub fn around(&self, body: &Body, from: Point, to: Point, reach: f64) -> Vec<usize> {
        let [start, end] = [from, to].map(|at| bounds(body).moved(finite(at)));
        let (swept, mut found) = (start.union(end).grown(reach), Vec::new());
        self.index.visit(|bounds| bounds.meets(&swept), |i| found.push(i));
        found
    }

    /// The closest hit of a ray within `length` metres. `direction` may have any length.
    pub fn ray(&self, from: Point, direction: Point, length: f64) -> Option<Hit> {
        let (from, direction) = (finite(from), finite(direction).unit()?);
        let (triangle, distance) = self.first(from, direction, length, 0.0, |face| {
            triangle::ray(face.seen_from(from), face.normal?, direction)
        })?;
        let normal = self.faces[triangle].facing(direction).0;
        Some(Hit { distance, point: (from + direction * distance).0, normal, triangle })
    }

    /// The closest hit of a sphere whose centre starts at `from`. One that touches a triangle at
    /// the start hits at distance zero, whichever way it goes.
    pub fn sphere_cast(
        &self,
        from: Point,
        direction: Point,
        length: f64,
        radius: f64,
    ) -> Option<Hit> {
        let (from, direction) = (finite(from), finite(direction).unit()?);
        let (triangle, distance) = self.first(from, direction, length, radius, |face| {
            triangle::sphere_cast(face.seen_from(from), direction, radius)
        })?;
        let (face, centre) = (&self.faces[triangle], from + direction * distance);
        let to_contact = triangle::nearest(face.seen_from(centre));
        let normal = (-to_contact).unit().unwrap_or(face.facing(direction)).0;
        Some(Hit { distance, point: (centre + to_contact).0, normal, triangle })
    }

    /// The triangle with the least signed distance to the body, if that is under `reach`.
    fn nearest(&self, body: &Body, at: Vector, reach: f64) -> Option<(usize, f64)> {
        let around = bounds(body).moved(at).grown(reach);
        let mut best = None;
        self.index.visit(
            |bounds| bounds.meets(&around),
            |i| {
                let limit = best.map_or(reach, |(_, distance)| distance);
                let distance = self.faces[i].distance(body, at, Vector::ZERO, limit);
                if distance < limit {
                    best = Some((i, distance));
                }
            },
        );
        best
    }

    /// The triangle for which `cast` gives the least distance, if that is within `length`.
    fn first(
        &self,
        from: Vector,
        direction: Vector,
        length: f64,
        radius: f64,
        cast: impl Fn(&Face) -> Option<f64>,
    ) -> Option<(usize, f64)> {
        let best = Cell::new((length, usize::MAX));
        self.index.visit(
            |bounds| {
                bounds.grown(radius + 2.0 * EDGE_SLACK).meets_ray(from, direction, best.get().0)
            },
            |i| {
                if let Some(distance) = cast(&self.faces[i])
                    && (distance, i) < best.get()
                {
                    best.set((distance, i));
                }
            },
        );
        let (distance, triangle) = best.get();
        (triangle != usize::MAX).then_some((triangle, distance))
    }
}

impl Face {
    fn seen_from(&self, origin: Vector) -> Corners {
        self.corners.map(|corner| corner - origin)
    }

    /// The normal of the side that something going this way meets.
    fn facing(&self, direction: Vector) -> Vector {
        self.normal.map_or(-direction, |n| if n.dot(direction) > 0.0 { -n } else { n })
    }

    /// The signed distance to the volume that the body sweeps along `path`. Once it is known to be
    /// `enough` or more, any such value may be given.
    fn distance(&self, body: &Body, at: Vector, path: Vector, enough: f64) -> f64 {
        let corners = self.seen_from(at);
        let support = |way: Vector| {
            let end = if way.dot(path) > 0.0 { path } else { Vector::ZERO };
            body.support(way) + end - (-way).farthest(corners.into_iter())
        };
        // The triangle's own plane settles most cases.
        if let Some(normal) = self.normal {
            let beyond = |way: Vector| -way.dot(support(way));
            let at_least = beyond(normal).max(beyond(-normal)) - body.rounding();
            if at_least >= enough {
                return at_least;
            }
        }
        convex::distance(support, (enough + body.rounding()).max(0.0)) - body.rounding()
    }

    fn stops(&self, body: &Body, from: Vector, path: Vector) -> bool {
        let centre_passes = || {
            let corners = self.seen_from(from + body.centre());
            triangle::ray(corners, self.normal?, path.unit()?).filter(|&t| t <= path.length())
        };
        // A thin body can pass without ever being deep inside.
        body.rounding() <= TOLERANCE && centre_passes().is_some()
            || self.distance(body, from, path, -TOLERANCE) < -TOLERANCE
                && convex::falls_below(-TOLERANCE, |t| {
                    self.distance(body, from + path * t, Vector::ZERO, f64::INFINITY)
                })
    }
}

/// The box round a body, relative to its place.
fn bounds(body: &Body) -> Bounds {
    if let Body::Hull(points) = body {
        points.iter().for_each(|&point| _ = finite(point));
    }
    let side = |sign: f64| Vector([0, 1, 2].map(|i| body.support(Vector::AXES[i] * sign).0[i]));
    Bounds { min: side(-1.0), max: side(1.0) }.grown(body.rounding())
}

fn finite(point: Point) -> Vector {
    assert!(point.iter().all(|x| x.is_finite()), "{point:?} is not finite");
    Vector(point)
}
