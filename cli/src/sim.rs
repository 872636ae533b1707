//! `jostle sim` and `jostle demo`.

use std::fmt::Write;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use jostle::{Fixed, Handle, Level, Memory, Scalar, World};
use jostle_bake::{LevelOptions, bake_level, write_whole};
use jostle_cli::crowd::{self, Body, Crowd, Plan};

use crate::fitting::Fitting;
use crate::report::{Report, rounded, vector};
use crate::source::Input;
use crate::values::{self, Math, in_type};

/// The most steps in a run: over four hours of play.
const MAX_STEPS: u32 = 1_000_000;

#[derive(clap::Args)]
pub struct Sim {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    run: Run,
}

#[derive(clap::Args)]
pub struct Demo {
    #[command(flatten)]
    run: Run,
    /// Also write the level's blob to this file.
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

#[derive(clap::Args)]
struct Run {
    /// The characters in the crowd.
    #[arg(long, value_name = "N", default_value_t = 32, value_parser = clap::value_parser!(u32).range(1..=32), allow_hyphen_values = true)]
    movers: u32,
    /// The steps of 1/60 s that the crowd takes.
    #[arg(long, value_name = "N", default_value_t = 3600, value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_STEPS)), allow_hyphen_values = true)]
    steps: u32,
    /// Picks the crowd's places and headings.
    #[arg(long, value_name = "N", default_value_t = 1, allow_hyphen_values = true)]
    seed: i128,
    /// The crowd's speed, in m/s.
    #[arg(long, value_name = "V", default_value_t = 5.0, value_parser = values::speed, allow_hyphen_values = true)]
    speed: f64,
    /// Have the crowd curve, change its speed and jump, as in a game.
    #[arg(long)]
    steer: bool,
    /// The characters' shape.
    #[arg(long, value_name = "S", value_enum, default_value_t)]
    shape: Body,
    /// Start the crowd within 20 m of this place, and not over the whole level.
    #[arg(long, value_name = "X,Y,Z", value_parser = values::place, allow_hyphen_values = true)]
    near: Option<[f64; 3]>,
    /// Run one character, with its lowest point here, and not a crowd.
    #[arg(long, value_name = "X,Y,Z", value_parser = values::place, allow_hyphen_values = true, requires = "walk")]
    #[arg(conflicts_with_all = ["movers", "steps", "speed", "steer", "near"])]
    at: Option<[f64; 3]>,
    /// Walk that character at this velocity for this many steps. Give it again for each leg.
    #[arg(long, value_name = "VX,VZ,STEPS", value_parser = values::walk, allow_hyphen_values = true, requires = "at")]
    walk: Vec<([f64; 2], u32)>,
    /// Write each mover's place after each step to this file, as CSV.
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
}

impl Sim {
    pub fn run(self, math: Math) -> Result<Report> {
        let loaded = self.input.load(&Fitting::default())?;
        loaded.check_outputs(&self.run.trace)?;
        self.run.through(loaded.level()?, math)
    }
}

impl Demo {
    pub fn run(self, math: Math) -> Result<Report> {
        let blob = bake_level(&jostle_cli::demo::scene(), &LevelOptions::default())?;
        if let Some(output) = &self.output {
            write_whole(output, &blob)?;
        }
        Ok(self.run.through(Level::load(&blob)?, math)?.with("level_bytes", blob.len()))
    }
}

impl Run {
    fn through(&self, level: Level<'_>, math: Math) -> Result<Report> {
        match math {
            Math::F32 => Ok(self.simulate::<f32>(level)?.with("math", "f32")),
            Math::Fixed => Ok(self.simulate::<Fixed>(level)?.with("math", "fixed")),
        }
    }

