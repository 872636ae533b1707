//! The same file as different systems and editors save it.

use jostle_bake::{Project, Scene};
use serde_json::json;

use crate::support::*;

fn forms(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let marked = format!("\u{feff}{text}");
    vec![
        ("CR LF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("no last line end", text.trim_end().into()),
        ("blank lines and indents", format!("\n{}", text.replace('\n', " \n\n\t")).into()),
        ("tabs", text.replace(' ', "\t").into()),
        ("exponents", text.replace(".5", ".50E+00").into()),
        ("Ctrl-Z", format!("{text}\x1a").into()),
        ("Latin-1", text.chars().map(|letter| letter as u8).collect()),
        ("UTF-16 LE", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16 BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("byte-order mark", marked.into()),
    ]
}

#[test]
fn every_text_format_reads_the_same_however_it_was_saved() {
    let (min, max) = ([-0.5; 3], [1.5; 3]);
    let map = std::fs::read_to_string(data("valve.map")).unwrap().replace("exit", "café");
    let essence = |scene: Scene| (scene.vertices, scene.faces, scene.objects, scene.surfaces);
    for (name, text) in [
        ("my level.OBJ", obj_box("café", min, max)),
        ("my level.Stl", text_stl("café", &box_triangles(min, max)).replace("5e0", "5")),
        (
            "my level.GLTF",
            Gltf::with_cube(json!([{"name": "café", "mesh": 0, "scale": max}])).text(),
        ),
        ("my level.MAP", map),
    ] {
        let plain = essence(read(name, &text));
        assert_eq!(plain.2.last().unwrap().name, "café");
        for (form, bytes) in forms(&text) {
            println!("{name}: {form}");
            assert_eq!(essence(read(name, bytes)), plain);
        }
    }
}

#[test]
fn a_project_file_reads_the_same_however_it_was_saved() {
    for (form, bytes) in forms("scale = 0.5\nexclude = [\"café\"]\n") {
        let options = saved("p.toml", bytes, |path| Project::load(path)).unwrap().options("a.obj");
        assert_eq!((options.scale, &options.exclude[0][..]), (0.5, "café"), "{form}");
    }
}

#[test]
fn lines_are_counted_right_across_a_long_file() {
    assert_refused("a.obj", "# a\r\n".repeat(100_000) + "v x\r\n", ":100001: ");
}

#[test]
fn names_in_older_encodings_are_read() {
    for (encoding, name) in [
        (encoding_rs::SHIFT_JIS, "壁の表"),
        (encoding_rs::WINDOWS_1251, "Каменная стена"),
        (encoding_rs::GBK, "石头墙壁和地板"),
    ] {
        let text = obj_box(name, [0.0; 3], [1.0; 3]);
        let scene = read("a.obj", encoding.encode(&text).0);
        assert_eq!((scene.objects[0].name.as_str(), scene.vertices.len()), (name, 8));
    }
    // One letter is too little to go by, and its last byte is that of a backslash.
    let text = obj_box("表", [0.0; 3], [1.0; 3]);
    assert_eq!(read("a.obj", encoding_rs::SHIFT_JIS.encode(&text).0).vertices.len(), 8);
}
