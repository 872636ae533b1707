//! Movers in creases, corners and gaps that they only just fit: they come to rest, and truly say on what.

use crate::stage::*;

in_both!(
    a_walker_that_is_held_in_a_trough_does_not_creep,
    a_sloping_ceiling_stops_a_jump_and_does_not_turn_it,
    a_ball_that_rattles_in_a_slot_is_not_grounded_on_nothing,
    a_mover_among_more_planes_than_fit_is_still_crushed,
);

/// Two sheets that meet along the Z axis, turned about Y. Each rises by `rise` for each metre to the side.
fn trough(rise: f64, heading: f64) -> Scene {
    let mut scene = strip(&[[-9.0 / rise, 9.0], [0.0, 0.0], [9.0 / rise, 9.0]]);
    for vertex in &mut scene.vertices {
        *vertex = (DQuat::from_rotation_y(heading) * DVec3::from(*vertex)).into();
    }
    scene
}

fn a_walker_that_is_held_in_a_trough_does_not_creep<S: Scalar>() {
    for case @ ((rate, figure), rise) in each(each(RATES, Figure::UPRIGHT), [1.5, 4.0, 11.0]) {
        let mut stage = Stage::<S>::empty(rate, case).with_level(&trough(rise, 0.7));
        let walker = stage.add(figure, [0.01, 6.0, 0.0]);
        stage.play(2.0, &[]);
        let held = stage.at(walker);
        for _ in stage.steps(5.0) {
            stage.advance(&[]);
            assert_eq!((stage.at(walker), stage.ground(walker).is_some()), (held, true));
        }
    }
}

fn a_sloping_ceiling_stops_a_jump_and_does_not_turn_it<S: Scalar>() {
    for case @ (rate, figure) in each(RATES, Figure::UPRIGHT) {
        let roof = strip(&[[-5.0, 1.0], [5.0, 4.0]]);
        let mut stage = Stage::<S>::empty(rate, case).with_floor().with_level(&roof);
        let jumper = stage.add(figure, [0.0, SKIN, 0.0]);
        stage.advance(&[]);
        stage.launch(jumper, [0.0, 12.0, 0.0]);
        let mut has_met = false;
        for _ in stage.steps(1.5) {
            stage.pace(jumper, [0.0; 2]);
            has_met |= stage.state(jumper).ceiling.is_some();
        }
        assert!(has_met);
        near3(stage.at(jumper), [0.0, SKIN, 0.0], 0.001);
    }
}

fn a_ball_that_rattles_in_a_slot_is_not_grounded_on_nothing<S: Scalar>() {
    let walls = [-1.0, 1.0].map(|side| {
        let middle = side * (REACH + 0.5);
        [[middle - 0.5, -9.0, -9.0], [middle + 0.5, 9.0, 9.0]]
    });
    for rate in RATES {
        let mut stage = Stage::<S>::empty(rate, ()).with_boxes(Made::Instances, &walls);
        let (floor, ball) = (stage.solid(FLOOR), stage.add(Figure::Sphere, [0.0, SKIN, 0.0]));
        stage.change(ball, |it| (it.motion, it.bounce) = (Motion::Bounce, S::from_f64(1.0)));
        stage.advance(&[]);
        assert_eq!(stage.ground(ball), Some(floor));
        stage.set_enabled(floor, false).unwrap();
        stage.launch(ball, [5.0, 0.0, 0.0]);
        stage.advance(&[]);
        assert!(stage.state(ball).limited && stage.ground(ball).is_none());
    }
}

fn a_mover_among_more_planes_than_fit_is_still_crushed<S: Scalar>() {
    // Twenty-four thin posts stand just clear of its skin.
    let post = |i: u32| {
        let at = DQuat::from_rotation_y(f64::from(15 * i).to_radians()) * DVec3::X;
        [at * 0.412, (at * 0.412).with_y(0.6), at * 0.5].map(<[f64; 3]>::from)
    };
    let mut scene = floor_with(&[]);
    scene.add("posts", 0, &(0..24).map(post).collect::<Vec<_>>());
    for case @ ((rate, figure), speed) in each(each(RATES, Figure::UPRIGHT), [0.0, 3.0]) {
        let mut stage = Stage::<S>::empty(rate, case).with_level(&scene);
        let (mover, top) = (stage.add(figure, [0.0, SKIN, 0.0]), figure.height() + SKIN);
        stage.platform([[-2.0, top + 0.02, -2.0], [2.0, top + 1.0, 2.0]], [0.0, -0.2, 0.0]);
        for step in stage.steps(0.8) {
            stage.pace(mover, [speed, 0.0]);
            let depth = 0.2 * f64::from(step + 1) * stage.dt() - 0.02;
            assert!(depth < SKIN || stage.state(mover).crushed, "{depth}");
        }
    }
}
