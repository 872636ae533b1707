//! How the step grows with the number of movers. The crowd is run in groups, one after another, so
//! that every size of crowd starts from the same 32 places.

use anyhow::Result;
use serde_json::json;

use crate::level::Level;
use crate::library::Library;
use crate::options::Options;
use crate::report::{Report, figure};
use crate::script::{Script, WALKING};
use crate::timing::{interleave, least_times, mean};
use crate::walk::walk;

const COUNTS: [usize; 6] = [1, 2, 4, 8, 16, 32];

pub fn run(options: &Options, levels: &[Level], report: &mut Report) -> Result<()> {
    for (index, level) in levels.iter().enumerate() {
        eprintln!("movers: {}", level.name);
        let script = Script::new(level, WALKING, options.short_steps(), options)?;
        let loaded = Library::Jostle.load(&level.scene)?;
        let times = interleave(&COUNTS, options.rounds, |&count, _| {
            let firsts = (0..script.setup.starts.len()).step_by(count);
            let group = |first| walk(&*loaded, &script.only(first..first + count), None).times;
            Some(firsts.flat_map(group).collect::<Vec<_>>())
        });
        for (count, rounds) in COUNTS.iter().zip(times) {
            report.level(index)["movers"]["jostle"][count.to_string()] =
                json!({ "step_us_mean": mean(&least_times(&rounds, |times| times)) });
        }
    }
    report.tabulate_columns("Crowds of 1 to 32: mean µs a step", &COUNTS, |level| {
        let step = |count: usize| &level["movers"]["jostle"][count.to_string()]["step_us_mean"];
        COUNTS.map(step).map(figure).to_vec()
    });
    Ok(())
}
