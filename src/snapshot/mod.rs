//! Saving, restoring and hashing a scene, field by field, whatever its layout in memory. A snapshot and
//! the hash are made of the same words, so the hash covers just what a snapshot holds: everything that
//! decides later steps. `docs/format.md` has the encoding.

mod check;
mod container;
mod decode;
mod encode;
mod fields;
mod mover;
mod record;
mod restore;
mod version_1;

pub use check::{is_sound, is_unit};
pub use encode::{hash, most_bytes, save};
pub use mover::{BodyRows, decode_body, encode_body};
pub use restore::restore;
