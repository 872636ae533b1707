//! Checking that a scene has room for a snapshot, and that every number in that is within the limits
//! which the step relies on.

use super::container::Reader;
use super::record::{JOINT_WORDS, Record};
use crate::asset::model::JointRecord;
use crate::asset::movables::Movables;
use crate::asset::triggers::Triggers;
use crate::math::{Point, Scalar, UNIT_ONE, UnitQuat, WORLD_LIMIT};
use crate::model::Form;
use crate::movement::{Contacts, MAX_SPEED, PackedNormal, StoredContact};
use crate::scene::checks::MAX_REACH;
use crate::scene::{
    Anchor, Baked, Instance, InstanceShape, MAX_HALF, MAX_LEVELS, MAX_MOVERS, MAX_PROP_RADIUS,
    Mover, Partners, Role, Scene,
};
use crate::shape::UprightSize;
use crate::status::require;
use crate::{Error, Model};

/// What has been learned of a snapshot from its records so far.
pub struct Checker<'c, 'a, S: Scalar> {
    scene: &'c Scene<'a, S>,
    /// How many triggers are baked in each level, and how many movable objects.
    triggers: [usize; MAX_LEVELS],
    movables: [usize; MAX_LEVELS],
    live: u32,
    /// The slots that may have touches, and those that do.
    known: u32,
    touched: u32,
    /// The movers that have an up of their own, and those that have an instance on them.
    turned: u32,
    carrying: u32,
    joints: usize,
}

impl<'c, 'a, S: Scalar> Checker<'c, 'a, S> {
    pub fn new(scene: &'c Scene<'a, S>) -> Self {
        Self {
            scene,
            triggers: [0; MAX_LEVELS],
            movables: [0; MAX_LEVELS],
            live: 0,
            known: 0,
            touched: 0,
            turned: 0,
            carrying: 0,
            joints: 0,
        }
    }

    pub fn check(&mut self, record: &Record<'_, '_>) -> Result<(), Error> {
        match *record {
            Record::Level { slot, level, is_solid } => {
                self.triggers[slot % MAX_LEVELS] =
                    level.blob().map_or(0, |blob| Triggers::new(&blob).records().len());
                self.movables[slot % MAX_LEVELS] =
                    level.blob().map_or(0, |blob| Movables::new(&blob).records().len());
                require(level.level.is_some() || !is_solid, Error::Damaged)
            }
            Record::Mover { slot, mover, is_live, is_pending_untouch } => {
                let (bit, is_known) = (1_u32 << (slot % MAX_MOVERS), is_live || is_pending_untouch);
                require(!is_known || slot < self.scene.movers.len(), Error::TooSmall)?;
                self.live |= if is_live { bit } else { 0 };
                self.turned |= if mover.up.is_y() { 0 } else { bit };
                self.known |= if is_known { bit } else { 0 };
                let Partners(partners) = mover.partners;
                self.touched |= partners | if partners == 0 { 0 } else { bit };
                require(partners & bit == 0 && (!is_live || is_sound(mover)), Error::Damaged)
            }
            Record::Instance { slot, instance, pose } => {
                require(slot < self.scene.instances.capacity(), Error::TooSmall)?;
                self.check_instance(instance)?;
                pose.map_or(Ok(()), |pose| self.check_pose(instance, pose))
            }
        }
    }

    /// What can only be checked once every record has been seen.
    pub fn finish(&self) -> Result<(), Error> {
        require(self.touched & !self.known == 0, Error::Damaged)
    }

