//! The text of a `.map`: entities, their properties and the planes of their brushes.
//!
//! The dialects differ only in what follows a texture's name, which collision does not need.

use std::path::Path;

use glam::DVec3;

use crate::error::{Result, refuse};
use crate::import::{limits, text};

#[derive(Default)]
pub struct Entity {
    /// Counted from 0, as editors do in their comments.
    pub number: usize,
    pub line: usize,
    pub properties: Vec<(String, String)>,
    pub brushes: Vec<Brush>,
}

pub struct Brush {
    pub line: usize,
    pub sides: Vec<Side>,
}

pub struct Side {
    /// Clockwise, seen from outside.
    pub points: [DVec3; 3],
    pub texture: String,
}

impl Entity {
    pub fn get(&self, key: &str) -> Option<&str> {
        let found = self.properties.iter().rfind(|(own, _)| own.eq_ignore_ascii_case(key));
        found.map(|(_, value)| value.as_str()).filter(|value| !value.is_empty())
    }
}

#[derive(Default)]
struct Parser {
    line: usize,
    entities: usize,
    sides: usize,
    entity: Option<Entity>,
    brush: Option<Brush>,
    key: Option<String>,
    /// A string that a line break interrupted.
    open_string: Option<Vec<u8>>,
}

pub fn for_each_entity(path: &Path, mut visit: impl FnMut(Entity) -> Result<()>) -> Result<()> {
    let mut sides = 0;
    text::count_lines_ahead(path, |line| {
        sides += usize::from(line.trim_ascii_start().starts_with(b"("));
        limits::check(sides, limits::BRUSH_SIDES, "brush faces")
    })?;
    let mut parser = Parser::default();
    text::for_each_line(path, |line| {
        parser.line += 1;
        let mut rest =
            parser.open_string.take().map_or(Ok(line.text), |s| parser.string(s, line.text))?;
        while !matches!(rest.trim_ascii_start(), [] | [b'/', b'/', ..] | [b';', ..]) {
            rest = parser.item(rest.trim_ascii_start(), &mut visit)?;
        }
        Ok(())
    })?;
    if let Some(entity) = parser.entity {
        refuse!("the file is cut off: the entity on line {} does not end", entity.line);
    }
    Ok(())
}

impl Parser {
    /// Reads the brace, string or side that `text` starts with, and returns what follows.
    fn item<'t>(
        &mut self,
        text: &'t [u8],
        visit: &mut impl FnMut(Entity) -> Result<()>,
    ) -> Result<&'t [u8]> {
        let line = self.line;
        match (text[0], &mut self.entity, &mut self.brush) {
            _ if self.key.is_some() && text[0] != b'"' => refuse!("a key has no value"),
            (b'{', None, _) => {
                self.entity = Some(Entity { number: self.entities, line, ..Entity::default() });
                self.entities += 1;
            }
            (b'{', Some(entity), None) => {
                limits::check(entity.brushes.len() + 1, limits::OBJECTS, "brushes")?;
                self.brush = Some(Brush { line, sides: Vec::new() });
            }
            (b'}', Some(entity), Some(_)) => entity.brushes.extend(self.brush.take()),
            (b'}', Some(_), None) => self.entity.take().map_or(Ok(()), visit)?,
            (b'"', Some(_), None) => return self.string(Vec::new(), &text[1..]),
            (b'(', _, Some(brush)) => {
                self.sides += 1;
                limits::check(self.sides, limits::BRUSH_SIDES, "brush faces")?;
                limits::check(brush.sides.len() + 1, limits::SIDES_OF_BRUSH, "faces in one brush")?;
                let (side, rest) = side(text)?;
                brush.sides.push(side);
                return Ok(rest);
            }
            _ if text.starts_with(b"patchDef") || text.starts_with(b"brushDef") => refuse!(
                "Quake 3 patches and brush primitives are not read: save the map in the standard \
                 or Valve 220 format, or export it as OBJ"
            ),
            _ => refuse!("{} is out of place in a Quake map", text::quote(text)),
        }
        Ok(&text[1..])
    }

    /// Reads on to the end of a key or value that begins with `start`.
    fn string<'t>(&mut self, mut start: Vec<u8>, text: &'t [u8]) -> Result<&'t [u8]> {
        // A backslash escapes a quote, unless that is the line's last and ends a folder's name.
        let last = memchr::memrchr(b'"', text);
        let closes = |&at: &usize| !text[..at].ends_with(b"\\") || Some(at) == last;
        let Some(end) = memchr::memchr_iter(b'"', text).find(closes) else {
            start.extend(text.iter().chain(b"\n"));
            limits::check(start.len(), limits::LINE_BYTES, "bytes in a value")?;
            self.open_string = Some(start);
            return Ok(&[]);
        };
        start.extend(&text[..end]);
        let string = text::name(&start).replace("\\\"", "\"");
        match (self.key.take(), &mut self.entity) {
            (Some(key), Some(entity)) => {
                limits::check(
                    entity.properties.len() + 1,
                    limits::PROPERTIES,
                    "keys in an entity",
                )?;
                entity.properties.push((key, string));
            }
            _ => self.key = Some(string),
        }
        Ok(&text[end + 1..])
    }
}

/// `( x y z ) ( x y z ) ( x y z ) texture …`, and what follows it on the line.
fn side(mut text: &[u8]) -> Result<(Side, &[u8])> {
    let mut points = [DVec3::ZERO; 3];
    for point in &mut points {
        let Some(end) = memchr::memchr(b')', text).filter(|_| text.starts_with(b"(")) else {
            refuse!("a face needs three points in brackets: is the file cut off?");
        };
        let mut words = text::words(&text[1..end]);
        *point = text::point(&mut words)?;
        if words.next().is_some() {
            refuse!("a point has more than 3 coordinates");
        }
        text = text[end + 1..].trim_ascii_start();
    }
    // Names may start with a brace, and are quoted if they hold spaces.
    let (texture, rest) = match text.strip_prefix(b"\"") {
        Some(text) => text.split_at(memchr::memchr(b'"', text).unwrap_or(text.len())),
        None => text.split_at(text.iter().position(u8::is_ascii_whitespace).unwrap_or(text.len())),
    };
    let next = rest.iter().position(|byte| b"({}/;".contains(byte)).unwrap_or(rest.len());
    Ok((Side { points, texture: text::name(texture).into() }, &rest[next..]))
}
