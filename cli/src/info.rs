//! `jostle info`.

use anyhow::Result;
use jostle::format::blob;
use jostle::format::mesh::Mesh;
use jostle_bake::{Blob, Source};
use serde_json::Value;

use crate::report::{Report, rounded};
use crate::source::Input;

#[derive(clap::Args)]
pub struct Info {
    #[command(flatten)]
    input: Input,
}

impl Info {
    pub fn run(self) -> Result<Report> {
        let blob = self.input.blob()?;
        self.input.level(&blob)?;
        Ok(describe(&blob))
    }
}

/// What a sound blob holds, and what it costs.
pub fn describe(blob: &Blob) -> Report {
    let source = Source::read(blob).unwrap_or_default();
    let [min, max] = source.bounds.map(|corner| corner.map(|part| rounded(part, 6)));
    let report = Report::default()
        .with("triangles", source.triangles)
        .with("kept", source.kept)
        .with("degenerate", source.degenerate)
        .with("bytes", blob.len())
        .with(
            "bytes_per_triangle",
            rounded(blob.len() as f64 / f64::from(source.triangles.max(1)), 1),
        )
        .with("min", min)
        .with("max", max);
    let Some(mesh) =
        blob::Blob::open(blob).ok().and_then(|blob| Mesh::new(blob.section(blob::MESH)?))
    else {
        return report;
    };
    report
        .with("objects", mesh.objects().len())
        .with("surfaces", mesh.surfaces().len())
        .with("grid", Value::from([0, 1].map(|axis| mesh.axis(axis).columns())))
        .with("large_spheres", mesh.chunks().count())
        .with("small_spheres", mesh.chunks().map(|chunk| chunk.group_count()).sum::<usize>())
}
