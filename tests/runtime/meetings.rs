//! Movers against movers: flags, masks, mass, and the events that come of them.

use std::collections::BTreeSet;

use jostle::{Error, EventKind, Flags, Handle, Memory, Motion, MoverDef, Scalar, World};

use crate::stage::*;

in_both!(
    every_combination_of_flags_bumps_touches_or_passes,
    masks_and_ignore_sets_let_movers_pass_unnoticed,
    movers_of_any_width_touch_wherever_they_overlap,
    a_push_is_shared_by_mass,
    walkers_that_brush_past_each_other_do_not_overlap,
    no_push_takes_a_mover_into_a_wall,
    a_character_can_stand_on_another,
    a_shot_hits_only_the_first_mover_and_none_behind_a_wall,
    a_fast_mover_touches_what_its_bent_path_crosses,
    touches_pair_up_in_a_full_event_list_and_across_removals,
    the_33rd_mover_and_bad_numbers_are_refused,
);

fn add<S: Scalar>(
    world: &mut World<'_, S>,
    [at, velocity]: [Point; 2],
    change: impl FnOnce(&mut MoverDef<S>),
) -> Handle {
    let mut def = MoverDef::at(v(at));
    def.velocity = v(velocity);
    change(&mut def);
    world.add_mover(&def).unwrap()
}

/// The bumps, touches and untouches of some steps, with repeats run together.
fn meetings<S: Scalar>(world: &mut World<'_, S>, steps: usize) -> Vec<(EventKind, u32, u32)> {
    let mut all = Vec::new();
    for _ in 0..steps {
        world.step(dt()).unwrap();
        assert!(world.events().is_sorted_by_key(|event| event.kind));
        all.extend(
            world
                .events()
                .filter(|event| event.kind <= EventKind::Untouch)
                .map(|event| (event.kind, event.mover_user, event.other_user)),
        );
    }
    all.dedup();
    all
}

fn position<S: Scalar>(world: &World<'_, S>, mover: Handle) -> Point {
    plain(world.mover(mover).unwrap().position)
}

fn every_combination_of_flags_bumps_touches_or_passes<S: Scalar>() {
    let wall =
        level(&scene(&[[-3.0, 3.0].map(|x| strip(&[[x, -5.0], [x, 5.0]], [-5.0, 5.0])).concat()]));
    for both in 0..1 << 10 {
        let flags = [both & 31, both >> 5].map(Flags::from_bits_retain);
        let mut memory = Memory::<S>::new();
        let mut world = World::new(&mut memory);
        world.attach(wall, 0).unwrap();
        let movers = [(0, 1.0), (1, -1.0)].map(|(index, way)| {
            add(&mut world, [[-way, 0.0, 0.0], [12.0 * way, 0.0, 0.0]], |def| {
                (def.settings.flags, def.settings.gravity, def.settings.user) =
                    (flags[index], S::from_f64(0.0), index as u32);
            })
        });
        let blocks = |a: Flags, b: Flags| {
            a.contains(if b.contains(Flags::IS_PLAYER) {
                Flags::BLOCK_PLAYERS
            } else {
                Flags::BLOCK_ACTORS
            })
        };
        let interact = (flags[0] & flags[1]).contains(Flags::COLLIDE_ACTORS);
        let bump = interact && blocks(flags[0], flags[1]) && blocks(flags[1], flags[0]);
        let kinds: &[_] = match (interact, bump) {
            (false, _) => &[],
            (true, true) => &[EventKind::Bump],
            (true, false) => &[EventKind::Touch, EventKind::Untouch],
        };
        assert_eq!(
            meetings(&mut world, 30),
            kinds.iter().map(|&kind| (kind, 0, 1)).collect::<Vec<_>>(),
            "{flags:?}"
        );
        for (index, way) in [(0, 1.0), (1, -1.0)] {
            let free = if flags[index].contains(Flags::COLLIDE_WORLD) { 2.59 } else { 5.0 };
            assert_near!(
                position(&world, movers[index])[0] * way,
                if bump { -0.4 } else { free },
                0.005,
                "{flags:?}"
            );
        }
    }
}

fn masks_and_ignore_sets_let_movers_pass_unnoticed<S: Scalar>() {
    for (mask, ignores, bumps) in [(3, false, true), (1, false, false), (3, true, false)] {
        let mut world = world::<S>(&[floor()]);
        let still = add(&mut world, [[1.0, 0.01, 0.0], [0.0; 3]], |def| def.settings.layer = 2);
        add(&mut world, [[0.0, 0.01, 0.0], [4.0, 0.0, 0.0]], |def| {
            (def.settings.mask, def.settings.ignore) =
                (mask, if ignores { still.mover_bit() } else { 0 });
        });
        assert_eq!(meetings(&mut world, 30).len(), usize::from(bumps));
    }
}

