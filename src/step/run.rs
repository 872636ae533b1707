//! The outline of a step.

use super::context::{Hooks, Step, StepMemory, Trace, Travel};
use super::forces::accelerated;
use super::paths::Waypoints;
use crate::Error;
use crate::math::{Scalar, bits};
use crate::movement::Region;
use crate::scene::checks::checked_dt;
use crate::scene::{Flags, LastStep, Scene};

/// Moves everything in a scene on by `dt` seconds.
pub fn step<'s, 'a, S: Scalar>(
    scene: &'s mut Scene<'a, S>,
    memory: &'s mut StepMemory<'a, S>,
    hooks: &'s Hooks<S>,
    dt: S,
    trace: Option<&'s mut Trace<'s, S>>,
) -> Result<(), Error> {
    let dt = checked_dt(dt)?;
    if core::mem::replace(&mut memory.last_dt, dt) != dt {
        scene.resting = 0;
    }
    let (waypoints, region) = (&mut Waypoints::new(), &mut Region::new());
    let step = &mut Step {
        scene,
        memory,
        hooks,
        dt,
        trace: trace.map(|trace| trace as _),
        riders: 0,
        strays: 0,
        has_passing_pairs: false,
        waypoints,
        region,
    };
    step.begin();
    if let Some(platforms) = &hooks.platforms {
        (platforms.move_all)(step);
    }
    if let Some(move_instances) = hooks.move_instances {
        move_instances(step);
    }
    step.find_desired_moves();
    step.push_movers_apart();
    // After the pushes, so that none can leave a mover inside the level or inside another.
    step.move_all();
    step.report_touches();
    if let Some(triggers) = &hooks.triggers {
        (triggers.report)(step);
    }
    Ok(())
}

impl<S: Scalar> Step<'_, '_, S> {
    fn begin(&mut self) {
        self.memory.events.clear();
        self.end_touches_of_removed();
        let (mut blocked_by_all, mut kinds) = (Flags::all(), Flags::empty());
        for slot in bits(self.scene.sets.actors()) {
            let mover = self.scene.mover(slot);
            if mover.has(Flags::COLLIDE_ACTORS) {
                blocked_by_all &= mover.settings.flags();
                kinds |= mover.blocked_by();
            }
            self.change_travel(slot, |travel| *travel = Travel::EMPTY);
        }
        for slot in bits(self.scene.sets.live) {
            if let Some(mover) = self.scene.movers.get_mut(slot) {
                mover.last = LastStep::NONE;
            }
        }
        self.has_passing_pairs = !blocked_by_all.contains(kinds);
    }

    fn find_desired_moves(&mut self) {
        for slot in bits(self.scene.sets.actors()) {
            let velocity = accelerated(self.scene, self.scene.mover(slot), self.dt);
            let Some(mover) = self.scene.movers.get_mut(slot) else { continue };
            let desired = mover.begin_move::<S>(velocity, self.dt);
            self.change_travel(slot, |travel| travel.desired = desired);
        }
    }
}
