//! The text of a `.map`: entities, their properties, the planes of their brushes and their patches.

use glam::DVec3;

use super::cursor::Cursor;
use super::patch::Patch;
use crate::error::{Error, Result, refuse};
use crate::import::{limits, text};

#[derive(Default)]
pub struct Entity {
    pub line: usize,
    pub properties: Vec<(String, String)>,
    pub brushes: Vec<Brush>,
}

pub struct Brush {
    pub line: usize,
    pub form: Form,
    /// One for each of its planes, or for its patch.
    pub faces: Vec<Face>,
}

pub enum Form {
    /// Three points on each, clockwise seen from outside.
    Planes(Vec<[DVec3; 3]>),
    Patch(Patch),
}

/// What a plane or a patch is made of.
pub struct Face {
    pub texture: String,
    /// Quake 2's flags, or zero.
    pub contents: u32,
    pub surface_flags: u32,
}

impl Entity {
    pub fn get(&self, key: &str) -> Option<&str> {
        let found = self.properties.iter().rfind(|(own, _)| own.eq_ignore_ascii_case(key));
        found.map(|(_, value)| value.as_str()).filter(|value| !value.is_empty())
    }

    /// Whether a key has a number that is not zero.
    pub fn is_set(&self, key: &str) -> bool {
        self.get(key)
            .and_then(|value| value.trim().parse::<f64>().ok())
            .is_some_and(|number| number != 0.0)
    }

    /// The numbers of a key's value, which has none if it is missing.
    pub fn numbers(&self, key: &str) -> Result<Vec<f64>> {
        let words = self.get(key).unwrap_or_default().split_ascii_whitespace();
        words.map(text::number).collect::<Result<_>>().map_err(|error| error.within(key))
    }

    /// The point that a key gives, if it is there.
    pub fn point(&self, key: &str) -> Result<Option<DVec3>> {
        match self.numbers(key)?[..] {
            [] => Ok(None),
            [x, y, z] => Ok(Some(DVec3::new(x, y, z))),
            _ => refuse!("{key} must be three numbers"),
        }
    }
}

impl Brush {
    /// How much it counts toward the limit of faces.
    pub fn size(&self) -> usize {
        match &self.form {
            Form::Planes(planes) => planes.len(),
            Form::Patch(patch) => patch.size(),
        }
    }
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    size: usize,
}

pub fn entities(bytes: &[u8]) -> Result<Vec<Entity>> {
    let text = text::decode(bytes);
    let (mut parser, mut entities) = (Parser { cursor: Cursor::new(&text), size: 0 }, Vec::new());
    while parser.cursor.peek().is_some() {
        limits::check(entities.len() + 1, limits::OBJECTS, "entities")?;
        let start = parser.cursor.line;
        entities.push(parser.entity().map_err(|error| {
            let line = parser.cursor.line;
            match parser.cursor.peek() {
                Some(_) => error.on_line(line),
                None => Error::new(format!(
                    "the file is cut off: the entity on line {start} does not end"
                )),
            }
        })?);
    }
    Ok(entities)
}

impl Parser<'_> {
    fn entity(&mut self) -> Result<Entity> {
        let mut entity = Entity { line: self.cursor.line, ..Entity::default() };
        self.cursor
            .expect('{')
            .map_err(|error| error.within("this is no map for Quake 1, 2 or 3"))?;
        while !self.cursor.eat('}') {
            if self.cursor.eat('{') {
                let brush = self.brush()?;
                self.size += brush.size().max(1);
                limits::check(self.size, limits::BRUSH_SIDES, "brush faces")?;
                entity.brushes.push(brush);
            } else {
                limits::check(
                    entity.properties.len() + 1,
                    limits::PROPERTIES,
                    "keys in an entity",
                )?;
                entity.properties.push((self.cursor.string()?, self.cursor.string()?));
            }
        }
        Ok(entity)
    }

    /// What follows a brush's opening brace.
    fn brush(&mut self) -> Result<Brush> {
        let line = self.cursor.line;
        if matches!(self.cursor.peek(), Some('(' | '}')) {
            return self.planes(line, false);
        }
        let keyword = self.cursor.word();
        let brush = match keyword.to_ascii_lowercase().as_str() {
            "brushdef" => self.cursor.expect('{').and_then(|()| self.planes(line, true)),
            "patchdef2" | "patchdef3" => self.patch(line),
            _ => refuse!("{} is no brush or patch of Quake 1, 2 or 3", text::quote(keyword)),
        }?;
        self.cursor.expect('}').map(|()| brush)
    }

    /// Each is `( x y z ) ( x y z ) ( x y z ) texture …`. A brush primitive has a matrix before the texture.
    fn planes(&mut self, line: usize, is_primitive: bool) -> Result<Brush> {
        let (mut planes, mut faces) = (Vec::new(), Vec::new());
        while !self.cursor.eat('}') {
            limits::check(planes.len() + 1, limits::SIDES_OF_BRUSH, "faces in one brush")?;
            planes.push([self.corner()?, self.corner()?, self.corner()?]);
            if is_primitive {
                self.cursor.expect('(').and_then(|()| self.cursor.skip_to_end())?;
            }
            faces.push(self.face(is_primitive)?);
        }
        Ok(Brush { line, form: Form::Planes(planes), faces })
    }

    fn corner(&mut self) -> Result<DVec3> {
        self.cursor.expect('(')?;
        let point = self.cursor.point()?;
        self.cursor.expect(')').map(|()| point)
    }

    /// A texture, the numbers that place it, and then perhaps three of Quake 2's.
    fn face(&mut self, is_primitive: bool) -> Result<Face> {
        let texture = self.cursor.texture()?.to_owned();
        let (mut placing, mut words) = (if is_primitive { 0 } else { 5 }, Vec::new());
        while !matches!(self.cursor.peek(), None | Some('(' | '{' | '}')) {
            // Valve's axes take the place of two offsets.
            if self.cursor.eat('[') {
                placing = 3;
                self.cursor.skip_to_end()?;
            } else {
                words.push(self.cursor.word());
            }
        }
        let flags = |word: &str| word.parse::<i64>().unwrap_or(0) as u32;
        let [contents, surface_flags] = match words.get(placing..) {
            Some(&[contents, surface, _, ..]) => [contents, surface].map(flags),
            _ => [0; 2],
        };
        Ok(Face { texture, contents, surface_flags })
    }

    /// `{ texture ( rows columns … ) ( ( ( x y z u v ) … ) … ) }`
    fn patch(&mut self, line: usize) -> Result<Brush> {
        self.cursor.expect('{')?;
        let face =
            Face { texture: self.cursor.texture()?.to_owned(), contents: 0, surface_flags: 0 };
        self.cursor.expect('(').and_then(|()| self.cursor.skip_to_end())?;
        self.cursor.expect('(')?;
        let (mut rows, mut size) = (Vec::new(), self.size);
        while self.cursor.eat('(') {
            let mut row = Vec::new();
            while self.cursor.eat('(') {
                size += 1;
                limits::check(size, limits::BRUSH_SIDES, "brush faces")?;
                row.push(self.cursor.point()?);
                self.cursor.skip_to_end()?;
            }
            self.cursor.expect(')')?;
            rows.push(row);
        }
        self.cursor.expect(')').and_then(|()| self.cursor.skip_to_end())?;
        Ok(Brush { line, form: Form::Patch(Patch::new(rows)?), faces: vec![face] })
    }
}
