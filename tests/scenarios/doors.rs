//! Instances that move.

use crate::stage::*;

in_both!(
    a_solid_instance_carries_and_pushes_as_a_platform_does,
    one_that_stops_on_a_mover_is_a_platform_until_that_is_clear,
    a_trigger_touches_whoever_it_passes_over,
    queries_and_resting_movers_follow_an_instance,
    moves_are_in_snapshots,
);

fn a_solid_instance_carries_and_pushes_as_a_platform_does<S: Scalar>() {
    for case @ (rate, seed) in each(RATES, 0..6) {
        let run = |is_instance: bool| {
            let (mut stage, mut dice) = (Stage::<S>::empty(rate, case).with_floor(), Dice(seed));
            let corners = [[-2.0, 0.1, -2.0], [2.0, 1.0, 2.0]];
            let places = [
                [1.0, 1.0 + SKIN, 0.0],
                [-1.0, 1.0 + SKIN, 1.0],
                [3.0, SKIN, 0.0],
                [-3.0, SKIN, 0.0],
            ];
            let movers: Vec<_> =
                Figure::ALL.into_iter().zip(places).map(|(it, at)| stage.add(it, at)).collect();
            let deck =
                if is_instance { stage.solid(corners) } else { stage.platform(corners, [0.0; 3]) };
            let (mut place, mut turn, mut all) = (DVec3::Y * 0.55, DQuat::IDENTITY, Vec::new());
            for _ in 0..4 {
                let (velocity, spin) =
                    (dice.direction() * DVec3::new(6.0, 0.3, 6.0), dice.roll(-2.0, 2.0));
                for _ in stage.steps(0.5) {
                    (place, turn) = (
                        place + velocity * stage.dt(),
                        DQuat::from_rotation_y(spin * stage.dt()) * turn,
                    );
                    stage.send(deck, place, turn);
                    stage.advance(&[]);
                    near3(plain(stage.position(deck).unwrap()), place, 1e-4);
                    let told = |state: MoverState<S>| {
                        (state.position, state.velocity, state.ground_velocity, state.crushed)
                    };
                    all.extend(movers.iter().map(|&mover| told(stage.state(mover))));
                }
            }
            assert!(stage.at(movers[0]).distance(places[0].into()) > 0.5);
            all
        };
        assert!(run(true) == run(false), "{case:?}");
    }
}

fn one_that_stops_on_a_mover_is_a_platform_until_that_is_clear<S: Scalar>() {
    for case @ (rate, figure) in each(RATES, Figure::ALL) {
        let mut stage = Stage::<S>::empty(rate, case).with_floor();
        let (mover, top) = (stage.add(figure, [0.0, SKIN, 0.0]), figure.height() + 2.0 * SKIN);
        let press = stage.solid([[-3.0, top, -3.0], [3.0, top + 1.0, 3.0]]);
        for step in stage.steps(0.3) {
            stage.send(
                press,
                DVec3::Y * (top + 0.5 - f64::from(step + 1) * stage.dt()),
                DQuat::IDENTITY,
            );
            stage.advance(&[]);
        }
        for _ in stage.steps(1.0) {
            let crushed = stage.tick().into_iter().filter(|event| event.kind == EventKind::Crushed);
            assert_eq!(crushed.map(|event| event.other).collect::<Vec<_>>(), [press]);
            assert!(stage.feet(figure, mover).y > 0.0 && !stage.state(mover).stuck);
        }
        // Once that mover has left, the next one that is put there is only inside a still instance.
        stage.teleport(mover, vec3([9.0, 1.0, 0.0])).unwrap();
        stage.advance(&[]);
        let next = stage.add(figure, [0.0, SKIN, 0.0]);
        stage.advance(&[]);
        assert!(!stage.state(next).crushed);
    }
}

