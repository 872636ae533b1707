//! The faces and outlines of instances, for decals and for drawing.

use super::grid::Nearby;
use super::instance::{Figure, MAX_HALF};
use super::search::{Ball, Search, surface_mask};
use crate::Handle;
use crate::math::{Bounds, Corners, Point, Rotation, Scalar, Turn};
use crate::model::{Form, Placed, Sieve};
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
/// No box or model reaches a decal that is this far from its origin along an axis.
const FAR: i32 = 2 * MAX_HALF;

impl<S: Scalar> Contents<'_, S> {
    /// Visits the triangles of a box, or those of a model that are near a ball, whatever its form.
    #[inline(never)]
    pub(super) fn each_face(
        &self,
        (handle, mask): (Handle, u16),
        (centre, radius): (Point, i32),
        visit: &mut FaceVisitor<'_>,
    ) {
        let Some(instance) = self.instance_of(handle) else { return };
        let (state, turn) = (&instance.state, Turn(instance.state.turn));
        // All that follows is about the ball's centre.
        let (origin, mut corners) = (self.origin(state) - centre, bytemuck::zeroed::<[Point; 3]>());
        if !origin.is_within(FAR) {
            return;
        }
        if let Some(model) = instance.model() {
            let placed = Placed::at(model, Form::Triangles, origin, turn, self.pose(state));
            let (mut centre, mut sieve) = (Point::ZERO, Sieve::NONE);
            if !placed.take_in(&mut centre) {
                return;
            }
            while let Some(listed) = sieve.next(&placed, &centre, radius) {
                let surface = placed.corners(listed, &mut corners);
                if let Some(surface) = placed.model.shapes.surfaces().get(usize::from(surface))
                    && surface.layers.get() & surface_mask(mask) != 0
                    && let Some(source) = placed.model.source(listed)
                {
                    visit(&place(&mut corners, &placed.rotation, &origin), source);
                }
            }
        } else if state.figure() == Figure::Box {
            let rotation = Rotation::<S>::new(turn);
            for face in &BOX {
                for corner in 0..3 {
                    for axis in 0..3 {
                        let half = state.size.parts()[axis];
                        corners[corner].parts_mut()[axis] =
                            if face[corner] >> axis & 1 == 0 { -half } else { half };
                    }
                }
                visit(&place(&mut corners, &rotation, &origin), u32::MAX);
            }
        }
    }

    #[inline(never)]
    pub(super) fn draw_instances(&self, bounds: &Bounds, pen: &mut Pen<'_, S>) {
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

/// Turns a triangle about an origin, and puts that origin in its place.
fn place<S: Scalar>(
    corners: &mut [Point; 3],
    rotation: &Rotation<S>,
    origin: &Point,
) -> Corners<i32> {
    for corner in &mut *corners {
        *corner = *origin + rotation.apply_point(*corner);
    }
    (*corners).into()
}
