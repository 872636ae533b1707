//! Any up: turned levels, planets and walls.

use std::f64::consts::{PI, TAU};

use crate::stage::*;

in_both!(
    a_turned_level_gives_the_same_walks,
    a_capsule_walks_round_a_planet_and_is_always_grounded,
    a_capsule_walks_up_a_wall_and_along_the_ceiling,
    a_turned_mover_at_rest_does_not_creep,
    a_turn_with_no_room_is_refused,
    a_tilted_capsule_is_met_where_it_is,
    turned_movers_block_each_other_and_ride_platforms,
);

/// Some geometry, where a walker starts, the velocity that it holds, and when it jumps.
struct Walk {
    name: &'static str,
    boxes: Vec<Corners>,
    profile: Vec<[f64; 2]>,
    start: [f64; 3],
    velocity: [f64; 2],
    jump: Option<u32>,
}

fn walks() -> Vec<Walk> {
    let flat = |name, boxes: &[Corners], velocity| Walk {
        name,
        boxes: [boxes, &[[[-9.0, -1.0, -9.0], [30.0, 0.0, 9.0]]]].concat(),
        profile: Vec::new(),
        start: [-1.013, SKIN, 0.0],
        velocity,
        jump: None,
    };
    let sloped = |name, profile: &[[f64; 2]], velocity| Walk {
        boxes: Vec::new(),
        profile: profile.into(),
        ..flat(name, &[], velocity)
    };
    let sill = |x: f64, height| [[x, 0.0, -3.0], [x + 0.05, height, 3.0]];
    let wall = [[0.0, 0.0, -9.0], [1.0, 4.0, 9.0]];
    vec![
        flat("up stairs", &stairs(0.18, 0.28), [3.0, 0.0]),
        flat("up tall stairs", &stairs(0.25, 0.5), [4.0, 0.5]),
        Walk {
            start: [5.013, 16.0 * 0.18 + SKIN, 0.0],
            ..flat("down stairs", &stairs(0.18, 0.28), [-3.0, 0.0])
        },
        flat("sills", &[sill(0.0, 0.02), sill(1.5, 0.1), sill(3.0, 0.3)], [3.0, 0.0]),
        flat("along a wall", &[wall], [3.0, 2.0]),
        flat("into a corner", &[wall, [[-9.0, 0.0, 2.0], [1.0, 4.0, 3.0]]], [3.0, 2.0]),
        flat("a ledge that is too tall", &[[[0.0, 0.0, -3.0], [3.0, 0.5, 3.0]]], [3.0, 0.0]),
        Walk {
            start: [-1.013, 2.0 + SKIN, 0.0],
            ..flat("off a ledge", &[[[-3.0, 0.0, -3.0], [0.0, 2.0, 3.0]]], [4.0, 0.0])
        },
        Walk {
            jump: Some(5),
            ..flat("a jump under a roof", &[[[-3.0, 2.4, -3.0], [9.0, 3.0, 3.0]]], [3.0, 0.0])
        },
        Walk {
            jump: Some(2),
            ..flat("a jump onto a block", &[[[1.0, 0.0, -3.0], [9.0, 0.6, 3.0]]], [3.0, 0.0])
        },
        sloped(
            "roofs",
            &[[-9.0, 0.0], [0.0, 0.0], [2.0, 1.6], [4.0, 0.0], [6.0, 1.6], [20.0, 1.6]],
            [4.0, 1.0],
        ),
        sloped("a cliff", &[[-9.0, 0.0], [0.0, 0.0], [3.0, 4.0]], [3.0, 1.0]),
        Walk {
            start: [2.0, 4.5, 0.0],
            ..sloped("down a cliff", &[[-9.0, 0.0], [0.0, 0.0], [3.0, 4.0]], [0.0, 0.0])
        },
    ]
}

/// Where a walker is after each step of a walk that is turned, once that is turned back.
fn path<S: Scalar>(walk: &Walk, figure: Figure, made: Made, turn: DQuat) -> Vec<(DVec3, bool)> {
    let (mut stage, mut scene) =
        (Stage::<S>::empty(60, (walk.name, figure, made, turn)), strip(&walk.profile));
    for &corners in &walk.boxes {
        if made == Made::Baked {
            scene.add("box", 0, &cuboid(corners));
        } else {
            let (body, middle) = block(corners);
            let mut def = InstanceDef::solid(body, vec3(turn * plain::<S>(middle)));
            def.rotation = quat(turn);
            stage.add_instance(&def).unwrap();
        }
    }
    scene.vertices.iter_mut().for_each(|it| *it = (turn * DVec3::from(*it)).into());
    let mut stage = if scene.faces.is_empty() { stage } else { stage.with_level(&scene) };
    let walker = stage.add_turned(figure, turn * DVec3::from(walk.start), turn * DVec3::Y);
    let step = |index| {
        if walk.jump == Some(index) {
            stage.launch(walker, (turn * DVec3::Y * 5.0).into());
        }
        let [x, z] = if index == 0 { [0.0; 2] } else { walk.velocity };
        stage.walk_along(walker, vec3(turn * DVec3::new(x, 0.0, z))).unwrap();
        stage.advance(&[]);
        (turn.inverse() * stage.at(walker), stage.ground(walker).is_some())
    };
    (0..120).map(step).collect()
}

