//! The crowd: how long a step takes, how far the movers get, and whether they end inside the level.

use anyhow::Result;
use serde_json::{Value, json};

use crate::level::Level;
use crate::library::Library;
use crate::options::Options;
use crate::report::{Report, figure};
use crate::script::{Script, WALKING};
use crate::timing::{interleave, mean, median, percentile};
use crate::walk::{Walk, walk};

pub fn run_walking(options: &Options, levels: &[Level], report: &mut Report) -> Result<()> {
    let rounds = |library: Library| match library.key() {
        "rapier" => options.rapier_rounds,
        _ => options.rounds,
    };
    run("crowd", WALKING, rounds, options, levels, report)?;
    report.speedup("step", "crowd", "step_us_p50");
    report.tabulate("Crowd step: median µs (99th percentile)", "crowd", |of| {
        format!("{} ({})", figure(&of["step_us_p50"]), figure(&of["step_us_p99"]))
    });
    report.tabulate("Crowd at 5 m/s: metres a mover (share of Jolt's)", "crowd", distance);
    report.tabulate("Crowd at 5 m/s: mover-steps that end inside (deepest)", "crowd", inside);
    Ok(())
}

/// Only distance and depth are compared here, and they are the same in every round.
pub fn run_fast(options: &Options, levels: &[Level], report: &mut Report) -> Result<()> {
    let rounds = |library: Library| u32::from(library == Library::Jolt || !library.is_peer());
    run("fast_crowd", 60.0, rounds, options, levels, report)?;
    report.tabulate("Crowd at 60 m/s: metres a mover (share of Jolt's)", "fast_crowd", distance);
    report.tabulate("Crowd at 60 m/s: mover-steps that end inside (deepest)", "fast_crowd", inside);
    Ok(())
}

fn run(
    work: &str,
    speed: f64,
    rounds: impl Fn(Library) -> u32,
    options: &Options,
    levels: &[Level],
    report: &mut Report,
) -> Result<()> {
    for (index, level) in levels.iter().enumerate() {
        eprintln!("{work}: {}", level.name);
        let script = Script::new(level, speed, options.steps, options)?;
        let walks = interleave(&level.loaded, options.rounds, |(library, loaded), round| {
            let judge = (round == 0).then_some(&level.oracle);
            (round < rounds(*library)).then(|| walk(&**loaded, &script, judge))
        });
        let libraries = level.loaded.iter().map(|(library, _)| *library);
        let results: Vec<_> = libraries.zip(walks).filter(|(_, walks)| !walks.is_empty()).collect();
        let jolt = results.iter().find(|(library, _)| *library == Library::Jolt);
        for (library, walks) in &results {
            let jolt_metres = jolt.map(|(_, walks)| walks[0].metres);
            report.level(index)[work][library.key()] = figures(walks, jolt_metres);
            if !library.is_peer() && walks[0].inside > 0 {
                report.fault(format!("{}'s {work} ended inside {}", library.key(), level.name));
            }
        }
    }
    Ok(())
}

/// One library's figures: times are medians over its rounds, and the rest come from the first.
fn figures(walks: &[Walk], jolt_metres: Option<f64>) -> Value {
    let step = |percent| median(walks.iter().map(|w| percentile(w.times.iter().copied(), percent)));
    let first = &walks[0];
    json!({
        "rounds": walks.len(),
        "step_us_p50": step(50),
        "step_us_p99": step(99),
        "step_us_max": step(100),
        "step_us_mean": median(walks.iter().map(|w| mean(&w.times))),
        "metres": first.metres,
        "metres_over_jolt": jolt_metres.map(|jolt| first.metres / jolt),
        "hash": first.hash.map(|hash| format!("{hash:08x}")),
        "respawns": first.respawns,
        "steps_inside": first.inside,
        "deepest_mm": first.deepest * 1e3,
    })
}

fn distance(of: &Value) -> String {
    match of["metres_over_jolt"].as_f64() {
        Some(share) => format!("{} ({:.0}%)", figure(&of["metres"]), 100.0 * share),
        None => figure(&of["metres"]),
    }
}

fn inside(of: &Value) -> String {
    match of["steps_inside"].as_u64() {
        Some(0) => "0".into(),
        _ => format!("{} ({} mm)", of["steps_inside"], figure(&of["deepest_mm"])),
    }
}
