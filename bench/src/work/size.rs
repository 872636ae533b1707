//! How many bytes each library's form of a level takes.

use anyhow::Result;
use serde_json::json;

use crate::level::Level;
use crate::options::Options;
use crate::report::{Report, figure};

pub fn run(_: &Options, levels: &[Level], report: &mut Report) -> Result<()> {
    for (index, level) in levels.iter().enumerate() {
        for (library, loaded) in &level.loaded {
            let Some(bytes) = loaded.bytes() else { continue };
            let each = bytes as f64 / level.scene.faces.len() as f64;
            report.level(index)["size"][library.key()] =
                json!({ "bytes": bytes, "per_triangle": each });
        }
    }
    report
        .tabulate("Level data: bytes a source triangle", "size", |of| figure(&of["per_triangle"]));
    Ok(())
}
