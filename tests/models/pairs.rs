//! One model made by code against another, and against points and spheres.

use std::f64::consts::{FRAC_PI_4, SQRT_2};

use jostle::model::{
    Counters, Form, Placed, Plane, Side, Stages, Verdict, contact, ellipsoids, layers, near_parts,
    overlap, part_contact, vertices,
};
use jostle::{Error, Quat, Scalar};
use jostle_bake::{EditedSphere, ModelOptions, bake_model};
use jostle_oracle::Point;

use crate::judge::{BAND, Tally, assert_everything_came_up, gap, judge_poses, parts};
use crate::support::{Baked, DQuat, DVec3, Dice, Place, assert_near, assert_points, plain, vec3};

#[test]
fn made_models_agree_with_the_oracle() {
    let beam = Baked::boxes(&[([3.0, 0.0, 0.0], [1.5, 0.1, 0.2])]);
    let models = [Baked::cube(1.0), Baked::stone(1), Baked::stool(), beam];
    let (mut dice, mut tally) = (Dice(1), Tally::default());
    for first in &models {
        for second in &models {
            judge_poses([first, second], 1000, &mut dice, &mut tally);
        }
    }
    assert_everything_came_up(&tally);
}

/// A ball about the origin, as a model with one small sphere.
pub fn ball(radius: f64) -> Baked {
    balls(&[[0.0; 3]], radius)
}

/// A model with a small sphere at each centre.
pub fn balls(centres: &[[f64; 3]], radius: f64) -> Baked {
    let (scene, mut options) = (Baked::cube(0.1).scene, ModelOptions::default());
    let sphere = |&centre| EditedSphere { centre, radius, bone: None };
    options.fit.spheres = Some(centres.iter().map(sphere).collect());
    Baked { blob: bake_model(&scene, &options).unwrap(), scene }
}

pub fn assert_holds_its_mesh<S: Scalar>(baked: &Baked) {
    for form in [Form::Hulls, Form::Spheres] {
        let placed = baked.at::<S>(form, Place::default());
        let [min, max] = placed.bounds().map(plain);
        for vertex in baked.scene.faces.iter().flat_map(|face| baked.scene.corners(face)) {
            assert!(placed.contains(vec3(vertex)).unwrap(), "{vertex:?} is outside {form:?}");
            assert_eq!(DVec3::from(vertex).clamp(min, max), vertex.into());
        }
    }
}

/// The pieces of a model in a form, as sets of points, and the radius around each.
fn pieces<S: Scalar>(baked: &Baked, form: Form, place: Place) -> Vec<(Vec<Point>, f64)> {
    let scene = &baked.scene;
    let triangle =
        |face| scene.corners(face).map(|corner| place.apply(corner.into()).into()).to_vec();
    match form {
        Form::Hulls => parts(baked, place).into_iter().map(|part| (part, 0.0)).collect(),
        Form::Triangles => scene.faces.iter().map(|face| (triangle(face), 0.0)).collect(),
        _ => (baked.at::<S>(form, place).small_spheres())
            .map(|(centre, radius)| (vec![plain(centre).into()], radius.to_f64()))
            .collect(),
    }
}

