//! Runs the C harness, and holds its log against the header so that no function is left out.

use std::fs;
use std::process::Command;

use jostle::Error;

use crate::support::{MATHS, jostle, program, run, scratch, source};

#[test]
fn every_function_works_and_refuses_each_bad_argument_that_it_can_have() {
    let folder = scratch("harness");
    let mut others = vec![source("ffi-tests/firmware/hosted.c")];
    for line in fs::read_to_string(source("ffi-tests/harness/blobs.txt")).unwrap().lines() {
        let (name, arguments) = line.split_once(' ').unwrap();
        let blob = folder.join(name).with_extension("c");
        let mut bake = jostle();
        bake.current_dir(source("ffi-tests/harness")).arg("bake").args(arguments.split(' '));
        run(bake.args(["--emit", "c", "-o"]).arg(&blob));
        others.push(blob);
    }
    let header = fs::read_to_string(source("include/jostle.h")).unwrap();
    for math in MATHS {
        let log = run(&mut Command::new(program("harness", &others, math, &folder)));
        assert_eq!(left_out(&header, &log), [""; 0], "the {math} harness lacks these calls");
    }
}

#[test]
fn a_function_that_the_harness_leaves_out_is_noticed() {
    let header = "// Not jostle_this(one).\njostle_status jostle_new(struct jostle_world *world,\n jostle_real x);";
    let log = "call jostle_new 0x00000001\n";
    assert_eq!(left_out(header, log), ["jostle_new Ok(())", "jostle_new Err(OutOfRange)"]);
}

/// The calls that the header asks for and the log lacks.
fn left_out(header: &str, log: &str) -> Vec<String> {
    let mut missing = Vec::new();
    for (name, parameters) in functions(header) {
        for result in results(&name, &parameters) {
            let status = result.map_or_else(|error| error as u32, |()| 0);
            if !log.contains(&format!("call {name} {status:#010x}\n")) {
                missing.push(format!("{name} {result:?}"));
            }
        }
    }
    missing
}

/// Each function's name, as a program writes it, and its parameters.
fn functions(header: &str) -> Vec<(String, Vec<String>)> {
    let is_code = |line: &&str| !line.trim_start().starts_with(['/', '#']);
    let prototypes = header.rsplit("extern \"C\" {").next().unwrap();
    let code: String = prototypes.lines().filter(is_code).collect();
    let function = |declaration: &str| {
        let (start, parameters) = declaration.strip_suffix(')')?.split_once('(')?;
        let name = start.rsplit([' ', '*']).next()?;
        let name = name.trim_end_matches("_f32").trim_end_matches("_fixed");
        Some((name.to_owned(), parameters.split(',').map(|one| one.trim().to_owned()).collect()))
    };
    let functions: Vec<_> = code.split(';').filter_map(function).collect();
    assert!(!functions.is_empty());
    functions
}

/// What a function must be seen to return, going by its parameters.
fn results(name: &str, parameters: &[String]) -> Vec<Result<(), Error>> {
    let is_number = |one: &str| {
        let kinds = [
            "vec3",
            "ray",
            "shape",
            "settings",
            "mover_def",
            "instance_def",
            "prop_def",
            "decal_def",
            "quat",
            "bone",
            "placed",
            "character",
            "mesh",
        ];
        one.starts_with("jostle_real ")
            || kinds.iter().any(|kind| one.starts_with(&format!("const struct jostle_{kind} *")))
    };
    let is_handle = |one: &str| one.starts_with("jostle_handle ") && !one.contains('*');
    let any = |test: &dyn Fn(&str) -> bool| parameters.iter().any(|one| test(one));
    let has_pointer = any(&|one| one.contains('*'));
    let refusals = [
        (has_pointer, Error::NullPointer),
        (has_pointer && any(&is_handle), Error::StaleHandle),
        (any(&is_number), Error::OutOfRange),
        (
            any(&|one| ["uint32_t size", "uint32_t stride", "void *memory"].contains(&one)),
            Error::TooSmall,
        ),
        (name.starts_with("jostle_add_") && name != "jostle_add_velocity", Error::Full),
    ];
    let refusals =
        refusals.into_iter().filter(|(applies, _)| *applies).map(|(_, error)| Err(error));
    [Ok(())].into_iter().chain(refusals).collect()
}

#[test]
fn the_wrapper_for_cpp_has_every_function() {
    let [header, wrapper] = ["h", "hpp"]
        .map(|kind| fs::read_to_string(source("include/jostle").with_extension(kind)).unwrap());
    let words: Vec<_> =
        wrapper.split(|letter: char| !letter.is_alphanumeric() && letter != '_').collect();
    let names = functions(&header).into_iter().map(|(name, _)| name);
    assert_eq!(names.filter(|name| !words.contains(&name.as_str())).collect::<Vec<_>>(), [""; 0]);
}
