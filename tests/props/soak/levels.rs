//! Where a round is played: a level of the corpus, or a closed pen full of awkward geometry.

use std::cell::OnceCell;
use std::f64::consts::TAU;
use std::fmt;
use std::path::Path;

use jostle_bake::{ImportOptions, import};
use jostle_oracle::{Listed, Soup, listed_levels};

use crate::support::*;

type Triangles = Vec<[DVec3; 3]>;

/// A level, as the runtime and the oracle each see it.
pub struct Arena {
    pub name: String,
    pub kind: &'static str,
    pub blob: Blob,
    pub triangles: Vec<jostle_oracle::Triangle>,
    pub soup: Soup,
    /// A place among its geometry.
    pub start: DVec3,
    /// The radius of the movers that its gaps just fit.
    pub radius: f64,
}

impl Arena {
    pub fn new(name: String, kind: &'static str, scene: &Scene, start: DVec3) -> Self {
        let triangles: Vec<_> = scene.faces.iter().map(|face| scene.corners(face)).collect();
        // The baker drops those with no area.
        let soup = Soup::without_slivers(triangles.clone(), 1e-5);
        Self { name, kind, blob: level_blob(scene), triangles, soup, start, radius: 0.4 }
    }

    pub fn generate(dice: &mut Dice) -> Self {
        let radius = if dice.one_in(2) { 0.4 } else { dice.scale(0.05, 1.0) };
        let half = dice.roll(4.0, 10.0) + 6.0 * radius;
        let mut triangles = pen(dice, half);
        for _ in 0..dice.scale(3.0, 30.0) as usize {
            let feature = dice.pick(&[slivers, fan, spikes, gap, funnel, stairs, rubble, thicket]);
            let (place, turn) = (dice.within(half).with_y(0.0), heading(dice));
            triangles.extend(moved(feature(dice, radius), turn, place));
        }
        let tilt = if dice.one_in(4) { dice.scale(1e-4, 1.0) } else { 0.0 };
        let turn = DQuat::from_axis_angle(dice.direction(), tilt);
        let origin = match dice.below(3) {
            0 => DVec3::ZERO,
            1 => dice.within(15_000.0),
            _ => dice.direction().signum() * (15_999.0 - 2.0 * half),
        };
        let mut triangles = moved(triangles, turn, origin);
        if dice.one_in(4) {
            let vast = [(); 3].map(|()| dice.within(2000.0) * DVec3::new(1.0, 0.2, 1.0));
            let middle = vast.iter().sum::<DVec3>() / 3.0;
            triangles.push(vast.map(|corner| corner - middle + origin));
        }
        let in_world = |corner: DVec3| corner.to_array().map(|x| x.clamp(-16_000.0, 16_000.0));
        let mut scene = Scene::default();
        scene.add("pen", 0, &triangles.iter().map(|it| it.map(in_world)).collect::<Vec<_>>());
        let baked = Self {
            radius,
            ..Self::new(format!("a pen at {origin:.0}"), "generated", &scene, origin)
        };
        if dice.one_in(3) { baked.built(&scene) } else { baked }
    }

    /// The same, with its scene as a game would build that at run time.
    pub fn built(self, scene: &Scene) -> Self {
        let vertices: Vec<Vec3<jostle::Fixed>> =
            scene.vertices.iter().map(|&it| vec3(it)).collect();
        let triangles: Vec<_> = scene.faces.iter().map(|face| face.corners).collect();
        let mesh = jostle::MeshDef::new(&vertices, &triangles);
        let blob =
            Blob::from_bytes(mesh.build_level(&mut vec![0; mesh.words_needed().unwrap()]).unwrap());
        Self { kind: "built", blob, ..self }
    }
}

/// The levels that `JOSTLE_CORPUS` lists. Each is baked when it is first picked.
pub struct Corpus(Vec<(Listed, OnceCell<Arena>)>);

