//! An instance as the world stores it: something that stays put, or the box or model on a mover.

use super::placing::MAX_RADIUS;
use super::state::{Figure, Role, State, flag};
use crate::asset::blob::Blob;
use crate::handle::MAX_SLOTS;
use crate::math::{Aabb, METRE, Point, Scalar, UnitQuat, WORLD_LIMIT};
use crate::world::Contents;
use crate::world::mover::Mover;
use crate::{Error, Handle, MAX_LEVELS, Model};

/// The farthest that a box reaches from its centre along an axis.
pub(super) const MAX_HALF: i32 = 1024 * METRE;
/// No box reaches past this, so that its offset from any place fits 32 bits.
const EDGE: i32 = WORLD_LIMIT + 380 * METRE;

#[derive(Clone, Copy)]
pub(crate) struct Instance<'a> {
    pub(in crate::world) state: State,
    /// The box around it: in the world, or about its mover's position.
    pub(super) bounds: Aabb,
    /// The movers that in this step have met a trigger, or been run down by a platform.
    pub(super) met: u32,
    /// Its model, or the level that it is baked in.
    pub(super) blob: Option<Blob<'a>>,
}

const _: () = assert!(size_of::<usize>() > 4 || size_of::<Instance<'_>>() == 116);

impl<'a> Instance<'a> {
    pub(crate) const EMPTY: Self = Self {
        state: bytemuck::zeroed(),
        bounds: Aabb { min: Point::ZERO, max: Point::ZERO },
        met: 0,
        blob: None,
    };

    pub(super) fn model(&self) -> Option<Model<'a>> {
        Model::read(self.blob?).ok()
    }
}

impl<'a, S: Scalar> Contents<'a, S> {
    /// The slot of a solid instance or a trigger that is in the world.
    pub(in crate::world) fn instance_slot(&self, handle: Handle) -> Result<usize, Error> {
        let slot = (handle.to_bits() >> 16) as usize % MAX_SLOTS;
        match self.instances.get(slot) {
            Some(Instance { state, .. }) if state.is_static() && state.handle(slot) == handle => {
                Ok(slot)
            }
            _ => Err(Error::StaleHandle),
        }
    }

    /// The slot of the instance that a handle names, or that is on the mover which it names.
    pub(super) fn slot_of(&self, handle: Handle) -> Result<usize, Error> {
        match self.mover_slot(handle) {
            Ok(slot) => {
                usize::from(self.mover(slot).instance).checked_sub(1).ok_or(Error::WrongKind)
            }
            Err(_) => self.instance_slot(handle),
        }
    }

    pub(super) fn instance_of(&self, handle: Handle) -> Option<&Instance<'a>> {
        self.instances.get(self.slot_of(handle).ok()?)
    }

    /// The box or model on a mover.
    pub(super) fn carried(&self, slot: usize) -> Option<&Instance<'a>> {
        self.instances.get(usize::from(self.mover(slot).instance).wrapping_sub(1))
    }

    pub(super) fn carried_mut(&mut self, slot: usize) -> Option<&mut Instance<'a>> {
        self.instances.get_mut(usize::from(self.mover(slot).instance).wrapping_sub(1))
    }

    /// How the box or model on a mover is turned.
    pub(super) fn turn_of(&self, slot: usize) -> &[i32; 4] {
        self.carried(slot).map_or(&UnitQuat::NONE.0, |instance| &instance.state.turn)
    }

    /// The body of a prop or platform.
    pub(super) fn prop(&self, mover: &Mover) -> Option<&Instance<'a>> {
        let carried = self.instances.get(usize::from(mover.instance).wrapping_sub(1));
        carried.filter(|instance| !instance.state.is(Role::HitModel))
    }

    /// Whether the last step cut short a mover's turn.
    pub(in crate::world) fn is_turn_refused(&self, slot: usize) -> bool {
        self.carried(slot).is_some_and(|instance| instance.state.has(flag::REFUSED))
    }

    /// The slots that have ever been filled.
    pub(super) fn used(&self) -> &[Instance<'a>] {
        self.instances.get(..self.core.grid.used.into()).unwrap_or_default()
    }

    /// What hits and contacts call an instance.
    pub(super) fn name(&self, slot: usize, state: &State) -> Handle {
        if state.is_on_mover() { self.party(state.owner.into()).0 } else { state.handle(slot) }
    }

    /// Where an instance's origin is.
    pub(super) fn origin(&self, state: &State) -> Point {
        if state.is_on_mover() { self.position(state.owner.into()) } else { state.position }
    }

    /// The box around an instance, in the world.
    pub(super) fn bounds_of(&self, Instance { state, bounds, .. }: &Instance<'_>) -> Aabb {
        if state.is_on_mover() {
            held_in_world(&bounds.translated(self.position(state.owner.into())))
        } else {
            held_in_world(bounds)
        }
    }

    /// The box around a mover's body, wherever its centre is in another box.
    pub(super) fn body_bounds(&self, mover: &Mover, centres: &Aabb) -> Aabb {
        match self.prop(mover) {
            Some(Instance { bounds, .. }) => {
                Aabb { min: centres.min + bounds.min, max: centres.max + bounds.max }
            }
            None => centres.expanded(mover.extent()),
        }
    }

    /// Whether an instance's box meets another, and it is switched on, as is any level that it is
    /// baked in.
    pub(super) fn is_on_within(&self, instance: &Instance<'_>, bounds: &Aabb) -> bool {
        let state = &instance.state;
        if state.is_on_mover() {
            return self.bounds_of(instance).overlaps(bounds);
        }
        let has_level = || self.core.sets.solid_levels >> (state.owner & 31) & 1 == 1;
        !state.has(flag::OFF)
            && (!state.is_figure(Figure::Baked) || has_level())
            && instance.bounds.overlaps(bounds)
    }

    /// Whether a static instance or a platform is an obstacle to a mover.
    pub(super) fn stops(&self, state: &State, slot: usize) -> bool {
        !state.is(Role::Trigger)
            && state.notices(self.mover(state.owner.into()), slot, self.mover(slot))
    }

    /// Works out an instance's box, and its mover's size, from its shape, rotation and pose.
    pub(super) fn refresh(&mut self, slot: usize) {
        let Some(instance) = self.instances.get_mut(slot) else { return };
        let (state, owner) = (&instance.state, usize::from(instance.state.owner));
        if state.is_figure(Figure::Baked) {
            instance.blob = self.core.levels[owner % MAX_LEVELS].level.map(|level| level.blob);
        }
        let Some(instance) = self.instances.get(slot) else { return };
        let state = &instance.state;
        let solid = self
            .solid_at(instance, if state.is_on_mover() { &Point::ZERO } else { &state.position });
        let (bounds, radius) = (solid.bounds(), solid.radius().min(MAX_RADIUS));
        if state.is_body() {
            self.mover_mut(owner).size = Point::new(0, 0, radius);
        }
        if let Some(instance) = self.instances.get_mut(slot) {
            instance.bounds = bounds;
        }
    }
}

pub(super) fn held_in_world(Aabb { min, max }: &Aabb) -> Aabb {
    Aabb { min: min.clamped(EDGE), max: max.clamped(EDGE) }
}
