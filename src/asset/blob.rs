//! The container: a header, a table of sections, and the sections.

use bytemuck::{Pod, Zeroable};

use super::words::{record, words_for};
use crate::math::{Digest, U32};
use crate::status::{Error, require};

/// The first four bytes of every blob.
pub const MAGIC: [u8; 4] = *b"JSTL";
/// The newest format that this runtime reads.
pub const VERSION: u32 = 2;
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
        Self::read(bytes, false)
    }

    /// Reads the header and the table, and checks every byte against the checksum.
    pub fn open_checked(bytes: &'a [u8]) -> Result<Self, Error> {
        Self::read(bytes, true)
    }

    fn read(bytes: &'a [u8], is_checked: bool) -> Result<Self, Error> {
        require(bytes.iter().zip(&MAGIC).all(|(byte, magic)| byte == magic), Error::NotABlob)?;
        require(bytes.len() >= size_of::<Header>(), Error::CutOff)?;
        let whole = bytes.get(..bytes.len() & !3).unwrap_or_default();
        let words: &[U32] = bytemuck::try_cast_slice(whole).map_err(|_| Error::Misaligned)?;
        let header: &Header = record(words, 0).ok_or(Error::CutOff)?;
        let (version, length) = (header.version.get(), header.length.get() as usize);
        require(version <= VERSION, Error::LaterVersion)?;
        require(
            version != 0 && length.is_multiple_of(4) && length >= size_of::<Header>(),
            Error::Damaged,
        )?;
        let blob = Self { words: words.get(..length / 4).ok_or(Error::CutOff)? };
        require(!is_checked || checksum(blob.words) == header.checksum.get(), Error::Damaged)?;
        let count = header.sections.get() as usize;
        require(count <= MAX_SECTIONS, Error::Damaged)?;
        for index in 0..count {
            let section = blob.entry(index).ok_or(Error::Damaged)?;
            require(blob.body(section).is_some(), Error::Damaged)?;
            let tag = section.tag;
            require(
                tag[0].is_ascii_lowercase() || tag == MESH || tag == MODEL,
                Error::LaterVersion,
            )?;
        }
        Ok(blob)
    }

    /// The stored checksum, which also names the blob in a snapshot.
    pub fn id(&self) -> u32 {
        record::<Header>(self.words, 0).map_or(0, |header| header.checksum.get())
    }

    /// The version of the format that it was written in.
    pub fn version(&self) -> u32 {
        record::<Header>(self.words, 0).map_or(0, |header| header.version.get())
    }

    /// An entry in the table of sections.
    pub fn entry(&self, index: usize) -> Option<&'a Section> {
        let count = record::<Header>(self.words, 0)?.sections.get() as usize;
        if index < count {
            record(self.words, words_for::<Header>(1) + words_for::<Section>(1) * index)
        } else {
            None
        }
    }

    /// The words of the section with that tag.
    pub fn section(&self, tag: Tag) -> Option<&'a [U32]> {
        let mut entries = (0..MAX_SECTIONS).map_while(|index| self.entry(index));
        self.body(entries.find(|section| section.tag == tag)?)
    }

    /// The words of a section that a blob may lack, or none.
    pub(crate) fn optional(&self, tag: Tag) -> &'a [U32] {
        self.section(tag).unwrap_or_default()
    }

    fn body(&self, section: &Section) -> Option<&'a [U32]> {
        self.words.get(section.at.get() as usize..)?.get(..section.words.get() as usize)
    }
}