fn a_turned_level_gives_the_same_walks<S: Scalar>() {
    let mut dice = Dice(15);
    for walk in walks() {
        for (figure, made) in each([Figure::Capsule, Figure::Sphere], Made::STILL) {
            let plain = path::<S>(&walk, figure, made, DQuat::IDENTITY);
            let flips = [DQuat::from_rotation_x(PI), DQuat::from_rotation_x(PI / 2.0)];
            for turn in [(); 6].map(|()| dice.turn()).into_iter().chain(flips) {
                for (step, (turned, plain)) in
                    path::<S>(&walk, figure, made, turn).iter().zip(&plain).enumerate()
                {
                    let is_alike = turned.0.distance(plain.0) <= 0.005 && turned.1 == plain.1;
                    assert!(
                        is_alike,
                        "{}, {figure:?}, {made:?}, {turn}, step {step}: {turned:?} is not {plain:?}",
                        walk.name
                    );
                }
            }
        }
    }
}

/// A sphere about the origin, with its corners at a radius.
fn planet(radius: f64) -> Scene {
    let corner = |ring: u32, spoke: u32| {
        let turn = DQuat::from_rotation_y(f64::from(spoke) * TAU / 48.0)
            * DQuat::from_rotation_z(f64::from(ring) * PI / 24.0);
        (turn * DVec3::Y * radius).to_array()
    };
    let mut scene = Scene::default();
    for (ring, spoke) in each(0..24, 0..48) {
        let [a, b, c, d] =
            [[0, 0], [1, 0], [1, 1], [0, 1]].map(|[i, j]| corner(ring + i, spoke + j));
        scene.add("planet", 0, &[[a, b, c], [a, c, d]]);
    }
    scene
}

fn a_capsule_walks_round_a_planet_and_is_always_grounded<S: Scalar>() {
    let (scene, mut dice) = (planet(10.0), Dice(3));
    for case @ (rate, speed) in each(RATES, [3.0, 15.0]) {
        for axis in [DVec3::Z, DVec3::X, dice.direction()] {
            let mut stage = Stage::<S>::empty(rate, (case, axis)).with_level(&scene);
            let up = axis.any_orthonormal_vector();
            let (walker, mut angle) = (stage.add_turned(Figure::Capsule, up * 10.02, up), 0.0);
            stage.play(0.5, &[]);
            // Its foot is a sphere, whose middle goes round at this radius.
            let radius = 10.0 + REACH;
            for _ in stage.steps(TAU * radius / speed) {
                let foot =
                    |stage: &Stage<S>| stage.at(walker) + plain(stage.state(walker).up) * 0.4;
                let from = foot(&stage);
                stage.set_up(walker, vec3(from)).unwrap();
                stage.walk_along(walker, vec3(axis.cross(from).normalize() * speed)).unwrap();
                stage.advance(&[]);
                assert!(stage.ground(walker).is_some());
                // A facet's middle lies 4.3 cm under its corners.
                near(foot(&stage).length(), radius - 0.022, 0.024);
                angle += from.angle_between(foot(&stage));
            }
            near(angle, TAU, 0.08);
        }
    }
}

fn a_capsule_walks_up_a_wall_and_along_the_ceiling<S: Scalar>() {
    let room = [[[3.0, 0.0, -3.0], [4.0, 6.0, 3.0]], [[-9.0, 5.0, -3.0], [4.0, 6.0, 3.0]]];
    for case @ (rate, made) in each(RATES, Made::ALL) {
        let mut stage = Stage::<S>::empty(rate, case).with_floor().with_boxes(made, &room);
        let walker = stage.add(Figure::Capsule, [0.0, SKIN, 0.0]);
        stage.play(1.0, &[(walker, [4.0, 0.0])]);
        let wall = stage.state(walker).wall.unwrap();
        stage.set_up(walker, wall.normal).unwrap();
        near3(stage.at(walker), [3.0 - SKIN, REACH, 0.0], 0.001);
        for (velocity, up, end) in [
            ([0.0, 4.0, 0.0], -DVec3::Y, [3.0 - REACH, 5.0 - SKIN, 0.0]),
            ([-2.0, 0.0, 0.0], -DVec3::Y, [-1.0 - REACH, 5.0 - SKIN, 0.0]),
        ] {
            for _ in stage.steps(2.0) {
                stage.walk_along(walker, vec3(velocity)).unwrap();
                stage.advance(&[]);
                assert!(stage.ground(walker).is_some());
            }
            stage.set_up(walker, vec3(up)).unwrap();
            near3(stage.at(walker), end, 0.003);
        }
        near3(plain(stage.state(walker).ground.unwrap().normal), -DVec3::Y, 0.001);
    }
}

