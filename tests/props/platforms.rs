//! Platforms carry, push and crush.

use std::f64::consts::FRAC_PI_2;

use crate::support::*;

fn crushes(events: &[Event], platform: Handle) -> bool {
    events.iter().any(|event| event.kind == EventKind::Crushed && event.other == platform)
}

in_both! {
    fn a_rider_does_not_drift_on_a_turntable<S>() {
        world!(world);
        let table = world.platform([[-5.0, -0.5, -5.0], [5.0, 0.0, 5.0]], [0.0; 3]);
        let rider = world.character([3.0, 0.01, 0.0]);
        for step in 1..=2400 {
            let turn = DQuat::from_rotation_y(FRAC_PI_2 * f64::from(step) * DT);
            world.set_rotation(table, quat(turn)).unwrap();
            world.tick();
            assert_eq!(world.ground(rider), Some(table));
            near3(world.at(rider), turn * DVec3::new(3.0, 0.01, 0.0), 0.01);
        }
    }

    fn a_jump_on_a_sinking_lift_is_relative_to_the_lift<S>() {
        world!(world);
        let lift = world.platform([[-2.0, 19.5, -2.0], [2.0, 20.0, 2.0]], [0.0, -4.0, 0.0]);
        let rider = world.character([0.0, 20.01, 0.0]);
        for _ in 0..60 {
            world.tick();
            assert_eq!(world.ground(rider), Some(lift));
        }
        near(world.at(rider).y, 16.01, 0.01);
        world.add_velocity(rider, vec3([0.0, 3.0, 0.0])).unwrap();
        let mut widest = 0.0_f64;
        let flight = (1..60).find(|_| {
            world.tick();
            widest = widest.max(world.at(rider).y - world.at(lift).y - 0.26);
            world.ground(rider).is_some()
        });
        near(widest, 0.45, 0.03);
        near(flight.unwrap().into(), 36.0, 2.0);
        for _ in 0..30 {
            world.tick();
            assert_eq!(world.ground(rider), Some(lift));
        }
    }

    fn a_press_crushes_and_the_floor_wins<S>() {
        let floor = floor();
        for shape in [capsule(0.4, 1.8), cylinder(0.4, 1.8)] {
            world!(world);
            attach(world, &floor);
            let press = world.platform([[-2.0, 3.0, -2.0], [2.0, 5.0, 2.0]], [0.0, -1.0, 0.0]);
            let (victim, mut first) = (world.shaped(shape, [0.0, 0.01, 0.0]), None);
            for step in 1..=120 {
                let is_crushed = crushes(&world.tick(), press);
                assert!(is_crushed || first.is_none(), "step {step}");
                assert_eq!(world.mover(victim).unwrap().crushed, is_crushed);
                first = first.or(is_crushed.then_some(step));
                let at = world.at(victim);
                assert!(at.y >= 0.0 && at.x.abs() <= 0.05 && at.z.abs() <= 0.05, "{at}");
            }
            near(first.unwrap().into(), 72.0, 2.0);
        }
    }

    fn a_rider_keeps_its_speed_through_the_world_when_it_leaves_and_lands<S>() {
        world!(world);
        let cart = world.platform([[-2.0, -1.0, -2.0], [2.0, 0.0, 2.0]], [5.0, 0.0, 0.0]);
        let rider = world.character([0.0, 0.01, 0.0]);
        world.tick();
        world.add_velocity(rider, vec3([0.0, 4.0, 0.0])).unwrap();
        world.tick();
        near(world.mover(rider).unwrap().carried_velocity.x.to_f64(), 5.0, 0.01);
        near(world.mover(rider).unwrap().velocity.x.to_f64(), 0.0, 0.01);
        for _ in 0..90 {
            world.tick();
        }
        assert_eq!(world.ground(rider), Some(cart));
        near3(plain(world.mover(rider).unwrap().velocity), [0.0; 3], 0.01);
        near3(world.at(rider) - world.at(cart), [0.0, 0.51, 0.0], 0.01);
    }

    fn a_wall_scrapes_a_rider_along_its_platform<S>() {
        let level = level_blob(&floor_with(&[[[2.0, 1.1, -5.0], [3.0, 4.0, 5.0]]]));
        world!(world);
        attach(world, &level);
        let cart = world.platform([[-5.0, 0.5, -5.0], [5.0, 1.0, 5.0]], [2.0, 0.0, 1.0]);
        let rider = world.character([0.0, 1.01, 0.0]);
        for _ in 0..120 {
            assert!(!crushes(&world.tick(), cart));
            assert_eq!(world.ground(rider), Some(cart));
        }
        near3(world.at(rider), [1.59, 1.01, 2.0], 0.005);
    }

    fn a_thin_platform_pushes_a_mover_ahead_at_any_speed<S>() {
        let floor = floor();
        for speed in [0.3, 3.0, 30.0, 600.0] {
            world!(world);
            attach(world, &floor);
            let door = world.platform([[-0.52, 0.0, -2.0], [-0.5, 3.0, 2.0]], [speed, 0.0, 0.0]);
            let mover = world.character([0.0, 0.01, 0.0]);
            while world.at(door).x < 0.5 + speed / 30.0 {
                assert!(!crushes(&world.tick(), door));
            }
            near3(world.at(mover), [world.at(door).x + 0.42, 0.01, 0.0], 0.003);
        }
    }

    fn a_fast_platform_that_runs_a_mover_into_a_wall_crushes_it<S>() {
        let level = level_blob(&floor_with(&[[[1.0, 0.0, -5.0], [2.0, 4.0, 5.0]]]));
        world!(world);
        attach(world, &level);
        let ram = world.platform([[-1.0, 0.0, -2.0], [-0.9, 3.0, 2.0]], [600.0, 0.0, 0.0]);
        let mover = world.character([0.0, 0.01, 0.0]);
        assert!(crushes(&world.tick(), ram));
        near3(world.at(mover), [0.59, 0.01, 0.0], 0.003);
        assert!(!crushes(&world.tick(), ram));
    }

    fn a_door_that_swings_in_one_step_sweeps_a_mover_round<S>() {
        world!(world);
        let door = world.platform([[-4.0, 0.0, -0.02], [4.0, 3.0, 0.02]], [0.0; 3]);
        let ball = world.ball(0.2, [1.0, 1.0, -1.0], [0.0; 3]);
        // Its +X half swings through -Z.
        world.set_rotation(door, quat(DQuat::from_rotation_y(FRAC_PI_2))).unwrap();
        world.tick();
        near(world.at(ball).x, -0.23, 0.05);
        assert!(world.at(ball).z < -1.0);
    }

    fn a_platform_goes_where_it_is_sent_and_is_never_put_over_a_mover<S>() {
        world!(world);
        let lift = world.platform([[-1.0, -1.0, -1.0], [1.0, 0.0, 1.0]], [0.0; 3]);
        let rider = world.character([0.0, 0.01, 0.0]);
        world.move_platform(lift, vec3([3.0, 1.5, 0.0])).unwrap();
        world.tick();
        world.tick();
        near3(world.at(rider), [3.0, 2.01, 0.0], 0.001);
        let hash = world.hash();
        assert_eq!(world.teleport(lift, vec3([3.0, 2.5, 0.0])), Err(Error::Blocked));
        let over = PropDef::new(Body::default(), vec3([3.0, 2.5, 0.0]));
        assert_eq!(world.add_platform(&over), Err(Error::Blocked));
        assert_eq!(world.move_platform(rider, vec3([0.0; 3])), Err(Error::WrongKind));
        assert_eq!(world.move_platform(lift, vec3([2100.0, 0.0, 0.0])), Err(Error::OutOfRange));
        assert_eq!(world.hash(), hash);
    }
}
