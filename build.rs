//! Tells the runtime what the target processor can do, and generates the C header.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "ffi")]
    generate_header();

    let target = env::var("TARGET").unwrap_or_default();
    let arch = env::var("CARGO_CFG_TARGET_ARCH").unwrap_or_default();
    let features = env::var("CARGO_CFG_TARGET_FEATURE").unwrap_or_default();
    let has = |name| features.split(',').any(|feature| feature == name);
    let little_endian = env::var("CARGO_CFG_TARGET_ENDIAN").is_ok_and(|order| order == "little");
    let has_simd = (arch == "x86_64" && has("sse2")) || (arch == "aarch64" && has("neon"));

    flag("jostle_simd", has_simd && little_endian && env::var_os("CARGO_FEATURE_SIMD").is_some());
    flag("jostle_vsqrt", arch == "arm" && target.ends_with("eabihf"));
    flag(
        "jostle_narrow_multiply",
        ["thumbv4t", "thumbv5te", "thumbv6m", "thumbv8m.base"]
            .iter()
            .any(|it| target.starts_with(it)),
    );
}

fn flag(name: &str, on: bool) {
    println!("cargo::rustc-check-cfg=cfg({name})");
    if on {
        println!("cargo::rustc-cfg={name}");
    }
}

#[cfg(feature = "ffi")]
fn generate_header() {
    println!("cargo::rerun-if-changed=cbindgen.toml");
    println!("cargo::rerun-if-changed=src/ffi");
    let config = cbindgen::Config::from_file("cbindgen.toml").expect("cbindgen.toml is sound");
    let header = cbindgen::Builder::new().with_config(config).with_src("src/ffi/mod.rs").generate();
    let folder = std::path::PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    header.expect("src/ffi parses").write_to_file(folder.join("jostle.h"));
}
