//! Slopes, and keeping to the ground.

use jostle::{Flags, Scalar};

use crate::stage::*;

in_both!(
    bent_steep_slope,
    shallow_bend,
    idle_on_slope,
    downhill_snap,
    a_suspended_snap_lets_it_sail_off_a_crest,
    the_slope_limit_parts_ramps_from_walls,
    it_slides_down_what_is_too_steep_and_can_jump_out_of_a_trough,
);

fn bent_steep_slope<S: Scalar>() {
    let top = 0.25 + 2.95 * 50_f64.to_radians().tan();
    let level = [floor(), strip(&[[2.0, 0.0], [2.05, 0.25], [5.0, top]], [-5.0, 10.0])];
    for shape in shapes::<S>() {
        let path =
            Walker::with(&level, [0.0, 0.01, 0.0], |def| def.shape = shape).walk([4.0, 1.0], 180);
        for seen in &path {
            assert!(seen.ground.is_some());
            assert_near!(seen.y, 0.01, 0.005, "{shape:?}");
        }
        assert_near!(path[179].z, 3.0, 0.03);
    }
}

fn shallow_bend<S: Scalar>() {
    let level =
        [strip(&[[-5.0, 0.0], [2.0, 0.0], [22.0, 20.0 * 1_f64.to_radians().tan()]], [-2.0, 2.0])];
    for speed in [5.0, 12.0] {
        for seen in Walker::<S>::new(&level, [0.0, 0.01, 0.0]).walk([speed, 0.0], 60) {
            assert!(
                seen.ground.is_some() && (seen.x > 1.99 || (seen.y - 0.01).abs() <= 0.002),
                "{seen:?}"
            );
        }
    }
}

fn ramp(degrees: f64) -> Triangles {
    strip(&[[0.0, 0.0], [10.0, 10.0 * degrees.to_radians().tan()]], [-2.0, 2.0])
}

fn idle_on_slope<S: Scalar>() {
    let path = Walker::<S>::new(&[ramp(30.0)], [5.0, 3.5, 0.0]).coast(660);
    assert!(path[659].ground.is_some());
    assert_near!(path[659].x, 5.0, 0.01);
    assert_near!(path[659].y, 2.96, 0.01);
    assert!(
        path[59..].windows(2).map(|two| distance(two[0].at(), two[1].at())).sum::<f64>() < 0.001
    );
}

fn downhill<S: Scalar>(flags: Flags) -> Vec<Seen> {
    let level = [strip(&[[-5.0, 3.0], [0.0, 3.0], [4.0, 0.0], [20.0, 0.0]], [-2.0, 2.0])];
    let mut walker = Walker::<S>::with(&level, [-2.0, 3.01, 0.0], |def| {
        def.settings.gravity = S::from_f64(0.0);
        def.settings.flags |= flags;
    });
    walker.walk([6.0, 0.0], 120)
}

fn downhill_snap<S: Scalar>() {
    let path = downhill::<S>(Flags::empty());
    for seen in &path {
        assert!(seen.ground.is_some(), "{seen:?}");
        assert!(
            !(1.0..=3.0).contains(&seen.x) || (seen.y - (3.1125 - 0.75 * seen.x)).abs() <= 0.01,
            "{seen:?}"
        );
    }
    assert_near!(path[119].y, 0.01, 0.005);
    assert!(path[119].x > 8.5);
}

fn a_suspended_snap_lets_it_sail_off_a_crest<S: Scalar>() {
    let end = downhill::<S>(Flags::NO_SNAP)[119];
    assert!(end.ground.is_none());
    assert_near!(end.y, 3.01, 0.002);
}

fn the_slope_limit_parts_ramps_from_walls<S: Scalar>() {
    for (limit, degrees) in
        [(45.0, 45.0), (45.0, 46.0), (20.0, 19.0), (20.0, 21.0), (70.0, 69.0), (70.0, 71.0)]
    {
        for shape in shapes::<S>() {
            let mut walker = Walker::with(&[floor(), ramp(degrees)], [-1.0, 0.01, 0.0], |def| {
                (def.shape, def.settings.slope_limit) = (shape, S::from_f64(limit));
            });
            let end = walker.walk_to([3.0, 0.0], 120);
            assert!(
                if degrees <= limit { end.y > 1.5 } else { end.y < 0.02 },
                "{shape:?} on {degrees}: {end:?}"
            );
        }
    }
}

fn it_slides_down_what_is_too_steep_and_can_jump_out_of_a_trough<S: Scalar>() {
    let trough = strip(&[[-3.0, 6.0], [0.0, 0.0], [3.0, 6.0]], [-2.0, 2.0]);
    let mut walker = Walker::<S>::new(&[trough], [2.0, 4.6, 0.0]);
    let path = walker.coast(120);
    assert!(path[30].ground.is_none() && path[119].ground.is_some());
    let bottom = 0.41 * 5_f64.sqrt() - 0.4;
    assert_near!(distance(path[119].at(), [0.0, bottom, 0.0]), 0.0, 0.005);
    walker.world.add_velocity(walker.mover, v([0.0, 5.0, 0.0])).unwrap();
    assert_near!(walker.coast(30)[29].y - bottom, 1.25, 0.05);
}
