//! Things that roll and race: friction, ramps and bumps that exchange velocity.

use jostle::Flags;

use crate::stage::*;

in_both!(
    friction_stops_a_mover_in_the_distance_that_it_should,
    friction_holds_on_a_gentle_slope_and_not_on_a_steep_one,
    friction_takes_a_crate_along_with_the_one_under_it,
    a_launcher_leaves_a_ramp_with_its_speed_along_it,
    a_launcher_keeps_to_slopes_and_is_not_thrown_by_a_kerb,
    a_launcher_that_a_wall_holds_on_a_ramp_does_not_hop,
    a_bump_keeps_momentum_and_bounces,
);

fn with_friction<S: Scalar>(stage: &mut Stage<S>, mover: Handle, motion: Motion, friction: f64) {
    stage.change(mover, |settings| {
        (settings.motion, settings.friction) = (motion, S::from_f64(friction))
    });
}

fn friction_stops_a_mover_in_the_distance_that_it_should<S: Scalar>() {
    for case @ ((rate, figure), motion) in
        each(each(RATES, Figure::ALL), [Motion::Walk, Motion::Slide, Motion::Bounce])
    {
        let mut stage = Stage::<S>::empty(rate, case).with_floor();
        let mover = stage.add(figure, [0.0, SKIN, 0.0]);
        with_friction(&mut stage, mover, motion, 0.5);
        stage.play(0.1, &[]);
        stage.launch(mover, [3.0, 0.0, 4.0]);
        stage.play(1.5, &[]);
        // v² ÷ 2μg
        near3(
            stage.feet(figure, mover),
            DVec3::new(0.6, 0.0, 0.8) * 2.5 + DVec3::Y * SKIN,
            2.6 * stage.dt(),
        );
        assert_eq!((stage.velocity(mover), stage.ground(mover).is_some()), (DVec3::ZERO, true));
    }
}

fn friction_holds_on_a_gentle_slope_and_not_on_a_steep_one<S: Scalar>() {
    let slope = strip(&[[-60.0, -30.0], [10.0, 5.0]]);
    for case @ ((rate, figure), motion) in
        each(each(RATES, Figure::ALL), [Motion::Slide, Motion::Bounce])
    {
        let mut stage = Stage::<S>::empty(rate, case).with_level(&slope);
        let mover = stage.add(figure, [0.0, 0.25, 0.0]);
        with_friction(&mut stage, mover, motion, 0.7);
        stage.play(3.0, &[]);
        let held = stage.at(mover);
        for _ in stage.steps(2.0) {
            assert_eq!((stage.tick(), stage.at(mover)), (vec![], held));
        }
        with_friction(&mut stage, mover, motion, 0.25);
        stage.play(2.0, &[]);
        // g (sin - μ cos), for two seconds
        near(
            stage.velocity(mover).length(),
            2.0 * 10.0 * (1.0 - 0.25 * 2.0) / 5.0_f64.sqrt(),
            0.05,
        );
    }
}

fn friction_takes_a_crate_along_with_the_one_under_it<S: Scalar>() {
    for rate in RATES {
        let mut stage = Stage::<S>::empty(rate, ()).with_floor();
        let (cart, load) =
            (stage.add_box(2.0, [0.0, SKIN, 0.0]), stage.add_box(0.4, [0.0, 2.0 + SKIN, 0.0]));
        with_friction(&mut stage, load, Motion::Slide, 0.5);
        stage.play(0.2, &[]);
        stage.play(3.0, &[(cart, [2.0, 0.0])]);
        // It slips back by v² ÷ 2μg.
        near(stage.at(cart).x - stage.at(load).x, 0.4, 0.06);
        assert_eq!(stage.ground(load), Some(cart));
    }
}

fn launcher<S: Scalar>(stage: &mut Stage<S>, figure: Figure, feet: [f64; 3]) -> Handle {
    let mover = stage.add(figure, feet);
    stage.change(mover, |settings| settings.flags |= Flags::LAUNCH);
    stage.advance(&[]);
    mover
}

