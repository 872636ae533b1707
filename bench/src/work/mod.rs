//! The works. Each is a file with a `run` that measures something and writes it into the report.

mod casts;
mod crowd;
mod heap;
mod hulls;
mod load;
mod movers;
mod octree;
mod props;
mod size;
mod slowest;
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
    /// 32 characters walk at 5 m/s
    Crowd,
    /// They run at 60 m/s, in Jostle and Jolt, to compare how far they get
    FastCrowd,
    /// Closest rays, 50 m long
    Ray,
    /// Closest casts of a sphere of radius 0.25 m, 10 m long
    SphereCast,
    /// Two hulls of 32 vertices, in Jostle and in Parry, which comes with Rapier
    Hulls,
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
    /// The crowd's slowest step
    Slowest,
}

impl Work {
    pub fn run(self, options: &Options, levels: &[Level], report: &mut Report) -> Result<()> {
        let run = match self {
            Self::Crowd => crowd::run_walking,
            Self::FastCrowd => crowd::run_fast,
            Self::Ray => casts::run_rays,
            Self::SphereCast => casts::run_spheres,
            Self::Hulls => hulls::run,
            Self::Size => size::run,
            Self::Props => props::run,
            Self::Octree => octree::run,
            Self::Snapshot => snapshot::run,
            Self::Movers => movers::run,
            Self::Heap => heap::run,
            Self::Tiles => tiles::run,
            Self::Load => load::run,
            Self::Slowest => slowest::run,
        };
        if self.is_only_for_f32() && !options.libraries.contains(&Library::Jostle) {
            return Ok(());
        }
        run(options, levels, report)
    }

    fn is_only_for_f32(self) -> bool {
        matches!(self, Self::Props | Self::Octree | Self::Movers | Self::Tiles | Self::Load)
    }
}
