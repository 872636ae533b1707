//! The doors and lifts that are baked in a level.

use jostle::Memory;
use jostle::internal::movables::MOVABLES;
use jostle::internal::{U32, blob};
use jostle_bake::Movable;

use crate::support::*;

const DOOR: u32 = 7;
const LIFT: u32 = 8;
const HINGE: [f64; 3] = [2.0, 0.0, -1.0];

/// A floor, a door of two objects across X = 2, and a lift around X = 6 whose top is at 0.25.
fn hall() -> Scene {
    let mut scene = floor_with(&[]);
    scene.movables =
        vec![Movable::new("door", DOOR, HINGE), Movable::new("lift", LIFT, [6.0, 0.0, 0.0])];
    scene.add("low", 3, &cuboid([[2.0, 0.0, -1.0], [2.25, 1.0, 1.0]])).movable = Some(0);
    scene.add("lift", 1, &cuboid([[5.0, 0.0, -1.0], [7.0, 0.25, 1.0]])).movable = Some(1);
    scene.add("high", 2, &cuboid([[2.0, 1.0, -1.0], [2.25, 2.5, 1.0]])).movable = Some(0);
    scene
}

fn find<S: Scalar>(world: &World<'_, S>, level: Handle, id: u32) -> Handle {
    let found: Vec<_> = world.find_movables(level, id).unwrap().collect();
    assert_eq!(found.len(), 1);
    found[0]
}

