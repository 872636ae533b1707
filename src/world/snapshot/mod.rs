//! Saving, restoring and hashing a world. All three go through the same words, so the hash covers
//! just what a snapshot holds: everything that decides later steps.
//!
//! A snapshot is little-endian words: magic, version, length in bytes, the digest of the rest; the
//! number type's tag; the sets of slots; each level slot; each mover slot; the instances and
//! poses.

mod restore;

use core::slice::from_ref;

use bytemuck::Pod;
pub(super) use restore::{Saved, is_size};

use super::World;
use super::contents::{MAX_LEVELS, Sets};
use super::mover::{MAX_MOVERS, Mover};
use super::props::saving::{INSTANCE_WORDS, JOINT_WORDS};
use crate::Error;
use crate::math::{Digest, Scalar};
use crate::status::require;

const MAGIC: u32 = u32::from_le_bytes(*b"JSNP");
const VERSION: u32 = 1;
const HEADER_WORDS: usize = 4;
/// A level's id, the game's value for it, and its generation with [`ATTACHED`].
const LEVEL_WORDS: usize = 3;
const MOVER_WORDS: usize = size_of::<Mover>() / 4;
/// A snapshot's words are digested in rows of this many, which a processor works on side by side.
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
const BASE_SIZE: usize = 4 * (HEADER_WORDS + INSTANCES_AT);
const _: () = assert!(BASE_SIZE == 4112 && 4 * INSTANCE_WORDS == 84 && 4 * JOINT_WORDS == 48);

/// Takes a run of a snapshot's words.
pub(super) type Put<'f> = dyn FnMut(&[u32]) + 'f;

impl<S: Scalar> World<'_, S> {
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
fn portable<T>(index: usize, word: u32, first_half: usize) -> u32 {
    let is_swapped = cfg!(target_endian = "big") && index % (size_of::<T>() / 4) >= first_half;
    if is_swapped { word.rotate_left(16) } else { word }
}

/// Gives `put` the words of such records.
pub(super) fn put_records<T: Pod>(put: &mut Put<'_>, records: &[T], first_half: usize) {
    let words: &[u32] = bytemuck::must_cast_slice(records);
    if cfg!(target_endian = "little") {
        return put(words);
    }
    for (index, &word) in words.iter().enumerate() {
        put(&[portable::<T>(index, word, first_half)]);
    }
}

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
