//! A contact deflects by its true normal, seams take no speed, and one-way surfaces let movers through.

use crate::stage::*;

in_both!(
    floor_lip,
    rolling_bounce,
    a_bounce_in_the_air_mirrors_the_velocity,
    one_way_short_jump,
    a_one_way_shelf_is_landed_on_and_a_one_way_wall_is_passed_from_behind,
    box_over_seams,
    a_thick_skin_is_as_thick_at_a_corner,
    a_fall_ends_at_the_edge_of_the_world_on_no_ground,
    a_fall_goes_straight_down_to_the_edge_that_turns_it,
);

fn floor_lip<S: Scalar>() {
    let slabs = [[[-9.0, -1.0, -3.0], [0.0, 0.0, 3.0]], [[0.0, -1.0, -3.0], [30.0, 0.001, 3.0]]];
    // The lip is met at acos(1 - 0.001 / 0.51) = 3.6°, which gives 1.9 m/s upward, or 2.8 with a bounce.
    let motions = [(Motion::Slide, 2.5), (Motion::Bounce, 3.5)];
    for case @ ((rate, (motion, most)), made) in each(each(RATES, motions), Made::ALL) {
        let mut stage = Stage::<S>::empty(rate, case).with_boxes(made, &slabs);
        for offset in 0..20 {
            let ball = stage.shaped(sphere(0.5), [-3.0 - 0.077 * f64::from(offset), SKIN, 0.0]);
            stage.change(ball, |it| (it.motion, it.gravity) = (motion, S::from_f64(20.0)));
            stage.launch(ball, [30.0, 0.0, 0.0]);
            for _ in stage.steps(0.5) {
                stage.advance(&[]);
                let (velocity, height) = (stage.velocity(ball), stage.at(ball).y);
                assert!(velocity.y <= most && velocity.x > 29.5 && height < 0.35, "{offset}");
            }
            stage.remove(ball).unwrap();
        }
    }
}

fn rolling_bounce<S: Scalar>() {
    let figures = [None, Some(Figure::Cylinder), Some(Figure::Crate)];
    for case @ ((rate, figure), made) in each(each(RATES, figures), Made::ALL) {
        let wall = [[3.0, 0.0, -3.0], [4.0, 3.0, 3.0]];
        let mut stage = Stage::<S>::empty(rate, case).with_boxes(made, &[FLOOR, wall]);
        let ball = match figure {
            Some(figure) => stage.add(figure, [0.0, 0.3, 0.0]),
            None => stage.shaped(sphere(0.1), [0.0, 0.3, 0.0]),
        };
        stage.change(ball, |settings| settings.motion = Motion::Bounce);
        stage.play(2.0, &[]);
        assert!(stage.ground(ball).is_some());
        stage.launch(ball, [8.0, 0.0, 0.0]);
        stage.play(1.0, &[]);
        near3(stage.velocity(ball), [-4.0, 0.0, 0.0], 0.1);
    }
}

fn a_bounce_in_the_air_mirrors_the_velocity<S: Scalar>() {
    let post = [[0.0, -9.0, -9.0], [9.0, 9.0, 0.0]];
    for case @ ((rate, side), made) in each(each(RATES, [-1.0, 0.1, 0.2, 0.35]), Made::ALL) {
        let mut stage = Stage::<S>::empty(rate, case).with_boxes(made, &[post]);
        let ball = stage.ball(0.4, [-3.0, 0.0, side], [20.0, 0.0, 0.0]);
        stage.change(ball, |settings| settings.motion = Motion::Bounce);
        stage.play(0.3, &[]);
        let sine = f64::max(side, 0.0) / REACH;
        let normal = DVec3::new(-(1.0 - sine * sine).sqrt(), 0.0, sine);
        near3(stage.velocity(ball), DVec3::X * 20.0 - normal * 1.5 * 20.0 * normal.x, 0.3);
    }
}

/// The floor, and a one-way shelf 12 m wide in so many tiles each way.
fn shelf(height: f64, tiles: u32) -> Scene {
    let (mut scene, side) = (floor_with(&[]), 12.0 / f64::from(tiles));
    for (x, z) in each(0..tiles, 0..tiles) {
        let corner = |[i, j]: [u32; 2]| {
            [f64::from(x + i) * side - 6.0, height, f64::from(z + j) * side - 6.0]
        };
        let [a, b, c, d] = [[0, 0], [0, 1], [1, 1], [1, 0]].map(corner);
        scene.add("shelf", 1, &[[a, b, c], [a, c, d]]);
    }
    scene.surfaces[1].one_way = true;
    scene
}

fn one_way_short_jump<S: Scalar>() {
    for case @ ((rate, figure), tiles) in each(each(RATES, Figure::ALL), [1, 12]) {
        let mut stages = [shelf(1.35, tiles), floor_with(&[])]
            .map(|scene| Stage::<S>::empty(rate, case).with_level(&scene));
        for (place, speed) in each(0..41, [0.0, 4.0]) {
            let [under, free] = stages.each_mut().map(|stage| {
                let jumper = stage.add(figure, [0.05 * f64::from(place) - 2.0, SKIN, 0.3]);
                stage.advance(&[]);
                stage.launch(jumper, [0.0, 5.0, 0.0]);
                let moves: Vec<_> =
                    stage.steps(1.1).map(|_| stage.pace(jumper, [speed, 0.0])).collect();
                stage.remove(jumper).unwrap();
                moves
            });
            under.into_iter().zip(free).for_each(|(under, free)| near3(under, free, 0.001));
        }
    }
}

