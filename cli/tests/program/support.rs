//! A scratch folder to run the program in, and source files made of boxes.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

pub const JOSTLE: &str = env!("CARGO_BIN_EXE_jostle");
pub const MATHS: [&str; 2] = ["f32", "fixed"];

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A folder with one file in it.
    pub fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        folder.write(name, contents);
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path().join(name), contents).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path().join(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    pub fn run(&self, command: &mut Command) -> Output {
        command.current_dir(self.path()).output().unwrap()
    }

    pub fn jostle(&self, line: &str) -> Output {
        self.run(Command::new(JOSTLE).args(line.split_whitespace()))
    }

    /// All of standard output, as JSON, from a command that must succeed.
    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        let output = self.jostle(&format!("{line} --json"));
        assert!(output.status.success(), "{line}: {}", stderr(&output));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// Asserts that a command fails without a panic or any output, and says all of `causes`.
    #[track_caller]
    pub fn refuses(&self, line: &str, causes: &[&str]) {
        let output = self.jostle(&format!("{line} --json"));
        let said = stderr(&output);
        assert!(matches!(output.status.code(), Some(1 | 2)), "{line}: {}: {said}", output.status);
        assert!(output.stdout.is_empty(), "{line} wrote to standard output");
        assert!(causes.iter().all(|cause| said.contains(cause)), "{line}: {causes:?}: {said}");
    }
}

pub fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

/// A closed box that faces outward, as an OBJ object of twelve triangles.
pub fn block(name: &str, min: [f64; 3], max: [f64; 3]) -> String {
    let corner = |index: usize| {
        let [x, y, z] = [0, 1, 2].map(|axis| [min, max][index >> axis & 1][axis]);
        format!("v {x} {y} {z}\n")
    };
    let faces = "f -8 -4 -2 -6\nf -7 -5 -1 -3\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -6 -5 -7\nf -4 -3 -1 -2\n";
    format!("o {name}\n{}{faces}", (0..8).map(corner).collect::<String>())
}

/// Asserts that a number, or each of a list, is within `by` of what is expected.
#[track_caller]
pub fn assert_near<const N: usize>(found: &Value, expected: [f64; N], by: f64) {
    let parts = found.as_array().map_or(std::slice::from_ref(found), Vec::as_slice);
    let is_near =
        |(part, wanted): (&Value, f64)| part.as_f64().is_some_and(|p| (p - wanted).abs() <= by);
    assert!(
        parts.len() == N && parts.iter().zip(expected).all(is_near),
        "{found} is not {expected:?}"
    );
}

/// How many items a list has.
#[track_caller]
pub fn count(list: &Value) -> usize {
    list.as_array().unwrap().len()
}

/// The sum of the uses that `info` finds for a blob's bytes, but for `other`.
pub fn bytes_accounted(info: &Value) -> u64 {
    let uses = info["bytes_in"].as_object().unwrap().iter().filter(|(name, _)| *name != "other");
    uses.map(|(_, bytes)| bytes.as_u64().unwrap()).sum()
}
