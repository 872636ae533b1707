//! Queries find instances, props, platforms and hit models, and name what they found.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use jostle::{Hit, Targets};

use crate::support::*;

const NONE: u32 = Hit::<f32>::NONE;

in_both! {
    fn a_ray_from_inside_hits_at_once_and_one_of_no_length_misses<S>() {
        let cube = boxes_model(&[[[-1.0; 3], [1.0; 3]]]);
        let shapes = [(sphere::<S>(1.0), -1.0), (capsule(1.0, 4.0), -2.0), (cylinder(1.0, 4.0), -2.0)];
        let mut bodies = shapes.map(|(shape, y)| (Body::Upright(shape), y)).to_vec();
        bodies.extend([Body::Model(model(&cube), Form::Hulls), Body::Box { half: vec3([1.0; 3]) }].map(|body| (body, 0.0)));
        for ((body, y), way) in bodies.into_iter().flat_map(|body| [0, 1, 2].map(|way| (body, way))) {
            world!(world);
            let handle = match (body, way) {
                (_, 0) => world.add_instance(&InstanceDef::solid(body, vec3([0.0, y, 0.0]))).unwrap(),
                (Body::Upright(shape), 1) => world.shaped(shape, [0.0, y, 0.0]),
                _ => world.add_prop(&PropDef::new(body, vec3([0.0, y, 0.0]))).unwrap(),
            };
            let cast = |from, direction, length| world.ray(&ray(from, direction, length), &Filter::ALL).unwrap();
            let hit = cast([0.25, 0.0, 0.0], [1.0, 0.0, 0.0], 5.0).unwrap();
            assert_eq!((hit.handle, hit.distance.to_f64(), hit.inside), (handle, 0.0, true));
            assert_eq!(cast([3.0, 0.0, 0.0], [1.0, 0.0, 0.0], 0.0), None);
            assert_eq!(cast([3.0, 0.0, 0.0], [0.0; 3], 0.0), None);
            let hit = cast([3.0, 0.0, 0.0], [-1.0, 0.0, 0.0], 5.0).unwrap();
            near(hit.distance.to_f64(), 2.0, 0.001);
            near3(plain(hit.normal), DVec3::X, 0.002);
        }
    }

    fn a_sweep_that_starts_inside_one_thing_says_so_whatever_else_it_touches<S>() {
        for side in [-1.0_f64, 1.0] {
            // Cubes either side of a ball of radius 0.5: one is 0.3 mm into it, and the other 0.2 m.
            let cubes = [0.9997 * side, -0.8 * side].map(|x| [[x - 0.5, 1.5, -0.5], [x + 0.5, 2.5, 0.5]]);
            let path = |y| ray([0.0, y, 0.0], [side, 0.0, 0.0], 5.0);
            let judge = |world: &World<'_, S>, case: &str| {
                let ball = world.sphere_cast(&path(2.0), S::from_f64(0.5), &Filter::ALL);
                for hit in [ball, world.sweep(sphere(0.5), &path(1.5), &Filter::ALL)] {
                    let hit = hit.unwrap().unwrap();
                    assert!(hit.inside && hit.distance.to_f64() == 0.0, "{case}: {hit:?}");
                    near3(plain(hit.normal), [side, 0.0, 0.0], 0.002);
                }
            };
            let (levels, both) = (cubes.map(|cube| level_blob(&floor_with(&[cube]))), boxes_model(&cubes));
            for kinds in (0..9).map(|case| [case / 3, case % 3]) {
                world!(world);
                for index in 0..2 {
                    let (body, at) = block::<S>(cubes[index]);
                    match kinds[index] {
                        0 => attach(world, &levels[index]),
                        1 => world.add_instance(&InstanceDef::solid(body, at)).unwrap(),
                        _ => world.shaped(sphere(0.5), [at.x.to_f64(), 1.5, 0.0]),
                    };
                }
                judge(world, &format!("{kinds:?}"));
            }
            for form in [Form::Hulls, Form::Triangles] {
                world!(world);
                world.add_instance(&InstanceDef::solid(Body::Model(model(&both), form), vec3([0.0; 3]))).unwrap();
                judge(world, &format!("{form:?}"));
            }
            let level = level_blob(&floor_with(&cubes));
            world!(world);
            attach(world, &level);
            judge(world, "one level");
        }
    }

    fn every_query_meets_a_turned_box_where_geometry_puts_it<S>() {
        let cube = boxes_model(&[[[-0.5; 3], [0.5; 3]]]);
        let bodies = [Body::default(), Body::Model(model(&cube), Form::Hulls), Body::Model(model(&cube), Form::Triangles)];
        for body in bodies {
            world!(world);
            let mut def = InstanceDef::solid(body, vec3([7.0, 1.0, 0.0]));
            (def.rotation, def.user, def.layer) = (quat(DQuat::from_rotation_y(FRAC_PI_4)), 9, 4);
            let handle = world.add_instance(&def).unwrap();
            let (edge, all) = (7.0 - 0.5_f64.sqrt(), &Filter::ALL);
            let aside = ray([0.0, 1.0, 0.2], [1.0, 0.0, 0.0], 20.0);
            let hit = world.ray(&aside, all).unwrap().unwrap();
            assert_eq!((hit.handle, hit.user, hit.front), (handle, 9, true));
            near3(plain(hit.point), [edge + 0.2, 1.0, 0.2], 0.001);
            near3(plain(hit.normal), DVec3::new(-1.0, 0.0, 1.0).normalize(), 0.001);

            let toward = |y| ray([0.0, y, 0.0], [1.0, 0.0, 0.0], 20.0);
            let hits = [
                world.sphere_cast(&toward(1.0), S::from_f64(0.3), all),
                world.sweep(capsule(0.3, 2.0), &toward(0.0), all),
                world.sweep(cylinder(0.3, 2.0), &toward(1.4), all),
            ];
            for hit in hits {
                near(hit.unwrap().unwrap().distance.to_f64(), edge - 0.3, 0.001);
            }
            assert_eq!(world.sweep(cylinder(0.3, 2.0), &toward(1.501), all), Ok(None));
            let nearest = world.closest_point(vec3([5.0, 1.0, 0.0]), S::from_f64(2.0), all).unwrap().unwrap();
            near3(plain(nearest.point), [edge, 1.0, 0.0], 0.001);
            let mut found = [Hit::default(); 2];
            assert_eq!(world.overlap(sphere(0.3), vec3([7.0, 1.4, 0.0]), all, &mut found), Ok(1));
            near(found[0].distance.to_f64(), -0.1, 0.001);

            let mut filter = Filter::ALL;
            for (mask, targets, is_met) in [(4, Targets::INSTANCES, true), (3, Targets::INSTANCES, false), (4, !Targets::INSTANCES, false)] {
                (filter.mask, filter.targets) = (mask, targets);
                assert_eq!(world.ray_any(&aside, &filter), Ok(is_met));
            }
        }
    }

    fn a_hit_names_the_part_or_the_triangle_and_its_material<S>() {
        for form in [Form::Hulls, Form::Triangles] {
            world!(world);
            let mut def = PropDef::new(Body::Model(model(&STOOL), form), vec3([0.0; 3]));
            def.material = 40;
            let stool = world.add_platform(&def).unwrap();
            let at_leg = ray([3.0, 0.0, -0.25], [-1.0, 0.0, 0.0], 9.0);
            let hit = world.ray(&at_leg, &Filter::only(Targets::PLATFORMS)).unwrap().unwrap();
            let names = (hit.part, hit.object, hit.triangle / 12, hit.material, hit.bone);
            assert_eq!(names, if form == Form::Hulls { (2, NONE, NONE / 12, 40, NONE) } else { (NONE, 2, 2, 2, NONE) });
            assert_eq!(world.ray(&at_leg, &Filter::ALL.ignoring(stool)), Ok(None));
            let walker = world.shaped(sphere(0.1), [0.0, 0.31, 0.0]);
            world.tick();
            let ground = world.mover(walker).unwrap().ground.unwrap();
            assert_eq!((ground.handle, ground.material), (stool, if form == Form::Hulls { 40 } else { 0 }));
        }
    }

    fn a_hit_model_is_hit_in_its_pose_and_never_hinders_its_mover<S>() {
        let level = level_blob(&floor_with(&[[[-5.0, 0.5, -5.0], [5.0, 0.6, 5.0]]]));
        world!(world);
        attach(world, &level);
        let [other, mover] = [9.0, 0.0].map(|x| world.shaped(sphere(0.2), [x, 0.01, 0.0]));
        for (handle, angle) in [(other, -1.0), (mover, FRAC_PI_2)] {
            world.set_hit_model(handle, Some((model(&ARM), Form::Triangles))).unwrap();
            assert_eq!(world.set_pose(handle, &bent(angle)), Ok(true));
        }
        // The pose that is left closes the gap in the arena.
        world.remove(other).unwrap();
        world.set_rotation(mover, quat(DQuat::from_rotation_y(FRAC_PI_2))).unwrap();
        world.stride(mover, 6.0, 0.0);
        near3(world.at(mover), [0.1, 0.01, 0.0], 0.001);

        let movers = Filter::only(Targets::MOVERS);
        let hit = world.ray(&ray([0.13, 0.9, -5.0], [0.0, 0.0, 1.0], 9.0), &movers).unwrap().unwrap();
        assert_eq!((hit.handle, hit.bone, hit.triangle / 12), (mover, 1, 1));
        assert!(hit.large_sphere != NONE && hit.small_sphere != NONE);
        near(hit.distance.to_f64(), 3.9, 0.001);
        for corner in world.hit_triangle(&hit).unwrap().map(plain) {
            near3((corner - DVec3::new(0.1, 0.51, -1.1)).abs(), [0.1, 0.5, 0.0], 0.001);
        }
        let at_shape = ray([-5.0, 0.3, 0.0], [1.0, 0.0, 0.0], 9.0);
        assert_eq!(world.ray_any(&at_shape, &movers), Ok(false));
        world.set_hit_model(mover, None).unwrap();
        assert_eq!(world.ray_any(&at_shape, &movers), Ok(true));
    }

    fn the_grid_finds_every_instance_once_whatever_its_size_and_place<S>() {
        world!(world);
        let dice = &mut Dice(3);
        let mut all = Vec::new();
        for round in 0..400 {
            let centre = DVec3::new(dice.roll(-90.0, 90.0), 0.0, dice.roll(-90.0, 90.0));
            let half = DVec3::ONE.map(|_| dice.roll(0.1, if round % 25 == 0 { 40.0 } else { 1.9 }));
            all.push((world.solid([centre - half, centre + half].map(Into::into)), centre, half));
            if round % 2 == 1 {
                world.remove(all.swap_remove(dice.below(all.len())).0).unwrap();
            }
        }
        for _ in 0..1000 {
            let (point, radius) = (DVec3::new(dice.roll(-95.0, 95.0), 0.0, dice.roll(-95.0, 95.0)), dice.roll(0.1, 4.0).powi(3));
            let gap = |&(_, centre, half): &(Handle, DVec3, DVec3)| ((point - centre).abs() - half).max(DVec3::ZERO).length() - radius;
            let found = world.overlap(sphere(radius), vec3(point - DVec3::Y * radius), &Filter::ALL, &mut []).unwrap();
            let [least, most] = [-0.001, 0.001].map(|band| all.iter().filter(|one| gap(one) < band).count());
            assert!((least..=most).contains(&found), "{found} for {least} at {point}");
        }
    }

    fn a_world_gives_the_rooms_of_its_levels<S>() {
        let blob = level_blob(&jostle_cli::demo::scene());
        world!(world);
        let level = attach(world, &blob);
        let rooms = [-15.0, 15.0].map(|at| world.room(level, vec3([at, 1.0, at])).unwrap());
        assert_ne!(rooms[0], rooms[1]);
        assert_eq!(world.room(Handle::NULL, vec3([0.0; 3])), Err(Error::StaleHandle));
    }
}
