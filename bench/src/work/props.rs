//! A crowd of turning props among static instances, with each stage switched off in turn.

use anyhow::{Result, bail};
use fastrand::Rng;
use glam::{DQuat, DVec3, Vec3Swizzles};
use jostle::model::{Counters, Form};
use jostle::{
    Body, Filter, Flags, Handle, InstanceDef, MAX_MOVERS, Memory, Model, PropDef, Quat, Shape,
    Vec3, World,
};
use jostle_bake::Blob;
use jostle_cli::crowd::{Places, STEPS_A_SECOND, dt};
use jostle_cli::steering::Steering;
use serde_json::{Value, json};

use crate::level::Level;
use crate::models::{self, COUNTERS, STAGES, counts, on_sphere, stages_without};
use crate::options::Options;
use crate::report::{Report, Table, figure, row};
use crate::timing::{least_times, mean, timed};

const INSTANCES: usize = 200;
/// The radius of the room that a prop is given, in metres.
const ROOM: f32 = 0.95;
/// The most places that are tried for the props.
const TRIES: u32 = 10_000;
/// A round is long, and its entrants take short turns, so few are needed.
const MOST_ROUNDS: u32 = 2;
/// In metres and in radians a second.
const SPEED: f64 = 3.0;
const SPIN: f64 = 2.0;

type Slots<'a> = Memory<'a, f32, 64, { INSTANCES + MAX_MOVERS }>;

/// A level, and where everything starts in it.
struct Site<'a> {
    level: jostle::Level<'a>,
    instances: Vec<InstanceDef<'a, f32>>,
    /// Each prop, and the axis that it turns about.
    props: Vec<(PropDef<'a, f32>, DVec3)>,
}

/// A run that is under way.
struct Tumble<'a> {
    site: &'a Site<'a>,
    world: World<'a, f32>,
    props: Vec<Handle>,
    steering: Steering,
    outcome: Outcome,
}

/// What one run gave.
#[derive(Default)]
struct Outcome {
    /// Each step's time in microseconds, and the hash after it.
    times: Vec<f64>,
    hashes: Vec<u32>,
    counters: Counters,
    /// The shares of the distance and of the angle that were asked for.
    travelled: f64,
    turned: f64,
}

pub fn run(options: &Options, levels: &[Level], report: &mut Report) -> Result<()> {
    let level = &levels[0];
    eprintln!("props: {}", level.name);
    let (names, blobs): (Vec<_>, Vec<_>) = models::props(options)?.iter().cloned().unzip();
    let mut site = Site::new(level, &blobs, options.seed)?;
    let among_instances = measure(&format!("in {}", level.name), &site, options, report)?;
    // The stages serve only bumps, which are a small part of that step.
    for (def, _) in &mut site.props {
        def.settings.flags.remove(Flags::COLLIDE_WORLD);
        def.settings.gravity = 0.0;
    }
    report.json["props"] = json!({
        "level": level.name,
        "models": names,
        "in_level": among_instances,
        "bumps_only": measure("that meet only each other", &site, options, report)?,
    });
    Ok(())
}

/// Runs a site with every stage on, and then with each one off. Adds a table, and gives its JSON.
fn measure(name: &str, site: &Site<'_>, options: &Options, report: &mut Report) -> Result<Value> {
    let entrants: Vec<_> = ["none"].into_iter().chain(STAGES).collect();
    let rounds = (0..options.rounds.min(MOST_ROUNDS)).map(|_| site.race(&entrants, options));
    let rounds = rounds.collect::<Result<Vec<_>>>()?;
    let step = |which: usize| mean(&least_times(&rounds, |outcomes| &outcomes[which].times));
    let whole = &rounds[0][0];
    let mut all = json!({ "travelled": whole.travelled, "turned": whole.turned });
    let columns = ["µs a step", "Over none"].into_iter().chain(COUNTERS).map(String::from);
    let mut rows = vec![row("Stage off", columns)];
    for (which, (&off, first)) in entrants.iter().zip(&rounds[0]).enumerate() {
        if first.hashes != whole.hashes {
            report.fault(format!("the hash of the props {name} changed with {off} off"));
        }
        let figures = json!({
            "step_us_mean": step(which),
            "over_all_on": step(which) / step(0),
            "counters": counts(first.counters),
            "hash": first.hashes.last().map(|hash| format!("{hash:08x}")),
        });
        let times = ["step_us_mean", "over_all_on"].map(|key| figure(&figures[key]));
        let counted = COUNTERS.map(|name| figures["counters"][name].to_string());
        rows.push(row(off, times.into_iter().chain(counted)));
        all[if off == "none" { "jostle".into() } else { format!("jostle_{off}_off") }] = figures;
    }
    let [far, round] = [whole.travelled, whole.turned].map(|share| 100.0 * share);
    let title =
        format!("32 props {name} (go {far:.0}%, turn {round:.0}%): time, and pairs settled");
    report.add_table(Table { title, rows });
    Ok(all)
}

