//! Queries whose answers follow from the geometry.

use jostle::{Filter, Hit, MoverDef, Ray, Scalar, Targets};

use crate::stage::*;

in_both!(
    ray_through_shared_edge,
    cast_while_touching,
    small_cast_on_huge_box,
    a_hit_names_its_surface_triangle_and_object,
    all_hits_come_in_order_and_a_small_buffer_keeps_the_nearest,
    casts_meet_movers_unless_they_are_filtered_out,
    a_sweep_slides_over_seams_and_stops_at_a_wall,
    overlaps_and_closest_points_give_depth_and_distance,
    a_level_as_large_as_the_world_is_hit_everywhere,
);

fn ray_through_shared_edge<S: Scalar>() {
    let rim = [[-3.0, 0.0, -3.0], [-3.0, 0.0, 3.0], [3.0, 0.0, 3.0], [3.0, 0.0, -3.0]];
    let world = world::<S>(&[(0..4).map(|i| [[0.0; 3], rim[i], rim[(i + 1) % 4]]).collect()]);
    for s in (0..=1000).map(|k| -2.9 + 0.0058 * f64::from(k)) {
        let aim = [s - 0.3, -2.0, s + 0.7];
        let hit = world.ray(&ray([0.3, 2.0, -0.7], aim, 10.0), &Filter::ALL).unwrap().unwrap();
        assert_near!(hit.distance.to_f64(), distance(aim, [0.0; 3]), 0.001);
        assert_eq!(plain(hit.normal), [0.0, 1.0, 0.0]);
    }
}

fn assert_hit<S: Scalar>(hit: Option<Hit<S>>, at: f64, normal: Point) {
    assert_near!(hit.unwrap().distance.to_f64(), at, 0.001);
    assert_near!(distance(plain(hit.unwrap().normal), normal), 0.0, 0.001);
}

fn cast_while_touching<S: Scalar>() {
    let world = world::<S>(&[floor(), strip(&[[4.0, 0.0], [4.0, 3.0]], [-2.0, 2.0])]);
    let cast = |way| {
        world.sphere_cast(&ray([0.0, 0.5, 0.0], way, 10.0), S::from_f64(0.5), &Filter::ALL).unwrap()
    };
    assert_hit(cast([1.0, 0.0, 0.0]), 3.5, [-1.0, 0.0, 0.0]);
    assert_eq!(cast([0.0, 1.0, 0.0]), None);
    assert_hit(cast([0.0, -1.0, 0.0]), 0.0, [0.0, 1.0, 0.0]);
}

fn small_cast_on_huge_box<S: Scalar>() {
    let world = world::<S>(&[block([-500.0, -1.0, -500.0], [500.0, 0.0, 500.0])]);
    let cast = |from, way| {
        world.sphere_cast(&ray(from, way, 20.0), S::from_f64(0.5), &Filter::ALL).unwrap()
    };
    for s in (-50..=50).map(|k| f64::from(8 * k)) {
        assert_hit(cast([s, 2.0, 0.37 * s], [0.0, -1.0, 0.0]), 1.5, [0.0, 1.0, 0.0]);
    }
    let grazing = cast([0.0, 0.6, 0.0], [100.0, -1.0, 0.0]).unwrap();
    assert_near!(grazing.distance.to_f64(), 10.0005, 0.02);
    assert_near!(distance(plain(grazing.normal), [0.0, 1.0, 0.0]), 0.0, 0.001);
}

fn three_walls() -> [Triangles; 3] {
    [6.0, 2.0, 4.0].map(|x| strip(&[[x, 0.0], [x, 3.0]], [-2.0, 2.0]))
}

fn a_hit_names_its_surface_triangle_and_object<S: Scalar>() {
    let world = world::<S>(&three_walls());
    // Each wall's first triangle is the one along its foot.
    for (from, way, triangle, object) in
        [([0.0, 0.5, 1.0], 1.0, 2, 1), ([5.0, 2.5, -1.0], -1.0, 5, 2)]
    {
        let hit = world.ray(&ray(from, [way, 0.0, 0.0], 9.0), &Filter::ALL).unwrap().unwrap();
        assert_eq!(
            (hit.triangle, hit.object, u32::from(hit.material), hit.user),
            (triangle, object, object, 77)
        );
        assert_eq!(
            (hit.front, plain(hit.point)),
            (way > 0.0, [2.0 * f64::from(object), from[1], from[2]])
        );
    }
}

fn all_hits_come_in_order_and_a_small_buffer_keeps_the_nearest<S: Scalar>() {
    let (world, path) = (world::<S>(&three_walls()), ray([0.0, 0.5, 1.0], [1.0, 0.0, 0.0], 9.0));
    for room in 0..5 {
        let mut hits = vec![Hit::default(); room];
        assert_eq!(world.ray_all(&path, &Filter::ALL, &mut hits), Ok(3));
        assert_eq!(
            hits.iter().take(3).map(|hit| hit.distance.to_f64()).collect::<Vec<_>>(),
            [2.0, 4.0, 6.0][..room.min(3)]
        );
    }
    assert_eq!(world.ray_any(&Ray { length: S::from_f64(1.9), ..path }, &Filter::ALL), Ok(false));
    assert_eq!(world.ray(&Ray { direction: v([0.0; 3]), ..path }, &Filter::ALL), Ok(None));
}