fn movers_of_any_width_touch_wherever_they_overlap<S: Scalar>() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..400 {
        let mut world = empty_world::<S>();
        let radii = [(); 2].map(|()| [0.3, 0.9, 1.1, 7.0, 50.0][random.usize(..5)]);
        let (share, turn) = (1.3 * random.f64(), std::f64::consts::TAU * random.f64());
        let (mut place, apart) = ([random.f64(), 0.0, random.f64()], share * (radii[0] + radii[1]));
        for radius in radii {
            add(&mut world, [place, [0.0; 3]], |def| {
                def.shape = cylinder(radius, 1.0);
                (def.settings.flags, def.settings.gravity) =
                    (Flags::COLLIDE_ACTORS, S::from_f64(0.0));
            });
            place = [place[0] + apart * turn.cos(), 0.0, place[2] + apart * turn.sin()];
        }
        if (share - 1.0).abs() > 0.01 {
            assert_eq!(meetings(&mut world, 1).len(), usize::from(share < 1.0), "round {round}");
        }
    }
}

fn a_push_is_shared_by_mass<S: Scalar>() {
    for shape in [capsule::<S>(0.4, 1.8), cylinder(0.4, 1.8), sphere(0.4)] {
        let mut world = world::<S>(&[floor()]);
        add(&mut world, [[-0.8, 0.01, 0.0], [4.0, 0.0, 0.0]], |def| def.shape = shape);
        let heavy = add(&mut world, [[0.0, 0.01, 0.0], [0.0; 3]], |def| {
            (def.shape, def.settings.mass) = (shape, S::from_f64(3.0))
        });
        meetings(&mut world, 60);
        assert_near!(distance(position(&world, heavy), [1.0, 0.01, 0.0]), 0.0, 0.005);
    }
}

fn walkers_that_brush_past_each_other_do_not_overlap<S: Scalar>() {
    for flag in [Flags::empty(), Flags::IS_PLAYER] {
        for (aside, back) in (1..16).flat_map(|k| [-5.0, 0.0].map(|v| (0.05 * f64::from(k), v))) {
            let mut world = world::<S>(&[floor()]);
            let walkers = [([-2.0, 0.01, 0.0], 5.0), ([0.0, 0.01, aside], back)].map(|(at, x)| {
                (add(&mut world, [at, [0.0; 3]], |def| def.settings.flags |= flag), x)
            });
            let mut places = [[0.0; 3]; 2];
            for _ in 0..120 {
                for (walker, x) in walkers {
                    world.walk(walker, S::from_f64(x), S::from_f64(0.0)).unwrap();
                }
                world.step(dt()).unwrap();
                places = walkers.map(|(walker, _)| position(&world, walker));
                assert!(distance(places[0], places[1]) > 0.799, "{aside} {back}: {places:?}");
            }
            assert!(places[0][0] > places[1][0] + 0.8, "{aside} {back}: {places:?}");
            assert_near!(places[1][2] - places[0][2], 0.8, 0.02);
        }
    }
}

fn no_push_takes_a_mover_into_a_wall<S: Scalar>() {
    let mut world = world::<S>(&[floor(), strip(&[[2.0, 0.0], [2.0, 3.0]], [-50.0, 50.0])]);
    let light =
        add(&mut world, [[1.5, 0.01, 0.0], [0.0; 3]], |def| def.settings.mass = S::from_f64(0.001));
    add(&mut world, [[0.0, 0.01, 0.0], [100.0, 0.0, 0.0]], |def| {
        def.settings.mass = S::from_f64(10_000.0)
    });
    for _ in 0..60 {
        world.step(dt()).unwrap();
        assert!(position(&world, light)[0] < 1.595);
    }
}

fn a_character_can_stand_on_another<S: Scalar>() {
    let mut world = world::<S>(&[floor()]);
    let [lower, upper] = [0.01, 3.0].map(|y| {
        add(&mut world, [[y / 10.0, y, 0.0], [0.0; 3]], |def| def.shape = cylinder(0.4, 1.8))
    });
    meetings(&mut world, 300);
    assert_near!(position(&world, upper)[1], 1.81, 0.005);
    assert_eq!(world.mover(upper).unwrap().ground.unwrap().handle, lower);
}

fn a_shot_hits_only_the_first_mover_and_none_behind_a_wall<S: Scalar>() {
    for (wall, stops_at, want) in [(20.0, 5.55, vec![(EventKind::Bump, 2, 9)]), (3.0, 2.94, vec![])]
    {
        let mut world = world::<S>(&[floor(), strip(&[[wall, 0.0], [wall, 3.0]], [-5.0, 5.0])]);
        for (x, user) in [(8.0, 1), (6.0, 2)] {
            add(&mut world, [[x, 0.01, 0.0], [0.0; 3]], |def| {
                (def.settings.user, def.settings.mass) = (user, S::from_f64(80.0))
            });
        }
        let shot = add(&mut world, [[0.0, 1.0, 0.0], [600.0, 0.0, 0.0]], |def| {
            (def.shape, def.settings.motion, def.settings.user) = (sphere(0.05), Motion::Stop, 9);
            def.settings.mass = S::from_f64(0.01);
        });
        assert_eq!(meetings(&mut world, 1), want);
        assert_near!(position(&world, shot)[0], stops_at, 0.005);
    }
}

