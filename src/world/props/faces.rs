//! The faces and outlines of instances, for decals and for drawing.

use super::grid::Nearby;
use super::instance::MAX_HALF;
use super::search::{Ball, Search};
use super::solid::Solid;
use super::state::Figure;
use crate::Handle;
use crate::math::{Aabb, Dir, Point, Real, Scalar, UNIT_ONE};
use crate::model::Form;
use crate::query::FaceVisitor;
use crate::shape::Convex;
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
/// No box or model reaches a decal that is this far from its origin along an axis.
const FAR: i32 = 2 * MAX_HALF;

impl<S: Scalar> Contents<'_, S> {
    /// Visits the triangles of a box, or those of a model that are near a ball, whatever its form.
    pub(super) fn each_face(
        &self,
        (handle, mask): (Handle, u16),
        (centre, radius): (Point, i32),
        visit: &mut FaceVisitor<'_>,
    ) {
        let Some(instance) = self.instance_of(handle) else { return };
        let (mut solid, ball) = (self.solid(instance), Ball { centre: Point::ZERO, radius });
        if !(*solid.position() - centre).is_within(FAR) {
            return;
        }
        if let Solid::Model(placed) = &mut solid {
            placed.form = Form::Triangles;
        }
        let mut search = Search::new(&solid, &centre, &ball);
        while search.next(mask) {
            if let Solid::Model(placed) = &solid
                && let Some(facet) = &search.lump.facet()
                && let Some(source) = placed.model.source(search.lump.piece)
            {
                visit(&facet.corners, source);
            } else if instance.state.is_figure(Figure::Box) {
                each_box_face(&search.lump.shape, visit);
            }
        }
    }

    pub(super) fn draw_instances(&self, bounds: &Aabb, pen: &mut Pen<'_, S>) {
        let mut nearby = Nearby::new(self, bounds, self.core.sets.movers);
        while let Some((_, instance)) = nearby.next(self) {
            let solid = self.solid(instance);
            let ball = Ball::around::<S>(bounds, solid.position());
            let mut search = Search::new(&solid, solid.position(), &ball);
            while search.next(u16::MAX) {
                pen.outline(&search.lump.shape, solid.position());
            }
        }
    }
}

fn each_box_face<S: Scalar>(shape: &Convex<'_, S>, visit: &mut FaceVisitor<'_>) {
    let (mut corners, mut way): ([Point; 3], Dir<S>) = bytemuck::Zeroable::zeroed();
    for (index, ends) in BOX.as_flattened().iter().enumerate() {
        for axis in 0..3 {
            let half = S::Unit::from_raw(UNIT_ONE / 2);
            way.components_mut()[axis] = if ends >> axis & 1 == 0 { -half } else { half };
        }
        corners[index % 3] = shape.support(shape.turned(way));
        if index % 3 == 2 {
            visit(&corners.into(), u32::MAX);
        }
    }
}
