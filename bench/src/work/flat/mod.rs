//! Costs that must stay flat. Each row is the time of a hard case over that of an easy one which
//! asks for much the same answer, so it needs no peer.

mod instances;
mod queries;
mod steps;

use anyhow::{Result, ensure};
use jostle::{Fixed, Scalar};
use jostle_bake::Scene;
use serde_json::json;

use crate::level::Level;
use crate::library::Library;
use crate::options::Options;
use crate::report::{Report, Table, figure, row};
use crate::timing::{least_times, mean, timed};

/// One row of the table, in one number type.
struct Cost {
    key: &'static str,
    title: String,
    /// The microseconds of the hard case and of the easy one.
    times: [f64; 2],
    /// The greatest ratio of those that counts as flat.
    limit: f64,
}

pub fn run(options: &Options, _: &[Level], report: &mut Report) -> Result<()> {
    let libraries: Vec<_> = options.libraries.iter().filter(|library| !library.is_peer()).collect();
    if libraries.is_empty() {
        return Ok(());
    }
    let floor = Level::new("floor", terrain(64, 2.0, |_, _| 0.0), Some([0.0; 3]), &[])?;
    let rolling = |x: f64, z: f64| 0.1 * (x.sin() + z.cos());
    let fine = Level::new("fine", terrain(144, 0.5, rolling), None, &[])?;
    let posed = queries::Posed::new(options)?;
    let mut columns = Vec::new();
    for &&library in &libraries {
        eprintln!("flat: {}", library.key());
        let measure = if library == Library::Jostle { measure::<f32> } else { measure::<Fixed> };
        let costs = measure(&floor, &fine, &posed, options)?;
        for Cost { key, times: [hard, easy], limit, .. } in &costs {
            report.json["flat"][key][library.key()] = json!({
                "us": hard,
                "base_us": easy,
                "ratio": hard / easy,
                "limit": limit,
                "holds": hard / easy <= *limit,
            });
        }
        columns.push(costs);
    }
    let titles = libraries.iter().map(|library| library.title());
    let mut rows = vec![row("Cost", ["Limit"].into_iter().chain(titles).map(String::from))];
    for (index, cost) in columns[0].iter().enumerate() {
        let cells = columns.iter().map(|costs| costs[index].cell());
        rows.push(row(&cost.title, [cost.limit.to_string()].into_iter().chain(cells)));
    }
    report.add_summary(Table { title: "Costs that must stay flat".into(), rows });
    Ok(())
}

fn measure<S: Scalar>(
    floor: &Level,
    fine: &Level,
    posed: &queries::Posed,
    options: &Options,
) -> Result<Vec<Cost>> {
    let mut costs = Vec::from(instances::costs::<S>(floor, options)?);
    costs.push(steps::in_trigger::<S>(floor, options)?);
    costs.push(steps::at_rest::<S>(floor, options)?);
    costs.push(queries::closest_point::<S>(fine, options)?);
    costs.push(posed.ray::<S>(options)?);
    Ok(costs)
}

impl Cost {
    fn cell(&self) -> String {
        let ratio = self.times[0] / self.times[1];
        format!("{}{}", figure(&json!(ratio)), if ratio > self.limit { " (over)" } else { "" })
    }
}

/// Runs the hard case and the easy one in turns, and gives what they gave in each round.
fn compare<C, T>(
    cases: &[C; 2],
    options: &Options,
    mut run: impl FnMut(&C) -> Result<T>,
) -> Result<Vec<[T; 2]>> {
    (0..options.rounds).map(|_| Ok([run(&cases[0])?, run(&cases[1])?])).collect()
}

/// For each case, the mean of its times, where each is the least over the rounds.
fn least_means<T>(rounds: &[[T; 2]], times: impl Fn(&T) -> &[f64]) -> [f64; 2] {
    [0, 1].map(|case| mean(&least_times(rounds, |round| times(&round[case]))))
}

/// The microseconds of a query, in each of many small batches. At least `share` of them must hit,
/// since a query that finds nothing may be quick for that reason.
fn time_queries<T>(
    queries: &[T],
    share: f64,
    is_hit: impl Fn(&T) -> Result<bool>,
) -> Result<Vec<f64>> {
    let (mut times, mut hits) = (Vec::new(), 0);
    for batch in queries.chunks(10) {
        let count = |query| is_hit(query).map(u32::from);
        let (found, time) = timed(|| batch.iter().map(count).sum::<Result<u32>>());
        hits += found?;
        times.push(time / batch.len() as f64);
    }
    ensure!(f64::from(hits) >= share * queries.len() as f64, "only {hits} queries hit anything");
    Ok(times)
}

/// A square of `cells` by `cells` quads about the origin.
fn terrain(cells: i32, width: f64, height: impl Fn(f64, f64) -> f64) -> Scene {
    let corner = |(column, row): (i32, i32)| {
        let [x, z] = [column, row].map(|index| f64::from(index - cells / 2) * width);
        [x, height(x, z), z]
    };
    let quad = |cell: i32| {
        let (i, j) = (cell % cells, cell / cells);
        let [a, b, c, d] = [(i, j), (i, j + 1), (i + 1, j + 1), (i + 1, j)].map(corner);
        [[a, b, c], [a, c, d]]
    };
    let mut scene = Scene::default();
    scene.add("terrain", 0, &(0..cells * cells).flat_map(quad).collect::<Vec<_>>());
    scene
}
