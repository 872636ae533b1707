//! Rays, moving spheres and moving uprights, against a mesh or an upright.

use super::{Found, Sink};
use crate::Handle;
use crate::asset::mesh::Mesh;
use crate::math::lanes::Beam;
use crate::math::{Arithmetic, Corners, Dir, METRE, Number, Point, micrometres};
use crate::shape::{Impact, RaySpace, SphereCast, Triangle, Upright, advance};

/// A sweep is this much thinner than its shape, or one that slides on a floor would catch on the seams.
pub const BRUSH: i32 = micrometres(100);

/// A shape on a straight path. A ray is a shape of no size.
#[derive(Clone, Copy, Debug)]
pub struct Cast<S: Arithmetic> {
    /// The path of its centre, and the box around it.
    pub beam: Beam<S>,
    /// Its stored size.
    pub size: Point,
    /// How far it is still wanted to go. It is over once this is negative.
    pub limit: S,
    space: RaySpace<S>,
    caster: Caster<S>,
}

/// Where one kind of cast meets a triangle, within its limit. A game links only the kinds that it uses.
pub type Caster<S> = fn(&Cast<S>, &Corners<i32>) -> Option<Impact<S>>;

impl<S: Arithmetic> Cast<S> {
    /// The cast of an upright with a stored size.
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    pub fn new(
        origin: &Point,
        (way, limit): &(Dir<S>, S),
        size: &Point,
        caster: Caster<S>,
    ) -> Self {
        let beam = Beam::new(*origin, *way, *limit, Upright::<S>::extent(size));
        Self { beam, size: *size, limit: *limit, space: RaySpace::new(*way), caster }
    }

    /// Gives `sink` a hit, and goes no farther than it asks.
    #[inline]
    pub fn offer(&mut self, found: &Found<S>, sink: &mut Sink<'_, S>) {
        self.limit = self.limit.lesser(sink(found));
    }

    /// Gives `sink` the hits on a mesh.
    #[inline]
    pub fn through_mesh(
        &mut self,
        mesh: &Mesh<'_>,
        owner: Handle,
        mask: u16,
        sink: &mut Sink<'_, S>,
    ) {
        let beam = self.beam;
        mesh.along(&beam, self.limit, mask, &mut |facet| {
            if let Some(mut impact) = (self.caster)(self, &facet.corners) {
                let normal = Triangle::<S>::normal_of(&facet.corners);
                let facing = impact.normal.along(normal);
                let front = facing > S::Unit::ZERO;
                // A ray takes the triangle's own normal, and passes by one that has none.
                let is_ray = self.size.x | self.size.z == 0;
                if is_ray {
                    impact.normal = if front { normal } else { -normal };
                }
                if (!facet.one_way || (front && !impact.inside))
                    && (!is_ray || normal.along(normal) > S::Unit::ZERO)
                {
                    let facet = Some((facet.id, facet.surface));
                    self.offer(&Found { front, facet, ..Found::on(owner, impact) }, sink);
                }
            }
            self.limit
        });
    }

    /// Where it meets an upright with a stored size.
    #[inline]
    pub fn on_upright(&self, centre: &Point, size: &Point) -> Option<Impact<S>> {
        let (both, start) = (*size + self.size, self.beam.origin - *centre);
        // Well clear of the sphere around them both, whatever the rounding.
        let radius = S::from_raw(both.x + both.y + both.z + METRE / 16);
        let (start, way) = (start.metres::<S>(), &self.beam.direction);
        (start.largest() <= self.limit + radius).then_some(())?;
        let nearest = -start.along(*way);
        (start.plus(*way, nearest).largest() <= radius).then_some(())?;
        let span = ((nearest - radius).greater(S::ZERO), (nearest + radius).lesser(self.limit));
        (span.0 <= span.1).then(|| Upright::new(both).meets_point(&start, way, span))?
    }

    /// The caster for a ray. The normal that it gives is only the reverse of the ray.
    pub fn ray(&self, corners: &Corners<i32>) -> Option<Impact<S>> {
        let distance = self.space.hit(corners).filter(|&distance| distance <= self.limit)?;
        Some(Impact { distance, normal: -self.beam.direction, inside: false })
    }

    /// The caster for a size that is only a coat.
    pub fn ball(&self, corners: &Corners<i32>) -> Option<Impact<S>> {
        SphereCast::hit(&self.space, S::from_raw(self.size.z), corners, self.limit)
    }

    /// The caster for any size.
    pub fn upright(&self, corners: &Corners<i32>) -> Option<Impact<S>> {
        let (beam, mut body) = (&self.beam, Upright::<S>::new(self.size));
        let span = beam.clip(&corners.bounds().moved(beam.origin), self.limit)?;
        body.round = body.round - S::from_raw(BRUSH);
        advance(beam.direction, span, &mut |distance| {
            body.to_triangle(&Triangle::new(&corners.seen_from(beam.direction.offset(distance))))
        })
    }
}
