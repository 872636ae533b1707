//! Whole models as convex parts and ellipsoids.

use glam::DVec3;
use jostle_bake::internal::fit;
use jostle_bake::{FitOptions, Role, Scene};

use crate::judge::clearance;
use crate::meshes::{Random, Triangle, checked_fit, cuboid, lathe, options, scene_of};

fn cup() -> Vec<Triangle> {
    lathe(&[[0.0, 0.0], [0.5, 0.0], [0.5, 1.0], [0.42, 1.0], [0.42, 0.1], [0.0, 0.1]], 12)
}

#[test]
fn a_cube_is_one_box_between_its_inscribed_and_circumscribed_spheres() {
    let fit = checked_fit(&scene_of(&cuboid([1.0; 3], [3.0; 3])), &FitOptions::default());
    assert_eq!(
        (fit.parts.len(), fit.parts[0].vertices.len(), fit.parts[0].planes().len()),
        (1, 8, 6)
    );
    assert!(fit.tree.is_empty() && fit.part_excess.max < 1e-9);
    assert!(DVec3::from(fit.outer.radii).abs_diff_eq(DVec3::splat(3f64.sqrt()), 1e-6));
    assert!(DVec3::from(fit.inner.radii).abs_diff_eq(DVec3::ONE, 1e-6));
}

#[test]
fn the_ellipsoid_in_a_turned_tetrahedron_is_the_largest() {
    let turn = Random(7).rotation();
    let [a, b, c, d] =
        [DVec3::ZERO, DVec3::X * 3.0, DVec3::Y, DVec3::Z * 2.0].map(|p| (turn * p).into());
    let fit = checked_fit(
        &scene_of(&[[a, b, c], [a, b, d], [a, c, d], [b, c, d]]),
        &FitOptions::default(),
    );
    // A regular tetrahedron's ball takes π / 6√3 of it, and stretching keeps ratios. The volume is 1.
    let product: f64 = fit.inner.radii.iter().product();
    assert!((product * 4.0 / 3.0 * 6.0 * 3f64.sqrt() - 1.0).abs() < 1e-3);
}

#[test]
fn a_cup_stays_hollow_however_it_is_wound_and_gives_the_same_fit_twice() {
    let mut mesh = cup();
    mesh.iter_mut().step_by(3).for_each(|triangle| triangle.swap(0, 1));
    let scene = scene_of(&mesh);
    let first = checked_fit(&scene, &FitOptions::default());
    assert!(clearance(&first, &[[0.0, 0.5, 0.0], [0.0, 2.0, 0.0]]) > 0.3);
    assert!(!first.tree.is_empty());
    assert_eq!(first, fit(&scene, &FitOptions::default()).unwrap());
}

#[test]
fn small_budgets_are_kept_and_the_excess_says_what_they_cost() {
    let tight =
        options(|o| (o.parts, o.part_vertices, o.small_spheres, o.large_spheres) = (1, 8, 1, 1));
    let fit = checked_fit(&scene_of(&cup()), &tight);
    assert_eq!(fit.parts.len(), 1);
    // The middle of the filled mouth is this far from the flats of the rim.
    assert!((fit.part_excess.max - 0.42 * 15f64.to_radians().cos()).abs() < 0.03);
}

#[test]
fn a_jack_of_three_bars_is_solid_throughout_and_open_between_its_arms() {
    let bar = |long: DVec3| cuboid((-long - 0.3).into(), (long + 0.3).into());
    let fit = checked_fit(&scene_of(&DVec3::AXES.map(bar).concat()), &FitOptions::default());
    assert!(fit.parts.len() <= 7, "{} parts", fit.parts.len());
    assert!(clearance(&fit, &[[0.6, 0.6, 0.0]]) > 0.2);
    let mut random = Random(8);
    assert!((0..200).all(|_| clearance(&fit, &[(random.point() * 0.29).into()]) < 1e-6));
}

#[test]
fn a_narrow_door_in_a_long_wall_stays_open() {
    let spans = [[-5.0, -0.6, 0.0], [0.6, 5.0, 0.0], [-0.6, 0.6, 2.0]];
    let wall = spans.map(|[from, to, foot]| cuboid([from, foot, 0.0], [to, 3.0, 0.3])).concat();
    let fit = checked_fit(&scene_of(&wall), &FitOptions::default());
    assert!(clearance(&fit, &[[0.0, 1.0, -1.0], [0.0, 1.0, 1.0]]) > 0.5);
}

#[test]
fn a_lone_triangle_and_a_line_get_parts_with_some_volume() {
    for last in [[0.0, 1.0, 0.0], [2.0, 0.0, 0.0]] {
        let fit =
            checked_fit(&scene_of(&[[[0.0; 3], [1.0, 0.0, 0.0], last]]), &FitOptions::default());
        assert!(fit.parts.len() == 1 && fit.part_excess.max < 0.001);
    }
}

#[test]
fn convex_objects_are_one_part_each_and_triggers_are_left_out() {
    let mut scene = Scene::default();
    scene.add("cup", 0, &cup()).role = Role::Convex;
    scene.add("zone", 0, &cuboid([4.0; 3], [5.0; 3])).role = Role::Trigger;
    scene.add("leaves", 0, &cuboid([-5.0; 3], [-4.0; 3])).role = Role::Ignored;
    scene.add("saucer", 0, &cuboid([-1.0, -0.1, -1.0], [1.0, 0.0, 1.0]));
    let fit = checked_fit(&scene, &FitOptions::default());
    assert_eq!(fit.parts.iter().map(|part| part.vertices.len()).collect::<Vec<_>>(), [24, 8]);
}

#[test]
fn what_cannot_be_fitted_is_refused_with_its_cause() {
    let cause = |scene: &Scene, options: &FitOptions| fit(scene, options).unwrap_err().to_string();
    let (cube, usual) = (cuboid([0.0; 3], [1.0; 3]), FitOptions::default());
    assert!(cause(&Scene::default(), &usual).contains("no solid triangles"));
    assert!(cause(&scene_of(&[[[1.0; 3]; 3]]), &usual).contains("scale"));
    assert!(
        cause(&scene_of(&cube), &options(|o| o.parts = 33)).contains("parts must be from 1 to 32")
    );
    assert!(cause(&scene_of(&cube), &options(|o| o.tolerance = f64::NAN)).contains("tolerance"));

    let mut scene = Scene::default();
    scene.add("wire", 0, &[[[0.0; 3], [1.0; 3], [2.0; 3]]]).role = Role::Convex;
    assert!(cause(&scene, &usual).contains("\"wire\": its convex hull is flat"));
    (0..32).for_each(|_| scene.add("brick", 0, &cube).role = Role::Convex);
    assert!(cause(&scene, &usual).contains("33 objects are marked convex"));
}
