//! Baking a scene into a level: its still triangles, rooms, triggers and movable objects.

mod movables;
mod triggers;

use glam::DVec3;
use jostle::internal::blob;
use jostle::internal::movables::MOVABLES;
use jostle::internal::rooms::ROOMS;
use jostle::internal::triggers::TRIGGERS;

use crate::mesh::{self, Convex, Layout};
use crate::{Blob, Error, Role, Scene, Source, rooms};

/// How a level is baked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LevelOptions {
    /// The width of the grid's cells, in widths of the chunks that fall in them (1). Less makes
    /// the blob larger and movers meet more cells; more gives each cell more chunks to test.
    pub cell_size: f64,
    /// Whether the names of objects and surfaces are stored, for tools to show (true).
    pub names: bool,
    /// Whether to leave out what is stored only for speed: the baked normals and the rooms (false).
    /// Movers are then slower, and their positions may differ in the last bits.
    pub small: bool,
}

impl Default for LevelOptions {
    fn default() -> Self {
        Self { cell_size: 1.0, names: true, small: false }
    }
}

/// Bakes the solid objects, triggers and movable objects of a scene into a level's blob. The same
/// input gives the same bytes.
pub fn bake_level(scene: &Scene, options: &LevelOptions) -> Result<Blob, Error> {
    if !(0.1..=100.0).contains(&options.cell_size) {
        return Err(Error::new("the cell size must be from 0.1 to 100"));
    }
    mesh::check(scene)?;
    let mut source = Source::of(scene);
    let still = scene.objects.iter().filter(|object| object.collides() && object.movable.is_none());
    let triangles = mesh::snap(scene, still, DVec3::ZERO, Convex::AsHull, &mut source)?;
    let movables = movables::section(scene, options.names, &mut source)?;
    if !scene.objects.iter().any(|object| object.role == Role::Trigger) {
        source.check_something_collides()?;
    }
    let layout = Layout {
        surfaces: &scene.surfaces,
        objects: &scene.objects,
        cell_size: options.cell_size,
        has_normals: !options.small,
    };
    let mut sections = vec![(blob::MESH, mesh::section(&triangles, &layout)?)];
    if !options.small {
        sections.push((ROOMS, rooms::section(scene)));
    }
    sections.push((blob::SOURCE, source.section(options.names)));
    sections.extend(triggers::section(scene)?.map(|words| (TRIGGERS, words)));
    sections.extend(movables.map(|words| (MOVABLES, words)));
    Ok(Blob::assemble(&sections))
}
