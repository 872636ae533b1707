//! A triangle against a point, a ray and a moving sphere. The point, or the start of the cast, is
//! the origin, and directions have unit length.

use crate::vector::Vector;

pub(crate) type Corners = [Vector; 3];

/// A ray this near an edge hits, so that none slips between two triangles that share it.
pub(crate) const EDGE_SLACK: f64 = 1e-9;

/// The unit normal of the front, or none if the triangle has no area.
pub(crate) fn normal(corners: Corners) -> Option<Vector> {
    let (along, side) = frame(corners)?;
    // A plain cross product of two long edges would tilt a sliver along its length.
    (side.square() > EDGE_SLACK * EDGE_SLACK).then(|| along.cross(side).unit())?
}

/// The triangle's height over its longest edge.
pub(crate) fn width(corners: Corners) -> f64 {
    frame(corners).map_or(0.0, |(_, side)| side.length())
}

/// The direction of the longest edge, and the way from that edge's line to the third corner.
fn frame([a, b, c]: Corners) -> Option<(Vector, Vector)> {
    let longer = |p: (Vector, Vector), q: (Vector, Vector)| {
        if q.0.square() > p.0.square() { q } else { p }
    };
    let (edge, other) = longer(longer((b - a, c - a), (c - b, a - b)), (a - c, b - c));
    let along = edge.unit()?;
    Some((along, other.across(along)))
}

fn edges([a, b, c]: Corners) -> [(Vector, Vector); 3] {
    [(a, b), (b, c), (c, a)]
}

/// Whether `point` lies straight above or below the face.
fn is_over(corners: Corners, normal: Vector, point: Vector) -> bool {
    edges(corners).iter().all(|&(a, b)| (b - a).cross(point - a).dot(normal) >= 0.0)
}

/// The point of a segment nearest the origin.
pub(crate) fn nearest_on_segment(a: Vector, b: Vector) -> Vector {
    let edge = b - a;
    match -a.dot(edge) {
        along if along <= 0.0 => a,
        along if along >= edge.square() => b,
        along => a + edge * (along / edge.square()),
    }
}

/// The point of a triangle nearest the origin.
pub(crate) fn nearest(corners: Corners) -> Vector {
    if let Some(normal) = normal(corners)
        && is_over(corners, normal, Vector::ZERO)
    {
        return normal * normal.dot(corners[0]);
    }
    let [a, b, c] = edges(corners).map(|(a, b)| nearest_on_segment(a, b));
    let nearer = |p: Vector, q: Vector| if q.square() < p.square() { q } else { p };
    nearer(nearer(a, b), c)
}

/// How far a ray goes to meet either side of the triangle. One in its plane misses.
pub(crate) fn ray(corners: Corners, normal: Vector, direction: Vector) -> Option<f64> {
    let distance = normal.dot(corners[0]) / normal.dot(direction);
    let meets = || nearest(corners.map(|c| c - direction * distance)).length() <= EDGE_SLACK;
    (distance.is_finite() && distance >= 0.0 && meets()).then_some(distance)
}

/// How far a sphere goes to touch the triangle: zero if it does already.
pub(crate) fn sphere_cast(corners: Corners, direction: Vector, radius: f64) -> Option<f64> {
    if nearest(corners).length() <= radius {
        return Some(0.0);
    }
    let face = normal(corners).and_then(|normal| {
        let toward = normal * radius.copysign(-normal.dot(corners[0]));
        ray(corners.map(|corner| corner + toward), normal, direction)
    });
    let edges = edges(corners).map(|(a, b)| {
        let axis = (b - a).unit()?;
        let distance = enter_ball(a.across(axis), direction.across(axis), radius)?;
        let along = (direction * distance - a).dot(axis);
        (0.0..=(b - a).length()).contains(&along).then_some(distance)
    });
    let points = corners.map(|corner| enter_ball(corner, direction, radius));
    edges.into_iter().chain(points).chain([face]).flatten().reduce(f64::min)
}

/// When a point that leaves the origin with `velocity` enters a ball.
fn enter_ball(centre: Vector, velocity: Vector, radius: f64) -> Option<f64> {
    let heading = velocity.unit()?;
    let half_chord_squared = radius * radius - centre.across(heading).square();
    (half_chord_squared >= 0.0)
        .then(|| (centre.dot(heading) - half_chord_squared.sqrt()) / velocity.length())
        .filter(|&time| time >= 0.0)
}
