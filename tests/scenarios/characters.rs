//! Movers that the game keeps, and the exact state of those that the world does.

use jostle::{Character, ContactKind, Flags, Targets};

use crate::stage::*;

in_both!(
    a_move_with_no_slot_gives_the_bits_of_the_step,
    a_state_that_is_set_back_replays_exactly,
    a_character_rides_as_a_mover_does,
    a_filter_says_what_stops_a_character,
    a_grenade_bounces_off_a_mover_and_a_walker_is_blocked_by_one,
    the_fields_of_a_character_can_be_changed,
);

/// The levels of the corpus, or else a yard far from the origin, each with a place to start near.
fn levels() -> Vec<(Scene, DVec3)> {
    let Some(corpus) = jostle_oracle::corpus() else {
        let (mut yard, far) = (
            floor_with(&[stairs(0.18, 0.28), vec![[[-4.0, 0.0, -9.0], [-3.0, 3.0, 9.0]]]].concat()),
            DVec3::splat(9000.0),
        );
        yard.vertices.iter_mut().for_each(|it| *it = (far + DVec3::from(*it)).into());
        return vec![(yard, far + DVec3::new(-1.0, 1.0, 0.0))];
    };
    let load = |level: jostle_oracle::Listed| {
        let mut options = jostle_bake::ImportOptions::default();
        options.scale = level.scale;
        (jostle_bake::import(&level.path, &options).unwrap(), level.start.into())
    };
    jostle_oracle::listed_levels(&corpus).into_iter().map(load).collect()
}

/// A mover of any kind, near a place.
fn add_any<S: Scalar>(stage: &mut Stage<S>, dice: &mut Dice, near: DVec3) -> Handle {
    let figure = Figure::UPRIGHT[dice.below(3)];
    let mover = stage.add(figure, (near + dice.direction() + DVec3::Y).into());
    stage.change(mover, |settings| {
        settings.motion =
            [Motion::Walk, Motion::Walk, Motion::Walk, Motion::Slide, Motion::Bounce, Motion::Stop]
                [dice.below(6)];
        settings.friction = S::from_f64(dice.roll(-1.0, 1.0).max(0.0));
        settings.flags.set(Flags::LAUNCH, dice.below(4) == 0);
    });
    if figure != Figure::Cylinder && dice.below(4) == 0 {
        stage.set_up(mover, vec3(DVec3::Y + dice.direction() * 0.5)).ok();
    }
    mover
}

/// Steers a mover, and a character that is its twin, alike.
fn steer<S: Scalar>(stage: &mut Stage<S>, dice: &mut Dice, mover: Handle, twin: &mut Character<S>) {
    let velocity = vec3(dice.direction() * dice.roll(0.0, 8.0));
    match dice.below(40) {
        0 if twin.carried_velocity == Vec3::default() => {
            stage.set_velocity(mover, velocity).unwrap();
            twin.velocity = velocity;
        }
        1..8 if plain(twin.up) == DVec3::Y => {
            stage.walk(mover, velocity.x, velocity.z).unwrap();
            (twin.velocity.x, twin.velocity.z) = (velocity.x, velocity.z);
        }
        _ => {}
    }
}

fn a_move_with_no_slot_gives_the_bits_of_the_step<S: Scalar>() {
    let (levels, mut dice, mut touching) = (levels(), Dice(15), 0);
    let rounds = 100_000_usize.div_ceil(250 * levels.len());
    for (index, (scene, start)) in levels.iter().enumerate() {
        let mut stage = Stage::<S>::empty(60, index).with_level(scene);
        for _ in 0..rounds {
            let mover = add_any(&mut stage, &mut dice, *start);
            let (mut twin, settings) =
                (stage.get_character(mover).unwrap(), stage.settings(mover).unwrap());
            for _ in 0..250 {
                steer(&mut stage, &mut dice, mover, &mut twin);
                let (filter, dt) = (Filter::ALL.ignoring(mover), S::from_f64(stage.dt()));
                let report = stage.move_character(&mut twin, &settings, &filter, dt).unwrap();
                stage.advance(&[]);
                assert_eq!(
                    (twin, report),
                    (stage.get_character(mover).unwrap(), stage.state(mover))
                );
                touching += usize::from(report.ground.or(report.wall).is_some());
            }
            assert_eq!(stage.character_tread(&twin, &settings), stage.tread(mover));
            assert_eq!(
                stage.character_contact(&twin, &settings, ContactKind::Wall),
                stage.contact(mover, ContactKind::Wall)
            );
            stage.remove(mover).unwrap();
        }
    }
    assert!(touching > 50_000, "{touching}");
}

