//! Tells the linker where `run` has built Box3D and Jolt.

fn main() {
    println!("cargo::rerun-if-env-changed=JOSTLE_PEERS");
    if let Ok(folder) = std::env::var("JOSTLE_PEERS") {
        println!("cargo::rustc-link-search=native={folder}");
        println!("cargo::rustc-link-arg=-Wl,-rpath,{folder}");
    }
}
