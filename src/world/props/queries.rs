//! Rays, sweeps, overlaps and closest points against instances, props, platforms and hit models.

use super::grid::Nearby;
use super::instance::{Instance, NO_SURFACE, Role, State};
use super::pairs::{Course, Meeting};
use super::solid::{Solid, surface_mask};
use crate::math::{Number, Point, Scalar, Vec3};
use crate::model::{Form, Piece, Placed};
use crate::query::{Cast, Found, Sink, Sweep};
use crate::shape::Impact;
use crate::world::queries::Probe;
use crate::world::{Contents, World};
use crate::{Filter, Handle, Hit, Targets};

impl<S: Scalar> World<'_, S> {
    /// The corners of the triangle of a model that a hit names, as it is placed and posed now.
    pub fn hit_triangle(&self, hit: &Hit<S>) -> Option<[Vec3<S>; 3]> {
        let Solid::Model(placed) = self.contents.solid(self.contents.instance_of(hit.handle)?)
        else {
            return None;
        };
        let sphere = placed.model.shapes.small().get(hit.small_sphere as usize)?;
        let pieces = sphere.listed().map(|listed| Piece::Triangle {
            large: 0,
            small: 0,
            listed: listed as u32,
        });
        let mut sourced = pieces.map_while(|piece| Some((piece, placed.source(piece)?)));
        placed.triangle(sourced.find(|&(_, source)| source == hit.triangle)?.0)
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
        while let Some((slot, instance)) =
            nearby.next(self, &reach).filter(|_| cast.limit >= S::ZERO)
        {
            if self.admits(filter, &instance.state)
                && let Some(span) = cast.beam.clip(&self.bounds_of(instance), cast.limit)
                && let Some(found) = self.cast_at(cast, span, (slot, instance), filter.mask)
            {
                cast.limit = cast.limit.lesser(sink(&found));
            }
        }
    }

    /// The first hit on an instance, whose box the cast is in between two distances.
    #[inline(never)]
    fn cast_at(
        &self,
        cast: &Cast<S>,
        (enter, leave): (S, S),
        (slot, instance): (usize, &Instance<'_>),
        mask: u16,
    ) -> Option<Found<S>> {
        let (solid, direction) = (self.solid(instance), cast.beam.direction);
        let is_ray = cast.size == Point::ZERO;
        let meeting = if let (Solid::Model(placed), true) = (&solid, is_ray) {
            strike(placed, cast, mask)?
        } else {
            let course = Course {
                direction,
                length: leave - enter,
                thinner: if is_ray { 0 } else { Sweep::<S>::BRUSH },
            };
            let Meeting { impact, piece } =
                Solid::upright(cast.size, cast.beam.at(enter)).sweep(&solid, &course, mask)?;
            Meeting {
                impact: Impact { distance: (enter + impact.distance).lesser(cast.limit), ..impact },
                piece,
            }
        };
        Some(found(self.name(slot, &instance.state), &solid, &meeting))
    }

    /// A mover with a hit model is found by its own shape, and not here.
    #[inline]
    pub(super) fn each_instance_near(
        &self,
        probe: &Probe<S>,
        filter: &Filter,
        take: &mut dyn FnMut(&Found<S>),
    ) {
        let (bounds, body) = (probe.bounds(), Solid::upright(probe.size, probe.centre));
        let mut nearby = Nearby::new(self, &bounds, self.core.sets.props & !filter.ignore);
        while let Some((slot, instance)) = nearby.next(self, &bounds) {
            if self.admits(filter, &instance.state) {
                let solid = self.solid(instance);
                if let Some(meeting) = body.nearest(&solid, probe.within, filter.mask, true) {
                    take(&found(self.name(slot, &instance.state), &solid, &meeting));
                }
            }
        }
    }

    #[inline(never)]
    fn admits(&self, filter: &Filter, state: &State) -> bool {
        let target = match state.role() {
            Role::Solid => Targets::INSTANCES,
            Role::Trigger => Targets::TRIGGERS,
            Role::Platform => Targets::PLATFORMS,
            Role::Prop | Role::HitModel | Role::Free => Targets::MOVERS,
        };
        filter.targets.contains(target) && self.layer_of(state) & filter.mask != 0
    }

    fn layer_of(&self, state: &State) -> u16 {
        if state.is_on_mover() { self.mover(state.owner.into()).layer } else { state.layer }
    }

    #[inline]
    pub(super) fn describe_piece(&self, found: &Found<S>, hit: &mut Hit<S>) {
        let Some(instance) =
            self.instance_of(found.owner).filter(|_| found.piece != Hit::<S>::NONE)
        else {
            return;
        };
        let (listed, surface) = found.facet.unwrap_or((0, NO_SURFACE));
        let (material, layers) = instance.surface(surface);
        (hit.material, hit.layers) = (material, layers.unwrap_or(self.layer_of(&instance.state)));
        if let Solid::Model(placed) = self.solid(instance) {
            name_piece(&placed, (found.piece, listed), hit);
        }
    }
}

#[inline(never)]
fn strike<S: Scalar>(placed: &Placed<'_, S>, ray: &Cast<S>, mask: u16) -> Option<Meeting<S>> {
    let strike =
        placed.strike(ray.beam.origin, ray.beam.direction, ray.limit, surface_mask(mask))?;
    let impact = Impact { distance: strike.distance, normal: strike.normal, inside: strike.inside };
    Some(Meeting { impact, piece: strike.piece })
}

/// A meeting as a hit. Its `piece` is a part, or a large sphere above a small one.
#[inline(never)]
fn found<S: Scalar>(
    owner: Handle,
    solid: &Solid<'_, S>,
    &Meeting { impact, piece }: &Meeting<S>,
) -> Found<S> {
    let mut found = Found::on(owner, impact);
    found.piece = match piece {
        Piece::Part(part) => part.into(),
        Piece::Sphere { large, small } | Piece::Triangle { large, small, .. } => {
            u32::from(large) << 8 | u32::from(small)
        }
    };
    if let Piece::Triangle { listed, .. } = piece {
        let lump = solid.lump(piece, solid.position());
        found.front = lump.front().is_some_and(|front| impact.normal.along(front) > S::Unit::ZERO);
        found.facet = Some((listed, lump.surface));
    }
    found
}

fn name_piece<S: Scalar>(placed: &Placed<'_, S>, (code, listed): (u32, u32), hit: &mut Hit<S>) {
    if placed.form == Form::Hulls {
        hit.part = code;
        return;
    }
    (hit.large_sphere, hit.small_sphere) = (code >> 8, code & 0xff);
    let piece = Piece::Triangle { large: (code >> 8) as u8, small: code as u8, listed };
    hit.bone = placed.bone(piece).map_or(Hit::<S>::NONE, u32::from);
    if let Some(source) = placed.source(piece).filter(|_| placed.form == Form::Triangles) {
        hit.triangle = source;
        hit.object = placed.model.mesh().map_or(Hit::<S>::NONE, |mesh| mesh.object(source));
    }
}