in_both! {
    fn perfectly_aligned_cubes_and_spheres_part_along_an_axis<S>() {
        let (cube, ball) = (Baked::cube(1.0), ball(0.5));
        let against = |baked: &Baked, form, y| {
            let [a, b] = [0.0, y].map(|y| baked.at::<S>(form, Place::moved([0.0, y, 0.0])));
            contact(&a, &b, Stages::default(), None)
        };
        let stacked = against(&cube, Form::Hulls, 0.92).unwrap();
        assert_near(stacked.depth, 0.08, 0.001);
        assert_points(stacked.normal, DVec3::Y);
        assert!(against(&cube, Form::Hulls, 1.0).is_none_or(|touch| touch.depth.to_f64() < 0.001));
        let merged = against(&cube, Form::Hulls, 0.0).unwrap();
        assert_near(merged.depth, 1.0, 0.001);
        assert_near(plain(merged.normal).abs().max_element() as f32, 1.0, 1e-6);
        let balls = against(&ball, Form::Spheres, 0.0).unwrap();
        assert_near(balls.depth, 1.0, 0.001);
        assert_points(balls.normal, DVec3::Y);
    }

    fn beams_that_cross_edge_through_edge_need_the_exact_test<S>() {
        let beams = [[2.0, 0.1, 0.1], [0.1, 0.1, 2.0]].map(|half| Baked::boxes(&[([0.0; 3], half)]));
        let lower = beams[0].at::<S>(Form::Hulls, Place::new(DVec3::ZERO, DQuat::from_rotation_x(FRAC_PI_4)));
        let upper = |depth: f64| {
            let place = Place::new(DVec3::Y * (0.2 * SQRT_2 - depth), DQuat::from_rotation_z(FRAC_PI_4));
            beams[1].at::<S>(Form::Hulls, place)
        };
        let mut counters = Counters::default();
        assert_eq!(vertices(&lower, &upper(0.01), [0, 0]), Verdict::Perhaps);
        assert_eq!(layers(&lower, &upper(-0.01), [0, 0]), Verdict::Perhaps);
        assert!(overlap(&lower, &upper(0.01), Stages::default(), Some(&mut counters)));
        assert!(!overlap(&lower, &upper(-0.01), Stages::default(), Some(&mut counters)));
        assert_eq!(counters.exact, 2);
        let touch = part_contact(&lower, &upper(0.01), [0, 0]).unwrap();
        assert_near(touch.depth, 0.01, 2e-4);
        assert_points(touch.normal, DVec3::Y);
    }

    fn each_stage_answers_alone<S>() {
        let (stool, cube, die) = (Baked::stool(), Baked::cube(1.0), Baked::cube(0.1));
        let at = |baked, position| Baked::at::<S>(baked, Form::Hulls, Place::moved(position));
        let big = at(&cube, [0.0; 3]);
        let verdicts = [0.9, 1.4, 1.8].map(|x| ellipsoids(&big, &at(&cube, [x, 0.0, 0.0])));
        assert_eq!(verdicts, [Verdict::Certainly, Verdict::Perhaps, Verdict::Not]);
        assert_eq!(layers(&big, &at(&die, [0.56, 0.0, 0.0]), [0, 0]), Verdict::Not);
        assert_eq!(vertices(&big, &at(&die, [0.54, 0.0, 0.0]), [0, 0]), Verdict::Certainly);
        assert_eq!(layers(&big, &big, [0, 1]), Verdict::Not);
        assert_eq!(near_parts(&at(&stool, [0.0; 3]), &at(&die, [0.5, 0.2, 0.5])), [1 << 4, 1]);
        assert_eq!(near_parts(&at(&die, [0.5, 0.2, 0.5]), &at(&stool, [0.0; 3])), [1, 1 << 4]);
    }

    fn every_pair_of_forms_gives_its_deepest_overlap<S>() {
        let (models, mut dice) = ([Baked::stool(), Baked::cube(0.8)], Dice(4));
        let forms = [Form::Spheres, Form::Hulls, Form::Triangles];
        for forms in forms.iter().flat_map(|&a| forms.map(|b| [a, b])) {
            let mut overlaps = 0;
            for _ in 0..60 {
                let apart = dice.point() * 1.6;
                let places = [dice.place(DVec3::Y * 0.5, apart), dice.place(DVec3::ZERO, DVec3::ZERO)];
                let [a, b] = [0, 1].map(|i| models[i].at::<S>(forms[i], places[i]));
                let [first, second] = [0, 1].map(|i| pieces::<S>(&models[i], forms[i], places[i]));
                let mut truth = 1.0_f64;
                for ((p, r), (q, s)) in first.iter().flat_map(|p| second.iter().map(move |q| (p, q))) {
                    let sets = [p, q].map(std::slice::from_ref);
                    truth = truth.min(gap(sets[0], sets[1], truth + r + s) - r - s);
                }
                let depth = contact(&a, &b, Stages::default(), None).map_or(0.0, |c| c.depth.to_f64());
                assert!((depth + truth.min(0.0)).abs() < BAND, "{forms:?}: {depth} at {truth}");
                assert!(truth.abs() < BAND || overlap(&a, &b, Stages::default(), None) == (truth < 0.0));
                overlaps += u32::from(truth < 0.0);
            }
            assert!((5..55).contains(&overlaps), "{forms:?}: {overlaps}");
        }
    }

    fn a_sphere_is_pushed_from_the_part_that_it_touches<S>() {
        let stool = Baked::stool();
        let place = Place::new(DVec3::X * 7000.0, DQuat::from_rotation_z(-2.0 * FRAC_PI_4));
        let touch = |x| stool.ball_in_parts::<S>(place, [x, 0.0, 0.0], 0.25);
        let top = touch(7001.125).unwrap();
        assert_near(top.distance, -0.125, 2e-4);
        assert_points(top.normal, DVec3::X);
        assert_eq!([touch(7000.5), touch(-16_000.0)], [None, None]);
    }

    fn points_are_behind_on_or_before_a_plane<S>() {
        let plane = Plane { normal: vec3::<S>([0.0, 1.0, 0.0]), offset: S::from_f64(2.0) };
        let sides = [1.999, 2.0, 2.001].map(|y| plane.side(vec3([16_000.0, y, -16_000.0])).unwrap());
        assert_eq!(sides, [Side::Behind, Side::On, Side::Before]);
        assert_eq!(plane.side(vec3([0.0, 17_000.0, 0.0])), Err(Error::OutOfRange));
    }

    fn a_model_contains_its_own_mesh_and_not_its_hollows<S>() {
        [Baked::stool(), Baked::stone(2)].iter().for_each(assert_holds_its_mesh::<S>);
        let stool = Baked::stool();
        let holds = |point| stool.at::<S>(Form::Hulls, Place::default()).contains(vec3(point)).unwrap();
        assert_eq!([0.5, 0.899, 0.901, 1.0, 1.001].map(|y| holds([0.0, y, 0.0])), [false, false, true, true, false]);
    }

    fn the_largest_models_work_at_the_ends_of_the_world<S>() {
        let (huge, mut dice) = (Baked::cube(511.0), Dice(5));
        for (form, stages) in [Form::Hulls, Form::Spheres].into_iter().zip(crate::judge::each_stage_off().into_iter().rev()) {
            let mut at = |at: f64| huge.at::<S>(form, dice.place(DVec3::ZERO, DVec3::splat(at)));
            let a = at(16_000.0);
            for (other, meets) in [(15_800.0, true), (14_000.0, false), (11_600.0, false), (-16_000.0, false)] {
                assert_eq!(contact(&a, &at(other), stages, None).is_some(), meets, "{form:?} {other}");
            }
        }
        let [a, b] = [0.0, 510.0].map(|y| huge.at::<S>(Form::Hulls, Place::moved([9.0, y, 0.0])));
        assert_near(contact(&a, &b, Stages::default(), None).unwrap().depth, 1.0, 0.006);
    }

    fn a_place_out_of_range_is_refused<S>() {
        let cube = Baked::cube(1.0);
        let place = |x, w| {
            let rotation = Quat { w: S::from_f64(w), ..Quat::default() };
            Placed::new(cube.model(), Form::Hulls, vec3([x, 0.0, 0.0]), rotation).err()
        };
        assert_eq!([place(16_001.0, 1.0), place(0.0, 0.0)], [Some(Error::OutOfRange); 2]);
        assert_eq!(place(16_000.0, 1.0), None);
    }
}
