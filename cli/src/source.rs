//! Getting a blob from a file that is either a blob or a source file.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use jostle::Level;
use jostle::format::blob::MAGIC;
use jostle_bake::{Blob, ImportOptions, LevelOptions, Up, bake_level, import};

/// A file to read, and how to read it.
#[derive(clap::Args)]
pub struct Input {
    /// A blob, or a source file.
    #[arg(value_name = "FILE")]
    pub path: PathBuf,
    /// Metres for each unit of a source file.
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    scale: Option<f64>,
    /// The axis of a source file that points up.
    #[arg(long, value_parser = ["y", "z"], ignore_case = true)]
    up: Option<String>,
}

impl Input {
    /// The blob that the file is, or that it bakes to.
    pub fn blob(&self) -> Result<Blob> {
        let name = || self.path.display().to_string();
        let mut start = Vec::new();
        File::open(&self.path)
            .and_then(|file| file.take(4).read_to_end(&mut start))
            .with_context(name)?;
        if start != MAGIC {
            return self.bake();
        }
        if self.scale.is_some() || self.up.is_some() {
            bail!("{}: it is a blob already, and --scale and --up apply to source files", name());
        }
        Ok(Blob::from_bytes(&std::fs::read(&self.path).with_context(name)?))
    }

    /// The blob that the source file bakes to.
    pub fn bake(&self) -> Result<Blob> {
        let mut options = ImportOptions::default();
        if let Some(scale) = self.scale {
            options.scale = scale;
        }
        if let Some(up) = &self.up {
            options.up = if up.eq_ignore_ascii_case("z") { Up::Z } else { Up::Y };
        }
        let scene = import(&self.path, &options)?;
        scene.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
        Ok(bake_level(&scene, &LevelOptions::default())
            .map_err(|error| error.in_file(&self.path))?)
    }

    /// The level in the file's blob, verified.
    pub fn level<'b>(&self, blob: &'b Blob) -> Result<Level<'b>> {
        Level::load(blob).with_context(|| self.path.display().to_string())
    }
}
