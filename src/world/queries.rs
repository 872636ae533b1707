//! Rays, sweeps, overlaps and closest points, against all that a world holds.

use super::definition::{MAX_REACH, MIN_RADIUS, extent_of, placed, ranged};
use super::mover::Mover;
use super::{Contents, Shape, World};
use crate::asset::mesh::Mesh;
use crate::math::lanes::Beam;
use crate::math::{Bounds, METRE, Number, Point, Scalar, Vec3, WORLD_LIMIT, bits};
use crate::query::{BallCast, Cast, Caster, Found, HitBuffer, RayCast, Sink, Sweep};
use crate::shape::{Impact, Separation, Triangle, Upright};
use crate::status::require;
use crate::{Error, Filter, Handle, Hit, Ray, Targets};

impl<S: Scalar> World<'_, S> {
    /// The closest hit of a ray.
    pub fn ray(&self, ray: &Ray<S>, filter: &Filter) -> Result<Option<Hit<S>>, Error> {
        Ok(prepare(ray, Point::ZERO, 0)?
            .and_then(|cast| self.closest(cast, &RayCast::new(&cast), filter)))
    }

    /// Whether a ray hits anything. It stops at the first hit that it finds, so it is the quickest.
    pub fn ray_any(&self, ray: &Ray<S>, filter: &Filter) -> Result<bool, Error> {
        let Some(mut cast) = prepare(ray, Point::ZERO, 0)? else { return Ok(false) };
        let caster = RayCast::new(&cast);
        self.contents.cast(&mut cast, &caster, filter, &mut |_| -S::from_raw(METRE));
        Ok(cast.limit < S::ZERO)
    }

    /// Fills `hits` with the nearest hits of a ray, in order, and gives how many there are in all.
    /// If that is more than `hits` holds, the farthest were left out.
    pub fn ray_all(
        &self,
        ray: &Ray<S>,
        filter: &Filter,
        hits: &mut [Hit<S>],
    ) -> Result<usize, Error> {
        self.ray_all_into(ray, filter, &mut &mut *hits)
    }

    pub(crate) fn ray_all_into(
        &self,
        ray: &Ray<S>,
        filter: &Filter,
        hits: &mut dyn HitBuffer<S>,
    ) -> Result<usize, Error> {
        let mut count = 0;
        if let Some(whole) = prepare(ray, Point::ZERO, 0)? {
            self.contents.cast(&mut { whole }, &RayCast::new(&whole), filter, &mut |found| {
                hits.insert(
                    &mut count,
                    &self.contents.describe(found, whole.beam.at(found.impact.distance)),
                );
                whole.limit
            });
        }
        Ok(count)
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
        Ok(prepare(ray, size, 0)?
            .and_then(|cast| self.closest(cast, &BallCast::new(&cast), filter)))
    }

    /// The first hit of a shape whose lowest point follows `ray`. It starts as a sphere cast does.
    pub fn sweep(
        &self,
        shape: Shape<S>,
        ray: &Ray<S>,
        filter: &Filter,
    ) -> Result<Option<Hit<S>>, Error> {
        let size = shape.size()?;
        Ok(prepare(ray, size, extent_of(size).y)?
            .and_then(|cast| self.closest(cast, &Sweep::new(&cast), filter)))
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
        self.overlap_into(shape, position, filter, &mut &mut *hits)
    }

    pub(crate) fn overlap_into(
        &self,
        shape: Shape<S>,
        position: Vec3<S>,
        filter: &Filter,
        hits: &mut dyn HitBuffer<S>,
    ) -> Result<usize, Error> {
        let (size, mut count) = (shape.size()?, 0);
        let probe = Probe {
            centre: placed(position)? + Point::upward(extent_of(size).y),
            size,
            within: S::ZERO,
        };
        self.contents.each_near(&probe, filter, &mut |found| {
            hits.insert(&mut count, &self.contents.describe(found, probe.touches(found)))
        });
        Ok(count)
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
        let mut best = None;
        self.contents.each_near(&probe, filter, &mut |found| keep_nearer(&mut best, found));
        Ok(best.map(|found| self.contents.describe(&found, probe.touches(&found))))
    }

    #[inline]
    fn closest(
        &self,
        mut cast: Cast<S>,
        caster: &impl Caster<S>,
        filter: &Filter,
    ) -> Option<Hit<S>> {
        let mut best = None;
        self.contents.cast(&mut cast, caster, filter, &mut |found| {
            keep_nearer(&mut best, found);
            found.impact.distance
        });
        let found = best.as_ref()?;
        let mut offset = cast.beam.direction.by(found.impact.distance);
        if cast.size != Point::ZERO {
            let touch = Separation { normal: found.impact.normal, distance: S::ZERO };
            offset = offset + Upright::<S>::new(cast.size).contact(&touch, S::ZERO);
        }
        Some(self.contents.describe(found, cast.beam.origin + offset.to_point()))
    }
}

