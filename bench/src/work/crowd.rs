//! The crowds: how long a step takes, how far the movers get, and whether they end inside anything.

use anyhow::Result;
use serde_json::{Value, json};

use crate::level::Level;
use crate::library::Library;
use crate::options::Options;
use crate::report::{Report, figure};
use crate::scenes;
use crate::script::{Script, WALKING};
use crate::timing::{interleave, least_times, mean, percentile};
use crate::walk::{Walk, walk};

/// Jostle must go at least this share of the distance of a crowd's pacer.
const LEAST_DISTANCE: f64 = 0.9;

/// One crowd, and who runs it.
pub struct Kind {
    key: &'static str,
    script: fn(&Level, &Options) -> Result<Script>,
    peers: &'static [&'static str],
    /// The peer that distances are shares of. For characters it is Jolt, since Box3D's have no slope limit.
    pacer: &'static str,
    /// A crowd that is not timed runs once. Its depths are judged, and its distance is only reported.
    is_timed: bool,
}

pub const STEP: Kind = Kind {
    key: "step",
    script: |level, options| Script::new(level, WALKING, options.steps, options),
    peers: &["box3d", "jolt", "rapier"],
    pacer: "jolt",
    is_timed: true,
};
pub const FURNISHED: Kind =
    Kind { key: "step_furnished", script: scenes::furnished, peers: &["box3d", "jolt"], ..STEP };
pub const BOXES: Kind =
    Kind { key: "step_boxes", script: scenes::boxes, peers: &["box3d"], pacer: "box3d", ..STEP };
pub const HULLS: Kind = Kind { key: "step_hulls", script: scenes::hulls, ..BOXES };
pub const FAST: Kind = Kind {
    key: "fast_crowd",
    script: |level, options| Script::new(level, 10.0 * WALKING, options.short_steps(), options),
    peers: &["jolt"],
    pacer: "jolt",
    is_timed: false,
};

impl Kind {
    pub fn run(&self, options: &Options, levels: &[Level], report: &mut Report) -> Result<()> {
        let key = self.key;
        for (index, level) in levels.iter().enumerate() {
            eprintln!("{key}: {}", level.name);
            let results = self.race(level, options)?;
            let pacer = results.iter().find(|(library, _)| library.key() == self.pacer);
            let pace = pacer.map(|(_, walks)| walks[0].metres);
            for (library, walks) in &results {
                let (name, share) = (library.key(), pace.map(|peer| walks[0].metres / peer));
                report.level(index)[key][name] = figures(walks, share);
                if !library.is_peer() && walks[0].inside > 0 {
                    report.fault(format!("{name}'s {key} ended inside {}", level.name));
                }
                let is_behind = share.is_some_and(|share| share < LEAST_DISTANCE);
                if !library.is_peer() && self.is_timed && is_behind {
                    report.fault(format!(
                        "{name}'s {key} fell behind {} in {}",
                        self.pacer, level.name
                    ));
                }
            }
        }
        if self.is_timed {
            report.speedup(key, "step_us_mean");
            report.tabulate(&format!("{key}: mean µs (99th percentile, slowest)"), key, times);
        }
        let title = format!("metres a mover (share of {}'s), and mover-steps inside", self.pacer);
        report.tabulate(&format!("{key}: {title}"), key, outcome);
        Ok(())
    }

    /// The rounds of each library that takes part. The oracle judges the first.
    fn race(&self, level: &Level, options: &Options) -> Result<Vec<(Library, Vec<Walk>)>> {
        let script = (self.script)(level, options)?;
        let takes_part =
            |library: Library| !library.is_peer() || self.peers.contains(&library.key());
        let entrants: Vec<_> = level.loaded.iter().filter(|entry| takes_part(entry.0)).collect();
        let rounds = if self.is_timed { options.rounds } else { 1 };
        let walks = interleave(&entrants, rounds, |(library, loaded), round| {
            let sits_out = library.key() == "rapier" && round >= options.rapier_rounds;
            (!sits_out).then(|| walk(&**loaded, &script, (round == 0).then_some(&level.oracle)))
        });
        Ok(entrants.iter().map(|(library, _)| *library).zip(walks).collect())
    }
}

fn figures(walks: &[Walk], metres_over_peer: Option<f64>) -> Value {
    let (times, first) = (least_times(walks, |walk| &walk.times), &walks[0]);
    json!({
        "rounds": walks.len(),
        "movers": first.ends.len(),
        "step_us_mean": mean(&times),
        "step_us_p99": percentile(times.iter().copied(), 99),
        "step_us_max": percentile(times, 100),
        "metres": first.metres,
        "metres_over_peer": metres_over_peer,
        "radians": first.radians,
        "jumps": first.jumps,
        "hash": first.hash.map(|hash| format!("{hash:08x}")),
        "respawns": first.respawns,
        "steps_inside": first.inside,
        "deepest_mm": first.deepest * 1e3,
    })
}

fn times(of: &Value) -> String {
    let [mean, p99, max] =
        ["step_us_mean", "step_us_p99", "step_us_max"].map(|key| figure(&of[key]));
    format!("{mean} ({p99}, {max})")
}

fn outcome(of: &Value) -> String {
    let share = of["metres_over_peer"].as_f64().map(|share| format!(" ({:.0}%)", 100.0 * share));
    format!("{}{}, {}", figure(&of["metres"]), share.unwrap_or_default(), of["steps_inside"])
}
