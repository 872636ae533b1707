//! What each release promised: its programs still build and run, and its stored files still open.
//! `ffi-tests/packages` does the same for their C++ programs.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

use crate::support::{MATHS, compiler, jostle, library, run, scratch, source};

#[path = "../../releases/0.1/program.rs"]
mod rust_of_0_1;
#[path = "../../releases/0.2/program.rs"]
mod rust_of_0_2;

/// A copy of each release's folder, in a folder for one test.
fn releases(test: &str) -> Vec<PathBuf> {
    let list = |folder| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap());
    let copy = |release: fs::DirEntry| {
        let folder = scratch(&format!("{test}-{}", release.file_name().display()));
        for file in list(release.path()) {
            fs::copy(file.path(), folder.join(file.file_name())).unwrap();
        }
        folder
    };
    let folders = list(source("ffi-tests/releases")).filter(|entry| entry.path().is_dir());
    let copies: Vec<_> = folders.map(copy).collect();
    assert!(!copies.is_empty());
    copies
}

#[test]
fn a_saved_game_plays_on_with_the_header_of_its_release_and_with_the_present_one() {
    for folder in releases("saved") {
        let (program, libraries) = (folder.join("saved"), MATHS.map(|math| library(math, &folder)));
        let play = || {
            for (math, library) in MATHS.iter().zip(&libraries) {
                run(compiler(math)
                    .arg(folder.join("saved.c"))
                    .arg(library)
                    .arg("-o")
                    .arg(&program));
                run(Command::new(&program).current_dir(&folder).arg(format!("{math}.snapshot")));
            }
        };
        play();
        // A header beside the source is found before the present one.
        fs::remove_file(folder.join("jostle.h")).unwrap();
        play();
    }
}

#[test]
fn every_command_still_takes_its_flags_and_gives_its_figures() {
    for folder in releases("commands") {
        let commands = fs::read_to_string(folder.join("commands.txt")).unwrap();
        for line in commands.lines().filter(|line| !line.starts_with('#')) {
            let words: Vec<_> = line.split_whitespace().collect();
            let [pointer, expected, arguments @ ..] = &words[..] else { panic!("{line}") };
            let output = run(jostle().current_dir(&folder).args(arguments).arg("--json"));
            let output: Value = serde_json::from_str(&output).unwrap();
            let found = output.pointer(pointer).and_then(Value::as_f64);
            let is_right = |found: f64| {
                *expected == "*" || (found - expected.parse::<f64>().unwrap()).abs() < 0.005
            };
            assert!(found.is_some_and(is_right), "{line}: {output}");
        }
    }
}

/// The offset of each field of a header's structs, and the size of each field, as C expressions.
fn layout(header: &str) -> Vec<String> {
    let (mut expressions, mut within) = (Vec::new(), None);
    for line in header.lines().filter(|line| !line.trim_start().starts_with("//")) {
        if let Some(name) =
            line.strip_prefix("typedef struct ").and_then(|it| it.strip_suffix(" {"))
        {
            within = Some(name);
        } else if line.starts_with('}') {
            within = None;
        } else if let Some(name) = within {
            let field = line.split([';', '[']).next().unwrap().rsplit([' ', '*']).next().unwrap();
            expressions.push(format!("offsetof({name}, {field})"));
            expressions.push(format!("sizeof(({name} *)0)->{field}"));
        }
    }
    expressions
}

#[test]
fn every_field_keeps_its_offset_and_its_size() {
    for folder in releases("layout") {
        let expressions = layout(&fs::read_to_string(folder.join("jostle.h")).unwrap());
        assert!(expressions.contains(&"offsetof(jostle_mover_state, ceiling)".to_owned()));
        let prints: String =
            expressions.iter().map(|it| format!("printf(\"{it} %zu\\n\", {it});\n")).collect();
        let includes = "#include <stddef.h>\n#include <stdio.h>\n#include \"jostle.h\"\n";
        let (code, program) = (folder.join("layout.c"), folder.join("layout"));
        fs::write(&code, format!("{includes}int main(void) {{\n{prints}}}\n")).unwrap();
        let measure = || {
            run(compiler("f32").arg(&code).arg("-o").arg(&program));
            run(&mut Command::new(&program))
        };
        let released = measure();
        fs::remove_file(folder.join("jostle.h")).unwrap();
        assert_eq!(measure(), released);
    }
}
