//! The migration from format 1, which held every slot as release 0.1 laid it out in memory.

use super::container::Reader;
use super::fields::{MOTIONS, ROLES};
use super::record::{Blobs, JOINT_WORDS, Record, Visitor, upright};
use crate::math::Vec3;
use crate::movement::{Contacts, MoveFlags, PackedNormal, StoredContact};
use crate::scene::{
    Anchor, Instance, LevelSlot, MAX_LEVELS, MAX_MOVERS, Mover, Role, StoredSettings,
};
use crate::status::require;
use crate::{Error, Handle};

const INSTANCE_WORDS: usize = 21;

/// The bits of a mover's marks. The rest served a shortcut that is gone.
const GROUNDED: u16 = 1;
const CEILING: u16 = 1 << 5;
const MARKS: [(u16, MoveFlags); 4] = [
    (1 << 1, MoveFlags::STUCK),
    (1 << 2, MoveFlags::CRUSHED),
    (1 << 3, MoveFlags::LIMITED),
    (1 << 4, MoveFlags::HIT),
];

/// The bits of an instance's kind, above three for its role and three for its shape.
const OFF: u16 = 1 << 6;
const POSED: u16 = 1 << 7;
const TO_MOVE: u16 = 1 << 8;
const TO_TURN: u16 = 1 << 9;
const REFUSED: u16 = 1 << 10;

/// Gives `visit` the records in the words that follow the number type's tag.
pub fn decode<'a>(
    mut reader: Reader<'_>,
    blobs: &Blobs<'_, 'a>,
    visit: &mut Visitor<'_, 'a>,
) -> Result<(), Error> {
    // The sets of props and of platforms follow from the instances.
    let [live, _, _, removed, solid] = [(); 5].map(|()| reader.word());
    for slot in 0..MAX_LEVELS {
        let (id, user, [generation, attached]) = (reader.word(), reader.word(), reader.halves());
        let level = (attached & 1 == 1).then(|| blobs.level(id)).transpose()?;
        visit(Record::Level {
            slot,
            level: LevelSlot { level, user, generation },
            is_solid: solid >> slot & 1 == 1,
        })?;
    }
    for slot in 0..MAX_MOVERS {
        let (is_live, is_pending_untouch) = (live >> slot & 1 == 1, removed >> slot & 1 == 1);
        visit(Record::Mover {
            slot,
            mover: &decode_mover(&mut reader, is_live)?,
            is_live,
            is_pending_untouch,
        })?;
    }
    let (count, joints) = (reader.word() as usize, reader.word() as usize);
    let mut instances = reader.take(count.saturating_mul(INSTANCE_WORDS))?;
    let poses = reader.take(joints.saturating_mul(JOINT_WORDS))?;
    for slot in 0..count {
        decode_instance(&mut instances, poses, slot, blobs, visit)?;
    }
    reader.finish()
}

fn decode_mover(reader: &mut Reader<'_>, is_live: bool) -> Result<Mover, Error> {
    let mut mover = Mover::EMPTY;
    (mover.state.centre, mover.state.velocity, mover.size) =
        (reader.point(), reader.point(), upright(reader.point()));
    let (gravity, mass, user, ignore) =
        (reader.number(), reader.number(), reader.word(), reader.word());
    (mover.partners.0, mover.removed_user) = (reader.word(), reader.word());
    mover.state.contacts = decode_contacts(reader);
    let [
        [removed_generation, generation],
        [flags, motion],
        [layer, mask],
        [skin, step_height],
        [snap, _],
        [slope_limit, _],
        [bounce, _],
    ] = [(); 7].map(|()| reader.halves());
    (mover.removed_generation, mover.generation) = (removed_generation, generation);
    if is_live {
        let motion = MOTIONS[usize::from(motion % 4)];
        let settings = StoredSettings {
            gravity,
            mass,
            user,
            ignore,
            layer,
            mask,
            skin,
            step_height,
            snap,
            slope_limit,
            bounce,
            flags,
            motion,
            ..StoredSettings::EMPTY
        };
        mover.settings = settings.checked().ok_or(Error::Damaged)?;
    }
    Ok(mover)
}

/// A wall and a ceiling shared one owner and one material.
fn decode_contacts(reader: &mut Reader<'_>) -> Contacts {
    let (ground_owner, hit_owner) = (reader.word(), reader.word());
    let [
        [gx, gy],
        [gz, wx],
        [wy, wz],
        [cx, cy],
        [cz, _],
        [_, ground_material],
        [hit_material, marks],
    ] = [(); 7].map(|()| reader.halves());
    let contact = |is_met: bool, owner: u32, normal: [u16; 3], material: u16| {
        let (owner, normal) =
            (Handle::from_bits(owner), PackedNormal(Vec3::from(normal).map(u16::cast_signed)));
        if is_met { StoredContact { owner, normal, material } } else { StoredContact::NONE }
    };
    Contacts {
        ground: contact(marks & GROUNDED != 0, ground_owner, [gx, gy, gz], ground_material),
        wall: contact(wx | wy | wz != 0, hit_owner, [wx, wy, wz], hit_material),
        ceiling: contact(marks & CEILING != 0, hit_owner, [cx, cy, cz], hit_material),
        flags: MARKS
            .into_iter()
            .filter(|&(mark, _)| marks & mark != 0)
            .map(|(_, flag)| flag)
            .collect(),
    }
}

fn decode_instance<'a>(
    reader: &mut Reader<'_>,
    mut poses: Reader<'_>,
    slot: usize,
    blobs: &Blobs<'_, 'a>,
    visit: &mut Visitor<'_, 'a>,
) -> Result<(), Error> {
    let (position, rotation, other_rotation, size) =
        (reader.point(), reader.rotation(), reader.rotation(), reader.point());
    let (user, touching) = (reader.word(), reader.word());
    let [[generation, kind], [layer, mask], [material, first_joint], [owner, _]] =
        [(); 4].map(|()| reader.halves());
    let (id, has) = (reader.word(), |bit: u16| kind & bit != 0);
    let role = *ROLES.get(usize::from(kind & 7)).ok_or(Error::Damaged)?;
    let (mut instance, mut pose) =
        (Instance { role, generation, user, touching, ..Instance::EMPTY }, None);
    require(kind < 2 * REFUSED && owner < 256, Error::Damaged)?;
    if role != Role::Free {
        (instance.layer, instance.mask, instance.material) = (layer, mask, material);
        instance.shape = blobs.shape((kind >> 3 & 7) as u8, size, owner.into(), id)?;
        instance.anchor =
            if instance.is_static() { Anchor::Place(position) } else { Anchor::Mover(owner as u8) };
        instance.rotation = rotation;
        if !instance.is_static() {
            instance.send(
                has(TO_MOVE).then_some(position),
                if has(TO_TURN) { other_rotation } else { rotation },
            );
        }
        (instance.is_disabled, instance.is_turn_refused) = (has(OFF), has(REFUSED));
        if has(POSED) {
            poses.take(JOINT_WORDS * usize::from(first_joint))?;
            pose = Some(poses.take(JOINT_WORDS * instance.shape.bone_count())?);
        }
    }
    visit(Record::Instance { slot, instance: &instance, pose })
}
