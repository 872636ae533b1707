//! The poses of animated models. They lie end to end in the world's arena of joints.

use super::instance::{Instance, Role, flag};
use super::placing::MAX_RADIUS;
use super::solid::{Search, Solid};
use super::survey::Change;
use super::turning::HALVINGS;
use crate::asset::model::JointRecord;
use crate::math::{Fraction, Number, Point, Scalar, Turn};
use crate::model::{Bone, Form, Placed};
use crate::status::require;
use crate::world::{Contents, Flags, World};
use crate::{Error, Handle, Model};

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
        let (state, model) = (&instance.state, instance.model().ok_or(Error::WrongKind)?);
        let form = state.form().filter(|&form| form != Form::Hulls && model.bone_count() > 0);
        let form = form.ok_or(Error::WrongKind)?;
        let mut numbers = pose.iter().flat_map(|bone| bone.rows.as_flattened());
        let is_in_range = numbers.all(|number| number.checked_raw(JointRecord::LIMIT).is_some());
        require(pose.len() == model.bone_count() && is_in_range, Error::OutOfRange)?;
        let room = contents.joints.len().saturating_sub(contents.core.grid.joints.into());
        require(state.has(flag::POSED) || pose.len() <= room, Error::Full)?;

        let goal =
            Solid::Model(Placed::at(model, form, contents.origin(state), Turn(state.turn), pose));
        let is_body = matches!(state.role(), Role::Prop | Role::Platform);
        require(!is_body || goal.radius() < MAX_RADIUS, Error::OutOfRange)?;
        require(!contents.blocks_a_mover(state, &goal), Error::Blocked)?;
        let (owner, is_static) = (usize::from(state.owner), state.is_static());
        let mut share = S::Unit::ONE;
        if state.role() == Role::Prop && contents.mover(owner).has(Flags::COLLIDE_WORLD) {
            let Some((allowed, push)) = self.clear_share(owner, &goal) else { return Ok(false) };
            let mover = self.contents.mover_mut(owner);
            (share, mover.centre) = (allowed, mover.centre + push);
        }
        self.contents.blend_pose(slot, &model, pose, share);
        self.contents.refresh(slot);
        if is_static {
            self.contents.rebuild_grid();
        }
        Ok(share == S::Unit::ONE)
    }

    /// How far a prop can go toward a pose, and with what push. Its spheres go straight there.
    fn clear_share(&mut self, slot: usize, goal: &Solid<'_, S>) -> Option<(S::Unit, Point)> {
        let contents = &self.contents;
        let body = contents.body((slot, contents.mover(slot)));
        let (origin, mut sweep) = (body.position(), S::ZERO);
        let mut search = Search::new(&body, origin, body.radius());
        while let Some(piece) = search.next(&body, u16::MAX) {
            let [from, to] = [&body, goal].map(|solid| solid.volume(piece, origin).shape.centre);
            sweep = sweep.greater((to - from).metres::<S>().length());
        }
        let mut share = S::Unit::ONE;
        for _ in 0..=2 * HALVINGS {
            let (change, memory) =
                (Change { goal, share }, (&mut self.scratch.planes, &mut *self.held));
            if let Some(push) =
                contents.room_for(slot, &change, sweep.times(share).to_raw() + 2, memory)
            {
                return Some((share, push));
            }
            share = share.half();
        }
        None
    }
}

impl<S: Scalar> Contents<'_, S> {
    /// The pose of an instance, which is empty if it is at rest.
    #[inline]
    pub(super) fn pose(&self, instance: &Instance<'_>, model: &Model<'_>) -> &[Joint<S>] {
        let first = usize::from(instance.state.joints);
        let count = if instance.state.has(flag::POSED) { model.bone_count() } else { 0 };
        self.joints.get(first..first + count).unwrap_or_default()
    }

    /// Takes an instance's pose a share of the way to another.
    fn blend_pose(&mut self, slot: usize, model: &Model<'_>, goal: &[Bone<S>], share: S::Unit) {
        let Some(Instance { state, .. }) = self.instances.get_mut(slot) else { return };
        let was_posed = state.has(flag::POSED);
        if !was_posed {
            state.joints = self.core.grid.joints;
            state.set(flag::POSED, true);
            self.core.grid.joints += goal.len() as u16;
        }
        let joints = self.joints.iter_mut().skip(state.joints.into());
        for ((joint, goal), record) in joints.zip(goal).zip(model.shapes.joints()) {
            let numbers = joint.rows.as_flattened_mut().iter_mut().zip(goal.rows.as_flattened());
            for ((number, goal), rest) in numbers.zip(record.rest.as_flattened()) {
                blend(number, (!was_posed).then_some(rest.get()), *goal, share);
            }
        }
    }

    /// Frees an instance's joints, and closes the gap.
    pub(super) fn drop_pose(&mut self, slot: usize) {
        let Some(instance) = self.instances.get(slot) else { return };
        let count = instance.model().map_or(0, |model| self.pose(instance, &model).len()) as u16;
        let (first, used) = (instance.state.joints, self.core.grid.joints);
        if count == 0 {
            return;
        }
        self.core.grid.joints = used.saturating_sub(count);
        for index in usize::from(first)..usize::from(self.core.grid.joints) {
            if let Some(&later) = self.joints.get(index + usize::from(count))
                && let Some(joint) = self.joints.get_mut(index)
            {
                *joint = later;
            }
        }
        for Instance { state, .. } in self.instances.iter_mut().filter(|it| it.state.joints > first)
        {
            state.joints = state.joints.saturating_sub(count);
        }
    }
}

/// Takes a number a share of the way to a goal: from where it is, or else from `rest`.
#[inline(never)]
fn blend<S: Scalar>(number: &mut S, rest: Option<i32>, goal: S, share: S::Unit) {
    let (from, to) = (rest.unwrap_or(number.to_raw()), goal.flushed().to_raw());
    *number = S::from_raw(to + S::scale_raw(from.wrapping_sub(to), S::Unit::ONE - share));
}
