//! Files imported, baked and then hit by rays, in both number types.

use jostle::{Filter, Fixed, Level, Memory, Ray, Scalar, Vec3, World};
use jostle_bake::{LevelOptions, Scene, Up, bake_level};
use serde_json::json;

use crate::support::*;

const DOWN: [f64; 3] = [0.0, -1.0, 0.0];

/// The distance and normal of a hit, which must be on the front of a face.
fn cast<S: Scalar>(scene: &Scene, from: [f64; 3], direction: [f64; 3]) -> Option<(f64, [f64; 3])> {
    let blob = bake_level(scene, &LevelOptions::default()).unwrap();
    let mut memory = Memory::<S>::new();
    let mut world = World::new(&mut memory);
    world.attach(Level::load(&blob).unwrap(), 0).unwrap();
    let vector = |[x, y, z]: [f64; 3]| Vec3::new(S::from_f64(x), S::from_f64(y), S::from_f64(z));
    let ray = Ray { from: vector(from), direction: vector(direction), length: S::from_f64(50.0) };
    let hit = world.ray(&ray, &Filter::ALL).unwrap()?;
    assert!(hit.front);
    Some((hit.distance.to_f64(), [hit.normal.x, hit.normal.y, hit.normal.z].map(S::to_f64)))
}

fn casts(scene: &Scene, from: [f64; 3], direction: [f64; 3]) -> [Option<(f64, [f64; 3])>; 2] {
    [cast::<f32>(scene, from, direction), cast::<Fixed>(scene, from, direction)]
}

#[track_caller]
fn assert_hits(
    scene: &Scene,
    from: [f64; 3],
    direction: [f64; 3],
    distance: f64,
    normal: [f64; 3],
) {
    for hit in casts(scene, from, direction).map(Option::unwrap) {
        assert_near(&[hit.0], &[distance], 0.001);
        assert_near(&hit.1, &normal, 0.002);
    }
}

#[test]
fn mirrored_and_sheared_nodes_are_hit_on_their_fronts() {
    let (sin, cos) = std::f64::consts::FRAC_PI_8.sin_cos();
    let gltf = Gltf::with_cube(json!([
        {"mesh": 0, "translation": [5, 0, 0], "scale": [-2, 1, 1]},
        {"children": [2], "translation": [0, 0, 10], "scale": [2, 1, 1]},
        {"mesh": 0, "rotation": [0, 0, sin, cos]},
    ]));
    let scene = read("a.gltf", gltf.text());
    assert_hits(&scene, [0.0; 3], [1.0, 0.0, 0.0], 4.0, [-1.0, 0.0, 0.0]);
    assert_hits(&scene, [0.5, 5.0, 10.0], DOWN, 4.543, [0.447, 0.894, 0.0]);
}

#[test]
fn centimetres_and_z_up_become_metres_and_y_up() {
    let text = obj_box("a", [100.0, 200.0, 0.0], [300.0, 600.0, 50.0])
        + &obj_box("b", [500.0, 200.0, 0.0], [700.0, 600.0, 50.0]);
    let scene = read_with("a.obj", text, &options(0.01, Up::Z)).unwrap();
    assert_near(scene.bounds().unwrap().as_flattened(), &[1.0, 0.0, -6.0, 7.0, 0.5, -2.0], 0.001);
    assert_hits(&scene, [2.0, 3.0, -4.0], DOWN, 2.5, [0.0, 1.0, 0.0]);
    assert_hits(&scene, [6.0, 3.0, -4.0], DOWN, 2.5, [0.0, 1.0, 0.0]);
    assert_eq!(casts(&scene, [2.0, 3.0, 4.0], DOWN), [None; 2]);
}

#[test]
fn a_level_of_triggers_alone_loads_and_stops_no_ray() {
    let scene = read("a.obj", obj_box("exit-trigger", [-1.0; 3], [1.0; 3]));
    assert_eq!(roles(&scene), [jostle_bake::Role::Trigger]);
    assert_eq!(casts(&scene, [0.0, 3.0, 0.0], DOWN), [None; 2]);
}
