//! One round: a world is filled, played for a while, and judged after every step.

use std::collections::BTreeMap;

use jostle::Memory;

use super::Tally;
use super::actor::{Actor, KINDS, UPRIGHT_KINDS};
use super::findings::Start;
use super::fixtures::Fixtures;
use super::levels::Arena;
use super::planted::Plant;
use super::platform::Platform;
use super::refusals::make_bad_calls;
use super::rules::{Before, Move};
use super::verdict::Figure;
use crate::support::*;

const STEPS: usize = 300;
/// A mover this far from the middle of play has left the level, and is put back.
const ASTRAY: f64 = 40.0;
/// The tries at finding a clear place for a mover.
const TRIES: usize = 20;

/// How the movers of a round behave.
#[derive(Clone, Copy, PartialEq)]
pub enum Crowd {
    /// They have any size and settings, and do anything.
    Wild,
    /// They have the default settings, and change course a little in every step.
    Steering,
    /// They have the default settings, and all walk one way until a corner stops them.
    Cornered,
    /// They keep to what they were first told.
    Steady,
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub crowd: Crowd,
    /// A round with props also has a platform that shoves everyone.
    pub has_props: bool,
    /// Whether it has solid instances, posed models and one-way sheets.
    pub is_furnished: bool,
    pub plant: Option<Plant>,
}

/// The first fault against each rule.
pub type Faults = BTreeMap<usize, String>;

struct Round<'a, S: Scalar> {
    plan: Plan,
    fixtures: Fixtures<'a>,
    world: World<'a, S>,
    dice: Dice,
    /// The middle of play, and how far from it movers are placed.
    focus: DVec3,
    spread: f64,
    /// In order of slot. The platform, if there is one, comes after them.
    actors: Vec<Actor<S>>,
    platform: Option<Platform>,
    faults: Faults,
}

/// Plays a round, to its end or until a mover is inside something.
pub fn play<S: Scalar>(
    math: &'static str,
    arena: &Arena,
    plan: Plan,
    mut dice: Dice,
    tally: &mut Tally,
) -> Faults {
    let sheets;
    // There is room for every bump, since the oracle needs to know who was pushed.
    let mut memory = Box::new(Memory::<S, 1024, 32, 10, 8>::new());
    let mut world = World::new(&mut *memory);
    let level = world.attach(Level::load_trusted(&arena.blob).unwrap(), 0).unwrap();
    let corner = DVec3::from(dice.pick(&arena.triangles)[0]);
    let focus = if arena.kind == "corpus" && dice.one_in(2) { corner } else { arena.start };
    let spread = dice.scale(2.0, 12.0);
    let dt = 1.0 / dice.pick(&[60.0, 60.0, 60.0, 30.0, 20.0, 144.0]);
    let is_uneven = plan.crowd == Crowd::Wild && dice.one_in(8);
    let (fixtures, actors, faults) = (Fixtures::new(arena, level), Vec::new(), Faults::new());
    let mut round =
        Round { plan, fixtures, world, dice, focus, spread, actors, platform: None, faults };
    if plan.is_furnished {
        round.furnish();
    }
    if !round.fixtures.sheets.is_empty() && plan.plant != Some(Plant::NoSheets) {
        sheets = round.fixtures.bake_sheets(plan.plant != Some(Plant::TwoSidedSheets));
        attach(&mut round.world, &sheets);
    }
    round.fill();
    for step in 1..=STEPS {
        let dt = if is_uneven { round.dice.scale(1e-4, 0.2) } else { dt };
        round.step(step, S::from_f64(dt));
        if round.faults.contains_key(&1) {
            break;
        }
    }
    let crowd = ["wild", "steering", "cornered"][plan.crowd as usize];
    let furniture = if plan.is_furnished { "furnished" } else { "bare" };
    for actor in &round.actors {
        tally.add([KINDS[actor.kind], math, arena.kind, crowd, furniture], &actor.count);
    }
    round.faults
}

