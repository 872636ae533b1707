//! Seams, walls, corners, overlap and speed.

use jostle::{Fixed, Scalar};

use crate::stage::*;

in_both!(
    tiled_floor_seams,
    wall_slide_speed,
    acute_corner_rest,
    spawn_in_wall_and_floor,
    thin_wall_at_speed,
    a_lowering_ceiling_stops_a_walk_up_a_ramp,
    a_ring_of_more_posts_than_planes_holds_a_mover_and_lets_it_move,
    a_wedge_of_many_facets_never_takes_the_skin,
    a_mover_that_cannot_be_freed_is_reported_stuck,
    a_crawl_into_a_fine_wedge_never_takes_the_skin,
    a_mover_stays_within_the_world,
    the_edge_of_the_world_does_not_turn_a_mover_before_it_gets_there,
);

fn tiled_floor_seams<S: Scalar>() {
    let tiles: Vec<_> =
        (0..20).map(|i| block([i.into(), -1.0, -1.0], [(i + 1).into(), 0.0, 1.0])).collect();
    for shape in [capsule::<S>(0.4, 1.8), cylinder(0.4, 1.8)] {
        let mut x = 0.5;
        for seen in
            Walker::with(&tiles, [x, 0.01, 0.3], |def| def.shape = shape).walk([5.0, 0.0], 180)
        {
            assert_near!(seen.x - x, 0.0833, 0.001);
            assert_near!(seen.y, 0.01, 0.002);
            assert!(
                seen.ground.unwrap()[1] > 0.5_f64.to_radians().cos() && seen.wall.is_none(),
                "{seen:?}"
            );
            x = seen.x;
        }
        assert_near!(x, 15.5, 0.01);
    }
}

fn wall_slide_speed<S: Scalar>() {
    let tile = |(y, z): (i32, i32)| {
        strip(&[[2.0, y.into()], [2.0, (y + 1).into()]], [z.into(), (z + 1).into()])
    };
    let wall: Triangles =
        (0..3).flat_map(|y| (-1..30).map(move |z| (y, z))).flat_map(tile).collect();
    for degrees in [2.0_f64, 30.0, 80.0] {
        let ((sin, cos), mut z) = (degrees.to_radians().sin_cos(), 0.0);
        for seen in Walker::<S>::new(&[floor(), wall.clone()], [1.59, 0.01, 0.0])
            .walk([6.0 * sin, 6.0 * cos], 120)
        {
            assert_near!(seen.z - z, 0.1 * cos, 0.002 * cos, "at {degrees}");
            assert_near!(seen.x, 1.59, 0.005);
            assert!(seen.ground.is_some());
            assert_near!(seen.wall.unwrap()[0], -1.0, 0.001);
            z = seen.z;
        }
        assert_near!(z, 12.0 * cos, 0.02);
    }
}

fn acute_corner_rest<S: Scalar>() {
    let wall = |z: f64| quad([[0.0; 3], [0.0, 3.0, 0.0], [-8.0, 3.0, z], [-8.0, 0.0, z]]);
    let mut walker = Walker::<S>::new(&[floor(), wall(2.0), wall(-2.0)], [-5.0, 0.01, 0.3]);
    let path = walker.walk([4.0, 0.0], 180);
    assert_near!(path[179].x, -0.41 / (2.0 / 68_f64.sqrt()), 0.025);
    assert_near!(path[179].z, 0.0, 0.005);
    assert_near!(path[179].y, 0.01, 0.002);
    assert!(
        path[119..].windows(2).map(|two| distance(two[0].at(), two[1].at())).sum::<f64>() < 0.001
    );
    assert_near!(distance(plain(walker.state().velocity), [0.0; 3]), 0.0, 0.001);
    assert_near!(path[179].x - walker.walk_to([-4.0, 0.0], 30).x, 2.0, 0.01);
}

fn spawn_in_wall_and_floor<S: Scalar>() {
    for shape in [capsule::<S>(0.4, 1.8), cylinder(0.4, 1.8)] {
        for start in [[1.8, -0.1, 0.0], [2.0, 0.01, 0.0]] {
            let level = [floor(), block([2.0, 0.0, -2.0], [4.0, 3.0, 2.0])];
            for seen in &Walker::with(&level, start, |def| def.shape = shape).coast(60)[4..] {
                assert_near!(
                    distance(seen.at(), [1.59, 0.01, 0.0]),
                    0.0,
                    0.01,
                    "{shape:?} {start:?} {seen:?}"
                );
            }
        }
    }
}

fn thin_wall_at_speed<S: Scalar>() {
    let level = [floor(), strip(&[[5.0, 0.0], [5.0, 4.0]], [-5.0, 5.0])];
    for speed in [10.0, 60.0, 600.0, 2000.0] {
        let path = Walker::<S>::new(&level, [0.0, 0.01, 0.0]).walk([speed, 0.0], 60);
        assert!(path.iter().all(|seen| seen.x <= 4.6));
        assert_near!(path[59].x, 4.59, 0.005);
    }
    let end =
        Walker::<S>::with(&level, [0.0, 52.0, 0.0], |def| def.velocity = v([0.0, -300.0, 0.0]))
            .coast(20)[19];
    assert!(end.ground.is_some());
    assert_near!(end.y, 0.01, 0.005);
}

#[test]
fn fixed_point_crawl() {
    let [there, back] = [0.06, -0.06].map(|speed| {
        Walker::<Fixed>::new(&[floor()], [0.0, 0.01, 0.0]).walk_to([speed, 0.0], 600).x
    });
    assert_near!(there, 0.6, 0.01);
    assert_near!(back, -0.6, 0.01);
    assert_near!(there, -back, 0.001);
}

