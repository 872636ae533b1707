//! The one error type of this crate.

use std::fmt;
use std::path::{Path, PathBuf};

/// Why a file could not be read, baked or written. It prints as `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    file: Option<PathBuf>,
    line: Option<usize>,
    cause: String,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Returns an [`Error`] with a formatted cause.
macro_rules! refuse {
    ($($cause:tt)*) => { return Err($crate::Error::new(format!($($cause)*))) };
}
pub(crate) use refuse;

impl Error {
    /// An error that has a cause and no file yet.
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self { file: None, line: None, cause: cause.into() }
    }

    /// Names the file at fault, unless one is named already.
    #[must_use]
    pub fn in_file(mut self, file: impl AsRef<Path>) -> Self {
        self.file.get_or_insert_with(|| file.as_ref().to_owned());
        self
    }

    /// The file at fault, if it is known.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// What went wrong, without the file's name.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// Names the line at fault, counted from 1, unless one is named already.
    pub(crate) fn on_line(mut self, line: usize) -> Self {
        self.line.get_or_insert(line);
        self
    }

    /// Says which part of the file the cause lies in.
    pub(crate) fn within(mut self, part: impl fmt::Display) -> Self {
        self.cause = format!("{part}: {}", self.cause);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{}:{line}: ", file.display())?,
            (Some(file), None) => write!(f, "{}: ", file.display())?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Error {}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::new(error.to_string())
    }
}