/// Plays some given movers through given steps.
pub fn replay<S: Scalar>(arena: &Arena, starts: &[Start], dts: &[f64]) -> Faults {
    let mut memory = Box::new(Memory::<S, 1024>::new());
    let mut world = World::new(&mut *memory);
    let level = world.attach(Level::load_trusted(&arena.blob).unwrap(), 0).unwrap();
    let mut actors: Vec<Actor<S>> = starts.iter().map(Start::actor).collect();
    for (actor, start) in actors.iter_mut().zip(starts) {
        actor.add(&mut world, start.position.into()).unwrap();
    }
    // In a step that is too short for a fall, those that touch the ground find it.
    world.step(S::from_f64(1e-4)).unwrap();
    for (actor, start) in actors.iter_mut().zip(starts) {
        world.set_velocity(actor.handle, vec3(start.velocity)).unwrap();
        world.set_carried_velocity(actor.handle, vec3(start.carried)).unwrap();
        actor.path.push(world.at(actor.handle));
    }
    let mut round = Round {
        plan: Plan { crowd: Crowd::Steady, has_props: false, is_furnished: false, plant: None },
        fixtures: Fixtures::new(arena, level),
        world,
        dice: Dice(0),
        focus: actors[0].path[0],
        spread: 1.0,
        actors,
        platform: None,
        faults: Faults::new(),
    };
    for (step, &dt) in (1..).zip(dts) {
        round.step(step, S::from_f64(dt));
    }
    round.faults
}