/// The cast of a shape whose centre is `lift` above a ray, unless the ray goes nowhere.
#[inline]
pub(super) fn prepare<S: Scalar>(
    ray: &Ray<S>,
    size: Point,
    lift: i32,
) -> Result<Option<Cast<S>>, Error> {
    let (origin, length) =
        (placed(ray.from)? + Point::upward(lift), ranged(ray.length, 0, WORLD_LIMIT)?);
    require(
        ray.direction.to_array().iter().all(|part| part.is_within(WORLD_LIMIT)),
        Error::OutOfRange,
    )?;
    let Some((direction, _)) = ray.direction.map(S::flushed).split().filter(|_| length > 0) else {
        return Ok(None);
    };
    Ok(Some(Cast {
        beam: Beam::new(origin, direction, ray.length, extent_of(size)),
        size,
        limit: ray.length,
    }))
}

#[inline]
pub(super) fn keep_nearer<S: Scalar>(best: &mut Option<Found<S>>, found: &Found<S>) {
    if best.is_none_or(|best| found.impact.distance < best.impact.distance) {
        *best = Some(*found);
    }
}

/// An upright that is looking for what lies nearer to it than `within`.
pub(super) struct Probe<S> {
    pub centre: Point,
    pub size: Point,
    pub within: S,
}

impl<S: Scalar> Probe<S> {
    pub(super) fn bounds(&self) -> Bounds {
        Bounds::around(self.centre, extent_of(self.size) + Point::splat(self.within.to_raw()))
    }

    /// What a separation from `owner` is to it, if that is near enough.
    pub(super) fn finds(
        &self,
        owner: Handle,
        Separation { normal, distance }: Separation<S>,
    ) -> Option<Found<S>> {
        (distance < self.within)
            .then(|| Found::on(owner, Impact { distance, normal, inside: distance < S::ZERO }))
    }

    /// The nearest triangle of a mesh. `place` turns its corners into offsets from the centre.
    pub(super) fn in_mesh(
        &self,
        mesh: &Mesh<'_>,
        (owner, mask): (Handle, u16),
        (bounds, origin): (&Bounds, Point),
        place: &dyn Fn(Point) -> Point,
    ) -> Option<Found<S>> {
        let (body, mut best) = (Upright::<S>::new(self.size), None);
        mesh.near(bounds, origin, mask, &mut |facet| {
            let triangle = Triangle::new(&facet.corners.points().map(place).into());
            if let Some(found) = self.finds(owner, body.to_triangle(&triangle)) {
                let front = found.impact.normal.along(triangle.normal) > S::Unit::ZERO;
                keep_nearer(
                    &mut best,
                    &Found { front, facet: Some((facet.id, facet.surface)), ..found },
                );
            }
        });
        best
    }

    /// The place on what it found.
    fn touches(&self, found: &Found<S>) -> Point {
        let separation =
            Separation { normal: found.impact.normal, distance: found.impact.distance };
        self.centre + Upright::<S>::new(self.size).contact(&separation, S::ZERO).to_point()
    }
}

impl Mover {
    /// Finds what stops it.
    pub(super) fn obstacles(&self) -> Filter {
        Filter {
            targets: Targets::LEVELS | Targets::INSTANCES | Targets::PLATFORMS,
            mask: self.mask,
            ignore: self.ignore,
        }
    }
}

