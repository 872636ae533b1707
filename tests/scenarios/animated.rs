//! Animated characters: they walk as props of spheres, and are shot as hit models.

use std::sync::LazyLock;

use jostle::model::Bone;
use jostle::{Decal, DecalVertex, Flags};
use jostle_bake::{ImportOptions, ModelOptions, bake_model, import};

use crate::stage::*;

in_both!(
    a_prop_of_spheres_climbs_stairs_and_keeps_to_them,
    real_characters_do_while_they_are_animated,
    a_projectile_can_meet_a_hit_model_in_place_of_its_shape,
    a_decal_from_a_hit_on_spheres_lands_on_the_skin,
);

/// Two legs and a trunk, with its soles at zero.
static DOLL: LazyLock<Blob> = LazyLock::new(|| {
    let leg = |z: f64| [[-0.08, 0.0, z - 0.08], [0.08, 0.8, z + 0.08]];
    boxes_model(&[leg(-0.15), leg(0.15), [[-0.12, 0.8, -0.25], [0.12, 1.5, 0.25]]])
});

/// The skinned models of the corpus, each with the animation in which it walks toward +Z.
static REAL: LazyLock<Vec<(Scene, Blob, usize)>> = LazyLock::new(|| {
    let files = [
        ("mannequiny.glb", 1.0, "run"),
        ("RiggedFigure/RiggedFigure.gltf", 1.0, ""),
        ("Fox/Fox.gltf", 0.01, "Walk"),
    ];
    let load = |corpus: std::path::PathBuf| {
        files.map(|(file, scale, walk)| {
            let mut options = ImportOptions::default();
            options.scale = scale;
            let scene = import(corpus.join("skinned").join(file), &options).unwrap();
            let walk = scene
                .skin
                .as_ref()
                .unwrap()
                .animations
                .iter()
                .position(|it| it.name == walk)
                .unwrap_or(0);
            let blob = bake_model(&scene, &ModelOptions::default()).unwrap();
            (scene, blob, walk)
        })
    };
    jostle_oracle::corpus().map_or(Vec::new(), |corpus| load(corpus).into())
});

fn pose<S: Scalar>(scene: &Scene, animation: usize, time: f64) -> Vec<Bone<S>> {
    let skin = scene.skin.as_ref().unwrap();
    let animation = &skin.animations[animation];
    let pose = skin.pose(animation, time % animation.times.last().unwrap());
    pose.iter().map(|rows| Bone { rows: rows.map(|row| row.map(S::from_f64)) }).collect()
}

/// Adds a model's spheres as a walker that faces +X.
fn walker<S: Scalar>(stage: &mut Stage<S>, blob: &'static Blob, turn: DQuat) -> Handle {
    let mut def = PropDef::new(Body::Model(model(blob), Form::Spheres), vec3([-1.5, 0.3, 0.0]));
    (def.settings.motion, def.rotation) = (Motion::Walk, quat(turn));
    let walker = stage.add_prop(&def).unwrap();
    stage.play(0.5, &[]);
    walker
}

fn a_prop_of_spheres_climbs_stairs_and_keeps_to_them<S: Scalar>() {
    for case @ ((rate, made), (rise, tread)) in
        each(each(RATES, Made::STILL), [(0.18, 0.28), (0.3, 0.6)])
    {
        let mut stage =
            Stage::<S>::empty(rate, case).with_floor().with_boxes(made, &stairs(rise, tread));
        let doll = walker(&mut stage, &DOLL, DQuat::IDENTITY);
        let start = stage.at(doll);
        for (way, height) in [(1.0, 16.0 * rise), (-1.0, 0.0)] {
            for _ in stage.steps(5.0) {
                near(stage.pace(doll, [2.5 * way, 0.0]).x, 2.5 * way * stage.dt(), 0.004);
                assert!(stage.ground(doll).is_some());
            }
            near(stage.at(doll).y - start.y, height, 0.002);
        }
    }
    let mut stage =
        Stage::<S>::empty(60, ()).with_level(&floor_with(&[[[0.0, 0.0, -3.0], [3.0, 0.4, 3.0]]]));
    let doll = walker(&mut stage, &DOLL, DQuat::IDENTITY);
    stage.play(2.0, &[(doll, [2.5, 0.0])]);
    assert!(
        stage.at(doll).x < 0.0 && stage.state(doll).wall.is_some(),
        "it is over the step height"
    );
}

fn real_characters_do_while_they_are_animated<S: Scalar>() {
    for (index, (scene, blob, walk)) in REAL.iter().enumerate() {
        let mut stage =
            Stage::<S>::empty(60, index).with_floor().with_boxes(Made::Baked, &stairs(0.18, 0.28));
        let (it, mut time) =
            (walker(&mut stage, blob, DQuat::from_rotation_y(std::f64::consts::FRAC_PI_2)), 0.0);
        for (way, height) in [(1.0, 16.0 * 0.18), (-1.0, 0.0)] {
            let start = stage.at(it);
            for _ in stage.steps(4.0) {
                stage.set_pose(it, &pose(scene, *walk, time)).unwrap();
                stage.pace(it, [2.0 * way, 0.0]);
                assert!(stage.ground(it).is_some() || time == 0.0, "at {time}");
                time += DT;
            }
            near(stage.at(it).x - start.x, 8.0 * way, 0.8);
            near(stage.at(it).y, height, 0.35);
        }
    }
}

