//! Baking a scene into a model: fit its shapes, and store them in integers so that whatever held
//! something still holds it.

mod ellipsoid;
mod parts;
mod section;
mod shell;
mod skin;
mod skin_tree;
mod spheres;
mod stored;
mod summary;

use glam::DVec3;
use jostle::internal::mesh::Mesh;
use jostle::internal::model::{MODEL_LIMIT, SKIN_TREE, Shapes};
use jostle::internal::{METRE, blob};
pub(crate) use shell::bake_shell;
pub use summary::ModelSummary;

use crate::error::{Result, refuse};
use crate::fit::{FitOptions, fit};
use crate::mesh::{self, Convex, Layout};
use crate::{Blob, Error, Scene, Source};

/// How a model is baked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ModelOptions {
    /// The budgets of its spheres and parts.
    pub fit: FitOptions,
    /// Whether the names of objects and surfaces are stored, for tools to show (true).
    pub names: bool,
}

impl Default for ModelOptions {
    fn default() -> Self {
        Self { fit: FitOptions::default(), names: true }
    }
}

/// Bakes the solid objects of a scene into a model's blob. The same input gives the same bytes.
///
/// A model lies within 256 m of its origin along each axis.
pub fn bake_model(scene: &Scene, options: &ModelOptions) -> Result<Blob, Error> {
    mesh::check(scene)?;
    let (mut source, objects) = (Source::of(scene), &scene.objects);
    let colliding = objects.iter().filter(|object| object.collides());
    let snapped = mesh::snap(scene, colliding, DVec3::ZERO, Convex::AsDrawn, &mut source)?;
    source.check_something_collides()?;
    // The tests of models use no baked normals.
    let layout = Layout { surfaces: &scene.surfaces, objects, cell_size: 1.0, has_normals: false };
    let triangles = mesh::section(&snapped, &layout)?;
    let mesh = Mesh::new(triangles.as_slice()).ok_or(Error::new("it has no solid triangles"))?;
    check_size(scene)?;
    let (fit, are_edited) = (fit(scene, &options.fit)?, options.fit.spheres.is_some());
    let model = section::write(&fit, &mesh, |head, words| {
        spheres::write(scene, &fit.spheres, are_edited, &mesh, head, words)
    })?;
    let tree = Shapes::new(model.as_slice()).and_then(|shapes| skin_tree::section(&shapes));

    let mut sections = vec![(blob::MODEL, model)];
    sections.extend(tree.map(|tree| (SKIN_TREE, tree)));
    sections.extend(scene.skin.is_none().then_some((blob::MESH, triangles)));
    sections.push((blob::SOURCE, source.section(options.names)));
    let blob = Blob::assemble(&sections);
    if jostle::Model::load(&blob).is_err() {
        refuse!("the shapes that were fitted to it reach past 256 m; is the scale right?");
    }
    Ok(blob)
}

fn check_size(scene: &Scene) -> Result<()> {
    let limit = f64::from(MODEL_LIMIT / METRE);
    for object in scene.objects.iter().filter(|object| object.collides()) {
        let corners = scene.triangles(object).flatten();
        let farthest = corners.map(|corner| corner.abs().max_element()).fold(0.0, f64::max);
        if farthest > limit {
            refuse!(
                "object {:?} reaches {farthest:.0} m from the origin, and a model may reach {limit} m; \
                 check the scale, or bake it as a level",
                object.name
            );
        }
    }
    Ok(())
}
