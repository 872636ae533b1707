//! Rays, sweeps, overlaps and closest points, against all that a world holds.

use super::definition::{
    MAX_REACH, MIN_RADIUS, extent_of, placed, ranged, take_bounded, take_heading,
};
use super::{Contents, Shape, World};
use crate::asset::mesh::Mesh;
use crate::math::{Aabb, METRE, Number, Point, Scalar, Vec3, WORLD_LIMIT, bits};
use crate::query::{Cast, Each, Found, HitBuffer, Sink, Take};
use crate::shape::{Impact, Separation, Triangle, Upright};
use crate::{Error, Filter, Handle, Hit, Ray, Targets};

impl<S: Scalar> World<'_, S> {
    /// The closest hit of a ray.
    pub fn ray(&self, ray: &Ray<S>, filter: &Filter) -> Result<Option<Hit<S>>, Error> {
        #[cfg(jostle_simd)]
        if S::IS_FLOAT {
            return self.ray_in_lanes(ray, filter);
        }
        self.closest(&mut Cast::new(&Point::ZERO, Cast::ray), ray, 0, filter)
    }

    /// Whether a ray hits anything. It stops at the first hit that it finds, so it is the quickest.
    pub fn ray_any(&self, ray: &Ray<S>, filter: &Filter) -> Result<bool, Error> {
        let cast = &mut Cast::new(&Point::ZERO, Cast::ray);
        cast.follow(ray)?;
        Ok(self.contents.is_met(cast, filter))
    }

    /// Fills `hits` with the nearest hits of a ray, in order, and gives how many there are in all.
    /// If that is more than `hits` holds, the farthest were left out.
    pub fn ray_all(
        &self,
        ray: &Ray<S>,
        filter: &Filter,
        hits: &mut [Hit<S>],
    ) -> Result<usize, Error> {
        let mut count = 0;
        self.each_ray_hit(ray, filter, &mut |hit| hits.insert(&mut count, hit))?;
        Ok(count)
    }

    pub(crate) fn each_ray_hit(
        &self,
        ray: &Ray<S>,
        filter: &Filter,
        take: &mut dyn FnMut(&Hit<S>),
    ) -> Result<(), Error> {
        let mut cast = Cast::new(&Point::ZERO, Cast::ray);
        cast.follow(ray)?;
        let (origin, way) = (cast.swept.origin, cast.swept.direction);
        self.contents.cast(
            &mut cast,
            filter,
            &mut Each(|found: &Found<S>| {
                let centre = origin + way.offset(found.impact.distance);
                take(&self.contents.describe(found, &centre, &Point::ZERO, S::ZERO));
            }),
        );
        Ok(())
    }

    /// The first hit of a sphere whose centre follows `ray`.
    ///
    /// A sphere that starts by touching something may leave it or slide along it. One that starts
    /// more than 1 mm inside hits at distance zero, marked as inside.
    pub fn sphere_cast(
        &self,
        ray: &Ray<S>,
        radius: S,
        filter: &Filter,
    ) -> Result<Option<Hit<S>>, Error> {
        let size = Point::new(0, 0, ranged(radius, MIN_RADIUS, MAX_REACH)?);
        self.closest(&mut Cast::new(&size, Cast::ball), ray, 0, filter)
    }

    /// The first hit of a shape whose lowest point follows `ray`. It starts as a sphere cast does.
    pub fn sweep(
        &self,
        shape: Shape<S>,
        ray: &Ray<S>,
        filter: &Filter,
    ) -> Result<Option<Hit<S>>, Error> {
        let size = shape.size()?;
        self.closest(&mut Cast::new(&size, Cast::upright), ray, size.y + size.z, filter)
    }

    /// Fills `hits` with the deepest place of each level, instance and mover that a shape overlaps,
    /// deepest first, and gives how many there are in all. `position` is its lowest point.
    pub fn overlap(
        &self,
        shape: Shape<S>,
        position: Vec3<S>,
        filter: &Filter,
        hits: &mut [Hit<S>],
    ) -> Result<usize, Error> {
        let mut count = 0;
        self.each_overlap(shape, position, filter, &mut |hit| hits.insert(&mut count, hit))?;
        Ok(count)
    }

    pub(crate) fn each_overlap(
        &self,
        shape: Shape<S>,
        position: Vec3<S>,
        filter: &Filter,
        take: &mut dyn FnMut(&Hit<S>),
    ) -> Result<(), Error> {
        let probe = &mut Probe { centre: Point::ZERO, size: Point::ZERO, within: S::ZERO };
        shape.take_size(&mut probe.size)?;
        take_bounded(&position, WORLD_LIMIT, &mut probe.centre)?;
        probe.centre.y += probe.size.y + probe.size.z;
        self.contents
            .each_near(probe, filter, &mut |found| take(&probe.describe(&self.contents, found)));
        Ok(())
    }

    /// The closest point to `position` on anything within `reach` of it, which is up to 128 m.
    /// From inside a solid shape, the distance is negative.
    pub fn closest_point(
        &self,
        position: Vec3<S>,
        reach: S,
        filter: &Filter,
    ) -> Result<Option<Hit<S>>, Error> {
        let probe = Probe {
            centre: placed(position)?,
            size: Point::ZERO,
            within: S::from_raw(ranged(reach, 0, MAX_REACH)?),
        };
        let mut best = Found::NONE;
        self.contents.each_near(&probe, filter, &mut |found| _ = best.take(found));
        Ok((best.owner != Handle::NULL).then(|| probe.describe(&self.contents, &best)))
    }

    /// The first hit of a cast whose centre is `lift` above a ray.
    fn closest(
        &self,
        cast: &mut Cast<S>,
        ray: &Ray<S>,
        lift: i32,
        filter: &Filter,
    ) -> Result<Option<Hit<S>>, Error> {
        cast.follow(ray)?;
        cast.swept.origin.y += lift;
        self.closest_but(cast, filter, Found::NONE)
    }

    /// The first hit of a cast that has been started, unless `best` is nearer.
    pub(super) fn closest_but(
        &self,
        cast: &mut Cast<S>,
        filter: &Filter,
        mut best: Found<S>,
    ) -> Result<Option<Hit<S>>, Error> {
        self.contents.cast(cast, filter, &mut best);
        if best.owner == Handle::NULL {
            return Ok(None);
        }
        let centre = cast.swept.at(best.impact.distance);
        Ok(Some(self.contents.describe(&best, &centre, &cast.size, S::ZERO)))
    }
}

