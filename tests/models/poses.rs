//! Poses that no animation reaches. Whatever a pose does to a model, every search still finds it.

use std::path::Path;

use glam::DAffine3;
use jostle::internal::model::SKIN_TREE;
use jostle::internal::{U32, blob};
use jostle::model::{Form, Stages, overlap};
use jostle::{Error, Model, Scalar};
use jostle_bake::{Blob, ImportOptions, Transform, import};

use crate::blobs::forged;
use crate::rays::judge_rays;
use crate::skinned::{ARM, bones};
use crate::support::{Baked, DQuat, DVec3, Dice, Place, plain, vec3};

/// How far each joint may be from its rest, each on its own: in radians, metres and scale.
const STRAINS: [[f64; 3]; 4] =
    [[0.26, 0.0, 0.0], [3.0, 0.0, 0.0], [0.0, 0.0, 2.0], [3.0, 1.0, 2.0]];

fn strained(baked: &Baked, [angle, shift, scale]: [f64; 3], dice: &mut Dice) -> Vec<Transform> {
    let strain = |rows: Transform| {
        let columns = [0, 1, 2, 3].map(|column| rows.map(|row| row[column]));
        let change = DAffine3::from_scale_rotation_translation(
            DVec3::ONE + dice.point() * scale,
            DQuat::from_axis_angle(dice.direction(), angle),
            DVec3::ZERO,
        );
        let mut posed = DAffine3::from_cols_array_2d(&columns) * change;
        posed.translation += dice.point() * shift;
        // Both number types hold these exactly.
        let exact = |number: f64| (number * 65536.0).round() / 65536.0;
        [0, 1, 2].map(|row| posed.to_cols_array_2d().map(|column| exact(column[row])))
    };
    baked.scene.skin.as_ref().unwrap().rest_pose().into_iter().map(strain).collect()
}

/// Looks for about `count` of the triangles, where the source's skin says that each pose puts them.
fn assert_triangles_are_found<S: Scalar>(baked: &Baked, count: usize) {
    let (mut dice, speck) = (Dice(4), Baked::cube(0.02));
    for strain in STRAINS {
        let pose = strained(baked, strain, &mut dice);
        let vertices = baked.scene.skin.as_ref().unwrap().posed_vertices(&pose);
        let pose = bones::<S>(&pose);
        let placed = baked.at::<S>(Form::Triangles, Place::default()).posed(&pose);
        let [min, max] = placed.bounds().map(plain);
        for face in baked.scene.faces.iter().step_by(baked.scene.faces.len().div_ceil(count)) {
            let [a, b, c] = face.corners.map(|index| DVec3::from(vertices[index as usize]));
            let (middle, winding) = ((a + b + c) / 3.0, (b - a).cross(c - a));
            let longest = a.distance(b).max(b.distance(c)).max(c.distance(a));
            // Rounding may take a ray past a sliver.
            if winding.length() <= 0.002 * longest {
                continue;
            }
            assert!([a, b, c].iter().all(|corner| corner.clamp(min, max) == *corner), "{strain:?}");
            let normal = winding.normalize();
            let hit = placed.ray(vec3(middle + normal * 0.01), vec3(-normal), S::from_f64(0.012));
            assert!(hit.unwrap().is_some(), "{strain:?} {face:?}");
            let speck = speck.at(Form::Hulls, Place::moved(middle.into()));
            assert!(overlap(&placed, &speck, Stages::default(), None), "{strain:?} {face:?}");
            assert!(overlap(&speck, &placed, Stages::default(), None), "{strain:?} {face:?}");
        }
        judge_rays::<S>(baked, &vertices, &pose, 100);
    }
}

fn arm_of_format_1() -> Baked {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("ffi-tests/releases/0.1");
    let blob = Blob::from_bytes(&std::fs::read(folder.join("arm.blob")).unwrap());
    assert!(Model::load(&blob).is_ok());
    Baked { scene: import(folder.join("arm.gltf"), &ImportOptions::default()).unwrap(), blob }
}

in_both! {
    fn triangles_are_found_in_any_pose<S>() {
        assert_triangles_are_found::<S>(&ARM, 24);
    }

    fn triangles_of_format_1_are_found_in_any_pose<S>() {
        assert_triangles_are_found::<S>(&arm_of_format_1(), 100);
    }

    fn triangles_of_the_corpus_are_found_in_any_pose<S>() {
        for file in ["Fox/Fox.gltf", "RiggedFigure/RiggedFigure.gltf", "mannequiny.glb"] {
            let Some(baked) = Baked::corpus(&format!("skinned/{file}")) else { return };
            assert_triangles_are_found::<S>(&baked, 200);
        }
    }

    fn small_spheres_are_found_in_any_pose<S>() {
        let mut dice = Dice(5);
        for baked in [&*ARM, &arm_of_format_1()] {
            for strain in STRAINS.repeat(10) {
                let pose = bones::<S>(&strained(baked, strain, &mut dice));
                let placed = baked.at::<S>(Form::Spheres, Place::default()).posed(&pose);
                let [min, max] = placed.bounds().map(plain);
                for (centre, radius) in placed.small_spheres() {
                    let point = plain(centre) + dice.direction() * radius.to_f64() * 0.99;
                    assert!(placed.contains(vec3(point)).unwrap(), "{strain:?}");
                    assert_eq!(point.clamp(min, max), point);
                }
            }
        }
    }
}

#[test]
fn every_word_of_the_tree_that_leaves_its_range_is_refused() {
    let section = blob::Blob::open(&ARM.blob).unwrap().section(SKIN_TREE).unwrap();
    let start = (section.as_ptr().addr() - ARM.blob.as_ptr().addr()) / size_of::<U32>();
    for index in start..start + section.len() {
        let damaged = forged(&ARM.blob, index, |_| 0x7000_7000);
        assert_eq!(Model::load(&damaged).err(), Some(Error::Damaged), "word {index}");
    }
}