fn a_state_that_is_set_back_replays_exactly<S: Scalar>() {
    let mut dice = Dice(2);
    for (index, (scene, start)) in levels().iter().enumerate() {
        let mut stage = Stage::<S>::empty(60, index).with_level(scene);
        for _ in 0..10 {
            let mover = add_any(&mut stage, &mut dice, *start);
            let play = |stage: &mut Stage<S>, mut dice: Dice| {
                let step = |_| {
                    steer(stage, &mut dice, mover, &mut stage.get_character(mover).unwrap());
                    (stage.tick(), stage.hash())
                };
                (0..60).map(step).collect::<Vec<_>>()
            };
            play(&mut stage, Dice(dice.below(999) as u64));
            let (saved, hash) = (stage.get_character(mover).unwrap(), stage.hash());
            let first = play(&mut stage, dice.clone());
            stage.set_character(mover, &saved).unwrap();
            assert_eq!(stage.hash(), hash);
            assert_eq!(play(&mut stage, dice.clone()), first);
            stage.remove(mover).unwrap();
        }
    }
}

fn a_character_rides_as_a_mover_does<S: Scalar>() {
    for case @ (rate, is_instance) in each(RATES, [false, true]) {
        let mut stage = Stage::<S>::empty(rate, case);
        let corners = [[-4.0, -1.0, -4.0], [4.0, 0.0, 4.0]];
        let deck =
            if is_instance { stage.solid(corners) } else { stage.platform(corners, [0.0; 3]) };
        let mover = stage.add(Figure::Capsule, [2.0, SKIN, 0.0]);
        stage.advance(&[]);
        let (mut twin, filter) = (stage.get_character(mover).unwrap(), Filter::ALL.ignoring(mover));
        for step in stage.steps(2.0) {
            let time = f64::from(step + 1) * stage.dt();
            stage.send(deck, DVec3::new(time, time / 2.0 - 0.5, 0.0), DQuat::from_rotation_y(time));
            stage.advance(&[]);
            let report = stage
                .move_character(&mut twin, &Settings::default(), &filter, S::from_f64(stage.dt()))
                .unwrap();
            assert_eq!(
                (report.position, report.ground),
                (stage.state(mover).position, stage.state(mover).ground)
            );
            near3(plain(report.ground_velocity), plain(stage.state(mover).ground_velocity), 0.01);
        }
        near3(
            plain(twin.position),
            DVec3::new(2.0, 1.0 + SKIN, 0.0) + DQuat::from_rotation_y(2.0) * DVec3::X * 2.0,
            0.01,
        );

        // A look ahead, with no step between its moves, goes nowhere with the deck.
        let before = twin.position;
        (0..30).for_each(|_| {
            _ = stage
                .move_character(&mut twin, &Settings::default(), &filter, S::from_f64(0.1))
                .unwrap()
        });
        assert_eq!(twin.position, before);
    }
}

/// Moves a character for so many seconds, and gives its last report.
fn play<S: Scalar>(
    stage: &Stage<S>,
    it: &mut Character<S>,
    settings: &Settings<S>,
    filter: &Filter,
    seconds: f64,
) -> MoverState<S> {
    let step = |_| stage.move_character(it, settings, filter, S::from_f64(stage.dt())).unwrap();
    stage.steps(seconds).map(step).last().unwrap()
}

