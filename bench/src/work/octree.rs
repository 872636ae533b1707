//! The grid against a plain octree. The runtime has no place for another index, so both answer the
//! searches of a recorded crowd, and the octree's step is derived from the difference.

use std::hint::black_box;

use anyhow::{Context, Result};
use jostle::internal::mesh::Mesh;
use jostle::internal::{Aabb, METRE, Point, blob};
use jostle::{Settings, Vec3};
use jostle_bake::{LevelOptions, bake_level};
use jostle_cli::crowd::{Crowd, dt};
use serde_json::{Value, json};

use super::load::verifying_us;
use crate::level::Level;
use crate::library::CHARACTER;
use crate::octree::{Octree, Triangles, Visit, overlaps};
use crate::options::Options;
use crate::report::{Report, figure};
use crate::script::{WALKING, plan};
use crate::timing::{least_times, mean, median, timed};

const DEPTHS: [u32; 3] = [4, 6, 8];
const COLUMNS: [&str; 4] = ["Grid", "Depth 4", "Depth 6", "Depth 8"];
const KEYS: [&str; 4] = ["grid", "depth_4", "depth_6", "depth_8"];

/// The box that one mover needs the triangles of in one step, and its centre.
type Search = (Aabb, Point);

pub fn run(options: &Options, levels: &[Level], report: &mut Report) -> Result<()> {
    for (index, level) in levels.iter().enumerate() {
        eprintln!("octree: {}", level.name);
        report.level(index)["octree"] = compare(level, options, report)?;
    }
    let mut table = |title: &str, cell: fn(&Value) -> String| {
        let cells = |level: &Value| KEYS.map(|key| cell(&level["octree"][key])).to_vec();
        report.tabulate_columns(&format!("Grid and octree: {title}"), &COLUMNS, cells);
    };
    table("bytes a source triangle", |of| figure(&of["per_triangle"]));
    table("ms to load or build (to bake)", |of| match &of["bake_ms"] {
        Value::Null => figure(&of["load_ms"]),
        bake => format!("{} ({})", figure(&of["load_ms"]), figure(bake)),
    });
    table("µs a step to gather (triangles a search)", |of| {
        format!("{} ({})", figure(&of["gather_us"]), figure(&of["triangles_a_search"]))
    });
    table("µs a step; the octree's are derived", |of| {
        figure(of.get("step_us").unwrap_or(&of["derived_step_us"]))
    });
    Ok(())
}

fn compare(level: &Level, options: &Options, report: &mut Report) -> Result<Value> {
    let words = blob::Blob::open(&level.blob)?.section(blob::MESH);
    let mesh = words.and_then(Mesh::new).context("the level has no mesh")?;
    let mut all = Vec::new();
    mesh.near(&mesh.bounds(), Point::default(), u16::MAX, |triangle| all.push(*triangle));
    let ids: Vec<u32> = all.iter().map(|triangle| triangle.id).collect();
    let triangles = Triangles::new(all.iter().map(|triangle| triangle.corners.points()));
    let build = |depth| {
        let triangles = triangles.clone();
        timed(|| Octree::new(triangles, mesh.bounds(), depth))
    };

    let (mut steps, mut searches, mut trees) = (Vec::new(), Vec::new(), Vec::new());
    let mut loads: [Vec<f64>; 4] = Default::default();
    let mut gathers: [Vec<Vec<f64>>; 4] = Default::default();
    for _ in 0..options.rounds {
        let times;
        (times, searches) = record(level, options)?;
        steps.push(times);
        loads[0].push(verifying_us(&level.blob)?);
        gathers[0].push(replay(&searches, |bounds, origin| {
            mesh.near(bounds, origin, u16::MAX, |triangle| _ = black_box(triangle));
        }));
        trees.clear();
        for (column, (mut tree, time)) in (1..).zip(DEPTHS.into_iter().map(build)) {
            loads[column].push(time);
            gathers[column].push(replay(&searches, |bounds, origin| {
                tree.near(bounds, origin, &mut |_, corners| _ = black_box(corners));
            }));
            trees.push(tree);
        }
    }

    let searches = searches.concat();
    let mut found = vec![Found::new(&searches, |bounds, take| {
        let origin = Point::default();
        mesh.near(bounds, origin, u16::MAX, |triangle| {
            take(triangle.id, &triangle.corners.points())
        });
    })];
    found.extend(trees.iter_mut().map(|tree| {
        Found::new(&searches, |bounds, take| {
            tree.near(bounds, Point::default(), &mut |index, at| take(ids[index as usize], at));
        })
    }));

    let step = mean(&least_times(&steps, |times| times));
    let gathers = gathers.map(|rounds| mean(&least_times(&rounds, |times| times)));
    let bytes = [level.blob.len()].into_iter().chain(trees.iter().map(Octree::bytes));
    let mut figures = json!({ "searches": searches.len() });
    for (column, bytes) in bytes.enumerate() {
        let key = KEYS[column];
        if found[column].overlapping != found[0].overlapping {
            report.fault(format!("the grid and {key} find other triangles in {}", level.name));
        }
        figures[key] = json!({
            "bytes": bytes,
            "per_triangle": bytes as f64 / level.scene.faces.len() as f64,
            "load_ms": median(loads[column].iter().copied()) / 1e3,
            "gather_us": gathers[column],
            "triangles_a_search": found[column].visited as f64 / searches.len() as f64,
            "overlapping": found[column].overlapping.len(),
        });
        let name = if column == 0 { "step_us" } else { "derived_step_us" };
        figures[key][name] = json!(step - gathers[0] + gathers[column]);
    }
    let (baked, time) = timed(|| bake_level(&level.scene, &LevelOptions::default()));
    figures["grid"]["bake_ms"] = baked.map(|_| json!(time / 1e3))?;
    Ok(figures)
}

