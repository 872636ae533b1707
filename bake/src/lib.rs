//! Turns source files into the blobs that the `jostle` runtime reads: file → [`Scene`] → blob.
//!
//! Later releases keep every item that is documented here, which leaves out the hidden `internal`
//! module.

pub mod emit;
mod error;
mod fit;
mod import;
mod level;
mod mesh;
mod model;
mod output;
mod project;
mod provenance;
mod rooms;
mod scene;
mod words;

pub use error::Error;
pub use fit::{EditedSphere, FitOptions, read_spheres};
pub use import::{Animation, ImportOptions, Influence, Joint, Skin, Transform, Up, import};
pub use level::{LevelOptions, bake_level};
pub use model::{ModelOptions, bake_model};
pub use output::write_whole;
pub use project::Project;
use provenance::Source;
pub use scene::{Face, Movable, Object, Role, Scene, Surface};
pub use words::Blob;

/// Fitted shapes and what a blob says of itself, for the `jostle` program and the project's tests,
/// which are released together with this crate. Any release may change or remove them.
#[doc(hidden)]
pub mod internal {
    pub use crate::fit::{
        Ellipsoid, Excess, Fit, LargeSphere, Part, PartNode, Plane, SmallSphere, Sphere,
        bone_labels, convex_part, fit, review_spheres,
    };
    pub use crate::model::ModelSummary;
    pub use crate::provenance::Source;
}
