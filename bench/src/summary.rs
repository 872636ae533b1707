//! The figures of all the levels taken together: the first tables, and the README's line.

use serde_json::{Value, json};

use crate::library::Library;
use crate::report::{Table, figure, row};
use crate::timing::geometric_mean;

/// The keys of `speedup`, and the work that each stands for. The first four are crowds.
const WORKS: [(&str, &str); 10] = [
    ("step", "32 characters that steer and jump"),
    ("step_furnished", "28 of them among crates, triggers and platforms"),
    ("step_boxes", "32 turning boxes"),
    ("step_hulls", "32 turning props of convex parts"),
    ("ray", "A ray of 50 m"),
    ("ray_short", "A ray of 2 m, straight down"),
    ("sphere_cast", "A sphere cast of 10 m"),
    ("hull_overlap", "Whether two hulls overlap"),
    ("hull_contact", "The contact of two hulls"),
    ("build", "Building a level at run time"),
];

/// A row for each speedup that was measured.
pub fn speedups(report: &Value) -> Option<Table> {
    let mut rows = vec![row("Work", ["Key", "f32", "Fixed point"].map(String::from))];
    for (key, work) in WORKS {
        let cells = [key.into(), format!("{key}_fixed")].map(|key| speedup(report, &key));
        if cells.iter().any(Option::is_some) {
            let cells = cells.map(|cell| cell.unwrap_or_else(|| "-".into()));
            rows.push(row(work, [key.into()].into_iter().chain(cells)));
        }
    }
    let title = "Times as fast as the fastest peer (least and greatest by level)".into();
    (rows.len() > 1).then_some(Table { title, rows })
}

fn speedup(report: &Value, key: &str) -> Option<String> {
    let overall = figure(report["speedup"].get(key)?);
    let by_level = across_levels(report, |level| &level["speedup"][key]);
    let [least, greatest] = [f64::min, f64::max].map(|pick| by_level.iter().copied().reduce(pick));
    Some(match by_level.len() {
        0 | 1 => overall,
        _ => format!("{overall} ({} to {})", figure(&json!(least)), figure(&json!(greatest))),
    })
}

/// A row for each library in each crowd that was timed.
pub fn crowds(report: &Value, libraries: &[Library]) -> Option<Table> {
    let columns = ["Library", "Mean", "99th percentile", "Slowest", "Least distance", "Inside"];
    let mut rows = vec![row("Crowd", columns.map(String::from))];
    for (key, _) in &WORKS[..4] {
        for library in libraries {
            let all =
                |field: &str| across_levels(report, |level| &level[key][library.key()][field]);
            if all("step_us_mean").is_empty() {
                continue;
            }
            let typical = |field| figure(&json!(geometric_mean(&all(field))));
            let distance = all("metres_over_peer").into_iter().reduce(f64::min);
            let cells = [
                library.title().into(),
                typical("step_us_mean"),
                typical("step_us_p99"),
                figure(&json!(all("step_us_max").into_iter().reduce(f64::max))),
                distance.map_or("-".into(), |share| format!("{:.0}%", 100.0 * share)),
                all("steps_inside").iter().sum::<f64>().to_string(),
            ];
            rows.push(row(key, cells));
        }
    }
    (rows.len() > 1).then(|| Table { title: "A step of each crowd, in µs".into(), rows })
}

/// The README's item about speed, if the run measured all that it tells.
pub fn readme(report: &Value) -> Option<String> {
    let keys = ["step", "step_fixed", "step_furnished", "step_boxes", "step_hulls", "ray"];
    let [step, fixed, furnished, boxes, hulls, ray] =
        keys.map(|key| report["speedup"][key].as_f64());
    let (sphere, levels) = (report["speedup"]["sphere_cast"].as_f64(), levels(report).count());
    Some(format!(
        "- **Speed:** on {levels} real levels, the mean step of 32 characters that steer and jump is \
         {:.1} times as fast as\n  in the fastest of Box3D, Jolt and Rapier, and {:.1} times in \
         fixed point. In `f32` the ratio is {:.1} among\n  100 crates, {:.1} for a ray and {:.1} \
         for a sphere cast. Against Box3D's rigid bodies it is {:.2} for turning\n  boxes and {:.2} \
         for props of convex parts ([benchmark](docs/benchmark.md)).",
        step?, fixed?, furnished?, ray?, sphere?, boxes?, hulls?
    ))
}

fn levels(report: &Value) -> impl Iterator<Item = &Value> {
    report["levels"].as_array().into_iter().flatten()
}

fn across_levels<'a>(report: &'a Value, field: impl Fn(&'a Value) -> &'a Value) -> Vec<f64> {
    levels(report).filter_map(|level| field(level).as_f64()).collect()
}
