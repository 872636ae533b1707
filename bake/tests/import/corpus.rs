//! Real files, from the folder that `JOSTLE_CORPUS` names, against the figures in its README.

use jostle_bake::{ImportOptions, Role, Scene, Up, import};
use jostle_oracle::corpus;
use jostle_oracle::{Listed, listed_levels};

use crate::support::{area, assert_near, options};

fn read(file: &str) -> Option<Scene> {
    Some(import(corpus()?.join(file), &ImportOptions::default()).unwrap())
}

#[test]
fn every_file_has_its_listed_triangles_and_bounds_and_collides_in_full() {
    let Some(corpus) = corpus() else { return };
    let readme = std::fs::read_to_string(corpus.join("README.md")).unwrap();
    let (mut folder, mut checked) = ("", 0);
    for line in readme.lines() {
        folder = line.strip_prefix("## ").unwrap_or(folder);
        let cells: Vec<&str> = line.split('|').map(|cell| cell.trim().trim_matches('`')).collect();
        let [_, file, count, bounds, ..] = cells[..] else { continue };
        if !bounds.contains(") to (") || file == "BoxDraco.glb" {
            continue;
        }
        println!("{file}");
        let scene = read(&format!("{folder}{file}")).unwrap();
        let bounds: Vec<f64> =
            bounds.split(['(', ')', ',', ' ']).filter_map(|word| word.parse().ok()).collect();
        assert_eq!(scene.faces.len().to_string(), count.replace(',', ""));
        assert_near(scene.bounds().unwrap().as_flattened(), &bounds, 0.005_001);
        assert!(scene.objects.iter().all(|object| object.role == Role::Solid));
        checked += 1;
    }
    assert!(checked >= 40, "only {checked} files were listed");
}

#[test]
fn levels_are_doubted_only_when_their_scale_or_axis_is_wrong() {
    let Some(corpus) = corpus() else { return };
    let mut on_edge = Vec::new();
    for Listed { path, scale, .. } in listed_levels(&corpus) {
        let doubts = |up| {
            let warnings = import(&path, &options(scale, up)).unwrap().warnings;
            warnings.iter().any(|warning| warning.contains("may be wrong"))
        };
        assert!(!doubts(Up::Y), "{path:?}");
        on_edge.push(doubts(Up::Z));
    }
    assert_eq!(on_edge, [true; 8]);
}

#[test]
fn patterns_pick_the_collision_nodes_of_a_real_game() {
    let Some(corpus) = corpus() else { return };
    let mut options = ImportOptions::default();
    options.include.push("*coll_*".into());
    let scene = import(corpus.join("levels/coin_rush.glb"), &options).unwrap();
    let solid = scene.objects.iter().filter(|object| object.role == Role::Solid);
    assert_eq!(solid.map(|object| object.faces.len()).sum::<usize>(), 1332);
}

#[test]
fn concave_faces_have_their_true_area() {
    for (file, expected) in [("formats/stairs.obj", 26.777), ("formats/wallhole.obj", 721.42)] {
        let Some(scene) = read(file) else { return };
        assert_near(&[area(&scene)], &[expected], 0.005);
    }
}

#[test]
fn draco_is_refused_with_a_way_out() {
    let Some(corpus) = corpus() else { return };
    let error = import(corpus.join("formats/BoxDraco.glb"), &ImportOptions::default()).unwrap_err();
    assert!(
        error.cause().contains("Draco") && error.cause().contains("export it again"),
        "{error}"
    );
}

#[test]
fn skins_give_the_scene_at_rest_and_move_it_when_animated() {
    let models = [
        ("Fox/Fox.gltf", 24, 3),
        ("RiggedFigure/RiggedFigure.gltf", 19, 1),
        ("mannequiny.glb", 45, 10),
    ];
    for (file, joints, animations) in models {
        let Some(scene) = read(&format!("skinned/{file}")) else { return };
        let skin = scene.skin.as_ref().unwrap();
        assert_eq!((skin.joints.len(), skin.animations.len()), (joints, animations));
        let rest = skin.posed_vertices(&skin.rest_pose());
        assert_near(rest.as_flattened(), scene.vertices.as_flattened(), 1e-9);

        let [min, max] = scene.bounds().unwrap().map(glam::DVec3::from);
        for animation in &skin.animations {
            let posed = skin.posed_vertices(&skin.pose(animation, 0.3));
            let moves =
                posed.iter().zip(&rest).map(|(&a, &b)| glam::DVec3::from(a).distance(b.into()));
            let furthest = moves.fold(0.0, f64::max) / min.distance(max);
            assert!((0.001..1.0).contains(&furthest), "{file}, {}: {furthest}", animation.name);
        }
    }
}
