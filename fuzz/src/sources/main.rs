//! The parsers of the baker and the program. Any input may be refused, but none may panic or hang,
//! and whatever is baked must pass the verifying load.
#![no_main]

mod gltf;
// These belong to the program, which is no library.
#[expect(dead_code)]
#[path = "../../../cli/src/view/packed.rs"]
mod packed;
#[path = "../../../cli/src/view/trace.rs"]
mod trace;
#[expect(dead_code)]
#[path = "../../../cli/src/values.rs"]
mod values;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use jostle::internal::blob::Blob;
use jostle::internal::movables::Movables;
use jostle::{Level, Model};
use jostle_bake::emit::Ids;
use jostle_bake::internal::{ModelSummary, Source};
use jostle_bake::{
    ImportOptions, LevelOptions, ModelOptions, Project, Scene, bake_level, bake_model, import,
    read_spheres,
};
use jostle_fuzz::{Aligned, FOLDER, TARGET};

/// Larger scenes are read and not baked, which would take the time from the parser.
const MOST_BAKED: usize = 48;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match TARGET.as_str() {
    format @ ("obj" | "stl" | "map") => source(format, bytes),
    "gltf" if gltf::names_no_other_file(bytes) => source("gltf", bytes),
    "gltf" => {}
    "meshopt" => gltf::around_meshopt(bytes).iter().for_each(|file| source("glb", file)),
    "project" => project(bytes),
    "spheres" => spheres(bytes),
    "trace" => text(bytes),
    "summary" => summary(bytes),
    "fit" => model(bytes),
    other => panic!("there is no target {other:?}"),
});

fn write(extension: &str, bytes: &[u8]) -> PathBuf {
    let path = FOLDER.join("input").with_extension(extension);
    std::fs::write(&path, bytes).unwrap();
    path
}

fn source(extension: &str, bytes: &[u8]) {
    read_and_bake(&write(extension, bytes), &ImportOptions::default());
}

fn read_and_bake(path: &Path, options: &ImportOptions) {
    let Ok(scene) = import(path, options) else { return };
    assert!(scene.bounds().iter().flatten().flatten().all(|part| part.is_finite()));
    if let Some(skin) = &scene.skin {
        skin.posed_vertices(&skin.rest_pose());
        for animation in skin.animations.iter().take(2) {
            skin.posed_vertices(&skin.pose(animation, 0.3));
        }
    }
    emit(&Ids::of_scene(&scene));
    if scene.faces.len() <= MOST_BAKED
        && let Ok(blob) = bake_level(&scene, &LevelOptions::default())
    {
        Level::load(&blob).expect("a baked level loads");
        assert!(Blob::open(&blob).is_ok_and(|blob| Movables::new(&blob).is_sound()));
    }
}

fn emit(ids: &Ids) {
    std::hint::black_box((ids.to_c(), ids.to_rust()));
}

fn project(bytes: &[u8]) {
    let Ok(project) = Project::load(write("toml", bytes)) else { return };
    emit(&Ids::of_project(&project));
    let path = FOLDER.join("standard.map");
    read_and_bake(&path, &project.options(&path));
}

fn spheres(bytes: &[u8]) {
    static ARM: LazyLock<Scene> =
        LazyLock::new(|| import(FOLDER.join("arm.gltf"), &ImportOptions::default()).unwrap());
    let Ok(spheres) = read_spheres(write("json", bytes)) else { return };
    let mut options = ModelOptions::default();
    options.fit.spheres = Some(spheres);
    fit_and_load(&ARM, &options);
}

/// A trace, and its first line as each kind of value on the command line.
fn text(bytes: &[u8]) {
    trace::read(&write("csv", bytes), glam::DVec3::ZERO).ok();
    let text = String::from_utf8_lossy(bytes);
    let line = text.lines().next().unwrap_or_default();
    let vectors = [values::place(line), values::direction(line)].into_iter().flatten().flatten();
    let numbers = [values::length(line), values::jump(line), values::speed(line)];
    let walk = values::walk(line).into_iter().flat_map(|(velocity, _)| velocity);
    assert!(vectors.chain(numbers.into_iter().flatten()).chain(walk).all(f64::is_finite));
}

/// What the tools read from a blob.
fn summary(bytes: &[u8]) {
    let blob = Aligned::new(bytes).mended();
    std::hint::black_box((Source::read(&blob), ModelSummary::read(&blob)));
}

/// An OBJ file, fitted as a model.
fn model(bytes: &[u8]) {
    let Ok(scene) = import(write("obj", bytes), &ImportOptions::default()) else { return };
    let mut options = ModelOptions::default();
    (options.fit.parts, options.fit.small_spheres) = (3, 4);
    fit_and_load(&scene, &options);
}

fn fit_and_load(scene: &Scene, options: &ModelOptions) {
    if let Ok(blob) = bake_model(scene, options) {
        Model::load(&blob).expect("a baked model loads");
    }
}
