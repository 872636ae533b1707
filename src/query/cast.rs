//! Rays, moving spheres and moving uprights, against a mesh or an upright.

use super::{Found, Sink};
use crate::Handle;
use crate::asset::mesh::{Facet, Mesh};
use crate::math::lanes::Beam;
use crate::math::{Arithmetic, Bounds, Corners, Dir, Number, Point, Trio, Vec3, micrometres};
use crate::shape::{Impact, RaySpace, Separation, SphereCast, Triangle, Upright, advance};

/// A shape on a straight path. A ray is a shape of no size.
#[derive(Clone, Copy, Debug)]
pub struct Cast<S: Arithmetic> {
    /// The path of its centre, and the box around it.
    pub beam: Beam<S>,
    /// Its stored size.
    pub size: Point,
    /// How far it is still wanted to go.
    pub limit: S,
}

/// How one kind of cast meets a triangle. Each kind is a type, so a game links only those it uses.
pub trait Caster<S: Arithmetic> {
    /// Where it meets a triangle within `limit`, and whether that is on the front.
    fn triangle(&self, corners: &Corners<i32>, limit: S) -> Option<(Impact<S>, bool)>;
}

impl<S: Arithmetic> Cast<S> {
    /// Gives `sink` the hits on a mesh.
    #[inline]
    pub fn through_mesh(
        &mut self,
        caster: &(impl Caster<S> + ?Sized),
        mesh: &Mesh<'_>,
        (owner, mask): (Handle, u16),
        sink: &mut Sink<'_, S>,
    ) {
        let (beam, limit) = (&self.beam, &mut self.limit);
        mesh.along(beam, *limit, mask, &mut |facet| {
            *limit = limit.lesser(sink(&Self::on_facet(caster, facet, owner, *limit)?));
            Some(*limit)
        });
    }

    /// The hit on one facet, whose corners are offsets from the cast's origin.
    #[inline]
    pub fn on_facet(
        caster: &(impl Caster<S> + ?Sized),
        facet: &Facet,
        owner: Handle,
        limit: S,
    ) -> Option<Found<S>> {
        let (impact, front) = caster.triangle(&facet.corners, limit)?;
        let found =
            Found { front, facet: Some((facet.id, facet.surface)), ..Found::on(owner, impact) };
        (!facet.one_way || (front && !impact.inside)).then_some(found)
    }

    /// Where it meets an upright of stored `size` that lies within `bounds` about their centre.
    #[inline(never)]
    pub fn on_upright(&self, centre: Point, size: Point, bounds: &Bounds) -> Option<Impact<S>> {
        let (enter, leave) = self.beam.clip(bounds, self.limit)?;
        let (both, direction) = (Upright::<S>::new(size + self.size), self.beam.direction);
        let start = (self.beam.origin - centre).metres::<S>();
        advance(direction, (enter, leave), &|distance| {
            both.to_point(start + direction.by(distance))
        })
    }
}

/// A ray.
pub struct RayCast<S: Arithmetic>(RaySpace<S>, Dir<S>);

impl<S: Arithmetic> RayCast<S> {
    /// For a cast of no size.
    #[inline]
    pub fn new(cast: &Cast<S>) -> Self {
        Self(RaySpace::new(cast.beam.direction), cast.beam.direction)
    }
}

impl<S: Arithmetic> Caster<S> for RayCast<S> {
    #[inline]
    fn triangle(&self, corners: &Corners<i32>, limit: S) -> Option<(Impact<S>, bool)> {
        let distance = self.0.hit(corners).filter(|&distance| distance <= limit)?;
        let normal = Triangle::<S>::normal_of(corners);
        let front = self.1.along(normal) < S::Unit::ZERO;
        (normal != Vec3::ZERO).then_some((
            Impact { distance, normal: if front { normal } else { -normal }, inside: false },
            front,
        ))
    }
}

/// A moving sphere.
pub struct BallCast<S: Arithmetic>(SphereCast<S>);

impl<S: Arithmetic> BallCast<S> {
    /// For a cast that is only a coat.
    #[inline]
    pub fn new(cast: &Cast<S>) -> Self {
        Self(SphereCast::new(cast.beam.direction, S::from_raw(cast.size.z)))
    }
}

impl<S: Arithmetic> Caster<S> for BallCast<S> {
    #[inline]
    fn triangle(&self, corners: &Corners<i32>, limit: S) -> Option<(Impact<S>, bool)> {
        self.0.hit(corners, limit)
    }
}

/// A moving capsule or cylinder.
pub struct Sweep<S: Arithmetic>(Cast<S>);

impl<S: Arithmetic> Sweep<S> {
    /// A sweep is this much thinner than its shape, or one that slides on a floor would catch on
    /// the seams.
    pub const BRUSH: i32 = micrometres(100);

    /// For any cast.
    pub fn new(cast: &Cast<S>) -> Self {
        Self(*cast)
    }

    /// Sweeps past something within `bounds`, which are offsets from the cast's origin.
    /// `separation` is given the offset that the cast has reached.
    pub fn past(
        &self,
        bounds: &Bounds,
        limit: S,
        separation: &dyn Fn(Point) -> Separation<S>,
    ) -> Option<Impact<S>> {
        let beam = Beam { origin: Point::ZERO, ..self.0.beam };
        advance(beam.direction, beam.clip(bounds, limit)?, &|distance| {
            let apart = separation(beam.at(distance));
            Separation { distance: apart.distance + S::from_raw(Self::BRUSH), ..apart }
        })
    }
}

impl<S: Arithmetic> Caster<S> for Sweep<S> {
    fn triangle(&self, corners: &Corners<i32>, limit: S) -> Option<(Impact<S>, bool)> {
        let (body, normal, [a, b, c]) =
            (Upright::<S>::new(self.0.size), Triangle::<S>::normal_of(corners), corners.points());
        let impact =
            self.past(&Bounds::between(a, b).union(Bounds::between(c, c)), limit, &|at| {
                let corners = corners.zip(at, |axis, part| axis - Trio::splat(part)).metres();
                body.to_triangle(&Triangle { corners, normal })
            })?;
        Some((impact, impact.normal.along(normal) > S::Unit::ZERO))
    }
}
