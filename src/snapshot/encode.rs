//! Writing a scene as words.

use bytemuck::Zeroable;

use super::container::{HEADER_WORDS, header};
use super::fields::{
    BAKED, BOX, FIRST_FORM, FORMS, InstanceBits, LevelBits, MoverBits, ROLE_SHIFT, ROLES, RUN,
    SHAPE_SHIFT, UPRIGHT, code_of, pair, words,
};
use super::mover::{MoverRows, SettingsRows, differences, encode_body, encode_settings};
use super::record::JOINT_WORDS;
use crate::Error;
use crate::math::{Digest, Point, Scalar};
use crate::scene::{Anchor, Baked, Instance, InstanceShape, MAX_LEVELS, Role, Scene};
use crate::status::require;

/// The most words for a level's slot, a mover's and an instance's.
const LEVEL_WORDS: usize = 3;
const MOVER_WORDS: usize = 1 + ROW_WORDS.div_ceil(RUN) + ROW_WORDS;
const INSTANCE_WORDS: usize = 22;
const ROW_WORDS: usize = size_of::<MoverRows>() / 4;
/// The number type's tag, and the counts of slots.
const OPENING_WORDS: usize = 2;

/// The most bytes that a snapshot of a scene with these capacities can take.
pub fn most_bytes<S: Scalar>(scene: &Scene<'_, S>) -> usize {
    let slots = LEVEL_WORDS * MAX_LEVELS
        + MOVER_WORDS * scene.movers.len()
        + INSTANCE_WORDS * scene.instances.capacity();
    4 * (HEADER_WORDS + OPENING_WORDS + slots + JOINT_WORDS * scene.joints.len())
}

pub fn hash<S: Scalar>(scene: &Scene<'_, S>) -> u32 {
    let mut digest = Digest::new();
    encode(scene, &mut |words| digest = words.iter().copied().fold(digest, Digest::with));
    digest.finish()
}

/// Writes a snapshot, and gives its length.
pub fn save<S: Scalar>(scene: &Scene<'_, S>, buffer: &mut [u8]) -> Result<usize, Error> {
    // A refused call must leave the buffer as it was.
    if buffer.len() < most_bytes(scene) {
        let mut count = HEADER_WORDS;
        encode(scene, &mut |words| count += words.len());
        require(4 * count <= buffer.len(), Error::TooSmall)?;
    }
    let (head, body) = buffer.as_chunks_mut().0.split_first_chunk_mut().ok_or(Error::TooSmall)?;
    let mut count = 0;
    encode(scene, &mut |words| {
        for (to, word) in body.iter_mut().skip(count).zip(words) {
            *to = word.to_le_bytes();
        }
        count += words.len();
    });
    *head = header(body.get(..count).ok_or(Error::TooSmall)?);
    Ok(4 * (HEADER_WORDS + count))
}

/// Takes a run of words.
type Put<'p> = dyn FnMut(&[u32]) + 'p;

/// Slots after the last that was ever used are left out.
fn encode<S: Scalar>(scene: &Scene<'_, S>, put: &mut Put<'_>) {
    let known = scene.sets.live | scene.sets.pending_untouch;
    let is_used =
        |slot: &usize| scene.mover(*slot).generation != 0 || known >> (slot % 32) & 1 == 1;
    let movers = (0..scene.movers.len()).rfind(is_used).map_or(0, |last| last + 1);
    let levels = scene
        .levels
        .slots
        .iter()
        .rposition(|it| it.generation != 0 || it.level.is_some())
        .map_or(0, |last| last + 1);
    let instances = scene.instances.used();
    put(&[S::TAG, pair(u16::from_le_bytes([levels as u8, movers as u8]), instances.len() as u16)]);
    (0..levels).for_each(|slot| encode_level(scene, slot, put));
    let settings = &mut SettingsRows::zeroed();
    (0..movers).for_each(|slot| encode_mover(scene, slot, settings, put));
    instances.iter().for_each(|instance| encode_instance(scene, instance, put));
}

