//! Building a level at run time: its time against that of Box3D's mesh, and its step against the baked level's.

use anyhow::Result;
use serde_json::json;

use crate::level::Level;
use crate::library::{Loaded, Mesh};
use crate::options::Options;
use crate::report::{Report, figure};
use crate::script::{Script, WALKING};
use crate::timing::{interleave, least_times, mean};
use crate::walk::walk;

pub fn run(options: &Options, levels: &[Level], report: &mut Report) -> Result<()> {
    for (index, level) in levels.iter().enumerate() {
        eprintln!("build: {}", level.name);
        let (mesh, script) =
            (Mesh::new(&level.scene), Script::new(level, WALKING, options.short_steps(), options)?);
        let builds =
            interleave(&level.loaded, options.rounds, |(library, _), _| library.build(&mesh));
        for ((library, baked), builds) in level.loaded.iter().zip(builds) {
            let builds = builds.into_iter().collect::<Result<Vec<_>>>()?;
            let Some(least) = builds.iter().map(|it| it.microseconds).reduce(f64::min) else {
                continue;
            };
            let mut figures = json!({ "ms_per_10000": least * 10.0 / mesh.triangles.len() as f64 });
            if let Some(built) = &builds[0].level {
                let both: [&dyn Loaded; 2] = [&**built, &**baked];
                let walks = interleave(&both, options.rounds, |loaded, round| {
                    Some(walk(*loaded, &script, (round == 0).then_some(&level.oracle)))
                });
                let [in_built, in_baked] =
                    [0, 1].map(|which| mean(&least_times(&walks[which], |walk| &walk.times)));
                figures["speed_over_baked"] = json!(in_baked / in_built);
                if walks[0][0].inside > 0 {
                    report.fault(format!("the crowd ended inside {}, as it was built", level.name));
                }
            }
            report.level(index)["build"][library.key()] = figures;
        }
    }
    report.speedup("build", "ms_per_10000");
    report.tabulate(
        "build: ms for 10,000 triangles (the step's speed, over that in the baked level)",
        "build",
        |of| {
            let speed = of.get("speed_over_baked").map(|speed| format!(" ({})", figure(speed)));
            figure(&of["ms_per_10000"]) + &speed.unwrap_or_default()
        },
    );
    Ok(())
}
