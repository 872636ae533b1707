//! The crowd's slowest step, with the machine's interruptions taken out.

use anyhow::Result;
use serde_json::json;

use crate::level::Level;
use crate::options::Options;
use crate::report::{Report, figure};
use crate::script::{Script, WALKING};
use crate::timing::{interleave, least_times, median};
use crate::walk::walk;

pub fn run(options: &Options, levels: &[Level], report: &mut Report) -> Result<()> {
    for (index, level) in levels.iter().enumerate() {
        eprintln!("slowest: {}", level.name);
        let (script, entrants) =
            (Script::new(level, WALKING, options.steps, options)?, level.in_jostle());
        let walks = interleave(&entrants, options.rounds, |(_, loaded), _| {
            Some(walk(*loaded, &script, None))
        });
        for ((library, _), walks) in entrants.iter().zip(walks) {
            let times = least_times(&walks, |walk| &walk.times);
            let slowest = times.iter().copied().fold(0.0, f64::max);
            report.level(index)["slowest"][library.key()] = json!({
                "step": times.iter().position(|&time| time == slowest).map(|index| index + 1),
                "step_us": slowest,
                "over_median": slowest / median(times),
            });
        }
    }
    report.tabulate("Slowest step of the crowd: µs (over the median step)", "slowest", |of| {
        format!("{} ({})", figure(&of["step_us"]), figure(&of["over_median"]))
    });
    Ok(())
}
