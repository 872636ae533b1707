//! Setting a scene's hooks. Naming a function here is what links it.

use super::storage::{InstanceShapes, Object, Scene, SceneObstacles, ShapeHooks};
use crate::math::{Aabb, Point, Scalar};
use crate::movement::{MovingShape, Obstacle, Wanted, visit_pieces};
use crate::{Error, Handle};

impl<S: Scalar> ShapeHooks<S> {
    pub const ALL: Self = Self {
        shapes: Some(&Colliders),
        move_turned: Some(|obstacles, rules, desired, scratch| {
            obstacles.move_turned(rules, desired, scratch)
        }),
    };

    /// Lets moves meet instances.
    pub(super) fn enable_instances(&mut self) {
        self.shapes = Some(&Colliders);
    }
}

struct Colliders;

impl<S: Scalar> InstanceShapes<S> for Colliders {
    fn each_solid(
        &self,
        obstacles: &SceneObstacles<'_, '_, S>,
        within: &Aabb,
        each: &mut dyn FnMut(Object),
    ) {
        obstacles.each_solid(within, each);
    }

    fn list_instances(&self, scene: &mut Scene<'_, S>, slot: usize) {
        scene.cache.prepare_instances(&scene.instances, slot);
    }

    fn visit_pieces(
        &self,
        obstacles: &SceneObstacles<'_, '_, S>,
        object: Object,
        wanted: Wanted<'_>,
        each: &mut dyn FnMut(&Obstacle<'_, S>),
    ) {
        if let Some((collider, source)) = &obstacles.collider(object) {
            visit_pieces(collider, *source, wanted, each);
        }
    }

    fn with_collider_shape(
        &self,
        obstacles: &SceneObstacles<'_, '_, S>,
        with: &mut dyn FnMut(&dyn MovingShape<S>),
    ) {
        let SceneObstacles { scene, mover, .. } = *obstacles;
        with(&scene.prop_shape(mover, &scene.body(mover, Point::ZERO), None));
    }

    fn admit_platform_at(
        &self,
        scene: &Scene<'_, S>,
        slot: usize,
        place: Point,
    ) -> Result<(), Error> {
        scene.admit_platform_at(slot, place)
    }

    fn admit_movables(&self, scene: &Scene<'_, S>, level: usize) -> Result<(), Error> {
        scene.admit_movables(level)
    }

    fn switch(&self, scene: &mut Scene<'_, S>, handle: Handle, enabled: bool) -> Result<(), Error> {
        scene.switch_instance(handle, enabled)
    }

    fn release(&self, scene: &mut Scene<'_, S>, handle: Handle) {
        scene.release(handle);
    }
}
