//! Laying records out in words that are borrowed.

use bytemuck::Pod;

use crate::asset::blob::{Header, MAGIC, VERSION, checksum};
use crate::asset::words_for;
use crate::math::U32;

/// Words that are filled from their start. Each method gives `None` if there is no room.
pub struct Writer<'w> {
    words: &'w mut [U32],
    end: usize,
}

impl<'w> Writer<'w> {
    /// Whatever the words hold is written over.
    pub fn new(words: &'w mut [U32]) -> Self {
        Self { words, end: 0 }
    }

    /// The offset that the next record will have.
    pub fn end(&self) -> usize {
        self.end
    }

    /// The words that have been filled.
    pub fn written(&self) -> &[U32] {
        self.words.get(..self.end).unwrap_or_default()
    }

    /// Appends `count` records of zeros, padded to a whole word, for the caller to fill in.
    pub(super) fn reserve<T: Pod>(&mut self, count: usize) -> Option<&mut [T]> {
        let at = self.end;
        self.words.get_mut(at..)?.get_mut(..words_for::<T>(count))?.fill(U32::new(0));
        self.end += words_for::<T>(count);
        self.records(at, count)
    }

    /// Appends records, and gives their offset.
    pub(super) fn push<T: Pod>(
        &mut self,
        records: impl ExactSizeIterator<Item = T>,
    ) -> Option<U32> {
        let at = U32::new(self.end as u32);
        self.reserve(records.len())?.iter_mut().zip(records).for_each(|(to, record)| *to = record);
        Some(at)
    }

    /// The records at an offset, whether or not they have been written.
    pub(super) fn records<T: Pod>(&mut self, at: usize, count: usize) -> Option<&mut [T]> {
        let bytes: &mut [u8] = bytemuck::must_cast_slice_mut(self.words.get_mut(at..)?);
        bytemuck::try_cast_slice_mut(bytes.get_mut(..count.checked_mul(size_of::<T>())?)?).ok()
    }

    /// One of them.
    pub(super) fn record<T: Pod>(&mut self, at: usize) -> Option<&mut T> {
        self.records(at, 1)?.first_mut()
    }

    /// Makes a blob of all the words, by filling in the header that they start with. The table after that
    /// lists so many sections.
    pub fn seal(mut self, sections: usize) -> Option<()> {
        let (version, length) = (U32::new(VERSION), U32::new(4 * self.words.len() as u32));
        let header = Header {
            magic: MAGIC,
            version,
            length,
            checksum: U32::new(0),
            sections: U32::new(sections as u32),
        };
        *self.record(0)? = header;
        *self.record(0)? = Header { checksum: U32::new(checksum(self.words)), ..header };
        Some(())
    }
}
