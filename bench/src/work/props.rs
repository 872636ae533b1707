//! A crowd of turning props among static instances, with each stage switched off in turn.

use anyhow::{Result, bail};
use fastrand::Rng;
use glam::{DQuat, DVec3, Vec3Swizzles};
use jostle::model::{Counters, Form, Stages};
use jostle::{
    Body, Filter, Flags, Handle, InstanceDef, MAX_MOVERS, Memory, Model, PropDef, Quat, Shape,
    Vec3, World,
};
use jostle_bake::Blob;
use jostle_cli::crowd::{Headings, Places, STEPS_A_SECOND, dt};
use serde_json::{Value, json};

use crate::level::Level;
use crate::models::{
    COUNTERS, STAGES, TABLE, counts, on_sphere, read_folder, stages_without, stone,
};
use crate::options::Options;
use crate::report::{Report, Table, figure, row};
use crate::timing::{least_times, mean, timed, try_interleave};

const INSTANCES: usize = 200;
/// How far a model from a file is made to reach from its middle, and the room that a prop is given.
const REACH: f64 = 0.7;
const ROOM: f32 = 0.95;
/// The most places that are tried for the props.
const TRIES: u32 = 10_000;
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
    let (names, blobs): (Vec<_>, Vec<_>) = choose_models(options)?.into_iter().unzip();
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
    let outcomes = try_interleave(&entrants, options.rounds.div_ceil(2), |off| {
        site.tumble(stages_without(off), options)
    })?;
    let step = |rounds: &[Outcome]| mean(&least_times(rounds, |outcome| &outcome.times));
    let whole = &outcomes[0][0];
    let mut all = json!({ "travelled": whole.travelled, "turned": whole.turned });
    let columns = ["µs a step", "Over none"].into_iter().chain(COUNTERS).map(String::from);
    let mut rows = vec![row("Stage off", columns)];
    for (&off, rounds) in entrants.iter().zip(&outcomes) {
        let first = &rounds[0];
        if first.hashes != whole.hashes {
            report.fault(format!("the hash of the props {name} changed with {off} off"));
        }
        let figures = json!({
            "step_us_mean": step(rounds),
            "over_all_on": step(rounds) / step(&outcomes[0]),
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

/// The models in the corpus's `props` folder, or else a stone and a table.
fn choose_models(options: &Options) -> Result<Vec<(String, Blob)>> {
    if let Some(folder) = &options.folder {
        let found = read_folder(&folder.join("props"), REACH)?;
        if !found.is_empty() {
            return Ok(found);
        }
    }
    let stone = stone(&mut Rng::with_seed(options.seed.into()), [REACH, 0.5, 0.4])?;
    Ok(vec![("stone".into(), stone.blob), ("table".into(), TABLE.blob.clone())])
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

    /// The props wander for half of the run. Then they all make for the first, so that they meet.
    fn tumble(&self, stages: Stages, options: &Options) -> Result<Outcome> {
        let mut memory = Slots::new();
        let mut world = World::new(&mut memory);
        world.attach(self.level, 0)?;
        world.set_stages(stages);
        self.instances.iter().try_for_each(|def| world.add_instance(def).map(drop))?;
        let props = self.props.iter().map(|(def, _)| world.add_prop(def));
        let props = props.collect::<Result<Vec<_>, _>>()?;

        let (steps, lowest) = (options.short_steps(), self.level.bounds::<f32>()[0].y - 2.0);
        let seconds = f64::from(dt::<f32>());
        let asked = seconds * f64::from(steps) * props.len() as f64;
        let (mut headings, mut walks) = (Headings::new(options.seed, SPEED), Vec::new());
        let mut outcome = Outcome::default();
        for step in 0..steps {
            if step % STEPS_A_SECOND == 0 {
                walks = props.iter().map(|_| headings.velocity()).collect();
            }
            let mut before = Vec::new();
            for (index, (&prop, (def, axis))) in props.iter().zip(&self.props).enumerate() {
                if world.mover(prop)?.position.y < lowest {
                    world.teleport(prop, def.position)?;
                    world.set_velocity(prop, Vec3::default())?;
                }
                let (at, turn) = pose(&world, prop)?;
                let [x, z] = if step >= steps / 2 && index > 0 {
                    ((pose(&world, props[0])?.0 - at).xz().normalize_or_zero() * SPEED).to_array()
                } else {
                    walks[index]
                };
                world.walk(prop, x as f32, z as f32)?;
                let next = DQuat::from_axis_angle(*axis, SPIN * seconds) * turn;
                world.set_rotation(prop, quat(next))?;
                before.push((at, turn));
            }
            let (stepped, time) = timed(|| world.step(dt()));
            stepped?;
            outcome.times.push(time);
            outcome.hashes.push(world.hash());
            for (&prop, (from, turn)) in props.iter().zip(before) {
                let (at, now) = pose(&world, prop)?;
                outcome.travelled += (at - from).xz().length() / (SPEED * asked);
                outcome.turned +=
                    2.0 * (now * turn.inverse()).xyz().length().asin() / (SPIN * asked);
            }
        }
        outcome.counters = world.counters();
        Ok(outcome)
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
