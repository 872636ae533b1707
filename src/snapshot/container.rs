//! The header of a snapshot, and reading the words that follow it.

use super::fields::halves;
use crate::Error;
use crate::math::{Digest, Point, UnitQuat};
use crate::status::require;

const MAGIC: u32 = u32::from_le_bytes(*b"JSNP");
/// The format that is written.
pub const VERSION: u32 = 2;
/// The magic, the version, the length in bytes, and the digest of the rest.
pub const HEADER_WORDS: usize = 4;
/// Words are digested in rows of this many, which a processor works on side by side.
const COLUMNS: usize = 6;

pub type Word = [u8; 4];

/// The header for the words that follow it.
pub fn header(body: &[Word]) -> [Word; HEADER_WORDS] {
    [MAGIC, VERSION, 4 * (HEADER_WORDS + body.len()) as u32, digest(body)].map(u32::to_le_bytes)
}

/// The version of a snapshot, and the words after its header, if they are as they were written.
pub fn open(snapshot: &[u8]) -> Result<(u32, Reader<'_>), Error> {
    let (header, rest) =
        snapshot.as_chunks().0.split_first_chunk::<HEADER_WORDS>().ok_or(Error::CutOff)?;
    let [magic, version, length, sum] = header.map(u32::from_le_bytes);
    require(magic == MAGIC, Error::WrongKind)?;
    require(version <= VERSION, Error::LaterVersion)?;
    let words = (length as usize / 4).checked_sub(HEADER_WORDS);
    let words = words.filter(|_| version != 0 && length.is_multiple_of(4)).ok_or(Error::Damaged)?;
    let body = rest.get(..words).ok_or(Error::CutOff)?;
    require(digest(body) == sum, Error::Damaged)?;
    Ok((version, Reader { words: body, is_overrun: false }))
}

/// The digest of each column's digest, and then of the words that are left over.
fn digest(words: &[Word]) -> u32 {
    let (mut columns, (rows, rest)) = ([Digest::new(); COLUMNS], words.as_chunks::<COLUMNS>());
    for row in rows {
        for (column, &word) in columns.iter_mut().zip(row) {
            *column = column.with(u32::from_le_bytes(word));
        }
    }
    let sums =
        columns.into_iter().map(Digest::finish).chain(rest.iter().copied().map(u32::from_le_bytes));
    sums.fold(Digest::new(), Digest::with).finish()
}

/// Words that are yet to be read. Past their end it gives zeros, and [`Self::finish`] then fails.
#[derive(Clone, Copy)]
pub struct Reader<'r> {
    words: &'r [Word],
    is_overrun: bool,
}

impl Reader<'_> {
    pub fn word(&mut self) -> u32 {
        let word = self.words.split_off_first();
        self.is_overrun |= word.is_none();
        word.map_or(0, |&word| u32::from_le_bytes(word))
    }

    pub fn number(&mut self) -> i32 {
        self.word() as i32
    }

    /// The low half of a word, and its high half.
    pub fn halves(&mut self) -> [u16; 2] {
        halves(self.word())
    }

    pub fn point(&mut self) -> Point {
        Point::new(self.number(), self.number(), self.number())
    }

    pub fn rotation(&mut self) -> UnitQuat {
        UnitQuat([self.number(), self.number(), self.number(), self.number()])
    }

    /// Takes that many words off the front, to be read on their own.
    pub fn take(&mut self, count: usize) -> Result<Self, Error> {
        Ok(Self { words: self.words.split_off(..count).ok_or(Error::Damaged)?, is_overrun: false })
    }

    /// Fails unless just as many words were read as there are.
    pub fn finish(&self) -> Result<(), Error> {
        require(self.words.is_empty() && !self.is_overrun, Error::Damaged)
    }
}
