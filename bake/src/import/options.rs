//! How a source file is read.

use crate::Project;

/// The axis that points up in a source file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[non_exhaustive]
pub enum Up {
    /// As in the runtime.
    #[default]
    #[serde(rename = "y", alias = "Y")]
    Y,
    /// The file's (x, y, z) becomes (x, z, -y).
    #[serde(rename = "z", alias = "Z")]
    Z,
}

/// How a source file is read.
///
/// In a pattern, `*` stands for any text and `?` for one character, in any letter case. It matches
/// an object by its own name, its mesh's, or that of any node or group above it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImportOptions {
    /// Metres in one unit of the file (1): 0.01 for centimetres.
    pub scale: f64,
    /// The file's up axis (Y). A Quake map always has Z up.
    pub up: Up,
    /// If there are any, only objects that match one of these patterns collide. Triggers stay.
    pub include: Vec<String>,
    /// Objects that match one of these patterns are left out, whatever else is said of them.
    pub exclude: Vec<String>,
    /// Whether objects collide only if a name such as `-col` or `UCX_`, or a property, says so.
    pub only_marked: bool,
    /// The tables of surfaces, layers and triggers. [`Project::options`] sets the other fields too.
    pub project: Option<Project>,
}

impl Default for ImportOptions {
    fn default() -> Self {
        Self {
            scale: 1.0,
            up: Up::Y,
            include: Vec::new(),
            exclude: Vec::new(),
            only_marked: false,
            project: None,
        }
    }
}
