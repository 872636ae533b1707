//! What every library is asked to do. Places and inputs are those of `jostle sim --steer`.

use std::ops::Range;

use anyhow::Result;
use jostle_cli::crowd::{Crowd, Places, Plan};
use jostle_cli::steering::{self, JUMP_SPEED, Steering};
use jostle_oracle::Point;

use crate::level::Level;
use crate::library::{CHARACTER, Cast, Input};
use crate::options::Options;
use crate::setup::Setup;

/// The `--speed` of the usual crowd, which swings between 3 and 6 m/s.
pub const WALKING: f64 = 5.0;
/// How far above a place a cast starts. A sphere there is within the room that a place has.
const EYE_HEIGHT: f32 = 1.5;
/// Casts take turns among this many places, since a place is slower to find than a cast is to make.
const CAST_PLACES: usize = 10_000;

/// A crowd, and its input in every step.
#[derive(Clone)]
pub struct Script {
    pub setup: Setup,
    pub steps: u32,
    /// A mover that leaves this box is put back at its start.
    pub fence: [Point; 2],
    /// Where all the movers head for, in place of steering.
    pub rally: Option<Point>,
    /// Each mover's input, for each step.
    inputs: Vec<Vec<Input>>,
}

impl Script {
    /// 32 characters that steer.
    pub fn new(level: &Level, speed: f64, steps: u32, options: &Options) -> Result<Self> {
        let plan = plan(level, speed, options);
        let crowd = level.in_world(|world, baked| Crowd::<f32>::new(world, baked, &plan))?;
        let starts = crowd.starts.iter().map(|start| start.to_array().map(f64::from)).collect();
        let mut steering = Steering::new(plan.movers, plan.seed, speed);
        let convert = |input: steering::Input| Input {
            velocity: input.velocity.map(|part| part as f32),
            jump: if input.jump { JUMP_SPEED as f32 } else { 0.0 },
        };
        let step = |_| steering.next_step().into_iter().map(convert).collect();
        Ok(Self {
            setup: Setup { starts, ..Setup::default() },
            steps,
            fence: [[f64::MIN, crowd.floor.into(), f64::MIN], [f64::MAX; 3]],
            rally: None,
            inputs: (0..steps).map(step).collect(),
        })
    }

    /// The same for only some of its characters.
    pub fn only(&self, movers: Range<usize>) -> Self {
        let inputs = self.inputs.iter().map(|all| all[movers.clone()].to_vec()).collect();
        let setup = Setup { starts: self.setup.starts[movers].to_vec(), ..self.setup.clone() };
        Self { setup, inputs, ..*self }
    }

    /// The same movers, asked to stand still for that many steps.
    pub fn still(&self, steps: u32) -> Self {
        let inputs = vec![vec![Input::default(); self.setup.starts.len()]; steps as usize];
        Self { setup: self.setup.clone(), steps, inputs, ..*self }
    }

    pub fn is_outside(&self, place: Point) -> bool {
        (0..3).any(|axis| place[axis] < self.fence[0][axis] || place[axis] > self.fence[1][axis])
    }

    /// The inputs in a step of movers that are at these places.
    pub fn inputs(&self, step: u32, places: &[Point]) -> Vec<Input> {
        let Some(rally) = self.rally else { return self.inputs[step as usize].clone() };
        let toward = |place: &Point| {
            let (x, z) = (rally[0] - place[0], rally[2] - place[2]);
            let seconds = (x.hypot(z) / WALKING).max(CHARACTER.dt.into());
            Input { velocity: [x, z].map(|part| (part / seconds) as f32), jump: 0.0 }
        };
        places.iter().map(toward).collect()
    }
}

/// The crowd of `jostle sim --steer --near START`.
pub fn plan(level: &Level, speed: f64, options: &Options) -> Plan {
    Plan { seed: options.seed, speed, near: level.start, steer: true, ..Plan::default() }
}

/// Casts from eye height above such places as a crowd starts at, in uniform directions.
pub fn casts(level: &Level, options: &Options) -> Result<Vec<Cast>> {
    let places = cast_places(level, options)?;
    let mut random = fastrand::Rng::with_seed(options.seed.into());
    let cast = |place: &jostle::Vec3<f32>| {
        // On a sphere, equal bands of height have equal areas.
        let (y, turn) = (2.0 * random.f32() - 1.0, std::f32::consts::TAU * random.f32());
        let across = (1.0 - y * y).sqrt();
        let direction = [across * turn.cos(), y, across * turn.sin()];
        Cast { from: [place.x, place.y + EYE_HEIGHT, place.z], direction }
    };
    Ok(places.iter().cycle().take(options.casts as usize).map(cast).collect())
}

/// Casts straight down from 1 m over the floor at those places, as for a shadow or a wheel.
pub fn drops(level: &Level, options: &Options) -> Result<Vec<Cast>> {
    let cast = |place: jostle::Vec3<f32>| {
        // A place on a slope is some way over the floor.
        let floor = level.oracle.ray(place.to_array().map(f64::from), [0.0, -1.0, 0.0], 1.0);
        let y = floor.map_or(place.y, |hit| hit.point[1] as f32);
        Cast { from: [place.x, y + 1.0, place.z], direction: [0.0, -1.0, 0.0] }
    };
    let casts: Vec<_> = cast_places(level, options)?.into_iter().map(cast).collect();
    Ok(casts.into_iter().cycle().take(options.casts as usize).collect())
}

fn cast_places(level: &Level, options: &Options) -> Result<Vec<jostle::Vec3<f32>>> {
    level.in_world::<f32, _>(|world, baked| {
        let mut places = Places::new::<f32>(baked, level.start, options.seed);
        (0..CAST_PLACES.min(options.casts as usize)).map(|_| places.next(world, &[])).collect()
    })
}
