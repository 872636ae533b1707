//! The `jostle` program.

mod bake;
mod check;
mod fitting;
mod info;
mod loaded;
mod progress;
mod ray;
mod report;
mod sim;
mod source;
mod values;
mod view;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use report::Report;
use values::Math;

/// Bakes levels and models for the Jostle collision runtime, and tries them out.
#[derive(Parser)]
#[command(name = "jostle", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Write one JSON value to standard output, and nothing else.
    #[arg(long, global = true)]
    json: bool,
    /// The number type to run in.
    #[arg(long, global = true, value_enum, default_value_t)]
    math: Math,
}

#[derive(Subcommand)]
enum Command {
    /// Bake the built-in level and run 32 movers in it.
    Demo(sim::Demo),
    /// Bake a source file into a blob.
    Bake(bake::Bake),
    /// Say what a blob or source file holds, and what it costs.
    Info(info::Info),
    /// Cast one ray. A miss is no error.
    Ray(ray::RayCast),
    /// Run a crowd, or one scripted character, through a level.
    Sim(sim::Sim),
    /// Walk a level, and say where a character falls out, sticks or costs the most.
    Check(check::Check),
    /// Write a page that shows a level or a model, and works offline.
    View(view::View),
}

fn main() -> ExitCode {
    let Arguments { command, json, math } = Arguments::parse();
    match run(command, math).and_then(|report| report.print(json)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command, math: Math) -> anyhow::Result<Report> {
    match command {
        Command::Demo(demo) => demo.run(math),
        Command::Bake(bake) => bake.run(),
        Command::Info(info) => info.run(),
        Command::Ray(ray) => ray.run(math),
        Command::Sim(sim) => sim.run(math),
        Command::Check(check) => check.run(math),
        Command::View(view) => view.run(math),
    }
}
