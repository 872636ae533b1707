//! Gives Jostle and its peers the same work on the same levels, and reports how each did.
//! `docs/benchmark.md` has the method.

mod level;
mod library;
mod models;
mod octree;
mod options;
mod report;
mod scenes;
mod script;
mod setup;
mod summary;
mod timing;
mod walk;
mod work;

use anyhow::Result;
use clap::Parser;

use options::Options;
use report::Report;

fn main() -> std::process::ExitCode {
    let Err(error) = run(&Options::parse()) else { return std::process::ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    std::process::ExitCode::FAILURE
}

fn run(options: &Options) -> Result<()> {
    let levels = level::load_all(options)?;
    let mut report = Report::new(options, &levels);
    for work in &options.works {
        work.run(options, &levels, &mut report)?;
    }
    report.print(options);
    report.verdict()
}
