//! A skinned model made by code: an arm of two boxes, which bends at the elbow.

use std::f64::consts::FRAC_PI_2;
use std::sync::LazyLock;

use jostle::Scalar;
use jostle::model::{Bone, Form, Stages, contact};
use jostle_bake::Transform;

use crate::meshes::arm;
use crate::pairs::ball;
use crate::rays::judge_rays;
use crate::support::{Baked, DVec3, Place, assert_near, vec3};

/// The farther out a corner is, the more it follows the elbow.
pub static ARM: LazyLock<Baked> = LazyLock::new(|| Baked::new(arm(FRAC_PI_2, |_, x| x / 2.0)));

pub fn bones<S: Scalar>(pose: &[Transform]) -> Vec<Bone<S>> {
    pose.iter().map(|rows| Bone { rows: rows.map(|row| row.map(S::from_f64)) }).collect()
}

fn bent(time: f64) -> Vec<Transform> {
    let skin = ARM.scene.skin.as_ref().unwrap();
    skin.pose(&skin.animations[0], time)
}

#[test]
fn bones_keep_their_names_and_order() {
    let model = ARM.model();
    assert_eq!(model.bone_count(), 2);
    assert_eq!(
        [0, 1, 2].map(|bone| model.bone_name(bone)),
        [Some(&b"shoulder"[..]), Some(b"elbow"), None]
    );
}

in_both! {
    fn a_ray_gives_the_bone_and_the_posed_triangle<S>() {
        let pose = bones::<S>(&bent(1.0));
        for form in [Form::Spheres, Form::Triangles] {
            let rest = ARM.at::<S>(form, Place::default());
            let [at_rest, posed] = [rest, rest.posed(&pose)]
                .map(|arm| arm.ray(vec3([1.0, 0.9, 3.0]), vec3(-DVec3::Z), S::from_f64(9.0)).unwrap());
            assert_eq!((at_rest, posed.unwrap().bone), (None, Some(1)));
            assert_near(posed.unwrap().distance, 2.9, if form == Form::Spheres { 0.3 } else { 5e-4 });
        }
        for time in [0.0, 0.4, 1.0] {
            let vertices = ARM.scene.skin.as_ref().unwrap().posed_vertices(&bent(time));
            judge_rays::<S>(&ARM, &vertices, &bones(&bent(time)), 300);
        }
    }

    fn posed_spheres_push_what_they_swing_into<S>() {
        let (pose, ball) = (bones::<S>(&bent(1.0)), ball(0.2));
        let (arm, ball) = (ARM.at::<S>(Form::Spheres, Place::default()), ball.at(Form::Spheres, Place::moved([1.0, 0.9, 0.25])));
        assert_eq!(contact(&arm, &ball, Stages::default(), None), None);
        assert!(contact(&arm.posed(&pose), &ball, Stages::default(), None).unwrap().normal.z.to_f64() > 0.5);
        assert!(contact(&ball, &arm.posed(&pose), Stages::default(), None).unwrap().normal.z.to_f64() < -0.5);
    }

    fn a_wild_pose_is_harmless<S>() {
        let cube = Baked::cube(1.0);
        for form in [Form::Spheres, Form::Triangles] {
            let rest = ARM.at::<S>(form, Place::default());
            let answers = |number: f64| {
                let pose = bones::<S>(&[[[number, -number, number, number]; 3], [[-number; 4]; 3]]);
                let arm = rest.posed(&pose);
                contact(&arm, &cube.at(Form::Hulls, Place::default()), Stages::default(), None);
                arm.ray(vec3([0.5, 3.0, 0.0]), vec3(-DVec3::Y), S::from_f64(900.0)).unwrap();
                arm.bounds()
            };
            assert_eq!([answers(1e30), answers(f64::INFINITY), answers(9000.0)], [rest.bounds(); 3]);
            assert!(answers(8192.0).iter().flat_map(|corner| corner.to_array()).all(|part| part.to_f64().abs() < 260.0));
        }
    }
}

#[test]
fn a_bone_that_is_not_a_number_stays_at_rest() {
    let (rest, pose) =
        (ARM.at::<f32>(Form::Spheres, Place::default()), bones(&[[[f64::NAN; 4]; 3]; 2]));
    assert!(rest.posed(&pose).small_spheres().eq(rest.small_spheres()));
}
