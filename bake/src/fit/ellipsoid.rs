//! The ellipsoids outside and inside a model's parts.
//!
//! Both come from one iteration. Constraints (vertices, or faces) carry weights, their weighted
//! spread gives an ellipsoid, and those that it breaks most gain weight. Every round's ellipsoid is
//! scaled to meet them all, so stopping early costs only tightness.

use glam::{DMat3, DVec3};

use super::geometry::{greatest, mean};
use super::{Ellipsoid, Part};

const ROUNDS: usize = 600;

/// The ellipsoid around some points with nearly the least sum of radii.
///
/// How often two tumbling bodies meet goes with their mean width more than with their volume, and
/// the least volume would grow long tips on a barrel.
pub(super) fn outer(points: &[DVec3]) -> Ellipsoid {
    let mut weights = vec![1.0 / points.len() as f64; points.len()];
    let rounds = (0..ROUNDS).map(|_| {
        let centre: DVec3 = points.iter().zip(&weights).map(|(&p, &weight)| p * weight).sum();
        let offsets: Vec<DVec3> = points.iter().map(|&p| p - centre).collect();
        let (axes, spread) = principal_axes(&offsets, &weights);
        let shape = spread.map(libm::cbrt);
        let scale = reweigh(&mut weights, &offsets, axes, shape);
        ellipsoid(centre, axes, shape * scale)
    });
    greatest(rounds, |ellipsoid| -ellipsoid.radii.iter().sum::<f64>())
}

/// Nearly the largest ellipsoid that fits in any one part.
pub(super) fn inner(parts: &[Part]) -> Ellipsoid {
    greatest(parts.iter().map(inscribed), volume)
}

/// Seen from a point inside, each face has a polar point. The ellipsoid around those is the polar
/// of one within the faces.
fn inscribed(part: &Part) -> Ellipsoid {
    let planes = part.planes();
    let mut centre = mean(&part.points());
    let mut weights = vec![1.0 / planes.len() as f64; planes.len()];
    let rounds = (0..ROUNDS).map(|_| {
        let poles: Vec<DVec3> = planes.iter().map(|p| p.direction() / -p.height(centre)).collect();
        let (axes, spread) = principal_axes(&poles, &weights);
        let shape = spread.map(f64::sqrt);
        let radii = (shape * reweigh(&mut weights, &poles, axes, shape)).recip();
        let found = ellipsoid(centre, axes, radii);
        // Away from the faces that press hardest, and never out of this ellipsoid.
        let pressure: DVec3 =
            poles.iter().zip(&weights).map(|(&pole, &weight)| pole * weight).sum();
        centre -= axes * (axes.transpose() * pressure * radii * radii) * 0.5;
        found
    });
    greatest(rounds, volume)
}

fn volume(ellipsoid: &Ellipsoid) -> f64 {
    ellipsoid.radii.iter().product()
}

fn ellipsoid(centre: DVec3, axes: DMat3, radii: DVec3) -> Ellipsoid {
    Ellipsoid { centre: centre.into(), axes: axes.to_cols_array_2d(), radii: radii.into() }
}

/// Shifts weight to the points furthest out of an ellipsoid, and gives the scale that holds them.
fn reweigh(weights: &mut [f64], points: &[DVec3], axes: DMat3, radii: DVec3) -> f64 {
    let to_unit = DMat3::from_diagonal(radii.recip()) * axes.transpose();
    let mut furthest = 0.0;
    for (weight, &point) in weights.iter_mut().zip(points) {
        let out = (to_unit * point).length();
        *weight *= out;
        furthest = out.max(furthest);
    }
    let total: f64 = weights.iter().sum();
    weights.iter_mut().for_each(|weight| *weight = (*weight / total).max(1e-12));
    furthest
}

/// The axes of the points' weighted second moment and its size along each, by Jacobi rotations.
fn principal_axes(points: &[DVec3], weights: &[f64]) -> (DMat3, DVec3) {
    let term = |(&p, &weight): (&DVec3, &f64)| DMat3::from_cols(p * p.x, p * p.y, p * p.z) * weight;
    let mut moment: DMat3 = points.iter().zip(weights).map(term).sum();
    let mut axes = DMat3::IDENTITY;
    for (i, j) in [(0, 1), (0, 2), (1, 2)].into_iter().cycle().take(18) {
        let (across, gap) = (2.0 * moment.col(i)[j], moment.col(i)[i] - moment.col(j)[j]);
        if across.abs() <= 1e-14 * (moment.col(i)[i] + moment.col(j)[j]) {
            continue;
        }
        let tan = across / (gap + (gap * gap + across * across).sqrt().copysign(gap));
        let cos = (1.0 + tan * tan).sqrt().recip();
        let mut turn = DMat3::IDENTITY;
        (turn.col_mut(i)[i], turn.col_mut(i)[j]) = (cos, tan * cos);
        (turn.col_mut(j)[i], turn.col_mut(j)[j]) = (-tan * cos, cos);
        moment = turn.transpose() * moment * turn;
        axes *= turn;
    }
    let spread = DVec3::new(moment.x_axis.x, moment.y_axis.y, moment.z_axis.z);
    (axes, spread.max(DVec3::splat(spread.max_element() * 1e-14)))
}
