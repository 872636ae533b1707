//! An upright capsule, or a sphere, against the edges of a triangle.

use super::{Separation, Upright};
use crate::math::simd::{Lanes, any_over, clamp, fraction, splat};
use crate::math::{Arithmetic, Corners, Number, Real, Vec3, millimetres, thousandths};

/// Rounding tilts no normal by more than this, in Q2.30.
const MOST_TILT: i32 = thousandths(100);
/// No rounding brings a point of an edge that is this far below a capsule's axis level with it.
const UNDERFOOT: i32 = millimetres(2);

/// The separation from the nearest edge. Its normal is zero if the capsule's axis touches one.
pub fn to_edges<S: Arithmetic>(capsule: &Upright<S>, corners: &Corners<S>) -> Separation<S> {
    let offset = corners.shortest(|start, end| to_axis(capsule.half_height, start, end));
    let (normal, distance) = offset.normalize();
    Separation { normal, distance: distance - capsule.convex_radius }
}

/// The same, for a capsule that may be so near that the rounding of the closest point tilts the normal, and
/// would leave the far end of a long edge before the plane.
pub fn to_edges_squarely<S: Arithmetic>(
    capsule: &Upright<S>,
    corners: &Corners<S>,
) -> Separation<S> {
    let Separation { mut normal, distance } = to_edges(capsule, corners);
    if corners.highest(&normal) + capsule.reach(normal) + distance > S::from_raw(1) {
        // The nearest edge is the one that the normal is most nearly square to.
        let (mut tilt, mut along) = (S::Unit::from_raw(MOST_TILT), Vec3::ZERO);
        for edge in 0..3 {
            let (way, length) = (corners.point(edge + 1) - corners.point(edge)).normalize();
            if length > S::ZERO && normal.dot(way).abs() < tilt.abs() {
                (tilt, along) = (normal.dot(way), way);
            }
        }
        normal = normal.plus(along, -tilt).normalize().0;
    }
    Separation { normal, distance }
}

/// The shortest offset to the Y axis, within `half` of the origin, from each edge.
///
/// Seen from above the axis is a point, which gives a first place on the edge. That picks a place
/// on the axis, and that the true place on the edge.
fn to_axis<S: Arithmetic>(half: S, start: Vec3<Lanes<S>>, end: Vec3<Lanes<S>>) -> Vec3<Lanes<S>> {
    let edge = end.zip(start, |end, start| end - start);
    let approach = -(start.x.wide(edge.x) + start.z.wide(edge.z));
    let flat_square = edge.x.wide(edge.x) + edge.z.wide(edge.z);
    // All of an edge underfoot is nearest to the axis's lower end. SIMD has that sooner than a branch.
    let sole = splat(-half - S::from_raw(UNDERFOOT));
    let is_beside = cfg!(jostle_simd) && S::IS_FLOAT
        || any_over::<S>(start.y, sole)
        || any_over::<S>(end.y, sole);
    let on_axis = |y: Lanes<S>| clamp::<S>(y, half);
    let mut level = splat(-half);
    if is_beside {
        level = on_axis(start.y + edge.y.times(fraction::<S>(approach, flat_square)));
    }
    let share =
        fraction::<S>(approach + (level - start.y).wide(edge.y), flat_square + edge.y.wide(edge.y));
    let part = |start: Lanes<S>, edge: Lanes<S>| start + edge.times(share);
    let y = part(start.y, edge.y);
    Vec3::new(-part(start.x, edge.x), on_axis(y) - y, -part(start.z, edge.z))
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::to_edges_squarely;
    use crate::math::{Corners, Fixed, Point, Scalar};
    use crate::shape::{Triangle, UprightSize};

    /// The sliver is 19 m long and 2 cm at its short edge, which is half a degree off the long ones.
    fn check<S: Scalar>() {
        let capsule = UprightSize { disc_radius: 0, half_height: 5846, convex_radius: 4666 };
        let sliver =
            [[-468018, -231318, -613234], [279694, 150058, 355214], [-467202, -230886, -612178]];
        let along = DVec3::new(747_712.0, 381_376.0, 968_448.0).normalize();
        for shift in 0..64 {
            let corners = sliver.map(|it| Point::from(it) + Point::new(shift, 0, 0));
            let triangle = Triangle::<S>::new(&Corners::from(corners));
            let normal = to_edges_squarely(&capsule.metres(), &triangle.corners).normal;
            let tilt =
                DVec3::from(normal.map(|it| S::from_unit(it).to_f64()).to_array()).dot(along);
            assert!(tilt.abs() < 0.001, "{tilt} at {shift}");
        }
    }

    #[test]
    fn the_normal_of_a_long_sliver_is_square_to_its_long_edge() {
        check::<f32>();
        check::<Fixed>();
    }
}
