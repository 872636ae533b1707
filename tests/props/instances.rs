//! Characters treat instances and platforms as they treat a level.

use crate::support::*;

/// The ways to make a box that stops a mover.
#[derive(Clone, Copy, Debug)]
enum Made {
    Instance,
    Platform,
    Model(Form),
}

/// Runs a test for a capsule and a cylinder, on a floor, with some boxes made in each way.
fn among<S: Scalar>(boxes: &[Corners], start: [f64; 3], test: impl Fn(&mut World<'_, S>, Handle)) {
    let (floor, blob) = (floor(), boxes_model(boxes));
    for made in
        [Made::Instance, Made::Platform, Made::Model(Form::Hulls), Made::Model(Form::Triangles)]
    {
        for shape in [capsule(0.4, 1.8), cylinder(0.4, 1.8)] {
            println!("{made:?} {shape:?}");
            world!(world);
            attach(world, &floor);
            if let Made::Model(form) = made {
                let def = InstanceDef::solid(Body::Model(model(&blob), form), vec3([0.0; 3]));
                world.add_instance(&def).unwrap();
            }
            for &corners in boxes {
                match made {
                    Made::Instance => world.solid(corners),
                    Made::Platform => world.platform(corners, [0.0; 3]),
                    Made::Model(_) => break,
                };
            }
            let walker = world.shaped(shape, start);
            test(world, walker);
        }
    }
}

in_both! {
    fn the_seams_of_a_tiled_floor_are_not_felt<S>() {
        let tiles: Vec<Corners> = (0..12).map(f64::from).map(|x| [[x, 1.0, -1.0], [x + 1.0, 2.0, 1.0]]).collect();
        for (start, speed) in [(0.5, 5.0), (11.5, -5.0)] {
            among::<S>(&tiles, [start, 2.01, 0.3], |world, walker| {
                for _ in 0..120 {
                    let before = world.at(walker);
                    world.stride(walker, speed, 0.0);
                    near3(world.at(walker), [before.x + speed * DT, 2.01, 0.3], 0.001);
                    let state = world.mover(walker).unwrap();
                    near3(plain(state.ground.unwrap().normal), DVec3::Y, 0.008);
                    assert_eq!(state.wall, None);
                }
            });
        }
    }

    fn a_wall_of_low_blocks_is_slid_along_and_not_climbed<S>() {
        let brick = |z: f64| [[0.0, 0.3], [0.3, 2.0]].map(|[low, high]| [[2.0, low, z], [3.0, high, z + 1.0]]);
        let wall: Vec<Corners> = (-1..7).map(f64::from).flat_map(brick).collect();
        for angle in [2.0_f64, 30.0, 80.0].map(f64::to_radians) {
            among::<S>(&wall, [1.59, 0.01, 0.0], |world, walker| {
                for _ in 0..60 {
                    let before = world.at(walker);
                    world.stride(walker, 6.0 * angle.sin(), 6.0 * angle.cos());
                    near3(world.at(walker), [1.59, 0.01, before.z + 0.1 * angle.cos()], 0.001);
                }
            });
        }
    }

    fn a_low_box_is_a_step_and_a_tall_one_is_not<S>() {
        for (height, speed) in [(0.3, 0.3), (0.33, 4.0), (0.38, 4.0), (0.7, 4.0)] {
            among::<S>(&[[[2.0, 0.0, -2.0], [12.0, height, 2.0]]], [1.0, 0.01, 0.0], |world, walker| {
                for _ in 0..(3.0 / speed / DT) as u32 {
                    world.stride(walker, speed, 0.0);
                }
                let at = world.at(walker);
                if height < 0.35 {
                    near(at.y, height + 0.01, 0.005);
                    near(at.x, 3.8, 0.3);
                } else {
                    near3(at, [1.59, 0.01, 0.0], 0.01);
                }
            });
        }
    }

    fn a_walker_keeps_to_the_ground_down_a_stair<S>() {
        let stair: Vec<Corners> = (0..5).map(f64::from).map(|i| [[i - 1.0, 0.0, -1.0], [i, 1.0 - 0.2 * i, 1.0]]).collect();
        among::<S>(&stair, [-0.5, 1.01, 0.0], |world, walker| {
            for step in 0..120 {
                world.stride(walker, 3.0, 0.0);
                assert!(world.ground(walker).is_some(), "step {step}");
            }
            near(world.at(walker).y, 0.01, 0.002);
        });
    }

    fn a_thin_instance_stops_any_speed<S>() {
        for speed in [10.0, 600.0] {
            among::<S>(&[[[5.0, 0.0, -5.0], [5.01, 4.0, 5.0]]], [0.0, 0.01, 0.0], |world, walker| {
                for _ in 0..40 {
                    world.stride(walker, speed, 0.0);
                }
                near3(world.at(walker), [4.59, 0.01, 0.0], 0.005);
            });
        }
    }

    fn no_one_stands_up_into_an_instance<S>() {
        among::<S>(&[[[2.0, 1.3, -2.0], [5.0, 1.6, 2.0]]], [0.0, 0.01, 0.0], |world, walker| {
            world.resize(walker, capsule(0.4, 1.1)).unwrap();
            world.teleport(walker, vec3([3.0, 0.01, 0.0])).unwrap();
            assert_eq!(world.resize(walker, capsule(0.4, 1.8)), Err(Error::Blocked));
            world.teleport(walker, vec3([5.42, 0.01, 0.0])).unwrap();
            assert_eq!(world.resize(walker, capsule(0.4, 1.8)), Ok(()));
        });
    }

    fn nothing_solid_is_put_or_switched_on_over_a_mover_that_it_stops<S>() {
        world!(world);
        let walker = world.character([0.0; 3]);
        let (hash, mut def) = (world.hash(), InstanceDef::solid(Body::default(), vec3([0.8, 1.0, 0.0])));
        assert_eq!((world.add_instance(&def), world.hash()), (Err(Error::Blocked), hash));
        def.enabled = false;
        let gate = world.add_instance(&def).unwrap();
        assert_eq!(world.set_enabled(gate, true), Err(Error::Blocked));
        (def.enabled, def.mask) = (true, 2);
        world.add_instance(&def).unwrap();
        world.teleport(walker, vec3([-0.11, 0.0, 0.0])).unwrap();
        assert_eq!(world.set_enabled(gate, true), Ok(()));
        world.stride(walker, 3.0, 0.0);
        assert_eq!(world.mover(walker).unwrap().wall.unwrap().handle, gate);
    }
}
