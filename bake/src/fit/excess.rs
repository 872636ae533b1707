//! Measures how far the spheres and the parts stand out from the mesh.

use std::f64::consts::PI;

use glam::DVec3;

use super::field::Field;
use super::geometry::{Ball, Triangle, area_vector, directions, distance_to_triangle, mean};
use super::{Excess, LargeSphere, Part};

/// About how many points are spread over each kind of shape.
const SAMPLES: f64 = 6000.0;

/// A point on a shape, and the area that it stands for.
type Sample = (DVec3, f64);

pub(super) fn of_spheres(tree: &[LargeSphere], mesh: &[Triangle], field: &Field) -> Excess {
    let balls: Vec<Ball> =
        tree.iter().flat_map(|large| &large.small).map(|s| s.sphere.body()).collect();
    let each = (SAMPLES / balls.len() as f64).ceil();
    let samples = balls.iter().flat_map(|&Ball { centre, radius }| {
        directions(each as usize)
            .map(move |d| (centre + d * radius, 4.0 * PI * radius * radius / each))
    });
    let covered =
        |p: DVec3| balls.iter().any(|ball| p.distance(ball.centre) < ball.radius * (1.0 - 1e-9));
    measure(samples.filter(|&(point, _)| !covered(point)), mesh, field)
}

pub(super) fn of_parts(parts: &[Part], mesh: &[Triangle], field: &Field) -> Excess {
    let facets: Vec<Triangle> = parts.iter().flat_map(facets).collect();
    let area_each = facets.iter().map(|&facet| area_vector(facet).length()).sum::<f64>() / SAMPLES;
    let covered =
        |p: DVec3| parts.iter().any(|part| part.planes().iter().all(|f| f.height(p) < 0.0));
    let exposed = facets.iter().flat_map(|&facet| {
        // A step outwards takes a face that lies against another part into it.
        let step = area_vector(facet).normalize_or_zero() * field.voxel * 0.01;
        spread_over(facet, area_each).filter(move |&(point, _)| !covered(point + step))
    });
    measure(exposed, mesh, field)
}

fn facets(part: &Part) -> impl Iterator<Item = Triangle> {
    let fans = part
        .faces
        .iter()
        .flat_map(|face| face[1..].windows(2).map(|pair| [face[0], pair[0], pair[1]]));
    fans.map(|corners| corners.map(|corner| part.vertices[usize::from(corner)].into()))
}

/// The corners, which count only towards the greatest distance, and an even scatter between them.
fn spread_over([a, b, c]: Triangle, area_each: f64) -> impl Iterator<Item = Sample> {
    let area = area_vector([a, b, c]).length();
    let count = (area / area_each).ceil();
    let scatter = (0..count as u32).map(move |i| {
        let (out, along) = ((f64::from(i) + 0.5) / count, (0.5 + f64::from(i) * 0.618_034).fract());
        (a.lerp(b.lerp(c, along), out.sqrt()), area / count)
    });
    scatter.chain([a, b, c].map(|corner| (corner, 0.0)))
}

fn measure(samples: impl Iterator<Item = Sample>, mesh: &[Triangle], field: &Field) -> Excess {
    // Neighbours in a mesh's order are mostly neighbours in space.
    let batches: Vec<(Ball, &[Triangle])> = mesh
        .chunks(mesh.len().isqrt() / 4 + 1)
        .map(|batch| {
            let centre = mean(batch.as_flattened());
            let radius = batch.iter().flatten().map(|p| p.distance(centre)).fold(0.0, f64::max);
            (Ball { centre, radius }, batch)
        })
        .collect();
    let (mut sum, mut area, mut max) = (0.0, 0.0, 0.0_f64);
    for (point, weight) in samples {
        let mut distance = field.signed_distance(point);
        if distance < 0.0 {
            continue;
        }
        for (ball, batch) in &batches {
            if point.distance(ball.centre) - ball.radius < distance {
                distance =
                    batch.iter().map(|&t| distance_to_triangle(point, t)).fold(distance, f64::min);
            }
        }
        (sum, area, max) = (sum + distance * weight, area + weight, max.max(distance));
    }
    Excess { mean: if area > 0.0 { sum / area } else { 0.0 }, max }
}
