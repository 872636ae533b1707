//! Every touch of a trigger is reported, and has one untouch.

use EventKind::{Touch, Untouch};
use jostle::Targets;

use crate::support::*;

in_both! {
    fn a_fast_mover_touches_a_thin_trigger_that_it_crosses_in_one_step<S>() {
        world!(world);
        let trigger = world.trigger([[5.0, 0.0, -2.0], [5.05, 3.0, 2.0]]);
        let ball = world.ball(0.1, [0.5, 1.0, 0.0], [60.0, 0.0, 0.0]);
        for step in 1..=10 {
            let both = vec![(Touch, ball, trigger), (Untouch, ball, trigger)];
            assert_eq!(touches(&world.tick()), if step == 5 { both } else { vec![] });
        }
        near(world.at(ball).x, 10.5, 0.01);
    }

    fn a_removed_mover_untouches_once_under_its_own_name<S>() {
        let floor = floor();
        // With 31 others, the newcomer has to take the same slot.
        for others in [0, 31] {
            world!(world);
            attach(world, &floor);
            let trigger = world.trigger([[-1.0, -1.0, -1.0], [1.0, 3.0, 1.0]]);
            let walker = world.character([-3.0, 0.01, 0.0]);
            for index in 0..others {
                world.character([index.into(), 0.01, 20.0]);
            }
            let mut log = Vec::new();
            for step in 1..=120 {
                if step == 101 {
                    assert!(world.touching(trigger).unwrap().eq([walker]));
                    world.remove(walker).unwrap();
                    world.character([10.0, 0.01, 0.0]);
                }
                let speed = if step <= 60 { 3.0 } else { 0.0 };
                let events = if step <= 100 { world.stride(walker, speed, 0.0) } else { world.tick() };
                log.extend(touches(&events).into_iter().map(|touch| (step, touch)));
            }
            near(log[0].0.into(), 32.0, 1.0);
            assert_eq!(log, [(log[0].0, (Touch, walker, trigger)), (101, (Untouch, walker, trigger))]);
            assert_eq!(world.touching(trigger).unwrap().count(), 0);
        }
    }

    fn a_touch_ends_when_its_trigger_is_switched_off_or_removed<S>() {
        world!(world);
        let mut def = InstanceDef::trigger(Body::default(), vec3([0.0; 3]));
        def.user = 77;
        let trigger = world.add_instance(&def).unwrap();
        let ball = world.ball(0.1, [0.0; 3], [0.0; 3]);
        assert_eq!(touches(&world.tick()), [(Touch, ball, trigger)]);
        world.set_enabled(trigger, false).unwrap();
        assert_eq!(touches(&world.tick()), [(Untouch, ball, trigger)]);
        world.set_enabled(trigger, true).unwrap();
        assert_eq!(touches(&world.tick()), [(Touch, ball, trigger)]);
        world.remove(trigger).unwrap();
        assert_eq!(world.remove(trigger), Err(Error::StaleHandle));
        def.user = 78;
        let next = world.add_instance(&def).unwrap();
        let events = world.tick();
        assert_eq!(touches(&events), [(Touch, ball, next), (Untouch, ball, trigger)]);
        assert_eq!([events[0].other_user, events[1].other_user], [78, 77]);
        assert_eq!(world.tick(), []);
    }

    fn touches_that_overflow_the_events_come_later<S>() {
        let mut memory = jostle::Memory::<S, 2>::new();
        let world = &mut World::new(&mut memory);
        let trigger = world.trigger([[-9.0; 3], [9.0; 3]]);
        let balls = [0.0, 1.0, 2.0, 3.0, 4.0].map(|x| world.ball(0.1, [x, 0.0, 0.0], [0.0; 3]));
        for kind in [Touch, Untouch] {
            let events = [(); 4].map(|()| world.tick()).concat();
            assert_eq!(touches(&events), balls.map(|ball| (kind, ball, trigger)));
            world.remove(trigger).ok();
        }
    }

    fn baked_triggers_are_hulls_that_go_with_their_level<S>() {
        let mut scene = floor_with(&[]);
        // A wedge, whose slope is x + y = 12.
        let ends = [-1.0, 1.0].map(|z| [[10.0, 0.0, z], [12.0, 0.0, z], [10.0, 2.0, z]]);
        for (id, triangles) in [(0xdead_beef, ends.to_vec()), (7, cuboid([[-3.0; 3], [-2.0; 3]]))] {
            let object = scene.add("trigger", 0, &triangles);
            (object.role, object.value) = (Role::Trigger, id);
        }
        let blob = level_blob(&scene);
        world!(world);
        let level = attach(world, &blob);
        assert_eq!([world.add_triggers(level), world.add_triggers(level)], [Ok(2), Ok(0)]);
        let wedge = world.find_triggers(level, 0xdead_beef).unwrap().next().unwrap();
        let down = ray([11.5, 5.0, 0.0], [0.0, -1.0, 0.0], 9.0);
        let hit = world.ray(&down, &Filter::only(Targets::TRIGGERS)).unwrap().unwrap();
        assert_eq!((hit.handle, hit.user), (wedge, 0xdead_beef));
        near(hit.distance.to_f64(), 4.5, 0.001);
        assert_eq!(world.ray(&down, &Filter::ALL).unwrap().unwrap().handle, level);

        world.ball(0.1, [11.5, 1.5, 0.0], [0.0; 3]);
        let inside = world.ball(0.1, [10.5, 0.5, 0.0], [0.0; 3]);
        assert_eq!(touches(&world.tick()), [(Touch, inside, wedge)]);
        for (enabled, kind) in [(false, Untouch), (true, Touch)] {
            world.set_enabled(level, enabled).unwrap();
            assert_eq!(touches(&world.tick()), [(kind, inside, wedge)]);
        }
        world.remove(level).unwrap();
        assert_eq!(touches(&world.tick()), [(Untouch, inside, wedge)]);
        assert_eq!(world.rotation(wedge), Err(Error::StaleHandle));

        let mut memory = jostle::Memory::<S, 4, 1>::new();
        let small = &mut World::new(&mut memory);
        let level = attach(small, &blob);
        let hash = small.hash();
        assert_eq!((small.add_triggers(level), small.hash()), (Err(Error::Full), hash));
    }
}
