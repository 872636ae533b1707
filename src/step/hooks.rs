//! Setting the hooks. Naming a function here is what links it.

use super::context::{Hooks, PairHooks, PlatformHooks, TriggerHooks};
use super::triggers::sweep_triggers;
use crate::math::{Scalar, bits};
use crate::query::Colliders;
use crate::scene::{Role, Scene, ShapeHooks};

impl<S: Scalar> Hooks<S> {
    pub const NONE: Self = Self {
        queries: None,
        platforms: None,
        move_instances: None,
        turn_prop: None,
        pairs: None,
        triggers: None,
    };

    /// Sets those that a scene needs, and the scene's own.
    pub fn enable_for(&mut self, scene: &mut Scene<'_, S>) {
        for instance in scene.instances.used() {
            match instance.role {
                Role::Solid => self.enable_instances(),
                Role::Trigger | Role::Free => self.enable_triggers(),
                Role::Prop => self.enable_props(),
                Role::Platform => self.enable_platforms(),
                Role::HitModel => self.enable_pairs(),
            }
        }
        if !scene.instances.restless().is_empty() {
            self.enable_moving_instances();
        }
        if bits(scene.sets.live).any(|slot| !scene.mover(slot).up.is_y()) {
            self.enable_any_up(scene);
        }
    }

    pub fn enable_instances(&mut self) {
        self.queries = Some(&Colliders);
    }

    pub fn enable_triggers(&mut self) {
        self.enable_instances();
        self.triggers =
            Some(TriggerHooks { sweep: sweep_triggers, report: |step| step.report_triggers() });
    }

    pub fn enable_platforms(&mut self) {
        self.enable_instances();
        self.platforms = Some(PlatformHooks {
            move_all: |step| step.move_platforms(),
            velocity_of_ground: |step, slot, state| step.velocity_of_ground(slot, state),
        });
    }

    pub fn enable_moving_instances(&mut self) {
        self.enable_platforms();
        self.move_instances = Some(|step| step.move_instances());
    }

    pub fn enable_pairs(&mut self) {
        self.enable_instances();
        self.pairs = Some(PairHooks {
            bump: |step, pair| step.bump_bodies(pair),
            pass: |step, pair, ends| step.bodies_pass(pair, ends),
        });
    }

    pub fn enable_props(&mut self) {
        self.enable_pairs();
        self.turn_prop = Some(|step, slot| step.turn_prop(slot));
    }

    pub fn enable_any_up(&mut self, scene: &mut Scene<'_, S>) {
        self.enable_pairs();
        scene.hooks = ShapeHooks::ALL;
    }
}
