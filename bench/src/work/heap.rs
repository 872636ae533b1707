//! All 32 movers in one heap: they start on one spot, and press toward it in every step.

use anyhow::Result;
use serde_json::json;

use crate::level::Level;
use crate::options::Options;
use crate::report::{Report, figure};
use crate::script::{Script, WALKING};
use crate::timing::{interleave, least_times, mean, median, percentile};
use crate::walk::walk;

pub fn run(options: &Options, levels: &[Level], report: &mut Report) -> Result<()> {
    for (index, level) in levels.iter().enumerate() {
        eprintln!("heap: {}", level.name);
        let crowd = Script::new(level, WALKING, options.short_steps(), options)?;
        let (mut heap, spot) = (crowd.clone(), crowd.setup.starts[0]);
        heap.setup.starts.fill(spot);
        heap.rally = Some(spot);
        let entrants = level.in_jostle();
        let walks = interleave(&entrants, options.rounds, |(_, loaded), round| {
            let judge = (round == 0).then_some(&level.oracle);
            Some((walk(*loaded, &heap, judge), walk(*loaded, &crowd, None)))
        });
        for ((library, _), walks) in entrants.iter().zip(walks) {
            let (times, first) = (least_times(&walks, |(heap, _)| &heap.times), &walks[0].0);
            let apart = first.ends.iter().map(|end| (end[0] - spot[0]).hypot(end[2] - spot[2]));
            report.level(index)["heap"][library.key()] = json!({
                "step_us_mean": mean(&times),
                "over_crowd": mean(&times) / mean(&least_times(&walks, |(_, crowd)| &crowd.times)),
                "step_us_max": percentile(times, 100),
                "metres_from_spot": median(apart),
                "respawns": first.respawns,
                "steps_inside": first.inside,
            });
            if first.inside > 0 {
                report.fault(format!("{}'s heap ended inside {}", library.key(), level.name));
            }
        }
    }
    report.tabulate("One heap: mean µs a step (over the crowd's), and slowest", "heap", |of| {
        let [step, ratio, slowest] =
            ["step_us_mean", "over_crowd", "step_us_max"].map(|key| figure(&of[key]));
        format!("{step} ({ratio}), {slowest}")
    });
    Ok(())
}