/// A thin capsule at the origin, whose hit model is an arm that reaches along X and then bends up at 1.
fn target<S: Scalar>(stage: &mut Stage<S>, form: Form) -> Handle {
    let target = stage.shaped(capsule(0.3, 1.8), [0.0; 3]);
    stage.change(target, |settings| {
        (settings.gravity, settings.mass) = (S::from_f64(0.0), S::from_f64(9000.0))
    });
    stage.set_hit_model(target, Some((model(&ARM), form))).unwrap();
    stage.set_pose(target, &bent(std::f64::consts::FRAC_PI_2)).unwrap();
    target
}

fn a_projectile_can_meet_a_hit_model_in_place_of_its_shape<S: Scalar>() {
    let kinds = [
        (Motion::Stop, Flags::empty()),
        (Motion::Bounce, Flags::empty()),
        (Motion::Stop, Flags::BLOCK_ACTORS),
    ];
    for case @ ((rate, form), (motion, cleared)) in
        each(each(RATES, [Form::Spheres, Form::Triangles]), kinds)
    {
        // The forearm is outside the shape, and the top of the shape has no model in it.
        for (x, y, is_set, is_met) in [
            (1.0, 0.7, true, true),
            (1.0, 0.7, false, false),
            (0.0, 1.2, true, false),
            (0.0, 1.2, false, true),
        ] {
            let mut stage = Stage::<S>::empty(rate, (case, x, is_set));
            let (target, shot) =
                (target(&mut stage, form), stage.ball(0.02, [x, y, -5.0], [0.0, 0.0, 80.0]));
            stage.change(shot, |settings| {
                (settings.motion, settings.mass) = (motion, S::from_f64(0.01));
                settings.flags = (settings.flags - cleared)
                    | if is_set { Flags::MEET_HIT_MODELS } else { Flags::empty() };
            });
            let mut met = None;
            for _ in stage.steps(0.2) {
                stage.advance(&[]);
                met = met.or(stage
                    .events()
                    .next()
                    .map(|event| stage.event_contact(&event).unwrap().unwrap()));
            }
            assert_eq!(met.map(|it| it.hit.handle), is_met.then_some(target));
            assert_eq!(stage.at(shot).z < 0.0, is_met && cleared.is_empty());
            if let Some(met) = met.filter(|_| is_set) {
                assert_eq!(met.hit.bone, 1);
                near3(
                    plain(met.hit.point),
                    [x, y, -0.1],
                    if form == Form::Spheres { 0.15 } else { 0.002 },
                );
            }
        }
    }
}

fn a_decal_from_a_hit_on_spheres_lands_on_the_skin<S: Scalar>() {
    let arm = (&*ARM_SCENE, &*ARM, 0);
    for (index, (scene, blob, animation)) in
        REAL.iter().map(|(scene, blob, walk)| (scene, blob, *walk)).chain([arm]).enumerate()
    {
        let (mut stage, mut dice, mut hits) = (Stage::<S>::empty(60, index), Dice(4), 0);
        let target = stage.add(Figure::Capsule, [0.0; 3]);
        stage.set_hit_model(target, Some((model(blob), Form::Spheres))).unwrap();
        stage.set_pose(target, &pose(scene, animation, 0.4)).unwrap();
        let skin = scene.skin.as_ref().unwrap();
        let corners = skin.posed_vertices(&skin.pose(&skin.animations[animation], 0.4));
        let soup = jostle_oracle::Soup::new(
            scene.faces.iter().map(|face| face.corners.map(|it| corners[it as usize])).collect(),
        );
        let gap =
            |point: DVec3| soup.gap(&jostle_oracle::Body::Sphere { radius: 0.0 }, point.into());
        let mut vertices = vec![DecalVertex::default(); 3000];
        while hits < 100 {
            let (aim, way) = (DVec3::from(corners[dice.below(corners.len())]), dice.direction());
            let Some(hit) =
                stage.ray(&ray((aim - way * 5.0).into(), way.into(), 9.0), &Filter::ALL).unwrap()
            else {
                continue;
            };
            let count = stage.decal(&Decal::at(&hit, S::from_f64(0.05)), &mut vertices).unwrap();
            assert!(count >= 3, "hit {hits}");
            for vertex in &vertices[..count.min(12)] {
                near(gap(plain(vertex.position)), 0.0, 0.001);
                assert!(
                    plain(vertex.position).distance(plain(hit.point))
                        < gap(plain(hit.point)) + 0.05
                );
            }
            hits += 1;
        }
    }
}
