//! Baking a scene into a level: snap the triangles, cluster them, and list the clusters in a grid.

mod chunk;
mod cluster;
mod grid;
mod normals;
mod snap;
mod tree;
mod triggers;

use bytemuck::Zeroable;
use jostle::internal::mesh::{MAX_SURFACES, MAX_WORDS, MeshHead, SurfaceRecord};
use jostle::internal::rooms::ROOMS;
use jostle::internal::triggers::TRIGGERS;
use jostle::internal::{Aabb, COARSE_MAX, Frame, I32, U16, U32, blob};

use crate::words::Words;
use crate::{Blob, Error, Scene, Source, Surface, rooms};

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

/// Bakes the solid objects and triggers of a scene into a level's blob. The same input gives the
/// same bytes.
pub fn bake_level(scene: &Scene, options: &LevelOptions) -> Result<Blob, Error> {
    let (mesh, source) = mesh_section(scene, options)?;
    let mut sections = vec![(blob::MESH, mesh)];
    if !options.small {
        sections.push((ROOMS, rooms::section(scene)));
    }
    sections.push((blob::SOURCE, source.section(options.names)));
    sections.extend(triggers::section(scene)?.map(|words| (TRIGGERS, words)));
    Ok(Blob::assemble(&sections))
}

/// The triangles of a scene as a mesh section, and what became of them.
pub(crate) fn mesh_section(
    scene: &Scene,
    options: &LevelOptions,
) -> Result<(Words, Source), Error> {
    if !(0.1..=100.0).contains(&options.cell_size) {
        return Err(Error::new("the cell size must be from 0.1 to 100"));
    }
    if scene.surfaces.len() > MAX_SURFACES {
        let count = scene.surfaces.len();
        return Err(Error::new(format!(
            "it has {count} surfaces, and a blob holds {MAX_SURFACES}"
        )));
    }
    let (triangles, source) = snap::snap(scene)?;
    let chunks = cluster::cluster(&triangles);
    let boxes: Vec<Aabb> =
        chunks.iter().map(|groups| snap::bounds(&triangles, &groups.concat())).collect();
    let tree = tree::Tree::new(&boxes);
    let (chunks, boxes): (Vec<_>, Vec<_>) =
        tree.order().into_iter().map(|index| (&chunks[index], boxes[index])).unzip();
    let bounds = boxes.iter().copied().reduce(Aabb::union).unwrap_or_default();

    let mut words = Words::default();
    let mut head = MeshHead::zeroed();
    let start = words.push(&[head]);
    head.bounds = [bounds.min, bounds.max].map(|corner| corner.map(I32::new).to_array());
    head.frame = Frame::around(&bounds, COARSE_MAX);
    write_tables(scene, &mut head, &mut words);
    let grid = grid::Grid::reserve(&boxes, options.cell_size, &mut head, &mut words);
    let mut nodes_at = tree.reserve(&mut words);
    head.chunks_at = U32::new(words.end());
    let offsets: Vec<U32> = chunks
        .iter()
        .map(|groups| chunk::write(&triangles, groups, !options.small, &mut words))
        .collect();
    grid.fill(&offsets, &mut words);
    head.tree_at = tree.fill(&head.frame, &mut nodes_at, &mut offsets.into_iter(), &mut words);
    words.set(start, &[head]);
    if words.as_slice().len() > MAX_WORDS {
        return Err(Error::new("its triangles take over 256 MiB, which is the most a blob holds"));
    }
    Ok((words, source))
}

fn write_tables(scene: &Scene, head: &mut MeshHead, words: &mut Words) {
    let record = |it: &Surface| SurfaceRecord::new(it.material, it.layers, it.one_way);
    let table: Vec<_> = scene.surfaces.iter().map(record).collect();
    (head.surfaces, head.surfaces_at) = (U16::new(table.len() as u16), words.push(&table));
    head.plain_layers = SurfaceRecord::plain_layers(&table);
    let firsts: Vec<U32> =
        scene.objects.iter().map(|object| U32::new(object.faces.start)).collect();
    head.objects = U32::new(firsts.len() as u32);
    head.objects_at = words.push(&firsts);
}