fn a_launcher_leaves_a_ramp_with_its_speed_along_it<S: Scalar>() {
    let mut ramp = strip(&[[-9.0, 0.0], [0.0, 0.0], [8.0, 2.0], [200.0, 2.0]]);
    ramp.add("rail", 0, &cuboid([[-9.0, 0.0, REACH], [200.0, 9.0, 1.0]]));
    for case @ (((rate, figure), speed), offset) in
        each(each(each(RATES, Figure::UPRIGHT), [12.0, 30.0]), 0..20)
    {
        let mut stage = Stage::<S>::empty(rate, case).with_level(&ramp);
        let (kart, mut highest, mut landings) = (
            launcher(&mut stage, figure, [-3.0 - 0.01 * f64::from(offset), SKIN, 0.0]),
            0.0_f64,
            0,
        );
        for _ in stage.steps(2.5) {
            // In every other case it scrapes along the rail.
            near(stage.pace(kart, [speed, f64::from(offset % 2)]).x, speed * stage.dt(), 0.002);
            assert!(stage.ground(kart).is_some() || stage.at(kart).x > 7.5);
            (highest, landings) =
                (highest.max(stage.at(kart).y - 2.0), landings + stage.count(EventKind::Landed));
        }
        // It rises at a quarter of its speed, and so by v² ÷ 2g, less half a step's rise for moving after
        // the fall. Its flight begins up to one step before the ramp's end.
        let (rise, stride) = (speed / 4.0, speed / 4.0 * stage.dt());
        near(highest, rise * rise / 20.0 - stride, 0.03 + stride / 2.0);
        assert_eq!((landings, stage.velocity(kart).y), (1, 0.0));
    }
}

fn a_launcher_keeps_to_slopes_and_is_not_thrown_by_a_kerb<S: Scalar>() {
    for case @ ((rate, figure), way) in each(each(RATES, Figure::UPRIGHT), [1.0, -1.0]) {
        let mut stage =
            Stage::<S>::empty(rate, case).with_level(&strip(&[[-60.0, -20.0], [60.0, 20.0]]));
        let kart = launcher(&mut stage, figure, [0.0, 0.2, 0.0]);
        stage.play(0.5, &[]);
        for _ in stage.steps(2.0) {
            stage.pace(kart, [20.0 * way, 1.0]);
            assert!(stage.ground(kart).is_some());
        }
    }
    for case @ ((rate, figure), offset) in each(each(RATES, Figure::UPRIGHT), 0..10) {
        let mut stage = Stage::<S>::empty(rate, case)
            .with_level(&floor_with(&[[[0.0, 0.0, -3.0], [40.0, 0.08, 3.0]]]));
        let kart = launcher(&mut stage, figure, [-2.0 - 0.037 * f64::from(offset), SKIN, 0.0]);
        for _ in stage.steps(0.5) {
            stage.pace(kart, [20.0, 0.0]);
            assert!(stage.at(kart).y < 0.1);
        }
        near(stage.at(kart).x, 8.0 - 0.037 * f64::from(offset), 0.02);
    }
}

fn a_launcher_that_a_wall_holds_on_a_ramp_does_not_hop<S: Scalar>() {
    for case @ (rate, figure) in each(RATES, Figure::UPRIGHT) {
        let mut stage = Stage::<S>::empty(rate, case).with_level(&strip(&[
            [-9.0, -3.0],
            [3.0, 1.0],
            [3.0, 9.0],
        ]));
        let kart = launcher(&mut stage, figure, [0.0, 0.2, 0.0]);
        stage.play(2.5, &[(kart, [9.0, 0.0])]);
        for _ in stage.steps(1.0) {
            near3(stage.pace(kart, [9.0, 0.0]), DVec3::ZERO, 0.001);
            assert!(stage.ground(kart).is_some());
        }
    }
}

fn a_bump_keeps_momentum_and_bounces<S: Scalar>() {
    for case @ ((rate, figure), motion) in
        each(each(RATES, Figure::ALL), [Motion::Walk, Motion::Slide])
    {
        for (exchanges, bounces) in
            [(true, [1.0, 1.0]), (true, [0.0, 0.0]), (true, [0.2, 0.6]), (false, [1.0, 1.0])]
        {
            let mut stage = Stage::<S>::empty(rate, (case, bounces)).with_floor();
            let pair = [0.0, 2.0].map(|x| stage.add(figure, [x, SKIN, 0.0]));
            for ((mover, mass), bounce) in pair.into_iter().zip([1.0, 3.0]).zip(bounces) {
                stage.change(mover, |settings| {
                    (settings.motion, settings.mass, settings.bounce) =
                        (motion, S::from_f64(mass), S::from_f64(bounce));
                    settings.flags.set(Flags::BUMP_VELOCITY, exchanges);
                });
            }
            stage.advance(&[]);
            stage.launch(pair[0], [8.0, 0.0, 0.0]);
            stage.play(0.5, &[]);
            // Together they go at 2 m/s, and they part at the mean bounce times 8.
            let bounce = (bounces[0] + bounces[1]) / 2.0;
            let expected =
                if exchanges { [2.0 - 6.0 * bounce, 2.0 + 2.0 * bounce] } else { [8.0, 0.0] };
            pair.into_iter()
                .zip(expected)
                .for_each(|(mover, x)| near3(stage.velocity(mover), [x, 0.0, 0.0], 0.02));
        }
    }
}
