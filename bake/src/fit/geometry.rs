//! Small geometric helpers that the fitting stages share.

use glam::DVec3;

use super::Plane;

pub(crate) type Triangle = [DVec3; 3];

impl Plane {
    pub(super) fn new(normal: DVec3, offset: f64) -> Self {
        Self { normal: normal.into(), offset }
    }

    /// The plane facing along `normal` that has all of `points` just behind it.
    pub(super) fn supporting(normal: DVec3, points: &[DVec3]) -> Self {
        Self::new(normal, span(points, normal)[1])
    }

    pub(super) fn direction(&self) -> DVec3 {
        self.normal.into()
    }

    pub(super) fn height(&self, point: DVec3) -> f64 {
        self.distance(point.into())
    }

    pub(super) fn flipped(&self) -> Self {
        Self::new(-self.direction(), -self.offset)
    }
}

/// The first of the items, of which there is at least one, with the greatest measure.
pub(super) fn greatest<T>(items: impl IntoIterator<Item = T>, measure: impl Fn(&T) -> f64) -> T {
    least(items, |item| -measure(item)).expect("there is at least one item")
}

/// The first of the items with the least measure.
pub(super) fn least<T>(
    items: impl IntoIterator<Item = T>,
    measure: impl Fn(&T) -> f64,
) -> Option<T> {
    let measured = items.into_iter().map(|item| (measure(&item), item));
    measured.reduce(|best, next| if next.0 < best.0 { next } else { best }).map(|best| best.1)
}

/// The least and greatest extent of some points along an axis.
pub(super) fn span(points: &[DVec3], axis: DVec3) -> [f64; 2] {
    let empty = [f64::INFINITY, f64::NEG_INFINITY];
    points.iter().map(|p| p.dot(axis)).fold(empty, |[low, high], d| [low.min(d), high.max(d)])
}

pub(super) fn mean(points: &[DVec3]) -> DVec3 {
    points.iter().sum::<DVec3>() / points.len() as f64
}

/// A triangle's normal, as long as its area.
pub(crate) fn area_vector([a, b, c]: Triangle) -> DVec3 {
    (b - a).cross(c - a) / 2.0
}

/// The point on three planes, unless they nearly share a line.
pub(super) fn meet([p, q, r]: [&Plane; 3]) -> Option<DVec3> {
    let [a, b, c] = [p, q, r].map(Plane::direction);
    let volume = a.dot(b.cross(c));
    let sum = b.cross(c) * p.offset + c.cross(a) * q.offset + a.cross(b) * r.offset;
    (volume.abs() > 1e-7).then(|| sum / volume)
}

/// The points where three of the planes meet.
pub(super) fn meetings(planes: &[Plane]) -> impl Iterator<Item = DVec3> {
    let pairs = (0..planes.len()).flat_map(|i| (0..i).map(move |j| (i, j)));
    pairs.flat_map(move |(i, j)| (0..j).filter_map(move |k| meet([i, j, k].map(|n| &planes[n]))))
}

/// Visits points of a triangle, in rows along its longest edge, at most `spacing` apart.
pub(super) fn sample(triangle: Triangle, spacing: f64, mut visit: impl FnMut(DVec3)) {
    let [a, b, apex] = longest_edge_first(triangle).map(|corner| triangle[corner]);
    let steps = |length: f64| (length / spacing).ceil().max(1.0) as u32;
    let rows = steps(apex.distance(closest_on_segment(apex, a, b)));
    for row in 0..=rows {
        let [from, to] = [a, b].map(|end| end.lerp(apex, f64::from(row) / f64::from(rows)));
        let count = steps(from.distance(to));
        (0..=count).for_each(|i| visit(from.lerp(to, f64::from(i) / f64::from(count))));
    }
}

/// The order of the corners that starts with the longest edge.
pub(super) fn longest_edge_first(triangle: Triangle) -> [usize; 3] {
    greatest([[0, 1, 2], [1, 2, 0], [2, 0, 1]], |&[a, b, _]| {
        triangle[a].distance_squared(triangle[b])
    })
}

pub(super) fn closest_on_segment(point: DVec3, a: DVec3, b: DVec3) -> DVec3 {
    let share = (point - a).dot(b - a) / a.distance_squared(b).max(f64::MIN_POSITIVE);
    a.lerp(b, share.clamp(0.0, 1.0))
}

pub(crate) fn distance_to_triangle(point: DVec3, [a, b, c]: Triangle) -> f64 {
    let normal = area_vector([a, b, c]);
    let edges = [(a, b), (b, c), (c, a)];
    if edges.iter().all(|&(from, to)| (to - from).cross(point - from).dot(normal) > 0.0) {
        return (point - a).dot(normal).abs() / normal.length();
    }
    let to_edge = |(from, to)| point.distance(closest_on_segment(point, from, to));
    edges.map(to_edge).into_iter().fold(f64::INFINITY, f64::min)
}

/// Whether the ray from `origin` meets either side of a triangle.
pub(super) fn ray_meets(origin: DVec3, direction: DVec3, triangle: Triangle) -> bool {
    let [a, b, c] = triangle.map(|corner| corner - origin);
    let winding = a.dot(b.cross(c));
    [a.cross(b), b.cross(c), c.cross(a)].iter().all(|side| side.dot(direction) * winding > 0.0)
}

/// `count` directions spread evenly over the sphere, on a Fibonacci spiral.
pub(super) fn directions(count: usize) -> impl Iterator<Item = DVec3> {
    (0..count).map(move |i| {
        let y = 1.0 - (2 * i + 1) as f64 / count as f64;
        let (sin, cos) = libm::sincos(i as f64 * std::f64::consts::PI * (3.0 - 5f64.sqrt()));
        let ring = (1.0 - y * y).sqrt();
        DVec3::new(ring * cos, y, ring * sin)
    })
}

/// A sphere, for working with.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ball {
    pub centre: DVec3,
    pub radius: f64,
}

impl Ball {
    /// The radius that a sphere at `centre` needs to hold this one.
    pub fn reach_from(&self, centre: DVec3) -> f64 {
        self.centre.distance(centre) + self.radius
    }

    /// Nearly the least ball around at least one other.
    pub fn around(balls: &[Ball]) -> Ball {
        let mut centre = balls[0].centre;
        let mut best = Ball { centre, radius: f64::INFINITY };
        for step in 2..400 {
            let furthest = greatest(balls, |ball| ball.reach_from(centre));
            if furthest.reach_from(centre) < best.radius {
                best = Ball { centre, radius: furthest.reach_from(centre) };
            }
            centre = centre.lerp(furthest.centre, 1.0 / f64::from(step));
        }
        best
    }
}
