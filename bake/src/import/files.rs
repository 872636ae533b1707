//! Finding the files that a source refers to.

use std::path::{Path, PathBuf};

/// The file that a name in a folder stands for, as Windows would find it: with either separator, and in any
/// letter case.
pub fn find(folder: &Path, name: &str) -> Option<PathBuf> {
    let exact = Some(folder.join(name)).filter(|path| path.exists());
    exact.or_else(|| {
        name.split(['/', '\\'])
            .try_fold(folder.to_owned(), |folder, part| in_any_case(&folder, part))
    })
}

/// The entry of a folder with that name, or else the only one that differs from it by letter case.
fn in_any_case(folder: &Path, name: &str) -> Option<PathBuf> {
    if folder.join(name).exists() {
        return Some(folder.join(name));
    }
    let entries = folder.join(".").read_dir().ok()?.flatten().map(|entry| entry.file_name());
    let mut matches = entries.filter(|entry| entry.eq_ignore_ascii_case(name));
    let only = matches.next().filter(|_| matches.next().is_none())?;
    Some(folder.join(only))
}
