//! Generated C and Rust, compiled and run.

use std::path::Path;
use std::process::Command;

use jostle_bake::Project;
use jostle_bake::emit::{Ids, c_array};

use crate::support::*;

const HOSTILE: &str = "</script><b>*/\"";
const AWKWARD: &str = "a\\\n??/ é\u{202e}7";

/// Builds `source` beside `included`, and returns what the program prints. `None` if the compiler
/// is not installed.
fn run(compiler: &[&str], source: (&str, &str), included: (&str, &str)) -> Option<String> {
    saved(source.0, source.1, |path: &Path| {
        std::fs::write(path.with_file_name(included.0), included.1).unwrap();
        let program = path.with_file_name("program.exe");
        let mut command = Command::new(compiler[0]);
        let built = command.args(&compiler[1..]).arg(path).arg("-o").arg(&program).output().ok()?;
        assert!(built.status.success(), "{compiler:?}: {}", String::from_utf8_lossy(&built.stderr));
        Some(String::from_utf8(Command::new(program).output().unwrap().stdout).unwrap())
    })
}

/// With the system's C compiler, and as C and C++ with any others that are there.
fn assert_c_prints(main: &str, generated: &str, expected: &str) {
    let source =
        format!("#include <stdio.h>\n#include \"made.h\"\nint main(void) {{ {main} return 0; }}\n");
    for [name, language, standard] in [
        ["cc", "-xc", "-std=c99"],
        ["c++", "-xc++", "-std=c++11"],
        ["clang", "-xc", "-std=c99"],
        ["clang++", "-xc++", "-std=c++17"],
    ] {
        let compiler = [name, language, standard, "-Wall", "-Wextra", "-pedantic", "-Werror"];
        match run(&compiler, ("main.c", &source), ("made.h", generated)) {
            Some(printed) => assert_eq!(printed, expected, "{name}"),
            None => assert_ne!(name, "cc", "there is no C compiler"),
        }
    }
}

#[test]
fn a_blob_compiles_to_an_aligned_array_of_the_same_bytes() {
    let blob: Vec<u8> = (0..=255).chain([7]).collect();
    let main = r#"
        unsigned i;
        printf("%d", (int)((uintptr_t)level_1_script_b_blob % 4));
        for (i = 0; i < level_1_script_b_blob_size; i++) { printf(" %d", level_1_script_b_blob[i]); }"#;
    let expected: String = blob.iter().map(|byte| format!(" {byte}")).collect();
    // An odd byte comes first, so that the array is not aligned by luck.
    let code = format!(
        "extern const char odd;\nconst char odd = 1;\n{}",
        c_array(&format!("1{HOSTILE}"), &blob)
    );
    assert_c_prints(main, &code, &format!("0{expected}"));
}

#[test]
fn constants_keep_their_values_and_names_stay_text() {
    let (hostile, awkward) = (serde_json::json!(HOSTILE), serde_json::json!(AWKWARD));
    let text = format!(
        "layers.players = 15\n[surfaces]\n{awkward}.id = 1\n'wet rock'.id = 2\nwet-rock.id = 3\n\
         list.id = 4\n'?'.id = 5\n[triggers]\n{hostile}.id = 4000000000\n"
    );
    let ids = Ids::of_project(&saved("p.toml", text, |path| Project::load(path)).unwrap());
    let expected = format!(
        "1={AWKWARD};2=wet rock;3=wet-rock;4=list;5=?;4000000000={HOSTILE};32768 3 4000000000"
    );

    let c = r#"
        #define PRINT(id, name) printf("%u=%s;", id, name);
        SURFACE_LIST(PRINT) TRIGGER_LIST(PRINT)
        printf("%u %u %u", LAYER_PLAYERS, SURFACE_WET_ROCK_3, TRIGGER_SCRIPT_B);"#;
    assert_c_prints(c, &ids.to_c(), &expected);

    let rust = r#"include!("made.rs");
        fn main() {
            SURFACE_LIST.iter().for_each(|(id, name)| print!("{id}={name};"));
            TRIGGER_LIST.iter().for_each(|(id, name)| print!("{id}={name};"));
            print!("{LAYER_PLAYERS} {SURFACE_WET_ROCK_3} {TRIGGER_SCRIPT_B}");
        }"#;
    let compiler = ["rustc", "--edition=2024", "-Dwarnings"];
    assert_eq!(run(&compiler, ("main.rs", rust), ("made.rs", &ids.to_rust())), Some(expected));
}

#[test]
fn a_scene_without_a_project_names_its_own_ids() {
    let text =
        format!("usemtl wood\n{}", obj_box(&format!("{HOSTILE}-trigger"), [0.0; 3], [1.0; 3]));
    let main = r#"
        #define PRINT(id, name) printf("%u=%s;", id, name);
        SURFACE_LIST(PRINT) TRIGGER_LIST(PRINT)"#;
    let code = Ids::of_scene(&read("a.obj", text)).to_c();
    assert_c_prints(main, &code, &format!("0=wood;1={HOSTILE}-trigger;"));
}
