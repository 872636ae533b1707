//! Writing one chunk.

use super::writer::Writer;
use crate::asset::mesh::{ChunkHead, Group, MAX_VERTICES, VERTEX_SHIFT, triangle_word};
use crate::asset::words_for;
use crate::math::simd::{FINE_MAX, FineBoxes, Frame};
use crate::math::{Aabb, I32, Point, U16, U32};

/// A triangle as it will be stored.
#[derive(Clone, Copy, Default)]
pub struct Triangle {
    /// On the lattice of vertices.
    pub corners: [Point; 3],
    /// Its index in the source.
    pub source: u32,
    /// Its index in the table of surfaces.
    pub surface: u16,
}

impl Triangle {
    /// The AABB around it.
    pub fn aabb(&self) -> Aabb {
        let [a, b, c] = self.corners;
        let mut aabb = Aabb::between(a, b);
        aabb.include(&c);
        aabb
    }
}

type Vertices = heapless::Vec<Point, MAX_VERTICES>;

/// The most words that a chunk with so many groups takes, without normals.
pub const fn chunk_words(groups: usize) -> usize {
    let (slots, head) = (8 * groups, words_for::<ChunkHead>(1) + words_for::<Group>(groups));
    // Each slot may have three wide vertices, and a word of source.
    head + 1 + slots * (9 + 1)
}

/// Appends a chunk of up to eight groups, each of up to eight triangles, that has no more than
/// [`MAX_VERTICES`]. If it `has_normals`, the caller appends their table.
pub fn write_chunk(groups: &[&[Triangle]], has_normals: bool, to: &mut Writer<'_>) -> Option<()> {
    let mut head = head_of(groups);
    let (at, mut vertices) = (to.end(), Vertices::new());
    to.reserve::<ChunkHead>(1)?;
    for (group, members) in to.reserve::<Group>(groups.len())?.iter_mut().zip(groups) {
        group.boxes = FineBoxes::EMPTY;
        for (lane, (word, triangle)) in group.triangles.iter_mut().zip(*members).enumerate() {
            let mut corners = [0; 3];
            for (index, &corner) in corners.iter_mut().zip(&triangle.corners) {
                *index = index_of(&mut vertices, corner - head.frame.corner())?;
            }
            group.boxes.set(lane, head.frame.encode(&triangle.aabb(), FINE_MAX));
            *word = triangle_word(corners, triangle.surface);
        }
    }
    head.vertices = vertices.len() as u8;
    head.flags = write_vertices(&vertices, to)? | if has_normals { ChunkHead::NORMALS } else { 0 };
    *to.record(at)? = head;
    write_sources(groups, &head, to)
}

/// Each triangle of some groups, and its slot.
fn slots<'t>(groups: &'t [&'t [Triangle]]) -> impl Iterator<Item = (usize, &'t Triangle)> {
    groups.iter().enumerate().flat_map(|(group, members)| (8 * group..).zip(*members))
}

/// All of a chunk's head but what its vertices decide.
fn head_of(groups: &[&[Triangle]]) -> ChunkHead {
    let (mut aabbs, mut whole, mut first, mut last) = ([Aabb::EMPTY; 8], Aabb::EMPTY, u32::MAX, 0);
    for (aabb, members) in aabbs.iter_mut().zip(groups) {
        for triangle in *members {
            triangle.corners.iter().for_each(|corner| aabb.include(corner));
            (first, last) = (first.min(triangle.source), last.max(triangle.source));
        }
        whole.include_box(aabb);
    }
    let frame = Frame { groups: groups.len() as u8, ..Frame::around(&whole, FINE_MAX) };
    let (mut boxes, mut radii) = (FineBoxes::EMPTY, [0; 8]);
    for (lane, ((radius, aabb), members)) in radii.iter_mut().zip(&aabbs).zip(groups).enumerate() {
        boxes.set(lane, frame.encode(aabb, FINE_MAX));
        *radius = radius_of(&frame, aabb, &[members]);
    }
    ChunkHead {
        frame,
        boxes,
        vertices: 0,
        flags: 0,
        source_bytes: 4 - (last.saturating_sub(first).leading_zeros() / 8) as u8,
        radius: radius_of(&frame, &whole, groups),
        first_source: U32::new(first),
        radii,
    }
}

/// The radius, in the frame's longest cells, of the sphere that is centred on the coded AABB of some triangles
/// and holds them.
fn radius_of(frame: &Frame, aabb: &Aabb, groups: &[&[Triangle]]) -> u8 {
    let Aabb { min, max } = frame.decode(frame.encode(aabb, FINE_MAX), FINE_MAX);
    let centre = min.zip(max, |low, high| low + (high.abs_diff(low) / 2) as i32);
    let mut farthest = 0;
    for triangle in groups.iter().copied().flatten() {
        for offset in triangle.corners.map(|corner| corner - centre) {
            farthest = farthest.max(offset.exact_dot(offset));
        }
    }
    let [x, y, z] = frame.shifts;
    // The least whose square is no less than that distance's, a bit at a time.
    let cells = ((farthest - 1) >> (2 * x.max(y).max(z).min(24))) as i32;
    let under = (0..8)
        .rev()
        .map(|bit| 1 << bit)
        .fold(0, |root, bit| if (root + bit) * (root + bit) <= cells { root + bit } else { root });
    under as u8 + u8::from(farthest > 0)
}

/// Neighbours share corners, so the search starts with the latest.
fn index_of(vertices: &mut Vertices, vertex: Point) -> Option<u8> {
    if let Some(index) = vertices.iter().rposition(|known| *known == vertex) {
        return Some(index as u8);
    }
    vertices.push(vertex).ok().map(|()| vertices.len() as u8 - 1)
}

/// Gives the flag for their width.
fn write_vertices(vertices: &[Point], to: &mut Writer<'_>) -> Option<u8> {
    let parts: &[i32] = bytemuck::must_cast_slice(vertices);
    let parts_and_one_more =
        (0..parts.len() + 1).map(|index| parts.get(index).copied().unwrap_or(0));
    if parts.iter().any(|part| part >> VERTEX_SHIFT > i32::from(u16::MAX)) {
        return to.push(parts_and_one_more.map(I32::new)).map(|_| ChunkHead::WIDE);
    }
    to.push(parts_and_one_more.map(|part| U16::new((part >> VERTEX_SHIFT) as u16))).map(|_| 0)
}

fn write_sources(groups: &[&[Triangle]], head: &ChunkHead, to: &mut Writer<'_>) -> Option<()> {
    let size = usize::from(head.source_bytes);
    let table = to.reserve::<u8>(8 * groups.len() * size)?;
    for (slot, triangle) in slots(groups) {
        let past = (triangle.source - head.first_source.get()).to_le_bytes();
        table
            .get_mut(slot * size..)?
            .iter_mut()
            .zip(past)
            .take(size)
            .for_each(|(to, byte)| *to = byte);
    }
    Some(())
}
