//! Restoring a snapshot. All of it is checked before the world is changed.

use core::slice::from_mut;

use bytemuck::{Pod, Zeroable};

use super::{
    ATTACHED, BASE_SIZE, HEADER_WORDS, LEVEL_WORDS, LEVELS_AT, MAGIC, MOVER_WORDS, MOVERS_AT,
    SETS_AT, VERSION, WHOLE, digest, portable,
};
use crate::asset::blob::Blob;
use crate::math::{Point, Scalar, WORLD_LIMIT};
use crate::status::{borrowed, require};
use crate::world::contents::{LevelSlot, MAX_LEVELS, Sets};
use crate::world::definition::{MAX_REACH, MAX_SPEED};
use crate::world::mover::{MAX_MASS, MAX_MOVERS, MAX_SKIN, MIN_SKIN, Mover};
use crate::{Error, Flags, Level, Model, World};

/// One, in a mover's 16-bit ratios.
const ONE: u16 = 1 << 14;
/// Less than the cosine of the steepest slope limit.
const LEAST_UP: u16 = ONE / 16;

/// Gives the blob with an id.
pub(crate) type FindBlob<'f, 'a> = dyn Fn(u32) -> Option<Blob<'a>> + 'f;

impl<'a, S: Scalar> World<'a, S> {
    /// Makes the world what it was when a snapshot was saved, with the same handles and no events.
    ///
    /// The snapshot names blobs by id. Its levels are looked for in the world as it is, and then in
    /// `levels`; its models only in `models`. If it is refused, nothing changes.
    pub fn restore(
        &mut self,
        snapshot: &[u8],
        levels: &[Level<'a>],
        models: &[Model<'a>],
    ) -> Result<(), Error> {
        self.restore_with(snapshot, &|id| {
            let levels = levels.iter().map(|level| level.blob);
            levels.chain(models.iter().map(|model| model.blob)).find(|blob| blob.id() == id)
        })
    }

    pub(crate) fn restore_with(
        &mut self,
        snapshot: &[u8],
        supplied: &FindBlob<'_, 'a>,
    ) -> Result<(), Error> {
        let mut saved = Saved {
            words: &[],
            find: supplied,
            sets: Sets::zeroed(),
            levels: self.contents.core.levels,
            carried: [0; MAX_MOVERS],
            carrying: 0,
        };
        saved.open(snapshot)?;
        require(saved.word(0) == S::TAG, Error::WrongKind)?;
        saved.take_levels(&self.contents.core.levels)?;
        saved.check_movers()?;
        self.contents.check_instances(&saved)?;

        let core = &mut *self.contents.core;
        core.sets = saved.sets;
        core.levels = saved.levels;
        saved.read(MOVERS_AT, &mut core.movers, Mover::FIRST_HALF);
        self.events.clear();
        self.contents.take_instances(&saved);
        Ok(())
    }
}

/// A snapshot that is being checked, and what has been learned of it.
pub(in crate::world) struct Saved<'s, 'a> {
    /// All that follows the header.
    pub words: &'s [[u8; 4]],
    pub find: &'s FindBlob<'s, 'a>,
    pub sets: Sets,
    /// The movers that have an `instance`, and what each has.
    pub carrying: u32,
    pub carried: [u16; MAX_MOVERS],
    pub levels: [LevelSlot<'a>; MAX_LEVELS],
}

impl<'s, 'a> Saved<'s, 'a> {
    fn open(&mut self, snapshot: &'s [u8]) -> Result<(), Error> {
        let (header, body) =
            snapshot.as_chunks().0.split_first_chunk::<HEADER_WORDS>().ok_or(Error::CutOff)?;
        let word = |index: usize| u32::from_le_bytes(header[index % HEADER_WORDS]);
        let (version, length) = (word(1), word(2) as usize);
        require(word(0) == MAGIC, Error::WrongKind)?;
        require(version <= VERSION, Error::LaterVersion)?;
        require(version != 0 && length.is_multiple_of(4) && length >= BASE_SIZE, Error::Damaged)?;
        self.words = body.get(..length / 4 - HEADER_WORDS).ok_or(Error::CutOff)?;
        require(digest(self.words) == word(3), Error::Damaged)?;
        fill(self.words, SETS_AT, bytemuck::must_cast_slice_mut(from_mut(&mut self.sets)));
        Ok(())
    }

    fn take_levels(&mut self, held: &[LevelSlot<'a>; MAX_LEVELS]) -> Result<(), Error> {
        let mut unattached = self.sets.solid_levels;
        for index in 0..MAX_LEVELS {
            let mut words = [0; LEVEL_WORDS];
            self.read(LEVELS_AT + index * LEVEL_WORDS, &mut words, WHOLE);
            let ([id, user, last], slot) = (words, &mut self.levels[index]);
            (slot.level, slot.user, slot.generation) = (None, user, last as u16);
            if last & ATTACHED != 0 {
                let blob = held_blob(held, id).or_else(|| (self.find)(id));
                slot.level = Some(*borrowed(&Level::read(blob.ok_or(Error::MissingBlob)?))?);
                unattached &= !(1 << index);
            }
        }
        require(unattached == 0, Error::Damaged)
    }

    fn check_movers(&mut self) -> Result<(), Error> {
        let (mut mover, known) = (Mover::zeroed(), self.sets.movers | self.sets.ghosts);
        for slot in 0..MAX_MOVERS {
            self.read(MOVERS_AT + slot * MOVER_WORDS, from_mut(&mut mover), Mover::FIRST_HALF);
            let may_touch =
                if known >> slot & 1 == 1 { known >> slot >> 1 << 1 << slot } else { 0 };
            require(mover.touching & !may_touch == 0, Error::Damaged)?;
            self.carried[slot] = mover.instance;
            if self.sets.movers >> slot & 1 == 1 {
                require(mover.is_sound(), Error::Damaged)?;
                self.carrying |= u32::from(mover.instance != 0) << slot;
            }
        }
        Ok(())
    }

    /// The word with that index, or zero past the end.
    pub(in crate::world) fn word(&self, at: usize) -> u32 {
        if let Some(&word) = self.words.get(at) { u32::from_le_bytes(word) } else { 0 }
    }

    /// Fills in the records that start at a word, as [`put_records`](super::put_records) gave them.
    pub(in crate::world) fn read<T: Pod>(&self, at: usize, records: &mut [T], first_half: usize) {
        let words: &mut [u32] = bytemuck::must_cast_slice_mut(records);
        fill(self.words, at, words);
        if cfg!(target_endian = "big") {
            for (index, word) in words.iter_mut().enumerate() {
                *word = portable::<T>(index, *word, first_half);
            }
        }
    }
}

/// Fills `words` from those that start at `at`, if there are that many.
fn fill(saved: &[[u8; 4]], at: usize, words: &mut [u32]) {
    let Some(saved) = saved.get(at..at + words.len()) else { return };
    for (index, word) in words.iter_mut().enumerate() {
        if let Some(&bytes) = saved.get(index) {
            *word = u32::from_le_bytes(bytes);
        }
    }
}

fn held_blob<'a>(held: &[LevelSlot<'a>; MAX_LEVELS], id: u32) -> Option<Blob<'a>> {
    for slot in held {
        if let Some(level) = &slot.level
            && level.id() == id
        {
            return Some(level.blob);
        }
    }
    None
}

/// Whether each part of a size is from zero to `most`.
pub(in crate::world) fn is_size(size: &Point, most: i32) -> bool {
    (size.x as u32).max(size.y as u32).max(size.z as u32) <= most as u32
}

impl Mover {
    /// Whether every number is within the limits that the step relies on.
    fn is_sound(&self) -> bool {
        self.centre.is_within(WORLD_LIMIT + 2 * MAX_REACH)
            && self.velocity.is_within(MAX_SPEED)
            && is_size(&self.size, 2 * MAX_REACH)
            && self.size.x.max(self.size.y) + self.size.z <= 2 * MAX_REACH
            && self.gravity.unsigned_abs() <= MAX_SPEED as u32
            && matches!(self.mass, 1..=MAX_MASS)
            && matches!(i32::from(self.skin), MIN_SKIN..=MAX_SKIN)
            && matches!(self.least_up, LEAST_UP..=ONE)
            && self.bounce <= ONE
            && self.met.ground.is_sound()
            && self.met.wall.is_sound()
            && u32::from(self.flags) <= Flags::all().bits()
    }
}
