//! Taking each mover as far toward its desired move as it can go.
//!
//! Movers go one at a time, and those that block each other are obstacles to each other, wherever they
//! then are. So none gets into another, whatever the pushes asked for.

use core::cell::Cell;

use super::context::{Step, Travel};
use super::events::{EventKind, Priority};
use super::paths::Path;
use crate::Handle;
use crate::math::{METRE, Point, Scalar, bits, millimetres};
use crate::movement::{
    Contacts, MAX_SPEED, Motion, MoveFlags, MoveInput, MoveResult, MoveRules, MoveState, PathPoint,
    Scratch, move_shape,
};
use crate::scene::{Blockers, Flags, Forecast, MAX_MOVERS, SceneObstacles};

/// A mover that nothing solid stops makes a longer move than this in one piece, and only the pushes keep
/// it from other movers. In short pieces it could not go so far.
const FARTHEST_BLOCKED: i32 = 256 * METRE;
/// More than a move looks past where it desires to go.
const ROUNDING_REACH: i32 = millimetres(5);

impl<S: Scalar> Step<'_, '_, S> {
    /// Moves whoever is ahead before whoever follows, so that two which go the same way don't slow each
    /// other.
    pub fn move_all(&mut self) {
        let mut unseen = self.scene.sets.actors();
        let mut waiting = heapless::Vec::<u8, MAX_MOVERS, u8>::new();
        loop {
            let follower = waiting.last().map(|&slot| usize::from(slot));
            let next = match follower {
                Some(slot) => {
                    bits(self.travel(slot).near & unseen).find(|&other| self.leads(other, slot))
                }
                None => bits(unseen).next(),
            };
            if let Some(slot) = next {
                unseen &= !(1 << slot);
                waiting.push(slot as u8).ok();
            } else if let Some(slot) = waiting.pop() {
                self.move_mover(slot.into());
            } else {
                return;
            }
        }
    }

    /// Whether the two are going the way that leads from the second to the first.
    fn leads(&self, first: usize, second: usize) -> bool {
        let (a, b) = (self.scene.mover(first), self.scene.mover(second));
        let (offset, sides) =
            (a.state.centre - b.state.centre, a.size.half_height + b.size.half_height);
        let between = Point { y: offset.y - offset.y.min(sides).max(-sides), ..offset };
        between.exact_dot(self.travel(first).desired + self.travel(second).desired) > 0
    }

    fn move_mover(&mut self, slot: usize) {
        let mut result = match self.result_at_rest(slot) {
            Some(result) => result,
            None => self.turn_and_move(slot),
        };
        self.change_footing(slot, &mut result.state);
        if self.travel(slot).crusher != Handle::NULL {
            result.crusher = self.travel(slot).crusher;
            result.state.contacts.flags |= MoveFlags::CRUSHED;
        }
        let Some(mover) = self.scene.movers.get_mut(slot) else { return };
        let Contacts { ground, flags, .. } = mover.state.contacts;
        mover.state = result.state;
        let aabb = mover.aabb();
        if !self.travel(slot).envelope().contains(&aabb) {
            (self.strays, self.scene.resting) = (self.strays | 1 << slot, 0);
        }
        self.report_contacts(slot, ground.owner, flags, &result);
    }

    fn turn_and_move(&mut self, slot: usize) -> MoveResult {
        let (is_idle, is_turning) = (self.is_idle(slot), self.is_turning(slot));
        if let Some(props) = self.hooks.props.as_ref().filter(|_| self.scene.is_prop(slot)) {
            (props.turn)(self, slot);
        }
        let (rules, blockers) = (self.scene.mover(slot).settings.rules(), self.blockers(slot));
        let result = self.try_move(slot, &rules, self.scene.sets.platforms, Some(&blockers));
        self.note_rest(slot, &result, is_idle && !blockers.has_looked_beyond.get(), is_turning);
        result
    }

    /// The other movers that may be in the way of the one in a slot.
    pub fn blockers(&self, slot: usize) -> Blockers {
        let (travel, others) =
            (self.travel(slot), self.scene.sets.actors() & !(1 << (slot % MAX_MOVERS)));
        Blockers {
            near: (travel.near | self.strays) & others,
            envelope: travel.envelope(),
            all: others,
            has_looked_beyond: Cell::new(false),
        }
    }

    /// What would come of a mover's desired move, among some platforms and other movers. Its path is told
    /// to all who want it.
    pub fn try_move(
        &mut self,
        slot: usize,
        rules: &MoveRules,
        platforms: u32,
        blockers: Option<&Blockers>,
    ) -> MoveResult {
        let Travel { desired, carry, .. } = *self.travel(slot);
        self.prepare_neighbours(slot, desired, rules, 0);
        let (scene, memory) = (&*self.scene, &mut *self.memory);
        let obstacles = &SceneObstacles { scene, slot, platforms, blockers };
        let (candidates, region) = (&mut *memory.candidates, &mut *self.region);
        let triggers = self.hooks.triggers.as_ref();
        if self.trace.is_none() && !self.has_passing_pairs && triggers.is_none() {
            let scratch = &mut Scratch { candidates, region, trace: None };
            return move_among(obstacles, rules, desired, scratch);
        }
        let mut path = Path::new(slot, scene.mover(slot).state.centre, carry, desired);
        let follow = &mut |point: PathPoint| {
            if let Some(trace) = &mut self.trace {
                trace(scene.party(slot).handle, (point.centre - scene.lift(slot)).metres());
            }
            if let Some(triggers) = triggers {
                (triggers.sweep)(scene, &mut memory.overlaps, slot, [path.end(), point.centre]);
            }
            path.extend::<S>(point, self.has_passing_pairs.then_some(&mut *self.waypoints));
        };
        move_among(
            obstacles,
            rules,
            desired,
            &mut Scratch { candidates, region, trace: Some(follow) },
        )
    }

