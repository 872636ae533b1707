//! What a mover reports: points, triangles, speeds, real motion and steps.

use jostle::{Collision, ContactKind};

use crate::stage::*;

in_both!(
    a_landing_gives_its_point_triangle_and_speed,
    walls_and_ceilings_give_theirs,
    a_bounce_gives_the_place_where_it_struck,
    a_bump_gives_the_closing_speed,
    a_landing_on_a_lift_is_as_hard_as_they_close,
    a_mover_says_how_it_really_moved_and_when_it_slides,
    stairs_count_as_stepped_and_have_level_treads,
    slopes_jumps_and_lifts_do_not,
);

/// Steps until there is an event of a kind, and gives its details.
fn next<S: Scalar>(
    stage: &mut Stage<S>,
    kind: EventKind,
    walks: &[(Handle, [f64; 2])],
) -> Collision<S> {
    for _ in stage.steps(3.0) {
        stage.advance(walks);
        if let Some(event) = stage.events().find(|event| event.kind == kind) {
            return stage.event_contact(&event).unwrap().unwrap();
        }
    }
    panic!("there was no {kind:?}");
}

fn a_landing_gives_its_point_triangle_and_speed<S: Scalar>() {
    let mut scene = floor_with(&[[[2.0, 0.0, 2.0], [8.0, 1.0, 8.0]]]);
    scene.surfaces[1].material = 7;
    for case @ (rate, figure) in each(RATES, Figure::ALL) {
        let mut stage = Stage::<S>::empty(rate, case).with_level(&scene);
        let mover = stage.add(figure, [3.0, 6.0 + SKIN, 6.0]);
        let landing @ Collision { hit, speed, .. } = next(&mut stage, EventKind::Landed, &[]);
        near(speed.to_f64(), 10.0, 10.0 * stage.dt());
        // The top of the box is its seventh and eighth triangles, after the floor's two. A crate lands on a corner.
        assert_eq!((hit.triangle, hit.object, hit.material, hit.front), (8, 1, 7, true));
        near3(
            plain(hit.point),
            [3.0, 1.0, 6.0],
            if figure == Figure::Crate { 0.57 } else { 0.001 },
        );
        near(hit.point.y.to_f64(), 1.0, 0.001);
        near3(plain(hit.normal), DVec3::Y, 0.001);
        assert_eq!(stage.contact(mover, ContactKind::Ground), Ok(Some(landing)));
        assert_eq!(stage.contact(mover, ContactKind::Wall), Ok(None));

        // With its middle past the rim, the point is still on the box.
        let before_the_wall = vec3(stage.at(mover).with_x(1.8));
        stage.teleport(mover, before_the_wall).unwrap();
        let point = plain(next(&mut stage, EventKind::Landed, &[]).hit.point);
        assert!((1.999..2.201).contains(&point.x) && (point.y - 1.0).abs() < 0.001, "{point}");
    }
}

fn walls_and_ceilings_give_theirs<S: Scalar>() {
    let boxes = [[[2.0, 0.0, -9.0], [3.0, 0.7, 9.0]], [[-9.0, 2.0, -9.0], [9.0, 3.0, 9.0]]];
    for case @ ((rate, figure), made) in each(each(RATES, Figure::UPRIGHT), Made::ALL) {
        let mut stage = Stage::<S>::empty(rate, case).with_floor().with_boxes(made, &boxes);
        let mover = stage.add(figure, [0.0, SKIN, 0.0]);
        let Collision { hit, speed, .. } =
            next(&mut stage, EventKind::HitLevel, &[(mover, [4.0, 3.0])]);
        near(speed.to_f64(), 4.0, 0.002);
        near3(plain(hit.point).with_y(0.0), [2.0, 0.0, stage.at(mover).z], 0.002);
        assert!((0.0..0.701).contains(&hit.point.y.to_f64()));
        assert!(if made == Made::Baked {
            hit.triangle < 2
        } else {
            hit.triangle == jostle::Hit::<S>::NONE
        });

        stage.play(0.2, &[(mover, [-3.0, 0.0])]);
        stage.launch(mover, [0.0, 30.0, 0.0]);
        let Collision { hit, speed, .. } =
            next(&mut stage, EventKind::HitLevel, &[(mover, [0.0; 2])]);
        near3(plain(hit.point), stage.at(mover).with_y(2.0), 0.002);
        near(speed.to_f64(), 29.5, 0.5);
    }
}

fn a_bounce_gives_the_place_where_it_struck<S: Scalar>() {
    for case @ ((rate, made), motion) in
        each(each(RATES, Made::ALL), [Motion::Bounce, Motion::Stop])
    {
        let mut stage =
            Stage::<S>::empty(rate, case).with_boxes(made, &[[[2.0, -9.0, -9.0], [3.0, 9.0, 9.0]]]);
        let ball = stage.ball(0.1, [0.0; 3], [100.0, 0.0, 50.0]);
        stage.change(ball, |settings| settings.motion = motion);
        let Collision { hit, speed, .. } = next(&mut stage, EventKind::HitLevel, &[]);
        near3(plain(hit.point), [2.0, 0.0, 1.89 / 2.0], 0.002);
        near(speed.to_f64(), 100.0, 0.01);
    }
}

