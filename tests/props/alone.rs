//! Bodies are tested against each other, and against rays, with no world.

use jostle_oracle::signed_distance;

use crate::judge::{Lump, lumps, placed};
use crate::support::*;

fn def<S: Scalar>(body: Body<'_, S>, position: DVec3, turn: DQuat) -> InstanceDef<'_, S> {
    let mut def = InstanceDef::solid(body, vec3(position));
    def.rotation = quat(turn);
    def
}

/// Each body that the oracle can judge.
fn bodies<S: Scalar>() -> [Body<'static, S>; 6] {
    [
        Body::Box { half: vec3([0.4, 0.1, 0.3]) },
        Body::Upright(sphere(0.3)),
        Body::Upright(capsule(0.2, 0.9)),
        Body::Model(model(&STONE), Form::Hulls),
        Body::Model(model(&STOOL), Form::Hulls),
        Body::Model(model(&STONE), Form::Spheres),
    ]
}

/// The signed distance of each pair of pieces.
fn distances<'l>(a: &'l [Lump], b: &'l [Lump]) -> impl Iterator<Item = (f64, [&'l Lump; 2])> {
    let pairs = a.iter().flat_map(move |a| b.iter().map(move |b| [a, b]));
    pairs.map(|[a, b]| (signed_distance(&a.points(), &b.points()) - a.1 - b.1, [a, b]))
}

/// How far a piece reaches along a direction.
fn reach(Lump(points, radius, _): &Lump, way: DVec3) -> f64 {
    points.iter().map(|point| point.dot(way)).fold(f64::MIN, f64::max) + radius
}

in_both! {
    fn every_pair_of_bodies_is_as_far_apart_as_the_oracle_says<S>() {
        let (dice, mut outcomes) = (&mut Dice(7), [0; 3]);
        for (a, b) in bodies::<S>().into_iter().flat_map(|a| bodies().map(|b| (a, b))) {
            for _ in 0..12 {
                let here = dice.direction() * 30.0;
                let there = here + dice.direction() * dice.roll(0.1, 1.6);
                let (turn, other_turn) = (dice.turn(), dice.turn());
                let found = def(a, here, turn).gap(&def(b, there, other_turn), S::from_f64(0.4)).unwrap();
                let (own, others) = (placed(&lumps(&a), here, turn), placed(&lumps(&b), there, other_turn));
                let least = distances(&own, &others).map(|pair| pair.0).fold(f64::MAX, f64::min);
                near(found.map_or(0.4, |gap| gap.distance.to_f64()), least.min(0.4), 0.001);
                outcomes[found.map_or(2, |_| usize::from(least > 0.0))] += 1;
                if let Some(normal) = found.map(|gap| plain(gap.normal)) {
                    let mut nearest = distances(&own, &others).filter(|pair| pair.0 < least + 0.001);
                    assert!(nearest.any(|(_, [a, b])| (reach(a, -normal) + reach(b, normal) + least).abs() < 0.002));
                }
            }
        }
        assert!(outcomes.iter().all(|&count| count > 50), "{outcomes:?}");
    }

    fn a_cylinder_and_a_shell_are_as_far_from_each_body_as_geometry_says<S>() {
        let cube = boxes_model(&[[[-0.5; 3], [0.5; 3]]]);
        let (drum, shell) = (Body::Upright(cylinder::<S>(0.5, 1.0)), Body::Model(model(&cube), Form::Triangles));
        // Each is one metre wide, and has its middle this far above its origin.
        let others = [
            (drum, 0.5),
            (shell, 0.0),
            (Body::default(), 0.0),
            (Body::Upright(sphere(0.5)), 0.5),
            (Body::Upright(capsule(0.5, 2.0)), 1.0),
            (Body::Model(model(&cube), Form::Hulls), 0.0),
        ];
        for (&(a, lift), (b, other_lift)) in others[..2].iter().flat_map(|a| others.map(|b| (a, b))) {
            let at = |x: f64| def(a, DVec3::new(x, -lift, 0.0), DQuat::IDENTITY);
            let other = def(b, DVec3::Y * -other_lift, DQuat::IDENTITY);
            let gap = at(1.25).gap(&other, S::from_f64(1.0)).unwrap().unwrap();
            near(gap.distance.to_f64(), 0.25, 0.001);
            near3(plain(gap.normal), DVec3::X, 0.02);
            assert_eq!(at(1.25).gap(&other, S::from_f64(0.0)), Ok(None));
            assert_eq!(at(15_000.0).gap(&other, S::from_f64(128.0)), Ok(None));
            assert_eq!(at(1.25).gap(&other, S::from_f64(129.0)), Err(Error::OutOfRange));
            assert_eq!(at(17_000.0).gap(&other, S::from_f64(1.0)), Err(Error::OutOfRange));
        }
    }

    fn a_ray_meets_a_turned_body_where_geometry_says_and_names_its_piece<S>() {
        let cube = boxes_model(&[[[5.0; 3], [6.0; 3]], [[-0.5, 0.0, -0.5], [0.5, 2.0, 0.5]]]);
        // Each reaches this far up from its origin, and is laid along -X.
        let bodies = [
            (Body::Box { half: vec3::<S>([0.3, 1.5, 0.2]) }, 1.5),
            (Body::Upright(sphere(0.5)), 1.0),
            (Body::Upright(capsule(0.5, 3.0)), 3.0),
            (Body::Upright(cylinder(0.5, 2.5)), 2.5),
            (Body::Model(model(&cube), Form::Hulls), 2.0),
            (Body::Model(model(&cube), Form::Triangles), 2.0),
        ];
        for (body, height) in bodies {
            let mut def = def(body, DVec3::new(10.0, 1.0, 2.0), DQuat::from_rotation_z(std::f64::consts::FRAC_PI_2));
            (def.material, def.user) = (3, 4);
            let cast = |y, length| def.ray(&ray([0.0, y, 2.0], [2.0, 0.0, 0.0], length));
            let hit = cast(1.0, 20.0).unwrap().unwrap();
            near(hit.distance.to_f64(), 10.0 - height, 0.001);
            near3(plain(hit.point), [10.0 - height, 1.0, 2.0], 0.001);
            near3(plain(hit.normal), -DVec3::X, 0.002);
            assert_eq!((hit.user, hit.front, hit.inside), (4, true, false));
            match body {
                Body::Model(_, Form::Triangles) => assert_eq!((hit.triangle / 12, hit.material), (1, 1)),
                Body::Model(..) => assert_eq!((hit.part, hit.material), (1, 3)),
                _ => assert_eq!((hit.part, hit.material), (u32::MAX, 3)),
            }
            assert_eq!((cast(1.0, 9.99 - height), cast(1.51, 20.0)), (Ok(None), Ok(None)));
            assert_eq!(cast(1.0, -1.0), Err(Error::OutOfRange));
        }
    }
}
