//! The words, numbers, strings and comments that maps and shader scripts are made of.

use glam::DVec3;

use crate::error::{Result, refuse};
use crate::import::text;

/// A place in a text.
pub struct Cursor<'a> {
    rest: &'a str,
    /// Counted from 1.
    pub line: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    /// The next character that is no space and in no comment.
    pub fn peek(&mut self) -> Option<char> {
        loop {
            self.take(self.rest.len() - self.rest.trim_ascii_start().len());
            match self.rest.as_bytes() {
                [b'/', b'/', ..] | [b';', ..] => {
                    self.take(self.rest.find(['\n', '\r']).unwrap_or(self.rest.len()))
                }
                [b'/', b'*', ..] => {
                    self.take(self.rest.find("*/").map_or(self.rest.len(), |end| end + 2))
                }
                _ => return self.rest.chars().next(),
            };
        }
    }

    /// Passes a bracket or a brace, if that is next.
    pub fn eat(&mut self, mark: char) -> bool {
        self.peek() == Some(mark) && !self.take(1).is_empty()
    }

    pub fn expect(&mut self, mark: char) -> Result<()> {
        if !self.eat(mark) {
            refuse!("{} stands where {mark:?} should", text::quote(self.word()));
        }
        Ok(())
    }

    /// The next bracket or brace, or else all up to one or to a space. It is empty only at the end.
    pub fn word(&mut self) -> &'a str {
        self.peek();
        let ends = |byte: u8| byte.is_ascii_whitespace() || b"()[]{}".contains(&byte);
        self.take(self.rest.bytes().position(ends).map_or(self.rest.len(), |end| end.max(1)))
    }

    pub fn number(&mut self) -> Result<f64> {
        text::number(self.word())
    }

    pub fn point(&mut self) -> Result<DVec3> {
        Ok(DVec3::new(self.number()?, self.number()?, self.number()?))
    }

    /// Passes all up to the end of a list whose opening bracket or brace has been passed.
    pub fn skip_to_end(&mut self) -> Result<()> {
        let mut depth = 1_usize;
        while depth > 0 {
            match self.word() {
                "" => refuse!("a bracket is not closed"),
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth -= 1,
                _ => {}
            }
        }
        Ok(())
    }

    /// A texture's name, which may start with a brace, and is quoted if it holds spaces.
    pub fn texture(&mut self) -> Result<&'a str> {
        if self.eat('"') {
            return self.until_quote(self.rest.find('"'));
        }
        Ok(self.take(
            self.rest
                .bytes()
                .position(|byte| byte.is_ascii_whitespace())
                .unwrap_or(self.rest.len()),
        ))
    }

    /// A key or a value.
    pub fn string(&mut self) -> Result<String> {
        self.expect('"')?;
        // A backslash escapes a quote, unless that is the line's last and ends a folder's name.
        let closes = |&at: &usize| {
            let (before, after) = (&self.rest[..at], &self.rest[at + 1..]);
            !before.ends_with('\\') || after.matches(['"', '\n', '\r']).next() != Some("\"")
        };
        let end = self.rest.match_indices('"').map(|(at, _)| at).find(closes);
        Ok(self.until_quote(end)?.replace("\\\"", "\""))
    }

    fn until_quote(&mut self, end: Option<usize>) -> Result<&'a str> {
        let text = self.take(end.unwrap_or(self.rest.len()));
        self.expect('"').map(|()| text)
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let all = self.rest.as_bytes();
        let ends_line =
            |&at: &usize| all[at] == b'\n' || all[at] == b'\r' && all.get(at + 1) != Some(&b'\n');
        self.line += (0..bytes).filter(ends_line).count();
        let taken;
        (taken, self.rest) = self.rest.split_at(bytes);
        taken
    }
}
