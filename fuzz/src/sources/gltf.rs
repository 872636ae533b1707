//! Inputs for the glTF reader.

use serde_json::json;

/// Whether every URI is data, or the buffer that `run` supplies. The fuzzer reads no other file.
pub fn names_no_other_file(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let is_ours = |rest: &str| {
        let value = rest.trim_start_matches([':', ' ']);
        value.starts_with("\"data:") || value.starts_with("\"terrain.bin\"")
    };
    // A key could also be spelt with escapes, or in UTF-16.
    let is_plain = !text.contains("\\u007") && !text.contains("\\u006") && !text.contains("r\0i");
    is_plain && text.split("\"uri\"").skip(1).all(is_ours)
}

/// A GLB that has a compressed view decoded. The input is the view's mode, filter, stride and
/// 16-bit count, and then its bytes.
pub fn around_meshopt(input: &[u8]) -> Option<Vec<u8>> {
    let (&[mode, filter, stride, low, high], data) = input.split_first_chunk()?;
    let mode = *["ATTRIBUTES", "TRIANGLES", "INDICES"].get(usize::from(mode))?;
    let filter = *["NONE", "EXPONENTIAL", "QUATERNION"].get(usize::from(filter))?;
    let (stride, count) = (usize::from(stride) + 1, usize::from(u16::from_le_bytes([low, high])));
    let compressed = json!({"buffer": 0, "byteLength": data.len(), "byteStride": stride,
                            "count": count, "mode": mode, "filter": filter});
    let document = json!({
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5121, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 1, "byteLength": stride * count,
                         "extensions": {"KHR_meshopt_compression": compressed}}],
        "buffers": [{"byteLength": data.len()}, {"byteLength": stride * count}],
    });
    let word = |number: usize| (number as u32).to_le_bytes();
    let chunk = |tag: &[u8], bytes: &[u8]| [&word(bytes.len()), tag, bytes].concat();
    let body = [chunk(b"JSON", document.to_string().as_bytes()), chunk(b"BIN\0", data)].concat();
    Some([b"glTF".as_slice(), &word(2), &word(12 + body.len()), &body].concat())
}
