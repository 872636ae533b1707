//! What a source file may hold. `docs/baking.md` states the same figures.

use std::io::ErrorKind;
use std::path::Path;

use crate::error::{Result, refuse};

/// Bytes in one file, and in all of a glTF's buffers once they are decompressed.
pub const FILE_BYTES: usize = 512 << 20;
/// Triangles, with every instance counted.
pub const TRIANGLES: usize = 4_000_000;
pub const VERTICES: usize = 3 * TRIANGLES;
pub const OBJECTS: usize = 1_000_000;
/// Bytes in all names together, since instances repeat a name that the file holds once.
pub const NAME_BYTES: usize = 64 << 20;
pub const SURFACES: usize = u16::MAX as usize;
/// Corners of one polygon.
pub const CORNERS: usize = 10_000;
/// Nodes or groups inside each other.
pub const NESTING: usize = 1_000;
/// Objects and arrays, and values of any kind, in a glTF's JSON.
pub const JSON_OBJECTS: usize = 1_000_000;
pub const JSON_VALUES: usize = 8_000_000;
pub const EXTENSIONS: usize = 1_000;
/// Joints in all of a file's skins.
pub const JOINTS: usize = 4_096;
/// Joint weights, morph offsets and animation keys that are read from one glTF.
pub const DEFORM_VALUES: usize = 16_000_000;

/// Faces of all brushes in a map, with its patches' control points, and of one brush.
pub const BRUSH_SIDES: usize = 1_000_000;
pub const SIDES_OF_BRUSH: usize = 2_000;
/// Control points along one side of a patch.
pub const PATCH_POINTS: usize = 255;
/// Keys of one map entity.
pub const PROPERTIES: usize = 10_000;
/// Bytes in a project file, and in `extras` that hold marks.
pub const PROJECT_BYTES: usize = 1 << 20;
/// Metres from the origin along any axis, which is as far as the runtime's fixed point reaches.
pub const COORDINATE: f64 = 16_000.0;

pub fn check_scale(scale: f64) -> Result<()> {
    if !(scale.is_finite() && scale > 0.0) {
        refuse!("the scale must be a number above zero, not {scale}");
    }
    Ok(())
}

/// Refuses `count` of `what` if it is over `limit`.
pub fn check(count: usize, limit: usize, what: &str) -> Result<()> {
    if count > limit {
        refuse!("more than the limit of {} {what}", with_commas(limit));
    }
    Ok(())
}

/// The size of a regular file that is neither empty nor too large.
pub fn check_file(path: &Path) -> Result<usize> {
    let file = match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => refuse!("no such file"),
        file => file?,
    };
    match usize::try_from(file.len()) {
        _ if file.is_dir() => refuse!("it is a folder, not a file"),
        _ if !file.is_file() => refuse!("it is not a regular file"),
        Ok(0) => refuse!("the file is empty"),
        Ok(size @ ..=FILE_BYTES) => Ok(size),
        _ => refuse!("the file is larger than the limit of {} MiB", FILE_BYTES >> 20),
    }
}

fn with_commas(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}