fn a_fast_mover_touches_what_its_bent_path_crosses<S: Scalar>() {
    let mut world = world::<S>(&[floor(), strip(&[[4.0, 0.0], [4.0, 3.0]], [-20.0, 20.0])]);
    let ghostly = |user| {
        move |def: &mut MoverDef<S>| {
            (def.settings.flags, def.settings.user) =
                (Flags::COLLIDE_WORLD | Flags::COLLIDE_ACTORS, user)
        }
    };
    // The ball goes out to the wall and back, ending at (0, 8). Only the first stands on its way.
    add(&mut world, [[3.0, 0.01, 3.0], [0.0; 3]], ghostly(1));
    add(&mut world, [[0.0, 0.01, 4.0], [0.0; 3]], ghostly(2));
    add(&mut world, [[0.0, 1.0, 0.0], [480.0, 0.0, 480.0]], |def| {
        (def.shape, def.settings.motion, def.settings.bounce, def.settings.user) =
            (sphere(0.1), Motion::Bounce, S::from_f64(1.0), 9);
    });
    assert_eq!(meetings(&mut world, 1), [(EventKind::Touch, 1, 9), (EventKind::Untouch, 1, 9)]);
}

fn touches_pair_up_in_a_full_event_list_and_across_removals<S: Scalar>() {
    let (mut memory, mut random) = (Memory::<S, 6>::new(), fastrand::Rng::with_seed(5));
    let mut world = World::new(&mut memory);
    let (mut open, mut overflows, mut touches) = (BTreeSet::new(), 0, 0);
    for step in 0..900 {
        let mut movers: Vec<Handle> = world.movers().collect();
        if !movers.is_empty() && (step >= 700 || (movers.len() == 32 && step % 3 == 0)) {
            world.remove(movers.swap_remove(random.usize(..movers.len()))).unwrap();
        }
        let mut place = || [random.f64() * 6.0, 0.0, random.f64() * 6.0];
        if step < 700 && movers.len() < 32 {
            add(&mut world, [place(), [0.0; 3]], |def| {
                (def.settings.flags, def.settings.user) = (Flags::COLLIDE_ACTORS, step)
            });
        }
        for mover in movers {
            let (to, at) = (place(), position(&world, mover));
            world
                .set_velocity(mover, v([4.0 * (to[0] - at[0]), -at[1], 4.0 * (to[2] - at[2])]))
                .unwrap();
        }
        world.step(dt()).unwrap();
        overflows += usize::from(world.events_overflowed());
        for event in world.events() {
            let pair = (event.mover, event.mover_user, event.other, event.other_user);
            touches += usize::from(event.kind == EventKind::Touch);
            assert!(
                if event.kind == EventKind::Touch { open.insert(pair) } else { open.remove(&pair) },
                "{event:?}"
            );
        }
    }
    assert!(
        open.is_empty() && overflows > 100 && touches > 500,
        "{} {overflows} {touches}",
        open.len()
    );
}

fn the_33rd_mover_and_bad_numbers_are_refused<S: Scalar>() {
    let mut world = world::<S>(&[floor()]);
    let movers: Vec<_> = (0..32).map(|_| world.add_mover(&MoverDef::default()).unwrap()).collect();
    let hash = world.hash();
    assert_eq!(world.add_mover(&MoverDef::default()), Err(Error::Full));
    assert_eq!(world.teleport(movers[0], v([16_001.0, 0.0, 0.0])), Err(Error::OutOfRange));
    assert_eq!(world.set_velocity(movers[0], v([0.0, 0.0, -2001.0])), Err(Error::OutOfRange));
    assert_eq!(world.resize(movers[0], capsule(0.4, 0.7)), Err(Error::OutOfRange));
    assert_eq!(world.step(S::from_f64(-0.1)), Err(Error::OutOfRange));
    assert_eq!(world.walk(Handle::NULL, dt(), dt()), Err(Error::StaleHandle));
    assert_eq!(world.hash(), hash);
    world.remove(movers[3]).unwrap();
    assert_ne!(world.add_mover(&MoverDef::default()).unwrap(), movers[3]);
    assert_eq!(world.mover(movers[3]), Err(Error::StaleHandle));
}

#[test]
fn a_number_that_is_not_finite_is_refused() {
    let mut walker = Walker::<f32>::new(&[floor()], [0.0; 3]);
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        assert_eq!(walker.world.walk(walker.mover, bad, 0.0), Err(Error::OutOfRange));
        assert_eq!(walker.world.step(bad), Err(Error::OutOfRange));
    }
}
