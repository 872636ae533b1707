//! Saving, restoring and hashing a world. All three go through the same words, so the hash covers
//! just what a snapshot holds: everything that decides later steps.
//!
//! A snapshot is little-endian words: magic, version, length in bytes, the digest of the rest; the
//! number type's tag; the sets of slots; each level slot; each mover slot; the instances and
//! poses.

use bytemuck::Pod;

use super::contents::{LevelSlot, MAX_LEVELS, Sets};
use super::definition::{MAX_REACH, MAX_SPEED};
use super::mover::{MAX_MASS, MAX_MOVERS, MAX_SKIN, MIN_SKIN, Mover};
use super::props::saving::{INSTANCE_WORDS, JOINT_WORDS, Owners};
use super::{Flags, World};
use crate::asset::blob::Blob;
use crate::math::{Digest, Scalar, WORLD_LIMIT};
use crate::status::require;
use crate::{Error, Level, Model};

const MAGIC: u32 = u32::from_le_bytes(*b"JSNP");
const VERSION: u32 = 1;
const HEADER_WORDS: usize = 4;
const SETS_WORDS: usize = size_of::<Sets>() / 4;
const LEVEL_WORDS: usize = 3;
const MOVER_WORDS: usize = size_of::<Mover>() / 4;
/// The bit of a level's last word that says it is attached.
const ATTACHED: u32 = 1 << 16;

/// The bytes of a snapshot of a world that has no room for instances or joints.
pub(crate) const BASE_SIZE: usize =
    4 * (HEADER_WORDS + 1 + SETS_WORDS + MAX_LEVELS * LEVEL_WORDS + MAX_MOVERS * MOVER_WORDS + 2);
const _: () = assert!(BASE_SIZE == 3984 && 4 * INSTANCE_WORDS == 84 && 4 * JOINT_WORDS == 48);

/// Takes a run of a snapshot's words.
pub(super) type Put<'f> = dyn FnMut(&[u32]) + 'f;
/// Gives the blob with an id.
pub(crate) type FindBlob<'f, 'a> = dyn Fn(u32) -> Option<Blob<'a>> + 'f;

impl<'a, S: Scalar> World<'a, S> {
    /// A digest of everything that decides later steps. It is the same on every processor.
    pub fn hash(&self) -> u32 {
        let mut digest = Digest::new();
        self.write(&mut |words| {
            digest = words.iter().fold(digest, |digest, &word| digest.with(word))
        });
        digest.finish()
    }

    /// The most bytes that a snapshot of this world can take: 3,984, and 84 for each instance and 48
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
            .as_chunks_mut::<4>()
            .0
            .split_at_mut_checked(HEADER_WORDS)
            .ok_or(Error::TooSmall)?;
        let (mut digest, mut count) = (Digest::new(), 0);
        self.write(&mut |words| {
            for (slot, &word) in body.iter_mut().skip(count).zip(words) {
                (*slot, digest) = (word.to_le_bytes(), digest.with(word));
            }
            count += words.len();
        });
        let length = 4 * (HEADER_WORDS + count);
        for (slot, word) in header.iter_mut().zip([MAGIC, VERSION, length as u32, digest.finish()])
        {
            *slot = word.to_le_bytes();
        }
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
        let mut reader = Reader::open(snapshot)?;
        require(reader.words()? == [S::TAG], Error::WrongKind)?;
        let sets: Sets = bytemuck::must_cast(reader.words::<SETS_WORDS>()?);
        let mut levels = [LevelSlot::EMPTY; MAX_LEVELS];
        for (index, slot) in levels.iter_mut().enumerate() {
            let [id, user, last] = reader.words()?;
            let find = || self.held_blob(id).or_else(|| supplied(id)).ok_or(Error::MissingBlob);
            let level = if last & ATTACHED == 0 { None } else { Some(Level::read(find()?)?) };
            require(level.is_some() || sets.solid_levels >> index & 1 == 0, Error::Damaged)?;
            *slot = LevelSlot { level, user, generation: last as u16 };
        }
        let (mut checked, mut carried) = (reader, [0; MAX_MOVERS]);
        require(sets.solid_levels >> MAX_LEVELS == 0, Error::Damaged)?;
        for (slot, instance) in carried.iter_mut().enumerate() {
            let mover = reader.mover()?;
            require(mover.is_sound(slot, &sets), Error::Damaged)?;
            *instance = mover.instance;
        }
        let owners = Owners { sets: &sets, levels: &levels, carried: &carried };
        self.contents.check_instances(&mut reader, &owners, supplied)?;
        require(reader.rest.is_empty(), Error::Damaged)?;

