//! Fits spheres, convex parts and ellipsoids to a model's mesh.
//!
//! Everything is in metres, in the space of [`Scene::vertices`]: for a skinned model, its rest pose.
//! "Holds" is true to a few millionths of the model's size, so whoever stores these shapes more
//! coarsely must round outwards.

mod ellipsoid;
mod excess;
mod field;
mod geometry;
mod options;
mod parts;
mod shapes;
mod spheres;

use glam::DVec3;

use crate::Scene;
use crate::error::{Error, Result, refuse};
use crate::scene::bounds;
use field::Field;
pub(crate) use geometry::{Triangle, area_vector, distance_to_triangle};
pub use options::FitOptions;
use options::{MAX_PART_VERTICES, MAX_PARTS};
pub use parts::convex_part;
pub(crate) use parts::hull_triangles;
pub use shapes::{Ellipsoid, Excess, Fit, LargeSphere, Part, PartNode, Plane, SmallSphere, Sphere};
pub use spheres::{EditedSphere, bone_labels, read_spheres, review_spheres};

/// How far from the origin anything may be, in metres: the runtime's limit.
const LIMIT: f64 = 16_000.0;
/// The shortest diagonal that a model may have, in metres.
const LEAST_SIZE: f64 = 0.001;
/// How far a part may cross a plane of the parts' tree, as a share of the model's diagonal.
const TREE_SLACK: f64 = 0.015;

/// Fits every collision form to the solid and convex objects of a scene.
///
/// The mesh may be open, non-manifold or wound either way. The same scene and options give the same
/// bits.
pub fn fit(scene: &Scene, options: &FitOptions) -> Result<Fit, Error> {
    options.check()?;
    let objects = scene.objects.iter().filter(|object| object.collides());
    let mesh: Vec<Triangle> = objects.clone().flat_map(|object| scene.triangles(object)).collect();
    let size = measure(&mesh)?;
    let tolerance = options.tolerance * size;
    let field = Field::new(&mesh, tolerance);

    let faces: Vec<u32> = objects.flat_map(|object| object.faces.clone()).collect();
    let spheres = spheres::fit(scene, &faces, &field, options, size)?;
    let parts = parts::fit(scene, &field, options, tolerance)?;
    Ok(Fit {
        tree: parts::part_tree(&parts, TREE_SLACK * size),
        outer: ellipsoid::outer(&parts.iter().flat_map(Part::points).collect::<Vec<_>>()),
        inner: ellipsoid::inner(&parts),
        sphere_excess: excess::of_spheres(&spheres, &mesh, &field),
        part_excess: excess::of_parts(&parts, &mesh, &field),
        spheres,
        parts,
    })
}

/// The diagonal of a mesh that can be fitted.
fn measure(mesh: &[Triangle]) -> Result<f64> {
    if mesh.is_empty() {
        refuse!("the model has no solid triangles");
    }
    check_range(mesh.as_flattened())?;
    let [min, max] = bounds(mesh.iter().flatten().copied());
    let size = min.distance(max);
    if size < LEAST_SIZE {
        refuse!("the model is {size} m across, and the least is {LEAST_SIZE} m: check its scale");
    }
    Ok(size)
}

fn check_range(points: &[DVec3]) -> Result<()> {
    match points.iter().find(|p| !p.is_finite() || p.abs().max_element() > LIMIT) {
        Some(point) => refuse!("the point {point} is not within {LIMIT} m of the origin"),
        None => Ok(()),
    }
}