fn encode_level<S: Scalar>(scene: &Scene<'_, S>, slot: usize, put: &mut Put<'_>) {
    let (held, mut bits) = (scene.levels.slot(slot), LevelBits::empty());
    bits.set(LevelBits::ATTACHED, held.level.is_some());
    bits.set(LevelBits::SOLID, scene.levels.is_solid(slot));
    put(&[pair(held.generation, bits.bits())]);
    if let Some(level) = &held.level {
        put(&[level.id(), held.user]);
    }
}

/// `settings` are those of the last live mover before it.
fn encode_mover<S: Scalar>(
    scene: &Scene<'_, S>,
    slot: usize,
    settings: &mut SettingsRows,
    put: &mut Put<'_>,
) {
    let (mover, mut bits, mut rows) = (scene.mover(slot), MoverBits::empty(), MoverRows::zeroed());
    rows.meetings[0] = mover.partners.0;
    if scene.sets.pending_untouch >> (slot % 32) & 1 == 1 {
        bits |= MoverBits::REMOVED;
        (rows.meetings[1], rows.meetings[2]) =
            (mover.removed_user, mover.removed_generation.into());
    }
    if scene.sets.live >> (slot % 32) & 1 == 1 {
        bits |= MoverBits::LIVE;
        let before = core::mem::replace(settings, encode_settings(&mover.settings));
        (rows.body, rows.settings) = (encode_body(mover), differences(&before, settings));
    }
    put(&[pair(mover.generation, bits.bits())]);
    for run in bytemuck::must_cast_slice::<_, u32>(core::slice::from_ref(&rows)).chunks(RUN) {
        let (mut written, mut count, mut present) = ([0; RUN], 0, 0);
        for (index, &word) in run.iter().enumerate() {
            written[count % RUN] = word;
            (count, present) =
                (count + usize::from(word != 0), present | u32::from(word != 0) << index);
        }
        put(&[present]);
        put(written.get(..count).unwrap_or_default());
    }
}

fn encode_instance<S: Scalar>(scene: &Scene<'_, S>, instance: &Instance<'_>, put: &mut Put<'_>) {
    let (shape, numbers) = match instance.shape {
        InstanceShape::Box(half) => (BOX, words(half)),
        InstanceShape::Upright(size) => {
            (UPRIGHT, words(Point::new(size.disc_radius, size.half_height, size.convex_radius)))
        }
        InstanceShape::Baked(Baked { level, index }) => (BAKED, [index, level.into(), 0]),
        InstanceShape::Model(blob, form) => (FIRST_FORM + code_of(&FORMS, form), [blob.id(), 0, 0]),
    };
    let codes =
        u16::from(code_of(&ROLES, instance.role)) << ROLE_SHIFT | u16::from(shape) << SHAPE_SHIFT;
    let mut bits = InstanceBits::from_bits_retain(codes);
    bits.set(InstanceBits::DISABLED, instance.is_disabled);
    bits.set(InstanceBits::TURN_REFUSED, instance.is_turn_refused);
    bits.set(InstanceBits::POSED, instance.pose.is_some());
    bits.set(InstanceBits::SENT, instance.goal_place().is_some());
    bits.set(InstanceBits::TURNING, instance.goal_rotation() != instance.rotation);
    bits.set(InstanceBits::MOVING, instance.is_moving);
    put(&[pair(instance.generation, bits.bits()), instance.user, instance.touching]);
    if instance.role == Role::Free {
        return;
    }
    let owner = instance.mover().unwrap_or(0) as u16;
    put(&[pair(instance.layer, instance.mask), pair(instance.material, owner)]);
    put(&numbers);
    if let Anchor::Place(place) = instance.anchor {
        put(&words(place));
    }
    if let Some(goal) = instance.goal_place() {
        put(&words(goal));
    }
    put(&instance.rotation.0.map(i32::cast_unsigned));
    if bits.contains(InstanceBits::TURNING) {
        put(&instance.goal_rotation().0.map(i32::cast_unsigned));
    }
    for row in scene.pose(instance).iter().flat_map(|joint| &joint.rows) {
        put(&row.map(|number| number.to_raw() as u32));
    }
}
