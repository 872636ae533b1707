//! Rays and sweeps against all that a scene holds.

use super::cast::Cast;
use super::hit::{Each, Filter, Found, Hit, Ray, Sink, Targets};
use super::view::Queries;
use crate::math::{Point, Scalar, bits};
use crate::scene::Shape;
use crate::scene::checks::{MAX_REACH, MIN_RADIUS, ranged};
use crate::shape::UprightSize;
use crate::{Error, Handle};

impl<S: Scalar> Queries<'_, '_, S> {
    pub fn ray(&self, ray: &Ray<S>, filter: &Filter) -> Result<Option<Hit<S>>, Error> {
        #[cfg(jostle_simd)]
        if S::IS_FLOAT {
            return self.ray_in_simd(ray, filter);
        }
        Ok(self.closest(&mut ray_cast(ray)?, filter, Found::NONE))
    }

    pub fn ray_any(&self, ray: &Ray<S>, filter: &Filter) -> Result<bool, Error> {
        Ok(self.is_met(&mut ray_cast(ray)?, filter))
    }

    /// Whether a ray meets anything on its way from a place by an offset.
    pub fn is_line_blocked(&self, from: Point, offset: Point, filter: &Filter) -> bool {
        let (direction, length) = offset.metres::<S>().normalize();
        self.is_met(
            &mut Cast::along(from, direction, length, UprightSize::POINT, Cast::ray),
            filter,
        )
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
        self.cast(&mut cast, filter, &mut Each(describe));
        Ok(())
    }

    pub fn sphere_cast(
        &self,
        ray: &Ray<S>,
        radius: S,
        filter: &Filter,
    ) -> Result<Option<Hit<S>>, Error> {
        let size = UprightSize::sphere(ranged(radius, MIN_RADIUS, MAX_REACH)?);
        Ok(self.closest(&mut Cast::new(ray, size, Point::ZERO, Cast::sphere)?, filter, Found::NONE))
    }

    pub fn sweep(
        &self,
        shape: Shape<S>,
        ray: &Ray<S>,
        filter: &Filter,
    ) -> Result<Option<Hit<S>>, Error> {
        let size = shape.size()?;
        let cast = &mut Cast::new(ray, size, Point::upward(size.lift()), Cast::upright)?;
        Ok(self.closest(cast, filter, Found::NONE))
    }

    /// The first hit of a cast, unless `best` is nearer.
    pub(super) fn closest(
        &self,
        cast: &mut Cast<S>,
        filter: &Filter,
        mut best: Found<S>,
    ) -> Option<Hit<S>> {
        self.cast(cast, filter, &mut best);
        let centre = || cast.swept.at(best.impact.distance);
        (best.owner != Handle::NULL).then(|| self.describe(&best, centre(), cast.size, S::ZERO))
    }

    fn is_met(&self, cast: &mut Cast<S>, filter: &Filter) -> bool {
        let mut is_met = false;
        self.cast(cast, filter, &mut is_met);
        is_met
    }

    /// Gives `sink` what a cast meets, and shortens the cast as the sink asks.
    fn cast(&self, cast: &mut Cast<S>, filter: &Filter, sink: &mut Sink<'_, S>) {
        let (scene, mut found) = (self.scene, Found::NONE);
        if filter.targets.contains(Targets::LEVELS) {
            for (handle, mesh) in scene.levels.meshes() {
                found.owner = handle;
                cast.through_mesh(mesh, filter.mask, &mut found, sink);
            }
        }
        found.piece = Hit::<S>::NONE;
        if let Some(instances) = self.instances {
            instances.cast(scene, cast, filter, sink);
        }
        for slot in bits(self.upright_movers(filter)) {
            let mover = scene.mover(slot);
            // A mover that carries a model to be hit is hit only there.
            if mover.settings.layer & filter.mask != 0
                && mover.instance_slot().is_none()
                && cast.on_upright(&mover.state.centre, mover.size, &mut found.impact)
            {
                (found.owner, found.front) = (mover.handle(slot), !found.impact.inside);
                cast.offer(&found, sink);
            }
        }
    }
}

pub fn ray_cast<S: Scalar>(ray: &Ray<S>) -> Result<Cast<S>, Error> {
    Cast::new(ray, UprightSize::POINT, Point::ZERO, Cast::ray)
}
