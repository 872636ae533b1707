//! Props turn, change pose and bump, and stay out of the level while they do.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use jostle::{Flags, Motion};

use crate::judge::{depth, lumps, placed, soup, spheres};
use crate::support::*;

fn weightless<'a, S: Scalar>(body: Body<'a, S>, at: [f64; 3]) -> PropDef<'a, S> {
    let mut def = PropDef::new(body, vec3(at));
    def.settings.gravity = S::from_f64(0.0);
    def
}

in_both! {
    fn a_box_slides_over_tiles_at_full_speed<S>() {
        let tiles: Vec<Corners> = (0..12).map(f64::from).map(|x| [[x, 1.0, -1.0], [x + 1.0, 2.0, 1.0]]).collect();
        let level = level_blob(&floor_with(&tiles));
        for (is_level, start, speed) in [(true, 0.6, 5.0), (true, 11.4, -5.0), (false, 0.6, 5.0), (false, 11.4, -5.0)] {
            world!(world);
            if is_level {
                attach(world, &level);
            }
            for &tile in tiles.iter().filter(|_| !is_level) {
                world.solid(tile);
            }
            let prop = world.add_prop(&PropDef::new(Body::default(), vec3([start, 2.51, 0.1]))).unwrap();
            for _ in 0..120 {
                let before = world.at(prop);
                world.stride(prop, speed, 0.0);
                near3(world.at(prop), [before.x + speed * DT, 2.51, 0.1], 0.001);
                assert!(world.ground(prop).is_some());
            }
        }
    }

    fn a_box_on_the_floor_is_lifted_onto_its_edge_by_a_turn<S>() {
        let floor = floor();
        world!(world);
        attach(world, &floor);
        let prop = world.add_prop(&PropDef::new(Body::default(), vec3([0.0, 0.51, 0.0]))).unwrap();
        let goal = DQuat::from_rotation_z(FRAC_PI_4);
        world.set_rotation(prop, quat(goal)).unwrap();
        world.tick();
        assert!(!world.mover(prop).unwrap().turn_refused && world.turn(prop).dot(goal) > 0.999_999);
        near3(world.at(prop), [0.0, 0.5_f64.sqrt() + 0.01, 0.0], 0.001);
    }

    fn a_plank_in_a_corridor_turns_only_as_far_as_is_clear<S>() {
        let scene = floor_with(&[[[-9.0, 0.0, 0.5], [9.0, 3.0, 0.51]], [[-9.0, 0.0, -0.51], [9.0, 3.0, -0.5]]]);
        let (level, soup) = (level_blob(&scene), soup(&scene));
        world!(world);
        attach(world, &level);
        let body = Body::Box { half: vec3([1.0, 0.01, 0.01]) };
        let plank = world.add_prop(&weightless(body, [0.0, 1.0, 0.2])).unwrap();
        for _ in 0..3 {
            // It would be clear at the goal, but not on the way there.
            world.set_rotation(plank, quat(DQuat::from_rotation_y(0.95 * PI))).unwrap();
            world.tick();
            assert!(world.mover(plank).unwrap().turn_refused);
            assert_eq!(depth(&placed(&lumps(&body), world.at(plank), world.turn(plank)), &soup, []), 0.0);
        }
        near(world.turn(plank).to_scaled_axis().y, 0.48_f64.asin(), 0.03);
        world.tick();
        assert!(!world.mover(plank).unwrap().turn_refused);
    }

    fn a_stool_straddles_a_beam_and_no_speed_takes_its_legs_through_a_rail<S>() {
        let level = level_blob(&floor_with(&[[[-9.0, 0.0, -0.1], [9.0, 0.4, 0.1]], [[5.0, 0.0, -2.0], [5.002, 0.05, 2.0]]]));
        for speed in [3.0, 300.0] {
            world!(world);
            attach(world, &level);
            let stool = world.add_prop(&PropDef::new(Body::Model(model(&STOOL), Form::Hulls), vec3([0.0, 0.311, 0.0]))).unwrap();
            for _ in 0..120 {
                world.stride(stool, speed, 0.0);
            }
            near3(world.at(stool), [4.72, 0.31, 0.0], 0.002);
        }
    }

    fn a_level_is_not_attached_through_a_prop<S>() {
        let floor = floor();
        world!(world);
        let prop = world.add_prop(&PropDef::new(Body::default(), vec3([0.0, 0.45, 0.0]))).unwrap();
        assert_eq!(world.attach(Level::load(&floor).unwrap(), 0), Err(Error::Blocked));
        world.teleport(prop, vec3([0.0, 0.55, 0.0])).unwrap();
        attach(world, &floor);
    }

    fn props_bump_by_their_bodies_and_not_by_their_bounds<S>() {
        let cube = boxes_model(&[[[-0.5; 3], [0.5; 3]]]);
        let hulls = Body::Model(model(&cube), Form::Hulls);
        for (a, b, speed) in [(Body::default(), Body::default(), 3.0), (hulls, Body::default(), 200.0), (hulls, hulls, 3.0), (hulls, hulls, 200.0)] {
            world!(world);
            let pusher = world.add_prop(&weightless(a, [-2.0, 0.0, 0.0])).unwrap();
            let pushed = world.add_prop(&weightless(b, [0.0, 0.1, 0.1])).unwrap();
            let beside = world.add_prop(&weightless(b, [0.0, 0.0, -1.02])).unwrap();
            while world.at(pushed).x < 1.0 {
                let events = world.stride(pusher, speed, 0.0);
                assert!(events.iter().all(|event| (event.kind, event.other) == (EventKind::Bump, pushed)));
                assert!(world.at(pushed).x - world.at(pusher).x > 0.998);
            }
            near3(world.at(pushed) - world.at(pusher), [1.0, 0.1, 0.1], 0.002);
            near3(world.at(beside), [0.0, 0.0, -1.02], 0.0001);
        }
    }

    fn movers_made_of_spheres_bump_each_other_and_a_static_model<S>() {
        let (body, empty) = (Body::Model(model(&STONE), Form::Spheres), soup(&Scene::default()));
        let own = lumps(&body);
        world!(world);
        let mut gate = InstanceDef::solid(Body::Box { half: vec3([0.1, 9.0, 9.0]) }, vec3([3.0, 0.0, 0.0]));
        let wall = boxes_model(&[[[-0.1, -9.0, -9.0], [0.1, 9.0, 9.0]]]);
        let fixture = placed(&lumps(&gate.body), DVec3::X * 3.0, DQuat::IDENTITY);
        gate.body = Body::Model(model(&wall), Form::Hulls);
        let gate = world.add_instance(&gate).unwrap();
        let pair = [-0.5, 1.0].map(|x| world.add_prop(&weightless(body, [x, 0.0, 0.0])).unwrap());
        let mut events = Vec::new();
        for _ in 0..180 {
            events.extend(world.stride(pair[0], 2.0, 0.0).iter().map(|event| (event.kind, event.other)));
            let [a, b] = pair.map(|prop| placed(&own, world.at(prop), DQuat::IDENTITY));
            assert!(depth(&a, &empty, &b) < 0.04);
            assert_eq!(depth(&[a, b].concat(), &empty, &fixture), 0.0);
        }
        assert!(events.contains(&(EventKind::Bump, pair[1])) && events.contains(&(EventKind::HitLevel, gate)));
    }

    fn a_shot_stops_at_a_leg_and_passes_between_two<S>() {
        for (z, blocks) in [(0.25, true), (0.0, true), (0.25, false), (0.0, false)] {
            world!(world);
            let mut def = weightless(Body::Model(model(&STOOL), Form::Hulls), [0.0; 3]);
            def.settings.mass = S::from_f64(10_000.0);
            def.settings.flags.set(Flags::BLOCK_ACTORS, blocks);
            world.add_prop(&def).unwrap();
            let shot = world.ball(0.02, [-2.0, 0.0, z], [300.0, 0.0, 0.0]);
            let mut settings = world.settings(shot).unwrap();
            settings.motion = Motion::Stop;
            world.set_settings(shot, &settings).unwrap();
            let kinds: Vec<_> = world.tick().iter().map(|event| event.kind).collect();
            let (expected, end): (&[_], _) = match (z > 0.0, blocks) {
                (true, true) => (&[EventKind::Bump], -0.29),
                (true, false) => (&[EventKind::Touch, EventKind::Untouch], 3.0),
                (false, _) => (&[], 3.0),
            };
            assert_eq!(kinds, expected);
            near(world.at(shot).x, end, 0.002);
        }
    }

    fn a_pose_lifts_a_prop_off_the_floor_but_never_takes_it_through_a_ceiling<S>() {
        let scene = floor_with(&[[[10.0, 0.9, -5.0], [20.0, 0.91, 5.0]]]);
        let (level, soup) = (level_blob(&scene), soup(&scene));
        world!(world);
        attach(world, &level);
        let body = Body::Model(model(&ARM), Form::Spheres);
        let [free, penned] = [0.0, 12.0].map(|x| world.add_prop(&PropDef::new(body, vec3([x, 0.45, 0.0]))).unwrap());
        assert_eq!(world.set_pose(free, &bent(-FRAC_PI_2)), Ok(true));
        let own = spheres::<S>(model(&ARM), &bent(-FRAC_PI_2));
        let lowest = own.iter().map(|lump| lump.0[0].y - lump.1).fold(0.0, f64::min);
        near3(world.at(free), [0.0, 0.01 - lowest, 0.0], 0.001);
        assert_eq!(depth(&placed(&own, world.at(free), DQuat::IDENTITY), &soup, []), 0.0);
        for _ in 0..8 {
            assert_eq!(world.set_pose(penned, &bent(FRAC_PI_2)), Ok(false));
        }
        let (movers, mut hits) = (Filter::only(jostle::Targets::MOVERS), [jostle::Hit::default()]);
        let mut reaches = |y| world.overlap(cylinder(4.0, 1.0), vec3([13.0, y, 0.0]), &movers, &mut hits).unwrap();
        assert_eq!([reaches(0.8), reaches(0.9), reaches(-1.0)], [1, 0, 0]);
    }

    fn a_pose_that_is_unfit_or_would_cover_a_mover_changes_nothing<S>() {
        let mut memory = jostle::Memory::<S, 8, 4, 14, 3>::new();
        let world = &mut World::new(&mut memory);
        let forms = [(Form::Spheres, 0.0), (Form::Triangles, 5.0), (Form::Hulls, 9.0)];
        let [first, second, rigid] = forms.map(|(form, z)| {
            world.add_instance(&InstanceDef::solid(Body::Model(model(&ARM), form), vec3([0.0, 0.0, z]))).unwrap()
        });
        world.ball(0.1, [1.0, 0.8, 0.0], [0.0; 3]);
        world.set_pose(first, &bent(-1.0)).unwrap();
        let (hash, mut huge) = (world.hash(), bent::<S>(0.0));
        huge[1].rows[0][3] = S::from_f64(9000.0);
        assert_eq!(world.set_pose(first, &bent(FRAC_PI_2)), Err(Error::Blocked));
        assert_eq!(world.set_pose(first, &huge), Err(Error::OutOfRange));
        assert_eq!(world.set_pose(first, &huge[..1]), Err(Error::OutOfRange));
        assert_eq!(world.set_pose(rigid, &bent(0.0)), Err(Error::WrongKind));
        assert_eq!(world.set_pose(second, &bent(0.0)), Err(Error::Full));
        assert_eq!(world.hash(), hash);
        world.remove(first).unwrap();
        assert_eq!(world.set_pose(second, &bent(0.0)), Ok(true));
    }
}

#[test]
fn the_spheres_of_a_skin_with_no_animation_follow_its_weights() {
    let mut scene = ARM_SCENE.clone();
    scene.skin.as_mut().unwrap().animations.clear();
    let blob = model_blob(&scene);
    let [rest, raised] = [0.0, FRAC_PI_2].map(|angle| spheres::<f32>(model(&blob), &bent(angle)));
    for (rest, raised) in rest.iter().zip(raised).map(|(rest, raised)| (rest.0[0], raised.0[0])) {
        if (rest.x - 1.0).abs() > 0.1 {
            near(raised.y, if rest.x > 1.0 { rest.x - 1.0 } else { rest.y }, 0.001);
        }
    }
}
