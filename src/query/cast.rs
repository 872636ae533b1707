//! Rays, moving spheres and moving uprights, against a mesh or an upright.

use super::{Found, Sink};

use crate::asset::mesh::Mesh;
use crate::math::simd::SweptBox;
use crate::math::{Arithmetic, Corners, Fraction, METRE, Number, Point, micrometres};
use crate::shape::{Impact, RaySpace, SphereCast, Triangle, Upright};

/// A sweep is this much thinner than its shape, or one that slides on a floor would catch on the seams.
pub const BRUSH: i32 = micrometres(100);

/// A shape on a straight path. A ray is a shape of no size.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Cast<S: Arithmetic> {
    /// The path of its centre, and the box around it.
    pub swept: SweptBox<S>,
    /// Its stored size.
    pub size: Point,
    /// How far it is still wanted to go. It is over once this is negative.
    pub limit: S,
    space: RaySpace<S>,
    caster: Caster<S>,
}

/// Whether one kind of cast meets a triangle sooner than an impact, which it then takes the place of.
/// A game links only the kinds that it uses.
pub type Caster<S> = fn(&Cast<S>, &Corners<i32>, &mut Impact<S>) -> bool;

impl<S: Arithmetic> Cast<S> {
    /// The cast of an upright with a stored size. It is yet to be given an origin and a direction,
    /// and then [started](Self::start).
    pub fn new(size: &Point, caster: Caster<S>) -> Self {
        Self { swept: SweptBox::NONE, size: *size, limit: S::ZERO, space: RaySpace::NONE, caster }
    }

    /// Makes it ready to go that far. That is done once.
    pub fn start(&mut self, limit: S) {
        (self.limit, self.swept.extent) = (limit, Upright::<S>::extent(&self.size));
        self.swept.measure(limit);
        self.space.aim(&self.swept.direction);
    }

    /// Gives `sink` a hit, and goes no farther than it asks.
    pub fn offer(&mut self, found: &Found<S>, sink: &mut Sink<'_, S>) {
        self.limit = self.limit.min(sink.take(found));
    }

    /// Gives `sink` the hits on a mesh, which `found` names the owner of.
    pub fn through_mesh(
        &mut self,
        mesh: &Mesh<'_>,
        mask: u16,
        found: &mut Found<S>,
        sink: &mut Sink<'_, S>,
    ) {
        self.limit = mesh.cast(&self.swept, self.limit, mask, &mut |facet, limit| {
            let impact = &mut found.impact;
            impact.distance = limit;
            if !(self.caster)(self, &facet.corners, impact) {
                return limit;
            }
            (found.piece, found.surface) = (facet.id, facet.surface);
            let normal = Triangle::<S>::normal_of(&facet.corners);
            found.front = impact.normal.dot(normal) > S::Unit::ZERO;
            // A ray takes the triangle's own normal, and passes by one that has none.
            if self.size.x | self.size.z == 0 {
                impact.normal =
                    normal.times(if found.front { S::Unit::ONE } else { S::Unit::MINUS_ONE });
            }
            let is_stopped = !facet.one_way || (found.front && !impact.inside);
            if is_stopped && impact.normal.dot(impact.normal) > S::Unit::ZERO {
                limit.min(sink.take(found))
            } else {
                limit
            }
        });
    }

    /// Whether it meets an upright with a stored size, and if so where.
    pub fn on_upright(&self, centre: &Point, size: &Point, impact: &mut Impact<S>) -> bool {
        let (both, way) = (Upright::<S>::both(size, &self.size), &self.swept.direction);
        let start = self.swept.origin.seen_from::<S>(centre);
        // Well clear of the sphere around them both, whatever the rounding.
        let radius = both.disc + both.half + both.round + S::from_raw(METRE / 16);
        if start.max_abs() > self.limit + radius {
            return false;
        }
        let nearest = -start.dot(*way);
        let from = (nearest - radius).positive();
        impact.distance = (nearest + radius).min(self.limit);
        from <= impact.distance
            && start.plus(*way, nearest).max_abs() <= radius
            && both.meets_point(&start, way, from, impact)
    }

    /// The caster for a ray. The normal that it gives is only the reverse of the ray.
    pub fn ray(&self, corners: &Corners<i32>, impact: &mut Impact<S>) -> bool {
        let Some(distance) = self.space.hit(corners) else { return false };
        if distance > impact.distance {
            return false;
        }
        (impact.distance, impact.inside, impact.normal) = (distance, false, -self.swept.direction);
        true
    }

    /// The caster for a size that is only a coat.
    pub fn ball(&self, corners: &Corners<i32>, impact: &mut Impact<S>) -> bool {
        SphereCast::hit(&self.space, S::from_raw(self.size.z), corners, impact)
    }

    /// The caster for any size.
    pub fn upright(&self, corners: &Corners<i32>, impact: &mut Impact<S>) -> bool {
        let (swept, mut body) = (&self.swept, Upright::<S>::new(self.size));
        let Some((enter, leave)) =
            swept.clip(&corners.bounds().translated(swept.origin), impact.distance)
        else {
            return false;
        };
        (body.round, impact.distance) = (body.round - S::from_raw(BRUSH), leave);
        impact.advance(&swept.direction, enter, |distance| {
            body.separation_from_triangle(&Triangle::new(
                &corners.seen_from(swept.direction.offset(distance)),
            ))
        })
    }
}
