//! Rays, moving spheres and moving uprights, against a mesh or an upright.

use super::hit::{Found, Ray, Sink};
use crate::Error;
use crate::scene::checks::{directed, placed, ranged};

use crate::asset::mesh::Mesh;
use crate::math::simd::SweptBox;
use crate::math::{
    Arithmetic, Corners, Dir, Fraction, METRE, Number, Point, Scalar, WORLD_LIMIT, micrometres,
};
use crate::shape::{Impact, RaySpace, SphereCast, Triangle, UprightSize};

/// A sweep is this much thinner than its shape, or one that slides on a floor would catch on the seams.
pub const BRUSH: i32 = micrometres(100);

/// A shape on a straight path. A ray is a shape of no size.
#[derive(Clone, Copy, Debug)]
pub struct Cast<S: Arithmetic> {
    /// The path of its centre, and the box around it.
    pub swept: SweptBox<S>,
    pub size: UprightSize,
    /// How far it is still wanted to go. It is over once this is negative.
    pub limit: S,
    space: RaySpace<S>,
    caster: Caster<S>,
}

/// Whether one kind of cast meets a triangle sooner than an impact, which it then takes the place of.
/// A game links only the kinds that it uses.
pub type Caster<S> = fn(&Cast<S>, &Corners<i32>, &mut Impact<S>) -> bool;

impl<S: Scalar> Cast<S> {
    /// The cast of an upright whose centre is `lift` from a ray of the game's. One that goes nowhere is
    /// over at once.
    pub fn new(
        ray: &Ray<S>,
        size: UprightSize,
        lift: Point,
        caster: Caster<S>,
    ) -> Result<Self, Error> {
        let length = ranged(ray.length, 0, WORLD_LIMIT)?;
        let (origin, direction) = (placed(ray.from)? + lift, directed(ray.direction)?);
        let goes = length > 0 && direction.dot(direction) > S::Unit::ZERO;
        let limit = if goes { ray.length } else { S::from_raw(-METRE) };
        Ok(Self::along(origin, direction, limit, size, caster))
    }

    /// The cast of an upright from where its centre is.
    pub fn along(
        origin: Point,
        direction: Dir<S>,
        limit: S,
        size: UprightSize,
        caster: Caster<S>,
    ) -> Self {
        let mut swept = SweptBox { origin, direction, extent: size.extent(), ..SweptBox::NONE };
        swept.measure(limit);
        let mut space = RaySpace::NONE;
        space.aim(&direction);
        Self { swept, size, limit, space, caster }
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
        self.limit = mesh.cast(&self.swept, self.limit, mask, &mut |triangle, limit| {
            let impact = &mut found.impact;
            impact.distance = limit;
            if !(self.caster)(self, &triangle.corners, impact) {
                return limit;
            }
            (found.piece, found.surface) = (triangle.id, triangle.surface);
            let normal = Triangle::<S>::normal_of(&triangle.corners);
            found.front = impact.normal.dot(normal) > S::Unit::ZERO;
            // A ray takes the triangle's own normal, and passes by one that has none.
            if self.size == UprightSize::POINT {
                impact.normal =
                    normal.times(if found.front { S::Unit::ONE } else { S::Unit::MINUS_ONE });
            }
            let is_stopped = !triangle.one_way || (found.front && !impact.inside);
            if is_stopped && impact.normal.dot(impact.normal) > S::Unit::ZERO {
                limit.min(sink.take(found))
            } else {
                limit
            }
        });
    }

    /// Whether it meets an upright, and if so where.
    pub fn on_upright(&self, centre: &Point, size: UprightSize, impact: &mut Impact<S>) -> bool {
        let (both, way) = ((size + self.size).metres::<S>(), &self.swept.direction);
        let start = self.swept.origin.seen_from::<S>(centre);
        // Well clear of the sphere around them both, whatever the rounding.
        let radius =
            both.disc_radius + both.half_height + both.convex_radius + S::from_raw(METRE / 16);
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

    /// The caster for a sphere.
    pub fn sphere(&self, corners: &Corners<i32>, impact: &mut Impact<S>) -> bool {
        SphereCast::hit(&self.space, S::from_raw(self.size.convex_radius), corners, impact)
    }

    /// The caster for any size.
    pub fn upright(&self, corners: &Corners<i32>, impact: &mut Impact<S>) -> bool {
        let (swept, mut body) = (&self.swept, self.size.metres::<S>());
        let Some((enter, leave)) =
            swept.clip(&corners.bounds().translated(swept.origin), impact.distance)
        else {
            return false;
        };
        (body.convex_radius, impact.distance) = (body.convex_radius - S::from_raw(BRUSH), leave);
        impact.advance(&swept.direction, enter, |distance| {
            body.separation_from_triangle(&Triangle::new(
                &corners.seen_from(swept.direction.offset(distance)),
            ))
        })
    }
}
