//! Getting a blob from a file that is either a blob or a source file.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use jostle::Level;
use jostle::format::blob::MAGIC;
use jostle_bake::{Blob, ImportOptions, LevelOptions, Project, Scene, Up, bake_level, import};

use crate::progress;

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
    /// A TOML file of settings, surfaces, layers and triggers. Other flags override it.
    #[arg(long, value_name = "FILE")]
    project: Option<PathBuf>,
    /// Collide only with objects whose names match, such as 'coll_*'. Repeatable.
    #[arg(long, value_name = "PATTERN", allow_hyphen_values = true)]
    include: Vec<String>,
    /// Leave out objects whose names match. Repeatable.
    #[arg(long, value_name = "PATTERN", allow_hyphen_values = true)]
    exclude: Vec<String>,
    /// Collide only with objects marked by a name (-col, UCX_) or a property.
    #[arg(long)]
    only_marked: bool,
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
        let given = [
            ("--scale", self.scale.is_some()),
            ("--up", self.up.is_some()),
            ("--project", self.project.is_some()),
            ("--include", !self.include.is_empty()),
            ("--exclude", !self.exclude.is_empty()),
            ("--only-marked", self.only_marked),
        ];
        if let Some((flag, _)) = given.iter().find(|(_, given)| *given) {
            bail!("{}: it is a blob already, and {flag} applies to source files", name());
        }
        Ok(Blob::from_bytes(&std::fs::read(&self.path).with_context(name)?))
    }

    /// The blob that the source file bakes to.
    pub fn bake(&self) -> Result<Blob> {
        self.bake_scene(&self.import(&self.options()?)?)
    }

    /// The project file's options for this source, with the flags over them.
    pub fn options(&self) -> Result<ImportOptions> {
        let mut options = match &self.project {
            Some(project) => Project::load(project)?.options(&self.path),
            None => ImportOptions::default(),
        };
        if let Some(scale) = self.scale {
            options.scale = scale;
        }
        if let Some(up) = &self.up {
            options.up = if up.eq_ignore_ascii_case("z") { Up::Z } else { Up::Y };
        }
        if !self.include.is_empty() {
            options.include.clone_from(&self.include);
        }
        options.exclude.extend_from_slice(&self.exclude);
        options.only_marked |= self.only_marked;
        Ok(options)
    }

    /// The source file's scene. Its warnings go to standard error.
    pub fn import(&self, options: &ImportOptions) -> Result<Scene> {
        let name = self.path.display();
        let scene =
            progress::during((1, 2), format!("reading {name}"), || import(&self.path, options))?;
        scene.warnings.iter().for_each(|warning| eprintln!("warning: {name}: {warning}"));
        Ok(scene)
    }

    /// The blob that the source file's scene bakes to.
    pub fn bake_scene(&self, scene: &Scene) -> Result<Blob> {
        let what = format!("baking {} triangles", scene.faces.len());
        let blob = progress::during((2, 2), what, || bake_level(scene, &LevelOptions::default()));
        Ok(blob.map_err(|error| error.in_file(&self.path))?)
    }

    /// The level in the file's blob, verified.
    pub fn level<'b>(&self, blob: &'b Blob) -> Result<Level<'b>> {
        Level::load(blob).with_context(|| self.path.display().to_string())
    }
}