    fn check_instance(&mut self, instance: &Instance<'_>) -> Result<(), Error> {
        self.touched |= instance.touching;
        require(
            instance.touching == 0 || matches!(instance.role, Role::Free | Role::Trigger),
            Error::Damaged,
        )?;
        if instance.role == Role::Free {
            return Ok(());
        }
        let place = match instance.anchor {
            Anchor::Place(place) => place,
            Anchor::Mover(slot) => {
                let bit = 1_u32.checked_shl(slot.into()).unwrap_or(0);
                require(self.live & !self.carrying & bit != 0, Error::Damaged)?;
                require(self.turned & bit == 0 || !instance.is_body(), Error::Damaged)?;
                self.carrying |= bit;
                Point::ZERO
            }
        };
        let has_shape = match instance.shape {
            InstanceShape::Box(half) => {
                is_size(half, if instance.is_static() { MAX_HALF } else { MAX_PROP_RADIUS })
            }
            InstanceShape::Upright(size) => is_upright(size, MAX_REACH + 1),
            InstanceShape::Baked(Baked { level, index }) => {
                let counts =
                    if instance.role == Role::Trigger { &self.triggers } else { &self.movables };
                instance.is_static() && counts.get(usize::from(level)) > Some(&(index as usize))
            }
            InstanceShape::Model(blob, form) => {
                Model::read(blob)?;
                form != Form::Triangles || instance.role != Role::Prop
            }
        };
        let is_placed = place.is_within(WORLD_LIMIT)
            && is_unit(instance.rotation)
            && is_unit(instance.goal_rotation())
            && instance.goal_place().is_none_or(|goal| goal.is_within(WORLD_LIMIT));
        require(
            has_shape && is_placed && (!instance.is_moving || instance.role == Role::Solid),
            Error::Damaged,
        )
    }

    fn check_pose(&mut self, instance: &Instance<'_>, mut pose: Reader<'_>) -> Result<(), Error> {
        let bones = instance.shape.bone_count();
        self.joints += bones;
        require(self.joints <= self.scene.joints.len(), Error::TooSmall)?;
        let is_in_range = (0..bones * JOINT_WORDS)
            .all(|_| pose.number().unsigned_abs() <= JointRecord::LIMIT as u32);
        require(bones > 0 && is_in_range, Error::Damaged)
    }
}

/// Whether a mover is within the limits that a move, and the lookup of its contacts, rely on.
pub fn is_sound(mover: &Mover) -> bool {
    let Contacts { ground, wall, ceiling, .. } = &mover.state.contacts;
    // No part of a normal is over one by more than rounding could leave it.
    let is_normal =
        |it: &StoredContact| it.normal.0.map(i32::from).is_within(PackedNormal::ONE * 17 / 16);
    let (state, last, add) =
        (&mover.state, &mover.last, |a: Point, b: Point| a.zip(b, i32::wrapping_add));
    let start = state.centre.zip(last.moved, i32::wrapping_sub);
    let places = [state.centre, start, add(start, last.carry), add(state.centre, last.rebound)];
    let velocities = [state.velocity, state.carried, last.velocity, last.ground_velocity];
    places.iter().all(|place| place.is_within(WORLD_LIMIT + 2 * MAX_REACH))
        && velocities.iter().all(|velocity| velocity.is_within(MAX_SPEED))
        && mover.up.is_sound()
        && (mover.up.is_y() || mover.size.disc_radius == 0)
        && is_upright(mover.size, MAX_PROP_RADIUS)
        && [ground, wall, ceiling].into_iter().all(is_normal)
}

/// Whether each part of a size is from zero to `most`.
fn is_size(size: Point, most: i32) -> bool {
    size.components().iter().all(|part| (0..=most).contains(part))
}

fn is_upright(size: UprightSize, most: i32) -> bool {
    is_size(Point::new(size.disc_radius, size.half_height, size.convex_radius), most)
        && is_size(size.extent(), most)
        && (size.disc_radius == 0 || size.convex_radius == 0)
}

/// Whether the square of its length is within 2⁻¹⁶ of one.
pub fn is_unit(rotation: UnitQuat) -> bool {
    let square: i64 = rotation.0.iter().map(|part| i64::from(part >> 2).pow(2)).sum();
    (square - (i64::from(UNIT_ONE) << 26)).abs() < 1 << 40
}
