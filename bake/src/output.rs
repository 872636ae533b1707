//! Writing an output whole or not at all.

use std::fs::{self, File, OpenOptions, Permissions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::Error;

/// As many symbolic links as Linux follows.
const MAX_LINKS: usize = 40;

/// Writes `bytes` to `path`, so that a crash, an interruption or a full disk leaves the old file
/// whole.
///
/// The bytes go to a temporary file in the same folder, which is synced and then renamed. A
/// symbolic link is followed and kept, and so are the old file's permissions. A device or a pipe,
/// such as `/dev/stdout`, can't be replaced and is written directly.
pub fn write_whole(path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), Error> {
    let path = path.as_ref();
    write(path, bytes).map_err(|error| Error::from(error).within("can't be written").in_file(path))
}

fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = follow_links(path)?;
    match fs::metadata(&target) {
        Ok(old) if is_descriptor(&target) || !old.is_file() => {
            OpenOptions::new().append(true).open(&target)?.write_all(bytes)
        }
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
        Ok(old) => replace(&target, bytes, Some(old.permissions())),
        Err(error) if error.kind() == ErrorKind::NotFound => replace(&target, bytes, None),
        Err(error) => Err(error),
    }
}

/// Where `path` leads, whether or not a file is there yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        if is_descriptor(&path) || !path.is_symlink() {
            return Ok(path);
        }
        path = path.with_file_name(fs::read_link(&path)?);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

/// Whether `path` names a file that is already open, such as a redirected standard output.
fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/dev/fd") || path.starts_with("/proc")
}

fn replace(target: &Path, bytes: &[u8], permissions: Option<Permissions>) -> io::Result<()> {
    let (temporary, file) = create_beside(target)?;
    let written = fill(file, bytes, permissions).and_then(|()| fs::rename(&temporary, target));
    if written.is_err() {
        // The first error is the one to report.
        let _ = fs::remove_file(&temporary);
    }
    written
}

fn fill(mut file: File, bytes: &[u8], permissions: Option<Permissions>) -> io::Result<()> {
    if let Some(permissions) = permissions {
        // FAT has none to set, and memory cards for small machines are FAT.
        let _ = file.set_permissions(permissions);
    }
    file.write_all(bytes)?;
    file.sync_all()
}

fn create_beside(target: &Path) -> io::Result<(PathBuf, File)> {
    let mut attempt = 0_u32;
    loop {
        let path = target.with_file_name(format!(".jostle-{}-{attempt}.tmp", std::process::id()));
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => attempt += 1,
            created => return Ok((path, created?)),
        }
    }
}
