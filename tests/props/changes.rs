//! A walker notices whatever the game puts in its way between two steps.

use crate::support::*;

const SPEED: f64 = 2.0;

/// Has a character walk along X, and after each of several numbers of steps does `change` with the X of
/// a place just ahead of its skin. Gives the events that follow, and checks that it is kept back or not.
fn interrupt<S: Scalar, T>(
    is_stopped: bool,
    prepare: impl Fn(&mut World<'_, S>, f64) -> T,
    change: impl Fn(&mut World<'_, S>, T, f64),
) -> Vec<Vec<Event>> {
    let floor = floor();
    let run = |steps: u32| {
        world!(world);
        attach(world, &floor);
        let (hero, ahead) =
            (world.character([0.0, 0.01, 0.0]), f64::from(steps) * SPEED * DT + 0.42);
        let prepared = prepare(world, ahead);
        for _ in 0..steps {
            world.stride(hero, SPEED, 0.0);
        }
        change(world, prepared, ahead);
        let events = world.stride(hero, SPEED, 0.0);
        let expected = if is_stopped { ahead - 0.41 } else { f64::from(steps + 1) * SPEED * DT };
        near(world.at(hero).x, expected, 0.002);
        events
    };
    (20..29).map(run).collect()
}

fn wall(x: f64) -> Corners {
    [[x, 0.0, -1.0], [x + 0.2, 2.0, 1.0]]
}

in_both! {
    fn a_steady_walker_stops_at_an_instance_that_is_added_switched_on_or_posed<S>() {
        interrupt::<S, _>(true, |_, _| (), |world, (), x| _ = world.solid(wall(x)));
        let off = |world: &mut World<'_, S>, x| {
            let wall = world.solid(wall(x));
            world.set_enabled(wall, false).map(|()| wall).unwrap()
        };
        interrupt(true, off, |world, wall, _| world.set_enabled(wall, true).unwrap());
        // The arm lies along Z, far above, until its pose brings it down across the way.
        let arm = |world: &mut World<'_, S>, x| {
            let mut def = InstanceDef::solid(Body::Model(model(&ARM), Form::Triangles), vec3([x + 0.1, 9.0, 0.5]));
            def.rotation = quat(DQuat::from_rotation_y(std::f64::consts::FRAC_PI_2));
            world.add_instance(&def).unwrap()
        };
        interrupt(true, arm, |world, arm, _| {
            let mut pose = bent::<S>(0.0);
            pose[0].rows[1][3] = S::from_f64(-8.0);
            world.set_pose(arm, &pose).unwrap();
        });
    }

    fn a_steady_walker_stops_at_a_platform_that_is_added_teleported_or_moved<S>() {
        interrupt::<S, _>(true, |_, _| (), |world, (), x| _ = world.platform(wall(x), [0.0; 3]));
        let far = |world: &mut World<'_, S>, x: f64| world.platform(wall(x + 20.0), [0.0; 3]);
        interrupt(true, far, |world, wall, x| world.teleport(wall, vec3([x + 0.1, 1.0, 0.0])).unwrap());
        interrupt(true, far, |world, wall, x| world.move_platform(wall, vec3([x + 0.1, 1.0, 0.0])).unwrap());
    }

    fn a_steady_walker_touches_a_trigger_that_is_added<S>() {
        for events in interrupt::<S, _>(false, |_, _| (), |world, (), x| _ = world.trigger(wall(x))) {
            assert!(matches!(touches(&events)[..], [(EventKind::Touch, ..)]), "{events:?}");
        }
    }
}
