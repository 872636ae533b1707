//! Bad files and bad flags: every command names the cause, and loses nothing.

use crate::support::{Folder, block};

/// Each command that reads a file, with the flags that it needs. Any output goes to `old`.
const COMMANDS: [&str; 7] = [
    "bake -o old",
    "bake --model -o old",
    "info",
    "ray --from 0,9,0 --dir 0,-1,0 --length 20",
    "sim --steps 1 --trace old",
    "check",
    "view -o old",
];

fn floor() -> Folder {
    let folder = Folder::with("floor.obj", block("floor", [-2.0, -1.0, -2.0], [2.0, 0.0, 2.0]));
    folder.write("old", "old");
    folder
}

#[track_caller]
fn all_refuse(folder: &Folder, commands: &[&str], file: &str, cause: &str) {
    for command in commands {
        folder.refuses(&format!("{command} {file}"), &[file, cause]);
        assert_eq!(folder.text("old"), "old", "{command} {file}");
    }
}

#[test]
fn a_bad_source_is_named_with_its_fault_and_the_old_output_stays() {
    let folder = floor();
    let stl = [&[0; 80][..], &[2, 0, 0, 0], &[0; 70]].concat();
    let sources: [(&str, &[u8], &str); 9] = [
        ("blank.obj", b"", "empty"),
        ("blank.glb", b"", "empty"),
        ("short.obj", b"v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2", "cut off"),
        ("short.gltf", br#"{"asset": {"version": "2.0"}, "nodes": [{"#, "cut off"),
        ("short.glb", b"glTF\x02\0\0\0\xe8\x03\0\0\x40\0\0\0JSON{", "cut off"),
        ("short.stl", &stl, "cut off"),
        ("a.obj", b"v 0 0 0\nv 1 nan 0\nv 0 0 1\nf 1 2 3\n", "finite"),
        ("b.obj", b"v 0 0 0\nv 1e999 0 0\nv 0 0 1\nf 1 2 3\n", "finite"),
        ("far.obj", b"v 0 0 0\nv 20000 0 0\nv 0 0 1\nf 1 2 3\n", "16"),
    ];
    for (file, contents, cause) in sources {
        folder.write(file, contents);
        all_refuse(&folder, &COMMANDS, file, cause);
    }
    all_refuse(&folder, &COMMANDS, "missing.obj", "no such file");
}

#[test]
fn a_cut_off_damaged_or_later_blob_is_refused_as_that() {
    let folder = floor();
    for flags in ["", "--model"] {
        folder.json(&format!("bake floor.obj -o good.blob {flags}"));
        let good = folder.bytes("good.blob");
        let flipped = |at: usize| {
            let mut bytes = good.clone();
            bytes[at] ^= 0x10;
            bytes
        };
        for (bytes, cause) in [
            (Vec::new(), "empty"),
            (good[..2].to_vec(), "cut off"),
            (good[..16].to_vec(), "cut off"),
            (good[..good.len() - 1].to_vec(), "cut off"),
            (flipped(0), "not a Jostle blob"),
            (flipped(4), "later version"),
            (flipped(20), "damaged"),
            (flipped(good.len() / 2), "damaged"),
            (flipped(good.len() - 1), "damaged"),
        ] {
            folder.write("bad.blob", bytes);
            all_refuse(&folder, &COMMANDS[2..], "bad.blob", cause);
        }
    }
}

#[test]
fn a_bad_value_is_refused_with_its_cause() {
    let folder = floor();
    for (line, cause) in [
        ("ray floor.obj --from 0,1 --dir 0,1,0 --length 1", "three numbers"),
        ("ray floor.obj --from 0,nan,0 --dir 0,1,0 --length 1", "finite"),
        ("ray floor.obj --from -16001,0,0 --dir 0,1,0 --length 1", "16000"),
        ("ray floor.obj --from 0,0,0 --dir 0,0,0 --length 1", "zero"),
        ("ray floor.obj --from 0,0,0 --dir 0,1,0 --length -1", "negative"),
        ("ray floor.obj --from 0,0,0 --dir 0,1,0 --length 1 --form hulls", "level"),
        ("sim floor.obj --movers 33", "32"),
        ("sim floor.obj --at 0,0,0", "--walk"),
        ("sim floor.obj --at 0,0,0 --walk 1,1,-5", "whole number"),
        ("sim floor.obj --math f64", "fixed"),
        ("info floor.obj --scale 0", "scale"),
        ("info floor.obj --scale -1", "scale"),
        ("info floor.obj --parts 3", "--model"),
        ("info floor.obj --model --parts 33", "from 1 to 32"),
        ("check floor.obj --jump -1", "negative"),
        ("view floor.obj -o old --at 0,0,0", "--check"),
    ] {
        folder.refuses(line, &[cause]);
    }
}

#[test]
fn flags_for_sources_are_not_ignored_on_a_blob() {
    let folder = floor();
    folder.json("bake floor.obj -o level.blob");
    folder.json("bake floor.obj -o model.blob --model");
    folder.refuses("info level.blob --scale 2", &["level.blob", "--scale"]);
    folder.refuses("info level.blob --model", &["level.blob", "--model"]);
    folder.refuses("info model.blob --model --parts 2", &["model.blob", "--parts"]);
    folder.refuses("bake level.blob -o old", &["level.blob", "blob already"]);
    all_refuse(&folder, &COMMANDS[4..6], "model.blob", "is a model");
}

#[test]
fn no_command_writes_over_what_it_reads() {
    let folder = floor();
    folder.write("s.json", r#"{"spheres": [{"centre": [0, 0, 0], "radius": 3}]}"#);
    folder.json("sim floor.obj --steps 1 --trace t.csv");
    let files = || ["floor.obj", "s.json", "t.csv"].map(|name| folder.bytes(name));
    let before = files();
    for line in [
        "sim floor.obj --trace floor.obj",
        "view floor.obj -o ./floor.obj",
        "view floor.obj --trace t.csv -o t.csv",
        "bake floor.obj --model --spheres s.json -o s.json",
    ] {
        folder.refuses(line, &["would be overwritten"]);
    }
    assert_eq!(files(), before);
}

#[test]
fn an_output_that_cannot_be_written_is_named() {
    let folder = floor();
    for command in ["bake floor.obj -o", "view floor.obj -o", "demo -o", "demo --steps 1 --trace"] {
        folder.refuses(&format!("{command} nowhere/out"), &["nowhere/out"]);
    }
}
