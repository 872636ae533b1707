//! Taking each mover as far toward its desired move as it can go.
//!
//! Movers go one at a time, and those that block each other are obstacles to each other, wherever they
//! then are. So none gets into another, whatever the pushes asked for.

use core::cell::Cell;

use super::context::Step;
use super::events::{EventKind, Priority};
use super::forces::{GroundMotion, change_footing, velocity_of, velocity_of_lower};
use super::paths::Path;
use crate::Handle;
use crate::math::{Point, Scalar, bits, millimetres};
use crate::movement::{
    Contacts, Motion, MoveFlags, MoveResult, MoveRules, MoveState, PathPoint, Scratch,
};
use crate::scene::{Blockers, Flags, Forecast, MAX_MOVERS, SceneObstacles};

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
            (a.state.centre - b.state.centre, a.outline().half_height + b.outline().half_height);
        let between = Point { y: offset.y - offset.y.min(sides).max(-sides), ..offset };
        between.exact_dot(self.desired(first) + self.desired(second)) > 0
    }

    fn move_mover(&mut self, slot: usize) {
        let mut result = match self.result_at_rest(slot) {
            Some(result) => result,
            None => self.turn_and_move(slot),
        };
        let ground_motion = self.ground_motion(slot, &result.state);
        change_footing(
            self.scene,
            self.scene.mover(slot),
            ground_motion.ridden,
            self.dt,
            &mut result.state,
        );
        if self.travel(slot).crusher != Handle::NULL {
            result.crusher = self.travel(slot).crusher;
            result.state.contacts.flags |= MoveFlags::CRUSHED;
        }
        let Some(mover) = self.scene.movers.get_mut(slot) else { return };
        let Contacts { ground, flags, .. } = mover.state.contacts;
        mover.end_move(&result, &ground_motion);
        let aabb = mover.aabb();
        if !self.envelope(slot).contains(&aabb) {
            (self.strays, self.scene.resting) = (self.strays | 1 << slot, 0);
        }
        self.report_contacts(slot, ground.owner, flags, &result);
    }

    fn turn_and_move(&mut self, slot: usize) -> MoveResult {
        let (is_idle, is_turning) = (self.is_idle(slot), self.is_turning(slot));
        if let Some(turn_prop) = self.hooks.turn_prop.filter(|_| self.scene.is_prop(slot)) {
            turn_prop(self, slot);
        }
        let (rules, blockers) = (self.scene.mover(slot).settings.rules(), self.blockers(slot));
        let result = self.try_move(slot, &rules, Handle::NULL, Some(&blockers));
        self.note_rest(slot, &result, is_idle && !blockers.has_looked_beyond.get(), is_turning);
        result
    }

    /// The other movers that may be in the way of the one in a slot.
    pub fn blockers(&self, slot: usize) -> Blockers {
        let (travel, others) =
            (self.travel(slot), self.scene.sets.actors() & !(1 << (slot % MAX_MOVERS)));
        if self.scene.mover(slot).meets_hit_models() {
            // A hit model may reach out of the envelope of the mover that carries it.
            return Blockers::anywhere(others);
        }
        Blockers {
            near: (travel.near | self.strays) & others,
            envelope: self.envelope(slot),
            all: others,
            has_looked_beyond: Cell::new(false),
        }
    }

    /// What would come of a mover's desired move, among some other movers and all that is solid but a
    /// platform that carries it. Its path is told to all who want it.
    pub fn try_move(
        &mut self,
        slot: usize,
        rules: &MoveRules,
        carrier: Handle,
        blockers: Option<&Blockers>,
    ) -> MoveResult {
        let desired = self.travel(slot).desired;
        self.prepare_neighbours(slot, desired, rules, 0);
        let (scene, memory) = (&*self.scene, &mut *self.memory);
        let obstacles = &SceneObstacles { carrier, blockers, ..SceneObstacles::solid(scene, slot) };
        let (candidates, region) = (&mut *memory.candidates, &mut *self.region);
        let triggers = self.hooks.triggers.as_ref();
        if self.trace.is_none() && !self.has_passing_pairs && triggers.is_none() {
            let scratch = &mut Scratch { candidates, region, trace: None };
            return obstacles.try_move(rules, desired, scratch);
        }
        let mover = scene.mover(slot);
        let mut path = Path::new(slot, mover.state.centre, mover.last.carry, desired);
        let follow = &mut |point: PathPoint| {
            if let Some(trace) = &mut self.trace {
                trace(scene.party(slot).handle, (point.centre - scene.lift(mover)).metres());
            }
            if let Some(triggers) = triggers {
                (triggers.sweep)(scene, &mut memory.overlaps, slot, [path.end(), point.centre]);
            }
            path.extend::<S>(point, self.has_passing_pairs.then_some(&mut *self.waypoints));
        };
        obstacles.try_move(rules, desired, &mut Scratch { candidates, region, trace: Some(follow) })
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
        let mover = self.scene.mover(slot);
        // The box that a turned mover searches is larger in the world's frame than in its own.
        let corners = if mover.up.is_y() { 0 } else { mover.size.radius() + desired.max_abs() };
        let reach = desired.max_abs() * 3 / 2 + rules.skin + ROUNDING_REACH + corners + extra;
        let needed = self.scene.body_aabb(slot).expanded(Point::splat(reach));
        let stride =
            mover.in_world::<S>(if mover.is_grounded() { desired.flat() } else { desired });
        let depth = if rules.motion == Motion::Walk { rules.snap } else { 0 };
        self.scene.prepare_lists(slot, &Forecast { needed, stride, depth });
    }

    /// What the ground did in a mover's move, which has left it in a state.
    fn ground_motion(&self, slot: usize, state: &MoveState) -> GroundMotion {
        let (carry, is_rider) = (self.scene.mover(slot).last.carry, self.riders >> slot & 1 == 1);
        let of_platform =
            || Some((self.hooks.platforms.as_ref()?.velocity_of_ground)(self, slot, state));
        GroundMotion {
            ridden: if is_rider { velocity_of::<S>(carry, self.dt) } else { Point::ZERO },
            ground_velocity: velocity_of_lower(self.scene, state)
                .or_else(of_platform)
                .unwrap_or(Point::ZERO),
        }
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
