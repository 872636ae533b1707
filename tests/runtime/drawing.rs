//! Decals, and lines for debugging.

use jostle::model::Form;
use jostle::{Body, Decal, DecalVertex, Filter, InstanceDef, Lines, Model, Quat, Scalar, World};
use jostle_bake::{ModelOptions, bake_model};

use crate::stage::*;

in_both!(
    decal_on_thin_wall_edge,
    a_decal_wraps_onto_a_slope_but_not_a_steep_one_and_fills_what_room_it_has,
    a_decal_follows_a_turned_box_or_model,
    lines_outline_shapes_and_mark_contacts,
);

fn mark<S: Scalar>(
    world: &World<'_, S>,
    from: Point,
    way: Point,
    size: f64,
) -> (Decal<S>, Vec<DecalVertex<S>>) {
    let hit = world.ray(&ray(from, way, 9.0), &Filter::ALL).unwrap().unwrap();
    let (decal, mut vertices) =
        (Decal::at(&hit, S::from_f64(size)), vec![DecalVertex::default(); 99]);
    let count = world.decal(&decal, &mut vertices).unwrap();
    (decal, vertices[..count].to_vec())
}

/// The sum of the triangles' normals, each as long as its area.
fn area<S: Scalar>(vertices: &[DecalVertex<S>]) -> Point {
    let half_cross = |corners: &[DecalVertex<S>]| {
        let [a, b, c] = [0, 1, 2].map(|i| glam::DVec3::from(plain(corners[i].position)));
        (b - a).cross(c - a) / 2.0
    };
    vertices.chunks(3).map(half_cross).sum::<glam::DVec3>().to_array()
}

fn decal_on_thin_wall_edge<S: Scalar>() {
    let wall = block([-2.0, 0.0, -0.05], [2.0, 3.0, 0.0]);
    let world = world::<S>(std::slice::from_ref(&wall));
    for (z, way) in [(0.0, -1.0), (-0.05, 1.0)] {
        let (_, vertices) = mark(&world, [1.9, 1.5, -way], [0.0, 0.0, way], 0.4);
        assert_near!(distance(area(&vertices), [0.0, 0.0, -0.12 * way]), 0.0, 0.001);
        for vertex in &vertices {
            let (at, corners) = (plain(vertex.position), wall[vertex.triangle as usize]);
            assert!(
                (1.699..2.001).contains(&at[0])
                    && (1.299..1.701).contains(&at[1])
                    && (at[2] - z).abs() < 0.001
            );
            assert_near!(vertex.uv[0].to_f64(), 0.5 - way * (at[0] - 1.9) / 0.4, 0.001);
            assert_near!(vertex.uv[1].to_f64(), (at[1] - 1.3) / 0.4, 0.001);
            let blend = [0, 1, 2]
                .map(|axis| (0..3).map(|i| vertex.weights[i].to_f64() * corners[i][axis]).sum());
            assert_near!(distance(blend, at), 0.0, 0.001);
        }
        let across = vertices.iter().map(|vertex| vertex.uv[0].to_f64());
        assert_near!(across.clone().fold(0.0, f64::max) - across.fold(1.0, f64::min), 0.75, 0.005);
    }
}

fn a_decal_wraps_onto_a_slope_but_not_a_steep_one_and_fills_what_room_it_has<S: Scalar>() {
    for (degrees, covered) in [(20.0_f64, 1.0), (85.0, 0.6)] {
        let world = world::<S>(&[strip(
            &[[-3.0, 0.0], [0.0, 0.0], [1.0, degrees.to_radians().tan()]],
            [-2.0, 2.0],
        )]);
        // From above it is on the fronts, and from below on the backs.
        for up in [1.0, -1.0] {
            let (decal, vertices) = mark(&world, [-0.1, up, 0.0], [0.0, -up, 0.0], 1.0);
            assert_near!(area(&vertices)[1], covered * up, 0.001);
            let mut few = [DecalVertex::default(); 5];
            assert_eq!(world.decal(&decal, &mut few), Ok(vertices.len()));
            assert!(few[..3] == vertices[..3] && few[3] == DecalVertex::default());
        }
    }
}

fn a_decal_follows_a_turned_box_or_model<S: Scalar>() {
    let blob = bake_model(&scene(&[block([-1.0; 3], [1.0; 3])]), &ModelOptions::default()).unwrap();
    let model = Model::load(Box::leak(Box::new(blob))).unwrap();
    for body in [
        Body::Box { half: v([1.0; 3]) },
        Body::Model(model, Form::Hulls),
        Body::Model(model, Form::Triangles),
    ] {
        let (mut world, mut def) =
            (empty_world::<S>(), InstanceDef::solid(body, v([100.0, 0.0, 0.0])));
        let [x, y, z, w] = glam::DQuat::from_rotation_y(0.5).to_array().map(S::from_f64);
        def.rotation = Quat { x, y, z, w };
        world.add_instance(&def).unwrap();
        let (_, vertices) = mark(&world, [100.0, 0.0, 5.0], [0.0, 0.0, -1.0], 0.5);
        assert_near!(
            distance(area(&vertices), [0.25 * 0.5_f64.sin(), 0.0, 0.25 * 0.5_f64.cos()]),
            0.0,
            0.002
        );
    }
}

fn lines_outline_shapes_and_mark_contacts<S: Scalar>() {
    let mut walker = Walker::<S>::with(&[floor()], [0.0, 0.01, 0.0], |def| def.shape = sphere(0.5));
    walker
        .world
        .add_instance(&InstanceDef::trigger(Body::Box { half: v([1.0; 3]) }, v([5.0, 1.0, 0.0])))
        .unwrap();
    walker.step();
    let lines = |world: &World<'_, S>, wanted, near, reach| {
        let mut all = Vec::new();
        let mut keep = |kind, from, to| {
            all.extend(
                (kind == wanted).then(|| [plain(from), plain(to)]).or_else(|| panic!("{kind:?}")),
            )
        };
        world.draw(wanted, v(near), S::from_f64(reach), &mut keep).unwrap();
        all
    };
    let ball = lines(&walker.world, Lines::SHAPES, [0.0; 3], 1.0);
    assert!(
        ball.len() >= 36
            && ball
                .as_flattened()
                .iter()
                .all(|&end| (distance(end, [0.0, 0.51, 0.0]) - 0.5).abs() < 0.002)
    );
    let edges = lines(&walker.world, Lines::SHAPES, [5.0, 1.0, 0.0], 2.0);
    let middles: std::collections::BTreeSet<_> =
        edges.iter().map(|[a, b]| [0, 1, 2].map(|i| (a[i] + b[i]) as i32)).collect();
    assert!(middles.len() == 12 && edges.iter().all(|&[a, b]| distance(a, b) == 2.0));
    let [[from, to]] = lines(&walker.world, Lines::NORMALS, [0.0; 3], 1.0)[..] else {
        panic!("one contact")
    };
    assert!(distance(from, [0.0; 3]) < 0.001 && distance(to, [0.0, 0.5, 0.0]) < 0.001);
    assert_eq!(lines(&walker.world, Lines::CONTACTS, [0.0; 3], 1.0).len(), 3);
    assert_eq!(lines(&walker.world, Lines::TRIANGLES, [0.0; 3], 1.0).len(), 6);
    let cells =
        lines(&world_of::<S>(&jostle_cli::demo::scene()), Lines::CELLS, [0.0, 1.0, 0.0], 30.0);
    assert!(cells.len() >= 2 && cells.iter().all(|&[a, b]| distance(a, b) == 60.0 && a[1] == 1.0));
}
