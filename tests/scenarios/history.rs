//! No hidden history: neither the cache, a snapshot nor a call that changes nothing alters a bit.

use std::f64::consts::TAU;

use crate::stage::*;

in_both!(
    idle_calls,
    movers_at_rest_give_the_bits_of_movers_that_are_moved,
    a_crowd_gives_the_same_bits_whatever_the_cache_and_across_snapshots
);

/// Gentle hills, 24 m square, in tiles of 0.75 m.
fn hills() -> Scene {
    let mut scene = Scene::default();
    for (x, z) in each(-16..16, -16..16) {
        let corner = |[i, j]: [i32; 2]| {
            let [x, z] = [x + i, z + j].map(|index| 0.75 * f64::from(index));
            [x, 0.4 * (0.7 * x).sin() * (0.5 * z).cos() - 0.4, z]
        };
        let [a, b, c, d] = [[0, 0], [0, 1], [1, 1], [1, 0]].map(corner);
        scene.add("hills", 0, &[[a, b, c], [a, c, d]]);
    }
    scene
}

fn make_idle_calls<S: Scalar>(world: &mut World<'_, S>, mover: Handle) {
    let far = world.trigger([[5000.0; 3], [5001.0; 3]]);
    world.remove(far).unwrap();
    let settings = world.settings(mover).unwrap();
    world.set_settings(mover, &settings).unwrap();
}

fn idle_calls<S: Scalar>() {
    for case @ (rate, figure) in each(RATES, Figure::ALL) {
        let mut stages = [(); 2].map(|()| Stage::<S>::empty(rate, case).with_level(&hills()));
        for heading in 0..16 {
            let (z, x) = (TAU * f64::from(heading) / 16.0).sin_cos();
            let [plain, busy] = &mut stages;
            let [a, b] = [&mut *plain, &mut *busy].map(|stage| stage.add(figure, [0.0; 3]));
            for _ in plain.steps(2.0) {
                make_idle_calls(busy, b);
                plain.pace(a, [5.0 * x, 5.0 * z]);
                busy.pace(b, [5.0 * x, 5.0 * z]);
                assert_eq!(plain.state(a), busy.state(b));
            }
            plain.remove(a).and(busy.remove(b)).unwrap();
        }
    }
}

fn world<S: Scalar, const CACHE: usize>() -> World<'static, S> {
    World::new(Box::leak(Box::new(Memory::<S, 128, 24, 10, 0, 32, CACHE>::new())))
}

/// Fills a world with a crowd, props, platforms, instances and triggers, and gives the movers.
fn fill<S: Scalar>(world: &mut World<'static, S>, level: &'static Blob, seed: u64) -> Vec<Handle> {
    let mut dice = Dice(seed);
    attach(world, level);
    for x in [-4.0, 3.0] {
        world.solid([[x, -1.0, 5.0], [x + 1.0, 0.0, 6.0]]);
        world.trigger([[x, -1.0, -3.0], [x + 2.0, 2.0, 3.0]]);
        world.platform([[x, -0.5, -6.0], [x + 2.0, -0.2, -4.0]], [0.0; 3]);
    }
    for index in 0..24_u32 {
        let at = [f64::from(index % 6) * 1.5 - 4.0, 1.0, f64::from(index / 6) * 1.5 - 3.0];
        let mut prop = |body| world.add_prop(&PropDef::new(body, vec3(at))).unwrap();
        let mover = match index % 8 {
            0 => prop(Body::Box { half: vec3([0.3, 0.2, 0.4]) }),
            1 => prop(Body::Model(model(&STOOL), Form::Hulls)),
            2 => world.shaped(sphere(0.3), at),
            3 => world.shaped(cylinder(0.4, 1.8), at),
            _ => world.character(at),
        };
        let mut settings = world.settings(mover).unwrap();
        settings.flags.set(jostle::Flags::BLOCK_ACTORS, dice.below(6) > 0);
        if dice.below(6) == 0 {
            settings.motion = Motion::Bounce;
        }
        world.set_settings(mover, &settings).unwrap();
    }
    world.movers().collect()
}

/// Gives each mover its orders for a step. The first two are platforms.
fn steer<S: Scalar>(world: &mut World<'_, S>, movers: &[Handle], step: u32, mut dice: Dice) {
    for (index, &mover) in movers.iter().enumerate() {
        let angle = dice.roll(0.0, TAU) + dice.roll(-0.05, 0.05) * f64::from(step);
        let turn = DQuat::from_rotation_y(angle);
        let way = turn * DVec3::X * dice.roll(1.0, 7.0) - world.at(mover) * 0.5;
        world.walk(mover, S::from_f64(way.x), S::from_f64(way.z)).unwrap();
        if index < 2 || index % 8 == 2 || index % 8 == 3 {
            world.set_rotation(mover, quat(turn)).unwrap();
        } else if dice.below(90) == step as usize % 90 {
            world.add_velocity(mover, vec3([0.0, 5.0, 0.0])).unwrap();
        }
    }
}

