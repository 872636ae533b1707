//! A glTF's binary data. Each buffer is loaded when geometry first needs it, so one that holds
//! only textures may be missing.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use percent_encoding::percent_decode_str;

use super::document::{Buffer, Compressed, Document, item};
use super::meshopt;
use crate::error::{Error, Result, refuse};
use crate::import::{files, limits, text};

pub struct Buffers<'a> {
    pub document: &'a Document,
    binary_chunk: Option<&'a [u8]>,
    folder: &'a Path,
    loaded: Vec<OnceCell<Cow<'a, [u8]>>>,
    /// For each view that is compressed.
    decoded: Vec<OnceCell<Vec<u8>>>,
    files: RefCell<Vec<PathBuf>>,
    bytes_held: Cell<usize>,
    deform_values: Cell<usize>,
}

impl<'a> Buffers<'a> {
    pub fn new(document: &'a Document, binary_chunk: Option<&'a [u8]>, path: &'a Path) -> Self {
        Self {
            document,
            binary_chunk,
            folder: path.parent().unwrap_or(Path::new("")),
            loaded: vec![OnceCell::new(); document.buffers.len()],
            decoded: vec![OnceCell::new(); document.buffer_views.len()],
            files: RefCell::default(),
            bytes_held: Cell::new(0),
            deform_values: Cell::new(0),
        }
    }

    /// The bytes of a buffer view, and its stride if it has one.
    pub fn view(&self, index: usize) -> Result<(&[u8], Option<usize>)> {
        let view = item(&self.document.buffer_views, index, "buffer view")?;
        let bytes = match &view.extensions.meshopt {
            Some(compressed) => self.decompress(index, compressed)?,
            None => self.range(view.buffer, view.byte_offset, view.byte_length)?,
        };
        Ok((bytes, view.byte_stride.filter(|&stride| stride > 0)))
    }

    /// Counts weights, morph offsets or keys that are about to be read.
    pub fn count_deform_values(&self, count: usize) -> Result<()> {
        self.deform_values.update(|sum| sum.saturating_add(count));
        let what = "joint weights, morph offsets and animation keys";
        limits::check(self.deform_values.get(), limits::DEFORM_VALUES, what)
    }

    pub fn files_read(&self) -> Vec<PathBuf> {
        self.files.take()
    }

    fn decompress(&self, index: usize, view: &Compressed) -> Result<&[u8]> {
        if let Some(bytes) = self.decoded[index].get() {
            return Ok(bytes);
        }
        // Short indices are decoded as long ones first.
        self.hold(view.count.saturating_mul(view.byte_stride.max(4)))?;
        let bytes =
            meshopt::decode(view, self.range(view.buffer, view.byte_offset, view.byte_length)?)?;
        Ok(self.decoded[index].get_or_init(|| bytes))
    }

    fn range(&self, index: usize, offset: usize, length: usize) -> Result<&[u8]> {
        let buffer = item(&self.document.buffers, index, "buffer")?;
        let bytes = match self.loaded[index].get() {
            Some(bytes) => bytes,
            None => {
                let bytes = self.load(index, buffer)?;
                self.loaded[index].get_or_init(|| bytes)
            }
        };
        let range = bytes.get(offset..).and_then(|rest| rest.get(..length));
        range.ok_or_else(|| Error::new(format!("a view runs past the end of buffer {index}")))
    }

    fn hold(&self, bytes: usize) -> Result<()> {
        self.bytes_held.update(|sum| sum.saturating_add(bytes));
        limits::check(self.bytes_held.get(), limits::FILE_BYTES, "bytes in buffers")
    }

    fn load(&self, index: usize, buffer: &Buffer) -> Result<Cow<'a, [u8]>> {
        let length = buffer.byte_length;
        self.hold(length)?;
        let (name, bytes) = match (buffer.uri.as_deref(), self.binary_chunk) {
            (None, Some(chunk)) if index == 0 => (index.to_string(), Ok(chunk.into())),
            (None, _) => refuse!("buffer {index} has no data"),
            (Some(uri), _) if uri.get(..5).is_some_and(|s| s.eq_ignore_ascii_case("data:")) => {
                (index.to_string(), decode_data(uri).map(Cow::Owned))
            }
            (Some(uri), _) => (format!("{uri:?}"), self.read_file(uri, length).map(Cow::Owned)),
        };
        let bytes = bytes.map_err(|error| error.within(format_args!("buffer {name}")))?;
        if bytes.len() < length {
            refuse!("buffer {name} is cut off: it has {} of its {length} bytes", bytes.len());
        }
        Ok(bytes)
    }

    fn read_file(&self, uri: &str, length: usize) -> Result<Vec<u8>> {
        if uri.contains("://") {
            refuse!("only files are read: save it beside the glTF and use a relative path");
        }
        let decoded = text::decode(&Cow::from(percent_decode_str(uri))).into_owned();
        // Exporters also write names unescaped.
        let path = [&decoded, uri].into_iter().find_map(|name| files::find(self.folder, name));
        let path = path.unwrap_or_else(|| self.folder.join(decoded));
        let mut bytes = Vec::with_capacity(limits::check_file(&path)?.min(length));
        File::open(&path)?.take(length as u64).read_to_end(&mut bytes)?;
        self.files.borrow_mut().push(path);
        Ok(bytes)
    }
}

fn decode_data(uri: &str) -> Result<Vec<u8>> {
    let Some((kind, data)) = uri.split_once(',') else { refuse!("its data URI has no comma") };
    let data = Cow::from(percent_decode_str(data));
    if !kind.ends_with(";base64") {
        return Ok(data.into_owned());
    }
    let decoded = STANDARD_PAD_INDIFFERENT.decode(data);
    decoded.map_err(|error| Error::new(format!("its base64 is damaged: {error}")))
}
