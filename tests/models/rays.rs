//! Rays against each form.

use jostle::model::{Bone, Form, Piece};
use jostle::{Error, Scalar};
use jostle_bake::{ModelOptions, Role, Scene, bake_model};
use jostle_oracle::{Point, Soup, signed_distance};

use crate::pairs::{ball, balls};
use crate::support::{Baked, DVec3, Dice, Place, assert_near, assert_points, plain, vec3};

/// Casts rays at a model's triangles, whose source vertices the pose puts at `vertices`.
pub fn judge_rays<S: Scalar>(baked: &Baked, vertices: &[Point], pose: &[Bone<S>], count: u32) {
    let (mut dice, (middle, radius)) = (Dice(7), baked.ball());
    let place = dice.place(middle, DVec3::new(3.0, -2.0, 5.0));
    let placed = baked.at::<S>(Form::Triangles, place).posed(pose);
    let corner = |index: u32| place.apply(vertices[index as usize].into()).to_array();
    let triangles: Vec<[Point; 3]> =
        baked.scene.faces.iter().map(|face| face.corners.map(corner)).collect();
    let soup = Soup::new(triangles.clone());
    let mut grazes = 0;
    for _ in 0..count {
        let aim = triangles[(dice.roll() * triangles.len() as f64) as usize].map(DVec3::from);
        let aim = aim.iter().sum::<DVec3>() / 3.0 + dice.point() * radius * 0.1;
        let from = vec3::<S>(aim + dice.direction() * radius * 2.0);
        let way = vec3::<S>(aim - plain(from));
        let (start, unit) = (plain(from), plain(way).normalize());
        let truth = soup.ray(start.into(), unit.into(), 3.0 * radius).map(|hit| hit.distance);
        let found = placed.ray(from, way, S::from_f64(3.0 * radius)).unwrap();
        if let Some(hit) = found {
            let (source, at) =
                (triangles[hit.triangle.unwrap() as usize], start + unit * hit.distance.to_f64());
            assert!(signed_distance(&[at.into()], &source) < 5e-4);
            assert!(plain(hit.normal).dot(unit) < 1e-4);
            for (posed, corner) in placed.triangle(hit.piece).unwrap().into_iter().zip(source) {
                assert_points(posed, corner);
            }
        }
        // A ray that passes within the rounding of an edge may go either way.
        let distance = found.map_or(-1.0, |hit| hit.distance.to_f64());
        grazes += u32::from((distance - truth.unwrap_or(-1.0)).abs() > 0.005);
    }
    assert!(grazes <= 1 + count / 50, "{grazes} of {count} rays differ");
}