impl<S: Scalar> Cast<S> {
    /// Starts it along a ray from the game. One that goes nowhere is over at once.
    pub(super) fn follow(&mut self, ray: &Ray<S>) -> Result<(), Error> {
        let (length, swept) = (ranged(ray.length, 0, WORLD_LIMIT)?, &mut self.swept);
        take_bounded(&ray.from, WORLD_LIMIT, &mut swept.origin)?;
        take_heading(&ray.direction, &mut swept.direction)?;
        let goes = length > 0 && swept.direction.dot(swept.direction) > S::Unit::ZERO;
        self.start(if goes { ray.length } else { S::from_raw(-METRE) });
        Ok(())
    }
}

/// An upright that is looking for what lies nearer to it than `within`.
pub(super) struct Probe<S> {
    pub centre: Point,
    pub size: Point,
    pub within: S,
}

impl<S: Scalar> Probe<S> {
    pub(super) fn bounds(&self) -> Aabb {
        Aabb::around(self.centre, extent_of(self.size) + Point::splat(self.within.to_raw()))
    }

    /// What a separation from `owner` is to it.
    fn finds(owner: Handle, &Separation { normal, distance }: &Separation<S>) -> Found<S> {
        Found::on(owner, Impact { distance, normal, inside: distance < S::ZERO })
    }

    fn describe(&self, contents: &Contents<'_, S>, found: &Found<S>) -> Hit<S> {
        contents.describe(found, &self.centre, &self.size, found.impact.distance)
    }
}

