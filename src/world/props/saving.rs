//! The instances and poses in a snapshot: how many slots have been used and how many joints are in
//! use; each of those slots, with the id of its model; and each of those joints.

use super::instance::{Figure, Instance, MAX_HALF, Role, State, flag};
use super::placing::MAX_RADIUS;
use crate::asset::model::JointRecord;
use crate::asset::triggers::Triggers;
use crate::math::{Point, Scalar, UNIT_ONE, WORLD_LIMIT, bits};
use crate::status::require;
use crate::world::Contents;
use crate::world::contents::{LevelSlot, Sets};
use crate::world::definition::{MAX_REACH, extent_of};
use crate::world::mover::MAX_MOVERS;
use crate::world::snapshot::{FindBlob, Put, Reader, portable};
use crate::{Error, Model};

const STATE_WORDS: usize = size_of::<State>() / 4;
/// The words for each instance, and for each joint.
pub(in crate::world) const INSTANCE_WORDS: usize = STATE_WORDS + 1;
pub(in crate::world) const JOINT_WORDS: usize = 12;

/// What the rest of a snapshot says, which its instances must agree with.
pub(in crate::world) struct Owners<'o, 'a> {
    pub sets: &'o Sets,
    pub levels: &'o [LevelSlot<'a>],
    /// What each mover has as its `instance`.
    pub carried: &'o [u16; MAX_MOVERS],
}

impl<'a, S: Scalar> Contents<'a, S> {
    pub(super) fn write_instances(&self, put: &mut Put<'_>) {
        let grid = &self.core.grid;
        put(&[grid.used.into(), grid.joints.into()]);
        for instance in self.used() {
            put(&portable::<_, STATE_WORDS>(instance.state, State::FIRST_HALF));
            put(&[instance.blob.map_or(0, |blob| blob.id())]);
        }
        for joint in self.joints.iter().take(grid.joints.into()) {
            for row in joint.rows {
                put(&row.map(|number| number.to_raw() as u32));
            }
        }
    }

    /// Whether this world can take a snapshot's instances and poses, and they are within the limits
    /// that the step relies on.
    pub(in crate::world) fn check_instances(
        &self,
        reader: &mut Reader<'_>,
        owners: &Owners<'_, 'a>,
        find: &FindBlob<'_, 'a>,
    ) -> Result<(), Error> {
        let [count, joints] = reader.words()?.map(|word| word as usize);
        require(count <= self.instances.len() && joints <= self.joints.len(), Error::TooSmall)?;
        let (mut carriers, mut posed) = (0, 0);
        for slot in 0..count {
            let instance = read_instance(reader, find)?;
            let state = &instance.state;
            require(state.is_sound(slot, owners), Error::Damaged)?;
            carriers |= u32::from(state.is_on_mover()) << (state.owner & 31);
            if state.has(flag::POSED) {
                let bones = instance.model().map_or(0, |model| model.bone_count());
                require(bones > 0 && usize::from(state.joints) + bones <= joints, Error::Damaged)?;
                posed += bones;
            }
        }
        let Sets { movers, props, platforms, .. } = *owners.sets;
        let is_bare = |slot: usize| owners.carried[slot % MAX_MOVERS] == 0;
        let is_whole = props & !carriers == 0 && platforms & !props == 0 && posed == joints;
        require(is_whole && bits(movers & !carriers).all(is_bare), Error::Damaged)?;
        for _ in 0..joints * JOINT_WORDS {
            let [word] = reader.words()?;
            require((word as i32).unsigned_abs() <= JointRecord::LIMIT as u32, Error::Damaged)?;
        }
        Ok(())
    }

    /// Takes instances and poses that have been checked, once the levels and movers are in place.
    pub(in crate::world) fn read_instances(
        &mut self,
        reader: &mut Reader<'_>,
        find: &FindBlob<'_, 'a>,
    ) -> Result<(), Error> {
        let [count, joints] = reader.words()?.map(|word| word as usize);
        let filled = count.max(self.used().len());
        for (slot, instance) in self.instances.iter_mut().enumerate().take(filled) {
            *instance = if slot < count { read_instance(reader, find)? } else { Instance::EMPTY };
        }
        for joint in self.joints.iter_mut().take(joints) {
            for row in &mut joint.rows {
                *row = reader.words()?.map(|word| S::from_raw(word as i32));
            }
        }
        self.core.grid.clear();
        (self.core.grid.used, self.core.grid.joints, self.props) =
            (count as u16, joints as u16, None);
        if count > 0 {
            self.install_props();
            (0..count).for_each(|slot| self.refresh(slot));
            self.rebuild_grid();
        }
        Ok(())
    }
}

