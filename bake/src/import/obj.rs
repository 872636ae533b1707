//! Wavefront OBJ: vertices, polygons, objects, groups and the names of materials.

use std::collections::BTreeSet;

use glam::DVec3;

use super::builder::Builder;
use super::labels::{Kind, Label};
use super::text::{self, Line};
use super::{limits, names, polygon};
use crate::error::{Result, refuse};

/// Statements of the format that say nothing about polygons.
const HARMLESS: &str = "vt vn vp s mg mtllib maplib usemap bevel c_interp d_interp lod shadow_obj \
    trace_obj ctech stech cstype deg bmat step curv curv2 parm trim hole scrv sp end con";

/// Different statements to warn of before falling silent.
const MAX_SKIPPED: usize = 8;

/// Counting is many times quicker than reading, which finds the same in a smaller file soon enough.
const LARGE_FILE: usize = 16 << 20;

pub fn read(bytes: &[u8], builder: &mut Builder) -> Result<()> {
    let text = &text::decode(bytes);
    if text.len() >= LARGE_FILE {
        check_counts(text)?;
    }
    let mut reader = Reader::new(builder)?;
    for_each_statement(text, |line| reader.statement(line))?;
    reader.check_indices()?;
    reader.check_ending()?;
    reader.cut_polygons();
    Ok(())
}

fn check_counts(text: &str) -> Result<()> {
    let (mut triangles, mut vertices) = (0, 0);
    text::for_each_line(text, |line| {
        let mut words =
            line.text.split_ascii_whitespace().take_while(|word| !word.starts_with(['#', '\\']));
        match words.next() {
            Some("f") => triangles += words.skip(2).count(),
            Some("v") => vertices += 1,
            _ => {}
        }
        limits::check(triangles, limits::TRIANGLES, "triangles")?;
        limits::check(vertices, limits::VERTICES, "vertices")
    })
}

