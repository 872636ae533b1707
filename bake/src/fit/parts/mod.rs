//! Convex parts: mesh → pieces → hulls within a budget → layers, and the tree over them.

mod cut;
mod decompose;
mod layers;
mod polyhedron;
mod quickhull;
mod reduce;
mod tree;

use glam::DVec3;

use super::field::Field;
use super::geometry::{Triangle, span};
use super::{FitOptions, MAX_PART_VERTICES, MAX_PARTS, Part, check_range};
use crate::error::{Error, Result, refuse};
use crate::{Role, Scene};
pub(super) use tree::part_tree;

/// How many ways of reducing a model's only part are tried. Where there are more parts, each has
/// less say in the model's ellipsoid and gets fewer.
const TRIES: usize = 100;

/// A part for each convex object, in order, and then those of all the solid objects together.
pub(super) fn fit(
    scene: &Scene,
    field: &Field,
    options: &FitOptions,
    tolerance: f64,
) -> Result<Vec<Part>> {
    let with_role =
        |role| scene.objects.iter().filter(move |o| o.role == role && !o.faces.is_empty());
    let solid: Vec<Triangle> = with_role(Role::Solid).flat_map(|o| scene.triangles(o)).collect();
    let (given, room) =
        (with_role(Role::Convex).count(), MAX_PARTS - usize::from(!solid.is_empty()));
    if given > room {
        refuse!("{given} objects are marked convex, but this model has room for {room}");
    }

    let mut clouds = Vec::new();
    for object in with_role(Role::Convex) {
        let points: Vec<DVec3> = scene.triangles(object).flatten().collect();
        check_breadth(&points).map_err(|e| e.within(format_args!("object {:?}", object.name)))?;
        clouds.push(points);
    }
    if !solid.is_empty() {
        let budget = options.parts.saturating_sub(given).max(1);
        clouds.extend(decompose::decompose(&solid, field, budget, tolerance));
    }
    let tries = TRIES / clouds.len().pow(2) + 1;
    Ok(clouds.iter().map(|cloud| part(cloud, options.part_vertices, tries)).collect())
}

/// The convex hull of some points, or if that has over 64 vertices a slightly larger one with 64.
///
/// Points in one plane give a slab 1 mm thick. Points on one line are an error.
pub fn convex_part(points: &[[f64; 3]]) -> Result<Part, Error> {
    let points: Vec<DVec3> = points.iter().map(|&point| point.into()).collect();
    check_range(&points)?;
    check_breadth(&points)?;
    Ok(part(&points, MAX_PART_VERTICES, 1))
}

/// The triangles of the whole convex hull of some points, which is a slab if they are in one plane. Points
/// on one line have none.
pub(crate) fn hull_triangles(points: &[DVec3]) -> Vec<Triangle> {
    if check_breadth(points).is_err() {
        return Vec::new();
    }
    let hull = quickhull::Quickhull::new(points, usize::MAX, polyhedron::THICKNESS);
    hull.facets.iter().map(|facet| facet.corners.map(|corner| hull.points[corner])).collect()
}

fn part(points: &[DVec3], vertices: usize, tries: usize) -> Part {
    layers::layered(&reduce::hull_within(points, vertices, tries))
}

fn check_breadth(points: &[DVec3]) -> Result<()> {
    if points.is_empty() {
        refuse!("a convex hull needs some points, and there are none");
    }
    let (_, [along, across, _]) = quickhull::frame(points);
    let [length, breadth] =
        [along, across].map(|axis| span(points, axis)).map(|[low, high]| high - low);
    if breadth <= quickhull::NOISE * length {
        refuse!("its convex hull is flat: the points all lie on one line");
    }
    Ok(())
}
