//! Instances, triggers, props, platforms and poses.

use super::log::logged;
use super::storage::World;
use crate::math::{Quat, Scalar, UnitQuat, Vec3, bits};
use crate::model::{Bone, Form};
use crate::scene::checks::{checked_place, checked_rotation};
use crate::scene::{InstanceDef, PropDef, Role};
use crate::status::require;
use crate::step::{send, set_pose};
use crate::{Error, Handle, Model};

impl<'a, S: Scalar> World<'a, S> {
    /// Adds a solid instance or a trigger.
    ///
    /// A solid one is refused with [`Error::Blocked`] if it would be over a mover that it stops.
    pub fn add_instance(&mut self, def: &InstanceDef<'a, S>) -> Result<Handle, Error> {
        logged("add_instance", || {
            self.hooks.enable_instances();
            if def.trigger {
                self.hooks.enable_triggers();
            }
            self.edit().add_instance(def)
        })
    }

    /// Adds a mover whose body can turn. If it is placed inside the level, the next steps push it out.
    ///
    /// A model's triangles have no inside to be pushed out of, so that form is [`Error::WrongKind`].
    pub fn add_prop(&mut self, def: &PropDef<'a, S>) -> Result<Handle, Error> {
        logged("add_prop", || {
            self.hooks.enable_props();
            self.edit().add_body(def, Role::Prop)
        })
    }

    /// Adds a mover that nothing stops or pushes, and that carries and pushes other movers. It goes
    /// by its velocity, or as [`Self::move_platform`] and [`Self::set_rotation`] say.
    ///
    /// It is refused with [`Error::Blocked`] if it would be over a mover that it stops.
    pub fn add_platform(&mut self, def: &PropDef<'a, S>) -> Result<Handle, Error> {
        logged("add_platform", || {
            self.hooks.enable_platforms();
            self.edit().add_body(def, Role::Platform)
        })
    }

    /// Gives an upright mover a model that rays and sweeps meet in place of its shape, or takes it
    /// away. The model's origin is at the mover's lowest point. It never hinders the mover.
    pub fn set_hit_model(
        &mut self,
        mover: Handle,
        model: Option<(Model<'a>, Form)>,
    ) -> Result<(), Error> {
        logged("set_hit_model", || {
            self.hooks.enable_pairs();
            self.edit().set_hit_model(mover, model)
        })
    }

    /// Sets where a platform goes in the next step, whatever its velocity. That is within 2,000 m of
    /// where it is, along each axis. Unlike a teleport, it carries and pushes movers.
    pub fn move_platform(&mut self, platform: Handle, position: Vec3<S>) -> Result<(), Error> {
        logged("move_platform", || {
            let slot = self.scene.mover_slot(platform)?;
            let body =
                self.scene.mover(slot).instance_slot().filter(|_| self.scene.is_platform(slot));
            send(&mut self.scene, body.ok_or(Error::WrongKind)?, checked_place(position)?, None)
        })
    }

    /// Sets where a solid instance or a trigger goes in the next step, within 2,000 m of where it is along
    /// each axis, and any rotation that it turns to.
    ///
    /// A solid one carries and pushes movers. It counts as a platform while it moves, and until whoever it
    /// crushed is clear. A trigger touches whoever it passes over.
    pub fn move_instance(
        &mut self,
        instance: Handle,
        position: Vec3<S>,
        rotation: Option<Quat<S>>,
    ) -> Result<(), Error> {
        logged("move_instance", || {
            let slot = self.scene.instances.find(instance).ok_or(Error::StaleHandle)?;
            send(
                &mut self.scene,
                slot,
                checked_place(position)?,
                rotation.map(checked_rotation).transpose()?,
            )?;
            self.scene.instances.list_restless(slot);
            self.hooks.enable_moving_instances();
            Ok(())
        })
    }

    /// Where an instance's origin is, or a mover's [position](crate::MoverState::position).
    pub fn position(&self, handle: Handle) -> Result<Vec3<S>, Error> {
        let position = match self.scene.instance_of(handle) {
            Some(instance) => self.scene.origin(instance),
            None => self.scene.position(self.scene.mover_slot(handle)?),
        };
        Ok(position.metres())
    }

    /// Sets the rotation that a prop or platform turns to in the next step. A prop goes only as far
    /// as is clear: see [`MoverState::turn_refused`](crate::MoverState::turn_refused). A hit model
    /// turns at once.
    pub fn set_rotation(&mut self, mover: Handle, rotation: Quat<S>) -> Result<(), Error> {
        logged("set_rotation", || {
            let slot = self.scene.mover_slot(mover)?;
            let instance = self.scene.attached_mut(slot).ok_or(Error::WrongKind)?;
            let rotation = checked_rotation(rotation)?;
            if instance.role == Role::HitModel {
                self.scene.set_rotation(slot, rotation);
            } else {
                instance.send(instance.goal_place(), rotation);
            }
            Ok(())
        })
    }

    /// How an instance, prop, platform or hit model is turned. Other movers never are.
    pub fn rotation(&self, handle: Handle) -> Result<Quat<S>, Error> {
        let rotation = match self.scene.instance_of(handle) {
            Some(instance) => instance.rotation,
            None => self.scene.mover_slot(handle).map(|_| UnitQuat::NONE)?,
        };
        Ok(rotation.to_quat())
    }

    /// Copies a pose to an instance, prop, platform or hit model whose model is skinned and is in
    /// the form of spheres or triangles. It has a transform for each bone, in the skin's order.
    ///
    /// A prop goes only as far toward the pose as is clear, with a push where that helps; this says
    /// whether it went all the way. A pose that would put a solid instance or a platform over a mover
    /// is refused with [`Error::Blocked`]. The first pose takes its joints from the world's memory.
    pub fn set_pose(&mut self, handle: Handle, pose: &[Bone<S>]) -> Result<bool, Error> {
        logged("set_pose", || set_pose(&mut self.scene, self.memory.candidates, handle, pose))
    }

    /// The movers that events have reported to touch a trigger and not yet to untouch it, but for any
    /// that have been removed.
    pub fn touching(&self, trigger: Handle) -> Result<impl Iterator<Item = Handle>, Error> {
        let scene = &self.scene;
        let trigger = scene.instance_of(trigger).ok_or(Error::StaleHandle)?;
        require(trigger.role == Role::Trigger, Error::WrongKind)?;
        Ok(bits(trigger.touching & !scene.sets.pending_untouch)
            .map(|slot| scene.party(slot).handle))
    }
}
