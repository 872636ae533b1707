//! The triangles of a level, as faces for a move.

use crate::Handle;
use crate::asset::mesh::{Mesh, SLOTS};
use crate::math::{Aabb, Arithmetic, Point, Real};
use crate::movement::{Class, Face, Obstacle, Source, Visitor};
use crate::shape::Triangle;

/// Visits the faces that `mask` meets and whose AABBs overlap another, each with its own AABB.
pub fn each_face<S: Arithmetic>(
    owner: Handle,
    mesh: &Mesh<'_>,
    within: &Aabb,
    mask: u16,
    each: &mut dyn FnMut(&Face<S>, &Aabb),
) {
    mesh.near(within, Point::ZERO, mask, |triangle, chunk| {
        // The mesh's own AABBs are coarse, and a neighbour list must agree with this search.
        let (corners, aabb) = (triangle.corners, triangle.corners.bounds());
        if !aabb.overlaps(within) {
            return;
        }
        let normal = match chunk.baked_normal(triangle.id as usize % SLOTS) {
            Some(baked) => baked.map(S::Unit::from_raw),
            None => Triangle::<S>::normal_of(&corners),
        };
        let material = mesh.surface(triangle.surface).material.get();
        let source = Source { owner, material, class: Class::Still };
        each(&Face { corners, normal, source, one_way: triangle.one_way }, &aabb);
    });
}

/// The same, as obstacles.
pub fn each_face_near<S: Arithmetic>(
    owner: Handle,
    mesh: &Mesh<'_>,
    within: &Aabb,
    mask: u16,
    visitor: &mut dyn Visitor<S>,
) {
    each_face(owner, mesh, within, mask, &mut |face, _| visitor.take(&Obstacle::Face(face)));
}
