//! No event that happens once is lost.

use crate::stage::*;

in_both!(shot_beside_a_crowd, recycled_slot, row_of_triggers);

fn bullet<S: Scalar>(stage: &mut Stage<S>, centre: [f64; 3], reach: f64) -> Handle {
    let speed = reach / stage.dt();
    let bullet = stage.ball(0.05, centre, [speed, 0.0, 0.0]);
    stage.change(bullet, |settings| settings.motion = Motion::Stop);
    bullet
}

/// Fills the list with a crowd's bumps. In a default world the 16 only come near to filling it.
fn shot_beside_a_crowd<S: Scalar>() {
    for case @ (rate, (count, events)) in each(RATES, [(16, 64), (30, 64), (16, 16)]) {
        let mut stage = Stage::<S>::empty(rate, case);
        *stage = match events {
            16 => World::new(Box::leak(Box::new(Memory::<S, 16>::new()))),
            _ => World::new(Box::leak(Box::new(Memory::<S>::new()))),
        };
        let mut stage = stage.with_floor();
        let place = |i: i32| [f64::from(i % 6) - 27.3, SKIN, f64::from(i / 6) - 2.1];
        let crowd: Vec<_> = (0..count).map(|i| stage.character(place(i))).collect();
        let target = stage.character([25.0, SKIN, 0.0]);
        stage.advance(&[]);
        for _ in stage.steps(2.0) {
            let toward = |&mover: &Handle| {
                let way = (DVec3::X * -25.0 - stage.at(mover)).normalize_or_zero() * 4.0;
                (mover, [way.x, way.z])
            };
            let walks: Vec<_> = crowd.iter().map(toward).collect();
            stage.teleport(target, vec3([25.0, SKIN, 0.0])).unwrap();
            let shot = bullet(&mut stage, [23.0, 1.0, 0.0], 3.0);
            stage.advance(&walks);
            let hit = (EventKind::Bump, target, shot);
            assert!(stage.events().any(|event| (event.kind, event.mover, event.other) == hit));
            stage.remove(shot).unwrap();
        }
        assert!(events == 64 || stage.events_overflowed());
    }
}

fn recycled_slot<S: Scalar>() {
    for case @ (rate, was_touching) in each(RATES, [false, true]) {
        let mut stage = Stage::<S>::empty(rate, case).with_floor();
        let movers: Vec<_> = (0..32).map(|i| stage.character([0.0, SKIN, f64::from(i)])).collect();
        let gate = stage.trigger([[-2.0, 0.0, -1.0], [-1.9, 2.0, 1.0]]);
        if was_touching {
            stage.trigger([[-0.1, 0.0, 19.9], [0.1, 2.0, 20.1]]);
        }
        stage.advance(&[]);
        stage.remove(movers[20]).unwrap();
        let shot = bullet(&mut stage, [-3.0, 1.0, 0.0], 5.0);
        stage.change(shot, |settings| settings.flags = jostle::Flags::COLLIDE_ACTORS);
        stage.advance(&[]);
        let found = touches(&stage.events().collect::<Vec<_>>());
        assert!(found.contains(&(EventKind::Touch, shot, gate)));
        assert!(found.contains(&(EventKind::Touch, movers[0], shot)));
        assert_eq!(stage.count(EventKind::Untouch), 2 + usize::from(was_touching));
    }
}

fn row_of_triggers<S: Scalar>() {
    for rate in RATES {
        let mut stage = Stage::<S>::empty(rate, ());
        for x in (0..20).map(|i| 0.4 * f64::from(i)) {
            stage.trigger([[x, -1.0, -1.0], [x + 0.1, 1.0, 1.0]]);
        }
        bullet(&mut stage, [-1.0, 0.0, 0.0], 10.0);
        stage.advance(&[]);
        assert_eq!([EventKind::Touch, EventKind::Untouch].map(|kind| stage.count(kind)), [20, 20]);
    }
}
