//! Grounded means touching, held input settles, and stairs take no speed.

use crate::stage::*;

in_both!(
    landing_on_air,
    ledge_run_off,
    a_walker_keeps_to_crests_and_stairs_at_any_speed,
    step_under_a_lintel,
    a_cylinder_settles_at_a_low_opening_of_a_real_level,
    held_input_settles_in_corners_and_under_roofs,
    stairs_at_speed,
    sills_take_no_speed,
);

/// How far a figure is from a floor at zero that ends `beyond` metres short of its middle.
fn gap_to_rim(figure: Figure, beyond: f64, height: f64) -> f64 {
    let round = figure.rounding() - SKIN;
    (beyond - (0.4 - round)).max(0.0).hypot((height + round).max(0.0)) - round
}

fn landing_on_air<S: Scalar>() {
    let floors = [[[-9.0, -9.0, -9.0], [0.0, 0.0, 9.0]], [[6.0, -9.0, -9.0], [30.0, 0.0, 9.0]]];
    for case @ ((rate, figure), made) in each(each(RATES, Figure::ALL), Made::ALL) {
        let mut stage = Stage::<S>::empty(rate, case).with_boxes(made, &floors);
        let places = if case == ((60, Figure::Capsule), Made::Baked) { 200 } else { 20 };
        for place in 0..places {
            let jumper =
                stage.add(figure, [-2.5 * f64::from(place) / f64::from(places), SKIN, 0.0]);
            stage.advance(&[]);
            stage.launch(jumper, [0.0, 5.0, 0.0]);
            for _ in stage.steps(1.5) {
                stage.pace(jumper, [6.0, 0.0]);
                let feet = stage.feet(figure, jumper);
                let gap = gap_to_rim(figure, feet.x.min(6.0 - feet.x), feet.y);
                assert!(stage.ground(jumper).is_none() || (gap <= 0.03 && feet.y > -0.4), "{gap}");
            }
            stage.remove(jumper).unwrap();
        }
    }
}

fn ledge_run_off<S: Scalar>() {
    let ledge = [[[-9.0, -3.0, -9.0], [0.0, 0.0, 9.0]], [[-9.0, -4.0, -9.0], [30.0, -3.0, 9.0]]];
    for case @ ((rate, figure), made) in each(each(RATES, Figure::UPRIGHT), Made::ALL) {
        let mut stage = Stage::<S>::empty(rate, case).with_boxes(made, &ledge);
        for (speed, offset) in each([4.0, 6.0, 8.0], 0..20) {
            let runner = stage.add(figure, [-1.0 - 0.021 * f64::from(offset), SKIN, 0.0]);
            stage.advance(&[]);
            while stage.ground(runner).is_some() {
                // The rim is ground until the foot has sunk by 0.41 (1 - cos 45°) = 0.12.
                assert!(stage.at(runner).y > SKIN - 0.121);
                let drop = -stage.pace(runner, [speed, 0.0]).y;
                assert!(drop <= 0.15, "it dropped {drop} at {speed} m/s");
            }
            assert!(stage.at(runner).x > REACH * 0.5_f64.sqrt() - 0.005, "it left early");
            stage.remove(runner).unwrap();
        }
    }
}

fn a_walker_keeps_to_crests_and_stairs_at_any_speed<S: Scalar>() {
    let roofs: Vec<_> = (-1..40).map(|i| [f64::from(i) * 2.0, f64::from(i & 1) * 1.6]).collect();
    for case @ ((rate, figure), speed) in each(each(RATES, Figure::UPRIGHT), [1.0, 7.0, 30.0]) {
        let mut stage = Stage::<S>::empty(rate, ("roofs", case)).with_level(&strip(&roofs));
        let walker = stage.add(figure, [2.0, 1.6 + SKIN, 0.0]);
        stage.advance(&[]);
        for _ in stage.steps(2.0) {
            near(stage.pace(walker, [speed, 0.0]).x, speed * stage.dt(), 0.002);
            assert!(stage.ground(walker).is_some());
        }
        for made in Made::STILL {
            let stage = Stage::<S>::empty(rate, (made, case)).with_floor();
            let mut stage = stage.with_boxes(made, &stairs(0.18, 0.28));
            let walker = stage.add(figure, [5.0, 16.0 * 0.18 + SKIN, 0.0]);
            stage.advance(&[]);
            for _ in stage.steps(7.0 / speed) {
                near(stage.pace(walker, [-speed, 0.0]).x, -speed * stage.dt(), 0.002);
                assert!(stage.ground(walker).is_some());
            }
        }
    }
}

