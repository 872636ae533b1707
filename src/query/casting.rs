//! Rays and sweeps against all that a scene holds.

use super::cast::{Cast, Caster, FirstHit};
use super::hit::{Each, Filter, Found, Hit, Ray, Sink};
use super::view::{Queries, name_triangle};
use crate::math::{Point, Scalar, bits};
use crate::scene::checks::{MAX_REACH, MIN_RADIUS, checked_number};
use crate::scene::{Shape, Targets};
use crate::shape::{Impact, UprightSize};
use crate::spatial::CastOrder;
use crate::{Error, Handle};

impl<S: Scalar> Queries<'_, '_, S> {
    pub fn ray(&self, ray: &Ray<S>, filter: &Filter) -> Result<Option<Hit<S>>, Error> {
        Ok(self.closest(&mut ray_cast(ray)?, filter, Cast::ray))
    }

    pub fn ray_any(&self, ray: &Ray<S>, filter: &Filter) -> Result<bool, Error> {
        Ok(self.is_met(&mut ray_cast(ray)?, filter))
    }

    /// Whether a ray meets anything on its way from a place by an offset.
    pub fn is_line_blocked(&self, from: Point, offset: Point, filter: &Filter) -> bool {
        let (direction, length) = offset.metres::<S>().normalize();
        self.is_met(&mut Cast::along(from, direction, length, UprightSize::POINT), filter)
    }

    /// Gives `take` every hit of a ray, in no order.
    pub fn each_ray_hit(
        &self,
        ray: &Ray<S>,
        filter: &Filter,
        take: &mut dyn FnMut(&Hit<S>),
    ) -> Result<(), Error> {
        let mut cast = ray_cast(ray)?;
        let swept = cast.swept;
        let describe = |found: &Found<S>| {
            take(&self.describe(
                found,
                swept.at(found.impact.distance),
                UprightSize::POINT,
                S::ZERO,
            ));
        };
        self.cast(&mut cast, filter, CastOrder::Stored, Cast::ray, &mut Each(describe));
        Ok(())
    }

    pub fn sphere_cast(
        &self,
        ray: &Ray<S>,
        radius: S,
        filter: &Filter,
    ) -> Result<Option<Hit<S>>, Error> {
        let size = UprightSize::sphere(checked_number(radius, MIN_RADIUS, MAX_REACH)?);
        Ok(self.closest(&mut Cast::new(ray, size, Point::ZERO)?, filter, Cast::sphere))
    }

    pub fn sweep(
        &self,
        shape: Shape<S>,
        ray: &Ray<S>,
        filter: &Filter,
    ) -> Result<Option<Hit<S>>, Error> {
        let size = shape.size()?;
        let cast = &mut Cast::new(ray, size, Point::upward(size.lift()))?;
        Ok(self.closest(cast, filter, Cast::upright))
    }

    /// The first hit of a cast.
    fn closest(
        &self,
        cast: &mut Cast<S>,
        filter: &Filter,
        caster: impl Caster<S>,
    ) -> Option<Hit<S>> {
        let mut first = FirstHit(Found::NONE);
        self.cast(cast, filter, CastOrder::NearestFirst, caster, &mut first);
        let FirstHit(found) = &first;
        if found.owner == Handle::NULL {
            return None;
        }
        let centre = cast.swept.at(found.impact.distance);
        // The commonest hit of all needs no point of contact worked out.
        if cast.size == UprightSize::POINT
            && let Some((slot, level)) = self.scene.levels.get(found.owner)
        {
            let mut hit =
                Hit { user: self.scene.levels.slot(slot).user, ..found.as_hit_at(centre.metres()) };
            name_triangle(&level.mesh, found, &mut hit);
            return Some(hit);
        }
        Some(self.describe(found, centre, cast.size, S::ZERO))
    }

    fn is_met(&self, cast: &mut Cast<S>, filter: &Filter) -> bool {
        let mut is_met = false;
        self.cast(cast, filter, CastOrder::NearestFirst, Cast::ray, &mut is_met);
        is_met
    }

    /// Gives `sink` what a cast meets, and shortens the cast as the sink asks.
    #[inline]
    fn cast(
        &self,
        cast: &mut Cast<S>,
        filter: &Filter,
        order: CastOrder,
        caster: impl Caster<S>,
        sink: &mut Sink<'_, S>,
    ) {
        let scene = self.scene;
        if filter.targets.contains(Targets::LEVELS) {
            for level in scene.levels.meshes() {
                cast.through_mesh(level, filter.mask, order, caster, sink);
            }
        }
        if let Some(instances) = self.instances {
            instances.cast(scene, cast, filter, sink);
        }
        for slot in bits(filter.upright_movers(&scene.sets)) {
            let (mover, mut impact) = (scene.mover(slot), Impact::within(S::ZERO));
            // A mover that carries a model to be hit is hit only there.
            if mover.settings.layer & filter.mask != 0
                && mover.instance_slot().is_none()
                && !mover.is_tilted()
                && cast.on_upright(&mover.state.centre, mover.size, &mut impact)
            {
                cast.offer(&Found::on(mover.handle(slot), impact), sink);
            }
        }
    }
}

#[inline]
pub fn ray_cast<S: Scalar>(ray: &Ray<S>) -> Result<Cast<S>, Error> {
    Cast::new(ray, UprightSize::POINT, Point::ZERO)
}
