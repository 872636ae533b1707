//! Reading the words that `encode.rs` writes.

use bytemuck::Zeroable;

use super::container::Reader;
use super::fields::{InstanceBits, LevelBits, MoverBits, ROLE_SHIFT, ROLES, RUN, SHAPE_SHIFT};
use super::mover::{MoverRows, SettingsRows, decode_body, decode_settings, differences};
use super::record::{Blobs, JOINT_WORDS, Record, Visitor};
use crate::Error;
use crate::scene::{Anchor, Instance, LevelSlot, MAX_LEVELS, MAX_MOVERS, Mover, Partners, Role};
use crate::status::require;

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
    let settings = &mut SettingsRows::zeroed();
    for slot in 0..movers {
        decode_mover(&mut reader, slot, settings, visit)?;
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

/// `settings` are those of the last live mover before it.
fn decode_mover(
    reader: &mut Reader<'_>,
    slot: usize,
    settings: &mut SettingsRows,
    visit: &mut Visitor<'_, '_>,
) -> Result<(), Error> {
    let ([generation, bits], mut rows) = (reader.halves(), MoverRows::zeroed());
    let bits = MoverBits::from_bits(bits).ok_or(Error::Damaged)?;
    for run in
        bytemuck::must_cast_slice_mut::<_, u32>(core::slice::from_mut(&mut rows)).chunks_mut(RUN)
    {
        for index in crate::math::bits(reader.word()) {
            *run.get_mut(index).ok_or(Error::Damaged)? = reader.word();
        }
    }
    let (mut mover, is_live) = (Mover::EMPTY, bits.contains(MoverBits::LIVE));
    if is_live {
        *settings = differences(settings, &rows.settings);
        mover = Mover {
            settings: decode_settings(settings).ok_or(Error::Damaged)?,
            ..decode_body(&rows.body)
        };
    }
    let [partners, removed_user, removed_generation] = rows.meetings;
    (mover.generation, mover.partners) = (generation, Partners(partners));
    (mover.removed_user, mover.removed_generation) = (removed_user, removed_generation as u16);
    visit(Record::Mover {
        slot,
        mover: &mover,
        is_live,
        is_pending_untouch: bits.contains(MoverBits::REMOVED),
    })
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
            Anchor::Mover(owner.try_into().or(Err(Error::Damaged))?)
        };
        let goal = has(InstanceBits::SENT).then(|| reader.point());
        instance.rotation = reader.rotation();
        instance.send(
            goal,
            if has(InstanceBits::TURNING) { reader.rotation() } else { instance.rotation },
        );
        instance.is_moving = has(InstanceBits::MOVING);
        (instance.is_disabled, instance.is_turn_refused) =
            (has(InstanceBits::DISABLED), has(InstanceBits::TURN_REFUSED));
        if has(InstanceBits::POSED) {
            pose = Some(reader.take(JOINT_WORDS * instance.shape.bone_count())?);
        }
    }
    visit(Record::Instance { slot, instance: &instance, pose })
}
