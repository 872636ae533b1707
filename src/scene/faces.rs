//! The triangles of a level, as faces for a move.

use crate::Handle;
use crate::asset::mesh::Mesh;
use crate::math::{Aabb, Arithmetic, Real};
use crate::movement::{Face, Obstacle, Visitor};
use crate::shape::Triangle;

/// Visits the faces that `mask` meets and whose AABBs overlap another.
pub fn each_face<S: Arithmetic>(
    owner: Handle,
    mesh: &Mesh<'_>,
    within: &Aabb,
    mask: u16,
    visitor: &mut dyn Visitor<S>,
) {
    // One face is written over again and again, since a small processor is slow to copy it.
    let mut face = Face::EMPTY;
    face.source.owner = owner;
    mesh.chunks_near(within, |chunk| {
        let (corner, baked_normal) = (chunk.head.frame.corner(), chunk.baked_normals());
        chunk.each_slot_near(within, |slot| {
            let Some(surface) = chunk.read_corners(slot, &corner, &mut face.corners) else {
                return;
            };
            let surface = mesh.surface(surface);
            // The mesh's own AABBs are coarse, and a neighbour list must agree with this search.
            if surface.layers.get() & mask == 0 || !face.corners.overlap(within) {
                return;
            }
            face.normal = match baked_normal(slot) {
                Some(baked) => baked.map(S::Unit::from_raw),
                None => Triangle::<S>::normal_of(&face.corners),
            };
            (face.source.material, face.source.one_way) =
                (surface.material.get(), surface.is_one_way());
            face.piece = chunk.id(slot);
            visitor.take(&Obstacle::Face(&face));
        });
    });
}
