//! Blocking blocks, and crowds still flow.

use crate::stage::*;

in_both!(
    pinned,
    a_queue_at_a_wall_keeps_its_length,
    a_crowd_pressed_into_a_corner_keeps_apart,
    overtaking,
    movers_that_meet_off_centre_slide_past,
    a_free_mover_yields_by_mass,
    a_row_is_pushed_along,
    a_crowd_gets_through_a_door,
    stack_of_crates,
    any_mover_rests_on_any_other,
    movers_placed_in_each_other_are_parted,
);

const WALL: Corners = [[3.41, 0.0, -9.0], [4.0, 4.0, 9.0]];
/// The most that two movers may be in each other.
const OVERLAP: f64 = 0.02;

fn pinned<S: Scalar>() {
    let figures: Vec<_> =
        each(Figure::ALL, [Some(Figure::Capsule), Some(Figure::Cylinder), None]).collect();
    for case @ (rate, (figure, pinned)) in each([60, 30, 20, 144], figures) {
        let mut stage = Stage::<S>::empty(rate, case).with_level(&floor_with(&[WALL]));
        let (_, near_side) = match pinned {
            Some(pinned) => (stage.add(pinned, [3.0, SKIN, 0.0]), 2.6),
            None => (stage.add_box(1.0, [2.9, SKIN, 0.0]), 2.4),
        };
        for speed in [2.0, 4.0, 8.0, 10.0] {
            let pusher = stage.add(figure, [0.0, SKIN, 0.0]);
            stage.play(2.0, &[(pusher, [speed, 0.0])]);
            let stopped = stage.feet(figure, pusher);
            near3(stopped, [near_side - 0.4, SKIN, 0.0], OVERLAP);
            stage.play(0.5, &[(pusher, [0.0; 2])]);
            near3(stage.feet(figure, pusher), stopped, 0.003);
            stage.remove(pusher).unwrap();
        }
    }
}

fn a_queue_at_a_wall_keeps_its_length<S: Scalar>() {
    let sides = [-1.42, 0.42].map(|z| [[-20.0, 0.0, z], [4.0, 4.0, z + 1.0]]);
    for case @ (rate, figure) in each(RATES, Figure::ALL) {
        let level = floor_with(&[WALL, sides[0], sides[1]]);
        let mut stage = Stage::<S>::empty(rate, case).with_level(&level);
        let places = [3.0, 0.0, 4.0, 1.0, 5.0, 2.0];
        let walks = places.map(|place| (stage.add(figure, [-place, SKIN, 0.0]), [5.0, 0.0]));
        stage.play(3.0, &walks);
        for (place, (mover, _)) in places.into_iter().zip(walks) {
            near(stage.at(mover).x, 3.0 - 0.8 * place, OVERLAP);
        }
    }
}

fn a_crowd_pressed_into_a_corner_keeps_apart<S: Scalar>() {
    let level = floor_with(&[WALL, [[-9.0, 0.0, 3.41], [9.0, 4.0, 4.0]]]);
    for case @ (rate, figure) in each(RATES, Figure::UPRIGHT) {
        let mut stage = Stage::<S>::empty(rate, case).with_level(&level);
        let mut walks = Vec::new();
        for (x, z) in each(0..4, 0..4) {
            let mover = stage.add(figure, [f64::from(-x), SKIN, f64::from(-z) * 1.1]);
            stage.change(mover, |it| it.mass = S::from_f64(10_f64.powi((x + z) % 3)));
            walks.push((mover, [9.0, 7.0]));
        }
        for _ in stage.steps(3.0) {
            stage.advance(&walks);
            for (&(a, _), &(b, _)) in each(&walks, &walks).filter(|(a, b)| a.0 < b.0) {
                assert!(stage.at(a).distance(stage.at(b)) >= 0.8 - OVERLAP);
            }
        }
    }
}

fn overtaking<S: Scalar>() {
    for case @ ((rate, figure), places) in
        each(each([30, 20, 60, 144], Figure::ALL), [[0.0, 1.0], [1.0, 0.0]])
    {
        let mut stage = Stage::<S>::empty(rate, case).with_floor();
        let mut pair = places.map(|x| stage.add(figure, [x, SKIN, 0.0]));
        pair.rotate_left(places[0] as usize);
        let [rear, front] = pair;
        for _ in stage.steps(4.0) {
            let before = pair.map(|mover| stage.at(mover).x);
            stage.advance(&[(front, [7.0, 0.0]), (rear, [7.3, 0.0])]);
            assert!(stage.at(front).x - stage.at(rear).x >= 0.8 - OVERLAP);
            for (mover, before) in pair.into_iter().zip(before) {
                assert!(stage.at(mover).x - before >= 7.0 * stage.dt() - 1e-4);
            }
        }
    }
}

fn movers_that_meet_off_centre_slide_past<S: Scalar>() {
    for case @ ((rate, figure), side) in each(each(RATES, Figure::UPRIGHT), [0.05, 0.3, 0.7]) {
        let mut stage = Stage::<S>::empty(rate, case).with_floor();
        let [a, b] = [[-2.0, SKIN, 0.0], [2.0, SKIN, side]].map(|at| stage.add(figure, at));
        stage.play(1.5, &[(a, [4.0, 0.0]), (b, [-4.0, 0.0])]);
        assert!(stage.at(a).x > 2.0 && stage.at(b).x < -2.0);
    }
}

