//! The faces and outlines of instances, for decals and for drawing.

use super::grid::Nearby;
use super::instance::Figure;
use super::search::Search;
use super::solid::Solid;
use crate::Handle;
use crate::math::{Bounds, Point, Rotation, Scalar, Turn, Vec3};
use crate::model::{Form, Placed};
use crate::query::FaceVisitor;
use crate::world::Contents;
use crate::world::drawing::Pen;

/// The corners of a box's twelve triangles. Bits 0, 1 and 2 of each pick the high end of X, Y and Z.
const BOX: [[u8; 3]; 12] = [
    [0, 4, 6],
    [0, 6, 2],
    [1, 3, 7],
    [1, 7, 5],
    [0, 1, 5],
    [0, 5, 4],
    [2, 6, 7],
    [2, 7, 3],
    [0, 2, 3],
    [0, 3, 1],
    [4, 5, 7],
    [4, 7, 6],
];

impl<S: Scalar> Contents<'_, S> {
    /// Visits the triangles of a box, or those of a model that are near a ball, whatever its form.
    #[inline(never)]
    pub(super) fn each_face(
        &self,
        (handle, mask): (Handle, u16),
        (centre, radius): (Point, i32),
        visit: &mut FaceVisitor<'_>,
    ) {
        let ball = Bounds::around(centre, Point::splat(radius));
        let Some(instance) = self.instance_of(handle) else { return };
        let (state, turn) = (&instance.state, Turn(instance.state.turn));
        let position = self.origin(state);
        if let Some(model) = instance.model() {
            let placed = Placed::at(model, Form::Triangles, position, turn, self.pose(state));
            let solid = Solid::Model(placed);
            if solid.bounds().meets(&ball) {
                let mut search = Search::new(&solid, &centre, &Point::ZERO, radius);
                while search.next(mask) {
                    if let (Some(facet), Some(source)) =
                        (&search.lump.facet(), model.source(search.lump.piece))
                    {
                        visit(&facet.corners, source);
                    }
                }
            }
        } else if state.figure() == Figure::Box && self.bounds_of(instance).meets(&ball) {
            let rotation = Rotation::<S>::new(turn);
            for face in &BOX {
                let mut corners = [position - centre; 3];
                for (corner, ends) in corners.iter_mut().zip(face) {
                    let offset = state.size.zip(Vec3::new(1, 2, 4), |half, bit| {
                        if ends & bit == 0 { -half } else { half }
                    });
                    *corner = *corner + rotation.apply_point(offset);
                }
                visit(&corners.into(), u32::MAX);
            }
        }
    }

    #[inline(never)]
    pub(super) fn draw_instances(&self, bounds: &Bounds, pen: &mut Pen<'_, S>) {
        let mut nearby = Nearby::new(self, bounds, self.core.sets.movers);
        while let Some((_, instance)) = nearby.next(self) {
            let solid = self.solid(instance);
            let mut search = Search::within(&solid, solid.position(), bounds);
            while search.next(u16::MAX) {
                pen.outline(&search.lump.shape, solid.position());
            }
        }
    }
}
