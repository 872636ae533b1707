//! Jumping, crouching, flying and shooting, and the surfaces and levels that movers meet.

use jostle::{Error, EventKind, Filter, Motion, Scalar};

use crate::stage::*;

in_both!(
    stand_up_under_slab,
    a_jump_leaves_the_ground_meets_the_ceiling_and_lands,
    a_flyer_slides_along_a_slope_and_keeps_the_velocity_along_it,
    a_shot_stops_at_a_wall_and_passes_an_edge_that_it_misses,
    a_ball_bounces_lower_each_time_and_comes_to_rest,
    a_one_way_floor_is_jumped_through_and_landed_on,
    a_surface_that_the_mask_leaves_out_stops_nothing,
    a_level_is_never_put_over_a_mover,
    open_floor_is_no_excuse_for_missing_an_edge_a_material_or_a_change,
);

fn kinds<S: Scalar>(walker: &Walker<S>) -> Vec<EventKind> {
    walker.world.events().map(|event| event.kind).collect()
}

fn stand_up_under_slab<S: Scalar>() {
    let level = [floor(), block([2.0, 1.3, -2.0], [5.0, 1.6, 2.0])];
    let mut walker =
        Walker::<S>::with(&level, [0.0, 0.01, 0.0], |def| def.shape = capsule(0.4, 1.1));
    let mut stood_at = None;
    for step in 0..200 {
        if step >= 105 && stood_at.is_none() {
            match walker.world.resize(walker.mover, capsule(0.4, 1.8)) {
                Ok(()) => stood_at = Some(walker.state().position.x.to_f64()),
                Err(error) => assert_eq!(error, Error::Blocked),
            }
        }
        assert_near!(walker.walk_to([2.0, 0.0], 1).y, 0.01, 0.002);
    }
    assert_near!(stood_at.unwrap(), 5.42, 0.03);
}

fn a_jump_leaves_the_ground_meets_the_ceiling_and_lands<S: Scalar>() {
    let mut walker =
        Walker::<S>::new(&[floor(), block([-2.0, 2.3, -2.0], [2.0, 3.0, 2.0])], [0.0, 0.01, 0.0]);
    walker.step();
    walker.world.add_velocity(walker.mover, v([0.0, 6.0, 0.0])).unwrap();
    let (mut events, mut highest) = (Vec::new(), 0.0_f64);
    for _ in 0..60 {
        highest = highest.max(walker.step().y);
        events.extend(kinds(&walker));
        if let Some(ceiling) = walker.state().ceiling {
            assert_eq!((plain(ceiling.normal), ceiling.material), ([0.0, -1.0, 0.0], 1));
            assert_eq!(walker.world.events().next().unwrap().other_user, 77);
        }
    }
    assert_near!(highest, 0.49, 0.001);
    assert_eq!(events, [EventKind::LeftGround, EventKind::HitLevel, EventKind::Landed]);
}

fn projectile<S: Scalar>(
    level: &[Triangles],
    motion: Motion,
    [from, velocity]: [Point; 2],
    gravity: f64,
) -> Walker<S> {
    Walker::with(level, from, |def| {
        (def.shape, def.velocity) = (sphere(0.05), v(velocity));
        (def.settings.motion, def.settings.gravity) = (motion, S::from_f64(gravity));
    })
}

fn a_flyer_slides_along_a_slope_and_keeps_the_velocity_along_it<S: Scalar>() {
    let slope = strip(&[[0.0, -5.0], [30.0, 25.0]], [-2.0, 2.0]);
    let mut flyer =
        projectile::<S>(&[slope], Motion::Slide, [[0.0, 0.0, 0.0], [10.0, 0.0, 0.0]], 0.0);
    let end = flyer.coast(60)[59];
    assert_near!(distance(plain(flyer.state().velocity), [5.0, 5.0, 0.0]), 0.0, 0.01);
    assert_near!(end.x + end.y, 10.0, 0.01);
}

fn a_shot_stops_at_a_wall_and_passes_an_edge_that_it_misses<S: Scalar>() {
    let level =
        [block([3.0, 0.0, -1.0], [4.0, 1.0, 1.0]), block([20.0, 0.0, -9.0], [21.0, 3.0, 9.0])];
    let mut shot =
        projectile::<S>(&level, Motion::Stop, [[0.0, 1.02, 0.0], [900.0, 0.0, 9.0]], 0.0);
    assert_near!(shot.step().x, 15.0, 0.01);
    assert_near!(distance(shot.step().at(), [19.94, 1.02, 0.1994]), 0.0, 0.002);
    assert_eq!((kinds(&shot), shot.state().wall.unwrap().material), (vec![EventKind::HitLevel], 1));
    assert_eq!(plain(shot.state().velocity), [0.0; 3]);
}