fn casts_meet_movers_unless_they_are_filtered_out<S: Scalar>() {
    for (shape, top) in
        [(capsule::<S>(0.5, 2.0), 1.9), (cylinder(0.5, 2.0), 2.0), (sphere(0.5), 0.9)]
    {
        let mut world = world::<S>(&[floor()]);
        let mut def = MoverDef::at(v([3.0, 0.0, 0.0]));
        def.shape = shape;
        let mover = world.add_mover(&def).unwrap();
        let (side, down) = (
            ray([0.0, 0.5, 0.3], [1.0, 0.0, 0.0], 9.0),
            ray([3.3, 5.0, 0.0], [0.0, -1.0, 0.0], 9.0),
        );
        assert_hit(world.ray(&side, &Filter::ALL).unwrap(), 2.6, [-0.8, 0.0, 0.6]);
        assert_hit(
            world
                .sphere_cast(
                    &ray([0.0, 0.5, 0.45], [1.0, 0.0, 0.0], 9.0),
                    S::from_f64(0.25),
                    &Filter::ALL,
                )
                .unwrap(),
            2.4,
            [-0.8, 0.0, 0.6],
        );
        let hit = world.ray(&down, &Filter::ALL).unwrap().unwrap();
        assert_eq!(hit.handle, mover);
        assert_near!(hit.point.y.to_f64(), top, 0.001);
        for filter in [Filter::ALL.ignoring(mover), Filter::only(Targets::LEVELS)] {
            assert_hit(world.ray(&down, &filter).unwrap(), 5.0, [0.0, 1.0, 0.0]);
        }
    }
}

fn a_sweep_slides_over_seams_and_stops_at_a_wall<S: Scalar>() {
    let tiles =
        (0..9).flat_map(|i| block([i.into(), -1.0, -1.0], [(i + 1).into(), 0.0, 1.0])).collect();
    let world = world::<S>(&[tiles, block([7.0, 0.0, -1.0], [8.0, 3.0, 1.0])]);
    for shape in [capsule::<S>(0.4, 1.8), cylinder(0.4, 1.8), sphere(0.4)] {
        let sweep = |from, way| world.sweep(shape, &ray(from, way, 20.0), &Filter::ALL).unwrap();
        assert_hit(sweep([0.5, 0.0, 0.2], [1.0, 0.0, 0.0]), 6.1, [-1.0, 0.0, 0.0]);
        assert_hit(sweep([3.0, 2.0, 0.0], [0.0, -1.0, 0.0]), 2.0, [0.0, 1.0, 0.0]);
        assert!(sweep([6.8, 1.0, 0.0], [-1.0, 0.0, 0.0]).unwrap().inside);
    }
}

fn overlaps_and_closest_points_give_depth_and_distance<S: Scalar>() {
    let mut world = world::<S>(&[floor()]);
    let mover = world.add_mover(&MoverDef::at(v([0.5, 0.0, 0.0]))).unwrap();
    for shape in [capsule::<S>(0.4, 1.8), cylinder(0.4, 1.8)] {
        let mut hits = [Hit::default(); 3];
        assert_eq!(world.overlap(shape, v([0.0, -0.1, 0.0]), &Filter::ALL, &mut hits), Ok(2));
        assert_eq!(hits[0].handle, mover);
        assert_hit(Some(hits[0]), -0.3, [-1.0, 0.0, 0.0]);
        assert_hit(Some(hits[1]), -0.1, [0.0, 1.0, 0.0]);
        assert_eq!(world.overlap(shape, v([-1.0, 0.01, 0.0]), &Filter::ALL, &mut hits), Ok(0));
    }
    let closest = |at, reach| world.closest_point(v(at), S::from_f64(reach), &Filter::ALL).unwrap();
    assert_hit(closest([53.0, 4.0, 9.0], 6.0), 5.0, [0.6, 0.8, 0.0]);
    assert_near!(
        distance(plain(closest([1.5, 1.0, 0.0], 6.0).unwrap().point), [0.9, 1.0, 0.0]),
        0.0,
        0.001
    );
    assert_eq!(closest([53.0, 4.0, 9.0], 4.9), None);
}

fn a_level_as_large_as_the_world_is_hit_everywhere<S: Scalar>() {
    let height = |x: f64| x / 4.0;
    let world = world::<S>(&[strip(
        &[[-16_000.0, height(-16_000.0)], [16_000.0, height(16_000.0)]],
        [-16_000.0, 16_000.0],
    )]);
    for (x, z) in [(-15_999.0, 15_999.0), (15_999.0, -15_000.0), (0.0, 0.0), (7001.5, 3.25)] {
        let down = |above: f64| ray([x, height(x) + above, z], [0.0, -1.0, 0.0], 16_000.0);
        assert_near!(
            world.ray(&down(9000.0), &Filter::ALL).unwrap().unwrap().distance.to_f64(),
            9000.0,
            0.003
        );
        let cast = world.sphere_cast(&down(3.0), S::from_f64(1.0), &Filter::ALL).unwrap().unwrap();
        assert_near!(cast.distance.to_f64(), 3.0 - 1.0625_f64.sqrt(), 0.001);
    }
    assert_eq!(
        world.ray(&ray([16_000.0, 16_000.0, 16_000.0], [1.0, 1.0, 1.0], 16_000.0), &Filter::ALL),
        Ok(None)
    );
    assert_eq!(
        world.ray(&ray([16_000.0, 16_000.0, 16_000.0], [-1.0, 0.0, -1.0], 16_000.0), &Filter::ALL),
        Ok(None)
    );
}
