//! What is a step, and what is not.

use jostle::Scalar;

use crate::stage::*;

in_both!(
    slow_step_up,
    tall_ledge_is_no_step,
    sloped_kerb,
    low_fence,
    a_step_is_as_climbable_from_a_ramp_as_from_a_floor,
    stairs_are_walked_up_and_down_without_leaving_the_ground,
    a_step_under_a_low_ceiling_is_a_wall,
);

fn assert_arrived(end: Seen, y: f64) {
    assert!(end.ground.is_some() && (3.5..=4.1).contains(&end.x), "{end:?}");
    assert_near!(end.y, y, 0.005);
}

fn slow_step_up<S: Scalar>() {
    let level = [floor(), block([2.0, 0.0, -2.0], [6.0, 0.3, 2.0])];
    for shape in shapes::<S>() {
        for (speed, steps) in [(0.3, 600), (3.0, 60)] {
            assert_arrived(
                Walker::with(&level, [1.0, 0.01, 0.0], |def| def.shape = shape)
                    .walk_to([speed, 0.0], steps),
                0.31,
            );
        }
    }
}

fn tall_ledge_is_no_step<S: Scalar>() {
    for (shape, radius) in shapes::<S>().into_iter().zip([0.4, 0.4, 0.2]) {
        for height in [0.33, 0.38, 0.7] {
            let level = [floor(), block([2.0, 0.0, -2.0], [12.0, height, 2.0])];
            let path = Walker::with(&level, [0.0, 0.01, 0.0], |def| def.shape = shape)
                .walk([4.0, 0.0], 120);
            if height < 0.35 {
                assert_near!(path[119].y, 0.34, 0.005, "{shape:?}");
            } else {
                assert_near!(path[119].x, 1.99 - radius, 0.01, "{shape:?}");
                assert!(path.iter().all(|seen| seen.y <= 0.02));
            }
        }
    }
}

fn sloped_kerb<S: Scalar>() {
    let level = [floor(), strip(&[[2.0, 0.0], [2.173, 0.3], [8.0, 0.3]], [-2.0, 2.0])];
    for shape in shapes::<S>() {
        for (speed, steps) in [(0.3, 600), (4.0, 45)] {
            assert_arrived(
                Walker::with(&level, [1.0, 0.01, 0.0], |def| def.shape = shape)
                    .walk_to([speed, 0.0], steps),
                0.31,
            );
        }
    }
}

fn low_fence<S: Scalar>() {
    for shape in [capsule::<S>(0.4, 1.8), cylinder(0.4, 1.8)] {
        let [low, high] = [0.2, 0.5].map(|height| {
            let level = [floor(), strip(&[[2.0, 0.0], [2.0, height]], [-2.0, 2.0])];
            Walker::with(&level, [1.0, 0.01, 0.0], |def| def.shape = shape).walk_to([3.0, 0.0], 60)
        });
        assert_arrived(low, 0.01);
        assert_near!(high.x, 1.59, 0.01);
    }
}

fn a_step_is_as_climbable_from_a_ramp_as_from_a_floor<S: Scalar>() {
    for shape in shapes::<S>() {
        for (rise, speed) in [(0.33, 0.5), (0.33, 4.0), (0.38, 4.0)] {
            let level = [
                floor(),
                strip(
                    &[[0.0, 0.0], [2.0, 1.0], [2.0, 1.0 + rise], [20.0, 1.0 + rise]],
                    [-2.0, 2.0],
                ),
            ];
            let end = Walker::with(&level, [-1.0, 0.01, 0.0], |def| def.shape = shape)
                .walk_to([speed, 0.0], 240 + (240.0 / speed) as usize);
            assert_eq!(end.x > 2.0, rise < 0.35, "{shape:?} at {speed} on {rise}: {end:?}");
        }
    }
}

fn stairs_are_walked_up_and_down_without_leaving_the_ground<S: Scalar>() {
    for (rise, tread) in [(0.18, 0.28), (0.34, 0.25), (0.3, 1.0)] {
        let stairs: Vec<_> = (0..6)
            .map(f64::from)
            .map(|i| block([2.0 + tread * i, 0.0, -2.0], [40.0, rise * (i + 1.0), 2.0]))
            .collect();
        for shape in shapes::<S>() {
            for (speed, steps) in [(1.0, 660), (5.0, 150)] {
                let mut walker =
                    Walker::with(&[floor(), stairs.concat()], [1.0, 0.01, 0.0], |def| {
                        def.shape = shape
                    });
                let (up, down) =
                    (walker.walk([speed, 0.0], steps), walker.walk([-speed, 0.0], steps));
                let context = format!("{shape:?} at {speed} on {rise} by {tread}");
                assert_near!(up[steps - 1].y, 6.0 * rise + 0.01, 0.002, "{context}");
                assert_near!(down[steps - 1].y, 0.01, 0.002, "{context}");
                assert_eq!(
                    up.iter().chain(&down).position(|seen| seen.ground.is_none()),
                    None,
                    "{context}"
                );
            }
        }
    }
}

fn a_step_under_a_low_ceiling_is_a_wall<S: Scalar>() {
    let level = [
        floor(),
        block([2.0, 0.0, -2.0], [6.0, 0.3, 2.0]),
        block([-5.0, 1.9, -2.0], [6.0, 2.0, 2.0]),
    ];
    for shape in shapes::<S>() {
        let mut walker = Walker::with(&level, [0.0, 0.01, 0.0], |def| def.shape = shape);
        assert!(walker.walk([3.0, 0.0], 90).iter().all(|seen| seen.x < 1.8 && seen.y < 0.0901));
        assert_near!(walker.walk_to([-3.0, 0.0], 30).y, 0.01, 0.002);
    }
}
