//! The built-in level: a walled yard with stairs, ramps, a tunnel, an upper floor and a hill.

use std::f64::consts::{PI, TAU};

use jostle_bake::Scene;

type Corner = [f64; 3];
type Triangles = Vec<[Corner; 3]>;

const GROUND: u16 = 0;
const STONE: u16 = 1;
const WOOD: u16 = 2;
/// The height of the upper floor.
const UPSTAIRS: f64 = 3.0;

/// The level, 40 m square about the origin.
pub fn scene() -> Scene {
    let mut scene = Scene::default();
    scene.add("ground", GROUND, &ground());
    let walls = [-20.5, 20.0].map(|at| {
        [
            block([at, 0.0, -20.5], [at + 0.5, 6.0, 20.5]),
            block([-20.0, 0.0, at], [20.0, 6.0, at + 0.5]),
        ]
    });
    scene.add("walls", STONE, &walls.concat().concat());
    scene.add("upper floor", WOOD, &block([-20.0, UPSTAIRS - 0.3, -20.0], [4.0, UPSTAIRS, -10.0]));
    let pillars = [-14.0, -8.0, -2.0, 3.4].map(|x| pillar([x, -10.6], 0.4, UPSTAIRS - 0.3));
    scene.add("pillars", STONE, &pillars.concat());
    let step = |i: u8| {
        block(
            [-19.0, 0.0, -10.0],
            [-16.0, 0.2 * f64::from(i + 1), -10.0 + 0.35 * f64::from(15 - i)],
        )
    };
    scene.add("stairs", STONE, &(0..15).flat_map(step).collect::<Triangles>());
    scene.add("ramp", WOOD, &ramp([4.0, 0.0, -18.0], [12.0, UPSTAIRS, -14.0]));
    scene.add("steep ramp", STONE, &ramp([-20.0, 0.0, 2.0], [-18.0, UPSTAIRS, 7.0]));
    scene.add("tunnel", STONE, &tunnel());
    let crates = [([0.0, -4.0], 0.3), ([2.5, -3.0], 0.7), ([-5.0, 0.5], 1.2)];
    scene.add(
        "crates",
        WOOD,
        &crates.map(|([x, z], height)| block([x, 0.0, z], [x + 1.5, height, z + 1.5])).concat(),
    );
    for (surface, name) in scene.surfaces.iter_mut().zip(["ground", "stone", "wood"]) {
        surface.name = name.into();
    }
    scene
}

fn quad([a, b, c, d]: [Corner; 4]) -> [[Corner; 3]; 2] {
    [[a, b, c], [a, c, d]]
}

/// Tiles of 2 m, flat but for a round hill.
fn ground() -> Triangles {
    let corner = |column: i32, row: i32| {
        let (x, z) = (f64::from(2 * column), f64::from(2 * row));
        let from_top = ((x - 10.0).powi(2) + (z - 10.0).powi(2)) / 64.0;
        [x, 2.0 * (1.0 - from_top.min(1.0)).powi(2), z]
    };
    let tile =
        |(x, z)| quad([corner(x, z), corner(x, z + 1), corner(x + 1, z + 1), corner(x + 1, z)]);
    (-10..10).flat_map(|x| (-10..10).map(move |z| (x, z))).flat_map(tile).collect()
}

/// The closed solid between two outlines. `near` runs anticlockwise seen from `far`.
fn prism(near: &[Corner], far: &[Corner]) -> Triangles {
    let count = near.len();
    let sides = (0..count)
        .flat_map(|i| quad([near[i], near[(i + 1) % count], far[(i + 1) % count], far[i]]));
    sides
        .chain(
            (2..count)
                .flat_map(|i| [[near[0], near[i], near[i - 1]], [far[0], far[i - 1], far[i]]]),
        )
        .collect()
}

fn block([x0, y0, z0]: Corner, [x1, y1, z1]: Corner) -> Triangles {
    let [near, far] = [z0, z1].map(|z| [[x0, y0, z], [x1, y0, z], [x1, y1, z], [x0, y1, z]]);
    prism(&near, &far)
}

/// A wedge that falls toward +X.
fn ramp([x0, y0, z0]: Corner, [x1, y1, z1]: Corner) -> Triangles {
    let [near, far] = [z0, z1].map(|z| [[x0, y0, z], [x1, y0, z], [x0, y1, z]]);
    prism(&near, &far)
}

fn pillar([x, z]: [f64; 2], radius: f64, height: f64) -> Triangles {
    let ring = |y| {
        (0..8)
            .map(|i| (TAU * f64::from(i) / 8.0).sin_cos())
            .map(|(sin, cos)| [x + radius * sin, y, z + radius * cos])
            .collect::<Vec<_>>()
    };
    prism(&ring(0.0), &ring(height))
}

/// A round vault along Z, built of eight slabs.
fn tunnel() -> Triangles {
    let at = |slab: u8, radius: f64, z: f64| {
        let (sin, cos) = (PI * f64::from(slab) / 8.0).sin_cos();
        [-8.0 + radius * cos, radius * sin, z]
    };
    let slab = |i: u8| {
        let [near, far] = [6.0, 15.0]
            .map(|z| [at(i, 2.6, z), at(i, 3.0, z), at(i + 1, 3.0, z), at(i + 1, 2.6, z)]);
        prism(&near, &far)
    };
    (0..8).flat_map(slab).collect()
}
