//! Instances that move. A solid one goes as a platform does, and a trigger touches whoever it passes.

use super::context::Step;
use super::platforms::Stage;
use super::triggers::sweep_trigger;
use crate::math::{Point, Scalar, bits, micrometres};
use crate::scene::{Mover, Role};

/// An instance that has stopped is still again once no mover is nearer to it than this.
const CLEAR: i32 = micrometres(500);

impl<S: Scalar> Step<'_, '_, S> {
    pub fn move_instances(&mut self) {
        for index in 0..self.scene.instances.restless().len() {
            let Some(slot) =
                self.scene.instances.restless().get(index).map(|&slot| usize::from(slot))
            else {
                break;
            };
            let after = match self.scene.instances.get(slot).filter(|it| it.is_restless()) {
                Some(instance) if instance.role == Role::Trigger => Self::touch_movers,
                Some(_) => Self::shove_movers,
                None => continue,
            };
            if !self.follow_itinerary(slot, after) {
                self.stop_if_clear(slot);
            }
        }
        self.scene.instances.unlist_rested();
    }

    /// Notes the movers that a trigger has passed over in a stage.
    fn touch_movers(&mut self, stage: &Stage) {
        for slot in bits(self.scene.sets.actors()) {
            if self.distance_from(stage, slot).is_some() {
                // To the trigger, it is the mover that has come the other way.
                let centre = self.scene.mover(slot).state.centre;
                let path: [Point; 2] = [centre + stage.carries::<S>(centre), centre];
                sweep_trigger(self.scene, &mut self.memory.overlaps, slot, stage.slot, path);
            }
        }
    }

    /// Makes an instance that has not moved in this step a still one, unless that would leave a mover inside.
    fn stop_if_clear(&mut self, slot: usize) {
        let scene = &*self.scene;
        let Some(instance) = scene.instances.get(slot).filter(|it| it.is_moving) else { return };
        if !scene.is_near_a_mover(instance, &scene.collider(instance), &Mover::EMPTY, CLEAR) {
            self.wake_around(scene.origin(instance), scene.radius(instance));
            if let Some(it) = self.scene.instances.get_mut(slot) {
                it.is_moving = false;
            }
        }
    }
}
