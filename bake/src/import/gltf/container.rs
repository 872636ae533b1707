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
    let objects = memchr::memchr_iter(b'{', json).count();
    limits::check(objects, limits::JSON_OBJECTS, "JSON objects")?;
    let values = memchr::memchr_iter(b',', json).count() + memchr::memchr_iter(b'[', json).count();
    limits::check(values, limits::JSON_VALUES, "JSON values")?;

    let json = text::decode(json);
    // Some exporters pad with zeros where the specification asks for spaces.
    let json = json.trim_end_matches(['\0', '\x1a']);
    let document: Document = serde_json::from_str(json).map_err(|error| explain(&error, json))?;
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
    let line = json.lines().nth(error.line().saturating_sub(1)).unwrap_or_default().as_bytes();
    let rest = line.get(error.column().saturating_sub(1)..).unwrap_or_default();
    let hint = if rest.starts_with(b"NaN") || rest.starts_with(b"Infinity") {
        "; a number is not finite"
    } else if rest.first().is_some_and(u8::is_ascii_digit) || error.to_string().contains("trailing")
    {
        "; if it has decimal commas, export again with decimal points"
    } else {
        ""
    };
    Error::new(format!("not valid glTF: {error}{hint}"))
}
