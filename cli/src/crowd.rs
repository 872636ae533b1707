//! The crowd: characters that start at seeded places and take a new heading every second, or steer.
//!
//! Every choice is made in integers, through the runtime's public calls, so that a C program can
//! make the same ones and reach the same hash.

use anyhow::{Result, bail};
use jostle::{Filter, Handle, Level, MoverDef, Ray, Scalar, Shape, Targets, Vec3, World};

use crate::random::Random;
use crate::steering::{Input, JUMP_SPEED, Steering};

/// The steps in a second, and between two headings.
pub const STEPS_A_SECOND: u32 = 60;

/// One metre, in the units that choices are made in.
const METRE: i64 = 1 << 16;
/// How far from a start, and how far above it, a crowd is placed.
const NEAR: i64 = 20 * METRE;
const ABOVE: i64 = 6 * METRE;
/// The length of the ray that looks for floor. Any floor with headroom is as likely as any other.
const DROP: i64 = 3 * METRE / 2;
/// The least upward part of a walkable normal: the cosine of 45 degrees.
const WALKABLE: i64 = 46_341;
/// The most tries for one place, and the tries after which it may overlap an earlier one.
const TRIES: u32 = 2_000_000;
const FUSSY_TRIES: u32 = 20_000;

/// The shape of the characters. Each has a radius of 0.4 m, and the upright ones a height of 1.8 m.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Body {
    /// An upright capsule.
    #[default]
    Capsule,
    /// An upright cylinder.
    Cylinder,
    /// A sphere.
    Sphere,
}

impl Body {
    /// The default character in this shape, with its lowest point at `position`.
    pub fn at<S: Scalar>(self, position: Vec3<S>) -> MoverDef<S> {
        let (radius, height) = (S::from_f64(0.4), S::from_f64(1.8));
        let mut def = MoverDef::at(position);
        def.shape = match self {
            Self::Capsule => Shape::Capsule { radius, height },
            Self::Cylinder => Shape::Cylinder { radius, height },
            Self::Sphere => Shape::Sphere { radius },
        };
        def
    }
}

/// What a crowd is to be.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// How many characters.
    pub movers: usize,
    /// Picks the places and the headings.
    pub seed: u32,
    /// In m/s.
    pub speed: f64,
    /// Their shape.
    pub body: Body,
    /// They start within 20 m of this and at most 6 m above it, or else anywhere.
    pub near: Option<[f64; 3]>,
    /// Whether they follow [`Steering`], in place of holding each velocity for a second.
    pub steer: bool,
}

impl Default for Plan {
    fn default() -> Self {
        Self { movers: 32, seed: 1, speed: 5.0, body: Body::Capsule, near: None, steer: false }
    }
}

/// A crowd in a world.
pub struct Crowd<S> {
    /// Its characters.
    pub movers: Vec<Handle>,
    /// Where each started, and is put again if it falls out of the level.
    pub starts: Vec<Vec3<S>>,
    /// The height below which one has fallen out.
    pub floor: S,
    headings: Headings,
    steering: Option<Steering>,
    inputs: Vec<Input>,
    steps: u32,
}

impl<S: Scalar> Crowd<S> {
    /// Adds a crowd to a world that has `level` attached.
    pub fn new(world: &mut World<'_, S>, level: &Level<'_>, plan: &Plan) -> Result<Self> {
        let mut places = Places::new::<S>(level, plan.near, plan.seed);
        let (mut starts, mut movers) = (Vec::new(), Vec::new());
        for _ in 0..plan.movers {
            let start = places.next(world, &starts)?;
            movers.push(world.add_mover(&plan.body.at(start))?);
            starts.push(start);
        }
        let floor = real((raw(level.bounds::<S>()[0].y) - 2 * METRE).max(-15_999 * METRE));
        Ok(Self {
            movers,
            starts,
            floor,
            headings: Headings::new(plan.seed, plan.speed),
            steering: plan.steer.then(|| Steering::new(plan.movers, plan.seed, plan.speed)),
            inputs: Vec::new(),
            steps: 0,
        })
    }

    /// Readies the next step: puts back those that fell, and gives each its velocity. Gives a bit
    /// for each character that was put back.
    pub fn steer(&mut self, world: &mut World<'_, S>) -> Result<u32> {
        if let Some(steering) = &mut self.steering {
            self.inputs = steering.next_step();
        } else if self.steps.is_multiple_of(STEPS_A_SECOND) {
            let input = |_| Input { velocity: self.headings.velocity(), jump: false };
            self.inputs = self.movers.iter().map(input).collect();
        }
        self.steps += 1;
        let mut placed = 0;
        for (index, (&mover, input)) in self.movers.iter().zip(&self.inputs).enumerate() {
            let state = world.mover(mover)?;
            if state.position.y < self.floor {
                world.teleport(mover, self.starts[index])?;
                world.set_velocity(mover, Vec3::default())?;
                placed |= 1 << index;
            } else if input.jump && state.ground.is_some() {
                world.add_velocity(mover, [0.0, JUMP_SPEED, 0.0].map(S::from_f64).into())?;
            }
            let [x, z] = input.velocity.map(S::from_f64);
            world.walk(mover, x, z)?;
        }
        Ok(placed)
    }
}