fn a_free_mover_yields_by_mass<S: Scalar>() {
    for case @ ((rate, figure), mass) in each(each(RATES, Figure::ALL), [0.25, 1.0, 9.0]) {
        let mut stage = Stage::<S>::empty(rate, case).with_floor();
        let (pusher, pushed) =
            (stage.character([0.0, SKIN, 0.0]), stage.add(figure, [0.8, SKIN, 0.0]));
        stage.change(pushed, |settings| settings.mass = S::from_f64(mass));
        stage.play(1.0, &[(pusher, [4.0, 0.0]), (pushed, [0.0; 2])]);
        near(stage.at(pushed).x - 0.8, 4.0 / (1.0 + mass), 0.05);
    }
}

fn stack_of_crates<S: Scalar>() {
    for case @ ((rate, count), is_top_first) in each(each(RATES, 2..=5), [false, true]) {
        let mut stage = Stage::<S>::empty(rate, case).with_floor();
        let height = |i| f64::from(if is_top_first { count - 1 - i } else { i });
        let mut crates: Vec<_> =
            (0..count).map(|i| stage.add_box(1.0, [0.0, SKIN + 1.01 * height(i), 0.0])).collect();
        if is_top_first {
            crates.reverse();
        }
        stage.play(10.0, &[]);
        near3(stage.at(crates[0]), [0.0, 0.5 + SKIN, 0.0], 0.002);
        for &[lower, upper] in crates.array_windows() {
            near3(stage.at(upper) - stage.at(lower), DVec3::Y, OVERLAP);
            assert_eq!(stage.ground(upper), Some(lower));
        }
    }
}

fn any_mover_rests_on_any_other<S: Scalar>() {
    let motions = [Motion::Walk, Motion::Slide, Motion::Stop, Motion::Bounce];
    for case @ ((rate, motion), (below, above)) in
        each(each(RATES, motions), each(Figure::ALL, Figure::ALL).collect::<Vec<_>>())
    {
        let mut stage = Stage::<S>::empty(rate, case).with_floor();
        let upper = stage.add(above, [0.0, below.height() + 0.5, 0.0]);
        let lower = stage.add(below, [0.0, SKIN, 0.0]);
        stage.change(upper, |settings| settings.motion = motion);
        stage.play(2.0, &[]);
        for _ in 0..10 {
            stage.advance(&[]);
            near3(stage.feet(above, upper), [0.0, SKIN + below.height(), 0.0], OVERLAP);
            assert_eq!(stage.ground(upper), Some(lower));
        }
    }
}

fn movers_placed_in_each_other_are_parted<S: Scalar>() {
    for case @ ((rate, figure), apart) in each(each(RATES, Figure::ALL), [0.0, 0.3]) {
        let mut stage = Stage::<S>::empty(rate, case).with_level(&floor_with(&[WALL]));
        let [a, b] = [3.0, 3.0 - apart].map(|x| stage.add(figure, [x, SKIN, 0.0]));
        stage.play(1.0, &[]);
        let offset = stage.at(a) - stage.at(b);
        let apart =
            if figure == Figure::Crate { offset.abs().max_element() } else { offset.length() };
        near(apart, 0.8, OVERLAP);
    }
}

fn a_row_is_pushed_along<S: Scalar>() {
    for case @ ((rate, figure), count) in each(each(RATES, Figure::ALL), [2, 4]) {
        let mut stage = Stage::<S>::empty(rate, case).with_floor();
        let pusher = stage.character([0.0, SKIN, 0.0]);
        for place in 1..=count {
            stage.add(figure, [0.8 * f64::from(place), SKIN, 0.0]);
        }
        stage.play(1.0, &[(pusher, [4.0, 0.0])]);
        // They all weigh the same, and so share the pusher's speed.
        let shared = 4.0 / f64::from(count + 1);
        near(stage.at(pusher).x, shared, 0.25 * shared);
    }
}

fn a_crowd_gets_through_a_door<S: Scalar>() {
    for case @ ((rate, figure), half) in each(each(RATES, Figure::UPRIGHT), [0.6, 0.8, 1.0]) {
        let level =
            floor_with(&[-20.0 - half, half].map(|z| [[0.0, 0.0, z], [0.3, 4.0, z + 20.0]]));
        let mut stage = Stage::<S>::empty(rate, case).with_level(&level);
        let place = |(x, z): (i32, i32)| [f64::from(-2 - x), SKIN, f64::from(z) - 2.07];
        let crowd: Vec<_> = each(0..4, 0..5).map(|it| stage.add(figure, place(it))).collect();
        for _ in stage.steps(10.0) {
            let toward = |&mover: &Handle| {
                let at = stage.at(mover).with_y(0.0);
                let way = if at.x > 0.0 { DVec3::X } else { (DVec3::X * 0.5 - at).normalize() };
                (mover, [4.0 * way.x, 4.0 * way.z])
            };
            let walks: Vec<_> = crowd.iter().map(toward).collect();
            stage.advance(&walks);
        }
        assert!(crowd.iter().all(|&mover| stage.at(mover).x > 1.0));
    }
}
