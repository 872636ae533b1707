//! The soak: rounds of random play in real and generated levels, with every step judged by the f64
//! oracle. A round depends only on its seed, and on whether there is a corpus.
//!
//! `JOSTLE_SOAK` sets the least number of mover-steps, and `JOSTLE_SOAK_SEED` the first seed.

mod actor;
mod findings;
mod fixtures;
mod levels;
mod lookups;
mod planted;
mod platform;
mod refusals;
mod round;
mod rules;
mod verdict;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::support::*;
use levels::{Arena, Corpus};
use round::{Crowd, Faults, Plan};

/// The mover-steps in `cargo test`.
const SHORT: u64 = 200_000;
/// The most faults against one rule that are printed.
const MOST_PRINTED: usize = 20;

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

/// Counts by shape, by number type, and by kind of level, of crowd and of furniture.
#[derive(Default)]
struct Tally {
    all: Count,
    parts: BTreeMap<(usize, &'static str), Count>,
}

impl Tally {
    fn add(&mut self, names: [&'static str; 5], count: &Count) {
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

fn play(seed: u64, corpus: &Corpus, tally: &mut Tally) -> Faults {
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
    let crowd = [Crowd::Wild, Crowd::Steering, Crowd::Wild, Crowd::Cornered, Crowd::Wild];
    let plan = Plan {
        crowd: crowd[(seed % 5) as usize],
        has_props: seed % 8 < 2,
        is_furnished: seed.is_multiple_of(3),
        plant: None,
    };
    let (math, play): (_, fn(_, &_, _, _, &mut _) -> _) = match seed % 2 {
        0 => ("f32", round::play::<f32>),
        _ => ("fixed", round::play::<jostle::Fixed>),
    };
    let mut faults = play(math, arena, plan, dice, tally);
    faults.values_mut().for_each(|fault| *fault = format!("{}, in {math}, {fault}", arena.name));
    faults
}

#[test]
fn no_step_breaks_a_rule() {
    let (wanted, first) = (setting("JOSTLE_SOAK", SHORT), setting("JOSTLE_SOAK_SEED", 0));
    let (corpus, mut tally) = (Corpus::find(), Tally::default());
    let (mut seed, mut broken) = (first, BTreeMap::<usize, Vec<u64>>::new());
    while tally.all.steps < wanted {
        let played = catch_unwind(AssertUnwindSafe(|| play(seed, &corpus, &mut tally)));
        for (rule, fault) in played.unwrap_or_else(|_| panic!("in the round with the seed {seed}"))
        {
            let seeds = broken.entry(rule).or_default();
            if seeds.len() < MOST_PRINTED {
                println!("Rule {rule}: {fault}");
                println!("Replay it with JOSTLE_SOAK=1 JOSTLE_SOAK_SEED={seed}, {corpus}.\n");
            }
            seeds.push(seed);
        }
        seed += 1;
    }
    println!("Seeds {first} to {}, {corpus}:", seed - 1);
    tally.print();
    assert!(
        broken.is_empty(),
        "these rules were broken in the rounds with these seeds: {broken:?}"
    );
    if wanted >= SHORT {
        assert!(tally.parts.keys().filter(|(kind, _)| *kind == 0).count() == actor::KINDS.len());
        for ((_, name), count) in &tally.parts {
            assert!(count.touching > count.steps / 5, "{name} seldom met anything");
            assert!(count.metres > count.steps as f64 / 100.0, "{name} hardly moved");
        }
    }
}
