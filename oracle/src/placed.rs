//! One body against another.

use crate::vector::Vector;
use crate::{Body, Point, convex};

/// A body at a place.
#[derive(Clone, Copy, Debug)]
pub struct Placed<'a> {
    /// What it is.
    pub body: &'a Body,
    /// Its place, in that body's sense.
    pub at: Point,
}

impl Placed<'_> {
    /// How far it lies beyond another body in a direction of unit length. That is their gap if the
    /// direction is their true normal, and less for any other.
    pub fn gap_along(&self, other: &Placed<'_>, normal: Point) -> f64 {
        self.support(other, -Vector(normal)).dot(Vector(normal)) - self.rounding(other)
    }

    /// The signed distance from another body to the volume that this one sweeps along `path`. Once
    /// it is known to be `enough` or more, any such value may be given.
    pub fn gap(&self, path: Point, other: &Placed<'_>, enough: f64) -> f64 {
        let (path, rounding) = (Vector(path), self.rounding(other));
        let support = |way: Vector| {
            self.support(other, way) + if way.dot(path) > 0.0 { path } else { Vector::ZERO }
        };
        let apart = Vector(self.at) + self.body.centre() - Vector(other.at) - other.body.centre();
        let ways = Vector::AXES.into_iter().flat_map(|axis| [axis, -axis]).chain(apart.unit());
        let mut at_least = ways.map(|way| support(-way).dot(way) - rounding);
        at_least
            .find(|&gap| gap >= enough)
            .unwrap_or_else(|| convex::distance(support, (enough + rounding).max(0.0)) - rounding)
    }

    /// Whether it is over `depth` inside another body anywhere along `path`, ends included.
    pub fn enters(&self, path: Point, other: &Placed<'_>, depth: f64) -> bool {
        let gap_at = |t: f64| {
            let at = (Vector(self.at) + Vector(path) * t).0;
            Self { at, ..*self }.gap([0.0; 3], other, f64::INFINITY)
        };
        self.gap(path, other, -depth) < -depth
            && (path == [0.0; 3] || convex::falls_below(-depth, gap_at))
    }

    /// The farthest point toward `way` of the Minkowski difference of the two cores.
    fn support(&self, other: &Placed<'_>, way: Vector) -> Vector {
        Vector(self.at) - Vector(other.at) + self.body.support(way) - other.body.support(-way)
    }

    fn rounding(&self, other: &Placed<'_>) -> f64 {
        self.body.rounding() + other.body.rounding()
    }
}

#[cfg(test)]
mod tests {
    use super::{Body, Placed};

    #[test]
    fn a_ball_and_a_post_are_as_far_apart_as_their_axes_less_their_radii() {
        let (ball, post) =
            (Body::Sphere { radius: 0.5 }, Body::Cylinder { radius: 1.0, height: 4.0 });
        let ball = Placed { body: &ball, at: [3.0, 1.0, 4.0] };
        let post = Placed { body: &post, at: [0.0; 3] };
        let gaps = [
            (ball.gap([0.0; 3], &post, f64::INFINITY), 3.5),
            (ball.gap([-9.0, 0.0, 0.0], &post, f64::INFINITY), 2.5),
            (ball.gap_along(&post, [0.6, 0.0, 0.8]), 3.5),
            (ball.gap_along(&post, [1.0, 0.0, 0.0]), 1.5),
        ];
        assert!(gaps.iter().all(|(found, right)| (found - right).abs() < 1e-6), "{gaps:?}");
        let enters =
            |depth| ball.enters([0.0, 0.0, -9.0], &Placed { at: [1.6, 0.0, 0.0], ..post }, depth);
        assert!(enters(0.09) && !enters(0.11));
    }
}
