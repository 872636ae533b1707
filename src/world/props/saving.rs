//! The instances and poses in a snapshot: how many slots have been used and how many joints are in
//! use; each of those slots, with the id of its model; and each of those joints.

use core::slice::{from_mut, from_ref};

use super::instance::{Instance, MAX_HALF};
use super::placing::MAX_RADIUS;
use super::state::{FIELD, FIGURE_SHIFT, Figure, Role, State, flag};
use crate::asset::model::JointRecord;
use crate::asset::triggers::Triggers;
use crate::math::{Scalar, UNIT_ONE, WORLD_LIMIT};
use crate::status::{borrowed, require};
use crate::world::Contents;
use crate::world::contents::{LevelSlot, Sets};
use crate::world::definition::MAX_REACH;
use crate::world::snapshot::{COUNTS_AT, INSTANCES_AT, Put, Saved, is_size, put_records};
use crate::{Error, Model};

/// The words for each instance, and for each joint.
pub(in crate::world) const INSTANCE_WORDS: usize = size_of::<State>() / 4 + 1;
pub(in crate::world) const JOINT_WORDS: usize = 12;

impl<'a, S: Scalar> Contents<'a, S> {
    pub(in crate::world) fn write_instances(&self, put: &mut Put<'_>) {
        let grid = &self.core.grid;
        put(&[grid.used.into(), grid.joints.into()]);
        for instance in self.used() {
            put_records(put, from_ref(&instance.state), State::FIRST_HALF);
            put(&[instance.blob.map_or(0, |blob| blob.id())]);
        }
        for joint in self.joints.get(..grid.joints.into()).unwrap_or_default() {
            let mut words: [u32; JOINT_WORDS] = bytemuck::must_cast(joint.rows);
            for word in &mut words {
                *word = bytemuck::must_cast::<_, S>(*word).to_raw() as u32;
            }
            put(&words);
        }
    }

    /// Whether this world can take a snapshot's instances and poses, and they are within the limits
    /// that the step relies on.
    pub(in crate::world) fn check_instances(&self, saved: &Saved<'_, 'a>) -> Result<(), Error> {
        let (count, joints) = (saved.word(COUNTS_AT) as usize, saved.word(COUNTS_AT + 1) as usize);
        require(count <= self.instances.len() && joints <= self.joints.len(), Error::TooSmall)?;
        let poses =
            saved.words.get(INSTANCES_AT + count * INSTANCE_WORDS..).ok_or(Error::Damaged)?;
        require(poses.len() == joints * JOINT_WORDS, Error::Damaged)?;
        for &word in poses {
            require(
                i32::from_le_bytes(word).unsigned_abs() <= JointRecord::LIMIT as u32,
                Error::Damaged,
            )?;
        }
        let (mut carriers, mut posed, mut instance) = (0, 0, Instance::EMPTY);
        for slot in 0..count {
            instance.read(saved, slot)?;
            let state = &instance.state;
            require(state.is_sound(slot, saved), Error::Damaged)?;
            carriers |= u32::from(state.is_on_mover()) << (state.owner & 31);
            let mut bones = 0;
            if let Some(blob) = instance.blob {
                bones = borrowed(&Model::read(blob))?.bone_count();
            }
            if state.has(flag::POSED) {
                require(bones > 0 && usize::from(state.joints) + bones <= joints, Error::Damaged)?;
                posed += bones;
            }
        }
        let Sets { props, platforms, .. } = saved.sets;
        let is_whole = (props | saved.carrying) & !carriers == 0 && platforms & !props == 0;
        require(is_whole && posed == joints, Error::Damaged)
    }

