//! Instances and movers as colliders.

use super::instance::{Baked, Instance, Role};
use super::mover::Mover;
use super::storage::{Object, Scene, SceneObstacles};
use crate::asset::movables::Movables;
use crate::asset::triggers::Triggers;
use crate::math::{Point, Rotation, Scalar};
use crate::model::{Collider, Form, Placed, Primitive};
use crate::movement::{Class, Goal, Hull, PropShape, Source};

impl<S: Scalar> Scene<'_, S> {
    /// An instance where it is.
    pub fn collider<'c>(&'c self, instance: &Instance<'c>) -> Collider<'c, S> {
        self.collider_at(instance, self.origin(instance))
    }

    /// An instance with its origin at another place.
    pub fn collider_at<'c>(&'c self, instance: &Instance<'c>, position: Point) -> Collider<'c, S> {
        if let Some(baked) = self.baked_collider(instance, position) {
            return baked;
        }
        let pose = instance.pose.and_then(|first| self.joints.get(first.into()..));
        instance.collider(position, pose.unwrap_or_default())
    }

    /// The same, if it is baked in a level.
    fn baked_collider(&self, instance: &Instance<'_>, position: Point) -> Option<Collider<'_, S>> {
        let Baked { level, index } = instance.baked()?;
        let blob = &self.levels.slot(level.into()).blob()?;
        if instance.role == Role::Trigger {
            let shape = Primitive::Baked { triggers: Triggers::new(blob), index };
            return Some(Collider::primitive(shape, position, instance.rotation));
        }
        let (model, rotation) =
            (Movables::new(blob).model(index as usize)?, Rotation::new(instance.rotation));
        Some(Collider::Model(Placed {
            position,
            rotation,
            form: Form::Triangles,
            model,
            pose: &[],
        }))
    }

    /// No point of an instance is farther than this from its origin.
    pub fn radius(&self, instance: &Instance<'_>) -> i32 {
        match instance.mover() {
            Some(slot) => self.mover(slot).size.radius(),
            None => self.collider(instance).radius(),
        }
    }

    /// The body of a mover, with its centre at a place.
    pub fn body(&self, mover: &Mover, centre: Point) -> Collider<'_, S> {
        self.body_for(mover, &Mover::EMPTY, centre)
    }

    /// The same as another mover meets it, which may be by its hit model.
    pub fn body_for(&self, mover: &Mover, other: &Mover, centre: Point) -> Collider<'_, S> {
        match self.instance_for(mover, other) {
            Some(instance) => self.collider_at(instance, centre - self.lift(mover)),
            None => Collider::Primitive {
                shape: Primitive::Upright { size: mover.size, lift: 0 },
                position: centre,
                rotation: mover.frame(),
            },
        }
    }

    /// A mover as a moving shape, given its body.
    pub fn prop_shape<'c>(
        &self,
        mover: &Mover,
        collider: &'c Collider<'c, S>,
        goal: Option<&'c Goal<'c, S>>,
    ) -> PropShape<'c, S> {
        PropShape {
            hull: Hull::new(collider),
            aabb: self.local_aabb(mover),
            radius: mover.size.radius(),
            skin: mover.settings.skin.into(),
            goal,
        }
    }
}

impl<'s, S: Scalar> SceneObstacles<'s, '_, S> {
    /// An object as the mover meets it, and what its pieces belong to.
    pub fn collider(&self, object: Object) -> Option<(Collider<'s, S>, Source)> {
        let scene = self.scene;
        Some(match object {
            Object::Instance(slot) => {
                let instance = scene.instances.get(slot)?;
                let class = if instance.is_moving { Class::Platform } else { Class::Still };
                (
                    scene.collider(instance),
                    Source::solid(instance.handle(slot), instance.material, class),
                )
            }
            Object::Mover(slot) => {
                let other = scene.mover(slot);
                let material = scene.instance_for(other, self.mover).map_or(0, |it| it.material);
                (
                    scene.body_for(other, self.mover, other.state.centre),
                    self.source_of_mover(slot, material),
                )
            }
        })
    }
}
