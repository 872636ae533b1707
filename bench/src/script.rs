//! What every library is asked to do. Places and headings are those of `jostle sim`.

use std::ops::Range;

use anyhow::Result;
use jostle_cli::crowd::{Crowd, Headings, Places, Plan, STEPS_A_SECOND};
use jostle_oracle::Point;

use crate::level::Level;
use crate::library::{CHARACTER, Cast};
use crate::options::Options;

/// The speed of a crowd that walks, in m/s.
pub const WALKING: f64 = 5.0;
/// How far above a place a cast starts. A sphere there is within the room that a place has.
const EYE_HEIGHT: f32 = 1.5;
/// Casts take turns among this many places, since a place is slower to find than a cast is to make.
const CAST_PLACES: usize = 10_000;

/// A crowd's places and headings.
#[derive(Clone)]
pub struct Script {
    pub starts: Vec<Point>,
    pub steps: u32,
    /// A mover that leaves this box is put back at its start.
    pub fence: [Point; 2],
    /// Where all the movers head for, in place of wandering.
    pub rally: Option<Point>,
    /// Each mover's velocity along X and Z, for each second.
    walks: Vec<Vec<[f32; 2]>>,
}

impl Script {
    pub fn new(level: &Level, speed: f64, steps: u32, options: &Options) -> Result<Self> {
        let plan = plan(level, speed, options);
        let crowd = level.in_world(|world, baked| Crowd::<f32>::new(world, baked, &plan))?;
        let mut headings = Headings::new(plan.seed, speed);
        let second = |_| (0..plan.movers).map(|_| headings.velocity().map(|v| v as f32)).collect();
        Ok(Self {
            starts: crowd.starts.iter().map(|start| start.to_array().map(f64::from)).collect(),
            steps,
            fence: [[f64::MIN, crowd.floor.into(), f64::MIN], [f64::MAX; 3]],
            rally: None,
            walks: (0..steps.div_ceil(STEPS_A_SECOND)).map(second).collect(),
        })
    }

    /// The same for only some of its movers.
    pub fn only(&self, movers: Range<usize>) -> Self {
        let walks = self.walks.iter().map(|all| all[movers.clone()].to_vec()).collect();
        Self { starts: self.starts[movers].to_vec(), walks, ..*self }
    }

    pub fn is_outside(&self, place: Point) -> bool {
        (0..3).any(|axis| place[axis] < self.fence[0][axis] || place[axis] > self.fence[1][axis])
    }

    /// The velocities in a step of movers that are at these places.
    pub fn walks(&self, step: u32, places: &[Point]) -> Vec<[f32; 2]> {
        let Some(rally) = self.rally else {
            return self.walks[(step / STEPS_A_SECOND) as usize].clone();
        };
        let toward = |place: &Point| {
            let (x, z) = (rally[0] - place[0], rally[2] - place[2]);
            let seconds = (x.hypot(z) / WALKING).max(CHARACTER.dt.into());
            [x, z].map(|part| (part / seconds) as f32)
        };
        places.iter().map(toward).collect()
    }
}

/// The crowd of `jostle sim --near START`.
pub fn plan(level: &Level, speed: f64, options: &Options) -> Plan {
    Plan { seed: options.seed, speed, near: level.start, ..Plan::default() }
}

/// Casts from eye height above such places as a crowd starts at, in uniform directions.
pub fn casts(level: &Level, options: &Options) -> Result<Vec<Cast>> {
    let count = options.casts as usize;
    let places: Vec<_> = level.in_world::<f32, _>(|world, baked| {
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
