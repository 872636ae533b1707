//! The planes for an obstacle that has been measured, and that no plane hides.

use super::builder::{Origin, PlaneBuilder};
use super::contact_plane::Approach;
use super::obstacle::{Class, Face, Obstacle, Source};
use super::plane::{FLATNESS, Feature, REMOTE};
use super::shape::{ConvexBody, MovingShape};
use crate::math::{Arithmetic, Dir, Number, Real, thousandths};
use crate::shape::Separation;

/// The rim of a one-way surface stops only what it faces by more than this, in Q2.30.
const FACING: i32 = thousandths(700);

/// [`add_for_whole`] or [`add_for_parts`]. The shape chooses, so that a game with no props links only the first.
pub type AddPlanes<S> = fn(&mut PlaneBuilder<'_, S>, &Pair<'_, S>, Separation<S>);

/// A shape and one obstacle.
pub struct Pair<'p, S: Arithmetic> {
    pub shape: &'p dyn MovingShape<S>,
    pub obstacle: &'p Obstacle<'p, S>,
    /// Whether the shape is part way through any one-way surface.
    pub is_passing_through: bool,
}

/// Keeps the plane for a convex shape. `nearest` is its separation from the obstacle.
pub fn add_for_whole<S: Arithmetic>(
    planes: &mut PlaneBuilder<'_, S>,
    pair: &Pair<'_, S>,
    nearest: Separation<S>,
) {
    if let Some((plane, origin)) = pair.plane_for(planes, pair.shape, nearest) {
        planes.keep(pair.shape, &plane, origin);
    }
}

/// Keeps the planes that the parts of a shape still need. `nearest` is the separation of its outline.
pub fn add_for_parts<S: Arithmetic>(
    planes: &mut PlaneBuilder<'_, S>,
    pair: &Pair<'_, S>,
    nearest: Separation<S>,
) {
    if add_for_outer_hull(planes, pair, nearest.normal) {
        return;
    }
    let (obstacle, centre, far) = (pair.obstacle, planes.request.centre, planes.far());
    pair.shape.each_part_near(obstacle, centre, far.to_raw(), &mut |part| {
        if !planes.holds_apart(part, obstacle)
            && let Some((plane, origin)) =
                pair.plane_for(planes, part, part.separation(obstacle, centre, far))
        {
            planes.keep_for_part(part, &plane, origin);
        }
    });
}

/// Parts the hull around all of a shape's parts from an obstacle along a normal, and says whether that
/// is enough. It is if no move reaches the plane, or if the plane is in the way of neither a turn nor
/// the move that is likeliest to follow. A move that meets it after all makes its own search.
fn add_for_outer_hull<S: Arithmetic>(
    planes: &mut PlaneBuilder<'_, S>,
    &Pair { shape, obstacle, .. }: &Pair<'_, S>,
    normal: Dir<S>,
) -> bool {
    let (centre, source) = (planes.request.centre, obstacle.source());
    let plane = Separation { normal, distance: shape.distance_along(obstacle, centre, normal) };
    if !plane.has_normal() || source.one_way {
        return false;
    }
    if !planes.can_reach(&plane, shape, source) {
        return true;
    }
    let gap = plane.distance - planes.skin_from(source);
    let closing = (-planes.likely_path().dot(normal)).positive();
    let is_idle = shape.sweep() > 0 && gap > closing && gap > closing + shape.growth(-normal);
    if is_idle {
        planes.keep(shape, &plane, Origin { source, feature: Feature::Edge, is_remote: true });
    }
    is_idle
}

impl<S: Arithmetic> Pair<'_, S> {
    /// The plane that holds all of the shape, or one part, from the obstacle, if it needs one.
    fn plane_for(
        &self,
        planes: &PlaneBuilder<'_, S>,
        body: &dyn ConvexBody<S>,
        nearest: Separation<S>,
    ) -> Option<(Separation<S>, Origin)> {
        let (obstacle, source) = (self.obstacle, self.obstacle.source());
        let (centre, skin) = (planes.request.centre, planes.skin_from(source));
        (nearest.has_normal() && planes.can_reach(&nearest, body, source)).then_some(())?;
        let (path, kept) = (planes.likely_path(), planes.kept());
        let approach = Approach { body, obstacle, centre, path, skin, kept };
        let (plane, is_face) = approach.contact_plane(nearest);
        let feature = if is_face { Feature::Face } else { self.kind_of_edge(planes, plane.normal) };
        // What a body touches before a turn, it may be far from after it.
        let is_remote = nearest.distance - skin > S::from_raw(REMOTE) || body.sweep() > 0;
        self.is_stopped(planes, plane.normal)
            .then_some((plane, Origin { source, feature, is_remote }))
    }

    /// A one-way triangle stops only a shape that is before it, or that is on its rim and is not part
    /// way through any other.
    fn is_stopped(&self, planes: &PlaneBuilder<'_, S>, normal: Dir<S>) -> bool {
        let Obstacle::Face(&Face { source: Source { one_way: true, .. }, normal: front, .. }) =
            *self.obstacle
        else {
            return true;
        };
        let height = self.shape.distance_along(self.obstacle, planes.request.centre, front);
        // A shape that is beside the rim, and within its skin of the plane, may be nearest to the back.
        let facing = normal.dot(front);
        let least = if facing < S::Unit::ZERO { planes.skin } else { S::ZERO };
        height > least - S::from_raw(FLATNESS)
            || (!self.is_passing_through && facing > S::Unit::from_raw(FACING))
    }

    fn kind_of_edge(&self, planes: &PlaneBuilder<'_, S>, normal: Dir<S>) -> Feature {
        match self.obstacle {
            Obstacle::Face(face)
                if face.source.class != Class::Mover
                    && normal.dot(face.normal) > S::Unit::ZERO
                    && planes.is_ground(face.normal) =>
            {
                Feature::Nosing
            }
            _ => Feature::Edge,
        }
    }
}
