//! Restoring a snapshot. It is read twice: once to check all of it, and then to change the scene.

use super::check::Checker;
use super::container::{Reader, open};
use super::record::{Blobs, Record, Visitor};
use super::{decode, version_1};
use crate::Error;
use crate::asset::blob::Blob;
use crate::math::Scalar;
use crate::scene::{Instance, Levels, MAX_LEVELS, MAX_MOVERS, Mover, MoverSets, Scene};
use crate::status::require;

/// Makes a scene what it was when a snapshot was saved. `supplied` gives the blob with an id.
pub fn restore<'a, S: Scalar>(
    scene: &mut Scene<'a, S>,
    snapshot: &[u8],
    supplied: &dyn Fn(u32) -> Option<Blob<'a>>,
) -> Result<(), Error> {
    let (version, mut reader) = open(snapshot)?;
    require(reader.word() == S::TAG, Error::WrongKind)?;
    let blobs = Blobs { held: scene.levels.slots.each_ref().map(|slot| slot.blob()), supplied };
    let read = |visit: &mut Visitor<'_, 'a>| match version {
        1 => version_1::decode(reader, &blobs, visit),
        _ => decode::decode(reader, &blobs, visit),
    };
    let mut checker = Checker::new(scene);
    read(&mut |record| checker.check(&record))?;
    checker.finish()?;

    (scene.sets, scene.levels, scene.joints_used) = (MoverSets::default(), Levels::default(), 0);
    scene.movers.fill(Mover::EMPTY);
    scene.instances.clear();
    scene.cache.clear();
    read(&mut |record| {
        apply(scene, record);
        Ok(())
    })
}

fn apply<'a, S: Scalar>(scene: &mut Scene<'a, S>, record: Record<'_, 'a>) {
    match record {
        Record::Level { slot, level, is_solid } => {
            scene.levels.slots[slot % MAX_LEVELS] = level;
            scene.levels.set_solid(slot, is_solid);
        }
        Record::Mover { slot, mover, is_live, is_pending_untouch } => {
            if let Some(place) = scene.movers.get_mut(slot) {
                *place = *mover;
            }
            scene.sets.live |= u32::from(is_live) << (slot % MAX_MOVERS);
            scene.sets.pending_untouch |= u32::from(is_pending_untouch) << (slot % MAX_MOVERS);
        }
        Record::Instance { slot, instance, pose } => {
            let pose = pose.map(|pose| add_pose(scene, pose, instance.shape.bone_count()));
            scene.put_instance(slot, Instance { pose, ..*instance });
            if instance.is_restless() {
                scene.instances.list_restless(slot);
            }
        }
    }
}

/// Gives the first of the joints that it fills.
fn add_pose<S: Scalar>(scene: &mut Scene<'_, S>, mut pose: Reader<'_>, bones: usize) -> u16 {
    let first = scene.joints_used;
    for joint in scene.joints.iter_mut().skip(first).take(bones) {
        joint.rows.as_flattened_mut().fill_with(|| S::from_raw(pose.number()));
    }
    scene.joints_used += bones;
    first as u16
}
