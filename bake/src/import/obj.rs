//! Wavefront OBJ: vertices, polygons, objects, groups and the names of materials.

use std::collections::BTreeSet;
use std::path::Path;

use glam::DVec3;

use super::builder::{Builder, Label};
use super::text::{self, Line};
use super::{limits, polygon};
use crate::error::{Result, refuse};

/// Statements of the format that say nothing about polygons.
const HARMLESS: &str = "vt vn vp s mg mtllib maplib usemap bevel c_interp d_interp lod shadow_obj \
    trace_obj ctech stech cstype deg bmat step curv curv2 parm trim hole scrv sp end con";

/// Different statements to warn of before falling silent.
const MAX_SKIPPED: usize = 8;

pub fn read(path: &Path, builder: &mut Builder) -> Result<()> {
    check_counts(path)?;
    let mut reader = Reader::new(builder)?;
    for_each_statement(path, |line| reader.statement(line))?;
    reader.check_indices()?;
    reader.check_ending()?;
    reader.cut_polygons();
    Ok(())
}

fn check_counts(path: &Path) -> Result<()> {
    let (mut triangles, mut vertices) = (0, 0);
    text::count_lines_ahead(path, |line| {
        let mut words = text::words(line).take_while(|word| !matches!(word[0], b'#' | b'\\'));
        match words.next() {
            Some(b"f") => triangles += words.skip(2).count(),
            Some(b"v") => vertices += 1,
            _ => {}
        }
        limits::check(triangles, limits::TRIANGLES, "triangles")?;
        limits::check(vertices, limits::VERTICES, "vertices")
    })
}

/// Joins lines that end in a backslash.
fn for_each_statement(path: &Path, mut visit: impl FnMut(Line<'_>) -> Result<()>) -> Result<()> {
    let mut joined = Vec::new();
    text::for_each_line(path, |Line { text, ended }| {
        // A comment may end in a Windows folder's name, which continues nothing.
        let text = without_comment(text).trim_ascii();
        if let Some(start) = text.strip_suffix(b"\\") {
            joined.extend(start);
            joined.push(b' ');
            limits::check(joined.len(), limits::LINE_BYTES, "bytes in a line")
        } else if joined.is_empty() {
            visit(Line { text, ended })
        } else {
            joined.extend(text);
            visit(Line { text: std::mem::take(&mut joined).trim_ascii(), ended })
        }
    })?;
    if !joined.is_empty() {
        refuse!("the file is cut off: its last line is continued with a backslash");
    }
    Ok(())
}

/// `#` starts a comment, except in `1.#INF` and in names such as 3ds Max's `Material #25`.
fn without_comment(text: &[u8]) -> &[u8] {
    let starts_comment = |&at: &usize| {
        let letter = |at: usize| text.get(at).copied().unwrap_or(b' ');
        match text::words(&text[..at]).next() {
            Some(b"o" | b"g" | b"usemtl") => {
                letter(at - 1).is_ascii_whitespace() && letter(at + 1).is_ascii_whitespace()
            }
            Some(_) => letter(at - 1) != b'.' || !letter(at + 1).is_ascii_uppercase(),
            None => true,
        }
    };
    memchr::memchr_iter(b'#', text).find(starts_comment).map_or(text, |at| &text[..at])
}

struct Reader<'a> {
    builder: &'a mut Builder,
    /// The last `o`, and its label.
    object: Option<(String, usize)>,
    material: String,
    /// The index of `material`, once a face has used it.
    surface: Option<u32>,
    /// The first face and the number of corners of each polygon, and all of their corners. They
    /// are cut last, since a face may come before its vertices.
    polygons: Vec<(u32, u32)>,
    corners: Vec<u32>,
    /// The highest vertex that any element uses, counted from 1.
    highest_used: usize,
    ended: bool,
    skipped: BTreeSet<String>,
}

impl<'a> Reader<'a> {
    fn new(builder: &'a mut Builder) -> Result<Self> {
        let mut reader = Self {
            builder,
            object: None,
            material: String::new(),
            surface: None,
            polygons: Vec::new(),
            corners: Vec::new(),
            highest_used: 0,
            ended: true,
            skipped: BTreeSet::new(),
        };
        reader.group("")?;
        Ok(reader)
    }

    fn statement(&mut self, Line { text, ended }: Line<'_>) -> Result<()> {
        let mut words = text::words(text);
        let Some(keyword) = words.next() else { return Ok(()) };
        let rest = || text::name(text[keyword.len()..].trim_ascii());
        self.ended = ended;
        match keyword {
            // A weight or a colour may follow.
            b"v" | b"V" => drop(self.builder.vertex(text::point(&mut words)?)?),
            b"f" | b"F" | b"fo" => {
                if !ended {
                    check_last_face(text)?;
                }
                self.polygon(words)?;
            }
            b"vt" | b"vn" => {}
            b"l" | b"p" => words.try_for_each(|word| self.index(word).map(drop))?,
            b"o" | b"O" => {
                let label = self.builder.label(Label::new(&rest(), None))?;
                self.object = (!rest().is_empty()).then(|| (rest().into(), label));
                self.group("")?;
            }
            b"g" | b"G" => self.group(&rest())?,
            _ if keyword.eq_ignore_ascii_case(b"usemtl") => {
                (self.material, self.surface) = (rest().into(), None);
            }
            _ => self.skip(keyword, text)?,
        }
        Ok(())
    }

