//! Rays, sweeps, overlaps and closest points against instances, props, platforms and hit models.

use super::grid::Nearby;
use super::instance::{Instance, Role, State};
use super::solid::{Solid, surface_mask};
use super::trial::{Kind, Trial};
use crate::math::{Point, Scalar, Vec3};
use crate::model::{Form, Piece};
use crate::query::{BRUSH, Cast, Found, Sink};
use crate::shape::Impact;
use crate::world::queries::Probe;
use crate::world::{Contents, World};
use crate::{Filter, Handle, Hit, Targets};

impl<S: Scalar> World<'_, S> {
    /// The corners of the triangle of a model that a hit names, as it is placed and posed now.
    pub fn hit_triangle(&self, hit: &Hit<S>) -> Option<[Vec3<S>; 3]> {
        let solid = self.contents.solid(self.contents.instance_of(hit.handle)?);
        let Solid::Model(placed) = &solid else { return None };
        for listed in placed.model.shapes.small().get(hit.small_sphere as usize)?.listed() {
            let piece = Piece::Triangle { large: 0, small: 0, listed: listed as u32 };
            if placed.source(piece)? == hit.triangle {
                let [a, b, c] = solid.lump(piece, &Point::ZERO).shape.corners()?;
                return Some([a.metres(), b.metres(), c.metres()]);
            }
        }
        None
    }
}

impl<S: Scalar> Contents<'_, S> {
    #[inline]
    pub(super) fn cast_at_instances(
        &self,
        cast: &mut Cast<S>,
        filter: &Filter,
        sink: &mut Sink<'_, S>,
    ) {
        let reach = cast.beam.bounds(S::ZERO, cast.limit);
        let mut nearby = Nearby::new(self, &reach, self.core.sets.movers & !filter.ignore);
        while cast.limit >= S::ZERO
            && let Some((slot, instance)) = nearby.next(self)
        {
            if self.admits(filter, &instance.state)
                && let Some(span) = cast.beam.clip(&self.bounds_of(instance), cast.limit)
            {
                let mut trial = Trial::new(Kind::Sweep, filter.mask, 0);
                if trial.cast(cast, span, &self.solid(instance)) {
                    let found = trial.found(self.name(slot, &instance.state));
                    cast.limit = cast.limit.lesser(sink(&found));
                }
            }
        }
    }

    /// A mover with a hit model is found by its own shape, and not here.
    #[inline]
    pub(super) fn each_instance_near(
        &self,
        probe: &Probe<S>,
        filter: &Filter,
        take: &mut dyn FnMut(&Found<S>),
    ) {
        let (bounds, body) = (probe.bounds(), Solid::upright(&probe.size, &probe.centre));
        let mut nearby = Nearby::new(self, &bounds, self.core.sets.props & !filter.ignore);
        while let Some((slot, instance)) = nearby.next(self) {
            let mut trial = Trial::new(Kind::Nearest, filter.mask, probe.within.to_raw());
            if self.admits(filter, &instance.state) && trial.run(&body, &self.solid(instance)) {
                take(&trial.found(self.name(slot, &instance.state)));
            }
        }
    }

    #[inline(never)]
    fn admits(&self, filter: &Filter, state: &State) -> bool {
        let (mut target, mut layer) = (Targets::INSTANCES, state.layer);
        if state.is_on_mover() {
            (target, layer) = (Targets::MOVERS, self.mover(state.owner.into()).layer);
        }
        if state.is(Role::Trigger) {
            target = Targets::TRIGGERS;
        } else if state.is(Role::Platform) {
            target = Targets::PLATFORMS;
        }
        filter.targets.intersects(target) && layer & filter.mask != 0
    }

    #[inline]
    pub(super) fn describe_piece(&self, found: &Found<S>, hit: &mut Hit<S>) {
        if found.piece != Hit::<S>::NONE
            && let Some(instance) = self.instance_of(found.owner)
        {
            instance.describe(&self.solid(instance), found, hit);
        }
    }
}

impl<S: Scalar> Trial<S> {
    /// Makes a sweep of a cast, which is in the box around a solid between two distances.
    #[inline(never)]
    pub(super) fn cast(
        &mut self,
        cast: &Cast<S>,
        (enter, leave): (S, S),
        solid: &Solid<'_, S>,
    ) -> bool {
        if cast.size != Point::ZERO {
            self.thinner = BRUSH;
        } else if let Solid::Model(placed) = solid {
            let (beam, mask) = (&cast.beam, surface_mask(self.mask));
            let Some(strike) = &placed.strike(beam.origin, beam.direction, cast.limit, mask) else {
                return false;
            };
            self.impact =
                Impact { distance: strike.distance, normal: strike.normal, inside: strike.inside };
            self.piece = strike.piece;
            return true;
        }
        (self.direction, self.impact.distance) = (cast.beam.direction, leave - enter);
        let is_met = self.run(&Solid::upright(&cast.size, &cast.beam.at(enter)), solid);
        self.impact.distance = (enter + self.impact.distance).lesser(cast.limit);
        is_met
    }

    /// What it found as a hit, whose `piece` is a part, or a large sphere above a small one.
    #[inline(never)]
    pub(super) fn found(&self, owner: Handle) -> Found<S> {
        let mut found = Found::on(owner, self.impact);
        found.piece = match self.piece {
            Piece::Part(part) => part.into(),
            Piece::Sphere { large, small } | Piece::Triangle { large, small, .. } => {
                u32::from(large) << 8 | u32::from(small)
            }
        };
        if let Piece::Triangle { listed, .. } = self.piece {
            found.facet = Some((listed, 0));
        }
        found
    }
}

impl Instance<'_> {
    /// Completes a hit on it, as this solid.
    #[inline(never)]
    pub(super) fn describe<S: Scalar>(
        &self,
        solid: &Solid<'_, S>,
        found: &Found<S>,
        hit: &mut Hit<S>,
    ) {
        hit.material = self.state.material;
        if self.state.is_static() {
            hit.layers = self.state.layer;
        }
        let Solid::Model(placed) = solid else { return };
        if placed.form == Form::Hulls {
            hit.part = found.piece;
            return;
        }
        let (large, small) = ((found.piece >> 8) as u8, found.piece as u8);
        (hit.large_sphere, hit.small_sphere) = (large.into(), small.into());
        hit.bone = placed.bone(Piece::Sphere { large, small }).map_or(Hit::<S>::NONE, u32::from);
        let Some((listed, _)) = found.facet else { return };
        let lump = &solid.lump(Piece::Triangle { large, small, listed }, &placed.position);
        hit.front = lump.fronts(&found.impact.normal, 0);
        if let Some(surface) = self.surface(lump.surface) {
            (hit.material, hit.layers) = (surface.material.get(), surface.layers.get());
        }
        hit.triangle = placed.source(lump.piece).unwrap_or(Hit::<S>::NONE);
        if let Some(mesh) = &placed.model.mesh() {
            hit.object = mesh.object(hit.triangle);
        }
    }
}
