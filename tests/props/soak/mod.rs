//! The soak: rounds of random play in real and generated levels, with every piece of every path
//! judged by the f64 oracle. A round depends only on its seed, and on whether there is a corpus.
//!
//! `JOSTLE_SOAK` sets the least number of mover-steps, and `JOSTLE_SOAK_SEED` the first seed.

mod actor;
mod levels;
mod round;
mod verdict;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::support::*;
use levels::{Arena, Corpus};

/// The mover-steps in `cargo test`.
const SHORT: u64 = 200_000;
/// The soak gives up after this many rounds with a fault.
const MOST_FAULTS: usize = 20;

/// What some movers did, which shows that there was something to judge.
#[derive(Clone, Copy, Debug, Default)]
struct Count {
    steps: u64,
    /// The steps that ended against the ground, a wall or a ceiling.
    touching: u64,
    /// The straight pieces of their paths.
    pieces: u64,
    metres: f64,
}

impl Count {
    fn add(&mut self, other: &Self) {
        self.steps += other.steps;
        self.touching += other.touching;
        self.pieces += other.pieces;
        self.metres += other.metres;
    }
}

/// Counts by shape, by number type and by kind of level.
#[derive(Default)]
struct Tally {
    all: Count,
    parts: BTreeMap<(usize, &'static str), Count>,
}

impl Tally {
    fn add(&mut self, names: [&'static str; 3], count: &Count) {
        self.all.add(count);
        for part in names.into_iter().enumerate() {
            self.parts.entry(part).or_default().add(count);
        }
    }

    fn print(&self) {
        println!("{:>10} {:>12} {:>12} {:>12} {:>12}", "", "steps", "touching", "pieces", "metres");
        let parts = self.parts.iter().map(|(&(_, name), count)| (name, count));
        for (name, Count { steps, touching, pieces, metres }) in parts.chain([("all", &self.all)]) {
            println!("{name:>10} {steps:>12} {touching:>12} {pieces:>12} {metres:>12.0}");
        }
    }
}

impl Dice {
    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    /// From `low` to `high`, with each power of ten as likely as another.
    fn scale(&mut self, low: f64, high: f64) -> f64 {
        self.roll(low.ln(), high.ln()).exp()
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// A point in a cube about the origin.
    fn within(&mut self, reach: f64) -> DVec3 {
        DVec3::ZERO.map(|_| self.roll(-reach, reach))
    }
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.replace('_', "").parse().expect(name))
}

fn play(seed: u64, corpus: &Corpus, tally: &mut Tally) -> Result<(), String> {
    let mut dice = Dice(fastrand::Rng::with_seed(seed).u64(..));
    let generated;
    let arena = match corpus.pick(&mut dice) {
        Some(real) => real,
        None => {
            generated = Arena::generate(&mut dice);
            &generated
        }
    };
    // Neighbouring seeds take turns, so that even a short soak has props in both number types.
    let has_props = seed % 8 < 2;
    let result = match seed % 2 {
        0 => round::play::<f32>("f32", arena, has_props, dice, tally),
        _ => round::play::<jostle::Fixed>("fixed", arena, has_props, dice, tally),
    };
    result.map_err(|fault| format!("{}: {fault}", arena.name))
}

#[test]
fn no_mover_ends_inside_or_passes_through() {
    let (wanted, first) = (setting("JOSTLE_SOAK", SHORT), setting("JOSTLE_SOAK_SEED", 0));
    let (corpus, mut tally) = (Corpus::find(), Tally::default());
    let (mut seed, mut faults) = (first, Vec::new());
    while tally.all.steps < wanted && faults.len() < MOST_FAULTS {
        let played = catch_unwind(AssertUnwindSafe(|| play(seed, &corpus, &mut tally)));
        if let Err(fault) = played.unwrap_or_else(|_| Err("the panic above".into())) {
            println!("{fault}\nReplay it with JOSTLE_SOAK=1 JOSTLE_SOAK_SEED={seed}, {corpus}.\n");
            faults.push(seed);
        }
        seed += 1;
    }
    println!("Seeds {first} to {}, {corpus}:", seed - 1);
    tally.print();
    assert_eq!(faults, [0_u64; 0], "the rounds with these seeds had a fault");
    if wanted >= SHORT {
        assert!(tally.parts.keys().filter(|(kind, _)| *kind == 0).count() == actor::KINDS.len());
        for ((_, name), count) in &tally.parts {
            assert!(count.touching > count.steps / 5, "{name} seldom met anything");
            assert!(count.metres > count.steps as f64 / 100.0, "{name} hardly moved");
        }
    }
}

/// With the corpus, these rounds have a platform come into a mover among many small triangles.
#[test]
fn a_platform_that_is_in_a_mover_hides_none_of_the_level() {
    let (corpus, mut tally) = (Corpus::find(), Tally::default());
    for seed in [1_002_457, 1_004_984] {
        assert_eq!(play(seed, &corpus, &mut tally), Ok(()));
    }
}

#[test]
fn a_round_fails_if_the_runtime_lacks_a_wall_that_the_oracle_has() {
    let walled = floor_with(&[[[1.0, 0.0, -50.0], [1.01, 9.0, 50.0]]]);
    let mut arena = Arena::new(String::new(), "generated", &walled, DVec3::ZERO);
    let play =
        |arena: &Arena| round::play::<f32>("f32", arena, false, Dice(1), &mut Tally::default());
    assert_eq!(play(&arena), Ok(()));
    arena.blob = floor();
    assert!(play(&arena).unwrap_err().contains("meets triangle"));
}
