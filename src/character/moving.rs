//! One move of a character through a scene that it doesn't change, by the rules of the step.

use heapless::Vec;

use super::state::Character;
use crate::math::{METRE, Point, Scalar, Transform};
use crate::movement::{Candidate, Region, Scratch};
use crate::query::Filter;
use crate::scene::{
    Blockers, Flags, LastStep, Mover, MoverState, NO_SLOT, Scene, SceneObstacles, Settings,
    ShapeHooks, StoredSettings, Targets,
};
use crate::step::carrying_rules;
use crate::step::forces::{Footing, accelerated, change_footing, velocity_of, velocity_of_lower};
use crate::{Error, Handle};

/// The candidates lie on the stack. A world that has more than the default pays for the most that any can have.
const FEW_CANDIDATES: usize = 10;
const MOST_CANDIDATES: usize = 255;
/// Ground that has gone farther than this since the last move has left the character behind.
const LONGEST_RIDE: i32 = 2000 * METRE;

/// Gives `with` the obstacles of a character, which hold it as a mover.
pub fn with_obstacles<S: Scalar, R>(
    scene: &Scene<'_, S>,
    character: &Character<S>,
    settings: &Settings<S>,
    filter: &Filter,
    with: impl FnOnce(&SceneObstacles<'_, '_, S>) -> R,
) -> Result<R, Error> {
    let mut settings = StoredSettings::new(settings)?;
    (settings.mask, settings.ignore) =
        (settings.mask & filter.mask, settings.ignore | filter.ignore);
    let others = if filter.targets.contains(Targets::MOVERS) { scene.sets.actors() } else { 0 };
    let obstacles = SceneObstacles {
        scene,
        hooks: &ShapeHooks::ALL,
        mover: &Mover { settings, ..Mover::EMPTY },
        slot: NO_SLOT,
        targets: filter.targets,
        carrier: Handle::NULL,
        blockers: None,
    };
    let (mover, blockers) = (&character.applied_to(&obstacles)?, Some(&Blockers::anywhere(others)));
    Ok(with(&SceneObstacles { mover, blockers, ..obstacles }))
}

/// Moves the character that some obstacles are for, and gives what it then is. `candidates` is how many
/// the world has room for, since that decides the last bits of a move.
pub fn move_character<S: Scalar>(
    obstacles: &SceneObstacles<'_, '_, S>,
    character: &Character<S>,
    candidates: usize,
    dt: S::Unit,
) -> (Character<S>, MoverState<S>) {
    let mut mover = Mover { last: LastStep::NONE, ..*obstacles.mover };
    let run = &mut |scratch: &mut Scratch<'_, S>| {
        let ridden = character.ground().and_then(|was| ride(obstacles, &mut mover, &was, scratch));
        walk_on(
            obstacles,
            &mut mover,
            ridden.map_or(Point::ZERO, |it| velocity_of::<S>(it, dt)),
            dt,
            scratch,
        );
    };
    if candidates <= FEW_CANDIDATES {
        with_scratch::<S, FEW_CANDIDATES>(candidates, run);
    } else {
        with_scratch::<S, MOST_CANDIDATES>(candidates, run);
    }
    (Character::of(obstacles.scene, &mover), obstacles.scene.mover_state(&mover))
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

/// Takes a mover as far as its ground has gone since that was somewhere else, and gives the move.
fn ride<S: Scalar>(
    obstacles: &SceneObstacles<'_, '_, S>,
    mover: &mut Mover,
    was: &Transform,
    scratch: &mut Scratch<'_, S>,
) -> Option<Point> {
    let (scene, carrier) = (obstacles.scene, mover.state.contacts.ground.owner);
    let ground = scene.instance_of(carrier).filter(|it| it.is_solid() && scene.is_enabled(it))?;
    let (now, place) = (scene.transform(ground), mover.state.centre - scene.lift(mover));
    let is_near =
        [now.position, place].iter().all(|&it| (it - was.position).is_within(LONGEST_RIDE));
    (now != *was && is_near && mover.has(Flags::COLLIDE_WORLD)).then_some(())?;
    let desired = mover.to_local::<S>(was.carries::<S>(&now, place));
    let others = SceneObstacles { mover, carrier, blockers: None, ..*obstacles };
    let result = others.try_move(&carrying_rules(&mover.settings.rules()), desired, scratch);
    Some(mover.ride_to(result.state.centre))
}

/// Makes a mover's own move, after its ground has carried it at a velocity.
fn walk_on<S: Scalar>(
    obstacles: &SceneObstacles<'_, '_, S>,
    mover: &mut Mover,
    ridden: Point,
    dt: S::Unit,
    scratch: &mut Scratch<'_, S>,
) {
    let (scene, ground) = (obstacles.scene, mover.state.contacts.ground.owner);
    let desired = mover.begin_move::<S>(accelerated(scene, mover, dt), dt);
    let mut result =
        SceneObstacles { mover, ..*obstacles }.try_move(&mover.settings.rules(), desired, scratch);
    let of_platform =
        if result.state.contacts.ground.owner == ground { ridden } else { Point::ZERO };
    let ground_velocity = velocity_of_lower(scene, &result.state).unwrap_or(of_platform);
    change_footing(scene, mover, ridden, dt, &mut result.state);
    mover.end_move(&result, &Footing { ridden, ground_velocity });
}