#[inline(never)]
fn read_instance<'a>(
    reader: &mut Reader<'_>,
    find: &FindBlob<'_, 'a>,
) -> Result<Instance<'a>, Error> {
    let words = portable::<_, STATE_WORDS>(reader.words::<STATE_WORDS>()?, State::FIRST_HALF);
    let (state, [id]): (State, _) = (bytemuck::must_cast(words), reader.words()?);
    let model = || Model::read(find(id).ok_or(Error::MissingBlob)?);
    let blob = if state.form().is_some() { Some(model()?.blob) } else { None };
    Ok(Instance { state, blob, ..Instance::EMPTY })
}

impl State {
    fn is_sound(&self, slot: usize, owners: &Owners<'_, '_>) -> bool {
        let (role, figure, owner, sets) =
            (self.role(), self.figure(), usize::from(self.owner), owners.sets);
        let within = |point: Point, least: i32, most: i32| {
            point.to_array().iter().all(|part| (least..=most).contains(part))
        };
        let may_touch =
            if matches!(role, Role::Free | Role::Trigger) { sets.movers | sets.ghosts } else { 0 };
        let has_size = match figure {
            Figure::Box => {
                within(self.size, 0, if self.is_on_mover() { MAX_RADIUS } else { MAX_HALF })
            }
            Figure::Upright => {
                within(self.size, 0, MAX_REACH) && within(extent_of(self.size), 0, MAX_REACH + 1)
            }
            Figure::Baked => {
                let level = owners.levels.get(owner).and_then(|slot| slot.level);
                let count = level.map_or(0, |level| Triggers::new(&level.blob).records().len());
                role == Role::Trigger && (self.size.x as usize) < count
            }
            Figure::Spheres | Figure::Hulls => true,
            Figure::Triangles => role != Role::Prop,
        };
        let is_in = |set: u32| set >> (owner % MAX_MOVERS) & 1 == 1;
        let has_owner = !self.is_on_mover()
            || (owners.carried.get(owner) == Some(&(slot as u16 + 1))
                && is_in(sets.movers)
                && is_in(sets.props) == (role != Role::HitModel)
                && is_in(sets.platforms) == (role == Role::Platform));
        let is_placed = within(self.position, -WORLD_LIMIT, WORLD_LIMIT)
            && is_unit(self.turn)
            && is_unit(self.other_turn);
        self.kind < flag::END
            && self.kind & (flag::OFF - 1) == Self::kind_of(role, figure)
            && self.touching & !may_touch == 0
            && (self.has(flag::POSED) || self.joints == 0)
            && has_size
            && has_owner
            && if role == Role::Free { self.kind == 0 } else { is_placed }
    }
}

fn is_unit(turn: [i32; 4]) -> bool {
    let square: i64 = turn.iter().map(|&part| i64::from(part >> 2).pow(2)).sum();
    ((square >> 26) - i64::from(UNIT_ONE)).abs() < 1 << 14
}

#[cfg(test)]
mod tests {
    use crate::model::Bone;
    use crate::{InstanceDef, Memory, PropDef, Vec3, World};

    #[test]
    fn the_hash_changes_with_every_byte_of_an_instance_and_every_number_of_a_pose() {
        let mut memory = Memory::<f32, 4, 2, 4, 2>::new();
        let mut world = World::new(&mut memory);
        world.add_instance(&InstanceDef::default()).unwrap();
        let position = Vec3::new(5.0, 0.0, 0.0);
        world.add_platform(&PropDef { position, ..PropDef::default() }).unwrap();
        world.contents.core.grid.joints = 2;
        let whole = world.hash();
        for slot in 0..2 {
            for byte in 0..size_of::<super::State>() {
                for is_same in [false, true] {
                    bytemuck::bytes_of_mut(&mut world.contents.instances[slot].state)[byte] ^= 1;
                    assert_eq!(world.hash() == whole, is_same);
                }
            }
            for number in 0..12 {
                world.contents.joints[slot].rows[number / 4][number % 4] = 1.0 / 65536.0;
                assert_ne!(world.hash(), whole);
                world.contents.joints[slot] = Bone::ZERO;
            }
        }
    }
}