fn a_lowering_ceiling_stops_a_walk_up_a_ramp<S: Scalar>() {
    let ramp = strip(&[[0.0, 0.0], [10.0, 5.0]], [-20.0, 20.0]);
    let ceiling = strip(&[[-5.0, 3.0], [10.0, 3.0]], [-20.0, 20.0]);
    let end =
        Walker::<S>::new(&[floor(), ramp, ceiling], [-2.0, 0.01, 0.0]).walk_to([4.0, 1.0], 180);
    // Its head is a skin under the ceiling, and its lower cap a skin off the ramp.
    assert_near!(end.y, 1.19, 0.002);
    assert_near!(end.x, 2.0 * (1.59 - 0.41 * 1.25_f64.sqrt()), 0.005);
    assert_near!(end.z, 3.0, 0.03);
}

fn a_ring_of_more_posts_than_planes_holds_a_mover_and_lets_it_move<S: Scalar>() {
    let post = |i: i32| {
        let (sin, cos) = (f64::from(i) * std::f64::consts::TAU / 90.0).sin_cos();
        [[0.45 * cos, 0.0, 0.45 * sin], [0.45 * cos, 3.0, 0.45 * sin], [0.6 * cos, 0.0, 0.6 * sin]]
    };
    let mut walker = Walker::<S>::new(&[floor(), (0..90).map(post).collect()], [0.0, 0.01, 0.0]);
    for turn in 0..20 {
        let (sin, cos) = (2.4 * f64::from(turn)).sin_cos();
        let end = walker.walk_to([9.0 * cos, 9.0 * sin], 6);
        assert!(end.x.hypot(end.z) < 0.0455, "{end:?}");
        assert!(end.x * cos + end.z * sin > 0.035, "{end:?}");
        assert!(walker.state().limited);
    }
}

fn a_wedge_of_many_facets_never_takes_the_skin<S: Scalar>() {
    let half_width = |i: i32| 0.42 - 0.0002 * f64::from(i);
    let facet = |i: i32, side: f64| {
        let [near, far] = [i, i + 1].map(|i| (0.25 * f64::from(i), side * half_width(i)));
        quad([
            [near.0, 0.0, near.1],
            [near.0, 3.0, near.1],
            [far.0, 3.0, far.1],
            [far.0, 0.0, far.1],
        ])
    };
    let walls: Triangles =
        (0..190).flat_map(|i| [facet(i, 1.0), facet(i, -1.0)].concat()).collect();
    let mut walker = Walker::<S>::new(&[floor(), walls], [0.5, 0.01, 0.0]);
    let end = walker.walk_to([5.0, 0.0], 900);
    // The walls are a skin away at x = 12.5, and touch at x = 25.
    assert!((12.0..20.0).contains(&end.x), "{end:?}");
    assert_near!(end.x - walker.walk_to([-5.0, 0.0], 60).x, 5.0, 0.5);
}

fn a_crawl_into_a_fine_wedge_never_takes_the_skin<S: Scalar>() {
    let wall =
        |z: f64| quad([[100.0, 0.0, 0.0], [100.0, 3.0, 0.0], [-25.0, 3.0, z], [-25.0, 0.0, z]]);
    let end = Walker::<S>::new(&[floor(), wall(0.5), wall(-0.5)], [-2.6, 0.01, 0.0])
        .walk_to([0.06, 0.0], 4000);
    // The walls are a skin away at x = -2.5, and half of one at x = -1.25.
    assert!((-2.55..-1.2).contains(&end.x), "{end:?}");
}

fn a_mover_that_cannot_be_freed_is_reported_stuck<S: Scalar>() {
    // No place within its height is free: it is too wide for every gap, and the walls are long and tall.
    let wall = |i: i32| [-9.0, 9.0].map(|y| [0.6 * f64::from(i) + 0.3, y]);
    let walls: Vec<_> = (-6..6).flat_map(|i| strip(&wall(i), [-3.0, 3.0])).collect();
    let mut walker = Walker::<S>::new(&[floor(), walls], [0.0, 0.01, 0.0]);
    assert_near!(walker.walk_to([3.0, 0.0], 10).x, 0.0, 0.001);
    assert!(walker.state().stuck);
    assert!(walker.walk_to([0.0, 3.0], 80).z > 3.9 && !walker.state().stuck);
}

fn a_mover_stays_within_the_world<S: Scalar>() {
    let mut walker = Walker::<S>::with(&[floor()], [15_990.0, -15_000.0, -15_990.0], |def| {
        def.velocity = v([2000.0, -2000.0, -2000.0])
    });
    assert_near!(distance(walker.coast(60)[59].at(), [16_000.0, -16_000.9, -16_000.0]), 0.0, 1.0);
    walker
        .world
        .teleport(walker.mover, plain(walker.state().position).map(S::from_f64).into())
        .unwrap();
}

fn the_edge_of_the_world_does_not_turn_a_mover_before_it_gets_there<S: Scalar>() {
    let wall = block([15_980.0, -9.0, 2.41], [16_000.0, 9.0, 3.0]);
    let mut shot = Walker::<S>::with(&[wall], [15_990.0, 0.0, 0.0], |def| {
        (def.settings.motion, def.settings.gravity) = (jostle::Motion::Stop, S::from_f64(0.0));
        def.velocity = v([1500.0, 0.0, 1500.0]);
    });
    assert_near!(distance(shot.step().at(), [15_992.0, 0.0, 2.0]), 0.0, 0.003);
}