/// Runs the crowd, and gives each step's time and its movers' searches.
fn record(level: &Level, options: &Options) -> Result<(Vec<f64>, Vec<Vec<Search>>)> {
    level.in_world::<f32, _>(|world, baked| {
        let mut crowd = Crowd::new(world, baked, &plan(level, WALKING, options))?;
        let (mut times, mut searches) = (Vec::new(), Vec::new());
        for _ in 0..options.short_steps() {
            crowd.steer(world)?;
            let feet = |world: &jostle::World<'_, f32>| -> Result<Vec<_>> {
                crowd.movers.iter().map(|&mover| Ok(world.mover(mover)?.position)).collect()
            };
            let before = feet(world)?;
            let (stepped, time) = timed(|| world.step(dt()));
            stepped?;
            times.push(time);
            searches.push(before.into_iter().zip(feet(world)?).map(search).collect());
        }
        Ok((times, searches))
    })
}

/// The box around a character at both ends of its move, with its skin and half a stride to spare.
fn search((from, to): (Vec3<f32>, Vec3<f32>)) -> Search {
    let point = |metres: Vec3<f32>| metres.map(|part| (part * METRE as f32) as i32);
    let (half, spare) = (CHARACTER.height / 2.0, WALKING as f32 * CHARACTER.dt / 2.0);
    let [from, to] = [from, to].map(|feet| point(Vec3::new(feet.x, feet.y + half, feet.z)));
    let extent = Vec3::new(CHARACTER.radius, half, CHARACTER.radius);
    let reach = extent.map(|part| part + Settings::<f32>::default().skin + spare);
    (Aabb::between(from, to).expanded(point(reach)), from)
}

/// The time of each step's searches.
fn replay(steps: &[Vec<Search>], mut near: impl FnMut(&Aabb, Point)) -> Vec<f64> {
    let mut gather = |step: &[Search]| step.iter().for_each(|(bounds, at)| near(bounds, *at));
    steps.iter().map(|step| timed(|| gather(step)).1).collect()
}

/// What an index gave for all the searches.
struct Found {
    visited: usize,
    /// Each search, with the id of each triangle that truly overlaps its box.
    overlapping: Vec<(usize, u32)>,
}

impl Found {
    fn new(searches: &[Search], mut near: impl FnMut(&Aabb, &mut Visit<'_>)) -> Self {
        let (mut visited, mut overlapping) = (0, Vec::new());
        for (search, (bounds, _)) in searches.iter().enumerate() {
            near(bounds, &mut |id, corners| {
                visited += 1;
                overlapping.extend(overlaps(corners, bounds).then_some((search, id)));
            });
        }
        overlapping.sort_unstable();
        Self { visited, overlapping }
    }
}
