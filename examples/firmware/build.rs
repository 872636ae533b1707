//! Bakes the level with the `jostle` program, and names the linker scripts.

use std::env;
use std::path::PathBuf;
use std::process::Command;

fn main() {
    let blob =
        PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR")).join("stairs.blob");
    let program = env::var_os("JOSTLE_PROGRAM").unwrap_or("jostle".into());
    match Command::new(&program).args(["bake", "stairs.obj", "-o"]).arg(blob).status() {
        Ok(status) if status.success() => {}
        Ok(_) => println!("cargo::error=stairs.obj could not be baked"),
        Err(error) => println!("cargo::error=install jostle-cli, or set JOSTLE_PROGRAM: {error}"),
    }
    // A bare name is no file, so with that the level is baked in every build.
    println!("cargo::rerun-if-changed={}", program.display());
    println!("cargo::rerun-if-env-changed=JOSTLE_PROGRAM");
    println!("cargo::rerun-if-changed=stairs.obj");
    println!("cargo::rerun-if-changed=memory.x");
    println!("cargo::rustc-link-search={}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rustc-link-arg=-Tdefmt.x");
}
