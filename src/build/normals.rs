//! Choosing the normals that a chunk's triangles share.

use super::chunk::{Triangle, slots};
use super::writer::Writer;
use crate::asset::mesh::{SLOTS, normal_fits};
use crate::math::{I32, Point, UNIT_ONE, Vec3, long_direction};
use crate::shape::winding;

/// Appends a chunk's table of normals: an index for each slot, and then the normals.
///
/// The largest triangles go first, since the lattice tilts them least. Each takes the first normal that fits
/// it, or else adds its own.
pub fn write_normals(groups: &[&[Triangle]], to: &mut Writer<'_>) -> Option<()> {
    let mut order = heapless::Vec::<(u8, u8), SLOTS>::new();
    for (slot, Triangle { corners: [a, b, c], .. }) in slots(groups) {
        let size = size_class(winding(a, b, c));
        order
            .insert(
                order.iter().take_while(|&&(other, _)| other >= size).count(),
                (size, slot as u8),
            )
            .ok()?;
    }
    let (indices, mut normals) =
        (to.reserve::<u8>(8 * groups.len())?, heapless::Vec::<Point, SLOTS>::new());
    for slot in order.iter().map(|&(_, slot)| usize::from(slot)) {
        let corners @ [a, b, c] = &groups.get(slot / 8)?.get(slot % 8)?.corners;
        let shared = normals.iter().position(|&normal| normal_fits(normal, *corners));
        *indices.get_mut(slot)? = shared.unwrap_or(normals.len()) as u8;
        if shared.is_none() {
            normals.push(unit_normal(winding(a, b, c))).ok()?;
        }
    }
    to.push(normals.iter().map(|normal| normal.map(I32::new).to_array())).map(drop)
}

/// The logarithm of a triangle's area, roughly, from the cross product of its edges.
fn size_class(cross: Vec3<i64>) -> u8 {
    64 - (cross.x.unsigned_abs() | cross.y.unsigned_abs() | cross.z.unsigned_abs()).leading_zeros()
        as u8
}

/// The direction of that cross product as Q2.30, or zero if it has none. One more of Newton's steps makes its
/// length as near to one as a baked normal's has to be.
fn unit_normal(cross: Vec3<i64>) -> Point {
    let close = long_direction(cross);
    let shortfall = ((1 << 60) - close.exact_dot(close)) >> 29;
    close
        .map(|part| part + ((i64::from(part) * shortfall + (1 << 31)) >> 32) as i32)
        .clamped(UNIT_ONE)
}
