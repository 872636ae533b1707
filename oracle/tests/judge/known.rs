//! Cases whose answers follow from their geometry.

use jostle_oracle::{Body, Soup, penetration, signed_distance};

use crate::{CAPSULE, CYLINDER, SPHERE, assert_near, bodies, cuboid};

/// A floor 2 km across, centred 7 km out, and a wall on it at x = 7002.
fn floor_and_wall() -> Soup {
    Soup::new(vec![
        [[6000.0, 0.0, 6000.0], [6000.0, 0.0, 8000.0], [8000.0, 0.0, 8000.0]],
        [[6000.0, 0.0, 6000.0], [8000.0, 0.0, 8000.0], [8000.0, 0.0, 6000.0]],
        [[7002.0, 0.0, 6990.0], [7002.0, 0.0, 7010.0], [7002.0, 20.0, 7000.0]],
    ])
}

#[test]
fn a_planted_penetration_is_caught() {
    let soup = floor_and_wall();
    for body in &bodies() {
        assert_near(soup.depth(body, [7000.0, -0.0012, 7000.0]), 0.0012);
        assert_near(soup.depth(body, [7001.9, 0.01, 7000.0]), 0.3);
        assert_near(soup.depth(body, [7000.0, 0.0, 7000.0]), 0.0);
        assert_eq!(soup.deepest(body, [7001.7, -0.01, 7000.0]).unwrap().0, 2);
        assert_eq!(soup.depth(body, [7000.0, 0.0001, 7000.0]), 0.0);
        assert_near(soup.gap(body, [7000.0, 0.0001, 7000.0]), 0.0001);
        assert_near(soup.gap(body, [6500.0, 90.0, 7000.0]), 90.0);
    }
}

#[test]
fn a_body_is_clear_only_by_less_than_its_gap_from_every_triangle() {
    let soup = floor_and_wall();
    for body in &bodies() {
        for at in [[7000.0, 0.01, 7000.0], [7001.59, 1.0, 7000.0]] {
            assert!(soup.is_clear(body, at, 0.009) && !soup.is_clear(body, at, 0.011));
        }
        assert!(!soup.is_clear(body, [7002.0, 1.0, 7000.0], 0.0));
    }
}

#[test]
fn a_planted_tunnelling_is_caught_though_both_ends_are_clear() {
    let soup = floor_and_wall();
    let (before, behind) = ([7000.0, 0.001, 7000.0], [7100.0, 0.001, 7000.0]);
    for body in &bodies() {
        assert_eq!((soup.depth(body, before), soup.depth(body, behind)), (0.0, 0.0));
        assert_eq!(soup.crosses(body, before, behind), Some(2));
        assert_eq!(soup.crosses(body, before, [7001.6, -0.0005, 7003.0]), None);
    }
}

#[test]
fn clipping_an_edge_is_caught_though_the_centre_misses() {
    let kerb = Soup::new(vec![[[0.0, 0.0, -5.0], [0.0, 0.0, 5.0], [0.0, -1.0, 0.0]]]);
    for body in &bodies() {
        let pass_at = |y| kerb.crosses(body, [-30.0, y, 0.0], [20.0, y, 0.0]);
        assert_eq!((pass_at(-0.0011), pass_at(-0.0009)), (Some(0), None), "{body:?}");
    }
}

#[test]
fn a_flat_hull_cannot_slip_through() {
    let sheet = Body::Hull(cuboid([0.0, 1.0, -0.4], [0.0, 2.0, 0.4]));
    let crossed = floor_and_wall().crosses(&sheet, [7000.0, 0.0, 7000.0], [7003.0, 0.0, 7000.0]);
    assert_eq!(crossed, Some(2));
}

#[test]
#[should_panic(expected = "not finite")]
fn a_position_that_is_not_a_number_does_not_pass_for_clear() {
    floor_and_wall().depth(&CAPSULE, [7000.0, f64::NAN, 7000.0]);
}

#[test]
fn a_cylinder_meets_a_slope_with_its_rim() {
    let slope = Soup::new(vec![[[-9.0, -9.0, -9.0], [-9.0, -9.0, 9.0], [9.0, 9.0, 0.0]]]);
    assert_near(slope.gap(&CYLINDER, [0.0, 0.5, 0.0]), 0.1 * 0.5f64.sqrt());
    assert_near(slope.depth(&CYLINDER, [0.0, 0.3, 0.0]), 0.1 * 0.5f64.sqrt());
}

#[test]
fn triangles_with_no_area_are_wires_and_points() {
    let wire = [[-1000.0, 0.4, 0.3], [1000.0, 0.4, 0.3], [1.0, 0.4, 0.3]];
    let point = [[0.0, 0.9, 0.0]; 3];
    for body in &bodies() {
        assert_near(Soup::new(vec![wire]).depth(body, [0.0; 3]), 0.1);
        assert_eq!(Soup::without_slivers(vec![wire], 1e-6).gap(body, [0.0; 3]), f64::INFINITY);
    }
    assert_near(Soup::new(vec![point]).depth(&CYLINDER, [0.0; 3]), 0.4);
    assert_near(Soup::new(vec![point]).gap(&SPHERE, [0.0; 3]), 0.1);
    assert_eq!(Soup::new(vec![wire]).ray([0.0, 1.0, 0.3], [0.0, -1.0, 0.0], 5.0), None);
}

#[test]
fn a_ray_hits_a_shared_edge_from_either_side() {
    let soup = floor_and_wall();
    for side in [1.0, -1.0] {
        let from = [6500.0 - 3.0, 4.0 * side, 6500.0];
        let hit = soup.ray(from, [3.0, -4.0 * side, 0.0], 50.0).unwrap();
        assert_near(hit.distance, 5.0);
        assert_near(hit.normal[1], side);
        assert_eq!(soup.ray(from, [3.0, -4.0 * side, 0.0], 4.999), None);
    }
}

#[test]
fn a_sphere_cast_meets_a_face_an_edge_and_a_corner() {
    let soup = Soup::new(vec![[[0.0; 3], [4.0, 0.0, 0.0], [0.0, 0.0, 4.0]]]);
    for (x, z, rest) in [(1.0, 1.0, 0.5), (1.0, -0.3, 0.4), (4.4, 0.0, 0.3)] {
        let hit = soup.sphere_cast([x, 2.0, z], [0.0, -1.0, 0.0], 10.0, 0.5).unwrap();
        assert_near(hit.distance, 2.0 - rest);
        assert_near(hit.normal[1], rest / 0.5);
        assert_near(hit.point[1], 0.0);
    }
    assert_eq!(soup.sphere_cast([1.0, 2.0, -0.51], [0.0, -1.0, 0.0], 10.0, 0.5), None);
}

#[test]
fn boxes_that_cross_only_edge_through_edge_overlap() {
    let along_x = cuboid([-5.0, 0.0, -0.1], [5.0, 0.2, 0.1]);
    let along_z = |y| cuboid([-0.1, y, -5.0], [0.1, y + 0.2, 5.0]);
    assert_near(penetration(&along_x, &along_z(0.15)), 0.05);
    assert_near(signed_distance(&along_x, &along_z(0.5)), 0.3);
    assert_near(signed_distance(&along_x, &along_x), -0.2);
    assert_eq!(penetration(&along_x, &along_z(0.5)), 0.0);
}
