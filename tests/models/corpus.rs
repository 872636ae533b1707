//! Real props and skinned models, from the folder that `JOSTLE_CORPUS` names.

use std::sync::LazyLock;

use jostle::model::{Counters, Form, Stages, Verdict, ellipsoids, overlap};
use jostle::{Fixed, Model, Scalar};
use jostle_bake::internal::ModelSummary;
use jostle_bake::{ModelOptions, bake_model};

use crate::judge::{Tally, assert_everything_came_up, each_stage_off, gap, judge_poses, parts};
use crate::support::{Baked, Dice, Place};
use crate::{pairs, rays, skinned};

const FILES: [&str; 8] = [
    "barrel.glb",
    "crate.glb",
    "table.glb",
    "doorway.obj",
    "mug/mug_empty.gltf",
    "chair/plastic_monobloc_chair_01_1k.gltf",
    "teapot.glb",
    "truck.glb",
];

static PROPS: LazyLock<Option<Vec<Baked>>> =
    LazyLock::new(|| FILES.iter().map(|file| Baked::corpus(&format!("props/{file}"))).collect());

#[test]
fn props_agree_with_the_oracle_in_100_000_poses() {
    let Some(props) = PROPS.as_ref() else { return };
    let (mut dice, mut tally) = (Dice(1), Tally::default());
    for first in props {
        for second in props {
            judge_poses([first, second], 100_000_u32.div_ceil(64), &mut dice, &mut tally);
        }
    }
    assert_everything_came_up(&tally);
}

#[test]
fn props_load_and_a_second_bake_gives_the_same_bytes() {
    let Some(props) = PROPS.as_ref() else { return };
    for (file, prop) in FILES.iter().zip(props) {
        let ModelSummary { parts, small_spheres, .. } = ModelSummary::read(&prop.blob).unwrap();
        println!("{file}: {} bytes, {parts} parts, {small_spheres} spheres", prop.blob.len());
        assert_eq!(Model::load(&prop.blob).unwrap().part_count(), parts);
    }
    assert!(bake_model(&props[2].scene, &ModelOptions::default()).unwrap() == props[2].blob);
}

#[test]
fn each_stage_spares_the_exact_test_some_pairs() {
    let Some(props) = PROPS.as_ref() else { return };
    let work = |stages| {
        let (mut dice, mut counters) = (Dice(2), Counters::default());
        for pair in [[0, 1], [2, 7], [3, 5]].map(|pair| pair.map(|i| &props[i])).repeat(500) {
            let [(first, near), (second, far)] = pair.map(Baked::ball);
            let apart = dice.point() * (near + far);
            let a = pair[0].at::<f32>(Form::Hulls, dice.place(first, apart));
            overlap(
                &a,
                &pair[1].at(Form::Hulls, dice.place(second, apart * 0.0)),
                stages,
                Some(&mut counters),
            );
        }
        println!("{stages:?} {counters:?}");
        counters
    };
    let (all, [no_ellipsoids, no_tree, no_layers, no_vertices, _]) =
        (work(Stages::default()), each_stage_off().map(work));
    let later = |counters: Counters| counters.layers + counters.vertices + counters.exact;
    assert!(later(all) < later(no_ellipsoids) && later(all) < later(no_tree));
    assert!(all.exact < no_layers.exact && all.exact < no_vertices.exact);
}

#[test]
fn ellipsoids_settle_half_of_the_near_misses_of_a_barrel() {
    let Some(props) = PROPS.as_ref() else { return };
    for pair in [[&props[0], &props[0]], [&props[0], &props[1]]] {
        let [(first, near), (second, far)] = pair.map(Baked::ball);
        let (mut dice, mut poses, mut settled) = (Dice(3), 0, [0; 2]);
        while poses < 1000 {
            let apart = dice.point() * (near + far);
            let places = [dice.place(first, apart), dice.place(second, apart * 0.0)];
            let is_far = apart.length() > 0.7 * (near + far);
            if is_far && gap(&parts(pair[0], places[0]), &parts(pair[1], places[1]), 1.0) > 0.375 {
                poses += 1;
                settled[0] += u32::from(verdict::<f32>(pair, places) == Verdict::Not);
                settled[1] += u32::from(verdict::<Fixed>(pair, places) == Verdict::Not);
            }
        }
        println!("settled {settled:?} of {poses}");
        assert!(settled.iter().all(|&settled| 2 * settled >= poses));
    }
}

fn verdict<S: Scalar>(pair: [&Baked; 2], places: [Place; 2]) -> Verdict {
    ellipsoids::<S>(&pair[0].at(Form::Hulls, places[0]), &pair[1].at(Form::Hulls, places[1]))
}

in_both! {
    fn every_source_vertex_is_within_the_parts_and_the_spheres<S>() {
        PROPS.iter().flatten().for_each(pairs::assert_holds_its_mesh::<S>);
    }

    fn hollows_and_openings_are_clear<S>() {
        let Some(props) = PROPS.as_ref() else { return };
        let is_clear = |prop: usize, centre: [f64; 3], radius| {
            props[prop].ball_in_parts::<S>(Place::default(), centre, radius).is_none()
        };
        assert!(is_clear(4, [0.0, 0.05, 0.0], 0.07) && !is_clear(4, [0.0, 0.05, 0.0], 0.2));
        assert!(is_clear(2, [0.0, 0.4, 0.0], 0.25) && !is_clear(2, [0.0, 0.8, 0.0], 0.25));
        assert!((-40..=40).all(|step| is_clear(3, [0.0, 1.2, f64::from(step) / 20.0], 0.8)));
    }

    fn rays_meet_the_triangles_of_props<S>() {
        for prop in PROPS.iter().flatten() {
            rays::judge_rays::<S>(prop, &prop.scene.vertices, &[], 300);
        }
    }
}

#[test]
fn rays_meet_animated_triangles() {
    for file in ["Fox/Fox.gltf", "RiggedFigure/RiggedFigure.gltf", "mannequiny.glb"] {
        let Some(baked) = Baked::corpus(&format!("skinned/{file}")) else { return };
        println!("{file}: {} bytes", baked.blob.len());
        let skin = baked.scene.skin.as_ref().unwrap();
        for animation in &skin.animations {
            let pose = skin.pose(animation, animation.times[animation.times.len() / 2]);
            let vertices = skin.posed_vertices(&pose);
            rays::judge_rays::<f32>(&baked, &vertices, &skinned::bones(&pose), 100);
            rays::judge_rays::<Fixed>(&baked, &vertices, &skinned::bones(&pose), 100);
        }
    }
}
