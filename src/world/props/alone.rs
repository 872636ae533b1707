//! Tests of placed bodies that need no world: one against another, and a ray against one.

use super::InstanceDef;
use super::instance::{Instance, held_in_world};
use super::solid::Solid;
use super::trial::{Kind, Trial};
use crate::math::{Point, Scalar, Vec3};
use crate::query::Cast;
use crate::world::definition::{MAX_REACH, ranged};
use crate::{Error, Handle, Hit, Ray};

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
        let mut gap = Gap { distance: reach, normal: Vec3::ZERO };
        self.instance()?.narrow(&other.instance()?, &mut gap)?;
        Ok(Some(gap).filter(|gap| gap.normal != Vec3::ZERO))
    }

    /// Where a ray first meets its body. The hit is as a world would give it, but that its handle,
    /// which is not null, names nothing.
    pub fn ray(&self, ray: &Ray<S>) -> Result<Option<Hit<S>>, Error> {
        self.instance()?.ray(ray)
    }
}

impl Instance<'_> {
    /// Replaces a gap by that from another instance, if that is less.
    pub(crate) fn narrow<S: Scalar>(
        &self,
        other: &Instance<'_>,
        gap: &mut Gap<S>,
    ) -> Result<(), Error> {
        let reach = ranged(gap.distance, 0, MAX_REACH)?;
        let (own, other) = (&self.alone::<S>(), &other.alone());
        let mut trial = Trial::new(Kind::Nearest, u16::MAX, reach);
        if own.bounds().expanded(Point::splat(reach)).overlaps(&other.bounds())
            && trial.run(own, other)
        {
            *gap = Gap {
                distance: trial.strike.distance,
                normal: trial.strike.normal.map(S::from_unit),
            };
        }
        Ok(())
    }

    pub(crate) fn ray<S: Scalar>(&self, ray: &Ray<S>) -> Result<Option<Hit<S>>, Error> {
        let cast = &mut Cast::new(&Point::ZERO, Cast::ray);
        cast.follow(ray)?;
        let solid = &self.alone();
        let mut trial = Trial::new(Kind::Sweep, u16::MAX, 0);
        let span = cast.swept.clip(&held_in_world(&solid.bounds()), cast.limit);
        if !span.is_some_and(|span| trial.cast(cast, span, solid)) {
            return Ok(None);
        }
        let found = trial.found(Handle::from_bits(u32::MAX));
        let mut hit = found.as_hit(&cast.swept.at(found.impact.distance), &cast.size, S::ZERO);
        hit.user = self.state.user;
        self.describe(solid, &found, &mut hit);
        Ok(Some(hit))
    }

    fn alone<S: Scalar>(&self) -> Solid<'_, S> {
        Solid::new(self, &self.state.position, None)
    }
}
