//! A mover is never inside what is still, and one that is placed inside gets out.

use crate::stage::*;

in_both!(
    crushed_by_a_beam,
    a_heap_with_more_contacts_than_planes_stays_out_of_the_floor,
    a_mover_that_is_rammed_into_a_wall_stays_out_of_it_and_is_crushed,
    a_mover_placed_among_crossing_solids_takes_the_shortest_way_out,
    a_mover_gets_out_without_crossing_a_wall,
);

fn crushed_by_a_beam<S: Scalar>() {
    let figures = [Figure::Capsule, Figure::Cylinder, Figure::Crate];
    for case @ ((rate, figure), made) in each(each(RATES, figures), Made::STILL) {
        let top = figure.height();
        let beam = [[1.0, top - 0.3, -3.0], [2.0, top + 0.7, 3.0]];
        let mut stage = Stage::<S>::empty(rate, case).with_floor().with_boxes(made, &[beam]);
        let victim = stage.add(figure, [0.0, SKIN, 0.0]);
        let press =
            stage.platform([[-3.0, top + 0.1, -3.0], [3.0, top + 1.1, 3.0]], [0.0, -1.0, 0.0]);
        stage.play(0.5, &[]);
        stage.set_velocity(press, vec3([0.0; 3])).unwrap();
        for _ in stage.steps(1.0) {
            stage.pace(victim, [3.0, 0.0]);
            assert!(stage.state(victim).crushed && stage.feet(figure, victim).y >= 0.0);
        }
        near(stage.at(victim).x, 0.6, 0.02);
    }
}

fn a_mover_that_is_rammed_into_a_wall_stays_out_of_it_and_is_crushed<S: Scalar>() {
    let wall = [[1.0, 0.0, -9.0], [1.05, 9.0, 9.0]];
    for case @ ((rate, figure), made) in each(each(RATES, Figure::ALL), Made::STILL) {
        for speed in [0.5, 4.0, 20.0] {
            let stage = Stage::<S>::empty(rate, (case, speed));
            let mut stage = stage.with_floor().with_boxes(made, &[wall]);
            let victim = stage.add(figure, [0.0, SKIN, 0.0]);
            let ram = stage.platform([[-9.0, -1.0, -5.0], [-1.0, 5.0, 5.0]], [speed, 0.0, 0.0]);
            for _ in stage.steps(2.0 / speed) {
                stage.advance(&[]);
                let (x, front) = (stage.at(victim).x, stage.at(ram).x + 4.0);
                assert!(x <= 0.601 && (front < x - 0.399 || stage.state(victim).crushed));
            }
        }
    }
}

fn a_mover_placed_among_crossing_solids_takes_the_shortest_way_out<S: Scalar>() {
    let cross = [[[-0.1, 0.0, -5.0], [0.1, 5.0, 5.0]], [[-5.0, 0.0, -0.1], [5.0, 5.0, 0.1]]];
    for case @ ((rate, figure), made) in each(each(RATES, Figure::ALL), Made::STILL) {
        let mut stage = Stage::<S>::empty(rate, case).with_floor().with_boxes(made, &cross);
        let mover = stage.add(figure, [0.05, SKIN, -0.05]);
        stage.advance(&[]);
        near3(stage.feet(figure, mover), [0.1 + REACH, SKIN, -0.1 - REACH], 0.02);
        assert!(!stage.state(mover).stuck);
    }
}

fn a_mover_gets_out_without_crossing_a_wall<S: Scalar>() {
    // The shortest way out of the post is toward the wall, where there is no room.
    let boxes = [[[-0.3, 0.0, -0.3], [-0.1, 5.0, 0.3]], [[0.45, 0.0, -5.0], [0.46, 5.0, 5.0]]];
    for case @ (figure, made) in each(Figure::ALL, Made::STILL) {
        let mut stage = Stage::<S>::empty(60, case).with_floor().with_boxes(made, &boxes);
        let mover = stage.add(figure, [0.0, SKIN, 0.0]);
        stage.advance(&[]);
        let feet = stage.feet(figure, mover);
        assert!(!stage.state(mover).stuck && feet.x < 0.05 && feet.length() < 0.73);
    }
}

fn a_heap_with_more_contacts_than_planes_stays_out_of_the_floor<S: Scalar>() {
    for case @ (rate, figure) in each(RATES, Figure::UPRIGHT) {
        let (mut stage, mut dice) = (Stage::<S>::empty(rate, case).with_floor(), Dice(1));
        let mut place = || [dice.roll(-0.1, 0.1), 0.03, dice.roll(-0.1, 0.1)];
        let heap: Vec<_> = (0..32).map(|_| stage.add(figure, place())).collect();
        heap.iter().for_each(|&mover| stage.launch(mover, [0.0, -9.0, 0.0]));
        for _ in 0..10 {
            stage.advance(&[]);
            assert!(heap.iter().all(|&mover| stage.at(mover).y >= 0.0));
        }
    }
}