    /// Has the cache hold the triangles that a move will look at, and those within `extra` of them.
    pub fn prepare_neighbours(
        &mut self,
        slot: usize,
        desired: Point,
        rules: &MoveRules,
        extra: i32,
    ) {
        if !self.scene.cache.is_on() || !self.scene.mover(slot).has(Flags::COLLIDE_WORLD) {
            return;
        }
        let reach = desired.max_abs() * 3 / 2 + rules.skin + ROUNDING_REACH + extra;
        let needed = self.scene.body_aabb(slot).expanded(Point::splat(reach));
        let stride = if self.scene.mover(slot).is_grounded() { desired.flat() } else { desired };
        let (mask, scene) = (self.scene.mover(slot).settings.mask, &mut *self.scene);
        scene.cache.prepare(
            &scene.levels,
            slot,
            mask,
            &Forecast {
                needed,
                stride,
                depth: if rules.motion == Motion::Walk { rules.snap } else { 0 },
            },
        );
        if self.hooks.queries.is_some() {
            scene.cache.prepare_instances(&scene.instances, slot);
        }
    }

    /// Settles what a mover's ground, or the loss of it, does to its velocities.
    fn change_footing(&self, slot: usize, state: &mut MoveState) {
        let (mover, is_rider) = (self.scene.mover(slot), self.riders >> slot & 1 == 1);
        let ridden = if is_rider { self.velocity_of(self.travel(slot).carry) } else { Point::ZERO };
        if !state.contacts.ground.is_some() {
            if is_rider {
                state.carried = (state.carried + ridden.flat()).clamped(MAX_SPEED);
                state.velocity.y = (state.velocity.y + ridden.y).clamp(-MAX_SPEED, MAX_SPEED);
            }
            return;
        }
        let carried = core::mem::replace(&mut state.carried, Point::ZERO) + ridden.flat();
        match self.scene.mover_slot(state.contacts.ground.owner) {
            // It falls no faster than what it has come down on.
            Ok(lower) => {
                state.velocity.y =
                    state.velocity.y.max(self.scene.mover(lower).state.velocity.y.min(0))
            }
            // Still ground has no friction, so only a walker can stop itself there.
            Err(_) if matches!(mover.settings.motion, Motion::Slide | Motion::Bounce) => {
                state.velocity = (state.velocity + carried).clamped(MAX_SPEED);
            }
            Err(_) => {}
        }
    }

    /// The velocity that makes a move in this step.
    fn velocity_of(&self, offset: Point) -> Point {
        let most = S::scale_raw(MAX_SPEED, self.dt);
        if most == 0 {
            return Point::ZERO;
        }
        offset.clamped(most).metres::<S>().map(|part| part.over(self.dt)).to_point()
    }

    /// Tells of what has changed since the mover had that ground and those flags.
    fn report_contacts(
        &mut self,
        slot: usize,
        ground: Handle,
        flags: MoveFlags,
        result: &MoveResult,
    ) {
        let now = &result.state.contacts;
        let is_new = |flag: MoveFlags| now.flags.contains(flag) && !flags.contains(flag);
        if is_new(MoveFlags::HIT) {
            self.emit(EventKind::HitLevel, Priority::Once, slot, result.hit);
        }
        match (ground != Handle::NULL, now.ground.is_some()) {
            (false, true) => self.emit(EventKind::Landed, Priority::Once, slot, now.ground.owner),
            (true, false) => self.emit(EventKind::LeftGround, Priority::Once, slot, ground),
            _ => {}
        }
        if now.flags.contains(MoveFlags::CRUSHED) {
            let priority =
                if is_new(MoveFlags::CRUSHED) { Priority::Once } else { Priority::Repeat };
            self.emit(EventKind::Crushed, priority, slot, result.crusher);
        }
    }
}

/// Moves the mover that these are the obstacles of.
fn move_among<S: Scalar>(
    obstacles: &SceneObstacles<'_, '_, S>,
    rules: &MoveRules,
    desired: Point,
    scratch: &mut Scratch<'_, S>,
) -> MoveResult {
    let SceneObstacles { scene, slot, .. } = *obstacles;
    let (mover, bounds) = (scene.mover(slot), scene.bounds_for(slot));
    let state = &mover.state;
    if !mover.has(Flags::COLLIDE_WORLD) && !desired.is_within(FARTHEST_BLOCKED) {
        let centre = (state.centre + desired).zip(bounds.min, i32::max).zip(bounds.max, i32::min);
        if let Some(trace) = &mut scratch.trace {
            trace(PathPoint { centre, remaining: Point::ZERO });
        }
        return MoveResult::starting_from(&MoveState {
            centre,
            contacts: Contacts::NONE,
            ..*state
        });
    }
    scene.with_shape(slot, |shape| {
        move_shape(obstacles, &MoveInput { shape, rules, state, desired, bounds }, scratch)
    })
}
