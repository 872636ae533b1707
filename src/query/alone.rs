//! Tests of placed bodies that need no world: one against another, and a ray against one.

use super::casting::ray_cast;
use super::hit::{Hit, Ray};
use super::pieces::{cast_at, found_on, name_piece};
use crate::math::{Point, Scalar, Vec3};
use crate::model::ColliderPair;
use crate::scene::checks::{MAX_REACH, checked_number, checked_place};
use crate::scene::{Instance, InstanceDef, within_world};
use crate::{Error, Handle};

/// How far apart two bodies are, at their nearest or deepest pair of pieces.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[repr(C)]
pub struct Gap<S> {
    /// Along the normal. If they overlap it is the depth, made negative.
    pub distance: S,
    /// Points from the second toward the first.
    pub normal: Vec3<S>,
}

impl<S: Scalar> InstanceDef<'_, S> {
    /// The gap between its body and another's, if that is under `reach`, which is up to 128 m. With
    /// a reach of zero it is a test for overlap. Only their bodies, positions and rotations count.
    pub fn gap(&self, other: &InstanceDef<'_, S>, reach: S) -> Result<Option<Gap<S>>, Error> {
        let body = &Instance::defined(self)?.collider::<S>(checked_place(self.position)?, &[]);
        let target = &Instance::defined(other)?.collider(checked_place(other.position)?, &[]);
        let reach = checked_number(reach, 0, MAX_REACH)?;
        if !body.aabb().expanded(Point::splat(reach)).overlaps(&target.aabb()) {
            return Ok(None);
        }
        let nearest = ColliderPair { body, target, mask: u16::MAX }.nearest(reach);
        Ok(nearest.map(|hit| Gap { distance: hit.distance, normal: hit.normal.map(S::from_unit) }))
    }

    /// Where a ray first meets its body. The hit is as a world would give it, but that its handle,
    /// which is not null, names nothing.
    pub fn ray(&self, ray: &Ray<S>) -> Result<Option<Hit<S>>, Error> {
        let (instance, cast) = (Instance::defined(self)?, ray_cast(ray)?);
        let collider = &instance.collider(checked_place(self.position)?, &[]);
        let span = cast.swept.clip(&within_world(&collider.aabb()), cast.limit);
        Ok(span.and_then(|span| cast_at(&cast, span, collider, u16::MAX)).map(|met| {
            let found = found_on(Handle::from_bits(u32::MAX), &met);
            let mut hit = Hit {
                user: self.user,
                ..found.as_hit(&cast.swept.at(met.distance), cast.size, S::ZERO)
            };
            name_piece(&instance, collider, &found, &mut hit);
            hit
        }))
    }
}