fn a_crowd_gives_the_same_bits_whatever_the_cache_and_across_snapshots<S: Scalar>() {
    let mut scene = hills();
    for (x, top) in [(-7.0, 3.0), (-2.0, -0.1), (1.0, 0.2), (6.0, 3.0)] {
        scene.add("box", 1, &cuboid([[x, -1.0, 2.5], [x + 1.2, top, 4.0]]));
    }
    let level: &Blob = Box::leak(Box::new(level_blob(&scene)));
    for (seed, rate) in (1..).zip(RATES) {
        let mut worlds = [
            world::<S, 0>(),
            world::<S, 32>(),
            world::<S, 3>(),
            world::<S, 255>(),
            world::<S, 32>(),
        ];
        let mut busy = world::<S, 32>();
        let movers = fill(&mut busy, level, seed);
        worlds.iter_mut().for_each(|world| _ = fill(world, level, seed));
        for step in 0..300 {
            make_idle_calls(&mut busy, movers[step as usize % movers.len()]);
            if step % 7 == 0 {
                // The last world goes astray for a step, and is then restored from the first.
                let snapshot = worlds[0].snapshot();
                worlds[4].step(S::from_f64(0.3)).unwrap();
                worlds[4].restore(&snapshot, &[], &[model(&STOOL)]).unwrap();
            }
            let play = |world: &mut World<'_, S>| {
                steer(world, &movers, step, Dice(seed));
                world.step(S::from_f64(1.0 / f64::from(rate))).unwrap();
                let states: Vec<_> = movers.iter().map(|&mover| world.mover(mover)).collect();
                (states, world.events().collect::<Vec<_>>())
            };
            let [first, others @ ..] = &mut worlds;
            let expected = play(first);
            assert!(play(&mut busy) == expected, "idle calls, in step {step} at {rate}");
            for (index, other) in (1..).zip(others) {
                assert!(play(other) == expected, "world {index}, in step {step} at {rate}");
                assert_eq!(other.hash(), first.hash());
            }
        }
    }
}

/// An idle call makes a world move every mover anew, so the busy world skips none.
fn movers_at_rest_give_the_bits_of_movers_that_are_moved<S: Scalar>() {
    let level: &Blob = Box::leak(Box::new(level_blob(&floor_with(&[]))));
    for seed in 1..=4 {
        let mut worlds = [world::<S, 32>(), world::<S, 0>(), world::<S, 32>()];
        let [movers, ..] = worlds.each_mut().map(|world| {
            let mut movers = fill(world, level, seed);
            movers.insert(0, world.platform([[-1.0, 0.1, -8.0], [1.0, 0.3, -6.0]], [0.0; 3]));
            // A stack on a platform, and one on the floor.
            for at in [[0.0, 0.8, -7.0], [0.0, 1.6, -7.0], [6.0, 0.4, 0.0], [6.0, 1.2, 0.1]] {
                let body = Body::Box { half: vec3([0.3; 3]) };
                movers.push(world.add_prop(&PropDef::new(body, vec3(at))).unwrap());
            }
            movers
        });
        for step in 0..1500 {
            make_idle_calls(&mut worlds[2], movers[3]);
            let [first, others @ ..] = worlds.each_mut().map(|world| {
                disturb(world, &movers, step, Dice(1000 * seed + u64::from(step / 30)));
                world.step(S::from_f64(if step % 400 < 390 { 1.0 / 60.0 } else { 0.05 })).unwrap();
                let states: Vec<_> = movers.iter().map(|&mover| world.mover(mover)).collect();
                (states, world.events().collect::<Vec<_>>())
            });
            assert!(others.iter().all(|other| *other == first), "step {step} of seed {seed}");
        }
    }
}

/// Has a few movers go toward others, jump or turn, and the rest stand still.
fn disturb<S: Scalar>(world: &mut World<'_, S>, movers: &[Handle], step: u32, mut dice: Dice) {
    movers.iter().for_each(|&mover| world.walk(mover, S::from_f64(0.0), S::from_f64(0.0)).unwrap());
    for _ in 0..2 {
        let [mover, goal] = [(); 2].map(|()| movers[dice.below(movers.len())]);
        let way = (world.at(goal) - world.at(mover)).normalize_or_zero() * dice.roll(1.0, 9.0);
        let turn = quat(DQuat::from_rotation_y(0.03 * f64::from(step)));
        match dice.below(4) {
            // Only a prop or a platform can turn.
            0 => _ = world.set_rotation(mover, turn),
            1 if step.is_multiple_of(30) && !movers[..3].contains(&mover) => {
                world.add_velocity(mover, vec3([0.0, 4.0, 0.0])).unwrap();
            }
            _ => world.walk(mover, S::from_f64(way.x), S::from_f64(way.z)).unwrap(),
        }
    }
}
