//! Getting a blob from a file that is either a blob or a source file.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use jostle::internal::blob::MAGIC;
use jostle_bake::{Blob, ImportOptions, LevelOptions, Project, Scene, Up};
use jostle_bake::{bake_level, bake_model, import, internal::review_spheres};

use crate::fitting::Fitting;
use crate::loaded::{Asset, Loaded};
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
    /// A TOML file of settings, surfaces, layers and ids. Other flags override it.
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
    /// Leave out of a level what is stored only for speed: the baked normals and the rooms.
    #[arg(long)]
    small: bool,
}

impl Input {
    /// The blob that the file is, or that it bakes to.
    pub fn load(&self, fitting: &Fitting) -> Result<Loaded> {
        let name = || self.path.display().to_string();
        if !self.is_blob() {
            return self.bake_scene(&self.import(&self.options()?)?, fitting);
        }
        let given = [
            ("--scale", self.scale.is_some()),
            ("--up", self.up.is_some()),
            ("--project", self.project.is_some()),
            ("--include", !self.include.is_empty()),
            ("--exclude", !self.exclude.is_empty()),
            ("--only-marked", self.only_marked),
            ("--small", self.small),
        ];
        if let Some((flag, _)) = given.into_iter().chain(fitting.given()).find(|(_, given)| *given)
        {
            bail!("{}: it is a blob already, and {flag} applies to source files", name());
        }
        let blob = Blob::from_bytes(&std::fs::read(&self.path).with_context(name)?);
        let loaded = Loaded { blob, path: self.path.clone(), sources: vec![self.path.clone()] };
        if fitting.model && matches!(loaded.asset()?, Asset::Level(_)) {
            bail!("{}: it is a level's blob, and --model needs the source file", name());
        }
        Ok(loaded)
    }

    /// Whether the file starts as a blob does, or is named as one. The importer says what is wrong
    /// with a file that is empty or can't be read.
    pub fn is_blob(&self) -> bool {
        let mut start = Vec::new();
        let read = File::open(&self.path).and_then(|file| file.take(4).read_to_end(&mut start));
        let is_named = self.path.extension().is_some_and(|end| end.eq_ignore_ascii_case("blob"));
        matches!(read, Ok(1..)) && (is_named || MAGIC.starts_with(&start))
    }

    /// The flags that say how to read a model's source, as a command would give them.
    pub fn flags(&self) -> Vec<String> {
        let valued = [
            ("--scale", Vec::from_iter(self.scale.map(|scale| scale.to_string()))),
            ("--up", Vec::from_iter(self.up.clone())),
            ("--project", self.project.iter().map(|path| path.display().to_string()).collect()),
            ("--include", self.include.clone()),
            ("--exclude", self.exclude.clone()),
        ];
        let words = valued
            .into_iter()
            .flat_map(|(flag, values)| values.into_iter().flat_map(|value| [flag.into(), value]));
        words.chain(self.only_marked.then(|| "--only-marked".into())).collect()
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
        if self.is_blob() {
            bail!("{name}: it is a blob already, and not a source file");
        }
        let scene =
            progress::during((1, 2), format!("reading {name}"), || import(&self.path, options))?;
        scene.warnings.iter().for_each(|warning| warn(&self.path, warning));
        Ok(scene)
    }

    /// The blob that the source file's scene bakes to.
    pub fn bake_scene(&self, scene: &Scene, fitting: &Fitting) -> Result<Loaded> {
        let (model, what) = (fitting.options()?, format!("baking {} triangles", scene.faces.len()));
        if self.small && model.is_some() {
            bail!("--small applies to levels, and can't be used with --model");
        }
        if let Some(model) = &model {
            scene.model_warnings.iter().for_each(|warning| warn(&self.path, warning));
            if let (Some(path), Some(spheres)) = (&fitting.spheres, &model.fit.spheres) {
                review_spheres(scene, spheres).inspect(|warning| warn(path, warning));
            }
        }
        let mut level = LevelOptions::default();
        level.small = self.small;
        let blob = progress::during((2, 2), what, || match &model {
            Some(options) => bake_model(scene, options),
            None => bake_level(scene, &level),
        });
        Ok(Loaded {
            blob: blob.map_err(|error| error.in_file(&self.path))?,
            path: self.path.clone(),
            sources: scene.sources.iter().chain(&fitting.spheres).cloned().collect(),
        })
    }
}

fn warn(file: &Path, warning: &str) {
    eprintln!("warning: {}: {warning}", file.display());
}
