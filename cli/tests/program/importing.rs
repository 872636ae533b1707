//! Small files of the kinds that editors export and that are easy to misread, as they are and as other
//! systems would save them.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::*;

const ACROSS: &str = "--from 0,1,0 --dir 1,0,0 --length 8";
const DOWN: &str = "--from 0,1,0 --dir 0,-1,0 --length 8";

/// Each file, a ray, and how far that goes.
const RAYS: [(&str, &str, Option<f64>); 19] = [
    ("standin_mesh_name.gltf", DOWN, Some(1.0)),
    ("standin_copies.gltf", ACROSS, Some(2.0)),
    ("standin_empty.gltf", ACROSS, Some(2.0)),
    ("navmesh.gltf", ACROSS, None),
    ("omi_collider.gltf", ACROSS, Some(2.0)),
    ("convex_in_level.obj", ACROSS, Some(2.0)),
    ("blender_old.obj", ACROSS, None),
    ("two_groups.obj", ACROSS, None),
    ("shift_jis.obj", ACROSS, Some(2.0)),
    ("q2_water.map", ACROSS, None),
    ("q2_mist.map", ACROSS, None),
    ("q3_water.map", ACROSS, None),
    ("q3_botclip.map", ACROSS, None),
    ("patch.map", ACROSS, Some(2.0)),
    ("door.map", ACROSS, None),
    ("trigger_liquid.map", ACROSS, None),
    ("external.map", ACROSS, Some(2.0)),
    ("omitbrushes.map", ACROSS, None),
    ("omit_default_layer.map", ACROSS, None),
];

/// Each file, and a figure that `bake` gives for it.
const COUNTS: [(&str, &str, u32); 5] = [
    ("blender_old.obj", "trigger_objects", 1),
    ("two_groups.obj", "trigger_objects", 1),
    ("shift_jis.obj", "triangles", 3),
    ("door.map", "movable_objects", 1),
    ("trigger_liquid.map", "trigger_objects", 1),
];

/// A folder of all the files, each saved by a function of its name and its bytes.
fn saved(save: impl Fn(&str, Vec<u8>) -> Vec<u8>) -> Folder {
    let folder = Folder::new();
    for file in
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/program/imports").read_dir().unwrap()
    {
        let (path, name) = file.map(|file| (file.path(), file.file_name())).unwrap();
        let name = name.to_str().unwrap();
        folder.write(name, save(name, std::fs::read(path).unwrap()));
    }
    folder
}

fn assert_all_are_read_right(folder: &Folder) {
    let source = |file: &str| {
        format!("{file} --scale {}", if file.ends_with(".map") { 0.03125 } else { 1.0 })
    };
    for (file, ray, distance) in RAYS {
        assert_eq!(
            folder.json(&format!("ray {} {ray}", source(file)))["distance"],
            json!(distance),
            "{file}"
        );
    }
    for (file, key, count) in COUNTS {
        assert_eq!(folder.json(&format!("bake {} -o a.blob", source(file)))[key], count, "{file}");
    }
}

#[test]
fn each_is_read_right() {
    assert_all_are_read_right(&saved(|_, bytes| bytes));
}

#[test]
fn each_is_read_right_with_other_line_ends() {
    for end in ["\r\n", "\r"] {
        let lines = |bytes: Vec<u8>| {
            bytes.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(end.as_bytes())
        };
        assert_all_are_read_right(&saved(|_, bytes| lines(bytes)));
    }
}

#[test]
fn each_is_read_right_in_other_encodings() {
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let marked =
            |bytes| String::from_utf8(bytes).map(|text| encode(&format!("\u{feff}{text}")));
        assert_all_are_read_right(&saved(|_, bytes| {
            marked(bytes).unwrap_or_else(|other| other.into_bytes())
        }));
    }
}

#[test]
fn each_is_read_right_in_capitals() {
    // The keys of JSON and the bytes of Shift JIS have no other case.
    let has_case = |name: &str| !name.ends_with(".gltf") && name != "shift_jis.obj";
    assert_all_are_read_right(&saved(|name, bytes| {
        if has_case(name) { bytes.to_ascii_uppercase() } else { bytes }
    }));
}

#[test]
fn the_summary_names_what_was_left_out_and_why() {
    let folder = saved(|_, bytes| bytes);
    for (file, object, why) in [
        ("standin_copies.gltf", "wall", "\"UCX_wall\" stands in for it"),
        ("navmesh.gltf", "walk-navmesh", "the name \"walk-navmesh\" marks it as no collider"),
        ("omitbrushes.map", "func_group 1", "its entity has _omitbrushes"),
        (
            "q3_botclip.map",
            "worldspawn 0",
            "its contents, textured \"common/botclip\", stop no player",
        ),
    ] {
        let listed: Value = json!([{"object": object, "triangles": 12, "why": why}]);
        assert_eq!(folder.json(&format!("bake {file} -o a.blob"))["left_out"], listed);
    }
}

#[test]
fn a_fit_warns_of_a_morph_and_of_spheres_that_miss() {
    let folder = saved(|_, bytes| bytes);
    let warnings = |flags: &str| stderr(&folder.jostle(&format!("bake {flags} -o a.blob")));
    assert!(
        warnings("anim_morph.gltf --model").contains("can't follow the animation \"animation 0\"")
    );
    assert_eq!([warnings("anim_none.gltf --model"), warnings("anim_morph.gltf")], ["", ""]);

    // The mesh is a cube from 0 to 1.
    let around = r#"{"centre": [0.5, 0.5, 0.5], "radius": 0.8}"#;
    for (spheres, warning) in [
        (around.to_owned(), ""),
        (
            around.replace("0.5", "0.005").replace("0.8", "0.008"),
            "warning: s.json: the spheres miss the mesh",
        ),
        (
            format!("{around}, {}", around.replace("0.5", "5")),
            "warning: s.json: sphere 2 misses the mesh",
        ),
    ] {
        folder.write("s.json", format!("{{\"spheres\": [{spheres}]}}"));
        let said = warnings("anim_none.gltf --model --spheres s.json");
        assert!(said.starts_with(warning) && said.is_empty() == warning.is_empty(), "{said}");
    }
}

#[test]
fn a_check_takes_doors_as_open() {
    let hall = [
        block("floor", [-1.0, -1.0, -2.0], [9.0, 0.0, 2.0]),
        block("back", [-1.0, 0.0, -2.0], [0.0, 3.0, 2.0]),
        block("left", [0.0, 0.0, -2.0], [9.0, 3.0, -1.0]),
        block("right", [0.0, 0.0, 1.0], [9.0, 3.0, 2.0]),
    ];
    // The far end of the hall is open.
    for (door, falls) in [("door", 0), ("door-movable", 1)] {
        let folder =
            Folder::with("a.obj", hall.concat() + &block(door, [4.0, 0.0, -1.0], [4.2, 3.0, 1.0]));
        let report = folder.json("check a.obj --at 1,0.01,0");
        assert_eq!(
            (count(&report["falls"]), &report["movable_objects_taken_as_open"]),
            (falls, &json!(falls))
        );
    }
}
