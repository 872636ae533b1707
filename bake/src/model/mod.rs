//! Baking a scene into a model: fit its shapes, and store them in integers so that whatever held
//! something still holds it.

mod ellipsoid;
mod parts;
mod skin;
mod skin_tree;
mod spheres;
mod summary;

use bytemuck::{Pod, Zeroable};
use glam::DVec3;
use jostle::internal::mesh::{Mesh, SurfaceRecord};
use jostle::internal::model::{MODEL_LIMIT, ModelHead, SKIN_TREE, Shapes, Table};
use jostle::internal::{Aabb, I32, METRE, Point, U32, UNIT_ONE, blob, words_for};
pub use summary::ModelSummary;

use crate::error::{Result, refuse};
use crate::fit::{Fit, FitOptions, fit};
use crate::level::mesh_section;
use crate::words::Words;
use crate::{Blob, Error, LevelOptions, Role, Scene};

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
    // First, because it also checks the scene. The tests of models use no baked normals.
    let without_normals = LevelOptions { small: true, ..LevelOptions::default() };
    let (triangles, source) = mesh_section(scene, &without_normals)?;
    let mesh = Mesh::new(triangles.as_slice()).ok_or(Error::new("it has no solid triangles"))?;
    check_size(scene)?;
    let model = model_section(scene, &fit(scene, &options.fit)?, &mesh)?;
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
    for object in scene.objects.iter().filter(|o| matches!(o.role, Role::Solid | Role::Convex)) {
        let corners =
            object.faces.clone().flat_map(|face| scene.corners(&scene.faces[face as usize]));
        let farthest = corners.flatten().fold(0.0, |most, part| part.abs().max(most));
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

fn model_section(scene: &Scene, fit: &Fit, mesh: &Mesh<'_>) -> Result<Words> {
    let (mut words, mut head) = (Words::default(), ModelHead::zeroed());
    let start = words.push(&[head]);
    let parts = parts::Rounded::new(&fit.parts);
    head.rounding = I32::new(parts.rounding);
    head.part_bounds = stored_bounds(parts.bounds().union(mesh.bounds()));
    head.outer = ellipsoid::outer(&fit.outer, &parts);
    head.inner = ellipsoid::inner(&fit.inner);
    head.parts = parts.write(&fit.parts, &mut words);
    head.cuts = parts.write_tree(&fit.tree, &mut words);
    head.surfaces = table::<SurfaceRecord>(&mut words, mesh.surfaces());
    spheres::write(scene, &fit.spheres, mesh, &mut head, &mut words)?;
    [head.sphere_excess, head.part_excess] = [fit.sphere_excess, fit.part_excess]
        .map(|excess| [excess.mean, excess.max].map(|metres| I32::new(units(metres))));
    words.set(start, &[head]);
    Ok(words)
}

fn table<T: Pod>(words: &mut Words, records: &[T]) -> Table {
    let start = words.push(records);
    Table { start, end: U32::new(start.get() + words_for::<T>(records.len()) as u32) }
}

/// The nearest stored length.
fn units(metres: f64) -> i32 {
    (metres * f64::from(METRE)).round() as i32
}

fn point(metres: [f64; 3]) -> Point {
    metres.map(units).into()
}

/// A point in stored units, to calculate with.
fn vector(point: Point) -> DVec3 {
    point.to_array().map(f64::from).into()
}

/// A direction as Q2.30.
fn direction(unit: [f64; 3]) -> Point {
    unit.map(|part| (part * f64::from(UNIT_ONE)).round() as i32).into()
}

fn stored(point: Point) -> [I32; 3] {
    point.to_array().map(I32::new)
}

fn stored_bounds(bounds: Aabb) -> [[I32; 3]; 2] {
    [bounds.min, bounds.max].map(stored)
}
