//! The command line.

use std::path::PathBuf;

use clap::{Parser, ValueEnum, value_parser};

use crate::library::Library;
use crate::work::Work;

/// Times Jostle against Box3D, Jolt and Rapier.
#[derive(Parser)]
#[command(bin_name = "bench/run")]
pub struct Options {
    /// A folder with a levels.tsv. Without one, the demo level is used
    pub folder: Option<PathBuf>,
    /// Print one JSON value
    #[arg(long)]
    pub json: bool,
    /// Print the tables as Markdown, in the sections that bench/publish reads
    #[arg(long, conflicts_with = "json")]
    pub markdown: bool,
    /// Only these levels, named by their files without the extension
    #[arg(long, value_delimiter = ',')]
    pub levels: Vec<String>,
    /// Only these libraries
    #[arg(long, value_delimiter = ',', default_values = all::<Library>(), hide_default_value = true)]
    pub libraries: Vec<Library>,
    /// Only these works
    #[arg(long, value_delimiter = ',', default_values = all::<Work>(), hide_default_value = true)]
    pub works: Vec<Work>,
    /// Steps of a crowd of characters. Props take a third as many
    #[arg(long, default_value_t = 1800, value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub steps: u32,
    /// How many times its area each level is tiled to
    #[arg(long, value_delimiter = ',', default_value = "10,100", value_parser = value_parser!(u32).range(2..=10_000))]
    pub tiles: Vec<u32>,
    /// Casts of each kind on each level
    #[arg(long, default_value_t = 100_000, value_parser = value_parser!(u32).range(1..=10_000_000))]
    pub casts: u32,
    /// Crates in the larger field of the flat costs
    #[arg(long, default_value_t = 8000, value_parser = value_parser!(u32).range(100..=8000))]
    pub crates: u32,
    /// Times that each library does each work
    #[arg(long, default_value_t = 3, value_parser = value_parser!(u32).range(1..))]
    pub rounds: u32,
    /// The most rounds for Rapier's crowd, which is by far the slowest work
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    pub rapier_rounds: u32,
    /// Chooses the places, steering and casts
    #[arg(long, default_value_t = 1)]
    pub seed: u32,
    /// Build every library for this processor, not for the architecture's baseline
    #[arg(long)]
    pub native: bool,
    /// Build quickly, to check that the benchmark works. The times mean nothing
    #[arg(long, conflicts_with = "native")]
    pub unoptimised: bool,
}

impl Options {
    /// The steps of a crowd of props, or of one that is run in many variants: 600 by default.
    pub fn short_steps(&self) -> u32 {
        self.steps.div_ceil(3)
    }

    /// The count of a query that may be slow: 2,000 by default.
    pub fn few_casts(&self) -> u32 {
        self.casts.div_ceil(50)
    }

    /// How `run` built everything.
    pub fn build(&self) -> &'static str {
        match (self.native, self.unoptimised) {
            (_, true) => "unoptimised",
            (true, _) => "native",
            _ => "baseline",
        }
    }
}

/// The name of every choice.
fn all<T: ValueEnum>() -> Vec<String> {
    let choices = T::value_variants().iter().filter_map(T::to_possible_value);
    choices.map(|choice| choice.get_name().to_owned()).collect()
}
