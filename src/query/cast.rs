//! Rays, moving spheres and moving uprights, against a mesh or an upright.

use core::hint::select_unpredictable;

use super::hit::{Found, Ray, Sink, Take};
use crate::asset::mesh::{Mesh, MeshTriangle};
use crate::math::simd::SweptBox;
use crate::math::{
    Aabb, Arithmetic, Corners, Dir, Fraction, METRE, Number, Point, Scalar, Vec3, WORLD_LIMIT,
    micrometres,
};
use crate::scene::checks::{checked_direction, checked_number, checked_place};
use crate::shape::{Impact, RaySpace, SphereCast, Triangle, UprightSize};
use crate::spatial::CastOrder;
use crate::{Error, Handle};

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
}

/// Whether one kind of cast meets a triangle no later than an impact, which it then takes the place
/// of. The impact's distance may decide whether there is a hit, and never where. A game links only the kinds that it uses.
pub trait Caster<S: Arithmetic>:
    Fn(&Cast<S>, &Corners<i32>, &mut Impact<S>) -> bool + Copy
{
}

impl<S: Arithmetic, F: Fn(&Cast<S>, &Corners<i32>, &mut Impact<S>) -> bool + Copy> Caster<S> for F {}

impl<S: Scalar> Cast<S> {
    /// The cast of an upright whose centre is `lift` from a ray of the game's. One that goes nowhere is
    /// over at once.
    #[inline]
    pub fn new(ray: &Ray<S>, size: UprightSize, lift: Point) -> Result<Self, Error> {
        let length = checked_number(ray.length, 0, WORLD_LIMIT)?;
        let (origin, direction) =
            (checked_place(ray.from)? + lift, checked_direction(ray.direction)?);
        let goes = length > 0 && direction.dot(direction) > S::Unit::ZERO;
        let limit = if goes { ray.length } else { S::from_raw(-METRE) };
        Ok(Self { limit, ..Self::along(origin, direction, ray.length, size) })
    }

    /// The cast of an upright from where its centre is.
    #[inline]
    pub fn along(origin: Point, direction: Dir<S>, limit: S, size: UprightSize) -> Self {
        let swept = SweptBox::new(origin, direction, size.extent(), limit);
        Self { swept, size, limit, space: RaySpace::new(direction) }
    }

    /// Gives `sink` a hit, and goes no farther than it asks.
    pub fn offer(&mut self, found: &Found<S>, sink: &mut Sink<'_, S>) {
        self.limit = self.limit.min(sink.take(found));
    }

    /// Gives `sink` the hits on a level's mesh, and goes no farther than it asks.
    #[inline]
    pub fn through_mesh(
        &mut self,
        (owner, mesh): (Handle, &Mesh<'_>),
        mask: u16,
        order: CastOrder,
        caster: impl Caster<S>,
        sink: &mut Sink<'_, S>,
    ) {
        self.limit = mesh.cast(
            &self.swept,
            self.limit,
            mask,
            order,
            // Inlined, the axes of a ray stay in registers from one triangle to the next.
            #[inline(always)]
            |triangle, limit| {
                let mut impact = Impact::within(limit);
                if caster(self, &triangle.corners, &mut impact)
                    && let Some(found) = self.found_on(owner, triangle, impact)
                    && found.impact.distance <= limit
                {
                    return limit.min(sink.take(&found));
                }
                limit
            },
        );
    }

    /// An impact on a triangle as a hit, unless the triangle lets it pass.
    fn found_on(
        &self,
        owner: Handle,
        triangle: &MeshTriangle,
        mut impact: Impact<S>,
    ) -> Option<Found<S>> {
        let (swept, corners) = (&self.swept, &triangle.corners);
        // Rounding can put a grazing hit outside the triangle's AABB. It is put off until the cast has
        // entered that, or whether it is found would depend on how tightly the search culls.
        if !corners.overlap(&Aabb::around(swept.direction.offset(impact.distance), swept.extent)) {
            core::hint::cold_path();
            impact.distance = impact.distance.max(self.clip(corners)?.0);
        }
        let normal = S::exact_direction(Triangle::<S>::cross_of(corners));
        let front = normal.is_some_and(|normal| impact.normal.dot(normal) > S::Unit::ZERO);
        // A ray takes the triangle's own normal, and passes by one that has none.
        if self.size == UprightSize::POINT {
            let side = select_unpredictable(front, S::Unit::ONE, S::Unit::MINUS_ONE);
            impact.normal = normal?.times(side);
        } else if impact.normal == Vec3::ZERO {
            return None;
        }
        let found = Found { impact, owner, piece: triangle.id, surface: triangle.surface, front };
        (!triangle.one_way || (front && !impact.inside)).then_some(found)
    }

    /// The distances between which it meets the AABB of a triangle.
    #[inline]
    fn clip(&self, corners: &Corners<i32>) -> Option<(S, S)> {
        self.swept.clip(&corners.bounds().translated(self.swept.origin), self.limit)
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
    #[inline]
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
        let limit = impact.distance;
        let Some((enter, leave)) = self.clip(corners).filter(|&(enter, _)| enter <= limit) else {
            return false;
        };
        (body.convex_radius, impact.distance) = (body.convex_radius - S::from_raw(BRUSH), leave);
        impact.advance(&swept.direction, enter, |distance| {
            body.separation_from_triangle(&Triangle::new(
                &corners.seen_from(swept.direction.offset(distance)),
            ))
        }) && impact.distance <= limit
    }
}

/// Becomes the first hit of a cast. Of a level's triangles that tie, the one with the lowest id wins,
/// whichever is found first.
pub struct FirstHit<S: Arithmetic>(pub Found<S>);

impl<S: Arithmetic> Take<S> for FirstHit<S> {
    #[inline]
    fn take(&mut self, found: &Found<S>) -> S {
        let place = |found: &Found<S>| (found.owner, found.impact.distance, found.impact.inside);
        if place(found) == place(&self.0) && found.piece < self.0.piece {
            self.0 = *found;
        }
        self.0.take(found)
    }
}
