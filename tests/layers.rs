//! Each folder of `src` uses only those before it.

use std::fs;
use std::path::Path;

const LAYERS: [&str; 14] = [
    "math",
    "shape",
    "asset",
    "build",
    "spatial",
    "model",
    "movement",
    "scene",
    "query",
    "step",
    "snapshot",
    "character",
    "world",
    "ffi",
];

/// The later layers that some code of a layer names, outside its comments.
fn upward_uses(layer: usize, code: &str) -> Vec<&'static str> {
    let lines = || code.lines().filter(|line| !line.trim_start().starts_with("//"));
    let is_used = |name: &&str| lines().any(|line| line.contains(&format!("crate::{name}::")));
    LAYERS[layer + 1..].iter().copied().filter(is_used).collect()
}

fn check(layer: usize, path: &Path) {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().for_each(|entry| check(layer, &entry.unwrap().path()));
    }
    let uses = upward_uses(layer, &fs::read_to_string(path).unwrap());
    assert!(uses.is_empty(), "{} uses {uses:?}", path.display());
}

#[test]
fn no_folder_uses_a_later_one() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for folder in
        fs::read_dir(source).unwrap().map(|entry| entry.unwrap().path()).filter(|it| it.is_dir())
    {
        let layer = LAYERS.iter().position(|name| folder.ends_with(name));
        check(layer.unwrap_or_else(|| panic!("{} has no layer", folder.display())), &folder);
    }
}

#[test]
fn an_upward_use_is_found() {
    assert_eq!(upward_uses(6, "use crate::math::Point;\nuse crate::scene::Scene;"), ["scene"]);
}
