//! What area costs: the level is tiled and baked as one, and the crowd stays in a middle tile.

use anyhow::{Context, Result};
use jostle::internal::{METRE, WORLD_LIMIT};
use jostle_bake::{Face, Scene};
use jostle_oracle::Point;
use serde_json::{Value, json};

use crate::level::Level;
use crate::library::Library;
use crate::options::Options;
use crate::report::{Report, figure};
use crate::script::{Script, WALKING};
use crate::timing::{interleave, least_times, mean};
use crate::walk::walk;

/// A larger tiling is left out, since baking it would be most of the run.
const MOST_TRIANGLES: usize = 1_500_000;
/// The least metres between two tiles. No mover reaches across before it is put back.
const GAP: f64 = 2.0;

pub fn run(options: &Options, levels: &[Level], report: &mut Report) -> Result<()> {
    for (index, level) in levels.iter().enumerate() {
        eprintln!("tiles: {}", level.name);
        let [min, max] = level.scene.bounds().context("the level is empty")?;
        let mut script = Script::new(level, WALKING, options.short_steps(), options)?;
        script.fence = [[min[0], script.fence[0][1], min[2]], [max[0], f64::MAX, max[2]]];
        let mut entrants = vec![(1, Library::Jostle.load(&level.scene)?)];
        for &count in &options.tiles {
            if let Some(scene) = tiled(&level.scene, [min, max], count) {
                entrants.push((count, Library::Jostle.load(&scene)?));
            }
        }
        let walks = interleave(&entrants, options.rounds, |(_, loaded), round| {
            Some(walk(&**loaded, &script, (round == 0).then_some(&level.oracle)))
        });
        let step = |which: usize| mean(&least_times(&walks[which], |walk| &walk.times));
        let bytes = |which: usize| entrants[which].1.bytes().unwrap_or_default();
        for (which, (count, _)) in entrants.iter().enumerate() {
            report.level(index)["tiles"]["jostle"][count.to_string()] = json!({
                "bytes": bytes(which),
                "bytes_over_untiled": bytes(which) as f64 / bytes(0) as f64,
                "step_us_mean": step(which),
                "step_over_untiled": step(which) / step(0),
                "metres": walks[which][0].metres,
            });
            if walks[which][0].inside > 0 {
                report.fault(format!("the crowd ended inside {} in {count} tiles", level.name));
            }
        }
    }
    tabulate(&options.tiles, report);
    Ok(())
}

fn tabulate(counts: &[u32], report: &mut Report) {
    let columns = |count| [format!("Step, {count} tiles"), format!("Bytes, {count} tiles")];
    let columns: Vec<_> = counts.iter().flat_map(columns).collect();
    let cells =
        |of: &Value| ["step_over_untiled", "bytes_over_untiled"].map(|key| figure(&of[key]));
    report.tabulate_columns("A tiled level, over the untiled one", &columns, |level| {
        counts
            .iter()
            .flat_map(|count| cells(&level["tiles"]["jostle"][count.to_string()]))
            .collect()
    });
}

/// That many copies of a scene in rows, of which a middle one is where the scene was. There is none
/// if they would have too many triangles, or pass the end of the world.
fn tiled(scene: &Scene, [min, max]: [Point; 2], count: u32) -> Option<Scene> {
    if scene.faces.len() * count as usize > MOST_TRIANGLES {
        return None;
    }
    let columns = (count - 1).isqrt() + 1;
    let rows = count.div_ceil(columns);
    let shift = |axis: usize, place: u32, of: u32| {
        (f64::from(place) - f64::from((of - 1) / 2)) * (max[axis] - min[axis] + GAP).ceil()
    };
    let mut all = Scene::default();
    all.surfaces.clone_from(&scene.surfaces);
    for tile in 0..count {
        let (dx, dz) = (shift(0, tile % columns, columns), shift(2, tile / columns, rows));
        let (vertices, faces) = (all.vertices.len() as u32, all.faces.len() as u32);
        all.vertices.extend(scene.vertices.iter().map(|&[x, y, z]| [x + dx, y, z + dz]));
        let moved = |face: &Face| Face { corners: face.corners.map(|i| i + vertices), ..*face };
        all.faces.extend(scene.faces.iter().map(moved));
        for object in &scene.objects {
            all.objects.push_mut(object.clone()).faces =
                object.faces.start + faces..object.faces.end + faces;
        }
    }
    let limit = f64::from(WORLD_LIMIT / METRE);
    all.bounds()?.as_flattened().iter().all(|part| part.abs() < limit).then_some(all)
}
