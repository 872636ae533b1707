//! Two turned boxes, by their fifteen separating axes.

use super::convex::Convex;
use super::gjk::separation;
use super::oriented_box::OrientedBox;
use super::upright::Separation;
use crate::math::{Arithmetic, Dir, Fraction, Number, Real, Vec3};

/// An axis has to be this much better, in stored units, than an earlier one. Faces come first.
const MARGIN: i32 = 2;
/// Two edges whose sine is less than this, in Q2.30, are parallel, and give no axis.
const PARALLEL: i32 = 1 << 18;

/// A plane that parts two convex shapes, with the normal from `b` toward `a`. It is their separation when
/// they touch or overlap, and otherwise no farther than they are apart. Any will do that is over `far`.
pub fn parting_plane<S: Arithmetic>(a: &Convex<'_, S>, b: &Convex<'_, S>, far: S) -> Separation<S> {
    let (Some(first), Some(second)) = (a.oriented_box(), b.oriented_box()) else {
        return separation(a, b, far);
    };
    let radii = S::from_raw(a.radius + b.radius);
    let Separation { normal, distance } =
        first.separation_from_box(&second, a.centre.seen_from(&b.centre), far);
    Separation { normal, distance: distance - radii }
}

impl<S: Arithmetic> OrientedBox<S> {
    /// A plane between it and another, no worse than any that is parallel to a face of one, or to an edge of each.
    /// `offset` leads from the other's centre to its own.
    fn separation_from_box(&self, other: &Self, offset: Vec3<S>, far: S) -> Separation<S> {
        let measure = |axis: Dir<S>| {
            let height = offset.dot(axis);
            let distance = height.abs() - self.reach(axis) - other.reach(axis);
            Separation { normal: if height < S::ZERO { -axis } else { axis }, distance }
        };
        let mut best = Separation { normal: Vec3::ZERO, distance: -S::FARTHEST };
        let least = |best: &Separation<S>| best.distance + S::from_raw(MARGIN);
        let mut corner = Vec3::<S>::ZERO;
        for (index, face) in other.axes.into_iter().chain(self.axes).map(measure).enumerate() {
            if face.distance > far {
                return face;
            }
            best = if face.distance > least(&best) { face } else { best };
            corner = corner
                .plus(face.normal, if index < 3 { face.distance.positive() } else { S::ZERO });
        }
        // Outside two faces at once it is farther than from either. Or the next of a row of boxes would
        // seem as near as the one that it slides along, and stop it at the seam.
        if corner.max_abs() > S::ZERO {
            let slant = measure(corner.normalize().0);
            best = if slant.distance > least(&best) { slant } else { best };
        }
        // In its own space, each gap along a cross product is found times the length of that.
        let local = self.axes.map(|axis| offset.dot(axis));
        let cosines = self.axes.map(|own| other.axes.map(|theirs| own.dot(theirs)));
        for i in 0..3 {
            for j in 0..3 {
                let ([u, v], [p, q]) = ([(i + 1) % 3, (i + 2) % 3], [(j + 1) % 3, (j + 2) % 3]);
                let (along_u, along_v) = (cosines[u][j], cosines[v][j]);
                let gap = S::sum2(local[v], along_u, local[u], -along_v).abs()
                    - S::sum2(self.half[u], along_v.abs(), self.half[v], along_u.abs())
                    - S::sum2(
                        other.half[p],
                        cosines[i][q].abs(),
                        other.half[q],
                        cosines[i][p].abs(),
                    );
                if gap > least(&best).min(S::ZERO) {
                    let sine = S::Unit::sum2(along_u, along_u, along_v, along_v).root();
                    if sine > S::Unit::from_raw(PARALLEL) && gap > least(&best).times(sine) {
                        let edges = measure(self.axes[i].cross(other.axes[j]).normalize().0);
                        best = if edges.distance > least(&best) { edges } else { best };
                    }
                }
            }
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use glam::{DMat3, DQuat, DVec3};

    use super::OrientedBox;
    use crate::math::{Fixed, Real, Scalar, UNIT_ONE, Vec3};

    type Cuboid = ([DVec3; 3], DVec3);

    /// The greatest gap along any of the fifteen axes.
    fn widest_gap(boxes @ [(a, _), (b, _)]: [Cuboid; 2], offset: DVec3) -> f64 {
        let all = a.iter().flat_map(|own| b.map(|other| own.cross(other))).chain(a).chain(b);
        let gap = |way: DVec3| {
            let reach =
                |(axes, half): Cuboid| DVec3::from(axes.map(|it| it.dot(way).abs())).dot(half);
            offset.dot(way).abs() - reach(boxes[0]) - reach(boxes[1])
        };
        all.filter(|axis| axis.length() > 1e-3)
            .map(|axis| gap(axis.normalize()))
            .fold(-9.0, f64::max)
    }

    fn check<S: Scalar>() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut vector = || DVec3::from([(); 3].map(|()| 2.0 * random.f64() - 1.0));
        let unit = |part: f64| S::Unit::from_raw((part * f64::from(UNIT_ONE)) as i32);
        for round in 0..4000 {
            // Every other pair stands level, and so has parallel edges.
            let freedom = if round % 2 == 0 { DVec3::ONE } else { DVec3::Y };
            let boxes = [(); 2].map(|()| {
                let turn = DMat3::from_quat(DQuat::from_scaled_axis(3.0 * freedom * vector()));
                ([turn.x_axis, turn.y_axis, turn.z_axis], 0.5 + 0.4 * vector())
            });
            let [a, b] = boxes.map(|(axes, half)| OrientedBox {
                axes: axes.map(|axis| Vec3::from(axis.to_array().map(unit))),
                half: half.to_array().map(S::from_f64),
            });
            let offset = 1.5 * vector();
            let found =
                a.separation_from_box(&b, offset.to_array().map(S::from_f64).into(), S::FARTHEST);
            let (found, widest) = (found.distance.to_f64(), widest_gap(boxes, offset));
            // Boxes that are apart may be farther apart along some other axis.
            let is_right = (found - widest).abs() < 3e-4 || (widest > 0.0 && found > widest);
            assert!(is_right, "round {round}: {found} is not {widest}");
        }
    }

    #[test]
    fn the_gap_is_the_widest_along_any_separating_axis() {
        check::<f32>();
        check::<Fixed>();
    }
}
