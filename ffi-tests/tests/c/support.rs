//! Builds the static libraries, the `jostle` program and C programs.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

/// A number type, by its name on the command line.
pub const MATHS: [&str; 2] = ["f32", "fixed"];

/// A path in the checkout.
pub fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// A folder for one test's files.
pub fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("c").join(name);
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// The standard output of a command that must succeed.
pub fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let [out, errors] = [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    let notable: Vec<_> = out.lines().filter(|line| !line.starts_with("call ")).collect();
    assert!(
        output.status.success(),
        "{command:?}: {}\n{}\n{errors}",
        output.status,
        notable.join("\n")
    );
    out.into_owned()
}

/// Runs Cargo, and gives the first file that it made with one of those names.
fn cargo(arguments: &str, names: [&str; 2]) -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    // Build scripts watch some of what Cargo tells a test, and would be run again.
    for (name, _) in std::env::vars_os() {
        if name.to_string_lossy().starts_with("CARGO_PKG_") {
            cargo.env_remove(name);
        }
    }
    cargo.current_dir(source("")).args(arguments.split(' '));
    let messages = run(cargo.arg("--message-format=json-render-diagnostics"));
    let files = messages.lines().flat_map(|line| {
        let message: serde_json::Value = serde_json::from_str(line).unwrap();
        message["filenames"].as_array().cloned().unwrap_or_default()
    });
    files
        .map(|file| PathBuf::from(file.as_str().unwrap()))
        .find(|file| names.iter().any(|name| file.ends_with(name)))
        .unwrap()
}

/// The `jostle` program.
pub fn jostle() -> Command {
    static PROGRAM: OnceLock<PathBuf> = OnceLock::new();
    // Naming a test gives the features of `cargo test --workspace`, which has built it already.
    let build = || cargo("build --workspace --bin jostle --test c", ["jostle", "jostle.exe"]);
    Command::new(PROGRAM.get_or_init(build))
}

/// Puts the static library in a folder.
pub fn library(math: &str, folder: &Path) -> PathBuf {
    // Cargo gives both number types one path, so it is held until the file has been copied.
    let lock = File::create(scratch("").join("library.lock")).unwrap();
    lock.lock().unwrap();
    let feature = if math == "fixed" { "ffi-fixed" } else { "c-abi" };
    let build = "rustc -p jostle --lib --crate-type staticlib --profile library";
    let built = cargo(
        &format!("{build} --features {feature},panic-handler"),
        ["libjostle.a", "jostle.lib"],
    );
    let copy = folder.join(format!("libjostle-{math}.a"));
    fs::copy(built, &copy).unwrap();
    copy
}

/// The C compiler, set for a number type, with warnings as errors.
pub fn compiler(math: &str) -> Command {
    let mut cc = Command::new(std::env::var_os("CC").unwrap_or("cc".into()));
    cc.args(["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", "-I"]).arg(source("include"));
    cc.args((math == "fixed").then_some("-DJOSTLE_FIXED"));
    cc
}

/// Links a program from the C files of a folder in `ffi-tests`, and some others.
pub fn program(name: &str, others: &[PathBuf], math: &str, folder: &Path) -> PathBuf {
    let files =
        fs::read_dir(source("ffi-tests").join(name)).unwrap().map(|file| file.unwrap().path());
    let program = folder.join(format!("{name}-{math}"));
    run(compiler(math)
        .args(files.filter(|file| file.extension().is_some_and(|kind| kind == "c")))
        .args(others)
        .arg(library(math, folder))
        .arg("-o")
        .arg(&program));
    program
}