/// Walks until the mover has had time to arrive, and gives the length of its path in the next 30 steps.
fn unrest<S: Scalar>(stage: &mut Stage<S>, walker: Handle, velocity: [f64; 2]) -> f64 {
    stage.play(3.0, &[(walker, velocity)]);
    (0..30).map(|_| stage.pace(walker, velocity).length()).sum()
}

fn step_under_a_lintel<S: Scalar>() {
    for case @ ((rate, figure), made) in each(each(RATES, Figure::UPRIGHT), Made::ALL) {
        let lintel = [[0.0, figure.height() + 0.15, -3.0], [3.0, 4.0, 3.0]];
        let stage = Stage::<S>::empty(rate, case).with_floor();
        let mut stage = stage.with_boxes(made, &[[[0.0, 0.0, -3.0], [3.0, 0.3, 3.0]], lintel]);
        let walker = stage.add(figure, [-2.0, SKIN, 0.0]);
        near(unrest(&mut stage, walker, [7.0, 0.0]), 0.0, 0.002);
        let state = stage.state(walker);
        assert!(stage.at(walker).x < 0.0 && state.wall.or(state.ceiling).is_some());
    }
}

fn a_cylinder_settles_at_a_low_opening_of_a_real_level<S: Scalar>() {
    let Some(corpus) = jostle_oracle::corpus() else { return };
    let mut options = jostle_bake::ImportOptions::default();
    options.scale = 2.0;
    let scene = jostle_bake::import(corpus.join("levels/floatland.glb"), &options).unwrap();
    for rate in RATES {
        let mut stage = Stage::<S>::empty(rate, ()).with_level(&scene);
        let walker = stage.add(Figure::Cylinder, [10.3685, -3.7805, 6.4494]);
        stage.play(2.0, &[(walker, [-4.7837, 1.4548])]);
        near(unrest(&mut stage, walker, [-4.7837, 1.4548]), 0.0, 0.002);
    }
}

fn held_input_settles_in_corners_and_under_roofs<S: Scalar>() {
    let profiles: [&[[f64; 2]]; 5] = [
        &[[-9.0, 0.0], [6.0, 0.0], [-3.0, 3.0]],
        &[[-9.0, 0.0], [0.0, 0.0], [3.0, 4.0]],
        &[[-9.0, 0.0], [0.0, 0.0], [2.0, 1.0], [3.0, 4.0]],
        &[[-9.0, 0.0], [0.0, 0.0], [0.0, 0.3], [3.0, 5.0]],
        &[[-9.0, 0.0], [0.0, 0.0], [0.0, 0.3], [0.1, 0.3], [0.1, 5.0]],
    ];
    for case @ ((rate, figure), profile) in each(each(RATES, Figure::ALL), profiles) {
        let mut stage = Stage::<S>::empty(rate, case).with_level(&strip(profile));
        let walker = stage.add(figure, [-2.0, SKIN, 0.0]);
        stage.change(walker, |settings| settings.motion = Motion::Walk);
        near(unrest(&mut stage, walker, [5.0, 0.0]), 0.0, 0.002);
    }
}

/// Checks that a walker goes at least 95% as far over some boxes as it would on the flat.
fn keeps_its_speed<S: Scalar>(name: impl std::fmt::Debug, boxes: &[Corners], length: f64) {
    for case @ ((rate, figure), made) in each(each(RATES, Figure::UPRIGHT), Made::STILL) {
        let mut stage = Stage::<S>::empty(rate, (&name, case)).with_floor().with_boxes(made, boxes);
        for speed in [3.0, 10.0] {
            let (walker, mut asked) = (stage.add(figure, [-0.5, SKIN, 0.0]), 0.0);
            stage.advance(&[]);
            for _ in stage.steps(length / speed) {
                stage.pace(walker, [speed, 0.0]);
                asked += speed * stage.dt();
                assert!(stage.ground(walker).is_some());
            }
            let share = (stage.at(walker).x + 0.5) / asked;
            assert!((0.95..1.01).contains(&share), "{share} at {speed} m/s");
            stage.remove(walker).unwrap();
        }
    }
}

fn stairs_at_speed<S: Scalar>() {
    for (rise, tread) in [(0.25, 0.5), (0.18, 0.28)] {
        keeps_its_speed::<S>(rise, &stairs(rise, tread), 16.0 * tread);
    }
}

fn sills_take_no_speed<S: Scalar>() {
    for height in [0.02, 0.1, 0.3] {
        let sill = |x: f64| [[x, 0.0, -3.0], [x + 0.05, height, 3.0]];
        keeps_its_speed::<S>(height, &[0.0, 1.5, 3.0].map(sill), 4.0);
    }
}
