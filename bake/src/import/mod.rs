//! Source file → [`Scene`]: one reader for each format, feeding one [`Builder`].

mod builder;
mod gltf;
mod limits;
mod obj;
mod polygon;
mod skin;
mod text;

use std::path::Path;

use crate::Scene;
use crate::error::{Error, Result, refuse};
use builder::Builder;
pub use skin::{Animation, Influence, Joint, Skin, Transform};

/// The axis that points up in a source file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Up {
    /// As in the runtime.
    #[default]
    Y,
    /// The file's (x, y, z) becomes (x, z, -y).
    Z,
}

/// How a source file is read.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImportOptions {
    /// Metres in one unit of the file (1): 0.01 for centimetres.
    pub scale: f64,
    /// The file's up axis (Y).
    pub up: Up,
}

impl Default for ImportOptions {
    fn default() -> Self {
        Self { scale: 1.0, up: Up::Y }
    }
}

/// Reads a source file, whose format is told by its extension in any letter case.
///
/// A file that is missing, empty, cut off, not finite or past a limit is an error.
pub fn import(path: impl AsRef<Path>, options: &ImportOptions) -> Result<Scene, Error> {
    let path = path.as_ref();
    read(path, options).map_err(|error| error.in_file(path))
}

fn read(path: &Path, options: &ImportOptions) -> Result<Scene> {
    if !(options.scale.is_finite() && options.scale > 0.0) {
        refuse!("the scale must be a number above zero, not {}", options.scale);
    }
    limits::check_file(path)?;
    let mut builder = Builder::new(path, options.scale, options.up);
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    match extension.as_str() {
        "obj" => obj::read(path, &mut builder)?,
        "gltf" | "glb" => gltf::read(path, &mut builder)?,
        _ => refuse!("unknown format: the name must end in .gltf, .glb or .obj"),
    }
    Ok(builder.finish()?.0)
}
