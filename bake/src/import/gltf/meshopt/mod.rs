//! Decodes buffer views under `EXT_meshopt_compression` and `KHR_meshopt_compression`.
//!
//! The `meshopt` crate would make every user of the baker install a C++ compiler.

mod attributes;
mod indices;

use super::document::Compressed;
use crate::error::{Error, Result, refuse};

pub fn decode(view: &Compressed, bytes: &[u8]) -> Result<Vec<u8>> {
    let (count, stride) = (view.count, view.byte_stride);
    let decoded = match (view.mode.as_str(), stride) {
        ("ATTRIBUTES", 4..=256) if stride % 4 == 0 => attributes::decode(bytes, count, stride),
        ("TRIANGLES", 2 | 4) => indices::triangles(bytes, count).map(|all| narrow(&all, stride)),
        ("INDICES", 2 | 4) => indices::sequence(bytes, count).map(|all| narrow(&all, stride)),
        (mode, _) => refuse!("the meshopt mode {mode:?} with a stride of {stride} is unknown"),
    };
    let mut decoded = decoded.ok_or_else(|| Error::new("its meshopt data is damaged"))?;
    match (view.filter.as_deref().unwrap_or("NONE"), stride) {
        ("NONE", _) => {}
        ("EXPONENTIAL", _) => decoded.as_chunks_mut().0.iter_mut().for_each(exponential),
        ("QUATERNION", 8) => decoded.as_chunks_mut().0.iter_mut().for_each(quaternion),
        // The others are for normals and colours, which are never read.
        (filter, _) => refuse!("the meshopt filter {filter:?} is not for geometry"),
    }
    Ok(decoded)
}

fn narrow(indices: &[u32], size: usize) -> Vec<u8> {
    indices.iter().flat_map(|index| index.to_le_bytes().into_iter().take(size)).collect()
}

/// A signed 24-bit mantissa under a signed 8-bit exponent becomes a float.
fn exponential(bytes: &mut [u8; 4]) {
    let word = i32::from_le_bytes(*bytes);
    let value = f64::from(word << 8 >> 8) * 2_f64.powi(word >> 24);
    *bytes = (value as f32).to_le_bytes();
}

/// The three smallest components, and the place of the largest, become all four.
fn quaternion(bytes: &mut [u8; 8]) {
    let shorts = bytes.as_chunks_mut::<2>().0;
    let last = i16::from_le_bytes(shorts[3]);
    let unit = f64::from(last | 3) * std::f64::consts::SQRT_2;
    let [x, y, z] = [0, 1, 2].map(|i| f64::from(i16::from_le_bytes(shorts[i])) / unit);
    let largest = (1.0 - x * x - y * y - z * z).max(0.0).sqrt();
    for (i, component) in [largest, x, y, z].into_iter().enumerate() {
        let short = (component * f64::from(i16::MAX)).round() as i16;
        shorts[((last & 3) as usize + i) % 4] = short.to_le_bytes();
    }
}

/// Undoes the folding of signed numbers into 0, -1, 1, -2 and so on.
fn unzigzag(folded: u32) -> u32 {
    (folded >> 1) ^ (folded & 1).wrapping_neg()
}
