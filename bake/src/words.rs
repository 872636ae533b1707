//! Laying records out in words, and sections out in a blob.

use bytemuck::Pod;
use jostle::internal::blob::{Header, Section, Tag};
use jostle::internal::{U32, Writer, words_for};

/// A section as it is written.
#[derive(Default)]
pub(crate) struct Words(Vec<U32>);

impl Words {
    /// The offset that the next record will have.
    pub(crate) fn end(&self) -> u32 {
        self.0.len() as u32
    }

    /// Appends records, padded to a whole word, and gives their offset.
    pub(crate) fn push<T: Pod>(&mut self, records: &[T]) -> U32 {
        let at = U32::new(self.end());
        self.0.resize(self.0.len() + words_for::<T>(records.len()), U32::new(0));
        self.set(at, records);
        at
    }

    /// Writes over records that were pushed before their values were known.
    pub(crate) fn set<T: Pod>(&mut self, at: U32, records: &[T]) {
        let room: &mut [u8] = bytemuck::cast_slice_mut(&mut self.0[at.get() as usize..]);
        room[..size_of_val(records)].copy_from_slice(bytemuck::cast_slice(records));
    }

    pub(crate) fn as_slice(&self) -> &[U32] {
        &self.0
    }
}

/// A blob's bytes, aligned so that the runtime can read them where they are.
#[derive(Clone, PartialEq, Eq)]
pub struct Blob {
    words: Vec<U32>,
    length: usize,
}

impl Blob {
    /// The blob that holds these sections.
    pub(crate) fn assemble(sections: &[(Tag, Words)]) -> Self {
        let mut all = Words::default();
        all.push(&[<Header as bytemuck::Zeroable>::zeroed()]);
        let table = all.push(&vec![<Section as bytemuck::Zeroable>::zeroed(); sections.len()]);
        let place = |(tag, words): &(Tag, Words)| Section {
            tag: *tag,
            at: all.push(&words.0),
            words: U32::new(words.end()),
        };
        let placed: Vec<Section> = sections.iter().map(place).collect();
        all.set(table, &placed);
        Writer::new(&mut all.0).seal(sections.len()).expect("the header has its room");
        Self { length: all.0.len() * 4, words: all.0 }
    }

    /// An aligned copy of bytes that were read from a file. They are not checked.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut words = Words::default();
        words.push(bytes);
        Self { words: words.0, length: bytes.len() }
    }
}

impl std::ops::Deref for Blob {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[..self.length]
    }
}

impl std::fmt::Debug for Blob {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Blob({} bytes)", self.length)
    }
}
