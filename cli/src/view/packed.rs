//! Long arrays for the page: little-endian 32-bit numbers, in Base64.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use glam::DVec3;
use serde_json::Value;

/// Unsigned integers.
pub fn integers(values: impl IntoIterator<Item = u32>) -> Value {
    STANDARD.encode(values.into_iter().flat_map(u32::to_le_bytes).collect::<Vec<_>>()).into()
}

/// Three floats for each point, measured from `origin`.
pub fn points(points: impl IntoIterator<Item = DVec3>, origin: DVec3) -> Value {
    floats(points.into_iter().flat_map(|point| (point - origin).to_array()))
}

/// Four floats for each sphere: its centre, measured from `origin`, and its radius.
pub fn spheres(spheres: impl IntoIterator<Item = (DVec3, f64)>, origin: DVec3) -> Value {
    floats(spheres.into_iter().flat_map(|(at, radius)| (at - origin).extend(radius).to_array()))
}

fn floats(values: impl Iterator<Item = f64>) -> Value {
    integers(values.map(|value| (value as f32).to_bits()))
}
