//! Choosing the normals that a chunk's triangles share.

use jostle::internal::mesh::normal_fits;
use jostle::internal::{I32, Point, Triangle, UNIT_ONE};

use super::cluster::Groups;
use crate::words::Words;

/// Appends a chunk's table of normals: an index for each slot, and then the normals.
///
/// The largest triangles go first, since the lattice tilts them least. Each takes the first normal
/// that fits it, or else adds its own.
pub(super) fn write(triangles: &[Triangle], groups: &Groups, words: &mut Words) {
    let mut slots = Vec::new();
    for (group, members) in groups.iter().enumerate() {
        let corners = members.iter().map(|&member| triangles[member as usize].corners);
        slots.extend((group * 8..).zip(corners));
    }
    slots.sort_by(|(_, a), (_, b)| length(cross(*b)).total_cmp(&length(cross(*a))));

    let (mut indices, mut normals) = (vec![0_u8; groups.len() * 8], Vec::new());
    for (slot, corners) in slots {
        let shared = normals.iter().position(|&normal| normal_fits(normal, corners));
        indices[slot] = shared.unwrap_or_else(|| {
            normals.push(unit_normal(corners));
            normals.len() - 1
        }) as u8;
    }
    words.push(&indices);
    words.push(&normals.iter().map(|normal| normal.map(I32::new).to_array()).collect::<Vec<_>>());
}

/// A triangle's own normal as Q2.30, or zero if it has no area. It takes only operations that
/// IEEE 754 rounds alike on every machine.
fn unit_normal(corners: [Point; 3]) -> Point {
    let cross = cross(corners);
    let length = length(cross);
    if length == 0.0 {
        return Point::ZERO;
    }
    cross.map(|part| (part / length * f64::from(UNIT_ONE)).round() as i32).into()
}

/// The cross product of two edges, which is exact until it is rounded to `f64`.
fn cross([a, b, c]: [Point; 3]) -> [f64; 3] {
    let (u, v) = ((b - a).map(i64::from), (c - a).map(i64::from));
    [u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x].map(|part| part as f64)
}

fn length([x, y, z]: [f64; 3]) -> f64 {
    (x * x + y * y + z * z).sqrt()
}