/// Joins lines that end in a backslash.
fn for_each_statement(text: &str, mut visit: impl FnMut(Line<'_>) -> Result<()>) -> Result<()> {
    let mut joined = String::new();
    text::for_each_line(text, |Line { text, ended }| {
        // Files that were joined keep their byte-order marks.
        let text = without_comment(text.trim_start_matches('\u{feff}')).trim_ascii();
        // A name may itself end in a backslash, as a Windows folder's does.
        let continues = |start: &&str| !gives_a_name(start) || start.ends_with([' ', '\t']);
        if let Some(start) = text.strip_suffix('\\').filter(continues) {
            joined.extend([start, " "]);
            Ok(())
        } else if joined.is_empty() {
            visit(Line { text, ended })
        } else {
            visit(Line { text: (std::mem::take(&mut joined) + text).trim_ascii(), ended })
        }
    })?;
    if !joined.is_empty() {
        refuse!("the file is cut off: its last line is continued with a backslash");
    }
    Ok(())
}

fn gives_a_name(statement: &str) -> bool {
    let keyword = statement.split_ascii_whitespace().next().unwrap_or_default();
    ["o", "g", "usemtl", "mtllib"].iter().any(|known| known.eq_ignore_ascii_case(keyword))
}

/// `#` starts a comment, except in `1.#INF` and in names such as 3ds Max's `Material #25`.
fn without_comment(text: &str) -> &str {
    let starts_comment = |&at: &usize| {
        let letter = |at: usize| text.as_bytes().get(at).copied().unwrap_or(b' ');
        match &text[..at] {
            before if before.trim_ascii().is_empty() => true,
            before if gives_a_name(before) => {
                letter(at - 1).is_ascii_whitespace() && letter(at + 1).is_ascii_whitespace()
            }
            _ => letter(at - 1) != b'.' || !letter(at + 1).is_ascii_uppercase(),
        }
    };
    memchr::memchr_iter(b'#', text.as_bytes()).find(starts_comment).map_or(text, |at| &text[..at])
}

struct Reader<'a> {
    builder: &'a mut Builder,
    /// The name of the last `o`, if it had one, and the label that its groups go under.
    object: Option<String>,
    label: usize,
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
            label: 0,
            material: String::new(),
            surface: None,
            polygons: Vec::new(),
            corners: Vec::new(),
            highest_used: 0,
            ended: true,
            skipped: BTreeSet::new(),
        };
        reader.object("")?;
        Ok(reader)
    }

    fn statement(&mut self, Line { text, ended }: Line<'_>) -> Result<()> {
        let mut words = text.split_ascii_whitespace();
        let Some(keyword) = words.next() else { return Ok(()) };
        let rest = text[keyword.len()..].trim_ascii();
        self.ended = ended;
        match keyword {
            // A weight or a colour may follow.
            "v" | "V" => drop(self.builder.vertex(text::point(&mut words)?)?),
            "f" | "F" | "fo" | "FO" => {
                if !ended {
                    check_last_face(text)?;
                }
                self.polygon(words)?;
            }
            "vt" | "vn" => {}
            "l" | "L" | "p" | "P" => words.try_for_each(|word| self.index(word).map(drop))?,
            "o" | "O" => self.object(rest)?,
            "g" | "G" => self.group(rest)?,
            _ if keyword.eq_ignore_ascii_case("usemtl") => {
                (self.material, self.surface) = (rest.into(), None)
            }
            _ => self.skip(keyword, text)?,
        }
        Ok(())
    }

    fn object(&mut self, name: &str) -> Result<()> {
        self.label = self.label(Kind::Node, name, None)?;
        self.object = (!name.is_empty()).then(|| name.to_owned());
        self.group("")
    }

    /// Each word of a `g` is a group. Some exporters mean one name with spaces, so that is a group too.
    fn group(&mut self, groups: &str) -> Result<()> {
        let groups = match &self.object {
            _ if !groups.is_empty() && !groups.eq_ignore_ascii_case("default") => groups.to_owned(),
            Some(object) => object.clone(),
            None => self.builder.file_stem(),
        };
        let name = match &self.object {
            Some(object) if *object == groups => return self.builder.object(&groups, self.label),
            Some(object) => format!("{object}/{groups}"),
            None => groups.clone(),
        };
        let mut label = self.label(Kind::Group, &groups, Some(self.label))?;
        limits::check(
            groups.split_ascii_whitespace().count(),
            limits::NESTING,
            "groups of a face",
        )?;
        for word in groups.split_ascii_whitespace().filter(|&word| word != groups) {
            label = self.label(Kind::Group, word, Some(label))?;
        }
        self.builder.object(&name, label)
    }

    /// Labels a name, and below that the object's own name if Blender added its mesh's.
    fn label(&mut self, kind: Kind, name: &str, parent: Option<usize>) -> Result<usize> {
        let label = self.builder.label(Label::new(kind, name, parent))?;
        let own = names::blender_object(name).map(|own| Label::new(Kind::Group, own, Some(label)));
        own.map_or(Ok(label), |own| self.builder.label(own))
    }

    fn polygon<'w>(&mut self, words: impl Iterator<Item = &'w str>) -> Result<()> {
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
    fn index(&mut self, word: &str) -> Result<u32> {
        let digits = word.bytes().position(|byte| byte == b'/').map_or(word, |end| &word[..end]);
        let Ok(index) = digits.parse::<i32>() else {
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

    fn skip(&mut self, keyword: &str, text: &str) -> Result<()> {
        if text.contains('\0') {
            refuse!("this is not OBJ text: it holds zero bytes");
        }
        // Skipping a vertex or a face would shift every later index or leave a hole.
        if let [b'v' | b'f', next, ..] = keyword.as_bytes()
            && !next.is_ascii_alphabetic()
        {
            refuse!("{} needs a plain space or tab after its first letter", text::quote(keyword));
        }
        let harmless = HARMLESS.split(' ').any(|word| keyword.eq_ignore_ascii_case(word));
        if !harmless
            && self.skipped.len() < MAX_SKIPPED
            && self.skipped.insert(text::quote(keyword))
        {
            self.builder.warn(match keyword {
                "surf" => "free-form surfaces were left out: export them as polygons".into(),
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
fn check_last_face(text: &str) -> Result<()> {
    let form = |word: &str| (word.matches('/').count(), word.ends_with('/'));
    let words = || text.split_ascii_whitespace();
    if words().nth(1).map(form) != words().last().map(form) {
        refuse!("the file is cut off within a face");
    }
    Ok(())
}
