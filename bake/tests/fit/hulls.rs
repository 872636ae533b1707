//! Single convex parts.

use glam::{DVec3, dvec3};
use jostle_bake::internal::{Part, convex_part};
use jostle_oracle::signed_distance;

use crate::judge::{check_part, holds};
use crate::meshes::Random;

fn checked_hull(points: impl IntoIterator<Item = DVec3>) -> Part {
    let points: Vec<[f64; 3]> = points.into_iter().map(Into::into).collect();
    let part = convex_part(&points).unwrap();
    check_part(&part, 64, 5e-5);
    for &point in &points {
        assert!(holds(&part, point, 1e-9));
        assert!(signed_distance(&part.vertices, &[point]) < 5e-5);
    }
    part
}

#[test]
fn a_finely_divided_cube_turned_and_rounded_to_f32_has_8_vertices_and_6_planes() {
    let mut random = Random(3);
    for _ in 0..50 {
        let turn = random.rotation();
        let lattice =
            (0..125).map(|i| dvec3(f64::from(i / 25), f64::from(i / 5 % 5), f64::from(i % 5)));
        let part = checked_hull(lattice.map(|p| (turn * p / 2.0).as_vec3().as_dvec3()));
        assert_eq!((part.vertices.len(), part.planes().len(), part.layers.len()), (8, 6, 1));
    }
}

#[test]
fn a_hull_within_the_budget_stays_itself() {
    let mut random = Random(4);
    for count in [4, 5, 32, 64] {
        let points: Vec<DVec3> = (0..count).map(|_| random.direction()).collect();
        let part = checked_hull(points.clone());
        assert_eq!(part.vertices, points.iter().map(DVec3::to_array).collect::<Vec<_>>());
        assert_eq!(part.planes().len(), 2 * count - 4);
    }
}

#[test]
fn a_round_cloud_is_held_closely_by_64_vertices() {
    let mut random = Random(5);
    let part = checked_hull((0..1000).map(|_| random.direction()));
    assert!(part.vertices.iter().all(|&vertex| DVec3::from(vertex).length() < 1.15));
    assert_eq!(part.layers.len(), 4);
}

#[test]
fn coplanar_repeated_and_nearly_flat_clouds_give_sound_hulls() {
    let mut random = Random(6);
    for round in 0..300 {
        let turn = random.rotation();
        let squash =
            dvec3(1.0, [1.0, 1e-2, 1e-4][round % 3], [1.0, 1e-3, 1e-5, 1e-7, 0.0][round % 5]);
        let noise = [0.0, 1e-7, 1e-6, 1e-5][round % 4];
        let mut point =
            || turn * ((random.point() * 2.4).round() / 2.0 * squash) + random.point() * noise;
        checked_hull((0..60).map(|_| point()));
    }
}

#[test]
fn flat_hull_is_a_slab_that_a_ray_from_above_meets() {
    let square = [[1., 0., 1.], [1., 0., -1.], [-1., 0., 1.], [-1., 0., -1.]].map(DVec3::from);
    let flat = [&square[..], &square, &[DVec3::ZERO]].concat();
    let doubled = flat.iter().flat_map(|&p| [p, p + DVec3::Y * 0.0002]).collect();
    for points in [flat, doubled] {
        let part = checked_hull(points);
        let facing_up = part.planes().iter().filter(|plane| plane.normal[1] > 1e-9);
        let entries = facing_up
            .map(|plane| (plane.distance([0.2, 2.0, 0.3]) / plane.normal[1], plane.normal));
        let (distance, normal) = entries.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        assert!((distance - 2.0).abs() < 0.001 && normal[1] > 0.999_999);
        assert!(holds(&part, [0.2, 2.0 - distance, 0.3], 1e-9));
    }
}

#[test]
fn points_that_make_no_hull_are_refused() {
    let cause = |points: &[[f64; 3]]| convex_part(points).unwrap_err().to_string();
    assert!(cause(&[]).contains("none"));
    assert!(cause(&[[1.0; 3]; 5]).contains("flat"));
    assert!(cause(&[[1.0; 3], [2.0; 3], [4.0; 3]]).contains("flat"));
    assert!(cause(&[[0.0; 3], [f64::NAN; 3]]).contains("16000 m"));
}
