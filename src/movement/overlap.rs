//! Whether a shape has room where it is.

use super::obstacle::Obstacles;
use super::shape::MovingShape;
use crate::math::{Arithmetic, Point};

/// Whether a shape with its centre at a place is nearer than `distance` to any obstacle. One-way faces
/// don't count.
pub fn is_within<S: Arithmetic>(
    obstacles: &dyn Obstacles<S>,
    shape: &dyn MovingShape<S>,
    centre: Point,
    distance: i32,
) -> bool {
    let (reach, mut is_near) = (distance.max(0), false);
    let within = shape.aabb().expanded(Point::splat(reach)).translated(centre);
    obstacles.visit(&within, &mut |obstacle| {
        if !is_near && !obstacle.source().one_way {
            shape.each_part_near(obstacle, centre, reach, &mut |part| {
                let found = part.separation(obstacle, centre, S::from_raw(reach));
                is_near |= found.distance < S::from_raw(distance);
            });
        }
    });
    is_near
}
