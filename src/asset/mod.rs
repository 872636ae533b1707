//! The blob format, and read-only views of it. The baker writes these same records.
//!
//! A blob is little-endian 32-bit words, and every offset counts words. Each read is checked
//! against the blob's end, so bytes that skipped verification are still safe to use.

pub mod blob;
mod level;
pub mod mesh;
pub mod model;
pub mod movables;
pub mod rooms;
pub mod triggers;
mod words;

pub use level::Level;
pub use words::{record, records, words_for};
