//! The triangles of a level, as faces for a move.

use crate::Handle;
use crate::asset::mesh::{Mesh, MeshTriangle, SLOTS};
use crate::math::{Aabb, Arithmetic, Point, Real};
use crate::movement::{Class, Face, Obstacle, Source, Visitor};
use crate::shape::Triangle;

/// Visits the faces that `mask` meets and whose AABBs overlap another.
pub fn each_face<S: Arithmetic>(
    owner: Handle,
    mesh: &Mesh<'_>,
    within: &Aabb,
    mask: u16,
    visitor: &mut dyn Visitor<S>,
) {
    mesh.chunks_near(within, |chunk| {
        let baked_normal = chunk.baked_normals();
        mesh.near_in(
            chunk,
            within,
            Point::ZERO,
            mask,
            |&MeshTriangle { corners, id, surface, one_way }| {
                // The mesh's own AABBs are coarse, and a neighbour list must agree with this search.
                if !corners.overlap(within) {
                    return;
                }
                let normal = match baked_normal(id as usize % SLOTS) {
                    Some(baked) => baked.map(S::Unit::from_raw),
                    None => Triangle::<S>::normal_of(&corners),
                };
                let material = mesh.surface(surface).material.get();
                let source = Source { owner, material, class: Class::Still, one_way };
                visitor.take(&Obstacle::Face(&Face { corners, normal, source, piece: id }));
            },
        );
    });
}
