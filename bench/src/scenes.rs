//! The furnished crowd and the crowds of props: seeded places for everything in them.

use std::f64::consts::TAU;

use anyhow::{Result, bail};
use fastrand::Rng;
use glam::DVec3;
use jostle::{MAX_MOVERS, Model};
use jostle_cli::crowd::Places;
use jostle_oracle::{Body, Point};

use crate::level::Level;
use crate::models::{self, length, on_sphere};
use crate::options::Options;
use crate::script::{Script, WALKING};
use crate::setup::{Block, Prop, PropShape, box_corners};

const CRATES: usize = 100;
const TRIGGERS: usize = 20;
const PLATFORMS: usize = 4;
/// The least and the greatest distance of furniture from the nearest start, in metres.
const NEAREST: f64 = 1.5;
const FARTHEST: f64 = 6.0;
/// Two crates whose centres are this far apart can't overlap, however they are turned.
const CRATE_SPACING: f64 = 1.15;
/// Half the side of a turning box, in metres.
const BOX_HALF: f64 = 0.28;
/// How fast a prop turns, in radians a second.
const SPIN: f64 = 2.0;
/// The most places that are tried for one kind of thing.
const TRIES: u32 = 100_000;

/// The usual crowd among crates, triggers and platforms. A platform is one of Jostle's 32 movers,
/// so every library has four characters fewer.
pub fn furnished(level: &Level, options: &Options) -> Result<Script> {
    let mut script =
        Script::new(level, WALKING, options.steps, options)?.only(0..MAX_MOVERS - PLATFORMS);
    let mut rng = Rng::with_seed(options.seed.into());
    let setup = &mut script.setup;
    let mut scatter = |count, half| scatter(level, &setup.starts, count, half, &mut rng);
    setup.crates = scatter(CRATES, [0.4; 3])?;
    setup.triggers = scatter(TRIGGERS, [1.0; 3])?;
    setup.platforms = scatter(PLATFORMS, [0.75, 0.1, 0.75])?;
    Ok(script)
}

/// Turned boxes that stand on walkable floor around the starts.
fn scatter(
    level: &Level,
    starts: &[Point],
    count: usize,
    half: [f32; 3],
    rng: &mut Rng,
) -> Result<Vec<Block>> {
    let (mut blocks, mut places) = (Vec::new(), Vec::new());
    for _ in 0..TRIES {
        let start = starts[rng.usize(..starts.len())];
        let ([dx, dz], distance) = (on_sphere(rng), NEAREST + (FARTHEST - NEAREST) * rng.f64());
        let above = [start[0] + dx * distance, start[1] + 1.5, start[2] + dz * distance];
        let floor = level.oracle.ray(above, [0.0, -1.0, 0.0], 3.0);
        let Some(place) = floor.filter(|hit| hit.normal[1] > 0.7).map(|hit| hit.point) else {
            continue;
        };
        if is_apart(place, starts, NEAREST) && is_apart(place, &places, CRATE_SPACING) {
            let [x, y, z] = place.map(|part| part as f32);
            blocks.push(Block { centre: [x, y + half[1], z], half, yaw: (TAU * rng.f64()) as f32 });
            places.push(place);
        }
        if blocks.len() == count {
            return Ok(blocks);
        }
    }
    bail!("{} has no room for {count} boxes around its starts", level.name)
}

/// Whether a place is that far along the ground from all the others on its storey.
fn is_apart(place: Point, others: &[Point], distance: f64) -> bool {
    let offsets = others.iter().map(|&other| DVec3::from(other) - DVec3::from(place));
    offsets.into_iter().all(|offset| offset.y.abs() > 3.0 || offset.x.hypot(offset.z) >= distance)
}

/// A crowd of boxes of 0.56 m.
pub fn boxes(level: &Level, options: &Options) -> Result<Script> {
    let parts = vec![box_corners([BOX_HALF; 3]).to_vec()];
    props(level, &[(PropShape::Cube { half: BOX_HALF }, parts)], options)
}

/// A crowd of the models, as their baked parts.
pub fn hulls(level: &Level, options: &Options) -> Result<Script> {
    let mut kinds = Vec::new();
    for (_, blob) in models::props(options)? {
        let model = Model::load(blob)?;
        let corners = |part| {
            model.part_corners::<f32>(part).map(|corner| corner.to_array().map(f64::from)).collect()
        };
        let parts = (0..model.part_count()).map(corners).collect();
        kinds.push((PropShape::Model(blob.clone()), parts));
    }
    props(level, &kinds, options)
}

/// 32 props of these kinds, each with room to turn where it starts. Half of them turn about Y as a
/// vehicle does, and half tumble about an axis of their own.
fn props(
    level: &Level,
    kinds: &[(PropShape, Vec<Vec<Point>>)],
    options: &Options,
) -> Result<Script> {
    let corners = kinds.iter().flat_map(|(_, parts)| parts.iter().flatten());
    let radius = corners.map(|corner| length(corner)).fold(0.0, f64::max) + 0.05;
    let mut rng = Rng::with_seed(options.seed.into());
    let prop = |index: usize| {
        let (shape, parts) = kinds[index / 2 % kinds.len()].clone();
        let axis = if index.is_multiple_of(2) { DVec3::Y } else { on_sphere(&mut rng).into() };
        Prop { shape, parts, spin: SPIN * axis }
    };
    let mut script = Script::new(level, WALKING, options.short_steps(), options)?;
    script.setup.props = (0..MAX_MOVERS).map(prop).collect();
    script.setup.starts = clear_spheres(level, radius, options.seed)?;
    Ok(script)
}

/// The centres of 32 spheres that lie just over the floor, clear of the level and of each other.
fn clear_spheres(level: &Level, radius: f64, seed: u32) -> Result<Vec<Point>> {
    level.in_world::<f32, _>(|world, baked| {
        let (mut places, mut centres) = (Places::new::<f32>(baked, level.start, seed), Vec::new());
        for _ in 0..TRIES {
            let [x, y, z] = places.next(world, &[])?.to_array().map(f64::from);
            if level.oracle.is_clear(&Body::Sphere { radius }, [x, y, z], 0.005)
                && is_apart([x, y + radius, z], &centres, 2.0 * radius)
            {
                centres.push([x, y + radius, z]);
            }
            if centres.len() == MAX_MOVERS {
                return Ok(centres);
            }
        }
        bail!("there is no room for {MAX_MOVERS} props")
    })
}
