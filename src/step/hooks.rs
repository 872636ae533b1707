//! Setting the hooks. Naming a function here is what links it.

use super::context::{Hooks, PropHooks, TriggerHooks};
use super::triggers::sweep_triggers;
use crate::math::Scalar;
use crate::query::Colliders;
use crate::scene::{Role, Scene};

impl<S: Scalar> Hooks<S> {
    pub const NONE: Self =
        Self { queries: None, move_platforms: None, props: None, triggers: None };

    /// Sets those that a scene needs.
    pub fn enable_for(&mut self, scene: &Scene<'_, S>) {
        for instance in scene.instances.used() {
            match instance.role {
                Role::Solid | Role::HitModel => self.enable_instances(),
                Role::Trigger | Role::Free => self.enable_triggers(),
                Role::Prop => self.enable_props(),
                Role::Platform => self.enable_platforms(),
            }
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
        self.move_platforms = Some(|step| step.move_platforms());
    }

    pub fn enable_props(&mut self) {
        self.enable_instances();
        self.props = Some(PropHooks {
            turn: |step, slot| step.turn_prop(slot),
            bump: |step, pair| step.bump_props(pair),
            pass: |step, pair, ends| step.props_pass(pair, ends),
        });
    }
}