fn a_bump_gives_the_closing_speed<S: Scalar>() {
    for case @ (rate, figure) in each(RATES, Figure::ALL) {
        let mut stage = Stage::<S>::empty(rate, case).with_floor();
        let pair = [-2.0, 2.0].map(|x| stage.add(figure, [x, SKIN, 0.0]));
        let Collision { hit, speed, .. } =
            next(&mut stage, EventKind::Bump, &[(pair[0], [3.0, 0.0]), (pair[1], [-2.0, 0.0])]);
        assert_eq!(hit.handle, pair[1]);
        near(speed.to_f64(), 5.0, 0.01);
        near(hit.point.x.to_f64(), stage.at(pair[1]).x - 0.4, 0.002);
        near3(plain(hit.normal), -DVec3::X, 0.01);
    }
}

fn a_landing_on_a_lift_is_as_hard_as_they_close<S: Scalar>() {
    for rate in RATES {
        let mut stage = Stage::<S>::empty(rate, ());
        stage.platform([[-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]], [1.0, -3.0, 0.0]);
        // After a second it has fallen 5 m, and the lift 3.
        let mover = stage.add(Figure::Capsule, [0.0, 2.0 + SKIN, 0.0]);
        near(next(&mut stage, EventKind::Landed, &[]).speed.to_f64(), 7.0, 10.0 * stage.dt());
        near3(plain(stage.state(mover).ground_velocity), [1.0, -3.0, 0.0], 0.005);
    }
}

fn a_mover_says_how_it_really_moved_and_when_it_slides<S: Scalar>() {
    for case @ (rate, figure) in each(RATES, Figure::UPRIGHT) {
        let mut stage = Stage::<S>::empty(rate, case).with_level(&strip(&[
            [-9.0, 0.0],
            [0.0, 0.0],
            [4.0, 8.0],
        ]));
        let (mover, mut slid) = (stage.add(figure, [3.0, 8.0, 0.0]), 0);
        for _ in stage.steps(3.0) {
            let (made, state) = (stage.pace(mover, [0.0, 1.0]), stage.state(mover));
            near3(plain(state.moved), made, 1e-4);
            let gap = (DVec3::new(-2.0, 1.0, 0.0)
                .normalize()
                .dot(stage.at(mover) + DVec3::Y * (figure.rounding() - SKIN)))
                - (0.41 - figure.rounding()) * 0.8_f64.sqrt()
                - figure.rounding();
            assert_eq!(state.on_steep_ground, gap < 0.001 && state.ground.is_none(), "{gap}");
            slid += u32::from(state.on_steep_ground);
        }
        assert!(slid > rate / 2 && stage.ground(mover).is_some());
    }
}

/// The sum of a mover's steps over so many seconds, and how far its treads lean at most.
fn stepped<S: Scalar>(
    stage: &mut Stage<S>,
    mover: Handle,
    velocity: [f64; 2],
    seconds: f64,
) -> (f64, f64) {
    stage.steps(seconds).fold((0.0, 0.0), |(sum, lean): (f64, f64), _| {
        stage.pace(mover, velocity);
        let tread = stage.tread(mover).unwrap();
        assert_eq!(tread.is_some(), stage.ground(mover).is_some());
        tread.map_or((sum, lean), |it| {
            (sum + it.stepped.to_f64(), lean.max(plain(it.normal).angle_between(DVec3::Y)))
        })
    })
}

fn stairs_count_as_stepped_and_have_level_treads<S: Scalar>() {
    for case @ ((rate, figure), made) in each(each(RATES, Figure::UPRIGHT), Made::STILL) {
        let mut stage =
            Stage::<S>::empty(rate, case).with_floor().with_boxes(made, &stairs(0.18, 0.28));
        let mover = stage.add(figure, [-1.0, SKIN, 0.0]);
        stage.advance(&[]);
        for way in [1.0, -1.0] {
            let (sum, lean) = stepped(&mut stage, mover, [3.5 * way, 0.0], 2.0);
            near(sum, 16.0 * 0.18 * way, 0.005);
            near(lean, 0.0, 0.001);
        }
    }
}

fn slopes_jumps_and_lifts_do_not<S: Scalar>() {
    let hills = strip(&[
        [-9.0, 0.0],
        [0.0, 0.0],
        [2.0, 1.0],
        [4.0, 1.0],
        [6.0, 2.6],
        [8.0, 0.5],
        [30.0, 0.5],
    ]);
    for case @ (rate, figure) in each(RATES, Figure::UPRIGHT) {
        let mut stage = Stage::<S>::empty(rate, case).with_level(&hills);
        stage.platform([[14.0, 0.0, -3.0], [20.0, 0.4, 3.0]], [0.0; 3]);
        let mover = stage.add(figure, [-1.0, SKIN, 0.0]);
        stage.change(mover, |settings| settings.slope_limit = S::from_f64(50.0));
        for _ in stage.steps(3.0) {
            near(stepped(&mut stage, mover, [3.5, 0.0], 1.0 / f64::from(rate)).0, 0.0, 0.001);
        }
        stage.launch(mover, [0.0, 5.0, 0.0]);
        near(stepped(&mut stage, mover, [4.0, 0.0], 1.5).0, 0.0, 0.0);
        let lift = stage.movers().next().unwrap();
        stage.set_velocity(lift, vec3([0.0, 1.0, 0.0])).unwrap();
        near(stepped(&mut stage, mover, [0.0; 2], 2.0).0, 0.0, 0.02);
        near(stage.at(mover).y, 2.4 + SKIN, 0.002);
    }
}
