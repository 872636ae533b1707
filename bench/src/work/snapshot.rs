//! Saving and restoring the crowd, against the cost of one step.

use anyhow::Result;
use jostle::{Fixed, Scalar};
use jostle_cli::crowd::{Crowd, dt};
use serde_json::json;

use crate::level::Level;
use crate::library::Library;
use crate::options::Options;
use crate::report::{Report, figure};
use crate::script::{WALKING, plan};
use crate::timing::{least_times, mean, timed};

/// One run of the crowd. Times are for each step, in microseconds.
#[derive(Default)]
struct Run {
    steps: Vec<f64>,
    saves: Vec<f64>,
    restores: Vec<f64>,
    bytes: usize,
    hash: u32,
}

pub fn run(options: &Options, levels: &[Level], report: &mut Report) -> Result<()> {
    for (index, level) in levels.iter().enumerate() {
        eprintln!("snapshot: {}", level.name);
        for (library, _) in level.in_jostle() {
            let play = if library == Library::Jostle { play::<f32> } else { play::<Fixed> };
            let both = |_| Ok((play(level, options, false)?, play(level, options, true)?));
            let (plain, rewound): (Vec<_>, Vec<_>) =
                (0..options.rounds).map(both).collect::<Result<_>>()?;
            if plain[0].hash != rewound[0].hash {
                report.fault(format!(
                    "rewinding changed {}'s hash in {}",
                    library.key(),
                    level.name
                ));
            }
            let step = mean(&least_times(&plain, |run| &run.steps));
            let save = mean(&least_times(&rewound, |run| &run.saves));
            let restore = mean(&least_times(&rewound, |run| &run.restores));
            report.level(index)["snapshot"][library.key()] = json!({
                "bytes": rewound[0].bytes,
                "step_us": step,
                "save_us": save,
                "restore_us": restore,
                "over_step": (save + restore) / step,
            });
        }
    }
    report.tabulate(
        "Snapshot of 32 movers: µs to save + restore (over one step)",
        "snapshot",
        |of| {
            let [save, restore, ratio] =
                ["save_us", "restore_us", "over_step"].map(|key| figure(&of[key]));
            format!("{save} + {restore} ({ratio})")
        },
    );
    Ok(())
}

/// A run that `rewinds` makes each step twice, with a save before the first and a restore after it.
fn play<S: Scalar>(level: &Level, options: &Options, rewinds: bool) -> Result<Run> {
    level.in_world::<S, _>(|world, baked| {
        let mut crowd = Crowd::new(world, baked, &plan(level, WALKING, options))?;
        let (mut run, mut buffer) = (Run::default(), vec![0; world.snapshot_size()]);
        for _ in 0..options.short_steps() {
            crowd.steer(world)?;
            if rewinds {
                let (saved, save) = timed(|| world.save(&mut buffer));
                run.bytes = saved?;
                world.step(dt())?;
                let (restored, restore) = timed(|| world.restore(&buffer[..run.bytes], &[], &[]));
                restored?;
                run.saves.push(save);
                run.restores.push(restore);
            }
            let (stepped, step) = timed(|| world.step(dt()));
            stepped?;
            run.steps.push(step);
        }
        run.hash = world.hash();
        Ok(run)
    })
}
