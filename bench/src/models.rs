//! Models for the works that need them, and seeded directions to turn them in.

use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

use anyhow::{Context, Result};
use fastrand::Rng;
use jostle::model::{Counters, Stages};
use jostle_bake::{Blob, ImportOptions, ModelOptions, Role, Scene, bake_model, import};
use jostle_oracle::Point;
use serde_json::{Map, Value};

use crate::options::Options;
use crate::setup::box_corners;

/// The stages that can be switched off, and then the name for all of them.
pub const STAGES: [&str; 6] = ["rooms", "ellipsoids", "tree", "layers", "vertices", "all"];
/// The names of the counters.
pub const COUNTERS: [&str; 6] = ["rooms", "ellipsoids", "tree", "layers", "vertices", "exact"];

/// How far a prop is made to reach from its middle, in metres.
const REACH: f64 = 0.7;

/// Baked once, since that is slow in the unoptimised build.
pub static TABLE: LazyLock<Hulls> = LazyLock::new(|| Hulls::new(table()).expect("a table bakes"));

/// A generated model: the points of its convex parts, and its blob.
#[derive(Clone)]
pub struct Hulls {
    pub parts: Vec<Vec<Point>>,
    pub blob: Blob,
}

impl Hulls {
    fn new(parts: Vec<Vec<Point>>) -> Result<Self> {
        let mut scene = Scene::default();
        for points in &parts {
            scene.add("part", 0, &points.array_windows().copied().collect::<Vec<_>>()).role =
                Role::Convex;
        }
        Ok(Self { parts, blob: bake_model(&scene, &ModelOptions::default())? })
    }
}

/// Every stage but the one with this name.
pub fn stages_without(off: &str) -> Stages {
    let (mut stages, on) = (Stages::default(), |stage| off != stage && off != "all");
    (stages.rooms, stages.ellipsoids, stages.tree) = (on("rooms"), on("ellipsoids"), on("tree"));
    (stages.layers, stages.vertices) = (on("layers"), on("vertices"));
    stages
}

/// The counts as JSON.
pub fn counts(counters: Counters) -> Value {
    let Counters { rooms, ellipsoids, tree, layers, vertices, exact, .. } = counters;
    let all = COUNTERS.into_iter().zip([rooms, ellipsoids, tree, layers, vertices, exact]);
    all.map(|(name, count)| (name.into(), count.into())).collect::<Map<_, _>>().into()
}

/// The models under the corpus's `props` folder by name, or else a stone and a table. They are baked
/// once, since the options are the same throughout a run.
pub fn props(options: &Options) -> Result<&'static [(String, Blob)]> {
    static BAKED: OnceLock<Vec<(String, Blob)>> = OnceLock::new();
    if let Some(baked) = BAKED.get() {
        return Ok(baked);
    }
    let mut files = Vec::new();
    if let Some(folder) = &options.folder {
        find_models(&folder.join("props"), &mut files)?;
    }
    files.sort();
    let read = |file: &PathBuf| read_prop(file).with_context(|| file.display().to_string());
    let mut baked = files.iter().map(read).collect::<Result<Vec<_>>>()?;
    if baked.is_empty() {
        let stone = stone(&mut Rng::with_seed(options.seed.into()), [REACH, 0.5, 0.4])?;
        baked = vec![("stone".into(), stone.blob), ("table".into(), TABLE.blob.clone())];
    }
    Ok(BAKED.get_or_init(|| baked))
}

fn find_models(path: &Path, files: &mut Vec<PathBuf>) -> Result<()> {
    let kinds = ["glb", "gltf", "obj", "stl"];
    if path.is_dir() {
        path.read_dir()?.try_for_each(|entry| find_models(&entry?.path(), files))?;
    } else if path.extension().is_some_and(|own| kinds.iter().any(|kind| own == *kind)) {
        files.push(path.into());
    }
    Ok(())
}

fn read_prop(file: &Path) -> Result<(String, Blob)> {
    let scene = resized(import(file, &ImportOptions::default())?, REACH)?;
    let name = file.file_stem().unwrap_or_default().to_string_lossy().into();
    Ok((name, bake_model(&scene, &ModelOptions::default())?))
}

fn resized(mut scene: Scene, reach: f64) -> Result<Scene> {
    let [min, max] = scene.bounds().context("it has no triangles")?;
    let centred = |point: Point| [0, 1, 2].map(|i| point[i] - min[i].midpoint(max[i]));
    let corners = scene.faces.iter().flat_map(|face| scene.corners(face));
    let radius = corners.map(|corner| length(&centred(corner))).fold(0.0, f64::max);
    for vertex in &mut scene.vertices {
        *vertex = centred(*vertex).map(|part| part * reach / radius);
    }
    // Its joints are still where the source had them.
    scene.skin = None;
    Ok(scene)
}

/// 32 points on an ellipsoid, so that each is a vertex of their hull.
pub fn stone(rng: &mut Rng, radii: Point) -> Result<Hulls> {
    let stretch = |point: Point| [0, 1, 2].map(|i| point[i] * radii[i]);
    Hulls::new(vec![(0..32).map(|_| stretch(on_sphere(rng))).collect()])
}

/// A top, four legs and two rails.
fn table() -> Vec<Vec<Point>> {
    let cuboid = |(centre, half): (Point, Point)| {
        box_corners(half).map(|corner| [0, 1, 2].map(|i| centre[i] + corner[i])).to_vec()
    };
    let leg = |x, z| ([x, -0.03, z], [0.04, 0.35, 0.04]);
    let rail = |x| ([x, -0.2, 0.0], [0.02, 0.03, 0.31]);
    let top = ([0.0, 0.35, 0.0], [0.7, 0.03, 0.45]);
    let legs = [leg(-0.6, -0.35), leg(0.6, -0.35), leg(-0.6, 0.35), leg(0.6, 0.35)];
    [top, rail(-0.6), rail(0.6)].into_iter().chain(legs).map(cuboid).collect()
}

pub fn in_ball<const N: usize>(rng: &mut Rng) -> [f64; N] {
    loop {
        let point = [(); N].map(|()| 2.0 * rng.f64() - 1.0);
        if length(&point) <= 1.0 {
            return point;
        }
    }
}

pub fn on_sphere<const N: usize>(rng: &mut Rng) -> [f64; N] {
    let point = in_ball(rng);
    point.map(|part| part / length(&point))
}

pub fn length(point: &[f64]) -> f64 {
    point.iter().map(|part| part * part).sum::<f64>().sqrt()
}
