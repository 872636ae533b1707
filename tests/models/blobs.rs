//! Blobs that are damaged, cut off or of the wrong kind, and sources that are too large.

use jostle::internal::model::Shapes;
use jostle::internal::{U32, blob};
use jostle::model::{Counters, Form, Placed, Stages, contact, overlap};
use jostle::{Error, Fixed, Level, Model, Quat};
use jostle_bake::{Blob, LevelOptions, ModelOptions, Scene, bake_level, bake_model};

use crate::pairs::ball;
use crate::skinned::ARM;
use crate::support::{Baked, Dice, Place, assert_near, cuboid, vec3};

/// The blob with one word changed, and a checksum that agrees.
pub fn forged(original: &Blob, index: usize, change: impl Fn(u32) -> u32) -> Blob {
    let mut words: Vec<U32> = bytemuck::cast_slice(original).to_vec();
    words[index] = U32::new(change(words[index].get()));
    words[3] = U32::new(blob::checksum(&words));
    Blob::from_bytes(bytemuck::cast_slice(&words))
}

#[test]
fn a_blob_that_is_cut_off_or_has_a_wrong_bit_is_refused() {
    let stool = Baked::stool();
    for length in 0..stool.blob.len() {
        assert_eq!(Model::load(&stool.blob[..length]).err(), Some(Error::CutOff));
        assert_eq!(Model::load_trusted(&stool.blob[..length]).err(), Some(Error::CutOff));
        let mut bytes = stool.blob.to_vec();
        bytes[length] ^= 1 << (length % 8);
        assert!(Model::load(&Blob::from_bytes(&bytes)).is_err(), "byte {length}");
    }
}

#[test]
fn a_level_is_no_model_and_a_rigid_model_is_also_a_level() {
    let cube = Baked::cube(1.0);
    let level = bake_level(&cube.scene, &LevelOptions::default()).unwrap();
    assert_eq!(Model::load(&level).err(), Some(Error::WrongKind));
    assert_eq!(Level::load(&cube.blob).unwrap().bounds::<f32>(), [vec3([-0.5; 3]), vec3([0.5; 3])]);
    assert_eq!(Level::load(&ARM.blob).err(), Some(Error::WrongKind));
}

/// Overflow panics in this build, so whatever passes must stay within fixed point's range.
#[test]
fn a_forged_blob_is_refused_or_safe_to_use() {
    let mut dice = Dice(1);
    for baked in [&Baked::stool(), &*ARM] {
        let (mut refused, words) = (0, baked.blob.len() / 4);
        for index in 4..words {
            let noise = (dice.roll() * 2_f64.powi(32)) as u32;
            for value in [noise, noise >> (noise % 32), 0, i32::MAX as u32, 1 << 31, u32::MAX] {
                let blob = forged(&baked.blob, index, |_| value);
                match Model::load(&blob) {
                    Ok(model) => exercise(model, baked.model()),
                    Err(_) => refused += 1,
                }
            }
        }
        assert!(refused > 3 * words, "{refused} of {words} words");
    }
}

fn exercise(model: Model<'_>, other: Model<'_>) {
    let place = |model, form, x| {
        Placed::<Fixed>::new(model, form, vec3([x, 0.1, 0.4]), Quat::default()).unwrap()
    };
    for form in [Form::Spheres, Form::Hulls, Form::Triangles] {
        let (a, b) = (place(model, form, 0.0), place(other, Form::Hulls, 1.05));
        contact(&a, &b, Stages::default(), None);
        overlap(&b, &a, Stages::default(), None);
        a.ray(vec3([0.5, 9.0, 0.4]), vec3([0.0, -1.0, 0.0]), Fixed::from_num(99)).unwrap();
        a.bounds();
    }
}

