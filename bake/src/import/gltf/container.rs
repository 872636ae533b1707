//! Finds the JSON and the binary chunk in a `.gltf` or `.glb`, and parses the JSON.

use super::document::{Asset, Document};
use crate::error::{Error, Result, refuse};
use crate::import::{limits, text};

const HEADER_BYTES: usize = 12;
const VERSION_1: &str = "this is glTF 1: export it again as glTF 2.0";

/// The document, and the binary chunk of a GLB.
pub fn parse(bytes: &[u8]) -> Result<(Document, Option<&[u8]>)> {
    let (json, binary) = if bytes.starts_with(b"glTF") { chunks(bytes)? } else { (bytes, None) };
    if json.starts_with(b"version https://git-lfs") {
        refuse!("this is a Git LFS pointer, not the file itself: run `git lfs pull`");
    }
    // Counted first, since each few bytes of JSON become a far larger struct.
    let objects = memchr::memchr2_iter(b'{', b'[', json).count();
    limits::check(objects, limits::JSON_OBJECTS, "JSON objects and arrays")?;
    limits::check(memchr::memchr_iter(b',', json).count(), limits::JSON_VALUES, "JSON values")?;

    let json = text::decode(json);
    // Some exporters pad with zeros where the specification asks for spaces.
    let json = json.trim_end_matches('\0');
    let document: Document = match serde_json::from_str(json) {
        Err(error) if error.is_data() => serde_json::from_slice(&with_plain_integers(json)),
        parsed => parsed,
    }
    .map_err(|error| explain(&error, json))?;
    match document.asset.version.split('.').next() {
        Some("2") => Ok((document, binary)),
        Some("1") => refuse!("{VERSION_1}"),
        _ => refuse!("this is not glTF 2: its asset.version is {:?}", document.asset.version),
    }
}

fn chunks(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    let word = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let (Some(version), Some(length)) = (word(4), word(8)) else {
        refuse!("the file is cut off within its header");
    };
    match version {
        1 => refuse!("{VERSION_1}"),
        2 if length > bytes.len() => {
            refuse!("the file is cut off: it has {} of its {length} bytes", bytes.len())
        }
        2 => {}
        _ => refuse!("GLB version {version} is unknown"),
    }
    let (mut json, mut binary, mut at) = (None, None, HEADER_BYTES);
    while at + 8 <= length && binary.is_none() {
        let Some(chunk) = word(at).and_then(|size| bytes[at + 8..length].get(..size)) else {
            refuse!("the file is cut off or damaged: a chunk runs past its end");
        };
        match &bytes[at + 4..at + 8] {
            b"JSON" => json = json.or(Some(chunk)),
            b"BIN\0" => binary = Some(chunk),
            _ => {}
        }
        at += 8 + chunk.len();
    }
    Ok((json.ok_or_else(|| Error::new("the GLB has no JSON chunk"))?, binary))
}

/// glTF lets an integer be written `100.0` or `1e2`, which serde takes only for a float.
fn with_plain_integers(json: &str) -> Vec<u8> {
    let mut plain = Vec::with_capacity(json.len());
    let in_number = |byte: &u8| byte.is_ascii_digit() || b"+-.eE".contains(byte);
    let (mut in_string, mut escaped) = (false, false);
    for run in json.as_bytes().chunk_by(|a, b| in_number(a) && in_number(b)) {
        let number = (!in_string && run[0].is_ascii_digit())
            .then(|| str::from_utf8(run).ok()?.parse::<f64>().ok());
        match number.flatten().filter(|&number| f64::from(number as u32) == number) {
            Some(whole) => plain.extend(format!("{whole:<0$}", run.len()).bytes()),
            None => plain.extend(run),
        }
        in_string ^= run == b"\"" && !escaped;
        escaped = run == b"\\" && !escaped;
    }
    plain
}

fn explain(error: &serde_json::Error, json: &str) -> Error {
    #[derive(serde::Deserialize)]
    struct Versioned {
        asset: Asset,
    }
    if error.is_eof() {
        return Error::new("the file is cut off: its JSON does not end");
    }
    if serde_json::from_str(json).is_ok_and(|file: Versioned| file.asset.version.starts_with('1')) {
        return Error::new(VERSION_1);
    }
    let lines = json.split_inclusive('\n').take(error.line().saturating_sub(1));
    let at =
        (lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1)).min(json.len());
    let json = json.as_bytes();
    let (rest, around) = (&json[at..], &json[at.saturating_sub(64)..json.len().min(at + 2)]);
    let hint = if rest.starts_with(b"NaN") || rest.starts_with(b"Infinity") {
        "; a number is not finite"
    } else if error.is_syntax() && text::has_decimal_comma(around) {
        "; if it has decimal commas, export again with decimal points"
    } else {
        ""
    };
    Error::new(format!("not valid glTF: {error}{hint}"))
}
