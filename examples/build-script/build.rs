//! Bakes the level, and again whenever a file that it was read from changes.

use std::path::PathBuf;

use jostle_bake::emit::Ids;
use jostle_bake::{Error, LevelOptions, Project, bake_level, import, write_whole};

const SOURCE: &str = "level/yard.gltf";

fn main() {
    if let Err(error) = bake() {
        println!("cargo::error={error}");
    }
}

fn bake() -> Result<(), Error> {
    let project = Project::load("level/jostle.toml")?;
    let scene = import(SOURCE, &project.options(SOURCE))?;
    // The glTF, its buffers and the project file.
    for file in &scene.sources {
        println!("cargo::rerun-if-changed={}", file.display());
    }
    for warning in &scene.warnings {
        println!("cargo::warning={SOURCE}: {warning}");
    }
    let blob = bake_level(&scene, &LevelOptions::default()).map_err(|e| e.in_file(SOURCE))?;
    let out = PathBuf::from(std::env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    write_whole(out.join("yard.blob"), &blob)?;
    write_whole(out.join("ids.rs"), Ids::of_project(&project).to_rust().as_bytes())
}
