//! The container: a header, a table of sections, and the sections.

use bytemuck::{Pod, Zeroable};

use super::{record, records, words_for};
use crate::math::{Digest, U32};
use crate::status::{Error, require};

/// The first four bytes of every blob.
pub const MAGIC: [u8; 4] = *b"JSTL";
/// The newest format that this runtime reads.
pub const VERSION: u32 = 1;
/// The most sections in a blob, which keeps finding one a matter of constant time.
pub const MAX_SECTIONS: usize = 32;

/// Names a section. A reader skips one that it doesn't know if the first letter is lower case,
/// and otherwise refuses the blob.
pub type Tag = [u8; 4];

/// Triangles, with their sphere tree, grid and surfaces.
pub const MESH: Tag = *b"MESH";
/// A model's sphere tree, convex parts, ellipsoids and skin.
pub const MODEL: Tag = *b"MODL";
/// Counts, bounds and names from the source. Only tools read it.
pub const SOURCE: Tag = *b"srce";
/// The required sections that this runtime knows.
const KNOWN: &[Tag] = &[MESH, MODEL];

/// The start of a blob. The table of sections follows it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Header {
    /// [`MAGIC`].
    pub magic: [u8; 4],
    /// The format's version.
    pub version: U32,
    /// The whole blob's length in bytes.
    pub length: U32,
    /// The [`checksum`] of the blob.
    pub checksum: U32,
    /// How many sections there are.
    pub sections: U32,
}

/// Where one section lies.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Section {
    /// What it holds.
    pub tag: Tag,
    /// Its first word, from the blob's start.
    pub at: U32,
    /// Its length in words.
    pub words: U32,
}

const _: () = assert!(size_of::<Header>() == 20 && size_of::<Section>() == 12);

/// The digest of every word after the checksum's own.
pub fn checksum(words: &[U32]) -> u32 {
    words.iter().skip(4).fold(Digest::new(), |digest, word| digest.with(word.get())).finish()
}

/// A blob whose header and table have been read.
#[derive(Clone, Copy, Debug)]
pub struct Blob<'a> {
    words: &'a [U32],
}

impl<'a> Blob<'a> {
    /// Reads the header and the table, in constant time. Bytes after the blob's end are ignored.
    pub fn open(bytes: &'a [u8]) -> Result<Self, Error> {
        require(bytes.iter().zip(MAGIC).all(|(byte, magic)| *byte == magic), Error::NotABlob)?;
        require(bytes.len() >= size_of::<Header>(), Error::CutOff)?;
        let whole = bytes.get(..bytes.len() & !3).unwrap_or_default();
        let words: &[U32] = bytemuck::try_cast_slice(whole).map_err(|_| Error::Misaligned)?;
        let header: &Header = record(words, 0).ok_or(Error::CutOff)?;
        require(header.version.get() <= VERSION, Error::LaterVersion)?;
        require(
            header.version.get() != 0 && header.length.get().is_multiple_of(4),
            Error::Damaged,
        )?;
        let blob =
            Self { words: words.get(..header.length.get() as usize / 4).ok_or(Error::CutOff)? };
        let table = blob.table().ok_or(Error::Damaged)?;
        require(table.iter().all(|section| blob.body(section).is_some()), Error::Damaged)?;
        Ok(blob)
    }

    /// Reads the header and the table, and checks every byte against the checksum.
    pub fn open_checked(bytes: &'a [u8]) -> Result<Self, Error> {
        let blob = Self::open(bytes)?;
        require(checksum(blob.words) == blob.id(), Error::Damaged)?;
        Ok(blob)
    }

    /// Refuses a blob that needs a section which this runtime doesn't know.
    pub fn understood(self) -> Result<Self, Error> {
        let known =
            |section: &Section| section.tag[0].is_ascii_lowercase() || KNOWN.contains(&section.tag);
        require(self.table().unwrap_or_default().iter().all(known), Error::LaterVersion)?;
        Ok(self)
    }

    /// The stored checksum, which also names the blob in a snapshot.
    pub fn id(&self) -> u32 {
        record::<Header>(self.words, 0).map_or(0, |header| header.checksum.get())
    }

    /// The blob's length in bytes.
    pub fn size(&self) -> usize {
        size_of_val(self.words)
    }

    /// The table of sections.
    pub fn table(&self) -> Option<&'a [Section]> {
        let count = record::<Header>(self.words, 0)?.sections.get() as usize;
        records(self.words, words_for::<Header>(1), count).filter(|_| count <= MAX_SECTIONS)
    }

    /// The words of the section with that tag.
    pub fn section(&self, tag: Tag) -> Option<&'a [U32]> {
        self.body(self.table()?.iter().find(|section| section.tag == tag)?)
    }

    fn body(&self, section: &Section) -> Option<&'a [U32]> {
        records(self.words, section.at.get() as usize, section.words.get() as usize)
    }
}
