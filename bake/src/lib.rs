//! Turns source files into the blobs that the `jostle` runtime reads: file → [`Scene`] → blob.

mod error;
pub mod fit;
mod import;
mod output;
mod scene;

pub use error::Error;
pub use import::{Animation, ImportOptions, Influence, Joint, Skin, Transform, Up, import};
pub use output::write_whole;
pub use scene::{Face, Object, Role, Scene, Surface};
