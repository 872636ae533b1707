//! Writing a scene as words.

use super::container::{HEADER_WORDS, header};
use super::fields::{
    BAKED, BOX, FIRST_FORM, FORMS, InstanceBits, LevelBits, MOTIONS, MOVE_FLAGS_SHIFT, MoverBits,
    ROLE_SHIFT, ROLES, SHAPE_SHIFT, UPRIGHT, code_of,
};
use super::record::JOINT_WORDS;
use crate::Error;
use crate::math::{Digest, Point, Scalar};
use crate::movement::StoredContact;
use crate::scene::{Anchor, Instance, InstanceShape, MAX_LEVELS, Role, Scene, StoredSettings};
use crate::status::require;

/// The most words for a level's slot, a mover's and an instance's.
const LEVEL_WORDS: usize = 3;
const MOVER_WORDS: usize = 31;
const INSTANCE_WORDS: usize = 19;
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
    (0..movers).for_each(|slot| encode_mover(scene, slot, put));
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

fn encode_mover<S: Scalar>(scene: &Scene<'_, S>, slot: usize, put: &mut Put<'_>) {
    let (mover, mut bits) = (scene.mover(slot), MoverBits::empty());
    let (state, contacts) = (&mover.state, &mover.state.contacts);
    bits.set(MoverBits::REMOVED, scene.sets.pending_untouch >> (slot % 32) & 1 == 1);
    bits.set(MoverBits::MEETS, mover.touching | mover.bumping != 0);
    if scene.sets.live >> (slot % 32) & 1 == 1 {
        bits |= MoverBits::LIVE
            | MoverBits::from_bits_retain(u16::from(contacts.flags.bits()) << MOVE_FLAGS_SHIFT);
        bits.set(MoverBits::CYLINDER, mover.size.disc_radius != 0);
        bits.set(MoverBits::CARRIED, state.carried != Point::ZERO);
        bits.set(MoverBits::GROUND, contacts.ground.is_some());
        bits.set(MoverBits::WALL, contacts.wall.is_some());
        bits.set(MoverBits::CEILING, contacts.ceiling.is_some());
    }
    put(&[pair(mover.generation, bits.bits())]);
    if bits.contains(MoverBits::REMOVED) {
        put(&[mover.removed_generation.into(), mover.removed_user]);
    }
    if bits.contains(MoverBits::MEETS) {
        // The one set has only higher slots, and the other only lower ones.
        put(&[mover.touching | mover.bumping]);
    }
    if !bits.contains(MoverBits::LIVE) {
        return;
    }
    put(&words(state.centre));
    put(&words(state.velocity));
    put(&[mover.size.radius() as u32, mover.size.half_height as u32]);
    encode_settings(&mover.settings, put);
    if bits.contains(MoverBits::CARRIED) {
        put(&[state.carried.x as u32, state.carried.z as u32]);
    }
    for contact in [&contacts.ground, &contacts.wall, &contacts.ceiling] {
        encode_contact(contact, put);
    }
}

fn encode_settings(settings: &StoredSettings, put: &mut Put<'_>) {
    put(&[
        settings.gravity as u32,
        settings.mass as u32,
        settings.user,
        settings.ignore,
        pair(settings.layer, settings.mask),
        pair(settings.skin, settings.step_height),
        pair(settings.snap, settings.slope_limit),
        pair(
            settings.bounce,
            u16::from_le_bytes([settings.flags, code_of(&MOTIONS, settings.motion)]),
        ),
    ]);
}

fn encode_contact(contact: &StoredContact, put: &mut Put<'_>) {
    if contact.is_some() {
        let normal = contact.normal.0.map(i16::cast_unsigned);
        put(&[contact.owner.to_bits(), pair(normal.x, normal.y), pair(normal.z, contact.material)]);
    }
}

fn encode_instance<S: Scalar>(scene: &Scene<'_, S>, instance: &Instance<'_>, put: &mut Put<'_>) {
    let (shape, numbers) = match instance.shape {
        InstanceShape::Box(half) => (BOX, words(half)),
        InstanceShape::Upright(size) => {
            (UPRIGHT, words(Point::new(size.disc_radius, size.half_height, size.convex_radius)))
        }
        InstanceShape::Baked { level, index } => (BAKED, [index, level.into(), 0]),
        InstanceShape::Model(blob, form) => (FIRST_FORM + code_of(&FORMS, form), [blob.id(), 0, 0]),
    };
    let codes =
        u16::from(code_of(&ROLES, instance.role)) << ROLE_SHIFT | u16::from(shape) << SHAPE_SHIFT;
    let mut bits = InstanceBits::from_bits_retain(codes);
    bits.set(InstanceBits::DISABLED, instance.is_disabled);
    bits.set(InstanceBits::TURN_REFUSED, instance.is_turn_refused);
    bits.set(InstanceBits::POSED, instance.pose.is_some());
    bits.set(InstanceBits::SENT, matches!(instance.anchor, Anchor::Mover { goal: Some(_), .. }));
    bits.set(InstanceBits::TURNING, instance.goal_rotation != instance.rotation);
    put(&[pair(instance.generation, bits.bits()), instance.user, instance.touching]);
    if instance.role == Role::Free {
        return;
    }
    let owner = instance.mover().unwrap_or(0) as u16;
    put(&[pair(instance.layer, instance.mask), pair(instance.material, owner)]);
    put(&numbers);
    if let Anchor::Place(place) | Anchor::Mover { goal: Some(place), .. } = instance.anchor {
        put(&words(place));
    }
    put(&instance.rotation.0.map(i32::cast_unsigned));
    if bits.contains(InstanceBits::TURNING) {
        put(&instance.goal_rotation.0.map(i32::cast_unsigned));
    }
    for row in scene.pose(instance).iter().flat_map(|joint| &joint.rows) {
        put(&row.map(|number| number.to_raw() as u32));
    }
}

fn pair(low: u16, high: u16) -> u32 {
    u32::from(low) | u32::from(high) << 16
}

fn words(point: Point) -> [u32; 3] {
    point.map(i32::cast_unsigned).to_array()
}
