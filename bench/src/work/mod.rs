//! The works. Each is a file with a `run` that measures something and writes it into the report.

mod build;
mod casts;
mod crowd;
mod flat;
mod heap;
mod hulls;
mod load;
mod movers;
mod octree;
mod props;
mod size;
mod snapshot;
mod tiles;

use anyhow::Result;

use crate::level::Level;
use crate::library::Library;
use crate::options::Options;
use crate::report::Report;

#[derive(Clone, Copy, clap::ValueEnum)]
#[value(rename_all = "snake_case")]
pub enum Work {
    /// 32 characters steer and jump
    Step,
    /// 28 of them, among 100 crates, 20 triggers and 4 platforms
    StepFurnished,
    /// 32 boxes steer and turn, in Jostle and Box3D
    StepBoxes,
    /// The same with models, as their convex parts
    StepHulls,
    /// 32 characters at ten times the speed, in Jostle and Jolt, to compare how far they get
    FastCrowd,
    /// Closest rays, 50 m long
    Ray,
    /// Rays of 2 m, straight down from 1 m over the floor
    RayShort,
    /// Closest casts of a sphere of radius 0.25 m, 10 m long
    SphereCast,
    /// Two hulls of 32 vertices, in Jostle and in Parry, which comes with Rapier
    Hulls,
    /// Costs that must stay flat as instances, reaches and triangles grow
    Flat,
    /// Bytes of level data
    Size,
    /// 32 turning props among 200 instances, with each stage switched off in turn
    Props,
    /// The grid against a plain octree of three depths
    Octree,
    /// Saving and restoring the crowd, against one step
    Snapshot,
    /// Crowds of 1 to 32
    Movers,
    /// All 32 press toward one spot
    Heap,
    /// The crowd in one tile of a tiled level
    Tiles,
    /// Loading a level, verified and trusted
    Load,
    /// Building a level at run time, in Jostle and Box3D, and the crowd in it
    Build,
}

impl Work {
    pub fn run(self, options: &Options, levels: &[Level], report: &mut Report) -> Result<()> {
        if self.is_only_for_f32() && !options.libraries.contains(&Library::Jostle) {
            return Ok(());
        }
        match self {
            Self::Step => crowd::STEP.run(options, levels, report),
            Self::StepFurnished => crowd::FURNISHED.run(options, levels, report),
            Self::StepBoxes => crowd::BOXES.run(options, levels, report),
            Self::StepHulls => crowd::HULLS.run(options, levels, report),
            Self::FastCrowd => crowd::FAST.run(options, levels, report),
            Self::Ray => casts::run(&casts::RAY, options, levels, report),
            Self::RayShort => casts::run(&casts::SHORT_RAY, options, levels, report),
            Self::SphereCast => casts::run(&casts::SPHERE, options, levels, report),
            Self::Hulls => hulls::run(options, levels, report),
            Self::Flat => flat::run(options, levels, report),
            Self::Size => size::run(options, levels, report),
            Self::Props => props::run(options, levels, report),
            Self::Octree => octree::run(options, levels, report),
            Self::Snapshot => snapshot::run(options, levels, report),
            Self::Movers => movers::run(options, levels, report),
            Self::Heap => heap::run(options, levels, report),
            Self::Tiles => tiles::run(options, levels, report),
            Self::Load => load::run(options, levels, report),
            Self::Build => build::run(options, levels, report),
        }
    }

    fn is_only_for_f32(self) -> bool {
        matches!(self, Self::Props | Self::Octree | Self::Movers | Self::Tiles | Self::Load)
    }
}