impl<S: Scalar> Contents<'_, S> {
    /// Gives `sink` what a cast meets, and shortens the cast as the sink asks.
    #[inline(never)]
    pub(super) fn cast(
        &self,
        cast: &mut Cast<S>,
        caster: &impl Caster<S>,
        filter: &Filter,
        sink: &mut Sink<'_, S>,
    ) {
        for (handle, level) in
            self.solid_levels().filter(|_| filter.targets.contains(Targets::LEVELS))
        {
            cast.through_mesh(caster, &level.mesh, (handle, filter.mask), sink);
        }
        if let Some(props) = self.props {
            props.cast(self, cast, filter, sink);
        }
        let movers = self.plain_movers(filter);
        if movers != 0 {
            self.cast_at_movers(cast, movers, filter.mask, sink);
        }
    }

    #[inline(never)]
    fn cast_at_movers(&self, cast: &mut Cast<S>, movers: u32, mask: u16, sink: &mut Sink<'_, S>) {
        let reach = cast.beam.bounds(S::ZERO, cast.limit);
        for slot in bits(movers) {
            let (mover, bounds) = (self.mover(slot), self.mover(slot).bounds());
            // A mover that carries a model to be hit is hit only there.
            if reach.meets(&bounds)
                && mover.layer & mask != 0
                && mover.instance == 0
                && let Some(impact) = cast.on_upright(mover.centre, mover.size, &bounds)
            {
                cast.limit = cast.limit.lesser(sink(&Found::on(mover.handle(slot), impact)));
            }
        }
    }

    /// The upright movers that a filter doesn't rule out as a set.
    #[inline]
    fn plain_movers(&self, filter: &Filter) -> u32 {
        let sets = &self.core.sets;
        if filter.targets.contains(Targets::MOVERS) {
            sets.movers & !sets.props & !filter.ignore
        } else {
            0
        }
    }

    /// Gives `take` the nearest place of each thing that a probe finds.
    fn each_near(&self, probe: &Probe<S>, filter: &Filter, take: &mut dyn FnMut(&Found<S>)) {
        let bounds = probe.bounds();
        for (handle, level) in
            self.solid_levels().filter(|_| filter.targets.contains(Targets::LEVELS))
        {
            probe
                .in_mesh(&level.mesh, (handle, filter.mask), (&bounds, probe.centre), &|corner| {
                    corner
                })
                .iter()
                .for_each(&mut *take);
        }
        if let Some(props) = self.props {
            props.each_near(self, probe, filter, take);
        }
        for slot in bits(self.plain_movers(filter)) {
            let mover = self.mover(slot);
            if mover.layer & filter.mask != 0 && bounds.meets(&mover.bounds()) {
                let apart = Upright::<S>::new(mover.size + probe.size)
                    .to_point((probe.centre - mover.centre).metres());
                probe.finds(mover.handle(slot), apart).iter().for_each(&mut *take);
            }
        }
    }

    /// Looks up the names of what was found at `point`.
    #[inline(never)]
    pub(super) fn describe(&self, found: &Found<S>, point: Point) -> Hit<S> {
        let Found { impact: Impact { distance, normal, inside }, owner: handle, front, .. } =
            *found;
        let mut hit = Hit {
            distance,
            point: point.metres(),
            normal: normal.map(S::from_unit),
            handle,
            front,
            inside,
            ..Hit::default()
        };
        if let Some((slot, level)) = self.level(handle) {
            hit.user = self.core.levels[slot % super::MAX_LEVELS].user;
            name_facet(&level.mesh, found, &mut hit);
            return hit;
        }
        hit.user = self.user(handle);
        hit.layers = self.mover_slot(handle).map_or(0, |slot| self.mover(slot).layer);
        if let Some(props) = self.props {
            props.describe(self, found, &mut hit);
        }
        hit
    }
}

/// Fills in what a mesh says of the facet that was found.
#[inline]
pub(super) fn name_facet<S: Scalar>(mesh: &Mesh<'_>, found: &Found<S>, hit: &mut Hit<S>) {
    if let Some((id, surface)) = found.facet {
        let surface = mesh.surface(surface);
        (hit.material, hit.layers, hit.triangle) =
            (surface.material.get(), surface.layers.get(), mesh.source(id));
        hit.object = mesh.object(hit.triangle);
    }
}
