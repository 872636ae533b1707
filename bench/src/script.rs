//! What every library is asked to do. Places and headings are those of `jostle sim`.

use anyhow::{Context, Result};
use jostle::{Memory, World};
use jostle_bake::{LevelOptions, bake_level};
use jostle_cli::crowd::{Crowd, Headings, Places, Plan, STEPS_A_SECOND};
use jostle_oracle::Point;

use crate::level::Level;
use crate::library::Cast;
use crate::options::Options;

/// How far above a place a cast starts. A sphere there is within the room that a place has.
const EYE_HEIGHT: f32 = 1.5;
/// Casts take turns among this many places, since a place is slower to find than a cast is to make.
const CAST_PLACES: usize = 10_000;

/// A crowd's places and headings.
pub struct Script {
    pub starts: Vec<Point>,
    pub steps: u32,
    /// A mover that falls below this is put back at its start.
    pub lowest: f64,
    /// Each mover's velocity along X and Z, for each second.
    walks: Vec<Vec<[f32; 2]>>,
}

impl Script {
    pub fn new(level: &Level, speed: f64, options: &Options) -> Result<Self> {
        let plan = Plan { seed: options.seed, speed, near: level.start, ..Plan::default() };
        let crowd = in_world(level, |world, baked| Crowd::new(world, baked, &plan))?;
        let mut headings = Headings::new(plan.seed, speed);
        let second = |_| (0..plan.movers).map(|_| headings.velocity().map(|v| v as f32)).collect();
        Ok(Self {
            starts: crowd.starts.iter().map(|start| start.to_array().map(f64::from)).collect(),
            steps: options.steps,
            lowest: crowd.floor.into(),
            walks: (0..options.steps.div_ceil(STEPS_A_SECOND)).map(second).collect(),
        })
    }

    pub fn walks(&self, step: u32) -> &[[f32; 2]] {
        &self.walks[(step / STEPS_A_SECOND) as usize]
    }
}

/// Casts from eye height above such places as a crowd starts at, in uniform directions.
pub fn casts(level: &Level, options: &Options) -> Result<Vec<Cast>> {
    let count = options.casts as usize;
    let places: Vec<_> = in_world(level, |world, baked| {
        let mut places = Places::new::<f32>(baked, level.start, options.seed);
        (0..count.min(CAST_PLACES)).map(|_| places.next(world, &[])).collect()
    })?;
    let mut random = fastrand::Rng::with_seed(options.seed.into());
    let cast = |place: &jostle::Vec3<f32>| {
        // On a sphere, equal bands of height have equal areas.
        let (y, turn) = (2.0 * random.f32() - 1.0, std::f32::consts::TAU * random.f32());
        let across = (1.0 - y * y).sqrt();
        let direction = [across * turn.cos(), y, across * turn.sin()];
        Cast { from: [place.x, place.y + EYE_HEIGHT, place.z], direction }
    };
    Ok(places.iter().cycle().take(count).map(cast).collect())
}

/// Calls `find` with a world that holds only this level.
fn in_world<T>(
    level: &Level,
    find: impl FnOnce(&mut World<'_, f32>, &jostle::Level<'_>) -> Result<T>,
) -> Result<T> {
    let blob = bake_level(&level.scene, &LevelOptions::default())?;
    let baked = jostle::Level::load(&blob)?;
    let mut memory = Memory::<f32>::new();
    let mut world = World::new(&mut memory);
    world.attach(baked, 0)?;
    find(&mut world, &baked).with_context(|| level.name.clone())
}