in_both! {
    fn a_ray_from_the_skin_of_one_sphere_is_still_inside_the_next<S>() {
        let baked = balls(&[[-0.75, 0.0, 0.0], [0.75, 0.0, 0.0]], 1.0);
        let placed = baked.at::<S>(Form::Spheres, Place::default());
        for (side, step) in [-1.0, 1.0].into_iter().flat_map(|side| (-64..64).map(move |step| (side, step))) {
            let from = vec3([side * (0.25 + f64::from(step) / 65536.0), 0.0, 0.0]);
            let hit = placed.ray(from, vec3([-side, 0.0, 0.0]), S::from_f64(5.0)).unwrap().unwrap();
            assert!(hit.inside && hit.distance.to_f64() == 0.0, "{from:?} {hit:?}");
        }
    }

    fn a_ray_from_inside_has_no_distance_and_one_of_no_length_misses<S>() {
        for (baked, form) in [(Baked::cube(2.0), Form::Hulls), (ball(1.0), Form::Spheres)] {
            let placed = baked.at::<S>(form, Place::default());
            let ray = |x, way, length| placed.ray(vec3([x, 0.0, 0.0]), vec3([way, 0.0, 0.0]), S::from_f64(length));
            let inside = ray(0.25, 1.0, 5.0).unwrap().unwrap();
            assert!(inside.inside && inside.distance.to_f64() == 0.0);
            assert_eq!([ray(3.0, 0.0, 0.0), ray(3.0, -1.0, 0.0), ray(3.0, 1.0, 5.0), ray(3.0, -1.0, 1.99)], [Ok(None); 4]);
            let outside = ray(3.0, -1.0, 2.01).unwrap().unwrap();
            assert!(!outside.inside);
            assert_near(outside.distance, 2.0, 2e-4);
            assert_points(outside.normal, DVec3::X);
            assert_eq!(ray(3.0, -1.0, -1.0), Err(Error::OutOfRange));
        }
    }

    fn a_flat_hull_is_a_thin_slab<S>() {
        let square = [[1.0, 1.0], [1.0, -1.0], [-1.0, -1.0], [-1.0, 1.0]];
        for heights in [&[0.0][..], &[0.0, 0.0002]] {
            let layer = |&y| square.repeat(2).into_iter().chain([[0.0; 2]]).map(move |[x, z]| DVec3::new(x, y, z));
            let flat = Baked::hulls(&[heights.iter().flat_map(layer).collect()]);
            let placed = flat.at::<S>(Form::Hulls, Place::default());
            let hit = placed.ray(vec3([0.2, 2.0, 0.3]), vec3(-DVec3::Y), S::from_f64(5.0)).unwrap().unwrap();
            assert_near(hit.distance, 2.0, 0.01);
            assert_points(hit.normal, DVec3::Y);
        }
    }

    fn a_ray_from_far_away_names_what_it_meets<S>() {
        let stool = Baked::stool();
        for form in [Form::Hulls, Form::Triangles] {
            let placed = stool.at::<S>(form, Place::moved([100.0, 0.0, 0.0]));
            let ray = |z| placed.ray(vec3([15_000.0, 0.3, z]), vec3(-DVec3::X), S::from_f64(16_000.0)).unwrap();
            let hit = ray(-0.5).unwrap();
            assert_near(hit.distance, 14_899.44, 0.002);
            assert_points(hit.normal, DVec3::X);
            match hit.piece {
                Piece::Part(part) => assert_eq!((part, hit.triangle), (2, None)),
                _ => assert_eq!((hit.material, hit.triangle.unwrap() / 12, hit.bone), (2, 2, None)),
            }
            assert_eq!(ray(0.0), None);
        }
    }

    fn rays_stop_on_the_surface_of_parts_and_spheres<S>() {
        let mut dice = Dice(8);
        for (baked, form) in [(Baked::stone(3), Form::Hulls), (Baked::stool(), Form::Hulls), (Baked::stool(), Form::Spheres)] {
            let placed = baked.at::<S>(form, dice.place(baked.ball().0, DVec3::ZERO));
            let mut hits = 0;
            for _ in 0..300 {
                let from = dice.direction() * 2.0;
                let way = (dice.point() * 0.8 - from).normalize();
                let hit = placed.ray(vec3(from), vec3(way), S::from_f64(4.0)).unwrap();
                let holds = |point: DVec3| placed.contains(vec3(point)).unwrap();
                let end = hit.map_or(4.0, |hit| hit.distance.to_f64());
                assert!((0..100).all(|step| !holds(from + way * (end - 0.01) * f64::from(step) / 99.0)));
                if let Some(hit) = hit {
                    let (at, out) = (from + way * end, plain(hit.normal) * 1e-3);
                    hits += u32::from(holds(at - out) && !holds(at + out));
                    assert!(out.dot(way) <= 0.0);
                } else {
                    hits += 1;
                }
            }
            assert!(hits > 290, "{hits}");
        }
    }

    fn rays_meet_the_triangles_of_a_made_model<S>() {
        let stool = Baked::stool();
        judge_rays::<S>(&stool, &stool.scene.vertices, &[], 1000);
    }
}

#[test]
fn a_hull_with_no_area_is_refused() {
    let mut scene = Baked::cube(1.0).scene;
    scene.add("rod", 0, &[[[0.0; 3], [1.0; 3], [2.0; 3]]]).role = Role::Convex;
    let error = bake_model(&scene, &ModelOptions::default()).unwrap_err().to_string();
    assert!(error.contains("rod") && error.contains("flat"), "{error}");
    assert!(bake_model(&Scene::default(), &ModelOptions::default()).is_err());
}
