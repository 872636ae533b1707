//! The folder of real levels and models, and the list of its levels.

use std::io::Write;
use std::path::{Path, PathBuf};

use crate::Point;

/// The folder that `JOSTLE_CORPUS` names. Without one, it says that the running test is skipped.
pub fn corpus() -> Option<PathBuf> {
    let folder = std::env::var_os("JOSTLE_CORPUS").map(PathBuf::from);
    if folder.is_none() {
        let thread = std::thread::current();
        let note =
            format!("skipped {}: JOSTLE_CORPUS is not set\n", thread.name().unwrap_or("a test"));
        // Written directly, since the test harness hides what `eprintln!` prints.
        std::io::stderr().write_all(note.as_bytes()).ok();
    }
    folder
}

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
