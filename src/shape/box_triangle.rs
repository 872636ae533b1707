//! A turned box against a triangle, by their thirteen separating axes.

use super::oriented_box::OrientedBox;
use super::triangle::Triangle;
use super::upright::Separation;
use crate::math::simd::{PASSES, any_over, splat};
use crate::math::{Arithmetic, Corners, Dir, Fraction, Number, Vec3};

/// An axis has to be this much better, in stored units, than the triangle's own normal or one of the box's.
const MARGIN: i32 = 2;

impl<S: Arithmetic> OrientedBox<S> {
    /// The best plane between it and a triangle that is parallel to a face of one, or to an edge of each.
    /// That is exact when they touch or overlap, and otherwise no farther than they are apart. Any plane
    /// will do that is over `far` away.
    pub fn separation_from_triangle(&self, triangle: &Triangle<S>, far: S) -> Separation<S> {
        let Triangle { corners, normal } = *triangle;
        let measure = |normal: Dir<S>| Separation {
            normal,
            distance: -corners.highest(&normal) - self.reach(normal),
        };
        let mut best = Separation { normal: Vec3::ZERO, distance: -S::FARTHEST };
        if normal != Vec3::ZERO {
            best = measure(if corners.point(0).dot(normal) > S::ZERO { -normal } else { normal });
        }
        for (axis, half) in self.axes.into_iter().zip(self.half) {
            let (low, high) = corners.span(&axis);
            let distance = low.max(-high) - half;
            if distance > best.distance + S::from_raw(MARGIN) {
                best = Separation { normal: if low > -high { -axis } else { axis }, distance };
            }
        }
        if best.distance > far {
            return best;
        }
        let local = corners.turned(&self.axes.into());
        for across in
            [Self::across_edge::<1, 2>, Self::across_edge::<0, 2>, Self::across_edge::<0, 1>]
        {
            best = across(self, &local, best.distance).map_or(best, measure);
        }
        best
    }

    /// The best normal in the plane of two of its axes that is square to an edge of a triangle in its own
    /// space, if that parts them by more than `least`.
    fn across_edge<const U: usize, const V: usize>(
        &self,
        local: &Corners<S>,
        least: S,
    ) -> Option<Dir<S>> {
        let half = [self.half[U], self.half[V]];
        if least >= S::ZERO && !may_part::<S, U, V>(local, half) {
            return None;
        }
        let seen =
            local.points().map(|at| Vec3::new(at.components()[U], S::ZERO, at.components()[V]));
        let outward = best_edge(seen, half, least + S::from_raw(MARGIN))?;
        Some(self.axes[U].times(outward.x).plus(self.axes[V], outward.z))
    }
}

/// Whether, in the plane of two axes, the line of any edge misses a rectangle about the origin.
#[inline]
fn may_part<S: Arithmetic, const U: usize, const V: usize>(
    corners: &Corners<S>,
    [wide, deep]: [S; 2],
) -> bool {
    (0..PASSES).any(|pass| {
        let ((x, next_x), (z, next_z)) = (corners.parts(pass, U), corners.parts(pass, V));
        let (along_x, along_z) = (next_x - x, next_z - z);
        let offset = x.wide(along_z) - z.wide(along_x);
        let reach =
            splat(wide).wide(along_z.max(-along_z)) + splat(deep).wide(along_x.max(-along_x));
        any_over::<S::Wide>(offset, reach) || any_over::<S::Wide>(-offset, reach)
    })
}

/// The outward normal of the edge of a triangle in the XZ plane that a rectangle about the origin is
/// farthest outside, if that is more than `least`.
fn best_edge<S: Arithmetic>(
    [a, b, c]: [Vec3<S>; 3],
    [wide, deep]: [S; 2],
    mut least: S,
) -> Option<Dir<S>> {
    let mut best = None;
    for [start, end, other] in [[a, b, c], [b, c, a], [c, a, b]] {
        let across = Vec3::new(end.z - start.z, S::ZERO, start.x - end.x);
        let (origin, rest) = (-start.wide_dot(across), (other - start).wide_dot(across));
        // The rectangle is at least its own width inside an edge that its centre is inside.
        let is_inside = (origin > S::Wide::ZERO) == (rest > S::Wide::ZERO) && rest != S::Wide::ZERO;
        if is_inside && least > -wide.min(deep) {
            continue;
        }
        let (normal, length) = across.normalize_flat();
        let is_inward =
            if rest == S::Wide::ZERO { origin < S::Wide::ZERO } else { rest > S::Wide::ZERO };
        let outward = normal.times(if is_inward { S::Unit::MINUS_ONE } else { S::Unit::ONE });
        let nearest = start.dot(outward).max(end.dot(outward)).max(other.dot(outward));
        let gap = -nearest - S::sum2(wide, outward.x.abs(), deep, outward.z.abs());
        if length > S::ZERO && gap > least {
            (least, best) = (gap, Some(outward));
        }
    }
    best
}
