//! Saving, restoring and hashing a world. All three go through the same words, so the hash covers
//! just what a snapshot holds: everything that decides later steps.
//!
//! A snapshot is little-endian words: magic, version, length in bytes, the digest of the rest; the
//! number type's tag; the sets of slots; each level slot; each mover slot; the instances and
//! poses.

use core::slice::{from_mut, from_ref};

use bytemuck::{Pod, Zeroable};

use super::contents::{LevelSlot, MAX_LEVELS, Sets};
use super::definition::{MAX_REACH, MAX_SPEED};
use super::mover::{MAX_MASS, MAX_MOVERS, MAX_SKIN, MIN_SKIN, Mover};
use super::props::saving::{INSTANCE_WORDS, JOINT_WORDS};
use super::{Flags, World};
use crate::asset::blob::Blob;
use crate::math::{Digest, Point, Scalar, WORLD_LIMIT};
use crate::status::{borrowed, require};
use crate::{Error, Level, Model};

const MAGIC: u32 = u32::from_le_bytes(*b"JSNP");
const VERSION: u32 = 1;
const HEADER_WORDS: usize = 4;
/// A level's id, the game's value for it, and its generation with [`ATTACHED`].
const LEVEL_WORDS: usize = 3;
const MOVER_WORDS: usize = size_of::<Mover>() / 4;
/// A snapshot's digest is this many, of every so-manyth word, which a processor works out side by side.
const LANES: usize = 6;
/// The bit of a level's last word that says it is attached.
const ATTACHED: u32 = 1 << 16;

/// Where each part starts, in words after the header. The number type's tag is first.
const SETS_AT: usize = 1;
const LEVELS_AT: usize = SETS_AT + size_of::<Sets>() / 4;
const MOVERS_AT: usize = LEVELS_AT + MAX_LEVELS * LEVEL_WORDS;
pub(super) const COUNTS_AT: usize = MOVERS_AT + MAX_MOVERS * MOVER_WORDS;
pub(super) const INSTANCES_AT: usize = COUNTS_AT + 2;

/// The bytes of a snapshot of a world that has no room for instances or joints.
pub(crate) const BASE_SIZE: usize = 4 * (HEADER_WORDS + INSTANCES_AT);
const _: () = assert!(BASE_SIZE == 4112 && 4 * INSTANCE_WORDS == 84 && 4 * JOINT_WORDS == 48);

/// Takes a run of a snapshot's words.
pub(super) type Put<'f> = dyn FnMut(&[u32]) + 'f;
/// Gives the blob with an id.
pub(crate) type FindBlob<'f, 'a> = dyn Fn(u32) -> Option<Blob<'a>> + 'f;

impl<'a, S: Scalar> World<'a, S> {
    /// A digest of everything that decides later steps. It is the same on every processor.
    pub fn hash(&self) -> u32 {
        let mut digest = Digest::new();
        self.write(&mut |words| {
            for &word in words {
                digest = digest.with(word);
            }
        });
        digest.finish()
    }

    /// The most bytes that a snapshot of this world can take: 4,112, and 84 for each instance and 48
    /// for each joint that its memory has room for.
    pub fn snapshot_size(&self) -> usize {
        BASE_SIZE
            + 4 * (INSTANCE_WORDS * self.contents.instances.len()
                + JOINT_WORDS * self.contents.joints.len())
    }

    /// Writes a snapshot, and gives its length. It is the same bytes on every processor.
    pub fn save(&self, buffer: &mut [u8]) -> Result<usize, Error> {
        require(buffer.len() >= self.snapshot_size(), Error::TooSmall)?;
        let (header, body) = buffer
            .as_chunks_mut()
            .0
            .split_first_chunk_mut::<HEADER_WORDS>()
            .ok_or(Error::TooSmall)?;
        let mut count = 0;
        self.write(&mut |words| {
            store(body.get_mut(count..).unwrap_or_default(), words);
            count += words.len();
        });
        let length = 4 * (HEADER_WORDS + count);
        store(
            header,
            &[MAGIC, VERSION, length as u32, digest(body.get(..count).ok_or(Error::TooSmall)?)],
        );
        Ok(length)
    }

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

    #[inline(never)]
    fn write(&self, put: &mut Put<'_>) {
        let core = &*self.contents.core;
        put(&[S::TAG]);
        put_records(put, from_ref(&core.sets), WHOLE);
        let mut levels: [[u32; LEVEL_WORDS]; MAX_LEVELS] = bytemuck::zeroed();
        for (index, [id, user, last]) in levels.iter_mut().enumerate() {
            let slot = &core.levels[index % MAX_LEVELS];
            (*user, *last) = (slot.user, slot.generation.into());
            if let Some(level) = &slot.level {
                (*id, *last) = (level.id(), *last | ATTACHED);
            }
        }
        put(levels.as_flattened());
        put_records(put, &core.movers, Mover::FIRST_HALF);
        self.contents.write_instances(put);
    }
}