impl Corpus {
    pub fn find() -> Self {
        let listed = std::env::var_os("JOSTLE_CORPUS").map(|path| listed_levels(Path::new(&path)));
        Self(listed.into_iter().flatten().map(|level| (level, OnceCell::new())).collect())
    }

    /// A level, half of the time.
    pub fn pick(&self, dice: &mut Dice) -> Option<&Arena> {
        self.get(dice.below(2 * self.0.len()))
    }

    /// The level in the file of that name.
    pub fn named(&self, name: &str) -> Option<&Arena> {
        self.get(self.0.iter().position(|(level, _)| level.path.ends_with(name))?)
    }

    fn get(&self, index: usize) -> Option<&Arena> {
        let (level, arena) = self.0.get(index)?;
        Some(arena.get_or_init(|| {
            let mut options = ImportOptions::default();
            options.scale = level.scale;
            let scene = import(&level.path, &options).unwrap();
            Arena::new(level.path.display().to_string(), "corpus", &scene, level.start.into())
        }))
    }
}

impl fmt::Display for Corpus {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let with = if self.0.is_empty() { "without" } else { "with" };
        write!(formatter, "{with} JOSTLE_CORPUS")
    }
}

fn moved(triangles: Triangles, turn: DQuat, by: DVec3) -> Triangles {
    triangles.into_iter().map(|corners| corners.map(|corner| turn * corner + by)).collect()
}

/// A turn about Y, which often leaves faces along the axes.
fn heading(dice: &mut Dice) -> DQuat {
    DQuat::from_rotation_y(if dice.one_in(3) { 0.0 } else { dice.roll(0.0, TAU) })
}

fn solid(min: [f64; 3], max: [f64; 3]) -> Triangles {
    cuboid([min, max]).into_iter().map(|corners| corners.map(DVec3::from)).collect()
}

fn quad([a, b, c, d]: [DVec3; 4]) -> [[DVec3; 3]; 2] {
    [[a, b, c], [a, c, d]]
}

/// A closed box, with a floor of tiles that are flat, rough or missing.
fn pen(dice: &mut Dice, half: f64) -> Triangles {
    let (tiles, rough) = (1 + dice.below(16), dice.scale(1e-4, 0.9) * dice.pick(&[0.0, 1.0]));
    let heights: Vec<f64> = (0..(tiles + 1).pow(2)).map(|_| dice.roll(-rough, rough)).collect();
    let corner = |[x, z]: [usize; 2]| {
        let along = |index| (2.0 * index as f64 / tiles as f64 - 1.0) * half;
        DVec3::new(along(x), heights[x * (tiles + 1) + z], along(z))
    };
    let mut triangles = solid([-half, -1.0, -half], [half, 0.8 * half, half]);
    for (x, z) in (0..tiles * tiles).map(|tile| (tile / tiles, tile % tiles)) {
        let tile = quad([[x, z], [x, z + 1], [x + 1, z + 1], [x + 1, z]].map(corner));
        triangles.extend(tile.into_iter().filter(|_| !dice.one_in(40)));
    }
    triangles
}

/// Long triangles, from 0.1 mm wide, that lie every way.
fn slivers(dice: &mut Dice, radius: f64) -> Triangles {
    let sliver = |()| {
        let (middle, along) = (dice.within(2.0) + DVec3::Y * radius, dice.direction());
        let (along, side) = (along * dice.scale(0.1, 10.0), along.any_orthonormal_vector());
        let apex = middle + along * dice.roll(-1.0, 1.0) + side * dice.scale(1e-4, 0.03);
        [middle - along, middle + along, apex]
    };
    [(); 8].map(sliver).into()
}