fn a_filter_says_what_stops_a_character<S: Scalar>() {
    let wall = |x: f64| [[x, -5.0, -5.0], [x + 0.5, 5.0, 5.0]];
    let stage = Stage::<S>::empty(60, ())
        .with_boxes(Made::Baked, &[wall(2.0)])
        .with_boxes(Made::Instances, &[wall(4.0)]);
    let mut stage = stage.with_boxes(Made::Platforms, &[wall(6.0)]);
    let (blocker, hash) = (stage.add(Figure::Cylinder, [8.4, 0.0, 0.0]), stage.hash());
    let (mut settings, mut filter) = (Settings::default(), Filter::ALL);
    settings.gravity = S::from_f64(0.0);
    let end = |filter: &Filter| {
        let mut flyer = Character::at(Vec3::default());
        flyer.velocity = vec3([10.0, 0.0, 0.0]);
        play(&stage, &mut flyer, &settings, filter, 1.0).position.x.to_f64()
    };
    for (passed, expected) in [
        (Targets::empty(), 2.0 - REACH),
        (Targets::LEVELS, 4.0 - REACH),
        (Targets::INSTANCES, 6.0 - REACH),
        (Targets::PLATFORMS, 7.6),
    ] {
        filter.targets -= passed;
        near(end(&filter), expected, 0.002);
    }
    near(end(&filter.ignoring(blocker)), 10.0, 0.01);
    filter = Filter::ALL;
    filter.mask = 2;
    near(end(&filter), 10.0, 0.01);
    assert_eq!(stage.hash(), hash);
}

fn a_grenade_bounces_off_a_mover_and_a_walker_is_blocked_by_one<S: Scalar>() {
    for case @ (rate, figure) in each(RATES, Figure::ALL) {
        let mut stage = Stage::<S>::empty(rate, case).with_floor();
        let target = stage.add(figure, [3.0, SKIN, 0.0]);
        let (mut grenade, mut settings) =
            (Character::at(vec3([0.0, REACH - 0.1, 0.0])), Settings::default());
        (grenade.shape, grenade.velocity) = (sphere(0.1), vec3([20.0, 0.0, 0.0]));
        (settings.motion, settings.gravity) = (Motion::Bounce, S::from_f64(0.0));
        while play(&stage, &mut grenade, &settings, &Filter::ALL, stage.dt()).wall.is_none() {
            assert!(grenade.position.x.to_f64() < 2.5);
        }
        near3(plain(grenade.velocity), [-10.0, 0.0, 0.0], 0.02);
        let struck =
            stage.character_contact(&grenade, &settings, ContactKind::Wall).unwrap().unwrap();
        assert_eq!(struck.hit.handle, target);
        near3(plain(struck.hit.point), [2.6, REACH, 0.0], 0.002);
        near(struck.speed.to_f64(), 20.0, 0.01);

        let mut walker = Character::at(vec3([0.0, SKIN, 0.0]));
        walker.velocity = vec3([4.0, 0.0, 0.0]);
        near(
            play(&stage, &mut walker, &Settings::default(), &Filter::ALL, 1.0).position.x.to_f64(),
            2.2,
            0.005,
        );
    }
}

fn the_fields_of_a_character_can_be_changed<S: Scalar>() {
    let stage = Stage::<S>::empty(60, ())
        .with_floor()
        .with_boxes(Made::Baked, &[[[1.0, 0.0, -3.0], [2.0, 4.0, 3.0]]]);
    let (settings, mut it) = (Settings::default(), Character::at(vec3([0.0, SKIN, 0.0])));
    let tick =
        |it: &mut Character<S>| stage.move_character(it, &settings, &Filter::ALL, S::from_f64(DT));
    assert!(tick(&mut it).unwrap().ground.is_some());

    // It has no room to lie toward the wall, until it is a ball.
    it.up = vec3(DVec3::X);
    near3(plain(tick(&mut it).unwrap().up), DVec3::Y, 0.0);
    it.shape = sphere(0.2);
    near3(plain(tick(&mut it).unwrap().position), [0.0, SKIN, 0.0], 1e-4);
    it.up = vec3(DVec3::X);
    near3(plain(tick(&mut it).unwrap().position), [-0.2 - 10.0 * DT * DT, 0.2 + SKIN, 0.0], 1e-3);

    (it.position, it.up, it.velocity) = (vec3([0.0, 0.2, 0.0]), vec3(DVec3::Y), Vec3::default());
    assert!(tick(&mut it).unwrap().ground.is_none(), "it is not snapped down from where it is put");

    let before = it;
    it.velocity.x = S::from_f64(3000.0);
    assert_eq!(tick(&mut it), Err(Error::OutOfRange));
    assert_eq!((it.position, it.shape), (before.position, before.shape));
}
