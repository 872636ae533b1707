//! One round: a world is filled, played for a while, and judged after every step.

use jostle::Memory;

use super::Tally;
use super::actor::{Actor, KINDS, UPRIGHT_KINDS};
use super::levels::Arena;
use super::verdict::Figure;
use crate::support::*;

const STEPS: usize = 300;
/// A mover this far from the middle of play has left the level, and is put back.
const ASTRAY: f64 = 40.0;
/// The tries at finding a clear place for a mover.
const TRIES: usize = 20;

struct Round<'a, S: Scalar> {
    arena: &'a Arena,
    world: World<'a, S>,
    dice: Dice,
    /// The middle of play, and how far from it movers are placed.
    focus: DVec3,
    spread: f64,
    /// In order of slot. The platform, if there is one, comes after them.
    actors: Vec<Actor<S>>,
    platform: Option<Handle>,
}

/// Plays a round, and gives its first fault. One with props also has a platform that shoves them all.
pub fn play<S: Scalar>(
    math: &'static str,
    arena: &Arena,
    has_props: bool,
    mut dice: Dice,
    tally: &mut Tally,
) -> Result<(), String> {
    let mut memory = Memory::<S>::new();
    let mut world = World::new(&mut memory);
    world.attach(Level::load_trusted(&arena.blob).unwrap(), 0).unwrap();
    let corner = DVec3::from(dice.pick(&arena.triangles)[0]);
    let focus = if arena.kind == "corpus" && dice.one_in(2) { corner } else { arena.start };
    let (spread, dt) = (dice.scale(2.0, 12.0), dice.pick(&[DT, DT, DT, 2.0 * DT, DT / 4.0]));
    let is_uneven = dice.one_in(8);
    let mut round = Round { arena, world, dice, focus, spread, actors: Vec::new(), platform: None };
    round.fill(has_props);
    let result = (1..=STEPS).try_for_each(|step| {
        let dt = if is_uneven { round.dice.scale(1e-4, 0.2) } else { dt };
        round.step(dt).map_err(|fault| format!("in {math}, step {step} of {dt} s: {fault}"))
    });
    for actor in &round.actors {
        tally.add([KINDS[actor.kind], math, arena.kind], &actor.count);
    }
    result
}

impl<S: Scalar> Round<'_, S> {
    fn fill(&mut self, has_props: bool) {
        for index in 0..if has_props { 16 } else { 32 } {
            let kind = index % if has_props && index < 12 { KINDS.len() } else { UPRIGHT_KINDS };
            let mut actor = Actor::new(&mut self.dice, kind, self.arena.radius);
            if let Some(at) = self.clear_place(&actor.figure) {
                actor.add(&mut self.world, at).unwrap();
                actor.path.push(self.world.at(actor.handle));
                self.actors.push(actor);
            }
        }
        if has_props {
            let half = DVec3::ZERO.map(|_| self.dice.scale(0.1, 3.0));
            let def = PropDef::new(Body::Box { half: vec3(half) }, vec3(self.somewhere()));
            self.platform = self.world.add_platform(&def).ok();
        }
    }

    /// Near the middle of play, and mostly just over a surface.
    fn somewhere(&mut self) -> DVec3 {
        let aloft = self.focus + self.dice.within(self.spread).with_y(self.dice.roll(0.0, 4.0));
        let ground = self.arena.soup.ray(aloft.into(), [0.0, -1.0, 0.0], 10.0);
        let place = ground
            .map_or(aloft, |hit| DVec3::Y * self.dice.scale(0.003, 3.0) + DVec3::from(hit.point));
        place.clamp(DVec3::splat(-15_998.0), DVec3::splat(15_998.0))
    }

    fn clear_place(&mut self, figure: &Figure) -> Option<DVec3> {
        let soup = &self.arena.soup;
        (0..TRIES).map(|_| plain(vec3::<S>(self.somewhere()))).find(|&at| figure.is_clear(soup, at))
    }

    fn step(&mut self, dt: f64) -> Result<(), String> {
        self.drive_platform();
        for slot in 0..self.actors.len() {
            if self.actors[slot].path[0].distance_squared(self.focus) > ASTRAY * ASTRAY {
                self.put_back(slot);
            }
            self.actors[slot].steer(&mut self.world, &mut self.dice, self.focus);
        }
        let mut trace = |mover: Handle, at| {
            if let Some(actor) = self.actors.get_mut(mover.mover_bit().ilog2() as usize) {
                actor.path.push(plain(at));
            }
        };
        self.world.step_traced(S::from_f64(dt), &mut trace).unwrap();
        self.actors.iter_mut().try_for_each(|actor| judge(actor, &self.world, self.arena))
    }

    fn drive_platform(&mut self) {
        let Some(platform) = self.platform.filter(|_| self.dice.one_in(20)) else { return };
        let velocity = (self.somewhere() - self.world.at(platform)) * self.dice.scale(0.1, 3.0);
        self.world.set_velocity(platform, vec3(velocity.clamp_length_max(100.0))).unwrap();
        if self.dice.one_in(4) {
            self.world.set_rotation(platform, quat(self.dice.turn())).unwrap();
        }
    }

    fn put_back(&mut self, slot: usize) {
        let Some(at) = self.clear_place(&self.actors[slot].figure.clone()) else { return };
        let actor = &mut self.actors[slot];
        self.world.teleport(actor.handle, vec3(at)).unwrap();
        self.world.set_velocity(actor.handle, Vec3::default()).unwrap();
        actor.path[0] = self.world.at(actor.handle);
    }
}

/// Judges the path that a mover has just taken, and starts its next.
fn judge<S: Scalar>(
    actor: &mut Actor<S>,
    world: &World<'_, S>,
    arena: &Arena,
) -> Result<(), String> {
    let (state, soup) = (world.mover(actor.handle).unwrap(), &arena.soup);
    let (end, path) = (plain(state.position), &actor.path);
    let has_turned = actor.kind >= UPRIGHT_KINDS && world.turn(actor.handle) != actor.turn;
    let crossing = if has_turned {
        actor.turn = world.turn(actor.handle);
        actor.figure = Figure::turned(&actor.lumps, actor.turn);
        actor.core.crossing(soup, path).or_else(|| actor.figure.crossing(soup, &[end; 2]))
    } else if path.len() > 1 {
        actor.figure.crossing(soup, path)
    } else {
        actor.figure.crossing(soup, &[end; 2])
    };
    let fault = match crossing {
        Some(([from, to], triangle)) => Some(format!(
            "meets triangle {triangle}, {:?}, between {from} and {to}, where it is {} and {} m deep",
            arena.triangles[triangle],
            actor.figure.depth(soup, from),
            actor.figure.depth(soup, to),
        )),
        None => (path.last() != Some(&end)).then(|| "does not end where its trace does".into()),
    };
    if let Some(fault) = fault {
        let Actor { handle, kind, figure, turn, settings, .. } = actor;
        return Err(format!(
            "the {} {handle:?} {fault}\n  {figure:?}, turned by {turn}\n  {settings:?}\n  \
             {state:?}\n  its path: {path:?}",
            KINDS[*kind]
        ));
    }
    actor.count.steps += 1;
    actor.count.touching += u64::from(state.ground.or(state.wall).or(state.ceiling).is_some());
    actor.count.pieces += path.len() as u64 - 1;
    actor.count.metres += path.array_windows().map(|[from, to]| from.distance(*to)).sum::<f64>();
    actor.path.clear();
    actor.path.push(end);
    Ok(())
}