impl<'a> Site<'a> {
    /// Instances lie on the floor of the whole level, and props stand clear near its start.
    fn new(level: &'a Level, blobs: &'a [Blob], seed: u32) -> Result<Self> {
        let body = |blob: &'a Blob| Ok(Body::Model(Model::load(blob)?, Form::Hulls));
        let bodies = blobs.iter().map(body).collect::<Result<Vec<_>>>()?;
        let raised = |place: Vec3<f32>, by: f32| Vec3::new(place.x, place.y + by, place.z);
        let baked = jostle::Level::load(&level.blob)?;
        let mut site = Self { level: baked, instances: Vec::new(), props: Vec::new() };
        let (mut memory, mut rng) = (Slots::new(), Rng::with_seed(seed.into()));
        let mut world = World::new(&mut memory);
        world.attach(baked, 0)?;

        let mut anywhere = Places::new::<f32>(&baked, None, !seed);
        for &body in bodies.iter().cycle().take(INSTANCES) {
            let mut def = InstanceDef::solid(body, raised(anywhere.next(&world, &[])?, 0.3));
            def.rotation = quat(DQuat::from_array(on_sphere(&mut rng)));
            world.add_instance(&def)?;
            site.instances.push(def);
        }
        let mut near = Places::new::<f32>(&baked, level.start, seed);
        for _ in 0..TRIES {
            let place = near.next(&world, &[])?;
            if world.overlap(Shape::Sphere { radius: ROOM }, place, &Filter::ALL, &mut [])? == 0 {
                let def =
                    PropDef::new(bodies[site.props.len() % bodies.len()], raised(place, ROOM));
                world.add_prop(&def)?;
                site.props.push((def, on_sphere(&mut rng).into()));
            }
            if site.props.len() == MAX_MOVERS {
                return Ok(site);
            }
        }
        bail!("{} has no room for {MAX_MOVERS} props", level.name)
    }

    /// Runs a world with each of these stages off. They take turns of one second, since what a
    /// stage saves is less than the machine's speed drifts by over a whole run.
    fn race(&self, off: &[&str], options: &Options) -> Result<Vec<Outcome>> {
        let mut memories: Vec<_> = off.iter().map(|_| Slots::new()).collect();
        let runs = memories.iter_mut().zip(off);
        let runs = runs.map(|(memory, off)| Tumble::new(self, memory, off, options.seed));
        let (mut runs, steps) = (runs.collect::<Result<Vec<_>>>()?, options.short_steps());
        for first in (0..steps).step_by(STEPS_A_SECOND as usize) {
            for run in &mut runs {
                for step in first..steps.min(first + STEPS_A_SECOND) {
                    run.step(step >= steps / 2, steps)?;
                }
            }
        }
        Ok(runs.into_iter().map(|run| run.outcome).collect())
    }
}

impl<'a> Tumble<'a> {
    fn new(site: &'a Site<'a>, memory: &'a mut Slots<'a>, off: &str, seed: u32) -> Result<Self> {
        let mut world = World::new(memory);
        world.attach(site.level, 0)?;
        world.set_stages(stages_without(off));
        site.instances.iter().try_for_each(|def| world.add_instance(def).map(drop))?;
        let props = site.props.iter().map(|(def, _)| world.add_prop(def));
        let props = props.collect::<Result<_, _>>()?;
        let (steering, outcome) = (Steering::new(MAX_MOVERS, seed, SPEED), Outcome::default());
        Ok(Self { site, world, props, steering, outcome })
    }

    /// Makes one of `steps`. Props that are `gathering` make for the first, so that they meet.
    fn step(&mut self, gathering: bool, steps: u32) -> Result<()> {
        let Self { site, world, props, steering, outcome } = self;
        let inputs = steering.next_step();
        let (lowest, seconds) = (site.level.bounds::<f32>()[0].y - 2.0, f64::from(dt::<f32>()));
        let mut before = Vec::new();
        for (index, (&prop, (def, axis))) in props.iter().zip(&site.props).enumerate() {
            if world.mover(prop)?.position.y < lowest {
                world.teleport(prop, def.position)?;
                world.set_velocity(prop, Vec3::default())?;
            }
            let (at, turn) = pose(world, prop)?;
            let [x, z] = if gathering && index > 0 {
                ((pose(world, props[0])?.0 - at).xz().normalize_or_zero() * SPEED).to_array()
            } else {
                inputs[index].velocity
            };
            world.walk(prop, x as f32, z as f32)?;
            world.set_rotation(prop, quat(DQuat::from_axis_angle(*axis, SPIN * seconds) * turn))?;
            before.push((at, turn, x.hypot(z)));
        }
        let (stepped, time) = timed(|| world.step(dt()));
        stepped?;
        outcome.times.push(time);
        outcome.hashes.push(world.hash());
        outcome.counters = world.counters();
        let asked = seconds * f64::from(steps) * props.len() as f64;
        for (&prop, (from, turn, speed)) in props.iter().zip(before) {
            let (at, now) = pose(world, prop)?;
            outcome.travelled += (at - from).xz().length() / (speed.max(f64::EPSILON) * asked);
            outcome.turned += 2.0 * (now * turn.inverse()).xyz().length().asin() / (SPIN * asked);
        }
        Ok(())
    }
}

fn pose(world: &World<'_, f32>, prop: Handle) -> Result<(DVec3, DQuat)> {
    let (at, Quat { x, y, z, w }) = (world.mover(prop)?.position, world.rotation(prop)?);
    Ok((
        at.to_array().map(f64::from).into(),
        DQuat::from_array([x, y, z, w].map(f64::from)).normalize(),
    ))
}

fn quat(turn: DQuat) -> Quat<f32> {
    let [x, y, z, w] = turn.to_array().map(|part| part as f32);
    Quat { x, y, z, w }
}