        let core = &mut *self.contents.core;
        (core.sets, core.levels) = (sets, levels);
        for mover in &mut core.movers {
            *mover = checked.mover()?;
        }
        self.events.clear();
        self.contents.read_instances(&mut checked, supplied)
    }

    fn held_blob(&self, id: u32) -> Option<Blob<'a>> {
        self.contents
            .core
            .levels
            .iter()
            .filter_map(|slot| Some(slot.level?.blob))
            .find(|blob| blob.id() == id)
    }

    #[inline(never)]
    fn write(&self, put: &mut Put<'_>) {
        let core = &*self.contents.core;
        put(&[S::TAG]);
        put(bytemuck::must_cast_ref::<_, [u32; SETS_WORDS]>(&core.sets));
        for slot in &core.levels {
            let (id, attached) = slot.level.map_or((0, 0), |level| (level.id(), ATTACHED));
            put(&[id, slot.user, u32::from(slot.generation) | attached]);
        }
        for mover in &core.movers {
            put(&portable::<_, MOVER_WORDS>(*mover, Mover::FIRST_HALF));
        }
        match self.contents.props {
            Some(props) => props.write(&self.contents, put),
            None => put(&[0, 0]),
        }
    }
}

/// The words of a record whose fields from word `first_half` on are 16-bit, with the first of each
/// two in the low half. It is its own inverse.
#[inline]
pub(super) fn portable<T: Pod, const WORDS: usize>(record: T, first_half: usize) -> [u32; WORDS] {
    let mut words: [u32; WORDS] = bytemuck::must_cast(record);
    if cfg!(target_endian = "big") {
        words.iter_mut().skip(first_half).for_each(|word| *word = word.rotate_left(16));
    }
    words
}

/// What is left of a snapshot that is whole.
#[derive(Clone, Copy)]
pub(super) struct Reader<'b> {
    rest: &'b [[u8; 4]],
}

impl<'b> Reader<'b> {
    fn open(snapshot: &'b [u8]) -> Result<Self, Error> {
        let mut whole = Self { rest: snapshot.as_chunks().0 };
        let [magic, version, length, digest] = whole.words().map_err(|_| Error::CutOff)?;
        require(magic == MAGIC, Error::WrongKind)?;
        require(version <= VERSION, Error::LaterVersion)?;
        require(version != 0 && length.is_multiple_of(4), Error::Damaged)?;
        let count = (length as usize / 4).checked_sub(HEADER_WORDS).ok_or(Error::Damaged)?;
        let rest = whole.rest.get(..count).ok_or(Error::CutOff)?;
        let actual =
            rest.iter().fold(Digest::new(), |digest, &word| digest.with(u32::from_le_bytes(word)));
        require(actual.finish() == digest, Error::Damaged)?;
        Ok(Self { rest })
    }

    #[inline]
    pub(super) fn words<const COUNT: usize>(&mut self) -> Result<[u32; COUNT], Error> {
        let (words, rest) = self.rest.split_first_chunk::<COUNT>().ok_or(Error::Damaged)?;
        self.rest = rest;
        Ok(words.map(u32::from_le_bytes))
    }

    fn mover(&mut self) -> Result<Mover, Error> {
        Ok(bytemuck::must_cast(portable::<_, MOVER_WORDS>(
            self.words::<MOVER_WORDS>()?,
            Mover::FIRST_HALF,
        )))
    }
}

impl Mover {
    /// Whether every number is within the limits that the step relies on.
    fn is_sound(&self, slot: usize, sets: &Sets) -> bool {
        let known = sets.movers | sets.ghosts;
        let may_touch = if known >> slot & 1 == 1 { known & (u32::MAX << slot << 1) } else { 0 };
        let is_in_range = self.centre.is_within(WORLD_LIMIT + 2 * MAX_REACH)
            && self.velocity.is_within(MAX_SPEED)
            && self.size.is_within(2 * MAX_REACH)
            && self.size.to_array().iter().all(|&part| part >= 0)
            && self.extent().is_within(2 * MAX_REACH)
            && self.gravity.unsigned_abs() <= MAX_SPEED as u32
            && (1..=MAX_MASS).contains(&self.mass)
            && (MIN_SKIN..=MAX_SKIN).contains(&i32::from(self.skin))
            && (1 << 10..=1 << 14).contains(&self.least_up)
            && self.bounce <= 1 << 14
            && Flags::from_bits(self.flags.into()).is_some();
        self.touching & !may_touch == 0 && (is_in_range || sets.movers >> slot & 1 == 0)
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
