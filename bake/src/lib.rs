//! Turns source files into the blobs that the `jostle` runtime reads: file → [`Scene`] → blob.

pub mod emit;
mod error;
pub mod fit;
mod import;
mod level;
mod model;
mod output;
mod project;
mod provenance;
mod rooms;
mod scene;
mod words;

pub use error::Error;
pub use import::{Animation, ImportOptions, Influence, Joint, Skin, Transform, Up, import};
pub use level::{LevelOptions, bake_level};
pub use model::{ModelOptions, ModelSummary, bake_model};
pub use output::write_whole;
pub use project::Project;
pub use provenance::Source;
pub use scene::{Face, Object, Role, Scene, Surface};
pub use words::Blob;
