//! Ten times as many instances, and some very long ones, with the same few around the crowd.

use std::f32::consts::TAU;

use anyhow::Result;
use fastrand::Rng;
use jostle::{Filter, Memory, Ray, Scalar, World};

use super::{Cost, compare, least_means, time_queries};
use crate::level::Level;
use crate::library::{Movers, instance, number, vector};
use crate::options::Options;
use crate::script::{Script, WALKING};
use crate::setup::Block;
use crate::timing::timed;
use crate::walk::drive;

/// There is one crate in each square of this side, in metres.
const SPACING: f32 = 4.0;
/// The crowd and the starts of the rays keep within this many metres of the middle.
const YARD: f32 = 20.0;
const RAY_LENGTH: f32 = 20.0;

/// Room for the most crates that the options allow, and for the fences.
type Slots<'a, S> = Memory<'a, S, 64, 8192>;

pub fn costs<S: Scalar>(floor: &Level, options: &Options) -> Result<[Cost; 3]> {
    let mut script = Script::new(floor, WALKING, options.short_steps(), options)?;
    script.fence = [-1.0, 1.0].map(|side| [side * f64::from(YARD); 3]);
    let (many, few) = (options.crates as usize, options.crates as usize / 10);
    let fields = [[fences(), crates(many, &script)].concat(), crates(few, &script)];
    let rays = rays::<S>(options);
    let rounds = compare(&fields, options, |field| play(floor, field, &script, &rays))?;
    let cost = |index: usize, key, title: String, limit| Cost {
        key,
        title,
        times: least_means(&rounds, |times| &times[index]),
        limit,
    };
    let step = format!("A step among {many} crates and nine 500 m fences, over {few} crates");
    Ok([
        cost(0, "instances_step", step, 1.5),
        cost(1, "instances_ray", "A ray among those".into(), 2.0),
        cost(2, "instances_add", "Adding them all".into(), 20.0),
    ])
}

/// Gives the microseconds of each step, of the rays, and of adding the whole field.
fn play<S: Scalar>(
    floor: &Level,
    field: &[Block],
    script: &Script,
    rays: &[Ray<S>],
) -> Result<[Vec<f64>; 3]> {
    let defs: Vec<_> = field.iter().map(instance).collect();
    let mut memory = Box::new(Slots::<S>::new());
    let mut world = World::new(&mut *memory);
    world.attach(jostle::Level::load(&floor.blob)?, 0)?;
    let (added, adding) =
        timed(|| defs.iter().try_for_each(|def| world.add_instance(def).map(drop)));
    added?;
    let casting = time_queries(rays, 0.2, |ray| Ok(world.ray(ray, &Filter::ALL)?.is_some()))?;
    let steps = drive(&mut Movers::new(&mut world, &script.setup)?, script, None).times;
    Ok([steps, casting, vec![adding]])
}

/// The crates that lie nearest the middle of an endless field, in no order. None is on a start.
fn crates(count: usize, script: &Script) -> Vec<Block> {
    let ring = |radius: i32| {
        let square = (-radius..=radius).flat_map(move |i| (-radius..=radius).map(move |j| [i, j]));
        square.filter(move |[i, j]| i.abs().max(j.abs()) == radius)
    };
    let mut rng = Rng::with_seed(0);
    let block = |cell: [i32; 2]| {
        let [x, z] = cell.map(|index| SPACING * (index as f32 + 0.7 * rng.f32()));
        Block { centre: [x, 0.4, z], half: [0.4; 3], yaw: TAU * rng.f32() }
    };
    let is_clear = |block: &Block| {
        let [x, _, z] = block.centre.map(f64::from);
        script.setup.starts.iter().all(|start| (start[0] - x).hypot(start[2] - z) > 1.0)
    };
    let mut blocks: Vec<_> = (0..).flat_map(ring).map(block).filter(is_clear).take(count).collect();
    rng.shuffle(&mut blocks);
    blocks
}

/// Nine fences along X and Z, beyond the reach of the crowd and the rays.
fn fences() -> Vec<Block> {
    let fence = |index: u8| {
        let offset = (45.0 + 50.0 * f32::from(index / 4)) * [1.0, -1.0][usize::from(index / 2 % 2)];
        let (centre, half) = match index % 2 {
            0 => ([0.0, 1.0, offset], [250.0, 1.0, 0.1]),
            _ => ([offset, 1.0, 0.0], [0.1, 1.0, 250.0]),
        };
        Block { centre, half, yaw: 0.0 }
    };
    (0..9).map(fence).collect()
}

/// Level rays at the height of the crates, so that they meet nothing else.
fn rays<S: Scalar>(options: &Options) -> Vec<Ray<S>> {
    let mut rng = Rng::with_seed(options.seed.into());
    let ray = |_| {
        let [x, z] = [(); 2].map(|()| YARD * (2.0 * rng.f32() - 1.0));
        let (sin, cos) = (TAU * rng.f32()).sin_cos();
        let (from, direction) = (vector([x, 0.5, z]), vector([cos, 0.0, sin]));
        Ray { from, direction, length: number(RAY_LENGTH) }
    };
    (0..options.few_casts()).map(ray).collect()
}
