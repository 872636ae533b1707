//! Skipping the moves of movers that are at rest.
//!
//! A move is a pure function. If it changed nothing, it will change nothing again while its input, and all
//! that it looked at, stay the same. So skipping it changes no bit.

use super::bumps::PUSH_REACH;
use super::context::Step;
use super::forces::{is_braked, lower_mover};
use crate::math::{Point, Scalar, bits};
use crate::movement::{MoveResult, MoveState};

impl<S: Scalar> Step<'_, '_, S> {
    /// What a mover's move would give, if it is known to be at rest.
    pub fn result_at_rest(&self, slot: usize) -> Option<MoveResult> {
        let is_resting = self.scene.resting >> slot & 1 == 1 && self.is_idle(slot);
        is_resting.then(|| self.unchanged(slot))
    }

    /// Whether nothing acts on a mover but one step's gravity.
    pub fn is_idle(&self, slot: usize) -> bool {
        let mover = self.scene.mover(slot);
        let MoveState { velocity, carried, .. } = mover.state;
        if velocity.flat() != Point::ZERO || carried != Point::ZERO {
            return false;
        }
        // Friction that holds a mover leaves it not even that.
        let is_held = is_braked(mover) && lower_mover(self.scene, &mover.state).is_none();
        velocity.y == if is_held { 0 } else { -S::scale_raw(mover.settings.gravity, self.dt) }
            && self.travel(slot).desired == velocity.scaled::<S>(self.dt)
            && !self.is_turning(slot)
    }

    pub fn is_turning(&self, slot: usize) -> bool {
        self.scene.is_prop(slot)
            && self.scene.attached(slot).is_some_and(|it| it.rotation != it.goal_rotation())
    }

    /// Notes whether a mover has come to rest, or has disturbed those near it. `may_rest` says that it was
    /// idle, and looked at nothing outside its envelope.
    pub fn note_rest(
        &mut self,
        slot: usize,
        result: &MoveResult,
        may_rest: bool,
        has_turned: bool,
    ) {
        if self.scene.resting == 0 && !may_rest {
            return;
        }
        let (state, near) = (&self.scene.mover(slot).state, self.travel(slot).near);
        let has_moved = has_turned || result.state.centre != state.centre;
        let rests = may_rest && *result == self.unchanged(slot);
        let woken = 1 << slot | if has_moved { near } else { 0 };
        self.scene.resting = self.scene.resting & !woken | u32::from(rests) << slot;
    }

    /// Wakes the movers whose envelopes come within `reach` of a place.
    pub fn wake_around(&mut self, centre: Point, reach: i32) {
        for other in bits(self.scene.resting) {
            let sleeper = self.scene.mover(other);
            if (sleeper.state.centre - centre)
                .flat()
                .is_within(reach + sleeper.outline().radius() + 2 * PUSH_REACH)
            {
                self.scene.resting &= !(1 << other);
            }
        }
    }

    /// The result of a move that leaves a mover as it was. Solid ground takes away its fall.
    fn unchanged(&self, slot: usize) -> MoveResult {
        let state = self.scene.mover(slot).state;
        let is_held = state.contacts.ground.is_some() && lower_mover(self.scene, &state).is_none();
        let velocity = if is_held { Point::ZERO } else { state.velocity };
        MoveResult::starting_from(&MoveState { velocity, ..state })
    }
}