impl<S: Scalar> Contents<'_, S> {
    /// Gives `sink` what a cast meets, and shortens the cast as the sink asks.
    pub(super) fn cast(&self, cast: &mut Cast<S>, filter: &Filter, sink: &mut Sink<'_, S>) {
        let (mut found, mut levels) = (Found::NONE, self.solid_levels());
        while filter.targets.contains(Targets::LEVELS)
            && let Some((handle, level)) = levels.next()
        {
            found.owner = handle;
            cast.through_mesh(&level.mesh, filter.mask, &mut found, sink);
        }
        found.piece = Hit::<S>::NONE;
        if let Some(props) = self.props {
            props.cast(self, cast, filter, sink);
        }
        for slot in bits(self.plain_movers(filter)) {
            let mover = self.mover(slot);
            // A mover that carries a model to be hit is hit only there.
            if mover.layer & filter.mask != 0
                && mover.instance == 0
                && cast.on_upright(&mover.centre, &mover.size, &mut found.impact)
            {
                (found.owner, found.front) = (mover.handle(slot), !found.impact.inside);
                cast.offer(&found, sink);
            }
        }
    }

    /// Whether a cast meets anything.
    pub(super) fn is_met(&self, cast: &mut Cast<S>, filter: &Filter) -> bool {
        let mut is_met = false;
        self.cast(cast, filter, &mut is_met);
        is_met
    }

    /// The upright movers that a filter doesn't rule out as a set.
    pub(super) fn plain_movers(&self, filter: &Filter) -> u32 {
        let sets = &self.core.sets;
        if filter.targets.contains(Targets::MOVERS) {
            sets.movers & !sets.props & !filter.ignore
        } else {
            0
        }
    }

    /// Gives `take` the nearest place of each thing that a probe finds.
    fn each_near(&self, probe: &Probe<S>, filter: &Filter, take: &mut dyn FnMut(&Found<S>)) {
        let (bounds, body) = (probe.bounds(), Upright::<S>::new(probe.size));
        let mut offer = |found: &Found<S>| {
            if found.impact.distance < probe.within {
                take(found);
            }
        };
        for (handle, level) in self.solid_levels() {
            let mut best = Found::NONE;
            if filter.targets.contains(Targets::LEVELS) {
                level.mesh.near(&bounds, probe.centre, filter.mask, &mut |facet| {
                    let triangle = Triangle::new(&facet.corners);
                    let mut found = Probe::finds(handle, &body.separation_from_triangle(&triangle));
                    found.front = found.impact.normal.dot(triangle.normal) > S::Unit::ZERO;
                    (found.piece, found.surface) = (facet.id, facet.surface);
                    best.take(&found);
                });
            }
            offer(&best);
        }
        if let Some(props) = self.props {
            props.each_near(self, probe, filter, &mut offer);
        }
        for slot in bits(self.plain_movers(filter)) {
            let mover = self.mover(slot);
            if mover.layer & filter.mask != 0 && bounds.overlaps(&mover.bounds()) {
                let both = Upright::<S>::both(&mover.size, &probe.size);
                let apart = both.separation_from_point(probe.centre.seen_from(&mover.centre));
                offer(&Probe::finds(mover.handle(slot), &apart));
            }
        }
    }

    /// Looks up the names of what was found `gap` away from an upright with a stored size.
    fn describe(&self, found: &Found<S>, centre: &Point, size: &Point, gap: S) -> Hit<S> {
        let mut hit = found.as_hit(centre, size, gap);
        hit.user = self.user(found.owner);
        if let Some((_, level)) = self.level(found.owner) {
            name_facet(&level.mesh, found, &mut hit);
        } else {
            if let Ok(slot) = self.mover_slot(found.owner) {
                hit.layers = self.mover(slot).layer;
            }
            if let Some(props) = self.props {
                props.describe(self, found, &mut hit);
            }
        }
        hit
    }
}

/// Fills in what a mesh says of the facet that was found.
pub(super) fn name_facet<S: Scalar>(mesh: &Mesh<'_>, found: &Found<S>, hit: &mut Hit<S>) {
    let surface = mesh.surface(found.surface);
    (hit.material, hit.layers) = (surface.material.get(), surface.layers.get());
    hit.triangle = mesh.source(found.piece);
    hit.object = mesh.object(hit.triangle);
}
