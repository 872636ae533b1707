//! The poses of animated models. They lie end to end in the scene's arena of joints.

use super::instance::{Instance, InstanceShape};
use super::storage::Scene;
use crate::Error;
use crate::asset::model::JointRecord;
use crate::math::{Fraction, Scalar};
use crate::model::{Bone, Form};
use crate::status::require;

impl<S: Scalar> Scene<'_, S> {
    /// Whether an instance can take a pose, and there is room for it.
    pub fn check_pose(&self, instance: &Instance<'_>, pose: &[Bone<S>]) -> Result<(), Error> {
        let bones = instance.shape.bone_count();
        require(
            bones > 0 && !matches!(instance.shape, InstanceShape::Model(_, Form::Hulls)),
            Error::WrongKind,
        )?;
        let mut numbers = pose.iter().flat_map(|bone| bone.rows.as_flattened());
        require(
            pose.len() == bones && numbers.all(|it| it.is_within(JointRecord::LIMIT)),
            Error::OutOfRange,
        )?;
        require(
            instance.pose.is_some() || self.joints_used + bones <= self.joints.len(),
            Error::Full,
        )
    }

    /// The joints of an instance's pose. It has none while it is at rest.
    pub fn pose(&self, instance: &Instance<'_>) -> &[Bone<S>] {
        let joints =
            |first: u16| self.joints.get(first.into()..)?.get(..instance.shape.bone_count());
        instance.pose.and_then(joints).unwrap_or_default()
    }

    /// Takes the instance in a slot a share of the way to a pose that has been checked. Each number is
    /// rounded to one that Q16.16 holds.
    pub fn blend_pose(&mut self, slot: usize, goal: &[Bone<S>], share: S::Unit) {
        let Some(&(mut instance)) = self.instances.get(slot) else { return };
        let first = instance.pose.map_or(self.joints_used, usize::from);
        let joints = self.joints.get_mut(first..).unwrap_or_default();
        if instance.pose.is_none() {
            let rest = instance.shape.model().map_or(&[][..], |model| model.shapes.joints());
            for (joint, record) in joints.iter_mut().zip(rest) {
                joint.rows = record.rest.map(|row| row.map(|number| S::from_raw(number.get())));
            }
            (instance.pose, self.joints_used) = (Some(first as u16), first + goal.len());
        }
        for (joint, goal) in joints.iter_mut().zip(goal) {
            for (number, to) in
                joint.rows.as_flattened_mut().iter_mut().zip(goal.rows.as_flattened())
            {
                let back = number.to_raw().wrapping_sub(to.to_raw());
                *number = S::from_raw(to.to_raw() + S::scale_raw(back, S::Unit::ONE - share));
            }
        }
        self.put_instance(slot, instance);
    }

    /// Frees the joints of the instance in a slot, and closes the gap.
    pub(super) fn drop_pose(&mut self, slot: usize) {
        let Some(instance @ &Instance { pose: Some(first), .. }) = self.instances.get(slot) else {
            return;
        };
        let count = instance.shape.bone_count();
        let later = self.joints.get_mut(first.into()..self.joints_used).unwrap_or_default();
        for index in count..later.len() {
            if let Ok([to, from]) = later.get_disjoint_mut([index - count, index]) {
                *to = *from;
            }
        }
        self.joints_used = self.joints_used.saturating_sub(count);
        for slot in 0..self.instances.used().len() {
            if let Some(Instance { pose: Some(start), .. }) = self.instances.get_mut(slot)
                && *start > first
            {
                *start = start.saturating_sub(count as u16);
            }
        }
    }
}
