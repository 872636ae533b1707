//! `jostle info`.

use anyhow::Result;
use jostle::internal::mesh::{Chunk, ChunkHead, Mesh};
use jostle::internal::model::Shapes;
use jostle::internal::movables::MOVABLES;
use jostle::internal::rooms::ROOMS;
use jostle::internal::{FineBoxes, blob};
use jostle_bake::internal::{Excess, ModelSummary};
use serde_json::{Value, json};

use crate::fitting::Fitting;
use crate::loaded::{Asset, Loaded};
use crate::report::{Report, rounded};
use crate::source::Input;

#[derive(clap::Args)]
pub struct Info {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    fitting: Fitting,
}

impl Info {
    pub fn run(self) -> Result<Report> {
        describe(&self.input.load(&self.fitting)?)
    }
}

/// What a blob holds, and what it costs.
pub fn describe(loaded: &Loaded) -> Result<Report> {
    let (asset, source, bytes) = (loaded.asset()?, loaded.source(), loaded.blob.len());
    let [min, max] = source.bounds.map(|corner| corner.map(|part| rounded(part, 6)));
    let mut report = Report::default()
        .with("kind", if matches!(asset, Asset::Level(_)) { "level" } else { "model" })
        .with("triangles", source.triangles)
        .with("kept", source.kept)
        .with("degenerate", source.degenerate)
        .with("bytes", bytes)
        .with("bytes_per_triangle", rounded(bytes as f64 / f64::from(source.triangles.max(1)), 1))
        .with("bytes_in", spending(loaded))
        .with("min", min)
        .with("max", max);
    if let (Asset::Level(level), Some(mesh)) = (asset, loaded.mesh()) {
        report = with_level(report, &mesh)
            .with("rooms", level.room_count())
            .with("movable_objects", loaded.movables().len());
    }
    if let Some(model) = ModelSummary::read(&loaded.blob) {
        report = with_model(report, model);
    }
    Ok(report)
}

fn with_level(report: Report, mesh: &Mesh<'_>) -> Report {
    report
        .with("objects", mesh.objects().len())
        .with("surfaces", mesh.surfaces().len())
        .with("grid", [0, 1].map(|axis| mesh.axis(axis).columns()))
        .with("large_spheres", mesh.chunks().count())
        .with("small_spheres", mesh.chunks().map(|chunk| chunk.group_count()).sum::<usize>())
}

fn with_model(report: Report, model: ModelSummary) -> Report {
    let excess = |of: Excess| json!({"mean": rounded(of.mean, 4), "max": rounded(of.max, 4)});
    report
        .with("parts", model.parts)
        .with("part_vertices", model.corners)
        .with("part_faces", model.faces)
        .with("part_excess", excess(model.part_excess))
        .with("large_spheres", model.large_spheres)
        .with("small_spheres", model.small_spheres)
        .with("sphere_excess", excess(model.sphere_excess))
        .with("bones", model.bones)
}

/// Where the bytes go. They sum to the blob's length.
fn spending(loaded: &Loaded) -> Value {
    let section = |tag| loaded.section(tag).map_or(0, size_of_val);
    let mut uses = vec![
        ("rooms", section(ROOMS)),
        ("names", section(blob::SOURCE)),
        ("movable_objects", section(MOVABLES)),
    ];
    uses.extend(loaded.mesh().iter().flat_map(mesh_spending));
    uses.extend(loaded.shapes().iter().flat_map(model_spending));
    let counted: usize = uses.iter().map(|(_, bytes)| bytes).sum();
    uses.push(("other", loaded.blob.len().saturating_sub(counted)));
    uses.into_iter().filter(|&(_, bytes)| bytes > 0).collect()
}

fn mesh_spending(mesh: &Mesh<'_>) -> [(&'static str, usize); 5] {
    let sum = |bytes: fn(Chunk<'_>) -> usize| mesh.chunks().map(bytes).sum::<usize>();
    let all = sum(|chunk| 4 * (chunk.end() - chunk.at) as usize);
    let bounds = sum(|chunk| size_of::<ChunkHead>() + chunk.group_count() * size_of::<FineBoxes>());
    let sources = sum(|chunk| chunk.group_count() * 8 * usize::from(chunk.head.source_bytes));
    let normals = sum(|chunk| 4 * chunk.normal_words());
    let tables =
        size_of_val(mesh.head) + size_of_val(mesh.surfaces()) + size_of_val(mesh.objects());
    [
        ("grid", (4 * mesh.head.chunks_at.get() as usize).saturating_sub(tables)),
        ("bounds", bounds),
        ("triangles", all - bounds - sources - normals),
        ("normals", normals),
        ("source_ids", sources + size_of_val(mesh.objects())),
    ]
}

fn model_spending(shapes: &Shapes<'_>) -> [(&'static str, usize); 3] {
    let hulls = shapes.parts().iter().map(|part| {
        let layers = part.layers.iter().map(|layer| size_of_val(shapes.planes(layer)));
        size_of_val(shapes.corners(part)) + layers.sum::<usize>()
    });
    let parts = size_of_val(shapes.parts()) + size_of_val(shapes.cuts()) + hulls.sum::<usize>();
    let spheres = size_of_val(shapes.large())
        + size_of_val(shapes.small())
        + size_of_val(shapes.triangle_ids());
    let skin = size_of_val(shapes.skinned_triangles())
        + size_of_val(shapes.influences())
        + size_of_val(shapes.joints());
    [("parts", parts), ("spheres", spheres), ("skin", skin)]
}
