//! Whether two round shapes overlap, in plain floats. It speaks only when rounding can't have
//! misled it, so it changes no result, and fixed point does without it.
//!
//! It keeps a triangle of the shapes' difference that faces the origin, starting from the centre.
//! The farthest point beyond it either closes a tetrahedron around the origin, or takes the place
//! of a corner.

use bytemuck::cast;

use super::search::LEANING_ITERATIONS;
use crate::math::{Arithmetic, MinMax, Vec3};
use crate::shape::convex::Convex;

/// It gives up after this many points, which it does for about one pair in two hundred.
const MAX_ITERATIONS: usize = 8;
/// The sign of a volume is sure if it is over this share of the cube of the shapes' bounds.
const LEAST_VOLUME: f32 = 1e-5;

type Vector = Vec3<f32>;

/// Whether two shapes overlap, if floats can tell.
///
/// Each centre must lie within its shape. They are apart only if the gap is over `margin`.
pub fn guess_overlap<S: Arithmetic>(
    a: &Convex<'_, S>,
    b: &Convex<'_, S>,
    margin: i32,
) -> Option<bool> {
    let length = |raw: i32| -> f32 { cast(S::from_raw(raw)) };
    let (clear, size) = (length(a.radius + b.radius + margin), length(a.bound + b.bound));
    let least = LEAST_VOLUME * size * size * size;
    let centre: Vector = cast(b.centre.seen_from::<S>(&a.centre));
    let (mut normal, mut corners) = (normalize(-centre)?, [centre; 3]);
    for iteration in 0..MAX_ITERATIONS {
        let point: Vector = cast(b.support(cast(normal)).seen_from::<S>(&a.support(cast(-normal))));
        if point.wide_dot(normal) < -clear {
            return Some(false);
        }
        let [p, q, r] = corners;
        let direction = if iteration == 0 {
            corners[1] = point;
            cross(cross(point, centre), centre - point)
        } else {
            let mut replaced = 2;
            if iteration > 1 {
                let sides = [volume(point, q, r), volume(p, point, r), volume(p, q, point)];
                let smallest = MinMax::min(MinMax::min(sides[0], sides[1]), sides[2]);
                if smallest > 0.0 {
                    return (smallest > least && volume(p, q, r) < -least).then_some(true);
                }
                replaced = if sides[0] == smallest {
                    0
                } else if sides[1] == smallest {
                    1
                } else {
                    2
                };
            }
            corners[replaced] = point;
            if volume(corners[0], corners[1], corners[2]) > 0.0 {
                corners.swap(0, 1);
            }
            cross(corners[1] - corners[0], corners[2] - corners[0])
        };
        let direction = normalize(direction)?;
        normal = if iteration < LEANING_ITERATIONS {
            normalize(normal + normal + direction)?
        } else {
            direction
        };
    }
    None
}

fn normalize(vector: Vector) -> Option<Vector> {
    vector.try_normalize().map(|(direction, _)| cast(direction))
}

fn cross(a: Vector, b: Vector) -> Vector {
    a.cross::<<f32 as Arithmetic>::Unit>(cast(b))
}

fn volume(a: Vector, b: Vector, c: Vector) -> f32 {
    a.wide_dot(cross(b, c))
}
