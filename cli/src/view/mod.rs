//! `jostle view`: one page that holds a blob's contents, and the script that draws them.
//!
//! `viewer/src/data.ts` describes what the page is given.

mod level;
mod model;
mod packed;
mod trace;
mod triangles;

use std::path::PathBuf;

use anyhow::{Context, Result};
use glam::DVec3;
use jostle_bake::write_whole;
use serde_json::{Value, json};

use crate::check::Walk;
use crate::fitting::Fitting;
use crate::info::describe;
use crate::loaded::{Asset, Loaded};
use crate::report::{Report, is_standard_output};
use crate::source::Input;
use crate::values::Math;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("walking").args(["at", "jump", "shape", "steps"]).multiple(true).requires("check"))]
pub struct View {
    #[command(flatten)]
    input: Input,
    /// Where to write the page. It is written whole, or not at all.
    #[arg(short, long, value_name = "PAGE")]
    output: PathBuf,
    /// Replay this file, which `jostle sim --trace` wrote.
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Walk the level as `jostle check` does, and show the findings.
    #[arg(long, conflicts_with = "model")]
    check: bool,
    #[command(flatten, next_help_heading = "With --check")]
    walk: Walk,
    #[command(flatten)]
    fitting: Fitting,
}

impl View {
    pub fn run(self, math: Math) -> Result<Report> {
        let mut loaded = self.input.load(&self.fitting)?;
        loaded.sources.extend(self.trace.clone());
        loaded.check_outputs([&self.output])?;

        let (mut data, origin) = contents(&loaded)?;
        if data["model"].is_object() && !self.input.is_blob() {
            data["model"]["command"] = json!(self.bake_command()?);
        }
        if let Some(path) = &self.trace {
            data["trace"] =
                trace::read(path, origin).with_context(|| path.display().to_string())?;
        }
        if self.check {
            let survey = self.walk.survey(&loaded, math)?;
            data["check"] = survey.report.into_json();
            data["check"]["reached"] = packed::points(survey.places, origin);
        }
        let page = page(&data);
        write_whole(&self.output, page.as_bytes())?;

        if is_standard_output(&self.output) {
            return Ok(Report::default());
        }
        Ok(Report::default().with("page", self.output.to_string_lossy()).with("bytes", page.len()))
    }

    /// The start of the command that bakes the model as it is shown.
    fn bake_command(&self) -> Result<String> {
        let source = self.input.path.to_string_lossy();
        let source = if source.starts_with('-') { format!("./{source}") } else { source.into() };
        let words = [vec![source], self.input.flags(), self.fitting.flags()].concat();
        Ok(format!("jostle bake {}", shlex::try_join(words.iter().map(String::as_str))?))
    }
}

/// What the blob holds, and the place that the page's points are measured from.
fn contents(loaded: &Loaded) -> Result<(Value, DVec3)> {
    let (data, origin) = match loaded.asset()? {
        Asset::Level(level) => {
            // The page draws in f32, which is too coarse kilometres from the origin.
            let [min, max] = level.bounds::<f32>().map(|at| at.to_array().map(f64::from));
            let origin = DVec3::from(min).midpoint(max.into()).round();
            (level::contents(loaded, origin), origin)
        }
        Asset::Model(model) => (model::contents(loaded, model), DVec3::ZERO),
    };
    let mut data = data.context("the blob has nothing to show")?;
    data["name"] = json!(loaded.path.file_name().unwrap_or_default().to_string_lossy());
    data["info"] = describe(loaded)?.into_json();
    data["origin"] = json!(origin.to_array());
    Ok((data, origin))
}

fn page(data: &Value) -> String {
    // Only a `<` can end a script element or open a comment in it, and JSON has another spelling.
    let data = data.to_string().replace('<', "\\u003c");
    format!(
        "{}<style>\n{}</style>\n<script id=\"data\" type=\"application/json\">{data}</script>\n\
         <script>\n{}</script>\n",
        include_str!("../../viewer/page.html"),
        include_str!("../../viewer/page.css"),
        include_str!("../../viewer/bundle.min.js"),
    )
}
