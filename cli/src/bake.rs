//! `jostle bake`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, bail};
use jostle_bake::emit::{Ids, c_array};
use jostle_bake::{Role, Scene, write_whole};
use serde_json::{Value, json};

use crate::fitting::Fitting;
use crate::info::describe;
use crate::report::{Report, is_standard_output, rounded};
use crate::source::Input;

#[derive(clap::Args)]
pub struct Bake {
    #[command(flatten)]
    input: Input,
    /// Where to write the blob. It is written whole, or not at all.
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The form in which to write it.
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    emit: Emit,
    /// Write the ids of surfaces, layers, triggers and movable objects as Rust (.rs) or C (.h, .hpp). Repeatable.
    #[arg(long, value_name = "FILE", value_parser = constants_file)]
    constants: Vec<(PathBuf, Language)>,
    /// List the files that were read, as a rule for Make, Ninja or CMake.
    #[arg(long, value_name = "FILE")]
    depfile: Option<PathBuf>,
    #[command(flatten)]
    fitting: Fitting,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Emit {
    /// Its own bytes.
    #[default]
    Blob,
    /// C source for an aligned const array, named for the output: level.c defines level_blob.
    C,
}

#[derive(Clone, Copy)]
enum Language {
    C,
    Rust,
}

impl Bake {
    pub fn run(self) -> Result<Report> {
        let started = Instant::now();
        let options = self.input.options()?;
        let scene = self.input.import(&options)?;
        let baked = self.input.bake_scene(&scene, &self.fitting)?;
        let constants = self.constants.iter().map(|(path, _)| path);
        baked.check_outputs([&self.output].into_iter().chain(constants).chain(&self.depfile))?;

        if let Some(depfile) = &self.depfile {
            write_whole(depfile, make_rule(&self.output, &baked.sources)?.as_bytes())?;
        }
        for (path, language) in &self.constants {
            let ids =
                options.project.as_ref().map_or_else(|| Ids::of_scene(&scene), Ids::of_project);
            let code = match language {
                Language::C => ids.to_c(),
                Language::Rust => ids.to_rust(),
            };
            write_whole(path, code.as_bytes())?;
        }
        // Last, so that a build which sees a new blob has all that goes with it.
        let name = self.output.file_stem().unwrap_or_default().to_string_lossy();
        match self.emit {
            Emit::Blob => write_whole(&self.output, &baked.blob)?,
            Emit::C => write_whole(&self.output, c_array(&name, &baked.blob).as_bytes())?,
        }

        if is_standard_output(&self.output) {
            // A summary would end up in the blob.
            return Ok(Report::default());
        }
        let with_role = |role| scene.objects.iter().filter(move |object| object.role == role);
        Ok(describe(&baked)?
            .with(
                "triangles_left_out",
                with_role(Role::Ignored).map(|o| o.faces.len()).sum::<usize>(),
            )
            .with("objects_left_out", with_role(Role::Ignored).count())
            .with("left_out", left_out(&scene))
            .with("trigger_objects", with_role(Role::Trigger).count())
            .with("seconds", rounded(started.elapsed().as_secs_f64(), 3)))
    }
}

/// The objects that are left out, and why. Those that share a name and a reason are listed once.
fn left_out(scene: &Scene) -> Vec<Value> {
    let mut triangles = BTreeMap::<_, usize>::new();
    for object in &scene.objects {
        if let Some(why) = &object.why_left_out {
            *triangles.entry((&object.name, why)).or_default() += object.faces.len();
        }
    }
    let row =
        |((name, why), triangles)| json!({"object": name, "triangles": triangles, "why": why});
    triangles.into_iter().map(row).collect()
}

fn constants_file(text: &str) -> Result<(PathBuf, Language), &'static str> {
    let path = PathBuf::from(text);
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("rs") => Ok((path, Language::Rust)),
        Some("h" | "hpp") => Ok((path, Language::C)),
        _ => Err("the name must end in .rs, .h or .hpp"),
    }
}

/// Sources get absolute paths, since the build tool may run in another folder.
fn make_rule(output: &Path, sources: &[PathBuf]) -> Result<String> {
    let mut rule = make_word(output)? + ":";
    for source in sources {
        rule += &format!(" \\\n  {}", make_word(&std::path::absolute(source)?)?);
    }
    Ok(rule + "\n")
}

fn make_word(path: &Path) -> Result<String> {
    // Make has no way to quote these, and would run what follows some of them.
    let plain = |text: &&str| !text.contains(|c: char| c.is_control() || ";|\\".contains(c));
    let text = path.to_str().map(|text| text.replace(std::path::MAIN_SEPARATOR, "/"));
    let Some(text) = text.as_deref().filter(plain) else {
        bail!("{path:?}: a depfile can't hold this name");
    };
    Ok(text.replace(' ', "\\ ").replace('#', "\\#").replace('$', "$$"))
}
