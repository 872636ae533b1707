//! Decals on instances.

use jostle::{Decal, DecalVertex};

use crate::support::*;

in_both! {
    fn a_decal_on_a_posed_model_gives_what_a_game_needs_to_skin_it<S>() {
        world!(world);
        let (position, turn, bend) = (DVec3::new(3.0, 1.0, -2.0), DQuat::from_rotation_y(0.4), 0.9);
        let mut def = InstanceDef::solid(Body::Model(model(&ARM), Form::Triangles), vec3(position));
        def.rotation = quat(turn);
        let arm = world.add_instance(&def).unwrap();
        world.set_pose(arm, &bent::<S>(bend)).unwrap();
        // Where the forearm's bone takes a place at rest.
        let posed = |rest: DVec3| position + turn * (DQuat::from_rotation_z(bend) * (rest - DVec3::X) + DVec3::X);

        let (from, way) = (posed(DVec3::new(1.6, 0.0, 2.0)), turn * -DVec3::Z);
        let hit = world.ray(&ray(from.into(), way.into(), 5.0), &Filter::ALL).unwrap().unwrap();
        let mut vertices = [DecalVertex::default(); 60];
        let count = world.decal(&Decal::at(&hit, S::from_f64(0.1)), &mut vertices).unwrap();
        let vertices = &vertices[..count];
        for vertex in vertices {
            let corners = ARM_SCENE.corners(&ARM_SCENE.faces[vertex.triangle as usize]);
            let weights = vertex.weights.map(S::to_f64);
            let rest: DVec3 = (0..3).map(|i| DVec3::from(corners[i]) * weights[i]).sum();
            assert!(weights.iter().all(|weight| (0.0..=1.0).contains(weight)), "{weights:?}");
            near(weights.iter().sum(), 1.0, 0.001);
            near(rest.z, 0.1, 0.001);
            near3(plain(vertex.position), posed(rest), 0.001);
        }
        // The mark is whole, and lies across both triangles of that side.
        let area = |three: &[DecalVertex<S>]| {
            let [a, b, c] = [0, 1, 2].map(|i| plain(three[i].position));
            (b - a).cross(c - a).dot(-way) / 2.0
        };
        near(vertices.chunks(3).map(area).sum(), 0.01, 0.0001);
        assert!(vertices.iter().any(|vertex| vertex.triangle != hit.triangle));
    }

    fn a_decal_is_whole_at_each_corner_of_the_largest_box<S>() {
        for angle in [0.0, std::f64::consts::FRAC_PI_4] {
            world!(world);
            let (half, turn) = (vec3([1024.0, 1.0, 1024.0]), DQuat::from_rotation_y(angle));
            let mut def = InstanceDef::solid(Body::Box { half }, vec3([0.0; 3]));
            def.rotation = quat(turn);
            world.add_instance(&def).unwrap();
            for [x, z] in [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]] {
                let from = turn * DVec3::new(1020.0 * x, 2.0, 1015.0 * z);
                let hit = world.ray(&ray(from.into(), [0.0, -1.0, 0.0], 5.0), &Filter::ALL);
                let decal = Decal::at(&hit.unwrap().unwrap(), S::from_f64(1.0));
                let mut vertices = [DecalVertex::default(); 30];
                let count = world.decal(&decal, &mut vertices).unwrap();
                let area = |three: &[DecalVertex<S>]| {
                    let [a, b, c] = [0, 1, 2].map(|i| plain(three[i].position));
                    (b - a).cross(c - a).y / 2.0
                };
                near(vertices[..count].chunks(3).map(area).sum(), 1.0, 0.01);
            }
        }
    }
}
