//! The flags that make a source file a model, and set the budgets of its fit.

use std::path::PathBuf;

use anyhow::Result;
use jostle_bake::{ModelOptions, read_spheres};

/// Whether a source file is a model, and how it is fitted. The default is a level.
#[derive(Default, clap::Args)]
#[command(next_help_heading = "Models")]
pub struct Fitting {
    /// Take the source as a model: fit spheres, convex parts and ellipsoids to it.
    #[arg(long)]
    pub model: bool,
    /// The most convex parts, from 1 to 32 [default: 24].
    #[arg(long, value_name = "N", requires = "model", allow_hyphen_values = true)]
    parts: Option<usize>,
    /// The most vertices in a part, from 8 to 64 [default: 32].
    #[arg(long, value_name = "N", requires = "model", allow_hyphen_values = true)]
    part_vertices: Option<usize>,
    /// How deep a hollow may be left filled, as a share of the model's diagonal [default: 0.03].
    #[arg(long, value_name = "T", requires = "model", allow_hyphen_values = true)]
    tolerance: Option<f64>,
    /// The most small spheres, from 1 to 255 [default: 32].
    #[arg(long, value_name = "N", requires = "model", allow_hyphen_values = true)]
    small_spheres: Option<usize>,
    /// The most large spheres, from 1 to 255 [default: 16].
    #[arg(long, value_name = "N", requires = "model", allow_hyphen_values = true)]
    large_spheres: Option<usize>,
    /// Use the small spheres in this JSON file, which the page of `jostle view` saves.
    #[arg(long, value_name = "FILE", requires = "model", conflicts_with = "small_spheres")]
    pub spheres: Option<PathBuf>,
}

impl Fitting {
    /// How to bake the model, if it is one.
    pub fn options(&self) -> Result<Option<ModelOptions>> {
        let mut options = ModelOptions::default();
        let fit = &mut options.fit;
        fit.parts = self.parts.unwrap_or(fit.parts);
        fit.part_vertices = self.part_vertices.unwrap_or(fit.part_vertices);
        fit.tolerance = self.tolerance.unwrap_or(fit.tolerance);
        fit.small_spheres = self.small_spheres.unwrap_or(fit.small_spheres);
        fit.large_spheres = self.large_spheres.unwrap_or(fit.large_spheres);
        fit.spheres = self.spheres.as_ref().map(read_spheres).transpose()?;
        Ok(self.model.then_some(options))
    }

    /// The flags that can go with a file of spheres, as a command would give them.
    pub fn flags(&self) -> Vec<String> {
        let valued = [
            ("--parts", self.parts.map(|most| most.to_string())),
            ("--part-vertices", self.part_vertices.map(|most| most.to_string())),
            ("--tolerance", self.tolerance.map(|share| share.to_string())),
            ("--large-spheres", self.large_spheres.map(|most| most.to_string())),
        ];
        let words =
            valued.into_iter().filter_map(|(flag, value)| Some([flag.into(), value?])).flatten();
        ["--model".into()].into_iter().chain(words).collect()
    }

    /// Each flag that changes a fit, and whether it was given.
    pub fn given(&self) -> [(&'static str, bool); 6] {
        [
            ("--parts", self.parts.is_some()),
            ("--part-vertices", self.part_vertices.is_some()),
            ("--tolerance", self.tolerance.is_some()),
            ("--small-spheres", self.small_spheres.is_some()),
            ("--large-spheres", self.large_spheres.is_some()),
            ("--spheres", self.spheres.is_some()),
        ]
    }
}
