//! Writing one chunk.

use jostle::internal::mesh::{ChunkHead, Group, VERTEX_SHIFT, triangle_word};
use jostle::internal::{Aabb, FINE_MAX, FineBoxes, Frame, I32, Point, U16, U32};

use super::cluster::Groups;
use super::normals;
use super::snap::{Triangle, bounds};
use crate::words::Words;

/// Appends a chunk, and gives its offset.
pub(super) fn write(
    triangles: &[Triangle],
    members: &Groups,
    has_normals: bool,
    words: &mut Words,
) -> U32 {
    let all = members.concat();
    let whole = bounds(triangles, &all);
    let frame = Frame { groups: members.len() as u8, ..Frame::around(&whole, FINE_MAX) };
    let sources = || all.iter().map(|&index| triangles[index as usize].source);
    let first_source = sources().min().unwrap_or(0);
    let source_bytes =
        4 - (sources().max().unwrap_or(0) - first_source).leading_zeros() as usize / 8;
    let is_wide = (whole.max - whole.min)
        .to_array()
        .iter()
        .any(|size| size >> VERTEX_SHIFT > i32::from(u16::MAX));

    let (mut boxes, mut radii) = (FineBoxes::EMPTY, [0; 8]);
    let (mut groups, mut vertices, mut source_table) =
        (Vec::new(), Vec::<Point>::new(), Vec::new());
    for (index, members) in members.iter().enumerate() {
        let mut group = Group { boxes: FineBoxes::EMPTY, triangles: [U32::new(0); 8] };
        for (lane, &member) in members.iter().enumerate() {
            let triangle = &triangles[member as usize];
            let corners =
                triangle.corners.map(|corner| index_of(&mut vertices, corner - whole.min));
            group.boxes.set(lane, frame.encode(&triangle.bounds(), FINE_MAX));
            group.triangles[lane] = triangle_word(corners, triangle.surface);
            source_table.extend(&(triangle.source - first_source).to_le_bytes()[..source_bytes]);
        }
        source_table.resize((index + 1) * 8 * source_bytes, 0_u8);
        boxes.set(index, frame.encode(&bounds(triangles, members), FINE_MAX));
        radii[index] = radius(&frame, triangles, members);
        groups.push(group);
    }

    let flag = |is_set: bool, flag: u8| if is_set { flag } else { 0 };
    let at = words.push(&[ChunkHead {
        frame,
        boxes,
        vertices: vertices.len() as u8,
        flags: flag(is_wide, ChunkHead::WIDE) | flag(has_normals, ChunkHead::NORMALS),
        source_bytes: source_bytes as u8,
        radius: radius(&frame, triangles, &all),
        first_source: U32::new(first_source),
        radii,
    }]);
    words.push(&groups);
    let parts = vertices.iter().flat_map(|vertex| vertex.to_array()).chain([0]);
    if is_wide {
        words.push(&parts.map(I32::new).collect::<Vec<_>>());
    } else {
        words.push(&parts.map(|part| U16::new((part >> VERTEX_SHIFT) as u16)).collect::<Vec<_>>());
    }
    words.push(&source_table);
    if has_normals {
        normals::write(triangles, members, words);
    }
    at
}

fn index_of(vertices: &mut Vec<Point>, vertex: Point) -> u8 {
    let found = vertices.iter().position(|known| *known == vertex);
    found.unwrap_or_else(|| {
        vertices.push(vertex);
        vertices.len() - 1
    }) as u8
}

/// The radius, in the frame's longest cells, of the sphere that is centred on the coded box of
/// some triangles and holds them.
fn radius(frame: &Frame, triangles: &[Triangle], members: &[u32]) -> u8 {
    let Aabb { min, max } =
        frame.decode(frame.encode(&bounds(triangles, members), FINE_MAX), FINE_MAX);
    let middle = |low: i32, high: i32| low + (high.abs_diff(low) / 2) as i32;
    let centre = Point::new(middle(min.x, max.x), middle(min.y, max.y), middle(min.z, max.z));
    let square = |corner: Point| {
        (corner - centre).to_array().iter().map(|&part| f64::from(part).powi(2)).sum()
    };
    let farthest = members
        .iter()
        .flat_map(|&index| triangles[index as usize].corners)
        .map(square)
        .fold(0.0, f64::max);
    let cell = f64::from(1_u32 << frame.shifts.into_iter().max().unwrap_or(0));
    (farthest.sqrt() / cell).ceil() as u8
}