fn a_turned_mover_at_rest_does_not_creep<S: Scalar>() {
    let mut dice = Dice(8);
    for turn in [(); 10].map(|()| dice.turn()) {
        let mut scene = floor_with(&[]);
        scene.vertices.iter_mut().for_each(|it| *it = (turn * DVec3::from(*it)).into());
        let mut stage = Stage::<S>::empty(60, turn).with_level(&scene);
        let walker = stage.add_turned(Figure::Capsule, turn * DVec3::Y, turn * DVec3::Y);
        stage.play(1.0, &[]);
        let landed = stage.at(walker);
        near3(landed, turn * DVec3::Y * SKIN, 0.001);
        stage.play(20.0, &[]);
        assert_eq!(stage.at(walker), landed);
    }
}

fn a_turn_with_no_room_is_refused<S: Scalar>() {
    let mut stage = Stage::<S>::empty(60, ())
        .with_floor()
        .with_boxes(Made::Baked, &[[[1.0, 0.0, -3.0], [2.0, 4.0, 3.0]]]);
    let [capsule, sphere, cylinder, cube] =
        [Figure::Capsule, Figure::Sphere, Figure::Cylinder, Figure::Crate];
    let movers = [(capsule, 0.0), (sphere, 2.0), (cylinder, -2.0), (cube, 5.0)]
        .map(|(it, z)| stage.add(it, [0.0, SKIN, z]));
    let expected = [Err(Error::Blocked), Ok(()), Err(Error::WrongKind), Err(Error::WrongKind)];
    assert_eq!(movers.map(|mover| stage.set_up(mover, vec3(DVec3::X))), expected);
    assert_eq!(stage.set_up(movers[0], Vec3::default()), Err(Error::OutOfRange));
    near3(plain(stage.state(movers[0]).up), DVec3::Y, 0.0);
    assert_eq!(stage.resize(movers[1], crate::stage::cylinder(0.1, 0.1)), Err(Error::WrongKind));
    assert_eq!(stage.resize(movers[1], crate::stage::capsule(0.4, 1.8)), Err(Error::Blocked));
}

fn a_tilted_capsule_is_met_where_it_is<S: Scalar>() {
    let mut stage = Stage::<S>::empty(60, ());
    // It lies along X, from 0 to 1.8.
    let mover = stage.add_turned(Figure::Capsule, DVec3::ZERO, DVec3::X);
    stage.change(mover, |settings| settings.gravity = S::from_f64(0.0));
    let distance = |from, way| {
        stage.ray(&ray(from, way, 9.0), &Filter::ALL).unwrap().map(|hit| hit.distance.to_f64())
    };
    near(distance([1.3, 2.0, 0.0], [0.0, -1.0, 0.0]).unwrap(), 1.6, 0.001);
    near(distance([4.0, 0.0, 0.0], [-1.0, 0.0, 0.0]).unwrap(), 2.2, 0.001);
    assert_eq!(distance([0.9, 0.6, -3.0], [0.0, 0.0, 1.0]), None);
    let nearest = stage
        .closest_point(vec3([0.9, 1.0, 0.0]), S::from_f64(2.0), &Filter::ALL)
        .unwrap()
        .unwrap();
    near3(plain(nearest.point), [0.9, 0.4, 0.0], 0.001);

    let mut add = |corners| {
        stage
            .add_instance(&{
                let (body, at) = block(corners);
                InstanceDef::solid(body, at)
            })
            .map(drop)
    };
    assert_eq!(add([[1.7, -1.0, -1.0], [3.0, 1.0, 1.0]]), Err(Error::Blocked));
    assert_eq!(add([[0.0, 0.45, -1.0], [2.0, 1.0, 1.0]]), Ok(()));
    let [at_its_head, _] =
        [[[1.7, -0.1, -0.1], [2.0, 0.1, 0.1]], [[0.0, -1.0, -1.0], [2.0, -0.45, 1.0]]]
            .map(|it| stage.trigger(it));
    assert_eq!(touches(&stage.tick()), [(EventKind::Touch, mover, at_its_head)]);
}

fn turned_movers_block_each_other_and_ride_platforms<S: Scalar>() {
    for case @ (rate, figure) in each(RATES, [Figure::Capsule, Figure::Sphere]) {
        // Their ground is the face at X = 0, which goes along Z.
        let mut stage = Stage::<S>::empty(rate, case);
        let deck = stage.platform([[-1.0, -9.0, -9.0], [0.0, 9.0, 9.0]], [0.0, 0.0, 1.0]);
        let pair =
            [-2.0, 2.0].map(|y| stage.add_turned(figure, DVec3::new(SKIN, y, 0.0), DVec3::X));
        for _ in stage.steps(2.0) {
            for (mover, speed) in pair.into_iter().zip([2.0, -2.0]) {
                stage.walk_along(mover, vec3([0.0, speed, 0.0])).unwrap();
            }
            stage.advance(&[]);
            assert!(pair.iter().all(|&mover| stage.ground(mover) == Some(deck)));
        }
        near3(stage.at(pair[0]), [SKIN, -0.4, 2.0], 0.02);
        near3(stage.at(pair[1]), [SKIN, 0.4, 2.0], 0.02);
        near3(plain(stage.state(pair[0]).ground_velocity), DVec3::Z, 0.01);
    }
}
