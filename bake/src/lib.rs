//! Turns source files into the blobs that the `jostle` runtime reads: file → [`Scene`] → blob.

pub mod fit;
mod scene;

pub use scene::{Face, Object, Role, Scene, Surface};
