//! How long a baked level takes to load, when it is verified and when it is trusted.

use std::hint::black_box;

use anyhow::Result;
use serde_json::json;

use crate::level::Level;
use crate::options::Options;
use crate::report::{Report, figure};
use crate::timing::{median, timed};

/// A trusted load is about as quick as reading the clock, so this many are timed together.
const TRUSTED_LOADS: u32 = 1000;

pub fn run(options: &Options, levels: &[Level], report: &mut Report) -> Result<()> {
    for (index, level) in levels.iter().enumerate() {
        let over_rounds = |time: fn(&[u8]) -> Result<f64>| {
            (0..options.rounds).map(|_| time(&level.blob)).collect::<Result<Vec<_>>>().map(median)
        };
        report.level(index)["load"]["jostle"] = json!({
            "kilobytes": level.blob.len() as f64 / 1e3,
            "verifying_us": over_rounds(verifying_us)?,
            "trusted_ns": over_rounds(trusted_ns)?,
        });
    }
    report.tabulate_columns("Loading a level", &["kB", "Verifying, µs", "Trusted, ns"], |level| {
        let keys = ["kilobytes", "verifying_us", "trusted_ns"];
        keys.map(|key| figure(&level["load"]["jostle"][key])).to_vec()
    });
    Ok(())
}

pub fn verifying_us(blob: &[u8]) -> Result<f64> {
    let (loaded, time) = timed(|| jostle::Level::load(black_box(blob)));
    Ok(loaded.map(|_| time)?)
}

fn trusted_ns(blob: &[u8]) -> Result<f64> {
    let load = |_| black_box(jostle::Level::load_trusted(black_box(blob))).map(drop);
    let (loaded, time) = timed(|| (0..TRUSTED_LOADS).try_for_each(load));
    Ok(loaded.map(|()| time * 1e3 / f64::from(TRUSTED_LOADS))?)
}
