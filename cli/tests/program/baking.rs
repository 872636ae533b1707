//! `jostle bake`: its flags, its outputs, and what a failure leaves behind.

use std::process::{Command, Output};

use serde_json::{Value, json};

use crate::support::{Folder, JOSTLE, stderr};

/// A folder with `my yard.obj`, which has a triangle of grass at each of three heights.
fn game() -> Folder {
    let game = Folder::new();
    let object = |(name, y)| format!("o {name}\nv 0 {y} 0\nv 0 {y} 4\nv 4 {y} 0\nf -3 -2 -1\n");
    let objects = [("floor-col", 0), ("roof", 1), ("leaf_deco", 2)].map(object);
    game.write("my yard.obj", format!("usemtl grass\n{}", objects.concat()));
    game.write("game.toml", "scale = 2\nexclude = ['*_deco']\n[surfaces.grass]\nid = 7\n");
    game
}

impl Folder {
    fn bake(&self, flags: &str) -> Output {
        self.run(Command::new(JOSTLE).args(["bake", "my yard.obj"]).args(flags.split_whitespace()))
    }

    #[track_caller]
    fn summary(&self, flags: &str) -> Value {
        let output = self.bake(&format!("--json {flags}"));
        assert!(output.status.success(), "{}", stderr(&output));
        serde_json::from_slice(&output.stdout).unwrap()
    }
}

#[test]
fn small_leaves_out_the_normals_and_applies_only_to_the_source_of_a_level() {
    let game = game();
    let normals = |flags| game.summary(flags)["bytes_in"]["normals"].as_u64();
    // One group's eight indices, and the one normal that the three level triangles share.
    assert_eq!([normals("-o a.blob"), normals("-o a.blob --small")], [Some(8 + 12), None]);
    assert!(stderr(&game.bake("-o b.blob --small --model")).contains("--small applies to levels"));
    let again = game.run(Command::new(JOSTLE).args(["info", "a.blob", "--small"]));
    assert!(stderr(&again).contains("--small applies to source files"));
}

#[test]
fn flags_and_the_project_file_choose_what_is_kept() {
    let game = game();
    for (flags, kept, top) in [
        ("", 3, 2.0),
        ("--include roof --include leaf*", 2, 2.0),
        ("--exclude *o*f*", 2, 2.0),
        ("--only-marked", 1, 2.0),
        ("--project game.toml", 2, 4.0),
        ("--project game.toml --scale 3 --exclude roof", 1, 6.0),
    ] {
        let summary = game.summary(&format!("-o a.blob {flags}"));
        let found = json!([
            summary["triangles"],
            summary["kept"],
            summary["triangles_left_out"],
            summary["max"][1]
        ]);
        assert_eq!(found, json!([3, kept, 3 - kept, top]), "{flags}");
        assert_eq!(summary["bytes"], game.bytes("a.blob").len());
    }
}

#[test]
fn hits_report_the_ids_that_the_constants_hold() {
    let game = game();
    game.summary("-o a.blob --project game.toml --constants ids.h --constants ids.RS");
    assert!(game.text("ids.h").contains("#define SURFACE_GRASS 7u"));
    assert!(game.text("ids.RS").contains("SURFACE_GRASS: u16 = 7;"));
    let ray = "ray a.blob --from 1,9,1 --dir 0,-1,0 --length 20 --json".split(' ');
    let hit: Value =
        serde_json::from_slice(&game.run(Command::new(JOSTLE).args(ray)).stdout).unwrap();
    assert_eq!((&hit["surface"], &hit["object"]), (&json!(7), &json!("roof")));
}

#[test]
fn the_c_array_holds_the_blob() {
    let game = game();
    game.summary("-o a.blob");
    game.summary("-o first-yard.c --emit c");
    let code = game.text("first-yard.c");
    let (head, numbers) = code.split_once("] = {").unwrap();
    let bytes: Vec<u8> =
        numbers.split(',').map_while(|number| number.trim().parse().ok()).collect();
    assert!(head.contains(" first_yard_blob["));
    assert_eq!(bytes, game.bytes("a.blob"));
}

#[test]
fn the_depfile_lists_what_was_read() {
    let game = game();
    game.summary("-o a#$.blob --project game.toml --depfile a.d");
    let rule = game.text("a.d");
    assert!(rule.starts_with("a\\#$$.blob:"), "{rule}");
    assert!(rule.contains("/my\\ yard.obj \\\n") && rule.ends_with("/game.toml\n"), "{rule}");
    assert!(stderr(&game.bake("-o a;b --depfile a.d")).contains("a depfile can't hold"));
}

#[test]
fn warnings_go_to_standard_error_and_nothing_else_does() {
    let game = game();
    assert_eq!(stderr(&game.bake("-o a.blob")), "");
    let warning = "warning: my yard.obj: the pattern \"typo\" matches no name\n";
    assert_eq!(stderr(&game.bake("-o a.blob --exclude typo")), warning);
}

#[test]
fn a_source_is_never_overwritten() {
    let game = game();
    let before = game.text("game.toml");
    for flags in ["-o ./game.toml", "-o a.blob --depfile game.toml", "-o a.h --constants a.h"] {
        let output = game.bake(&format!("--project game.toml {flags}"));
        assert!(!output.status.success() && stderr(&output).contains("would be overwritten"));
    }
    assert_eq!(game.text("game.toml"), before);
}

#[test]
fn a_bad_source_leaves_the_old_output() {
    let game = game();
    game.write("a.blob", "old");
    game.write("my yard.obj", "v 0 nan 0\n");
    let output = game.bake("-o a.blob");
    assert!(!output.status.success() && stderr(&output).contains("my yard.obj:1"));
    assert_eq!(game.text("a.blob"), "old");
}

/// A limit on the size of files stops the program in mid-write: it is killed, or, if it ignores the
/// signal, the write fails as on a full disk.
#[cfg(unix)]
#[test]
fn a_write_that_is_killed_or_fails_leaves_the_old_output() {
    for (trap, code) in [("", None), ("trap '' XFSZ;", Some(1))] {
        let game = game();
        game.write("a.c", "old");
        let script = format!(
            "{trap} ulimit -c 0; ulimit -f 1; exec \"$0\" bake 'my yard.obj' -o a.c --emit c"
        );
        let output = game.run(Command::new("sh").args(["-c", &script, JOSTLE]));
        assert_eq!((output.status.code(), game.text("a.c").as_str()), (code, "old"));
        if code.is_some() {
            assert!(stderr(&output).contains("a.c: can't be written"));
            assert_eq!(game.path().read_dir().unwrap().count(), 3);
        }
    }
}

#[cfg(unix)]
#[test]
fn standard_output_gets_the_blob_alone() {
    let game = game();
    game.summary("-o a.blob");
    assert_eq!(game.bake("-o /dev/stdout").stdout, game.bytes("a.blob"));
}
