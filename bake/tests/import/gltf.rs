//! glTF's scenes, primitives, accessors and containers.

use std::f64::consts::FRAC_1_SQRT_2;

use glam::DVec3;
use jostle_bake::{ImportOptions, import};
use serde_json::json;

use crate::support::*;

fn cube() -> Gltf {
    Gltf::with_cube(json!([{"mesh": 0}]))
}

#[test]
fn node_transforms_keep_double_precision() {
    let nodes = json!([{"translation": [15_000.000_25, 0, 0], "children": [1]}, {"mesh": 0}]);
    let [min, _] = read("a.glb", Gltf::with_cube(nodes).binary()).bounds().unwrap();
    assert_near(&min, &[14_999.500_25, -0.5, -0.5], 1e-9);
}

#[test]
fn integers_may_be_written_with_a_point_or_an_exponent() {
    let name = "\"1.0\" 2e0\\";
    let text =
        Gltf::with_cube(json!([{"mesh": 0.0, "name": name, "scale": [2.0, 1.5, 1.0]}])).text();
    let scene = read("a.gltf", text.replace(": 36", ": 3.6E+1").replace(": 5126", ": 5126.0"));
    assert_eq!(scene.objects[0].name, name);
    assert_near(&[volume(&scene)], &[3.0], 1e-9);
}

#[test]
fn only_the_default_scene_is_read_and_each_node_once() {
    let mut gltf =
        Gltf::with_cube(json!([{"mesh": 0}, {"scale": [2, 2, 2], "children": [2]}, {"mesh": 0}]));
    gltf.json["scenes"] = json!([{"nodes": [0]}, {"nodes": [2, 1, 1]}]);
    assert_near(&[volume(&read("a.gltf", gltf.text()))], &[1.0], 1e-9);
    gltf.json["scene"] = json!(1);
    assert_near(&[volume(&read("a.gltf", gltf.text()))], &[8.0], 1e-9);
}

#[test]
fn instances_apply_before_their_node_and_face_outward_when_mirrored() {
    let mut gltf =
        Gltf::with_cube(json!([{"mesh": 0, "rotation": [0, 0, FRAC_1_SQRT_2, FRAC_1_SQRT_2]}]));
    let attributes = json!({
        "TRANSLATION": gltf.floats("VEC3", &[[0.0; 3], [10.0, 0.0, 0.0]]),
        "SCALE": gltf.floats("VEC3", &[[1.0; 3], [-3.0, 1.0, 1.0]]),
    });
    gltf.json["nodes"][0]["extensions"] =
        json!({"EXT_mesh_gpu_instancing": {"attributes": attributes}});
    let second = only(&read("a.gltf", gltf.text()), 1);
    assert_near(second.bounds().unwrap().as_flattened(), &[-0.5, 8.5, -0.5, 0.5, 11.5, 0.5], 1e-9);
    assert_near(&[volume(&second)], &[3.0], 1e-9);
}

#[test]
fn strips_and_fans_keep_one_front_and_lines_are_skipped() {
    let mut gltf = cube();
    let points = gltf.floats(
        "VEC3",
        &[[9.0; 3], [0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 1.0, 0.0]],
    );
    let primitives =
        [(5, [1, 2, 3, 4]), (6, [1, 2, 4, 3]), (1, [0, 1, 2, 3])].map(|(mode, indices)| {
            let indices = gltf.accessor("SCALAR", 5121, 4, &indices);
            json!({"mode": mode, "indices": indices, "attributes": {"POSITION": points}})
        });
    gltf.json["meshes"][0]["primitives"] = json!(primitives);
    let scene = read("a.gltf", gltf.text());
    let normals: Vec<_> = triangles(&scene).map(|[a, b, c]| (b - a).cross(c - a)).collect();
    assert_eq!(normals, [DVec3::Z; 4]);
}

#[test]
fn positions_may_be_quantised_and_morphed_by_a_sparse_target() {
    let mut gltf = cube();
    let points = gltf.accessor("VEC3", 5120, 3, &[0x80, 0, 0, 9, 127, 0, 0, 9, 0, 127, 0, 9]);
    gltf.json["bufferViews"][points]["byteStride"] = json!(4);
    gltf.json["accessors"][points]["normalized"] = json!(true);
    let (at, by) =
        (gltf.accessor("SCALAR", 5121, 1, &[2]), gltf.floats("VEC3", &[[0.0, 0.0, 8.0]]));
    let sparse = json!({"count": 1, "indices": {"bufferView": at, "componentType": 5121}, "values": {"bufferView": by}});
    gltf.json["accessors"][by] =
        json!({"componentType": 5126, "count": 3, "type": "VEC3", "sparse": sparse});
    let primitive = json!({"attributes": {"POSITION": points}, "targets": [{"POSITION": by}]});
    gltf.json["meshes"][0] = json!({"primitives": [primitive], "weights": [0.25]});
    assert_eq!(
        read("a.gltf", gltf.text()).vertices,
        [[-1.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 2.0]]
    );
}