    /// Takes instances and poses that have been checked, once the levels and movers are in place.
    pub(in crate::world) fn take_instances(&mut self, saved: &Saved<'_, 'a>) {
        let (count, joints) = (saved.word(COUNTS_AT) as usize, saved.word(COUNTS_AT + 1) as usize);
        let mut at = INSTANCES_AT + count * INSTANCE_WORDS;
        for joint in self.joints.get_mut(..joints).unwrap_or_default() {
            for number in joint.rows.as_flattened_mut() {
                *number = S::from_raw(saved.word(at) as i32);
                at += 1;
            }
        }
        let grid = &mut self.core.grid;
        let filled = count.max(grid.used.into());
        grid.clear();
        (grid.used, grid.joints, self.props) = (count as u16, joints as u16, None);
        for slot in 0..filled {
            let Some(instance) = self.instances.get_mut(slot) else { break };
            *instance = Instance::EMPTY;
            if slot < count && instance.read(saved, slot).is_ok() {
                // Nothing but its touches is read, or was checked, in a slot that is free.
                let is_filled = instance.state.kind != 0;
                self.install_props();
                if is_filled {
                    self.refresh(slot);
                }
            }
        }
        if count > 0 {
            self.rebuild_grid();
        }
    }
}

impl<'a> Instance<'a> {
    /// Takes the state and the model of one of a snapshot's slots.
    fn read(&mut self, saved: &Saved<'_, 'a>, slot: usize) -> Result<(), Error> {
        let at = INSTANCES_AT + slot * INSTANCE_WORDS;
        saved.read(at, from_mut(&mut self.state), State::FIRST_HALF);
        self.blob = None;
        if self.state.form().is_some() {
            self.blob = (saved.find)(saved.word(at + INSTANCE_WORDS - 1));
            require(self.blob.is_some(), Error::MissingBlob)?;
        }
        Ok(())
    }
}

impl State {
    fn is_sound(&self, slot: usize, saved: &Saved<'_, '_>) -> bool {
        let (most, sets) = (Self::kind_of(Role::HitModel, Figure::Triangles), &saved.sets);
        if self.kind >= flag::END
            || self.kind & FIELD > most & FIELD
            || self.kind >> FIGURE_SHIFT & FIELD > most >> FIGURE_SHIFT
        {
            return false;
        }
        let role = self.role();
        let may_touch =
            if matches!(role, Role::Free | Role::Trigger) { sets.movers | sets.ghosts } else { 0 };
        if self.touching & !may_touch != 0 || !self.has(flag::POSED) && self.joints != 0 {
            return false;
        }
        if role == Role::Free {
            return self.kind == 0;
        }
        (!self.is_on_mover() || self.has_owner(slot, saved))
            && self.position.is_within(WORLD_LIMIT)
            && is_unit(&self.turn)
            && is_unit(&self.other_turn)
            // Even a figure that makes no use of its size has its extent worked out.
            && is_size(&self.size, MAX_HALF)
            && self.has_size(saved)
    }

    fn has_owner(&self, slot: usize, saved: &Saved<'_, '_>) -> bool {
        let (owner, sets, role) = (usize::from(self.owner), &saved.sets, self.role());
        let Some(&carried) = saved.carried.get(owner) else { return false };
        let props = if role == Role::HitModel { !sets.props } else { sets.props };
        let platforms = if role == Role::Platform { sets.platforms } else { !sets.platforms };
        usize::from(carried) == slot + 1 && (sets.movers & props & platforms) >> owner & 1 == 1
    }

    fn has_size(&self, saved: &Saved<'_, '_>) -> bool {
        let size = &self.size;
        match self.figure() {
            Figure::Box => !self.is_on_mover() || is_size(size, MAX_RADIUS),
            Figure::Upright => {
                is_size(size, MAX_REACH) && size.x.max(size.y) + size.z <= MAX_REACH + 1
            }
            Figure::Baked => {
                let Some(LevelSlot { level: Some(level), .. }) =
                    saved.levels.get(usize::from(self.owner))
                else {
                    return false;
                };
                self.role() == Role::Trigger
                    && (size.x as usize) < Triggers::new(&level.blob).records().len()
            }
            Figure::Spheres | Figure::Hulls => true,
            Figure::Triangles => self.role() != Role::Prop,
        }
    }
}

/// Whether the square of its length is within 2⁻¹⁶ of one.
fn is_unit(turn: &[i32; 4]) -> bool {
    const SLACK: u64 = 1 << 40;
    let mut square = 0;
    for part in turn {
        square += i64::from(part >> 2) * i64::from(part >> 2);
    }
    square.wrapping_sub(i64::from(UNIT_ONE) << 26).cast_unsigned().wrapping_add(SLACK) < 2 * SLACK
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