/// The length of one step.
pub fn dt<S: Scalar>() -> S {
    S::from_f64(1.0 / f64::from(STEPS_A_SECOND))
}

/// Seeded horizontal velocities: one for each character in turn, once a second.
pub struct Headings {
    random: Random,
    speed: i64,
}

impl Headings {
    /// For that seed and speed.
    pub fn new(seed: u32, speed: f64) -> Self {
        Self { random: Random(!seed), speed: (speed * METRE as f64).round() as i64 }
    }

    /// The next velocity's X and Z.
    pub fn velocity(&mut self) -> [f64; 2] {
        loop {
            let [x, z] = [(); 2].map(|()| self.random.between(-(1 << 14), 1 << 14));
            let length = (x * x + z * z).isqrt();
            if (1 << 12..=1 << 14).contains(&length) {
                return [x, z].map(|part| (self.speed * part / length) as f64 / METRE as f64);
            }
        }
    }
}

/// Seeded, clear places on walkable floor that faces up, weighted by area.
pub struct Places {
    random: Random,
    bounds: [[i64; 3]; 2],
    near: Option<[i64; 3]>,
}

impl Places {
    /// For a level, or the part of it near a start. Its bounds are read in `S`, as C reads them.
    pub fn new<S: Scalar>(level: &Level<'_>, near: Option<[f64; 3]>, seed: u32) -> Self {
        let [mut min, mut max] = level.bounds::<S>().map(|corner| corner.map(raw).to_array());
        let near = near.map(|start| start.map(|part| (part * METRE as f64).round() as i64));
        if let Some(start) = near {
            for axis in 0..3 {
                min[axis] = min[axis].max(start[axis] - NEAR);
                max[axis] = max[axis].min(start[axis] + if axis == 1 { ABOVE } else { NEAR });
            }
        }
        max[1] = (max[1] + DROP).min(15_998 * METRE);
        Self { random: Random(seed), bounds: [min, max], near }
    }

    /// The lowest point of a character at the next place, apart from those `taken` if it can be.
    pub fn next<S: Scalar>(&mut self, world: &World<'_, S>, taken: &[Vec3<S>]) -> Result<Vec3<S>> {
        let [min, max] = self.bounds;
        for tries in 0..if (0..3).all(|axis| min[axis] <= max[axis]) { TRIES } else { 0 } {
            let Some(place) = self.try_place(world)? else { continue };
            let is_apart = |other: &Vec3<S>| {
                let [x, y, z] = other.map(raw).to_array();
                (x - place[0]).abs() > METRE
                    || (y - place[1]).abs() > 2 * METRE
                    || (z - place[2]).abs() > METRE
            };
            if tries >= FUSSY_TRIES || taken.iter().all(is_apart) {
                return Ok(place.map(real).into());
            }
        }
        bail!("found no walkable floor with room for a character; check --scale, --up and --near")
    }

    fn try_place<S: Scalar>(&mut self, world: &World<'_, S>) -> Result<Option<[i64; 3]>> {
        let [x, y, z] =
            [0, 1, 2].map(|axis| self.random.between(self.bounds[0][axis], self.bounds[1][axis]));
        let (level, down) = (Filter::only(Targets::LEVELS), [0, -METRE, 0].map(real).into());
        let ray = Ray { from: [x, y, z].map(real).into(), direction: down, length: real(DROP) };
        let Some(hit) = world.ray(&ray, &level)?.filter(|hit| hit.front) else { return Ok(None) };
        let (normal, y) = (hit.normal.map(raw), y - raw(hit.distance));
        // Rays find slopes less often than their area asks, so flatter floor is often passed over.
        if normal.y < WALKABLE || self.random.between(0, normal.y) > WALKABLE {
            return Ok(None);
        }
        if let Some(start) = self.near {
            let square: i64 =
                [x - start[0], y - start[1], z - start[2]].iter().map(|part| part * part).sum();
            if square > NEAR * NEAR || y > start[1] + ABOVE {
                return Ok(None);
            }
        }
        // A cylinder that holds every shape and its skin, just clear of the slope.
        let (radius, height, gap) = (METRE * 42 / 100, METRE * 184 / 100, METRE / 100);
        let bottom = y + gap + radius * (normal.x.abs() + normal.z.abs()) / normal.y;
        let room = Shape::Cylinder { radius: real(radius), height: real(height) };
        let is_clear = world.overlap(room, [x, bottom, z].map(real).into(), &level, &mut [])? == 0;
        Ok(is_clear.then_some([x, bottom + gap, z]))
    }
}

fn raw<S: Scalar>(value: S) -> i64 {
    (value.to_f64() * METRE as f64) as i64
}

fn real<S: Scalar>(raw: i64) -> S {
    S::from_f64(raw as f64 / METRE as f64)
}
