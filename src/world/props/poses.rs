//! The poses of animated models. They lie end to end in the world's arena of joints.

use super::instance::Instance;
use super::saving::JOINT_WORDS;
use super::solid::Solid;
use super::state::{FIELD, Figure, Role, State, flag};
use super::turning::{Change, HALVINGS};
use crate::asset::model::JointRecord;
use crate::math::{Fraction, Number, Real, Scalar, UNIT_ONE, UnitQuat};
use crate::model::Bone;
use crate::status::require;
use crate::world::{Contents, Flags, World};
use crate::{Error, Handle};

/// One transform of a pose. Each number is one that Q16.16 holds.
pub(crate) type Joint<S> = Bone<S>;

impl<S: Scalar> Bone<S> {
    pub(crate) const ZERO: Self = Self { rows: [[S::ZERO; 4]; 3] };
}

impl<S: Scalar> World<'_, S> {
    /// Copies a pose to an instance, prop, platform or hit model whose model is skinned and is in
    /// the form of spheres or triangles. It has a transform for each bone, in the skin's order.
    ///
    /// A prop goes only as far toward the pose as is clear, with a push where that helps; this says
    /// whether it went all the way. A pose that would put a solid instance or a platform over a mover
    /// is refused with [`Error::Blocked`]. The first pose takes its joints from the world's memory.
    pub fn set_pose(&mut self, handle: Handle, pose: &[Bone<S>]) -> Result<bool, Error> {
        let (contents, slot) = (&self.contents, self.contents.slot_of(handle)?);
        let instance = contents.instances.get(slot).ok_or(Error::StaleHandle)?;
        let (state, rest) = (&instance.state, instance.joints());
        require(!rest.is_empty() && !state.is_figure(Figure::Hulls), Error::WrongKind)?;
        require(pose.len() == rest.len(), Error::OutOfRange)?;
        let numbers: &[S] = bytemuck::must_cast_slice(pose);
        for number in numbers {
            require(number.is_within(JointRecord::LIMIT), Error::OutOfRange)?;
        }
        let needed = usize::from(contents.core.grid.joints) + pose.len();
        require(state.has(flag::POSED) || needed <= contents.joints.len(), Error::Full)?;

        let owner = usize::from(state.owner);
        let goal = &mut contents.solid(instance);
        let mut change = Change { turn: UnitQuat::default(), pose, share: S::Unit::ONE, sweep: 0 };
        goal.change(&change);
        if !state.has(flag::OFF) {
            contents.admit(state, goal, contents.mover(owner))?;
        }
        if state.is(Role::Prop) && contents.mover(owner).has(Flags::COLLIDE_WORLD) {
            change.sweep = contents.farthest_move(instance, goal) + 2;
            while self.make_room(owner, &change).is_none() {
                (change.share, change.sweep) = (change.share.half(), (change.sweep >> 1) + 1);
                if change.share < S::Unit::from_raw(UNIT_ONE >> (2 * HALVINGS)) {
                    return Ok(false);
                }
            }
        }
        self.contents.blend_pose(slot, numbers, change.share);
        Ok(change.share == S::Unit::ONE)
    }
}

impl<'a> Instance<'a> {
    /// The joints of its model.
    fn joints(&self) -> &'a [JointRecord] {
        self.model().map_or(&[], |model| model.shapes.joints())
    }
}

impl<S: Scalar> Contents<'_, S> {
    /// The joints from the first of an instance's pose on, or none if it is at rest.
    pub(super) fn pose(&self, state: &State) -> &[Joint<S>] {
        self.joints
            .get(state.joints.into()..)
            .filter(|_| state.has(flag::POSED))
            .unwrap_or_default()
    }

    /// The farthest that a sphere of a model is from its place in a goal.
    fn farthest_move(&self, instance: &Instance<'_>, goal: &Solid<'_, S>) -> i32 {
        let (Solid::Model(now), Solid::Model(goal)) = (&self.solid(instance), goal) else {
            return 0;
        };
        let mut farthest = 0;
        for sphere in now.model.shapes.small() {
            let way = goal.centre(sphere).seen_from::<S>(&now.centre(sphere));
            farthest = farthest.max(way.length().to_raw());
        }
        farthest
    }

    /// Takes an instance's pose a share of the way to another.
    fn blend_pose(&mut self, slot: usize, goal: &[S], share: S::Unit) {
        let Some(instance) = self.instances.get_mut(slot) else { return };
        let (records, state) = (instance.joints(), &mut instance.state);
        let was_posed = state.has(flag::POSED);
        if !was_posed {
            state.joints = self.core.grid.joints;
            state.set(flag::POSED, true);
            self.core.grid.joints += records.len() as u16;
        }
        let (numbers, first): (&mut [S], _) =
            (bytemuck::must_cast_slice_mut(self.joints), JOINT_WORDS * usize::from(state.joints));
        for (index, &to) in goal.iter().enumerate() {
            let (Some(number), Some(record)) =
                (numbers.get_mut(first + index), records.get(index / JOINT_WORDS))
            else {
                break;
            };
            let rest = record.rest.as_flattened()[index % JOINT_WORDS].get();
            let (from, to) = (if was_posed { number.to_raw() } else { rest }, to.to_raw());
            *number = S::from_raw(to + S::scale_raw(from.wrapping_sub(to), S::Unit::ONE - share));
        }
        let role = state.kind & FIELD;
        self.refresh(slot);
        if role <= Role::Trigger as u16 {
            self.note_change();
        } else if role == Role::Platform as u16 {
            self.alert_movers();
        }
    }

    /// Frees an instance's joints, and closes the gap.
    pub(super) fn drop_pose(&mut self, slot: usize) {
        let Some(instance) = self.instances.get(slot).filter(|it| it.state.has(flag::POSED)) else {
            return;
        };
        let (first, count) = (instance.state.joints, instance.joints().len());
        self.core.grid.joints = self.core.grid.joints.wrapping_sub(count as u16);
        let mut rest = self.joints.get_mut(first.into()..).unwrap_or_default();
        while let Some(&later) = rest.get(count)
            && let [joint, others @ ..] = rest
        {
            (*joint, rest) = (later, others);
        }
        for Instance { state, .. } in self.instances.iter_mut() {
            if state.joints > first {
                state.joints = state.joints.wrapping_sub(count as u16);
            }
        }
    }
}