in_both! {
    fn a_door_stops_a_walker_until_it_swings_and_a_lift_carries_it<S>() {
        let blob = level_blob(&hall());
        world!(world);
        let level = attach(world, &blob);
        assert_eq!([world.add_movables(level), world.add_movables(level)], [Ok(2), Ok(0)]);
        let (door, lift) = (find(world, level, DOOR), find(world, level, LIFT));
        near3(plain(world.position(door).unwrap()), HINGE, 0.0);
        let hero = world.character([0.0, 0.01, 0.0]);
        (0..60).for_each(|_| drop(world.stride(hero, 3.0, 0.0)));
        near3(world.at(hero), [2.0 - 0.41, 0.01, 0.0], 0.001);

        for step in 1..=30 {
            let swing = DQuat::from_rotation_y(f64::from(3 * step).to_radians());
            world.move_instance(door, vec3(HINGE), Some(quat(swing))).unwrap();
            world.stride(hero, 0.0, 0.0);
        }
        (0..90).for_each(|_| drop(world.stride(hero, 3.0, 0.0)));
        let (start, saved) = (world.at(hero), world.snapshot());
        assert!(start.x > 5.5 && world.ground(hero) == Some(lift));
        let ride = |world: &mut World<'_, S>| {
            for step in 1..=60 {
                world.move_instance(lift, vec3([6.0, f64::from(step) / 20.0, 0.0]), None).unwrap();
                world.stride(hero, 0.0, 0.0);
            }
            near3(world.at(hero), start.with_y(3.26), 0.001);
            world.hash()
        };
        world!(other);
        other.restore(&saved, &[Level::load(&blob).unwrap()], &[]).unwrap();
        assert_eq!(ride(world), ride(other));
    }

    fn hits_are_those_of_the_same_objects_baked_still<S>() {
        // A door of 3,000 more triangles, whose groups outnumber a model's spheres.
        let (mut scene, mut dice) = (hall(), Dice(3));
        let shard = |_| {
            let at = DVec3::new(4.0, 3.0, 0.0) + dice.direction() * 2.0;
            [(); 3].map(|()| (at + dice.direction() * 0.1).to_array())
        };
        scene.add("shards", 4, &(0..3000).map(shard).collect::<Vec<_>>()).movable = Some(0);
        let mut still = scene.clone();
        still.objects.iter_mut().for_each(|object| object.movable = None);
        let blobs = [level_blob(&scene), level_blob(&still)];
        world!(world);
        world!(fixed);
        let level = attach(world, &blobs[0]);
        attach(fixed, &blobs[1]);
        world.add_movables(level).unwrap();
        let mut on_movables = 0;
        for _ in 0..500 {
            let from = DVec3::new(4.0, 6.0, 0.0) + dice.direction() * 5.0;
            let shot = ray(from.into(), (DVec3::new(4.0, 1.0, 0.0) + dice.direction() * 2.0 - from).into(), 20.0);
            let [a, b] = [&*world, &*fixed].map(|world| world.ray(&shot, &Filter::ALL).unwrap());
            let names = |hit: jostle::Hit<S>| (hit.triangle, hit.object, hit.material, hit.front);
            assert_eq!(a.map(names), b.map(names));
            let Some((a, b)) = a.zip(b) else { continue };
            near(a.distance.to_f64(), b.distance.to_f64(), 0.002);
            assert_eq!(a.user, [0, DOOR, LIFT, DOOR, DOOR][a.object as usize]);
            on_movables += u32::from(a.handle != level);
        }
        assert!(on_movables > 150, "{on_movables}");
    }

    fn they_go_with_their_level_and_are_never_put_over_a_mover<S>() {
        let blob = level_blob(&hall());
        world!(world);
        let level = attach(world, &blob);
        let hero = world.character([2.0, 0.01, 0.0]);
        let hash = world.hash();
        assert_eq!((world.add_movables(level), world.hash()), (Err(Error::Blocked), hash));
        world.set_enabled(level, false).unwrap();
        assert_eq!(world.add_movables(level), Ok(2));
        let (door, hash) = (find(world, level, DOOR), world.hash());
        assert_eq!((world.set_enabled(level, true), world.hash()), (Err(Error::Blocked), hash));
        world.set_enabled(door, false).unwrap();
        world.set_enabled(level, true).unwrap();
        assert_eq!(world.find_triggers(level, DOOR).unwrap().count(), 0);

        world.remove(hero).and(world.remove(door)).unwrap();
        assert_eq!(world.add_movables(level), Ok(1));
        let door = find(world, level, DOOR);
        world.remove(level).unwrap();
        assert_eq!(world.position(door), Err(Error::StaleHandle));

        let mut memory = Memory::<S, 4, 1>::new();
        let small = &mut World::new(&mut memory);
        let level = attach(small, &blob);
        let hash = small.hash();
        assert_eq!((small.add_movables(level), small.hash()), (Err(Error::Full), hash));
    }

    fn one_is_on_the_layers_of_its_surfaces<S>() {
        let mut scene = hall();
        scene.surfaces[1].layers = 1 << 5;
        let blob = level_blob(&scene);
        world!(world);
        let level = attach(world, &blob);
        world.add_movables(level).unwrap();
        for (mask, distance) in [(1, 2.0), (1 << 5, 1.75)] {
            let mut filter = Filter::ALL;
            filter.mask = mask;
            let hit = world.ray(&ray([6.0, 2.0, 0.0], [0.0, -1.0, 0.0], 9.0), &filter).unwrap().unwrap();
            near(hit.distance.to_f64(), distance, 0.001);
        }
    }

    fn a_damaged_one_is_refused<S>() {
        let whole = level_blob(&hall());
        let opened = blob::Blob::open(&whole).unwrap();
        let section = (0..).map_while(|index| opened.entry(index)).find(|it| it.tag == MOVABLES).unwrap();
        // The count, the first origin, the first model's offset, and a word within that model.
        for word in [0, 2, 5, 40] {
            let mut words: Vec<U32> = whole.as_chunks().0.iter().map(|&word| U32::new(u32::from_le_bytes(word))).collect();
            words[section.at.get() as usize + word] = U32::new(0x7fff_0000);
            words[3] = U32::new(blob::checksum(&words));
            let blob = Blob::from_bytes(&words.iter().flat_map(|word| word.get().to_le_bytes()).collect::<Vec<_>>());
            world!(world);
            let level = attach(world, &blob);
            assert_eq!(world.add_movables(level), Err(Error::Damaged), "word {word}");
        }
    }

    fn a_convex_object_is_its_hull_whether_it_moves_or_not<S>() {
        for movable in [None, Some(0)] {
            let mut scene = floor_with(&[]);
            scene.movables.push(Movable::new("arch", DOOR, HINGE));
            let posts = [-2.0, 1.0].map(|z| cuboid([[2.0, 0.0, z], [4.0, 4.0, z + 1.0]])).concat();
            let arch = scene.add("arch", 5, &posts);
            (arch.role, arch.movable) = (Role::Convex, movable);
            let blob = level_blob(&scene);
            world!(world);
            let level = attach(world, &blob);
            world.add_movables(level).unwrap();
            let hit = world.ray(&ray([0.0, 1.0, 0.0], [1.0, 0.0, 0.0], 9.0), &Filter::ALL).unwrap().unwrap();
            near(hit.distance.to_f64(), 2.0, 0.001);
            assert_eq!((hit.object, hit.material, hit.front), (1, 5, true));
        }
    }
}
