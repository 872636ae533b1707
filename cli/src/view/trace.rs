//! Reading the CSV that `jostle sim --trace` writes, for the page to replay.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use glam::DVec3;
use jostle::MAX_MOVERS;
use serde_json::{Value, json};

use super::packed;
use crate::values;

const HEADER: &str = "step,mover,x,y,z,grounded,respawned";
/// The longest trace, in bytes: about half an hour of 32 movers.
const LONGEST: u64 = 128 << 20;

struct Row {
    step: usize,
    mover: usize,
    position: DVec3,
    /// 1 if it is grounded, and 2 if it was just placed.
    flags: u32,
}

/// The page's `trace`, measured from `origin`.
pub fn read(path: &Path, origin: DVec3) -> Result<Value> {
    let mut text = String::new();
    let length = File::open(path)?.take(LONGEST + 1).read_to_string(&mut text)?;
    ensure!(length as u64 <= LONGEST, "a trace may be at most {} MiB long", LONGEST >> 20);
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim).zip(1..);
    let mut lines = lines.filter(|(line, _)| !line.is_empty());
    ensure!(lines.next().is_some_and(|(line, _)| line == HEADER), "a trace starts with {HEADER}");
    let rows = lines.map(|(line, number)| row(line).with_context(|| format!("line {number}")));
    let rows = rows.collect::<Result<Vec<_>>>()?;

    let first = rows.first().context("the trace has no steps")?.step;
    let movers = rows.iter().take_while(|row| row.step == first).count();
    ensure!(movers <= MAX_MOVERS, "it has {movers} movers, and the limit is {MAX_MOVERS}");
    for index in 0..rows.len().next_multiple_of(movers) {
        let (step, mover) = (first + index / movers, index % movers);
        let is_there = rows.get(index).is_some_and(|row| (row.step, row.mover) == (step, mover));
        ensure!(is_there, "the row for mover {mover} in step {step} is missing or out of order");
    }
    Ok(json!({
        "movers": movers,
        "firstStep": first,
        "positions": packed::points(rows.iter().map(|row| row.position), origin),
        "flags": packed::integers(rows.iter().map(|row| row.flags)),
    }))
}

fn row(line: &str) -> Result<Row> {
    let fields: Vec<&str> = line.split(',').map(str::trim).collect();
    let [step, mover, x, y, z, grounded, respawned] =
        fields.try_into().map_err(|_| anyhow!("expected seven numbers, as {HEADER}"))?;
    let whole = |text: &str| text.parse::<u32>().map_err(|_| anyhow!("{text:?} is not a count"));
    // A mover can fall a little past the edge of the world.
    let [x, y, z] =
        [x, y, z].map(|part| values::number(part, 32_768.0, "m").map_err(|e| anyhow!(e)));
    Ok(Row {
        step: whole(step)? as usize,
        mover: whole(mover)? as usize,
        position: DVec3::new(x?, y?, z?),
        flags: whole(grounded)?.min(1) | whole(respawned)?.min(1) << 1,
    })
}
