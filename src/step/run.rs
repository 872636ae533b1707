//! The outline of a step.

use super::context::{Hooks, Step, StepMemory, Trace, Travel};
use super::paths::Waypoints;
use crate::Error;
use crate::math::{METRE, Scalar, bits};
use crate::movement::{MAX_SPEED, Region};
use crate::scene::checks::ranged;
use crate::scene::{Flags, Scene};

/// Moves everything in a scene on by `dt` seconds.
pub fn step<'s, 'a, S: Scalar>(
    scene: &'s mut Scene<'a, S>,
    memory: &'s mut StepMemory<'a, S>,
    hooks: &'s Hooks<S>,
    dt: S,
    trace: Option<&'s mut Trace<'s, S>>,
) -> Result<(), Error> {
    // A time too short to move anything could be subnormal, which processors treat differently.
    let dt = if ranged(dt, 0, METRE)? == 0 { S::ZERO } else { dt }.to_unit();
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
    if let Some(move_platforms) = hooks.move_platforms {
        move_platforms(step);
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
            let start = mover.state.centre;
            self.change_travel(slot, |travel| *travel = Travel { start, ..Travel::EMPTY });
        }
        self.has_passing_pairs = !blocked_by_all.contains(kinds);
    }

    fn find_desired_moves(&mut self) {
        for slot in bits(self.scene.sets.actors()) {
            let Some(mover) = self.scene.movers.get_mut(slot) else { continue };
            let state = &mut mover.state;
            let fall = S::scale_raw(mover.settings.gravity, self.dt);
            state.velocity.y = (state.velocity.y - fall).clamp(-MAX_SPEED, MAX_SPEED);
            let desired = (state.velocity + state.carried).scaled::<S>(self.dt);
            self.change_travel(slot, |travel| travel.desired = desired);
        }
    }
}