fn a_ball_bounces_lower_each_time_and_comes_to_rest<S: Scalar>() {
    let mut ball =
        projectile::<S>(&[floor()], Motion::Bounce, [[0.0, 4.01, 0.0], [1.0, 0.0, 0.0]], 10.0);
    let path = ball.coast(300);
    let peaks: Vec<f64> =
        path.windows(3).filter(|p| p[0].y < p[1].y && p[1].y >= p[2].y).map(|p| p[1].y).collect();
    // Half the speed is a quarter of the height.
    assert_near!(peaks[0], 1.01, 0.06);
    assert_near!(peaks[1], 0.26, 0.04);
    assert_near!(distance(path[299].at(), [5.0, 0.01, 0.0]), 0.0, 0.01);
    assert!(path[240..].iter().all(|seen| seen.ground.is_some()) && kinds(&ball).is_empty());
}

fn a_one_way_floor_is_jumped_through_and_landed_on<S: Scalar>() {
    let mut scene = scene(&[floor(), strip(&[[-2.0, 2.0], [2.0, 2.0]], [-2.0, 2.0])]);
    scene.surfaces[1].one_way = true;
    let mut walker = Walker::<S>::within(world_of(&scene), [0.3, 0.01, 0.0], |def| {
        def.velocity = v([0.0, 8.0, 0.0])
    });
    let path = walker.coast(120);
    assert_near!(path[47].y, 3.15, 0.05);
    assert_near!(distance(path[119].at(), [0.3, 2.01, 0.0]), 0.0, 0.002);
    let hits = |from, up| {
        walker.world.ray_any(&ray([1.5, from, 0.0], [0.0, up, 0.0], 1.5), &Filter::ALL).unwrap()
    };
    assert!(hits(3.0, -1.0) && !hits(1.0, 1.0));
}

fn a_surface_that_the_mask_leaves_out_stops_nothing<S: Scalar>() {
    let mut scene = scene(&[floor(), block([2.0, 0.0, -2.0], [3.0, 3.0, 2.0])]);
    scene.surfaces[1].layers = 4;
    for (mask, x) in [(1, 4.0), (5, 1.59)] {
        let mut walker =
            Walker::<S>::within(world_of(&scene), [0.0, 0.01, 0.0], |def| def.settings.mask = mask);
        assert_near!(distance(walker.walk_to([4.0, 0.0], 60).at(), [x, 0.01, 0.0]), 0.0, 0.01);
    }
}

fn a_level_is_never_put_over_a_mover<S: Scalar>() {
    let door = level(&scene(&[block([2.0, 0.0, -2.0], [2.2, 3.0, 2.0])]));
    let mut walker = Walker::<S>::new(&[floor()], [0.0, 0.01, 0.0]);
    let handle = walker.world.attach(door, 0).unwrap();
    assert_near!(walker.walk_to([4.0, 0.0], 60).x, 1.59, 0.005);
    walker.world.set_enabled(handle, false).unwrap();
    walker.walk([4.0, 0.0], 6);
    let hash = walker.world.hash();
    assert_eq!(walker.world.set_enabled(handle, true), Err(Error::Blocked));
    assert_eq!((walker.world.attach(door, 0), walker.world.hash()), (Err(Error::Blocked), hash));
    walker.walk([4.0, 0.0], 30);
    walker.world.set_enabled(handle, true).unwrap();
    assert_near!(walker.walk_to([-4.0, 0.0], 60).x, 2.61, 0.005);
    walker.world.remove(handle).unwrap();
    assert_eq!(walker.world.remove(handle), Err(Error::StaleHandle));
    assert!(walker.walk_to([-4.0, 0.0], 60).x < 0.0);
}

/// A walker on open floor skips most searches, and must behave as if it made them all.
fn open_floor_is_no_excuse_for_missing_an_edge_a_material_or_a_change<S: Scalar>() {
    let sheet = |from, to| strip(&[[from, 0.0], [to, 0.0]], [-9.0, 9.0]);
    // The second sheet has no rim, and a copy that faces down.
    let under = sheet(5.0, 10.0).into_iter().map(|[a, b, c]| [a, c, b]).collect();
    let parts = [sheet(-9.0, 5.0), [sheet(5.0, 10.0), under].concat()];
    let mut walker =
        Walker::<S>::with(&parts, [0.0, 0.01, 0.0], |def| def.shape = cylinder(0.4, 1.8));
    for _ in 0..700 {
        let seen = walker.walk_to([1.0, 0.0], 1);
        let material = walker.state().ground.map(|ground| ground.material);
        assert!(
            (4.5..5.5).contains(&seen.x)
                || (10.4..10.45).contains(&seen.x)
                || material == (seen.x < 10.4).then_some(u16::from(seen.x > 5.0)),
            "{seen:?}"
        );
    }

    let (wall, mut walker) =
        (block([0.6, 0.0, -2.0], [1.0, 3.0, 2.0]), Walker::<S>::new(&[floor()], [0.0, 0.01, 0.0]));
    let ground = walker.coast(10).last().and(walker.state().ground).unwrap().handle;
    walker.world.attach(level(&scene(&[wall])), 0).unwrap();
    assert_near!(walker.walk_to([3.0, 0.0], 10).x, 0.19, 0.002);
    walker.walk([-3.0, 0.0], 60);
    walker.walk([0.0, 0.0], 10);
    walker.world.set_enabled(ground, false).unwrap();
    assert!(walker.step().ground.is_none());
}