fn a_one_way_shelf_is_landed_on_and_a_one_way_wall_is_passed_from_behind<S: Scalar>() {
    for case @ (rate, figure) in each(RATES, Figure::ALL) {
        let mut stage = Stage::<S>::empty(rate, case).with_level(&shelf(1.35, 12));
        let jumper = stage.add(figure, [-3.0, SKIN, 0.3]);
        stage.launch(jumper, [0.0, 6.0, 0.0]);
        stage.play(1.5, &[(jumper, [4.0, 0.0])]);
        near3(stage.feet(figure, jumper), [3.0, 1.35 + SKIN, 0.3], 0.01);

        let mut wall = strip(&[[0.0, 0.0], [0.0, 0.2], [0.0, 1.0], [0.0, 3.0]]);
        wall.surfaces[0].one_way = true;
        let mut stage = Stage::<S>::empty(rate, case).with_floor().with_level(&wall);
        let walker = stage.add(figure, [1.0, SKIN, 0.0]);
        stage.play(1.0, &[(walker, [-2.0, 0.0])]);
        near3(stage.feet(figure, walker), [-1.0, SKIN, 0.0], 0.005);
        stage.play(1.0, &[(walker, [2.0, 0.0])]);
        near3(stage.feet(figure, walker), [-REACH, SKIN, 0.0], 0.005);
    }
}

fn box_over_seams<S: Scalar>() {
    let blocks = |x: f64| {
        [[-1.0, -1.0], [0.0, 0.0], [1.0, 0.0]]
            .map(|[y, z]| [[x, y, z], [x + 1.0, y + 1.0, z + 1.0]])
    };
    let boxes: Vec<_> = (0..7).map(f64::from).flat_map(blocks).collect();
    for case @ ((rate, figure), made) in each(each(RATES, Figure::ALL), Made::ALL) {
        let mut stage = Stage::<S>::empty(rate, case).with_boxes(made, &boxes);
        for (speed, motion) in each([0.5, 1.0, 1.7, 3.0], [Motion::Slide, Motion::Walk]) {
            let mover = stage.add(figure, [0.5, SKIN, -0.45]);
            stage.change(mover, |settings| settings.motion = motion);
            for _ in stage.steps(4.0 / speed) {
                let share = stage.pace(mover, [speed, 2.0]).x / (speed * stage.dt());
                assert!(share >= 0.98, "{share} of {speed} m/s as {motion:?}");
            }
            near3(stage.feet(figure, mover).with_x(0.0), [0.0, SKIN, -REACH], 0.002);
            stage.remove(mover).unwrap();
        }
    }
}

fn a_thick_skin_is_as_thick_at_a_corner<S: Scalar>() {
    for case @ (rate, made) in each(RATES, Made::ALL) {
        let pillar = [[2.0, -9.0, 2.0], [4.0, 9.0, 4.0]];
        let mut stage = Stage::<S>::empty(rate, case).with_boxes(made, &[pillar]);
        let cube = stage.add(Figure::Crate, [0.0; 3]);
        stage.change(cube, |it| {
            (it.motion, it.skin, it.gravity) = (Motion::Stop, S::from_f64(0.2), S::from_f64(0.0));
        });
        stage.launch(cube, [1.0, 0.0, 1.0]);
        stage.play(2.0, &[]);
        // Edge meets edge, along the diagonal.
        let stop = 2.0 - 0.4 - 0.2 / 2.0_f64.sqrt();
        near3(stage.at(cube), [stop, 0.4, stop], 0.002);
    }
}

/// It is held at the edge, and so never comes to the floor that lies beyond.
fn a_fall_ends_at_the_edge_of_the_world_on_no_ground<S: Scalar>() {
    for case @ (rate, figure) in each(RATES, Figure::UPRIGHT) {
        let mut stage = Stage::<S>::empty(rate, case);
        let slab = Body::Box { half: vec3([3.0, 0.1, 0.1]) };
        let mut def = InstanceDef::solid(slab, vec3([3.0, -16_000.0, 0.0]));
        def.rotation = quat(DQuat::from_rotation_z(0.2));
        stage.add_instance(&def).unwrap();
        let mover = stage.add(figure, [1.0, -15_999.0, 0.0]);
        stage.play(3.0, &[]);
        near3(stage.at(mover), [1.0, -16_000.0, 0.0], 0.002);
        assert_eq!(stage.ground(mover), None);
    }
}

fn a_fall_goes_straight_down_to_the_edge_that_turns_it<S: Scalar>() {
    for case @ (beyond, height) in each([0.33, 0.36, 0.39], [0.05, 0.15, 0.25]) {
        let ledge = [[[-9.0, -9.0, -9.0], [0.0, 0.0, 9.0]]];
        let mut stage = Stage::<S>::empty(20, case).with_boxes(Made::Baked, &ledge);
        // The middle of its foot is this far over the edge when it touches.
        let touching = (REACH * REACH - beyond * beyond).sqrt() - 0.4;
        let walker = stage.add(Figure::Capsule, [beyond, touching + height, 0.0]);
        stage.launch(walker, [0.0, -5.5, 0.0]);
        let (mut path, dt) = (Vec::new(), S::from_f64(stage.dt()));
        stage.step_traced(dt, &mut |_, at| path.push(plain(at))).unwrap();
        assert!(
            path.iter().any(|at| at.distance([beyond, touching, 0.0].into()) < 0.002),
            "{path:?}"
        );
        assert!(stage.at(walker).x > beyond + 0.001 && stage.state(walker).wall.is_some());
    }
}
