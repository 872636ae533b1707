//! Motion is carried: by platforms, through those that ride them, and through the air.

use crate::stage::*;

in_both!(
    jump_on_a_deck,
    rider_on_a_crate,
    a_stack_rides_a_turning_deck,
    off_a_steep_slope,
    setting_the_velocity_or_the_place_ends_carried_velocity,
    a_carried_path_touches_triggers_and_movers,
    carried_velocity_is_clipped_by_walls_and_ends_on_landing,
    a_rider_that_is_whisked_away_can_be_saved,
);

const DECK: Corners = [[-5.0, -1.0, -5.0], [5.0, 0.0, 5.0]];

fn jump_on_a_deck<S: Scalar>() {
    for case @ ((rate, figure), feeds_back) in each(each(RATES, Figure::ALL), [false, true]) {
        let mut stage = Stage::<S>::empty(rate, case);
        let deck = stage.platform(DECK, [4.0, 0.0, 0.0]);
        let rider = stage.add(figure, [0.0, SKIN, 0.0]);
        stage.play(0.2, &[]);
        let place = stage.at(rider) - stage.at(deck);
        stage.launch(rider, [0.0, 5.0, 0.0]);
        for _ in stage.steps(1.3) {
            let own = if feeds_back { stage.velocity(rider).x } else { 0.0 };
            stage.pace(rider, [own, 0.0]);
        }
        near3(stage.at(rider) - stage.at(deck), place, 0.1);
        assert_eq!(stage.ground(rider), Some(deck));
    }
}

fn rider_on_a_crate<S: Scalar>() {
    let velocities = [[2.0, 0.0, 0.0], [0.0, 3.0, 0.0], [1.0, -3.0, 1.0]];
    for case @ ((rate, figure), velocity) in each(each(RATES, Figure::ALL), velocities) {
        let mut stage = Stage::<S>::empty(rate, case);
        let rider = stage.add(figure, [0.0, 2.03, 0.0]);
        let [upper, lower] = [1.02, SKIN].map(|y| stage.add_box(1.0, [0.0, y, 0.0]));
        let deck = stage.platform(DECK, [0.0; 3]);
        stage.play(0.5, &[]);
        stage.set_velocity(deck, vec3(velocity)).unwrap();
        for _ in stage.steps(3.0) {
            stage.pace(rider, [0.0; 2]);
            let grounds = [rider, upper, lower].map(|mover| stage.ground(mover));
            assert_eq!(grounds, [upper, lower, deck].map(Some));
        }
        near3(stage.feet(figure, rider) - stage.at(deck), [0.0, 2.51, 0.0], 0.02);
    }
}

fn off_a_steep_slope<S: Scalar>() {
    let width = 10.0 / 55_f64.to_radians().tan();
    for case @ (rate, figure) in each(RATES, Figure::ALL) {
        let mut stage =
            Stage::<S>::empty(rate, case).with_level(&strip(&[[-width, 10.0], [0.0; 2]]));
        let mover = stage.add(figure, [0.7 - width, 9.7, 0.0]);
        let mut speed_at = |height: f64| {
            let mut moves =
                stage.steps(5.0).map(|_| (stage.pace(mover, [0.0; 2]), stage.at(mover)));
            moves.find(|(_, at)| at.y < height).unwrap().0.x / stage.dt()
        };
        let (leaving, later) = (speed_at(0.3), speed_at(-8.0));
        // With no friction, 9 m of descent gives √(2 × 10 × 9) cos 55° = 7.7 m/s to the side.
        near(leaving, 7.7, 0.7);
        near(later / leaving, 1.0, 0.1);
    }
}

