//! Builds and runs the programs of `examples/recipes`, each of which asserts what happens in it.

use std::fs;
use std::process::Command;

use crate::support::{compiler, jostle, library, run, scratch, source};

/// A recipe that needs a blob has the command that bakes it in a comment.
fn play(name: &str) {
    let (folder, recipes) = (scratch(&format!("recipe-{name}")), source("examples/recipes"));
    let (code, program) = (recipes.join(name).with_extension("c"), folder.join(name));
    let mut cc = compiler("f32");
    for line in fs::read_to_string(&code).unwrap().lines() {
        let Some(command) = line.strip_prefix(" * jostle ") else { continue };
        let (arguments, output) = command.trim_end_matches(" */").split_once(" -o ").unwrap();
        run(jostle()
            .current_dir(&recipes)
            .args(arguments.split(' '))
            .arg("-o")
            .arg(folder.join(output)));
        cc.arg(folder.join(output));
    }
    run(cc.arg(code).arg(library("f32", &folder)).args(["-lm", "-o"]).arg(&program));
    print!("{}", run(&mut Command::new(program)));
}

#[test]
fn platformer() {
    play("platformer");
}

#[test]
fn shooter() {
    play("shooter");
}

#[test]
fn kart() {
    play("kart");
}

#[test]
fn skinned() {
    play("skinned");
}

#[test]
fn z_up() {
    play("z_up");
}

#[test]
fn doors() {
    play("doors");
}
