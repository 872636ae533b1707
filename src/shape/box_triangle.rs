//! A turned box against a triangle, by their thirteen separating axes.

use super::oriented_box::OrientedBox;
use super::triangle::Triangle;
use super::upright::Separation;
use crate::math::simd::{PASSES, lanes_over, splat};
use crate::math::{Arithmetic, Corners, Dir, Fraction, Vec3, bits};

/// An axis has to be this much better, in stored units, than the triangle's own normal or one of the box's.
const MARGIN: i32 = 2;

impl<S: Arithmetic> OrientedBox<S> {
    /// The best plane between it and a triangle that is parallel to a face of one, or to an edge of each.
    /// That is exact when they touch or overlap, and otherwise no farther than they are apart. Any plane
    /// will do that is over `far` away.
    pub fn separation_from_triangle(&self, triangle: &Triangle<S>, far: S) -> Separation<S> {
        let Triangle { corners, normal } = triangle;
        let measure = |normal: Dir<S>| Separation {
            normal,
            distance: -corners.highest(&normal) - self.reach(normal),
        };
        let mut best = Separation { normal: Vec3::ZERO, distance: -S::FARTHEST };
        if *normal != Vec3::ZERO {
            best =
                measure(if corners.point(0).dot(*normal) > S::ZERO { -*normal } else { *normal });
        }
        for (axis, half) in self.axes.into_iter().zip(self.half) {
            let (low, high) = corners.span(&axis);
            let distance = low.max(-high) - half;
            if distance > best.distance + S::from_raw(MARGIN) {
                best = Separation { normal: if low > -high { -axis } else { axis }, distance };
            }
        }
        let local = corners.turned(&self.axes.into());
        for along in 0..3 {
            let axes @ [u, v] = [(along + 1) % 3, (along + 2) % 3];
            if best.distance > far {
                break;
            }
            let least = best.distance + S::from_raw(MARGIN);
            let (edges, side) = edges_beyond(&local, axes, [self.half[u], self.half[v]], least);
            for corner in bits(edges) {
                let edge = (local.point(corner + 1) - local.point(corner)).times(side).to_array();
                let (way, length) = Vec3::new(edge[v], S::ZERO, -edge[u]).normalize();
                let next = measure(self.axes[u].times(way.x).plus(self.axes[v], way.z));
                if length > S::ZERO && next.distance > best.distance + S::from_raw(MARGIN) {
                    best = next;
                }
            }
        }
        best
    }
}

/// In the plane of two axes, the set of a triangle's edges that a rectangle about the origin may be more
/// than `least` outside. With it comes one if the triangle goes anticlockwise there, or else minus one.
#[cfg_attr(jostle_simd, inline(always))]
fn edges_beyond<S: Arithmetic>(
    corners: &Corners<S>,
    [u, v]: [usize; 2],
    [wide, deep]: [S; 2],
    least: S,
) -> (u32, S::Unit) {
    let [a, b] = [1, 2].map(|corner| (corners.point(corner) - corners.point(0)).to_array());
    let side = if a[u].wide(b[v]) > a[v].wide(b[u]) { S::Unit::ONE } else { S::Unit::MINUS_ONE };
    let edges = (0..PASSES).fold(0, |edges, pass| {
        let ((x, next_x), (z, next_z)) = (corners.parts(pass, u), corners.parts(pass, v));
        let (along_x, along_z) = ((next_x - x).times(splat(side)), (next_z - z).times(splat(side)));
        let (across, ahead) = (along_x.max(-along_x), along_z.max(-along_z));
        // The gap is found times the edge's length, and so is held against a bound on that.
        let gap =
            z.wide(along_x) - x.wide(along_z) - splat(wide).wide(ahead) - splat(deep).wide(across);
        let length = if least < S::ZERO { across + ahead } else { across.max(ahead) };
        edges | lanes_over::<S::Wide>(gap, splat(least).wide(length)) << pass
    });
    (edges, side)
}

#[cfg(test)]
mod tests {
    use glam::{DMat3, DQuat, DVec3};

    use super::{OrientedBox, Triangle};
    use crate::math::{Corners, Fixed, Point, Real, Scalar, UNIT_ONE, Vec3};

    /// The greatest gap along any of the thirteen axes, either way.
    fn widest_gap(axes: [DVec3; 3], half: DVec3, [a, b, c]: [DVec3; 3]) -> f64 {
        let edges = [b - a, c - b, a - c];
        let crosses = edges.iter().flat_map(|edge| axes.map(|axis| axis.cross(*edge)));
        let all = crosses.chain(axes).chain([edges[0].cross(edges[1])]);
        let gap = |way: DVec3| {
            let reach = DVec3::from(axes.map(|axis| axis.dot(way).abs())).dot(half);
            a.dot(way).min(b.dot(way)).min(c.dot(way)) - reach
        };
        all.filter_map(DVec3::try_normalize).map(|way| gap(way).max(gap(-way))).fold(-9.0, f64::max)
    }

    fn check<S: Scalar>() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut vector = || DVec3::from([(); 3].map(|()| 2.0 * random.f64() - 1.0));
        let stored =
            |at: DVec3| Point::from(at.to_array().map(|part| f32::from_f64(part).to_raw()));
        for round in 0..4000 {
            let turn = DMat3::from_quat(DQuat::from_scaled_axis(3.0 * vector()));
            let (axes, half) = ([turn.x_axis, turn.y_axis, turn.z_axis], 0.3 + 0.2 * vector());
            let corners = [(); 3].map(|()| 1.5 * vector());
            let unit = |part: f64| S::Unit::from_raw((part * f64::from(UNIT_ONE)) as i32);
            let cuboid = OrientedBox {
                axes: axes.map(|axis| Vec3::from(axis.to_array().map(unit))),
                half: half.to_array().map(S::from_f64),
            };
            let triangle = Triangle::new(&Corners::from(corners.map(stored)));
            let found = cuboid.separation_from_triangle(&triangle, S::FARTHEST).distance.to_f64();
            let widest = widest_gap(axes, half, corners);
            // Between shapes that are apart, an axis through a corner of the triangle may be left out.
            let is_right = (found - widest).abs() < 2e-4 || (found > 0.0 && found < widest);
            assert!(is_right, "round {round}: {found} is not {widest}");
        }
    }

    #[test]
    fn the_gap_is_the_widest_along_any_separating_axis() {
        check::<f32>();
        check::<Fixed>();
    }
}
