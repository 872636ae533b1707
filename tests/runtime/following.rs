//! A walker follows the ground and walls exactly, and leaves them where they end.

use jostle::Scalar;

use crate::stage::*;

in_both!(
    it_keeps_to_ground_that_folds_both_ways,
    it_drops_where_the_floor_ends,
    it_leaves_a_wall_where_the_wall_ends,
    it_falls_freely_until_it_meets_a_slope,
    one_that_has_stopped_goes_on_when_the_wall_is_taken_away,
    one_that_loses_its_ground_against_a_wall_stays_out_of_it,
);

/// The default character's radius and skin.
const REACH: f64 = 0.41;
const STRIDE: f64 = 5.0 / 60.0;

/// Starts that put a feature at many points of a stride.
fn phases() -> impl Iterator<Item = f64> {
    (0..23).map(|phase| f64::from(phase) * 0.031)
}

/// The height of the character's feet when it rests on a profile.
fn resting(profile: &[[f64; 2]], x: f64) -> f64 {
    let on_corners = profile.iter().map(|[at, y]| y + (REACH.powi(2) - (x - at).powi(2)).sqrt());
    let on_faces = profile.windows(2).map(|ends| {
        let ([x0, y0], [x1, y1]) = (ends[0], ends[1]);
        let lean = (y1 - y0).atan2(x1 - x0);
        let foot = x + REACH * lean.sin();
        let y = y0 + (x - x0) * lean.tan() + REACH / lean.cos();
        if (x0..=x1).contains(&foot) { y } else { f64::NAN }
    });
    on_corners.chain(on_faces).fold(f64::NAN, f64::max) - 0.4
}

fn it_keeps_to_ground_that_folds_both_ways<S: Scalar>() {
    let profile =
        [[-5.0, 0.0], [2.0, 0.0], [3.5, 0.3], [4.5, 0.3], [6.0, 0.0], [7.0, 0.1], [20.0, -1.0]];
    for start in phases() {
        let mut walker = Walker::<S>::new(&[strip(&profile, [-9.0, 9.0])], [start, 0.01, 0.0]);
        for (step, seen) in (1..).zip(walker.walk([5.0, 0.0], 110)) {
            assert_near!(seen.x, start + f64::from(step) * STRIDE, 0.005);
            assert_near!(seen.y, resting(&profile, seen.x), 0.001);
            assert!(seen.ground.is_some(), "{seen:?}");
        }
    }
}

fn it_drops_where_the_floor_ends<S: Scalar>() {
    let profile = [[-5.0, 0.0], [1.0, 0.0], [2.0, 0.0], [4.0, 0.0]];
    for start in phases() {
        let mut walker = Walker::<S>::new(&[strip(&profile, [-1.0, 1.0])], [start, 0.01, 0.0]);
        for seen in walker.walk([5.0, 0.0], 70) {
            if seen.x < 4.0 {
                assert!(seen.ground.is_some() && (seen.y - 0.01).abs() < 0.001, "{seen:?}");
            } else if seen.x < 4.28 {
                assert_near!(seen.y, resting(&profile, seen.x), 0.001);
            }
        }
    }
}

fn it_leaves_a_wall_where_the_wall_ends<S: Scalar>() {
    let level = [floor(), block([-5.0, 0.0, REACH], [3.0, 3.0, 0.6])];
    for start in phases() {
        for seen in Walker::<S>::new(&level, [start, 0.01, 0.0]).walk([5.0, 1.0], 70) {
            if seen.x < 3.0 {
                assert!(seen.z.abs() < 0.001 && seen.wall.is_some(), "{seen:?}");
            } else if seen.x > 3.0 + 4.0 * STRIDE {
                assert!(seen.wall.is_none(), "{seen:?}");
                assert_near!(seen.z, (seen.x - 3.0) / 5.0, 0.04);
            }
        }
    }
}

fn it_falls_freely_until_it_meets_a_slope<S: Scalar>() {
    let profile = [[-5.0, -1.5], [20.0, 6.0]];
    for extra in phases() {
        let (mut y, mut rate) = (3.0 + extra, 0.0);
        let mut walker = Walker::<S>::new(&[strip(&profile, [-9.0, 9.0])], [0.0, y, 0.0]);
        let gravity = jostle::Settings::<S>::default().gravity.to_f64();
        for seen in walker.walk([2.0, 0.0], 60) {
            rate += gravity / 60.0;
            y -= rate / 60.0;
            let ground = resting(&profile, seen.x);
            assert_near!(seen.y, y.max(ground), 0.003);
            assert!(
                (y - ground).abs() < 0.003 || seen.ground.is_some() == (y < ground),
                "{seen:?}"
            );
        }
    }
}

fn one_that_has_stopped_goes_on_when_the_wall_is_taken_away<S: Scalar>() {
    let mut walker = Walker::<S>::new(&[floor()], [0.0, 0.01, 0.0]);
    let wall = level(&scene(&[block([1.0, 0.0, -2.0], [2.0, 3.0, 2.0])]));
    let wall = walker.world.attach(wall, 0).unwrap();
    assert_near!(walker.walk_to([5.0, 0.0], 400).x, 1.0 - REACH, 0.001);
    walker.world.remove(wall).unwrap();
    assert_near!(walker.walk_to([5.0, 0.0], 1).x, 1.0 - REACH + STRIDE, 0.001);
}

fn one_that_loses_its_ground_against_a_wall_stays_out_of_it<S: Scalar>() {
    let wall = [block([1.0, -1.0, -2.0], [2.0, 3.0, 2.0])];
    let mut walker =
        Walker::<S>::with(&wall, [0.0, 0.01, 0.0], |def| def.settings.gravity = S::from_f64(0.0));
    let floor = walker.world.attach(level(&scene(&[floor()])), 0).unwrap();
    assert!(walker.walk_to([5.0, 0.0], 30).ground.is_some());
    walker.world.remove(floor).unwrap();
    for seen in walker.walk([5.0, 0.0], 30) {
        assert_near!(seen.x, 1.0 - REACH, 0.001);
    }
}
