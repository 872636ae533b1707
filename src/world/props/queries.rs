//! Rays, sweeps, overlaps and closest points against instances, props, platforms and hit models.

use super::grid::Nearby;
use super::instance::Instance;
use super::lump::facing;
use super::search::surface_mask;
use super::solid::Solid;
use super::state::{Role, State};
use super::trial::{Kind, Trial};
use crate::math::{Number, Scalar, Vec3};
use crate::model::{Piece, PieceHit};
use crate::query::{BRUSH, Cast, Found, Sink};
use crate::shape::{Convex, Impact};
use crate::world::queries::Probe;
use crate::world::{Contents, World};
use crate::{Filter, Handle, Hit, Targets};

impl<S: Scalar> World<'_, S> {
    /// The corners of the triangle of a model that a hit names, as it is placed and posed now.
    pub fn hit_triangle(&self, hit: &Hit<S>) -> Option<[Vec3<S>; 3]> {
        let mut corners = [Vec3::ZERO; 3];
        self.hit_corners(hit, |index, corner| corners[index] = corner)?;
        Some(corners)
    }

    /// Gives `take` each of those corners, and its index.
    pub(crate) fn hit_corners(
        &self,
        hit: &Hit<S>,
        mut take: impl FnMut(usize, Vec3<S>),
    ) -> Option<()> {
        let solid = self.contents.solid(self.contents.instance_of(hit.handle)?);
        let Solid::Model(placed) = &solid else { return None };
        let sphere = placed.model.shapes.small().get(hit.small_sphere as usize)?;
        let mut listed = sphere.first.get();
        while placed.model.source(listed).filter(|_| listed < sphere.end.get())? != hit.triangle {
            listed += 1;
        }
        let mut corners = bytemuck::zeroed();
        placed.corners(listed, &mut corners);
        for (index, corner) in corners.iter().enumerate() {
            take(index, placed.in_world(corner).metres());
        }
        Some(())
    }
}

impl<S: Scalar> Contents<'_, S> {
    pub(super) fn cast_at_instances(
        &self,
        cast: &mut Cast<S>,
        filter: &Filter,
        sink: &mut Sink<'_, S>,
    ) {
        let reach = cast.swept.bounds(cast.limit);
        let mut nearby = Nearby::new(self, &reach, self.core.sets.movers & !filter.ignore);
        while cast.limit >= S::ZERO
            && let Some((slot, instance)) = nearby.next(self)
        {
            if self.admits(filter, &instance.state)
                && let Some(span) = cast.swept.clip(&self.bounds_of(instance), cast.limit)
            {
                let mut trial = Trial::new(Kind::Sweep, filter.mask, 0);
                if trial.cast(cast, span, &self.solid(instance)) {
                    cast.offer(&trial.found(self.name(slot, &instance.state)), sink);
                }
            }
        }
    }

    /// A mover with a hit model is found by its own shape, and not here.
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
    pub(super) fn cast(
        &mut self,
        cast: &Cast<S>,
        (enter, leave): (S, S),
        solid: &Solid<'_, S>,
    ) -> bool {
        if cast.size.x | cast.size.z != 0 {
            self.thinner = BRUSH;
        } else if let Solid::Model(placed) = solid {
            self.strike.distance = cast.limit;
            let (swept, mask) = (&cast.swept, surface_mask(self.mask));
            return placed.cast(&swept.origin, &swept.direction, mask, &mut self.strike);
        }
        (self.direction, self.strike.distance) = (cast.swept.direction, leave - enter);
        let is_met = self.run(&Solid::upright(&cast.size, &cast.swept.at(enter)), solid);
        self.strike.distance = (enter + self.strike.distance).min(cast.limit);
        is_met
    }

    /// What it found, as a hit on something.
    pub(super) fn found(&self, owner: Handle) -> Found<S> {
        let PieceHit { distance, normal, inside, piece, .. } = self.strike;
        Found { piece, ..Found::on(owner, Impact { distance, normal, inside }) }
    }
}

impl Instance<'_> {
    /// Completes a hit on it, as this solid.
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
        let piece = placed.name(found.piece);
        match piece {
            Piece::Part(part) => return hit.part = part.into(),
            Piece::Sphere { large, small } | Piece::Triangle { large, small, .. } => {
                (hit.large_sphere, hit.small_sphere) = (large.into(), small.into());
            }
        }
        hit.bone = placed.bone(piece).map_or(Hit::<S>::NONE, u32::from);
        let mut shape = Convex::POINT;
        let surface = solid.fill(found.piece, &placed.position, &mut shape);
        let Some(surface) = placed.model.shapes.surfaces().get(usize::from(surface)) else {
            return;
        };
        (hit.material, hit.layers) = (surface.material.get(), surface.layers.get());
        hit.front = facing(&shape, &found.impact.normal) > S::Unit::ZERO;
        hit.triangle = placed.model.source(found.piece).unwrap_or(Hit::<S>::NONE);
        if let Some(mesh) = &placed.model.mesh() {
            hit.object = mesh.object(hit.triangle);
        }
    }
}
