//! Instances and movers as colliders.

use super::instance::{Instance, InstanceShape, Role};
use super::storage::{InstanceShapes, Scene};
use crate::asset::triggers::Triggers;
use crate::math::{Point, Scalar};
use crate::model::{Collider, Primitive};
use crate::movement::{
    Class, Goal, Hull, MovingShape, Obstacle, PropShape, Source, Wanted, visit_pieces,
};
use crate::{Error, Handle};

impl<S: Scalar> Scene<'_, S> {
    /// An instance where it is.
    pub fn collider<'c>(&'c self, instance: &Instance<'c>) -> Collider<'c, S> {
        self.collider_at(instance, self.origin(instance))
    }

    /// An instance with its origin at another place.
    pub fn collider_at<'c>(&'c self, instance: &Instance<'c>, position: Point) -> Collider<'c, S> {
        if let InstanceShape::Baked { level, index } = instance.shape
            && let Some(blob) = &self.levels.slot(level.into()).blob()
        {
            let shape = Primitive::Baked { triggers: Triggers::new(blob), index };
            return Collider::Primitive { shape, position, rotation: None };
        }
        let pose = instance.pose.and_then(|first| self.joints.get(first.into()..));
        instance.collider(position, pose.unwrap_or_default())
    }

    /// The body of the mover in a slot, with its centre at a place.
    pub fn body(&self, slot: usize, centre: Point) -> Collider<'_, S> {
        match self.attached(slot).filter(|instance| instance.is_body()) {
            Some(instance) => self.collider_at(instance, centre),
            None => Collider::upright(self.mover(slot).size, centre),
        }
    }

    /// The prop in a mover's slot as a moving shape, given its body.
    pub fn prop_shape<'c>(
        &self,
        slot: usize,
        collider: &'c Collider<'c, S>,
        goal: Option<&'c Goal<'c, S>>,
    ) -> PropShape<'c, S> {
        PropShape {
            hull: Hull::new(collider),
            aabb: self.local_aabb(slot),
            radius: self.mover(slot).size.radius(),
            skin: self.mover(slot).settings.skin.into(),
            goal,
        }
    }

    /// Lets moves meet instances. Naming this is what links their code.
    pub(super) fn enable_instances(&mut self) {
        self.shapes = Some(&Colliders);
    }
}

struct Colliders;

impl<S: Scalar> InstanceShapes<S> for Colliders {
    fn visit_pieces(
        &self,
        scene: &Scene<'_, S>,
        slot: usize,
        wanted: Wanted<'_>,
        each: &mut dyn FnMut(&Obstacle<'_, S>),
    ) {
        let Some(instance) = scene.instances.get(slot) else { return };
        let class = match instance.role {
            Role::Prop => Class::Mover,
            Role::Platform => Class::Platform,
            _ => Class::Still,
        };
        let source =
            Source { owner: scene.name(slot, instance), material: instance.material, class };
        visit_pieces(&scene.collider(instance), source, wanted, each);
    }

    fn with_prop_shape(
        &self,
        scene: &Scene<'_, S>,
        slot: usize,
        with: &mut dyn FnMut(&dyn MovingShape<S>),
    ) {
        with(&scene.prop_shape(slot, &scene.body(slot, Point::ZERO), None));
    }

    fn admit_platform_at(
        &self,
        scene: &Scene<'_, S>,
        slot: usize,
        place: Point,
    ) -> Result<(), Error> {
        scene.admit_platform_at(slot, place)
    }

    fn switch(&self, scene: &mut Scene<'_, S>, handle: Handle, enabled: bool) -> Result<(), Error> {
        scene.switch_instance(handle, enabled)
    }

    fn release(&self, scene: &mut Scene<'_, S>, handle: Handle) {
        scene.release(handle);
    }
}
