//! Reading the words that `encode.rs` writes.

use super::container::Reader;
use super::fields::{
    InstanceBits, LevelBits, MOTIONS, MOVE_FLAGS_SHIFT, MoverBits, ROLE_SHIFT, ROLES, SHAPE_SHIFT,
};
use super::record::{Blobs, JOINT_WORDS, Record, Visitor};
use crate::math::{Point, Vec3};
use crate::movement::{MoveFlags, PackedNormal, StoredContact};
use crate::scene::{
    Anchor, Instance, LevelSlot, MAX_LEVELS, MAX_MOVERS, Mover, Role, StoredSettings,
};
use crate::shape::UprightSize;
use crate::status::require;
use crate::{Error, Handle};

/// Gives `visit` the records in the words that follow the number type's tag.
pub fn decode<'a>(
    mut reader: Reader<'_>,
    blobs: &Blobs<'_, 'a>,
    visit: &mut Visitor<'_, 'a>,
) -> Result<(), Error> {
    let [counts, instances] = reader.halves();
    let [levels, movers] = counts.to_le_bytes().map(usize::from);
    require(levels <= MAX_LEVELS && movers <= MAX_MOVERS, Error::Damaged)?;
    for slot in 0..levels {
        visit(decode_level(&mut reader, slot, blobs)?)?;
    }
    for slot in 0..movers {
        decode_mover(&mut reader, slot, visit)?;
    }
    for slot in 0..instances.into() {
        decode_instance(&mut reader, slot, blobs, visit)?;
    }
    reader.finish()
}

fn decode_level<'r, 'a>(
    reader: &mut Reader<'_>,
    slot: usize,
    blobs: &Blobs<'_, 'a>,
) -> Result<Record<'r, 'a>, Error> {
    let [generation, bits] = reader.halves();
    let bits = LevelBits::from_bits(bits).ok_or(Error::Damaged)?;
    let mut level = LevelSlot { generation, ..LevelSlot::default() };
    if bits.contains(LevelBits::ATTACHED) {
        (level.level, level.user) = (Some(blobs.level(reader.word())?), reader.word());
    }
    Ok(Record::Level { slot, level, is_solid: bits.contains(LevelBits::SOLID) })
}

fn decode_mover(
    reader: &mut Reader<'_>,
    slot: usize,
    visit: &mut Visitor<'_, '_>,
) -> Result<(), Error> {
    let [generation, bits] = reader.halves();
    let flags = MoveFlags::from_bits((bits >> MOVE_FLAGS_SHIFT) as u8).ok_or(Error::Damaged)?;
    let (mut mover, has) = (Mover { generation, ..Mover::EMPTY }, |bit| {
        MoverBits::from_bits_retain(bits).contains(bit)
    });
    if has(MoverBits::REMOVED) {
        (mover.removed_generation, mover.removed_user) = (reader.word() as u16, reader.word());
    }
    if has(MoverBits::MEETS) {
        let (set, lower) = (reader.word(), (1 << (slot % MAX_MOVERS)) - 1);
        (mover.touching, mover.bumping) = (set & !lower, set & lower);
    }
    if has(MoverBits::LIVE) {
        (mover.state.centre, mover.state.velocity) = (reader.point(), reader.point());
        let (radius, half_height) = (reader.number(), reader.number());
        let (disc_radius, convex_radius) =
            if has(MoverBits::CYLINDER) { (radius, 0) } else { (0, radius) };
        mover.size = UprightSize { disc_radius, half_height, convex_radius };
        mover.settings = decode_settings(reader).ok_or(Error::Damaged)?;
        if has(MoverBits::CARRIED) {
            mover.state.carried = Point::new(reader.number(), 0, reader.number());
        }
        let mut contact = |bit| if has(bit) { decode_contact(reader) } else { StoredContact::NONE };
        let contacts = &mut mover.state.contacts;
        (contacts.ground, contacts.wall) = (contact(MoverBits::GROUND), contact(MoverBits::WALL));
        (contacts.ceiling, contacts.flags) = (contact(MoverBits::CEILING), flags);
    }
    visit(Record::Mover {
        slot,
        mover: &mover,
        is_live: has(MoverBits::LIVE),
        is_pending_untouch: has(MoverBits::REMOVED),
    })
}

fn decode_settings(reader: &mut Reader<'_>) -> Option<StoredSettings> {
    let (gravity, mass, user, ignore) =
        (reader.number(), reader.number(), reader.word(), reader.word());
    let ([layer, mask], [skin, step_height]) = (reader.halves(), reader.halves());
    let ([snap, slope_limit], [bounce, last]) = (reader.halves(), reader.halves());
    let [flags, motion] = last.to_le_bytes();
    let motion = *MOTIONS.get(usize::from(motion))?;
    StoredSettings {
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
    }
    .checked()
}

fn decode_contact(reader: &mut Reader<'_>) -> StoredContact {
    let (owner, [x, y], [z, material]) =
        (Handle::from_bits(reader.word()), reader.halves(), reader.halves());
    StoredContact {
        owner,
        normal: PackedNormal(Vec3::new(x, y, z).map(u16::cast_signed)),
        material,
    }
}

fn decode_instance<'a>(
    reader: &mut Reader<'_>,
    slot: usize,
    blobs: &Blobs<'_, 'a>,
    visit: &mut Visitor<'_, 'a>,
) -> Result<(), Error> {
    let ([generation, bits], user, touching) = (reader.halves(), reader.word(), reader.word());
    let has = |bit| InstanceBits::from_bits_retain(bits).contains(bit);
    let role = *ROLES.get(usize::from(bits >> ROLE_SHIFT & 7)).ok_or(Error::Damaged)?;
    let (mut instance, mut pose) =
        (Instance { role, generation, user, touching, ..Instance::EMPTY }, None);
    if role != Role::Free {
        let ([layer, mask], [material, owner], numbers) =
            (reader.halves(), reader.halves(), reader.point());
        (instance.layer, instance.mask, instance.material) = (layer, mask, material);
        instance.shape = blobs.shape(
            (bits >> SHAPE_SHIFT) as u8,
            numbers,
            numbers.y as u32,
            numbers.x as u32,
        )?;
        instance.anchor = if instance.is_static() {
            Anchor::Place(reader.point())
        } else {
            let slot = owner.try_into().or(Err(Error::Damaged))?;
            Anchor::Mover { slot, goal: has(InstanceBits::SENT).then(|| reader.point()) }
        };
        instance.rotation = reader.rotation();
        instance.goal_rotation =
            if has(InstanceBits::TURNING) { reader.rotation() } else { instance.rotation };
        (instance.is_disabled, instance.is_turn_refused) =
            (has(InstanceBits::DISABLED), has(InstanceBits::TURN_REFUSED));
        if has(InstanceBits::POSED) {
            pose = Some(reader.take(JOINT_WORDS * instance.shape.bone_count())?);
        }
    }
    visit(Record::Instance { slot, instance: &instance, pose })
}
