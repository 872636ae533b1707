//! Taking turns, and the statistics of times.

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

/// The least of the values that this percentage of them do not exceed.
pub fn percentile(values: impl IntoIterator<Item = f64>, percent: usize) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[(values.len() * percent).div_ceil(100).max(1) - 1]
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    percentile(values, 50)
}

pub fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}
