//! Storing triangles as a mesh section: snap them, cluster them, and list the clusters in a grid and a tree.

mod chunk;
mod cluster;
mod grid;
mod hull;
mod normals;
mod snap;
mod tree;

use bytemuck::Zeroable;
use jostle::internal::mesh::{MAX_SURFACES, MAX_WORDS, MeshHead, SurfaceRecord};
use jostle::internal::{Aabb, COARSE_MAX, Frame, I32, Triangle, U16, U32};
pub(crate) use snap::{Convex, check, snap};

use crate::words::Words;
use crate::{Error, Object, Surface};

/// What a mesh section holds besides its triangles.
pub(crate) struct Layout<'a> {
    pub surfaces: &'a [Surface],
    /// The objects of the source, by which a hit names its object.
    pub objects: &'a [Object],
    /// The width of the grid's cells, in widths of the chunks that fall in them.
    pub cell_size: f64,
    pub has_normals: bool,
}

pub(crate) fn section(triangles: &[Triangle], layout: &Layout<'_>) -> Result<Words, Error> {
    if layout.surfaces.len() > MAX_SURFACES {
        let count = layout.surfaces.len();
        return Err(Error::new(format!(
            "it has {count} surfaces, and a blob holds {MAX_SURFACES}"
        )));
    }
    let chunks = cluster::cluster(triangles);
    let boxes: Vec<Aabb> =
        chunks.iter().map(|groups| snap::bounds(triangles, &groups.concat())).collect();
    let tree = tree::Tree::new(&boxes);
    let (chunks, boxes): (Vec<_>, Vec<_>) =
        tree.order().into_iter().map(|index| (&chunks[index], boxes[index])).unzip();
    let bounds = boxes.iter().copied().reduce(Aabb::union).unwrap_or_default();

    let mut words = Words::default();
    let mut head = MeshHead::zeroed();
    let start = words.push(&[head]);
    head.bounds = [bounds.min, bounds.max].map(|corner| corner.map(I32::new).to_array());
    head.frame = Frame::around(&bounds, COARSE_MAX);
    write_tables(layout, &mut head, &mut words);
    let grid = grid::Grid::reserve(&boxes, layout.cell_size, &mut head, &mut words);
    let mut nodes_at = tree.reserve(&mut words);
    head.chunks_at = U32::new(words.end());
    let offsets: Vec<U32> = chunks
        .iter()
        .map(|groups| chunk::write(triangles, groups, layout.has_normals, &mut words))
        .collect();
    grid.fill(&offsets, &mut words);
    head.tree_at = tree.fill(&head.frame, &mut nodes_at, &mut offsets.into_iter(), &mut words);
    words.set(start, &[head]);
    if words.as_slice().len() > MAX_WORDS {
        return Err(Error::new("its triangles take over 256 MiB, which is the most a blob holds"));
    }
    Ok(words)
}

fn write_tables(layout: &Layout<'_>, head: &mut MeshHead, words: &mut Words) {
    let record = |it: &Surface| SurfaceRecord::new(it.material, it.layers, it.one_way);
    let table: Vec<_> = layout.surfaces.iter().map(record).collect();
    (head.surfaces, head.surfaces_at) = (U16::new(table.len() as u16), words.push(&table));
    head.plain_layers = SurfaceRecord::plain_layers(&table);
    let firsts: Vec<U32> =
        layout.objects.iter().map(|object| U32::new(object.faces.start)).collect();
    head.objects = U32::new(firsts.len() as u32);
    head.objects_at = words.push(&firsts);
}
