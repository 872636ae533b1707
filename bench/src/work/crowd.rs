//! The crowd: how long a step takes, how far the movers get, and whether they end inside the level.

use anyhow::Result;
use jostle_oracle::{Soup, TOLERANCE};
use serde_json::{Value, json};

use crate::level::Level;
use crate::library::{Crowd, Library};
use crate::options::Options;
use crate::report::{Report, figure};
use crate::script::Script;
use crate::timing::{interleave, median, percentile};

/// What one walk through a script gave.
#[derive(Default)]
struct Walk {
    /// Each step's time, in microseconds.
    times: Vec<f64>,
    /// The mean horizontal distance that a mover went.
    metres: f64,
    respawns: u32,
    /// Mover-steps that ended inside the level, and the deepest of them in metres.
    inside: u32,
    deepest: f64,
    hash: Option<u32>,
}

pub fn run_walking(options: &Options, levels: &[Level], report: &mut Report) -> Result<()> {
    let rounds = |library: Library| match library.key() {
        "rapier" => options.rapier_rounds,
        _ => options.rounds,
    };
    run("crowd", 5.0, rounds, options, levels, report)?;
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
        let script = Script::new(level, speed, options)?;
        let walks = interleave(&level.loaded, options.rounds, |(library, loaded), round| {
            let judge = (round == 0).then_some(&level.oracle);
            let mut result = None;
            if round < rounds(*library) {
                loaded.with_crowd(&script.starts, &mut |crowd| {
                    result = Some(walk(crowd, &script, judge))
                });
            }
            result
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

/// Drives a new crowd through the script. The oracle runs afterwards, to leave the caches alone.
fn walk(crowd: &mut dyn Crowd, script: &Script, judge: Option<&Soup>) -> Walk {
    let mut places = script.starts.clone();
    let mut walk = Walk::default();
    let mut trail = Vec::new();
    for step in 0..script.steps {
        for (mover, place) in places.iter_mut().enumerate().filter(|(_, at)| at[1] < script.lowest)
        {
            *place = script.starts[mover];
            crowd.place(mover, *place);
            walk.respawns += 1;
        }
        walk.times.push(crowd.step(script.walks(step)).as_secs_f64() * 1e6);
        for (mover, place) in places.iter_mut().enumerate() {
            let [x, y, z] = crowd.feet(mover);
            walk.metres += (x - place[0]).hypot(z - place[2]) / script.starts.len() as f64;
            trail.extend(judge.map(|_| [x, y + f64::from(crowd.clearance()), z]));
            *place = [x, y, z];
        }
    }
    walk.hash = crowd.hash();
    if let Some(oracle) = judge {
        let body = crowd.body();
        for depth in trail.into_iter().map(|at| oracle.depth(&body, at)) {
            walk.inside += u32::from(depth > TOLERANCE);
            walk.deepest = walk.deepest.max(depth);
        }
    }
    walk
}

/// One library's figures: times are medians over its rounds, and the rest come from the first.
fn figures(walks: &[Walk], jolt_metres: Option<f64>) -> Value {
    let step = |percent| median(walks.iter().map(|w| percentile(w.times.iter().copied(), percent)));
    let mean = median(walks.iter().map(|w| w.times.iter().sum::<f64>() / w.times.len() as f64));
    let first = &walks[0];
    json!({
        "rounds": walks.len(),
        "step_us_p50": step(50),
        "step_us_p99": step(99),
        "step_us_max": step(100),
        "step_us_mean": mean,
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
