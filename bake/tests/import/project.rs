//! The project file.

use jostle_bake::Role::{Ignored, Solid, Trigger};
use jostle_bake::{Project, Up, import};
use serde_json::json;

use crate::support::*;

fn project() -> Project {
    Project::load(data("jostle.toml")).unwrap()
}

#[test]
fn every_source_gets_the_same_ids() {
    let materials = ["grating", "Stone_wall", "stone_mossy_2", "rock.001", "plastic"];
    let names = ["a", "b", "c_deco", "finish line", "e"];
    let objects = materials.iter().zip(names);
    let text: String = objects
        .map(|(m, name)| format!("usemtl {m}\n{}", obj_box(name, [0.0; 3], [2.0; 3])))
        .collect();
    let scene = read_with("a.obj", text, &project().options("a.obj")).unwrap();
    let surfaces: Vec<_> =
        scene.surfaces.iter().map(|s| (s.material, s.layers, s.one_way)).collect();
    assert_eq!(
        surfaces,
        [(300, 9, true), (7, 1, false), (2, 1, false), (7, 1, false), (0, 1, false)]
    );
    assert_eq!(roles(&scene), [Solid, Solid, Ignored, Trigger, Solid]);
    assert_eq!((scene.objects[3].value, scene.bounds().unwrap()[1]), (4_000_000_000, [1.0; 3]));
    assert!(matches!(&scene.warnings[..], [w] if w.starts_with("\"e\": the material \"plastic\"")));

    let map = import(data("valve.map"), &project().options(data("valve.map"))).unwrap();
    let clip = &map.surfaces[map.faces[map.objects[2].faces.start as usize].surface as usize];
    assert_eq!((clip.material, clip.layers, map.surfaces[0].material), (9, 8, 7));
    assert_eq!((map.objects[3].value, map.bounds().unwrap()[1][0]), (4_000_000_000, 8.0));
    assert_eq!(map.sources, [data("valve.map"), data("jostle.toml")]);
}

#[test]
fn a_source_entry_applies_to_the_files_that_it_names() {
    let text = "scale = 2\n[[sources]]\nfiles = ['cad/*.stl']\nup = 'Z'\ninclude = ['a']\n";
    let project = saved("p.toml", text, |path| Project::load(path)).unwrap();
    let (inside, outside) =
        (project.options("game/cad/part.STL"), project.options("cad/old/part.stl"));
    assert_eq!((inside.scale, inside.up, inside.include.len()), (2.0, Up::Z, 1));
    assert_eq!((outside.scale, outside.up, outside.include.len()), (2.0, Up::Y, 0));
}

#[test]
fn names_that_the_tables_lack_are_reported() {
    let with = |extras| {
        let gltf = Gltf::with_cube(json!([{"name": "pit", "mesh": 0, "extras": extras}]));
        read_with("a.gltf", gltf.text(), &project().options("a.gltf"))
    };
    assert!(
        with(json!({"jostle_surface": "ice"})).unwrap_err().cause().contains("no surface \"ice\"")
    );
    assert!(
        with(json!({"jostle_trigger": "exot"}))
            .unwrap_err()
            .cause()
            .contains("no trigger \"exot\"")
    );
    assert!(with(json!({"jostle_collide": "trigger"})).unwrap().warnings[0].contains("\"pit\""));
}

#[test]
fn faults_are_named() {
    for (text, cause) in [
        ("up = 'y'\nscael = 1", "p.toml:2: unknown field `scael`"),
        ("scale = 0,01", "decimal comma"),
        ("scale = -1", "above zero"),
        ("scale = nan", "above zero"),
        ("up = 'x'", "up = 'x'"),
        ("[layers]\na = 16", "0 to 15"),
        ("[surfaces]\na.id = 1\nb.id = 1", "\"a\" and \"b\""),
        ("[surfaces.a]\nid = 65536", "65536"),
        ("[surfaces.a]\nid = 1\nlayers = ['b']", "layer \"b\""),
        ("[triggers.a]\nid = 4294967296", "4294967296"),
        (&format!("include = {}", "[".repeat(100_000)), "p.toml:1"),
    ] {
        let message = saved("p.toml", text, |path| Project::load(path)).unwrap_err().to_string();
        assert!(message.contains("p.toml") && message.contains(cause), "{message}");
    }
}
