//! Quake 3's shader scripts, which say what its textures stop.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::cursor::Cursor;
use crate::error::{Error, Result};
use crate::import::{files, limits, text};

/// The `surfaceparm`s of each shader, by its name below `textures/`. All are in lower case.
#[derive(Default)]
pub struct Shaders(HashMap<String, Vec<String>>);

impl Shaders {
    /// Reads the `scripts` folder of the game that a map is in, if there is one, and notes each file read.
    pub fn beside(map: &Path, sources: &mut Vec<PathBuf>) -> Result<Self> {
        let map = std::path::absolute(map)?;
        // Above the file is its folder of maps, which may be in one more.
        let folder = map
            .ancestors()
            .skip(2)
            .take(2)
            .find_map(|game| files::find(game, "scripts")?.read_dir().ok());
        let mut paths: Vec<_> =
            folder.into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("shader")));
        paths.retain(|path| path.metadata().is_ok_and(|file| file.len() > 0));
        paths.sort();
        let mut shaders = Self::default();
        for path in paths {
            let bytes =
                limits::check_file(&path).and_then(|_| std::fs::read(&path).map_err(Error::from));
            shaders.add(
                &text::decode(&bytes.map_err(|error| error.in_file(&path))?).to_ascii_lowercase(),
            );
            sources.push(path);
        }
        Ok(shaders)
    }

    pub fn parameters(&self, texture: &str) -> Option<&[String]> {
        self.0.get(texture).map(Vec::as_slice)
    }

    /// The first shader with a name is the one that counts.
    fn add(&mut self, script: &str) {
        let (mut cursor, mut depth) = (Cursor::new(script), 0_usize);
        let (mut name, mut parameters) = ("", Vec::new());
        loop {
            match (cursor.word(), depth) {
                ("", _) => return,
                ("{", _) => depth += 1,
                ("}", 1) => {
                    let name = name.strip_prefix("textures/").unwrap_or(name);
                    self.0.entry(name.into()).or_insert(std::mem::take(&mut parameters));
                    depth = 0;
                }
                ("}", _) => depth = depth.saturating_sub(1),
                ("surfaceparm", 1) => parameters.push(cursor.word().to_owned()),
                (word, 0) => name = word,
                _ => {}
            }
        }
    }
}
