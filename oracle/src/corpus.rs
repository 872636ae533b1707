//! The list of real levels in a corpus folder.

use std::path::{Path, PathBuf};

use crate::Point;

/// A level that a corpus lists.
#[derive(Clone, Debug)]
pub struct Listed {
    /// Its source file.
    pub path: PathBuf,
    /// Metres in one unit of the file.
    pub scale: f64,
    /// A place where play starts, in metres.
    pub start: Point,
}

/// The levels in a folder's `levels.tsv`, all of which have Y up.
///
/// # Panics
/// If the table is missing or malformed.
pub fn listed_levels(folder: &Path) -> Vec<Listed> {
    let number = |text: &str| text.parse::<f64>().expect("a number in levels.tsv");
    let read = |row: &str| {
        let [file, "y", scale, _, start] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row:?} is not a row of levels.tsv with Y up");
        };
        let start = start.split(',').map(number).collect::<Vec<_>>().try_into();
        Listed { path: folder.join(file), scale: number(scale), start: start.expect("X,Y,Z") }
    };
    let table = std::fs::read_to_string(folder.join("levels.tsv")).expect("levels.tsv");
    table.lines().skip(1).map(read).collect()
}
