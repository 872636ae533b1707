//! A level's rooms, from the baker through the runtime.

use glam::DVec3;
use jostle::internal::blob::{self, Blob as Opened};
use jostle::internal::rooms::{ROOMS, Rooms, Wall};
use jostle::internal::{Aabb, I32, METRE, Point, U32};
use jostle::{Error, Fixed, Level, Memory, Scalar, Vec3, World};
use jostle_bake::{Blob, LevelOptions, bake_level};

use crate::meshes::{Random, Triangle, cuboid, scene_of};

/// Floor tiles 2 m wide, facing up, from the origin.
fn floor(tiles: [u32; 2], y: f64) -> Vec<Triangle> {
    let tile = |i: u32| {
        let [x, z] = [i % tiles[0], i / tiles[0]].map(|n| f64::from(2 * n));
        let [a, b, c, d] = [[x, y, z], [x, y, z + 2.0], [x + 2.0, y, z + 2.0], [x + 2.0, y, z]];
        [[a, b, c], [a, c, d]]
    };
    (0..tiles[0] * tiles[1]).flat_map(tile).collect()
}

fn baked(triangles: &[Triangle]) -> Blob {
    bake_level(&scene_of(triangles), &LevelOptions::default()).unwrap()
}

fn rooms_of(blob: &Blob) -> Rooms<'_> {
    Rooms::new(Opened::open(blob).unwrap().section(ROOMS).unwrap()).unwrap()
}

fn room_at<S: Scalar>(level: Level<'_>, point: Vec3<S>) -> Result<u32, Error> {
    let mut memory = Memory::<S>::new();
    let mut world = World::new(&mut memory);
    let handle = world.attach(level, 0)?;
    world.room(handle, point)
}

fn point(metres: DVec3) -> Point {
    metres.to_array().map(|part| (part * f64::from(METRE)) as i32).into()
}

#[test]
fn movers_either_side_of_a_wall_or_a_floor_share_no_room() {
    let wall = cuboid([12.9, 0.0, 0.0], [13.1, 8.0, 20.0]);
    let blob = baked(&[floor([20, 10], 0.0), floor([20, 10], 4.0), wall].concat());
    let standing = |x: f64, y: f64, z: f64| {
        let half = DVec3::new(0.4, 0.95, 0.4);
        rooms_of(&blob).touched(&Aabb::around(point(DVec3::new(x, y + 0.9, z)), point(half)))
    };
    for z in [1.0, 7.3, 18.0] {
        assert_eq!(standing(12.45, 0.0, z) & standing(13.55, 0.0, z), 0);
        assert_eq!(standing(30.0, 0.0, z) & standing(30.0, 4.0, z), 0);
    }
}

#[test]
fn a_box_touches_the_room_of_every_point_in_it_and_few_others() {
    let blob = baked(&floor([50, 50], 0.0));
    let (rooms, mut random) = (rooms_of(&blob), Random(10));
    assert_eq!(rooms.count(), 32);
    let mut touches = 0;
    for _ in 0..2000 {
        let (centre, half) = (random.point() * 60.0 + 50.0, random.point().abs() * 2.0);
        let touched = rooms.touched(&Aabb::between(point(centre - half), point(centre + half)));
        for _ in 0..20 {
            let within = centre + half * (random.point() * 2.0).clamp(DVec3::NEG_ONE, DVec3::ONE);
            assert_eq!(touched >> rooms.at(point(within)) & 1, 1);
        }
        touches += touched.count_ones();
    }
    assert!(touches < 2600, "{touches}");
    assert_eq!(
        rooms.touched(&Aabb::around(Point::default(), point(DVec3::splat(500.0)))),
        u32::MAX
    );
}

#[test]
fn both_number_types_find_the_same_rooms() {
    let blob = baked(&floor([50, 50], 0.0));
    let level = Level::load(&blob).unwrap();
    let mut found = 0u32;
    for i in 0..10_000i16 {
        let at = Vec3::new(i % 100, 1, i / 100).map(f32::from);
        let room = room_at(level, at);
        assert_eq!(room, room_at(level, at.map(Fixed::from_num)));
        found |= 1 << room.unwrap();
    }
    assert_eq!((found, level.room_count()), (u32::MAX, 32));
    assert_eq!(room_at(level, Vec3::new(f32::NAN, 0.0, 0.0)), Err(Error::OutOfRange));
}

#[test]
fn a_level_too_small_to_split_is_one_room() {
    let blob = baked(&floor([1, 1], 0.0));
    let level = Level::load(&blob).unwrap();
    assert_eq!((level.room_count(), room_at(level, Vec3::new(1.0f32, 1.0, 1.0))), (1, Ok(0)));
}

#[test]
fn walls_that_form_no_tree_are_refused_and_are_safe_if_trusted() {
    let good = baked(&floor([50, 50], 0.0));
    let opened = Opened::open(&good).unwrap();
    let mut table = (0..).map_while(|index| opened.entry(index));
    let at = table.find(|section| section.tag == ROOMS).unwrap().at.get() as usize;
    // A loop, a wall used twice, a wall and a room that are not there, and a fourth axis.
    let root = *bytemuck::from_bytes::<Wall>(&good[4 * at..][..8]);
    let [lesser, greater] = root.sides;
    for (axis, sides) in [
        (0, [0, greater]),
        (0, [greater; 2]),
        (0, [31, greater]),
        (0, [lesser, 255]),
        (3, root.sides),
    ] {
        let mut words: Vec<U32> = bytemuck::cast_slice(&good).to_vec();
        let wall = Wall { at: I32::new(0), axis, sides, ..root };
        words[at..at + 2].copy_from_slice(bytemuck::cast_slice(&[wall]));
        words[3] = U32::new(blob::checksum(&words));
        let bytes = bytemuck::cast_slice(&words);
        assert_eq!(Level::load(bytes).unwrap_err(), Error::Damaged);
        let trusted = Level::load_trusted(bytes).unwrap();
        assert!(room_at(trusted, Vec3::new(-1.0f32, -1.0, -1.0)).unwrap() < 32);
    }
}
