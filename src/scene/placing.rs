//! Adding, switching and removing instances, props and platforms.

use super::bodies::{InstanceDef, PropDef};
use super::checks::{checked_place, checked_rotation, checked_vector};
use super::instance::{Anchor, Instance, InstanceShape, MAX_PROP_RADIUS, Role};
use super::mover::{MAX_MOVERS, Mover};
use super::storage::Scene;
use super::stored_settings::StoredSettings;
use crate::math::{Point, Scalar, Transform, UnitQuat};
use crate::model::Form;
use crate::movement::{MAX_SPEED, MoveState};
use crate::shape::UprightSize;
use crate::status::require;
use crate::{Error, Handle, Model};

impl<'a, S: Scalar> Scene<'a, S> {
    pub fn add_instance(&mut self, def: &InstanceDef<'a, S>) -> Result<Handle, Error> {
        let (instance, slot) = (Instance::defined(def)?, self.free_instance_slot()?);
        if def.enabled {
            self.admit(&instance, &self.collider(&instance), &Mover::EMPTY)?;
        }
        Ok(self.fill(slot, instance))
    }

    /// Adds a prop or a platform, as `role` says.
    pub fn add_body(&mut self, def: &PropDef<'a, S>, role: Role) -> Result<Handle, Error> {
        let (shape, rotation) = (InstanceShape::new(&def.body)?, checked_rotation(def.rotation)?);
        let centre = checked_place(def.position)?;
        let is_shell = matches!(shape, InstanceShape::Model(_, Form::Triangles));
        require(role == Role::Platform || !is_shell, Error::WrongKind)?;
        let state = MoveState {
            velocity: checked_vector(def.velocity, MAX_SPEED)?,
            ..MoveState::at(centre)
        };
        let settings = StoredSettings::new(&def.settings)?;
        let (owner, slot) = (self.free_mover_slot()?, self.free_instance_slot()?);
        let anchor = Anchor::Mover(owner as u8);
        let body =
            Instance { material: def.material, ..Instance::new(role, shape, anchor, rotation) };
        self.admit(&body, &self.collider_at(&body, centre), &Mover { settings, ..Mover::EMPTY })?;
        let handle = self.fill_mover_slot(owner, state, UprightSize::POINT, settings);
        self.fill(slot, body);
        Ok(handle)
    }

    pub fn set_hit_model(
        &mut self,
        mover: Handle,
        model: Option<(Model<'a>, Form)>,
    ) -> Result<(), Error> {
        let owner = self.mover_slot(mover)?;
        require(!self.is_prop(owner), Error::WrongKind)?;
        let rotation = self.attached(owner).map_or(UnitQuat::NONE, |old| old.rotation);
        if let Some(slot) = self.mover(owner).instance_slot() {
            self.remove_instance(slot);
        }
        if let Some((model, form)) = model {
            let (shape, anchor) =
                (InstanceShape::Model(model.blob, form), Anchor::Mover(owner as u8));
            self.fill(
                self.free_instance_slot()?,
                Instance::new(Role::HitModel, shape, anchor, rotation),
            );
        }
        Ok(())
    }

    /// Removes the instance that a handle names, or those on the mover or in the level that it names.
    pub fn release(&mut self, handle: Handle) {
        if let Ok(slot) = self.instance_slot(handle) {
            self.remove_instance(slot);
        } else if let Some((level, _)) = self.levels.get(handle) {
            for slot in 0..self.instances.used().len() {
                if self.instances.get(slot).and_then(Instance::level) == Some(level) {
                    self.remove_instance(slot);
                }
            }
        }
    }

    /// What its untouches will need stays.
    fn remove_instance(&mut self, slot: usize) {
        self.drop_pose(slot);
        let Some(instance @ &Instance { generation, user, touching, .. }) =
            self.instances.get(slot)
        else {
            return;
        };
        if let Some(mover) = instance.mover().and_then(|owner| self.movers.get_mut(owner)) {
            mover.instance = 0;
        }
        self.instances.set(slot, &Instance { generation, user, touching, ..Instance::EMPTY });
    }

    pub fn switch_instance(&mut self, handle: Handle, enabled: bool) -> Result<(), Error> {
        let slot = self.instances.find(handle).ok_or(Error::StaleHandle)?;
        if let Some(instance) = self.instances.get(slot).filter(|it| it.is_disabled && enabled) {
            self.admit(instance, &self.collider(instance), &Mover::EMPTY)?;
        }
        self.instances.get_mut(slot).ok_or(Error::StaleHandle)?.is_disabled = !enabled;
        Ok(())
    }

    pub(super) fn free_instance_slot(&self) -> Result<usize, Error> {
        self.instances.free_slots().next().ok_or(Error::Full)
    }

    /// Puts a new instance in a free slot.
    pub(super) fn fill(&mut self, slot: usize, mut instance: Instance<'a>) -> Handle {
        instance.generation =
            self.instances.get(slot).map_or(0, |old| old.generation).wrapping_add(1);
        self.put_instance(slot, instance);
        instance.handle(slot)
    }

    /// Stores an instance, and all that follows from it: its AABB, and what it makes of its mover.
    pub fn put_instance(&mut self, slot: usize, mut instance: Instance<'a>) {
        self.hooks.enable_instances();
        if instance.role == Role::Free {
            return self.instances.set(slot, &instance);
        }
        let origin = if instance.mover().is_some() { Point::ZERO } else { self.origin(&instance) };
        let mut collider = self.collider_at(&instance, origin);
        instance.aabb = collider.aabb();
        // Unturned, so that it need not be found again as the instance turns.
        collider.set_rotation(UnitQuat::NONE);
        let radius = collider.radius().min(MAX_PROP_RADIUS);
        self.instances.set(slot, &instance);
        let Some((owner, mover)) =
            instance.mover().and_then(|it| Some((it, self.movers.get_mut(it)?)))
        else {
            return;
        };
        mover.instance = slot as u16 + 1;
        if instance.is_body() {
            mover.size = UprightSize::sphere(radius);
            self.sets.props |= 1 << (owner % MAX_MOVERS);
            self.sets.platforms |=
                u32::from(instance.role == Role::Platform) << (owner % MAX_MOVERS);
        }
    }

    /// Puts the instance in a slot somewhere at once, with any mover that it is the body of.
    pub fn set_transform(&mut self, slot: usize, Transform { position, rotation }: Transform) {
        let Some(&instance) = self.instances.get(slot) else { return };
        if let Some(owner) = instance.mover() {
            if let Some(mover) = self.movers.get_mut(owner) {
                mover.go_to(position);
            }
            return self.set_rotation(owner, rotation);
        }
        self.put_instance(slot, Instance { anchor: Anchor::Place(position), rotation, ..instance });
        let aabb =
            self.instances.get(slot).map_or(instance.aabb, |moved| moved.aabb.union(instance.aabb));
        self.cache.forget_instances_within(&aabb);
    }

    /// Turns the box or model on a mover at once.
    pub fn set_rotation(&mut self, owner: usize, rotation: UnitQuat) {
        let Some(body) = self.attached_mut(owner).filter(|it| it.rotation != rotation) else {
            return;
        };
        body.rotation = rotation;
        let aabb = self.attached(owner).map(|body| self.collider_at(body, Point::ZERO).aabb());
        if let (Some(body), Some(aabb)) = (self.attached_mut(owner), aabb) {
            body.aabb = aabb;
        }
    }
}