/// `terrain.bin` holds this terrain as meshoptimizer 1.3 encodes it: in both versions, each mode
/// and both filters for geometry, with its triangles in three orders.
#[test]
fn meshopt_streams_decode_to_what_was_encoded() {
    let point = |x: i32, z: i32| [x, (7 * x * x + 3 * z * z * z + x * z) % 200, z];
    let sorted = |mut all: Vec<[[i32; 3]; 3]>| {
        for triangle in &mut all {
            let least = (0..3).min_by_key(|&corner| triangle[corner]).unwrap();
            triangle.rotate_left(least);
        }
        all.sort_unstable();
        all
    };
    let cells = (0..17).flat_map(|x| (0..17).map(move |z| (x, z)));
    let cells =
        cells.map(|(x, z)| [point(x, z), point(x, z + 1), point(x + 1, z), point(x + 1, z + 1)]);
    let expected = sorted(cells.flat_map(|[a, b, c, d]| [[a, b, c], [c, b, d]]).collect());

    let scene = import(data("terrain.gltf"), &ImportOptions::default()).unwrap();
    assert!(scene.vertices.as_flattened().iter().all(|x| (x - x.round()).abs() < 0.01));
    for object in 0..5 {
        let part = only(&scene, object);
        let found = triangles(&part).map(|t| t.map(|p| p.to_array().map(|x| x.round() as i32)));
        assert!(sorted(found.collect()) == expected, "{}", scene.objects[object].name);
    }
}

#[test]
fn only_extensions_that_change_geometry_are_refused() {
    let requiring = |name: &str| {
        let mut gltf = cube();
        gltf.json["extensionsRequired"] = json!([name]);
        gltf.json["materials"] = json!([{"pbrMetallicRoughness": "nonsense"}]);
        gltf.text()
    };
    for name in ["EXT_texture_webp", "KHR_materials_unlit", "KHR_lights_punctual"] {
        assert_eq!(read("a.gltf", requiring(name)).warnings, [""; 0]);
    }
    assert!(read("a.gltf", requiring("ACME_weather")).warnings[0].contains("ACME_weather"));
    assert_refused("a.gltf", requiring("ACME_mesh_packing"), "ACME_mesh_packing");
    assert_refused("a.gltf", requiring("KHR_draco_mesh_compression"), "export it again");
}

#[test]
fn a_buffer_is_found_however_its_name_is_spelled_and_is_listed_as_a_source() {
    let import_with = |uri: &str, buffer: &[u8]| {
        saved("a.gltf", cube().with_buffer(Some(uri)).to_string(), |path| {
            std::fs::write(path.with_file_name("my café.bin"), buffer).unwrap();
            import(path, &ImportOptions::default())
        })
    };
    for uri in ["my%20caf%C3%A9.bin", "my%20caf%E9.bin", "my café.bin", ".\\MY café.BIN"] {
        assert_eq!(import_with(uri, cube().buffer()).unwrap().sources.len(), 2);
    }
    assert_eq!(
        import_with("lost.bin", b"").unwrap_err().cause(),
        "\"node 0\": accessor 0: buffer \"lost.bin\": no such file"
    );
    assert!(import_with("my café.bin", b"short").unwrap_err().cause().contains("cut off"));
}

#[test]
fn faults_are_named() {
    let (binary, text) = (cube().binary(), cube().text());
    (4..binary.len())
        .step_by(7)
        .for_each(|length| assert_refused("a.glb", &binary[..length], "cut off"));
    (1..text.len() - 1)
        .step_by(7)
        .for_each(|length| assert_refused("a.gltf", &text[..length], "cut off"));
    for (pointer, value, cause) in [
        ("/nodes/0/mesh", json!(4), "mesh 4"),
        ("/accessors/0/count", json!(39), "past the end"),
        ("/accessors/0/type", json!("VEC2"), "VEC3"),
        ("/bufferViews/0/byteOffset", json!(u64::MAX), "past the end"),
        ("/asset/version", json!("1.0"), "glTF 1"),
    ] {
        let mut gltf = cube();
        *gltf.json.pointer_mut(pointer).unwrap() = value;
        assert_refused("a.gltf", gltf.text(), cause);
    }
    let mut gltf = cube();
    gltf.json["meshes"][0]["primitives"][0]["indices"] =
        json!(gltf.accessor("SCALAR", 5121, 3, &[0, 1, 36]));
    assert_refused("a.gltf", gltf.text(), "element 36");
    gltf.json["meshes"][0]["primitives"][0] =
        json!({"attributes": {"POSITION": gltf.floats("VEC3", &[[f64::NAN; 3]; 3])}});
    assert_refused("a.gltf", gltf.text(), "not finite");
    let moved = Gltf::with_cube(json!([{"mesh": 0, "translation": [1.5, 0, 0]}])).text();
    assert_refused("a.gltf", moved.replace("1.5", "1,5"), "decimal commas");
    assert_refused("a.gltf", moved.replace("1.5", "NaN"), "not finite");
}