impl<S: Scalar> Round<'_, S> {
    fn furnish(&mut self) {
        for _ in 0..14 {
            let at = self.somewhere();
            self.fixtures.add_instance(&mut self.world, &mut self.dice, at);
        }
        for _ in 0..3 {
            let at = self.somewhere() + DVec3::Y * self.dice.roll(0.0, 1.5);
            self.fixtures.add_sheet(&mut self.dice, at);
        }
    }

    fn fill(&mut self) {
        let Plan { has_props, crowd, .. } = self.plan;
        for index in 0..if has_props { 16 } else { 32 } {
            let kind = index % if has_props && index < 12 { KINDS.len() } else { UPRIGHT_KINDS };
            let mut actor = Actor::new(&mut self.dice, kind, self.fixtures.arena.radius, crowd);
            if let Some(at) = self.clear_place(&actor.figure) {
                actor.add(&mut self.world, at).unwrap();
                actor.path.push(self.world.at(actor.handle));
                self.actors.push(actor);
            }
        }
        if has_props {
            let at = self.somewhere();
            self.platform = Platform::add(&mut self.world, &mut self.dice, at);
        }
    }

    /// Near the middle of play, and mostly just over a surface.
    fn somewhere(&mut self) -> DVec3 {
        let aloft = self.focus + self.dice.within(self.spread).with_y(self.dice.roll(0.0, 4.0));
        let ground = self.fixtures.arena.soup.ray(aloft.into(), [0.0, -1.0, 0.0], 10.0);
        let place = ground
            .map_or(aloft, |hit| DVec3::Y * self.dice.scale(0.003, 3.0) + DVec3::from(hit.point));
        place.clamp(DVec3::splat(-15_998.0), DVec3::splat(15_998.0))
    }

    fn clear_place(&mut self, figure: &Figure) -> Option<DVec3> {
        (0..TRIES).find_map(|_| {
            Some(plain(vec3::<S>(self.somewhere())))
                .filter(|&at| self.fixtures.has_room(figure, at))
        })
    }

    fn step(&mut self, step: usize, dt: S) {
        if let Some(mut platform) = self.platform.take() {
            let goal = self.somewhere();
            platform.drive(&mut self.world, &mut self.dice, goal, dt.to_f64());
            self.platform = Some(platform);
        }
        if let Some(actor) = self.actors.first().filter(|_| step.is_multiple_of(100)) {
            make_bad_calls(
                &mut self.world,
                actor.handle,
                self.fixtures.instances.first().map(|it| it.handle),
            );
        }
        if self.plan.is_furnished && step % 60 == 1 {
            self.fixtures.pose(&mut self.world, &mut self.dice);
            self.actors.iter_mut().for_each(|actor| actor.held.clear());
        }
        for slot in 0..self.actors.len() {
            if self.actors[slot].path[0].distance_squared(self.focus) > ASTRAY * ASTRAY {
                self.put_back(slot);
            }
            self.actors[slot].steer(&mut self.world, &mut self.dice, self.focus);
        }
        let before = |actor: &Actor<S>| Before {
            state: self.world.mover(actor.handle).unwrap(),
            figure: actor.figure.clone(),
        };
        let before: Vec<_> = self.actors.iter().map(before).collect();
        let deck = self.platform.as_ref().map(|it| it.at(&self.world));
        if let Some(plant) = self.plan.plant {
            plant.change_world(&mut self.world, &self.fixtures, step);
        }
        let mut trace = |mover: Handle, at| {
            if let Some(actor) = self.actors.get_mut(mover.mover_bit().ilog2() as usize) {
                actor.path.push(plain(at));
            }
        };
        self.world.step_traced(dt, &mut trace).unwrap();
        self.judge(step, dt.to_f64(), &before, deck);
    }

    /// Judges the paths that the movers have just taken, and starts their next. `deck` is where the
    /// platform was before.
    fn judge(&mut self, step: usize, dt: f64, before: &[Before<S>], deck: Option<DVec3>) {
        let world = &self.world;
        let turned: Vec<_> = self.actors.iter_mut().map(|actor| actor.follow(world)).collect();
        let figure = self.platform.as_ref().map(|it| (it, it.figure(world)));
        let platform = figure.as_ref().map(|(it, figure)| (it.handle, figure, it.at(world)));
        world.events().for_each(|event| _ = world.event_contact(&event).unwrap());
        let bumps = world.events().filter(|event| event.kind == EventKind::Bump);
        let bumped = bumps.fold(0, |set, it| set | it.mover.mover_bit() | it.other.mover_bit());
        let mut moves = Vec::new();
        for ((actor, before), has_turned) in self.actors.iter().zip(before).zip(turned) {
            let mut after = world.mover(actor.handle).unwrap();
            self.plan.plant.inspect(|plant| plant.change_report(&before.state, &mut after));
            // One that stands on another mover may be riding through it.
            let is_on_mover = before.state.ground.is_some_and(|it| {
                it.handle.mover_bit() != 0 || Some(it.handle) == platform.map(|it| it.0)
            });
            let is_near_platform = platform.zip(deck).is_some_and(|((_, figure, at), from)| {
                let reach = figure.radius + actor.figure.radius + at.distance(from) + 0.25;
                is_on_mover || actor.path[0].distance(at) < reach
            });
            let (fixtures, was_bumped) = (&self.fixtures, bumped & actor.handle.mover_bit() != 0);
            moves.push(Move {
                fixtures,
                actor,
                before,
                after,
                dt,
                length: actor.path.array_windows().map(|[from, to]| from.distance(*to)).sum(),
                has_turned,
                was_bumped,
                is_near_platform,
                platform: platform.map(|it| it.0),
            });
        }
        let mut outcomes = Vec::new();
        for (index, each) in moves.iter().enumerate() {
            let mut verdicts = each.judge(&moves, platform);
            if (step + index).is_multiple_of(8) && self.plan.plant.is_none() {
                let throw = self.dice.direction() * self.dice.scale(1.0, 1000.0);
                verdicts.extend([
                    each.has_true_details(world),
                    each.has_a_twin_that_stays_out(world, throw),
                ]);
            }
            for (rule, fault) in verdicts.into_iter().filter_map(Result::err) {
                let Actor { handle, kind, figure, settings, path, .. } = each.actor;
                self.faults.entry(rule).or_insert_with(|| {
                    format!(
                        "in step {step} of {dt} s, the {} {handle:?} {fault}\n  {figure:?}\n  \
                     {settings:?}\n  before: {:?}\n  after: {:?}\n  its path: {path:?}",
                        KINDS[*kind], each.before.state, each.after
                    )
                });
            }
            let contacts = [each.after.ground, each.after.wall, each.after.ceiling];
            let is_held = each.is_walker()
                && !(each.was_bumped || each.is_near_platform || each.has_turned)
                && contacts.iter().flatten().all(|it| each.is_still(it.handle));
            outcomes.push((is_held, contacts.iter().any(Option::is_some), each.length));
        }
        for (actor, (is_held, is_touching, length)) in self.actors.iter_mut().zip(outcomes) {
            actor.count.steps += 1;
            actor.count.touching += u64::from(is_touching);
            actor.count.pieces += actor.path.len() as u64 - 1;
            actor.count.metres += length;
            actor.path = vec![world.at(actor.handle)];
            if !is_held {
                actor.held.clear();
            }
        }
    }

    fn put_back(&mut self, slot: usize) {
        let Some(at) = self.clear_place(&self.actors[slot].figure.clone()) else { return };
        let actor = &mut self.actors[slot];
        self.world.teleport(actor.handle, vec3(at)).unwrap();
        self.world.set_velocity(actor.handle, Vec3::default()).unwrap();
        actor.path[0] = self.world.at(actor.handle);
        actor.held.clear();
    }
}