fn a_carried_path_touches_triggers_and_movers<S: Scalar>() {
    for case @ (rate, figure) in each(RATES, Figure::ALL) {
        let mut stage = Stage::<S>::empty(rate, case);
        let (deck, rider) = (stage.platform(DECK, [0.0; 3]), stage.add(figure, [0.0, SKIN, 0.0]));
        stage.trigger([[2.0, 0.0, -1.0], [2.1, 2.0, 1.0]]);
        let ghost = stage.ball(0.1, [4.0, 0.5, 0.0], [0.0; 3]);
        stage.change(ghost, |settings| settings.flags = jostle::Flags::COLLIDE_ACTORS);
        stage.advance(&[]);
        stage.move_platform(deck, vec3([6.0, -0.5, 0.0])).unwrap();
        near(stage.pace(rider, [0.0; 2]).x, 6.0, 0.001);
        assert_eq!([EventKind::Touch, EventKind::Untouch].map(|kind| stage.count(kind)), [2, 2]);
    }
}

fn carried_velocity_is_clipped_by_walls_and_ends_on_landing<S: Scalar>() {
    let level = floor_with(&[[[1.0, 0.0, -9.0], [2.0, 9.0, 9.0]]]);
    for case @ (rate, figure) in each(RATES, Figure::UPRIGHT) {
        let mut stage = Stage::<S>::empty(rate, case).with_level(&level);
        let mover = stage.add(figure, [0.0, 3.0, 0.0]);
        stage.set_carried_velocity(mover, vec3([3.0, 0.0, 2.0])).unwrap();
        stage.play(0.5, &[(mover, [0.0; 2])]);
        near3(plain(stage.state(mover).carried_velocity), [0.0, 0.0, 2.0], 0.01);
        near3(stage.velocity(mover), [0.0, -5.0, 0.0], 0.01);
        stage.play(0.5, &[(mover, [0.0; 2])]);
        near3(stage.pace(mover, [0.0; 2]), [0.0; 3], 1e-4);
    }
}

fn a_stack_rides_a_turning_deck<S: Scalar>() {
    for case @ (rate, figure) in each(RATES, Figure::ALL) {
        let mut stage = Stage::<S>::empty(rate, case);
        let deck = stage.platform(DECK, [0.0; 3]);
        let (lower, rider) =
            (stage.add_box(1.0, [3.0, SKIN, 0.0]), stage.add(figure, [3.0, 1.02, 0.0]));
        stage.play(0.5, &[]);
        for step in stage.steps(2.0) {
            let turn = DQuat::from_rotation_y(f64::from(step + 1) * stage.dt());
            stage.set_rotation(deck, quat(turn)).unwrap();
            stage.pace(rider, [0.0; 2]);
            near3(stage.feet(figure, rider), turn * DVec3::new(3.0, 1.0 + SKIN, 0.0), 0.02);
            assert_eq!(stage.ground(rider), Some(lower));
        }
    }
}

fn setting_the_velocity_or_the_place_ends_carried_velocity<S: Scalar>() {
    let mut stage = Stage::<S>::empty(60, ());
    let (mover, zero) = (stage.character([0.0; 3]), vec3([0.0; 3]));
    for call in [World::set_velocity, World::teleport] {
        stage.set_carried_velocity(mover, vec3([3.0, 0.0, 2.0])).unwrap();
        call(&mut stage, mover, zero).unwrap();
        assert_eq!(stage.state(mover).carried_velocity, zero);
    }
}

fn a_rider_that_is_whisked_away_can_be_saved<S: Scalar>() {
    for rate in 20..145 {
        let mut stage = Stage::<S>::empty(rate, ());
        let deck = stage.platform([[-2.0, -1.0, -2.0], [2.0, 0.0, 2.0]], [0.0; 3]);
        let rider = stage.add(Figure::Capsule, [0.0, SKIN, 0.0]);
        stage.advance(&[]);
        // That is faster than the greatest speed.
        stage.move_platform(deck, vec3([2100.0 / f64::from(rate), -0.5, 0.0])).unwrap();
        stage.advance(&[]);
        let speed = stage.state(rider).ground_velocity.x.to_f64();
        assert!((1999.0..=2000.0).contains(&speed), "{speed}");
        let saved = stage.snapshot();
        stage.restore(&saved, &[], &[]).unwrap();
    }
}