    fn group(&mut self, group: &str) -> Result<()> {
        let unnamed = matches!(group, "" | "default");
        let name = match &self.object {
            Some((object, _)) if unnamed || object == group => object.clone(),
            Some((object, _)) => format!("{object}/{group}"),
            None if unnamed => self.builder.file_stem(),
            None => group.to_owned(),
        };
        let label = match &self.object {
            Some((_, object)) => Label::part(if unnamed { "" } else { group }, *object),
            None => Label::new(&name, None),
        };
        let label = self.builder.label(label)?;
        self.builder.object(&name, label)
    }

    fn polygon<'w>(&mut self, words: impl Iterator<Item = &'w [u8]>) -> Result<()> {
        let start = self.corners.len();
        for word in words {
            let index = self.index(word)?;
            self.corners.push(index);
        }
        let count = self.corners.len() - start;
        limits::check(count, limits::CORNERS, "corners in a face")?;
        let &[a, b, c, ..] = &self.corners[start..] else {
            refuse!("a face has {count} corners and needs 3: is the file cut off?");
        };
        let surface = match self.surface {
            Some(surface) => surface,
            None => *self.surface.insert(self.builder.material(&self.material)?),
        };
        match count {
            3 => self.corners.truncate(start),
            _ => self.polygons.push((self.builder.scene.faces.len() as u32, count as u32)),
        }
        (2..count).try_for_each(|_| self.builder.face([a, b, c], surface))
    }

    /// The vertex of a corner written `v`, `v/vt`, `v//vn` or `v/vt/vn`, counted from 0.
    fn index(&mut self, word: &[u8]) -> Result<u32> {
        let digits = word.split(|&byte| byte == b'/').next().unwrap_or_default();
        let Some(index) = str::from_utf8(digits).ok().and_then(|text| text.parse::<i32>().ok())
        else {
            refuse!("{} is not the number of a vertex", text::quote(word));
        };
        let known = self.builder.scene.vertices.len() as i32;
        let from_one = if index < 0 { known + 1 + index } else { index };
        if from_one < 1 {
            refuse!("there is no vertex {index}: they count from 1, and {known} come before here");
        }
        self.highest_used = self.highest_used.max(from_one as usize);
        Ok(from_one as u32 - 1)
    }

    fn skip(&mut self, keyword: &[u8], text: &[u8]) -> Result<()> {
        if text.contains(&0) {
            refuse!("this is not OBJ text: it holds zero bytes");
        }
        // Skipping a vertex or a face would shift every later index or leave a hole.
        if let [b'v' | b'f', next, ..] = keyword
            && !next.is_ascii_alphabetic()
        {
            refuse!("{} needs a plain space or tab after its first letter", text::quote(keyword));
        }
        if let Some(text) = text.strip_prefix("\u{feff}".as_bytes()) {
            // Files that were joined keep their marks.
            let text = without_comment(text).trim_ascii();
            if text.first() != Some(&0xef) {
                return self.statement(Line { text, ended: self.ended });
            }
        }
        let harmless =
            HARMLESS.split(' ').any(|word| keyword.eq_ignore_ascii_case(word.as_bytes()));
        if !harmless
            && self.skipped.len() < MAX_SKIPPED
            && self.skipped.insert(text::quote(keyword))
        {
            self.builder.warn(match keyword {
                b"surf" => "free-form surfaces were left out: export them as polygons".into(),
                _ => format!("lines that start with {} were skipped", text::quote(keyword)),
            });
        }
        Ok(())
    }

    fn check_indices(&self) -> Result<()> {
        let (used, known) = (self.highest_used, self.builder.scene.vertices.len());
        if used > known {
            refuse!("a face uses vertex {used}, but the file has {known}: is it cut off?");
        }
        Ok(())
    }

    /// OBJ has no end mark. A file that stops in mid-line with vertices still unused was cut off.
    fn check_ending(&self) -> Result<()> {
        let (used, known) = (self.highest_used, self.builder.scene.vertices.len());
        if !self.ended && used < known {
            refuse!(
                "the file is cut off: it stops within a line, and no face uses its last {} \
                 vertices (if it is whole, end it with a line break)",
                known - used
            );
        }
        Ok(())
    }

    fn cut_polygons(self) {
        let scene = &mut self.builder.scene;
        let (mut points, mut triangles) = (Vec::new(), Vec::new());
        let mut rest = self.corners.as_slice();
        for (first, count) in self.polygons {
            let corners;
            (corners, rest) = rest.split_at(count as usize);
            points.clear();
            points.extend(corners.iter().map(|&i| DVec3::from(scene.vertices[i as usize])));
            polygon::triangulate(&points, &mut triangles);
            for (face, triangle) in scene.faces[first as usize..].iter_mut().zip(&triangles) {
                face.corners = triangle.map(|corner| corners[corner]);
            }
        }
    }
}

/// All corners of a face have one form, so a last one that is shorter was cut.
fn check_last_face(text: &[u8]) -> Result<()> {
    let form = |word: &[u8]| (memchr::memchr_iter(b'/', word).count(), word.ends_with(b"/"));
    if text::words(text).nth(1).map(form) != text::words(text).last().map(form) {
        refuse!("the file is cut off within a face");
    }
    Ok(())
}
