//! What a command has to say: the same facts as lines of text, or as one JSON object.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

/// Named facts, in the order that they are shown.
#[derive(Default)]
pub struct Report(Vec<(&'static str, Value)>);

impl Report {
    /// The report with one more fact.
    #[must_use]
    pub fn with(mut self, name: &'static str, value: impl Into<Value>) -> Self {
        self.0.push((name, value.into()));
        self
    }

    /// The facts as one JSON object.
    pub fn into_json(self) -> Value {
        Value::from_iter(self.0)
    }

    /// Writes it to standard output. A reader that has gone away is no error.
    pub fn print(self, json: bool) -> Result<()> {
        let text = if json { format!("{}\n", self.into_json()) } else { self.lines() };
        match io::stdout().write_all(text.as_bytes()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => written.context("standard output"),
        }
    }

    fn lines(&self) -> String {
        let facts = || self.0.iter().filter(|(_, value)| !value.is_null());
        let width = facts().map(|(name, _)| name.len()).max().unwrap_or(0);
        let mut text = String::new();
        for (name, value) in facts() {
            let mut name = name.replace('_', " ");
            for row in rows(value) {
                text += &format!("{:width$}  {row}\n", std::mem::take(&mut name));
            }
        }
        text
    }
}

/// Whether a file that is written there would be mixed with the report.
pub fn is_standard_output(path: &Path) -> bool {
    ["/dev/stdout", "/dev/fd/1"].map(Path::new).contains(&path)
}

/// A list of records takes a line for each.
fn rows(value: &Value) -> Vec<String> {
    match value.as_array() {
        Some(items) if items.is_empty() => vec!["none".into()],
        Some(items) if items[0].is_object() => items.iter().map(plain).collect(),
        _ => vec![plain(value)],
    }
}

fn plain(value: &Value) -> String {
    match value {
        // Names come from users' files, and must not steer the terminal.
        Value::String(text) => {
            text.chars().map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect()
        }
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(", "),
        Value::Object(fields) => fields
            .iter()
            .filter(|(_, value)| !value.is_null())
            .map(|(name, value)| format!("{} {}", name.replace('_', " "), plain(value)))
            .collect::<Vec<_>>()
            .join("; "),
        other => other.to_string(),
    }
}

/// A number without the digits that are only noise.
pub fn rounded(value: f64, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    (value * scale).round() / scale + 0.0
}

/// A vector to five decimals.
pub fn vector<S: jostle::Scalar>(vector: jostle::Vec3<S>) -> Value {
    vector.map(|part| rounded(part.to_f64(), 5)).to_array().into()
}
