//! Input that is too large, too deep or damaged is refused, and never panics.

use jostle_bake::{ImportOptions, import};
use serde_json::{Value, json};

use crate::support::*;

#[test]
fn nodes_must_form_a_tree_of_bounded_depth() {
    let refused = |nodes, cause| assert_refused("a.gltf", Gltf::with_cube(nodes).text(), cause);
    refused(json!([{"mesh": 0, "children": [0]}]), "cycle");
    refused(json!([{"mesh": 0}, {"children": [2]}, {"children": [1]}]), "cycle");
    refused(json!([{"children": [1]}, {"children": [2]}, {"children": [1], "mesh": 0}]), "cycle");
    let chain = |depth: usize, fan: usize| {
        (1..depth)
            .map(|next| json!({"children": vec![next; fan]}))
            .chain([json!({"mesh": 0})])
            .collect::<Value>()
    };
    refused(chain(64, 2), "two parents");
    refused(chain(1001, 1), "1,000 levels");
    assert_eq!(read("a.gltf", Gltf::with_cube(chain(1000, 1)).text()).faces.len(), 12);
}

#[test]
fn a_small_file_that_asks_for_a_huge_scene_is_refused() {
    let unstored = |count: u64| json!({"componentType": 5126, "count": count, "type": "VEC3"});
    let mut gltf = Gltf::with_cube(json!(vec![json!({"mesh": 0}); 5]));
    for count in [3_000_000, u64::MAX] {
        gltf.json["accessors"][0] = unstored(count);
        assert_refused("a.gltf", gltf.text(), "4,000,000 triangles");
    }
    let instancing = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1}}});
    let mut gltf = Gltf::with_cube(
        json!([{"mesh": 0, "extensions": instancing, "name": "n".repeat(1 << 20)}]),
    );
    gltf.floats("VEC3", &[[0.0; 3]]);
    for (count, cause) in [(1 << 40, "triangles"), (1000, "bytes of names")] {
        gltf.json["accessors"][1] = unstored(count);
        assert_refused("a.gltf", gltf.text(), cause);
    }
    let mut gltf = Gltf::with_cube(json!([{"mesh": 0}]));
    let view = json!({"buffer": 0, "byteLength": 64, "byteStride": 12, "count": 1_u64 << 40, "mode": "ATTRIBUTES"});
    gltf.json["bufferViews"][0]["extensions"] = json!({"EXT_meshopt_compression": view});
    assert_refused("a.gltf", gltf.text(), "bytes in buffers");
    assert_refused("a.gltf", format!("{{\"nodes\":[{}", "{},".repeat(1_000_000)), "JSON objects");
}

#[test]
fn a_huge_file_or_face_is_refused() {
    let error = saved("a.obj", "", |path| {
        std::fs::File::create(path).unwrap().set_len((512 << 20) + 1).unwrap();
        import(path, &ImportOptions::default()).unwrap_err()
    });
    assert!(error.cause().contains("512 MiB"));
    assert_refused("a.obj", format!("v 0 0 0\nf{}\n", " 1".repeat(10_001)), "10,000 corners");
    let faces = format!("f{}\n", " 1".repeat(10_000)).repeat(401);
    assert_refused("a.obj", format!("v 0 0 0\n{faces}"), "4,000,000 triangles");
}

#[test]
fn what_collides_lies_within_16_km() {
    let floor = obj_box("floor", [-16_000.0, -1.0, -16_000.0], [16_000.0, 0.0, 16_000.0]);
    let with_sky = |name| floor.clone() + &obj_box(name, [0.0, 0.0, -16_000.5], [1.0; 3]);
    assert_refused("a.obj", with_sky("sky"), "\"sky\" reaches 16000.5 m");
    assert_eq!(read("a.obj", with_sky("sky-noimp")).faces.len(), 24);
}

#[test]
fn damaged_files_give_an_error_or_a_sound_scene() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let stored = |name| std::fs::read(data(name)).unwrap();
    let mut state = 1_u64;
    let mut random = |below: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % below
    };
    for (damaged, source, whole) in [
        ("a.obj", "a.obj", obj_box("a", [0.0; 3], [1.0; 3]).into_bytes()),
        ("a.stl", "a.stl", text_stl("a", &box_triangles([0.0; 3], [1.0; 3])).into_bytes()),
        ("a.map", "a.map", stored("valve.map")),
        ("a.glb", "a.glb", Gltf::with_cube(json!([{"mesh": 0, "scale": [1, 2, 3]}])).binary()),
        ("terrain.gltf", "terrain.gltf", stored("terrain.gltf")),
        ("terrain.bin", "terrain.gltf", stored("terrain.bin")),
    ] {
        std::fs::write(path("terrain.bin"), stored("terrain.bin")).unwrap();
        for _ in 0..300 {
            let mut bytes = whole.clone();
            bytes[random(whole.len())] =
                [whole[random(whole.len())], b'9', random(256) as u8][random(3)];
            std::fs::write(path(damaged), bytes).unwrap();
            if let Ok(scene) = import(path(source), &ImportOptions::default()) {
                assert!(triangles(&scene).flatten().all(|corner| corner.is_finite()));
                assert_eq!(scene.objects.last().unwrap().faces.end as usize, scene.faces.len());
            }
        }
        std::fs::write(path(damaged), whole).unwrap();
    }
}