/// A disc, cone or pit of slivers that share a corner.
fn fan(dice: &mut Dice, radius: f64) -> Triangles {
    let (count, reach) = (dice.scale(8.0, 80.0) as usize, radius * dice.roll(1.0, 6.0));
    let [middle, edge] = [(); 2].map(|()| DVec3::Y * radius * dice.pick(&[0.0, 0.3, 0.3, 4.0]));
    let rim = |i| DQuat::from_rotation_y(TAU * i as f64 / count as f64) * DVec3::X * reach + edge;
    (0..count).map(|i| [middle, rim(i), rim(i + 1)]).collect()
}

/// Sharp pyramids that stand, hang or point any way.
fn spikes(dice: &mut Dice, radius: f64) -> Triangles {
    let mut triangles = Vec::new();
    for _ in 0..6 {
        let (any, length) = (dice.direction(), radius * dice.scale(0.1, 8.0));
        let (way, width) = (dice.pick(&[DVec3::Y, -DVec3::Y, any]), length * dice.scale(0.01, 0.5));
        let base = dice.within(3.0 * radius).with_y((1.0 - way.y) * 3.0 * radius);
        let (across, other) = way.any_orthonormal_pair();
        let foot = [across, other, -across - other].map(|side| base + side * width);
        triangles.extend((0..3).map(|i| [foot[i], foot[(i + 1) % 3], base + way * length]));
    }
    triangles
}

/// Two blocks with about a mover's width between them, under a lintel at about its height.
fn gap(dice: &mut Dice, radius: f64) -> Triangles {
    let mut about = |size: f64| size + dice.scale(1e-4, 0.04) * dice.pick(&[-1.0, 1.0, 1.0]);
    let (side, head) = (about(radius), about(4.5 * radius));
    let (far, top) = (side + dice.scale(1e-3, 2.0), head * dice.pick(&[0.2, 1.0]));
    [
        solid([-far, 0.0, -1.0], [-side, top, 1.0]),
        solid([side, 0.0, -1.0], [far, top, 1.0]),
        solid([-far, head, -0.5], [far, head + 0.1, 0.5]),
    ]
    .concat()
}

/// Two sheets that meet at a sharp angle: a corner, a trough, or a roof that comes down to a floor.
fn funnel(dice: &mut Dice, radius: f64) -> Triangles {
    let (length, mouth) = (radius * dice.roll(4.0, 20.0), radius * dice.roll(1.2, 5.0));
    let [along, across, crease] = dice.pick(&[
        [DVec3::X, DVec3::Z, DVec3::Y],
        [DVec3::Y, DVec3::Z, DVec3::X],
        [DVec3::X, DVec3::Y, DVec3::Z],
    ]);
    let sheet = |sign: f64| {
        let (lip, crease) = (along * length + across * sign * mouth, crease * 6.0 * radius);
        quad([DVec3::ZERO, lip, lip + crease, crease])
    };
    [-1.0, 1.0].map(sheet).concat()
}

fn stairs(dice: &mut Dice, radius: f64) -> Triangles {
    let (rise, run) = (dice.scale(0.005, 0.6), radius * dice.scale(0.1, 3.0));
    let stair = |i| solid([i * run, i * rise, -1.5], [(i + 1.0) * run, (i + 1.0) * rise, 1.5]);
    (0..6).map(f64::from).flat_map(stair).collect()
}

/// Boxes and plates that lie in each other.
fn rubble(dice: &mut Dice, radius: f64) -> Triangles {
    let piece = |()| {
        let half = DVec3::ZERO.map(|_| radius * dice.scale(0.01, 5.0));
        moved(solid((-half).into(), half.into()), dice.turn(), dice.within(2.0 * radius))
    };
    [(); 4].map(piece).concat()
}

/// More loose triangles in one place than a mover has planes for.
fn thicket(dice: &mut Dice, radius: f64) -> Triangles {
    let leaf = |()| {
        let middle = dice.within(2.5 * radius) + DVec3::Y * radius;
        [(); 3].map(|()| middle + dice.within(0.3 * radius))
    };
    [(); 60].map(leaf).into()
}
