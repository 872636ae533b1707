//! Taking turns, and the statistics of times.

use std::hint::black_box;
use std::time::Instant;

/// Queries are timed this many at a time, so that most batches escape the machine's interruptions.
pub const BATCH: usize = 500;

/// Does `work`, and gives its result and its time in microseconds.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let result = black_box(work());
    (result, start.elapsed().as_secs_f64() * 1e6)
}

/// Runs `work` for each entrant in turn, round after round, so that a slow spell of the machine
/// falls on all alike. Gives each entrant's results; `work` gives none to sit a round out.
pub fn interleave<E, T>(
    entrants: &[E],
    rounds: u32,
    mut work: impl FnMut(&E, u32) -> Option<T>,
) -> Vec<Vec<T>> {
    let mut results: Vec<_> = entrants.iter().map(|_| Vec::new()).collect();
    for round in 0..rounds {
        for (entrant, results) in entrants.iter().zip(&mut results) {
            results.extend(work(entrant, round));
        }
    }
    results
}

/// Each step's least time over the rounds. A step does the same in every round, so what it takes
/// beyond that is the machine's doing.
pub fn least_times<T>(rounds: &[T], times: impl Fn(&T) -> &[f64]) -> Vec<f64> {
    let least = |step| rounds.iter().map(|round| times(round)[step]).fold(f64::INFINITY, f64::min);
    (0..times(&rounds[0]).len()).map(least).collect()
}

/// The sum of each batch's least time over the rounds.
pub fn least_total(rounds: &[Vec<f64>]) -> f64 {
    least_times(rounds, |times| times).iter().sum()
}

/// The least of the values that this percentage of them do not exceed.
pub fn percentile(values: impl IntoIterator<Item = f64>, percent: usize) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[(values.len() * percent).div_ceil(100).max(1) - 1]
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    percentile(values, 50)
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}