/// The `first_half` of a record that has no 16-bit fields.
pub(super) const WHOLE: usize = usize::MAX;

/// A word of some records whose fields from word `first_half` on are 16-bit, with the first of each
/// two in the low half. It is its own inverse, and does nothing on a little-endian processor.
#[inline(always)]
fn portable<T>(index: usize, word: u32, first_half: usize) -> u32 {
    let is_swapped = cfg!(target_endian = "big") && index % (size_of::<T>() / 4) >= first_half;
    if is_swapped { word.rotate_left(16) } else { word }
}

/// Gives `put` the words of such records.
#[inline(always)]
pub(super) fn put_records<T: Pod>(put: &mut Put<'_>, records: &[T], first_half: usize) {
    let words: &[u32] = bytemuck::must_cast_slice(records);
    if cfg!(target_endian = "little") {
        return put(words);
    }
    for (index, &word) in words.iter().enumerate() {
        put(&[portable::<T>(index, word, first_half)]);
    }
}

#[inline]
fn store(to: &mut [[u8; 4]], words: &[u32]) {
    for index in 0..words.len().min(to.len()) {
        to[index] = words[index].to_le_bytes();
    }
}

/// The digest of the digests of each lane, and then of the words that are left over.
fn digest(words: &[[u8; 4]]) -> u32 {
    let (mut lanes, (rows, rest)) = ([Digest::new(); LANES], words.as_chunks::<LANES>());
    for row in rows {
        for lane in 0..LANES {
            lanes[lane] = lanes[lane].with(u32::from_le_bytes(row[lane]));
        }
    }
    let mut all = Digest::new();
    for lane in &lanes {
        all = all.with(lane.finish());
    }
    for &word in rest {
        all = all.with(u32::from_le_bytes(word));
    }
    all.finish()
}

/// A snapshot that is being checked, and what has been learned of it.
pub(super) struct Saved<'s, 'a> {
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

    #[inline(never)]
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

    #[inline(never)]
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
    #[cfg_attr(jostle_small, inline(never))]
    pub(super) fn word(&self, at: usize) -> u32 {
        if let Some(&word) = self.words.get(at) { u32::from_le_bytes(word) } else { 0 }
    }

    /// Fills in the records that start at a word, as [`put_records`] gave them.
    #[inline(always)]
    pub(super) fn read<T: Pod>(&self, at: usize, records: &mut [T], first_half: usize) {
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
#[inline]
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
#[cfg_attr(jostle_small, inline(never))]
pub(super) fn is_size(size: &Point, most: i32) -> bool {
    (size.x as u32).max(size.y as u32).max(size.z as u32) <= most as u32
}

impl Mover {
    /// Whether every number is within the limits that the step relies on.
    #[cfg_attr(jostle_small, inline(never))]
    fn is_sound(&self) -> bool {
        self.centre.is_within(WORLD_LIMIT + 2 * MAX_REACH)
            && self.velocity.is_within(MAX_SPEED)
            && is_size(&self.size, 2 * MAX_REACH)
            && self.size.x.max(self.size.y) + self.size.z <= 2 * MAX_REACH
            && self.gravity.unsigned_abs() <= MAX_SPEED as u32
            && matches!(self.mass, 1..=MAX_MASS)
            && matches!(i32::from(self.skin), MIN_SKIN..=MAX_SKIN)
            && matches!(self.least_up, 0x400..=0x4000)
            && self.bounce <= 1 << 14
            && u32::from(self.flags) <= Flags::all().bits()
    }
}

#[cfg(test)]
mod tests {
    use crate::{Memory, MoverDef, World};

    #[test]
    fn the_hash_changes_with_every_byte_of_the_state() {
        let mut memory = Memory::<f32>::new();
        let mut world = World::new(&mut memory);
        world.add_mover(&MoverDef::default()).unwrap();
        let whole = world.hash();
        let mut check = |flip: &dyn Fn(&mut super::super::Core<'_>)| {
            flip(world.contents.core);
            assert_ne!(world.hash(), whole);
            flip(world.contents.core);
            assert_eq!(world.hash(), whole);
        };
        for byte in 0..size_of::<[super::Mover; 32]>() {
            check(&|core| bytemuck::bytes_of_mut(&mut core.movers)[byte] ^= 1);
        }
        for byte in 0..size_of::<super::Sets>() {
            check(&|core| bytemuck::bytes_of_mut(&mut core.sets)[byte] ^= 1);
        }
        for slot in 0..super::MAX_LEVELS {
            check(&|core| core.levels[slot].user ^= 1);
            check(&|core| core.levels[slot].generation ^= 1);
        }
    }
}