#[test]
fn a_trusted_sphere_that_lists_without_end_is_searched_only_as_far_as_the_blob() {
    let cube = Baked::cube(1.0);
    let section = blob::Blob::open(&cube.blob).unwrap().section(blob::MODEL).unwrap();
    let (spheres, probe) = (Shapes::new(section).unwrap().small(), ball(0.6));
    // The nearer end comes first, so that a search with no bound fails and doesn't hang.
    for end in [1 << 16, u32::MAX] {
        let mut damaged = cube.blob.clone();
        for sphere in spheres {
            let at = (&raw const sphere.end).addr() - cube.blob.as_ptr().addr();
            damaged = forged(&damaged, at / 4, |_| end);
        }
        assert_eq!(Model::load(&damaged).err(), Some(Error::Damaged));
        let model = Model::load_trusted(&damaged).unwrap();
        let placed =
            Placed::<f32>::new(model, Form::Triangles, vec3([0.0; 3]), Quat::default()).unwrap();
        let hit = placed.ray(vec3([0.1, 2.0, 0.2]), vec3([0.0, -1.0, 0.0]), 9.0);
        assert_near(hit.unwrap().unwrap().distance, 1.5, 0.001);

        let (probe, mut counters) =
            (probe.at(Form::Spheres, Place::default()), Counters::default());
        assert!(contact(&placed, &probe, Stages::default(), Some(&mut counters)).is_some());
        assert!(counters.exact as usize <= spheres.len() * section.len(), "{counters:?}");
    }
}

#[test]
fn trusted_spheres_that_all_list_the_same_give_each_triangle_once() {
    let (cube, probe) = (Baked::cube(1.0), ball(0.6));
    let section = blob::Blob::open(&cube.blob).unwrap().section(blob::MODEL).unwrap();
    let shapes = Shapes::new(section).unwrap();
    let listed = shapes.triangle_ids().len();
    let mut damaged = cube.blob.clone();
    for (spheres, count) in [(shapes.large(), shapes.small().len()), (shapes.small(), listed)] {
        for sphere in spheres {
            let first = ((&raw const sphere.first).addr() - cube.blob.as_ptr().addr()) / 4;
            damaged = forged(&forged(&damaged, first, |_| 0), first + 1, |_| count as u32);
        }
    }
    assert_eq!(Model::load(&damaged).err(), Some(Error::Damaged));
    let model = Model::load_trusted(&damaged).unwrap();
    let placed =
        Placed::<f32>::new(model, Form::Triangles, vec3([0.0; 3]), Quat::default()).unwrap();
    let (probe, mut counters) = (probe.at(Form::Spheres, Place::default()), Counters::default());
    assert!(contact(&placed, &probe, Stages::default(), Some(&mut counters)).is_some());
    assert!(counters.exact as usize <= listed * probe.small_spheres().count(), "{counters:?}");
}

#[test]
fn a_plane_that_cuts_into_its_part_is_refused() {
    let cube = Baked::cube(1.0);
    let words: &[U32] = bytemuck::cast_slice(&cube.blob);
    let section = blob::Blob::open(&cube.blob).unwrap().section(blob::MODEL).unwrap();
    let start = words.windows(section.len()).position(|run| run == section).unwrap();
    let planes = Shapes::new(section).unwrap().parts()[0].layers[3];
    let first_offset = start + planes.start.get() as usize + 12;
    assert!(Model::load(&forged(&cube.blob, first_offset, |offset| offset + 9)).is_ok());
    assert_eq!(
        Model::load(&forged(&cube.blob, first_offset, |offset| offset - 9)).err(),
        Some(Error::Damaged)
    );
}

#[test]
fn a_model_past_256_metres_is_refused() {
    let mut scene = Scene::default();
    scene.add("mast", 0, &cuboid([0.0, 200.0, 0.0], [1.0, 100.0, 1.0]));
    let error = bake_model(&scene, &ModelOptions::default()).unwrap_err().to_string();
    assert!(error.contains("mast") && error.contains("256 m"), "{error}");
}
