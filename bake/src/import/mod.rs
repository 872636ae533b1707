//! Source file → [`Scene`]: one reader for each format, feeding one [`Builder`]. Then objects
//! get their roles, faces get their surfaces, and the whole is reviewed.

mod builder;
mod files;
mod gltf;
mod labels;
pub(crate) mod limits;
mod map;
mod marks;
mod movables;
mod names;
mod numbering;
mod obj;
mod options;
pub(crate) mod patterns;
mod polygon;
mod repeats;
mod review;
mod roles;
mod skin;
mod stand_ins;
mod stl;
mod surfaces;
pub(crate) mod text;
mod verdicts;

use std::path::Path;

use crate::error::{Error, Result, refuse};
use crate::{Project, Scene};
use builder::Builder;
pub use options::{ImportOptions, Up};
pub(crate) use skin::affine;
pub use skin::{Animation, Influence, Joint, Skin, Transform};

/// Reads a source file, whose format is told by its extension in any letter case.
///
/// A file that is missing, empty, cut off, not finite or past a limit is an error.
pub fn import(path: impl AsRef<Path>, options: &ImportOptions) -> Result<Scene, Error> {
    let path = path.as_ref();
    read(path, options).map_err(|error| error.in_file(path))
}

fn read(path: &Path, options: &ImportOptions) -> Result<Scene> {
    limits::check_scale(options.scale)?;
    limits::check_file(path)?;
    let mut builder = Builder::new(path, options.scale, options.up);
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let read = match extension.as_str() {
        "obj" => obj::read,
        "gltf" | "glb" => gltf::read,
        "stl" => stl::read,
        "map" => map::read,
        _ => refuse!("unknown format: the name must end in .gltf, .glb, .obj, .stl or .map"),
    };
    read(&std::fs::read(path)?, &mut builder)?;
    let (mut scene, labels, materials) = builder.finish()?;

    let no_project = Project::default();
    let project = options.project.as_ref().unwrap_or(&no_project);
    let marks = roles::assign(&mut scene, &labels, options, project)?;
    surfaces::assign(&mut scene, &materials, &marks, project)?;
    review::review(&mut scene, (extension != "map").then_some(options.up))?;
    scene.sources.extend(options.project.iter().map(|project| project.path.clone()));
    Ok(scene)
}