fn a_trigger_touches_whoever_it_passes_over<S: Scalar>() {
    use EventKind::{Touch, Untouch};
    for figure in Figure::ALL {
        let mut stage = Stage::<S>::empty(60, figure).with_floor();
        let mover = stage.add(figure, [0.0, SKIN, 0.0]);
        let blade = stage.trigger([[-5.1, 0.0, -3.0], [-4.9, 1.0, 3.0]]);
        stage.play(0.2, &[]);
        let (start, quarter) = (stage.at(mover), DQuat::from_rotation_y(1.57));
        let mut send = |place: [f64; 3], turn| {
            stage.send(blade, place.into(), turn);
            touches(&stage.tick()).into_iter().map(|(kind, ..)| kind).collect::<Vec<_>>()
        };
        assert_eq!(send([5.0, 0.5, 0.0], DQuat::IDENTITY), [Touch, Untouch]);
        assert_eq!(send([0.0, 0.5, 0.0], DQuat::IDENTITY), [Touch]);
        assert_eq!(send([0.1, 0.5, 0.0], DQuat::IDENTITY), []);
        assert_eq!(send([1.5, 0.5, 1.5], DQuat::IDENTITY), [Untouch]);
        assert_eq!(send([1.5, 0.5, 1.5], quarter), [Touch, Untouch], "it swings through");
        assert_eq!(stage.at(mover), start);
    }
}

fn queries_and_resting_movers_follow_an_instance<S: Scalar>() {
    let mut stage = Stage::<S>::empty(60, ()).with_floor();
    let door = stage.solid([[4.0, 0.0, -1.0], [6.0, 1.0, 1.0]]);
    let mover = stage.add(Figure::Capsule, [0.0, SKIN, 0.0]);
    stage.play(0.5, &[]);
    let top = |stage: &Stage<S>, x| {
        stage.ray(&ray([x, 3.0, 0.9], [0.0, -1.0, 0.0], 9.0), &Filter::ALL).unwrap().unwrap().handle
    };
    stage.move_instance(door, vec3([-2.0, 0.5, 0.0]), None).unwrap();
    assert_eq!(top(&stage, 5.0), door, "it goes in the step");
    stage.advance(&[]);
    assert!(top(&stage, -2.0) == door && top(&stage, 5.0) != door);
    near(stage.at(mover).x, -3.0 - REACH, 0.002);

    // One that is off pushes nobody, and can't be switched on over anybody.
    stage.set_enabled(door, false).unwrap();
    stage.move_instance(door, vec3([-3.5, 0.5, 0.0]), None).unwrap();
    stage.play(0.1, &[]);
    near(stage.at(mover).x, -3.0 - REACH, 0.002);
    assert_eq!(stage.set_enabled(door, true), Err(Error::Blocked));
    assert_eq!(stage.move_instance(door, vec3([3000.0, 0.0, 0.0]), None), Err(Error::OutOfRange));
    assert_eq!(stage.move_instance(mover, Vec3::default(), None), Err(Error::StaleHandle));
}

fn moves_are_in_snapshots<S: Scalar>() {
    let mut stage = Stage::<S>::empty(60, ());
    stage.solid(FLOOR);
    let doors = [0.0, 3.0].map(|x| stage.solid([[x - 1.0, 2.0, -1.0], [x + 1.0, 3.0, 1.0]]));
    let movers =
        [[0.0, SKIN, 0.0], [3.0, 3.0 + SKIN, 0.0]].map(|at| stage.add(Figure::Capsule, at));
    stage.set_up(movers[1], vec3([0.1, 1.0, 0.0])).unwrap();
    for step in 1..40 {
        let time = f64::from(step.min(30)) * DT;
        for (door, x) in doors.into_iter().zip([0.0, 3.0]).filter(|_| step <= 30) {
            stage.send(door, DVec3::new(x, 2.5 - time, 0.0), DQuat::from_rotation_y(time));
        }
        let mut fresh = Stage::<S>::empty(60, step);
        fresh.restore(&stage.snapshot(), &[], &[]).unwrap();
        assert_eq!(
            movers.map(|it| (fresh.state(it), fresh.tread(it))),
            movers.map(|it| (stage.state(it), stage.tread(it)))
        );
        assert_eq!((fresh.tick(), fresh.snapshot()), (stage.tick(), stage.snapshot()));
    }
    assert!(stage.state(movers[0]).crushed && stage.ground(movers[1]) == Some(doors[1]));
}
