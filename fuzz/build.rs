//! Compiles the C program that makes the calls.

fn main() {
    println!("cargo::rerun-if-changed=src/calls");
    println!("cargo::rerun-if-changed=../include/jostle.h");
    if cfg!(feature = "calls") {
        let mut build = cc::Build::new();
        if cfg!(feature = "calls-fixed") {
            build.define("JOSTLE_FIXED", None);
        }
        build.files(["src/calls/arguments.c", "src/calls/calls.c"]).include("../include");
        build.std("c99").flag("-pedantic").warnings_into_errors(true).compile("calls");
    }
}