    fn simulate<S: Scalar>(&self, level: Level<'_>) -> Result<Report> {
        let mut memory = Memory::<S>::new();
        let mut world = World::new(&mut memory);
        world.attach(level, 0)?;
        let mut record = Record::new(self.trace.is_some());
        if let Some(at) = self.at {
            let steps: u64 = self.walk.iter().map(|leg| u64::from(leg.1)).sum();
            ensure!(
                steps <= u64::from(MAX_STEPS),
                "the walk has {steps} steps, and the limit is {MAX_STEPS}"
            );
            let mover = world.add_mover(&self.shape.at(in_type(at)))?;
            for ([x, z], _) in
                self.walk.iter().flat_map(|leg| std::iter::repeat_n(leg, leg.1 as usize))
            {
                world.walk(mover, S::from_f64(*x), S::from_f64(*z))?;
                record.step(&mut world, &[mover], 0)?;
            }
            return Ok(self
                .finish(record, &world)?
                .with("position", vector(world.mover(mover)?.position)));
        }
        let plan = Plan {
            movers: self.movers as usize,
            seed: self.seed as u32,
            speed: self.speed,
            body: self.shape,
            near: self.near,
            steer: self.steer,
        };
        let mut crowd = Crowd::new(&mut world, &level, &plan)?;
        for _ in 0..self.steps {
            let placed = crowd.steer(&mut world)?;
            record.step(&mut world, &crowd.movers, placed)?;
        }
        self.finish(record, &world)
    }

    fn finish<S: Scalar>(&self, mut record: Record, world: &World<'_, S>) -> Result<Report> {
        if let (Some(path), Some(trace)) = (&self.trace, &record.trace) {
            write_whole(path, trace.as_bytes())?;
        }
        let mean = record.micros.iter().sum::<f64>() / record.micros.len().max(1) as f64;
        record.micros.sort_by(f64::total_cmp);
        let percentile = |share: usize| {
            record.micros.get(record.micros.len() * share / 100).map_or(0.0, |&us| rounded(us, 2))
        };
        let movers = world.movers().count();
        Ok(Report::default()
            .with("movers", movers)
            .with("steps", record.micros.len())
            .with("step_us_mean", rounded(mean, 2))
            .with("step_us_p50", percentile(50))
            .with("step_us_p99", percentile(99))
            .with("metres_walked", rounded(record.metres / movers as f64, 2))
            .with("respawns", record.respawns)
            .with("hash", format!("{:08x}", world.hash())))
    }
}

/// What is kept of each step.
struct Record {
    micros: Vec<f64>,
    metres: f64,
    respawns: u32,
    trace: Option<String>,
}

impl Record {
    fn new(traced: bool) -> Self {
        let trace = traced.then(|| "step,mover,x,y,z,grounded,respawned\n".into());
        Self { micros: Vec::new(), metres: 0.0, respawns: 0, trace }
    }

    /// Takes a step. `placed` has a bit for each mover that was just put back.
    fn step<S: Scalar>(
        &mut self,
        world: &mut World<'_, S>,
        movers: &[Handle],
        placed: u32,
    ) -> Result<()> {
        let before = movers
            .iter()
            .map(|&mover| Ok(world.mover(mover)?.position.map(S::to_f64)))
            .collect::<Result<Vec<_>>>()?;
        let (dt, start) = (crowd::dt(), Instant::now());
        world.step(dt)?;
        self.micros.push(start.elapsed().as_secs_f64() * 1e6);
        self.respawns += placed.count_ones();
        let step = self.micros.len();
        for (index, (&mover, before)) in movers.iter().zip(before).enumerate() {
            let state = world.mover(mover)?;
            let [x, y, z] = state.position.map(S::to_f64).to_array();
            self.metres += (x - before.x).hypot(z - before.z);
            if let Some(trace) = &mut self.trace {
                let (grounded, respawned) = (
                    u8::from(state.ground.is_some()),
                    u8::from(step == 1 || placed >> index & 1 == 1),
                );
                writeln!(trace, "{step},{index},{x:.5},{y:.5},{z:.5},{grounded},{respawned}")?;
            }
        }
        Ok(())
    }
}
