//! STL, binary or text. A facet's front is told by the order of its corners; normals are not read.

use glam::{DVec3, Vec3};

use super::builder::Builder;
use super::labels::{Kind, Label};
use super::{limits, polygon, text};
use crate::error::{Result, refuse};

/// 80 free bytes, and the number of facets.
const HEADER: usize = 84;
/// A normal, three corners and two spare bytes.
const FACET: usize = 50;
/// What ends each facet of a text file.
const END_FACET: &str = "endfacet";

pub fn read(bytes: &[u8], builder: &mut Builder) -> Result<()> {
    let count =
        bytes.get(HEADER - 4..).and_then(<[u8]>::first_chunk).map(|&n| u32::from_le_bytes(n));
    // Binary files may start with "solid" too, but any count within the limit holds a zero byte.
    let sized_as_binary =
        count.is_some_and(|n| HEADER as u64 + FACET as u64 * u64::from(n) == bytes.len() as u64);
    let start = text::decode(&bytes[..bytes.len().min(512)]);
    let says_solid = start.trim_start().get(..5).is_some_and(|s| s.eq_ignore_ascii_case("solid"));
    match count {
        _ if !sized_as_binary && !start.contains('\0') && (says_solid || count.is_some()) => {
            read_text(&text::decode(bytes), builder)
        }
        Some(count) => read_binary(&bytes[HEADER..], count as usize, builder),
        None => refuse!("the file is cut off within its header"),
    }
}

fn read_binary(facets: &[u8], stated: usize, builder: &mut Builder) -> Result<()> {
    let present = facets.len() / FACET;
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
            facets.len() - FACET * count
        ));
    }
    start_solid("", builder)?;
    let material = builder.material("")?;
    for (number, facet) in (1..=count).zip(facets.chunks(FACET)) {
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

fn read_text(text: &str, builder: &mut Builder) -> Result<()> {
    // Counting is many times quicker than reading.
    for word in [END_FACET, &END_FACET.to_uppercase()] {
        limits::check(
            memchr::memmem::find_iter(text.as_bytes(), word).count(),
            limits::TRIANGLES,
            "triangles",
        )?;
    }
    let material = builder.material("")?;
    let mut in_solid = false;
    let (mut corners, mut triangles) = (Vec::<DVec3>::new(), Vec::new());
    text::for_each_line(text, |line| {
        let mut words = line.text.split_ascii_whitespace();
        while let Some(word) = words.next() {
            let is = |keyword: &str| word.eq_ignore_ascii_case(keyword);
            if in_solid && is("vertex") {
                corners.push(text::point(&mut words)?);
                limits::check(corners.len(), limits::CORNERS, "corners in a facet")?;
            } else if is("normal") {
                words.nth(2);
            } else if is(END_FACET) {
                add_facet(&corners, material, &mut triangles, builder)?;
                corners.clear();
            } else if (is("facet") || is("endsolid")) && !corners.is_empty() {
                refuse!("the facet before this has no \"endfacet\"");
            } else if is("solid") || is("endsolid") {
                in_solid = is("solid");
                return start_solid(
                    line.text.split_once(word).unwrap_or_default().1.trim_ascii(),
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
    let label = builder.label(Label::new(Kind::Node, &name, None))?;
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
