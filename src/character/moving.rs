//! One move of a character through a scene that it doesn't change, by the rules of the step.

use heapless::Vec;

use super::state::Character;
use crate::math::{METRE, Point, Scalar, Transform};
use crate::movement::{Candidate, Region, Scratch};
use crate::query::Filter;
use crate::scene::{
    Blockers, Flags, LastStep, Mover, NO_SLOT, Scene, SceneObstacles, Settings, ShapeHooks,
    StoredSettings, Targets,
};
use crate::step::carrying_rules;
use crate::step::forces::{
    GroundMotion, accelerated, change_footing, velocity_of, velocity_of_lower,
};
use crate::{Error, Handle};

/// The candidates lie on the stack. A world that has more than the default pays for the most that any can have.
const FEW_CANDIDATES: usize = 10;
const MOST_CANDIDATES: usize = 255;
/// Ground that has gone farther than this since the last move has left the character behind.
const LONGEST_RIDE: i32 = 2000 * METRE;

/// A character as a mover that has no slot, for the length of one call.
pub struct Guest<'s, 'a, S: Scalar> {
    scene: &'s Scene<'a, S>,
    pub mover: Mover,
    targets: Targets,
    blockers: Blockers,
}

impl<'s, 'a, S: Scalar> Guest<'s, 'a, S> {
    pub fn new(
        scene: &'s Scene<'a, S>,
        character: &Character<S>,
        settings: &Settings<S>,
        filter: &Filter,
    ) -> Result<Self, Error> {
        let mut settings = StoredSettings::new(settings)?;
        (settings.mask, settings.ignore) =
            (settings.mask & filter.mask, settings.ignore | filter.ignore);
        let others = if filter.targets.contains(Targets::MOVERS) { scene.sets.actors() } else { 0 };
        let (mover, blockers) = (Mover { settings, ..Mover::EMPTY }, Blockers::anywhere(others));
        let mut guest = Self { scene, mover, targets: filter.targets, blockers };
        guest.mover =
            character.applied_to(&SceneObstacles { blockers: None, ..guest.obstacles() })?;
        Ok(guest)
    }

    pub fn obstacles(&self) -> SceneObstacles<'_, 'a, S> {
        SceneObstacles {
            scene: self.scene,
            hooks: &ShapeHooks::ALL,
            mover: &self.mover,
            slot: NO_SLOT,
            targets: self.targets,
            carrier: Handle::NULL,
            blockers: Some(&self.blockers),
        }
    }

    /// Moves it on by `dt`, from ground that was at a place. `candidates` is how many the world has room for,
    /// since that decides the last bits of a move.
    pub fn advance(&mut self, ground: Option<Transform>, candidates: usize, dt: S::Unit) {
        self.mover.last = LastStep::NONE;
        let run = &mut |scratch: &mut Scratch<'_, S>| {
            let ridden = ground.as_ref().and_then(|was| self.ride(was, scratch));
            self.walk_on(ridden.map_or(Point::ZERO, |it| velocity_of::<S>(it, dt)), dt, scratch);
        };
        if candidates <= FEW_CANDIDATES {
            with_scratch::<S, FEW_CANDIDATES>(candidates, run);
        } else {
            with_scratch::<S, MOST_CANDIDATES>(candidates, run);
        }
    }

    /// Takes it as far as its ground has gone since that was somewhere else, and gives the move.
    fn ride(&mut self, was: &Transform, scratch: &mut Scratch<'_, S>) -> Option<Point> {
        let (scene, mover) = (self.scene, &self.mover);
        let carrier = mover.state.contacts.ground.owner;
        let ground =
            scene.instance_of(carrier).filter(|it| it.is_solid() && scene.is_enabled(it))?;
        let (now, place) = (scene.transform(ground), mover.state.centre - scene.lift(mover));
        let is_near =
            [now.position, place].iter().all(|&it| (it - was.position).is_within(LONGEST_RIDE));
        (now != *was && is_near && mover.has(Flags::COLLIDE_WORLD)).then_some(())?;
        let desired = mover.in_frame::<S>(was.carries::<S>(&now, place));
        let others = SceneObstacles { carrier, blockers: None, ..self.obstacles() };
        let result = others.try_move(&carrying_rules(&mover.settings.rules()), desired, scratch);
        Some(self.mover.ride_to(result.state.centre))
    }

    /// Makes its own move, after its ground has carried it at a velocity.
    fn walk_on(&mut self, ridden: Point, dt: S::Unit, scratch: &mut Scratch<'_, S>) {
        let (scene, ground) = (self.scene, self.mover.state.contacts.ground.owner);
        let desired = self.mover.begin_move::<S>(accelerated(scene, &self.mover, dt), dt);
        let mut result = self.obstacles().try_move(&self.mover.settings.rules(), desired, scratch);
        let of_platform =
            if result.state.contacts.ground.owner == ground { ridden } else { Point::ZERO };
        let ground_velocity = velocity_of_lower(scene, &result.state).unwrap_or(of_platform);
        change_footing(scene, &self.mover, ridden, dt, &mut result.state);
        self.mover.end_move(&result, &GroundMotion { ridden, ground_velocity });
    }
}

#[inline(never)] // Keeps the larger array off the stack of a move that needs only the smaller.
fn with_scratch<S: Scalar, const ROOM: usize>(
    count: usize,
    run: &mut dyn FnMut(&mut Scratch<'_, S>),
) {
    let mut candidates = Vec::<Candidate<S>, ROOM>::new();
    candidates.resize(count, Candidate::EMPTY).ok();
    run(&mut Scratch { candidates: &mut candidates, region: &mut Region::new(), trace: None });
}
