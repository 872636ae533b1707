//! The works. Each is a file with a `run` that measures something and writes it into the report.

mod casts;
mod crowd;
mod hulls;
mod size;

use anyhow::Result;

use crate::level::Level;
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
        };
        run(options, levels, report)
    }
}
