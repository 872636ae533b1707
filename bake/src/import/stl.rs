//! STL, binary or text. A facet's front is told by the order of its corners; normals are not read.

use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use glam::{DVec3, Vec3};

use super::builder::{Builder, Label};
use super::{limits, polygon, text};
use crate::error::{Result, refuse};

/// 80 free bytes, and the number of facets.
const HEADER: usize = 84;
/// A normal, three corners and two spare bytes.
const FACET: usize = 50;

pub fn read(path: &Path, size: usize, builder: &mut Builder) -> Result<()> {
    let mut file = BufReader::new(File::open(path)?);
    let mut start = Vec::new();
    file.by_ref().take(512).read_to_end(&mut start)?;
    let count =
        start.get(HEADER - 4..).and_then(<[u8]>::first_chunk).map(|&n| u32::from_le_bytes(n));
    // Binary files may start with "solid" too, but any count within the limit holds a zero byte.
    let sized_as_binary =
        count.is_some_and(|n| HEADER as u64 + FACET as u64 * u64::from(n) == size as u64);
    let start = text::decode(&start);
    let says_solid = start.trim_start().get(..5).is_some_and(|s| s.eq_ignore_ascii_case("solid"));
    match count {
        _ if !sized_as_binary && !start.contains('\0') && (says_solid || count.is_some()) => {
            read_text(path, builder)
        }
        Some(count) => read_binary(file, size, count as usize, builder),
        None => refuse!("the file is cut off within its header"),
    }
}

fn read_binary(
    mut file: BufReader<File>,
    size: usize,
    stated: usize,
    builder: &mut Builder,
) -> Result<()> {
    let present = (size - HEADER) / FACET;
    // A writer that streams its facets may never go back to count them.
    let count = if stated == 0 { present } else { stated };
    if present < count {
        refuse!(
            "the file is cut off or damaged: as binary STL, it has {present} of its {count} triangles"
        );
    }
    limits::check(count, limits::TRIANGLES, "triangles")?;
    if present > count {
        builder.warn(format!(
            "{} bytes after the last triangle were skipped",
            size - HEADER - FACET * count
        ));
    }
    start_solid("", builder)?;
    let material = builder.material("")?;
    file.seek(SeekFrom::Start(HEADER as u64))?;
    for number in 1..=count {
        let mut facet = [0; FACET];
        file.read_exact(&mut facet)?;
        let floats = facet.as_chunks::<4>().0;
        let mut corner = |at: usize| {
            let point = Vec3::from([0, 1, 2].map(|axis| f32::from_le_bytes(floats[at + axis])));
            builder.vertex(point.into()).map_err(|e| e.within(format_args!("triangle {number}")))
        };
        let corners = [corner(3)?, corner(6)?, corner(9)?];
        builder.face(corners, material)?;
    }
    Ok(())
}

fn read_text(path: &Path, builder: &mut Builder) -> Result<()> {
    text::count_word_ahead(path, limits::TRIANGLES, "triangles", "endfacet")?;
    let material = builder.material("")?;
    let mut in_solid = false;
    let (mut corners, mut triangles) = (Vec::<DVec3>::new(), Vec::new());
    text::for_each_line(path, |line| {
        let mut words = text::words(line.text);
        while let Some(word) = words.next() {
            let is = |keyword: &str| word.eq_ignore_ascii_case(keyword.as_bytes());
            if in_solid && is("vertex") {
                corners.push(text::point(&mut words)?);
                limits::check(corners.len(), limits::CORNERS, "corners in a facet")?;
            } else if is("normal") {
                words.nth(2);
            } else if is("endfacet") {
                add_facet(&corners, material, &mut triangles, builder)?;
                corners.clear();
            } else if (is("facet") || is("endsolid")) && !corners.is_empty() {
                refuse!("the facet before this has no \"endfacet\"");
            } else if is("solid") || is("endsolid") {
                in_solid = is("solid");
                return start_solid(
                    &text::name(line.text.trim_ascii()[word.len()..].trim_ascii()),
                    builder,
                );
            } else if !in_solid {
                refuse!("this is not STL: {} stands where \"solid\" should", text::quote(word));
            } else if is("color") {
                break;
            } else if !["facet", "outer", "loop", "endloop"].into_iter().any(is) {
                refuse!("{} is not a word of STL", text::quote(word));
            }
        }
        Ok(())
    })?;
    if in_solid {
        refuse!("the file is cut off: it has no \"endsolid\"");
    }
    Ok(())
}

fn start_solid(name: &str, builder: &mut Builder) -> Result<()> {
    let name = if name.is_empty() { builder.file_stem() } else { name.to_owned() };
    let label = builder.label(Label::new(&name, None))?;
    builder.object(&name, label)
}

fn add_facet(
    corners: &[DVec3],
    material: u32,
    triangles: &mut Vec<[usize; 3]>,
    builder: &mut Builder,
) -> Result<()> {
    if corners.len() < 3 {
        refuse!("a facet has {} corners and needs 3", corners.len());
    }
    let first = builder.scene.vertices.len() as u32;
    corners.iter().try_for_each(|&corner| builder.vertex(corner).map(drop))?;
    polygon::triangulate(corners, triangles);
    triangles
        .iter()
        .try_for_each(|triangle| builder.face(triangle.map(|i| first + i as u32), material))
}
