//! An instance as the world stores it: something that stays put, or the box or model on a mover.

use bytemuck::{Pod, Zeroable};

use super::placing::MAX_RADIUS;
use crate::asset::blob::Blob;
use crate::handle::{Kind, MAX_SLOTS};
use crate::math::{Bounds, METRE, Point, Scalar, Turn, WORLD_LIMIT};
use crate::model::Form;
use crate::world::Contents;
use crate::world::mover::Mover;
use crate::{Error, Handle, MAX_LEVELS, Model};

/// The farthest that a box reaches from its centre along an axis.
pub(super) const MAX_HALF: i32 = 1024 * METRE;
/// No box reaches past this, so that its offset from any place fits 32 bits.
const EDGE: i32 = WORLD_LIMIT + 380 * METRE;
/// The surface of a piece that is no triangle.
pub(super) const NO_SURFACE: u16 = u16::MAX;

/// What a slot is used for. It is the lowest three bits of [`State::kind`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// Nothing, though a trigger that was removed may have touches left to end.
    Free,
    Solid,
    Trigger,
    Prop,
    Platform,
    HitModel,
}

/// What it is shaped like. It is the next three bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Figure {
    Box,
    Upright,
    /// A hull in a level's section of triggers.
    Baked,
    Spheres,
    Hulls,
    Triangles,
}

/// The other bits of [`State::kind`].
pub(super) mod flag {
    pub const OFF: u16 = 1 << 6;
    /// It has joints in the arena.
    pub const POSED: u16 = 1 << 7;
    /// The game has set `position` as a goal for the next step.
    pub const TO_MOVE: u16 = 1 << 8;
    /// The same for `other_turn`.
    pub const TO_TURN: u16 = 1 << 9;
    /// The last step did not make all of the turn that was asked for.
    pub const REFUSED: u16 = 1 << 10;
    pub const END: u16 = 1 << 11;
}

/// All that a snapshot holds of an instance. From [`State::FIRST_HALF`] on its fields are 16-bit.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(in crate::world) struct State {
    /// Its origin, unless it is on a mover. For a platform it is the goal for the next step, or
    /// else where it was before the last.
    pub position: Point,
    pub turn: [i32; 4],
    /// The goal for the next step, or else a platform's rotation before the last.
    pub other_turn: [i32; 4],
    /// How far a box reaches, the size of an upright, or as X the index of a baked trigger.
    pub size: Point,
    pub user: u32,
    /// The movers that have been reported to touch a trigger.
    pub touching: u32,
    pub generation: u16,
    pub kind: u16,
    pub layer: u16,
    pub mask: u16,
    pub material: u16,
    /// Its first joint, if it is posed.
    pub joints: u16,
    /// The slot of its mover, or of the level that it is baked in.
    pub owner: u16,
    /// One more than the slot of the next instance in its cell of the grid, or zero.
    pub next: u16,
}

#[derive(Clone, Copy)]
pub(crate) struct Instance<'a> {
    pub(in crate::world) state: State,
    /// The box around it: in the world, or about its mover's position.
    pub(super) bounds: Bounds,
    /// The movers that in this step have met a trigger, or been run down by a platform.
    pub(super) met: u32,
    /// Its model, or the level that it is baked in.
    pub(super) blob: Option<Blob<'a>>,
}

const _: () = assert!(size_of::<usize>() > 4 || size_of::<Instance<'_>>() == 116);

impl State {
    pub(super) const FIRST_HALF: usize = core::mem::offset_of!(Self, generation) / 4;

    #[inline]
    pub(super) fn kind_of(role: Role, figure: Figure) -> u16 {
        role as u16 | (figure as u16) << 3
    }

    #[inline]
    pub(super) fn role(&self) -> Role {
        match self.kind & 7 {
            1 => Role::Solid,
            2 => Role::Trigger,
            3 => Role::Prop,
            4 => Role::Platform,
            5 => Role::HitModel,
            _ => Role::Free,
        }
    }

    #[inline]
    pub(super) fn figure(&self) -> Figure {
        match self.kind >> 3 & 7 {
            1 => Figure::Upright,
            2 => Figure::Baked,
            3 => Figure::Spheres,
            4 => Figure::Hulls,
            5 => Figure::Triangles,
            _ => Figure::Box,
        }
    }

    #[inline]
    pub(super) fn is(&self, role: Role) -> bool {
        self.kind & 7 == role as u16
    }

    #[inline]
    pub(super) fn is_figure(&self, figure: Figure) -> bool {
        self.kind >> 3 & 7 == figure as u16
    }

    /// The form of its model, if it has one.
    #[inline]
    pub(super) fn form(&self) -> Option<Form> {
        let forms = [Form::Spheres, Form::Hulls, Form::Triangles];
        forms.get(usize::from(self.kind >> 3 & 7).wrapping_sub(Figure::Spheres as usize)).copied()
    }

    #[inline]
    pub(super) fn has(&self, flag: u16) -> bool {
        self.kind & flag != 0
    }

    #[inline]
    pub(super) fn set(&mut self, flag: u16, on: bool) {
        self.kind = if on { self.kind | flag } else { self.kind & !flag };
    }

    #[inline]
    pub(super) fn is_static(&self) -> bool {
        self.is(Role::Solid) || self.is(Role::Trigger)
    }

    #[inline]
    pub(super) fn is_on_mover(&self) -> bool {
        self.kind & 7 >= Role::Prop as u16
    }

    /// Whether its slot can be filled.
    #[inline]
    pub(super) fn is_free(&self) -> bool {
        self.kind == 0 && self.touching == 0
    }

    /// Whether it is the body of its mover.
    #[inline]
    pub(super) fn is_body(&self) -> bool {
        self.is(Role::Prop) || self.is(Role::Platform)
    }

    #[inline]
    pub(super) fn is_baked_in(&self, level: usize) -> bool {
        self.is_figure(Figure::Baked) && usize::from(self.owner) == level
    }

    /// Whether it and a mover are on each other's layers. `carrier` is its own mover, if it has one.
    #[inline(never)]
    pub(super) fn notices(&self, carrier: &Mover, slot: usize, mover: &Mover) -> bool {
        if self.is_on_mover() {
            mover.notices(slot, carrier, self.owner.into())
        } else {
            mover.mask & self.layer != 0 && self.mask & mover.layer != 0
        }
    }

    #[inline]
    pub(super) fn handle(&self, slot: usize) -> Handle {
        Handle::new(Kind::Instance, slot, self.generation)
    }
}

impl<'a> Instance<'a> {
    pub(crate) const EMPTY: Self = Self {
        state: bytemuck::zeroed(),
        bounds: Bounds { min: Point::ZERO, max: Point::ZERO },
        met: 0,
        blob: None,
    };

    #[inline(never)]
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
    #[inline(never)]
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
    #[inline]
    pub(super) fn carried(&self, slot: usize) -> Option<&Instance<'a>> {
        self.instances.get(usize::from(self.mover(slot).instance).wrapping_sub(1))
    }

    #[inline]
    pub(super) fn carried_mut(&mut self, slot: usize) -> Option<&mut Instance<'a>> {
        self.instances.get_mut(usize::from(self.mover(slot).instance).wrapping_sub(1))
    }

    /// How the box or model on a mover is turned.
    #[inline]
    pub(super) fn turn_of(&self, slot: usize) -> &[i32; 4] {
        self.carried(slot).map_or(&Turn::NONE.0, |instance| &instance.state.turn)
    }

    /// The body of a prop or platform.
    #[inline]
    pub(super) fn prop(&self, mover: &Mover) -> Option<&Instance<'a>> {
        let carried = self.instances.get(usize::from(mover.instance).wrapping_sub(1));
        carried.filter(|instance| !instance.state.is(Role::HitModel))
    }

    /// Whether the last step cut short a mover's turn.
    #[inline]
    pub(in crate::world) fn is_turn_refused(&self, slot: usize) -> bool {
        self.carried(slot).is_some_and(|instance| instance.state.has(flag::REFUSED))
    }

    /// The slots that have ever been filled.
    #[inline]
    pub(super) fn used(&self) -> &[Instance<'a>] {
        self.instances.get(..self.core.grid.used.into()).unwrap_or_default()
    }

    /// What hits and contacts call an instance.
    #[inline]
    pub(super) fn name(&self, slot: usize, state: &State) -> Handle {
        if state.is_on_mover() { self.party(state.owner.into()).0 } else { state.handle(slot) }
    }

    /// Where an instance's origin is.
    #[inline]
    pub(super) fn origin(&self, state: &State) -> Point {
        if state.is_on_mover() { self.position(state.owner.into()) } else { state.position }
    }

    /// The box around an instance, in the world.
    #[inline(never)]
    pub(super) fn bounds_of(&self, Instance { state, bounds, .. }: &Instance<'_>) -> Bounds {
        if state.is_on_mover() {
            held_in_world(&bounds.moved(self.position(state.owner.into())))
        } else {
            held_in_world(bounds)
        }
    }

    /// The box around a mover's body, wherever its centre is in another box.
    #[inline(never)]
    pub(super) fn body_bounds(&self, mover: &Mover, centres: &Bounds) -> Bounds {
        match self.prop(mover) {
            Some(Instance { bounds, .. }) => {
                Bounds { min: centres.min + bounds.min, max: centres.max + bounds.max }
            }
            None => centres.grown(mover.extent()),
        }
    }

    /// Whether an instance's box meets another, and it is switched on, as is any level that it is
    /// baked in.
    #[cfg_attr(jostle_small, inline(never))]
    pub(super) fn is_on_within(&self, instance: &Instance<'_>, bounds: &Bounds) -> bool {
        let state = &instance.state;
        if state.is_on_mover() {
            return self.bounds_of(instance).meets(bounds);
        }
        let has_level = || self.core.sets.solid_levels >> (state.owner & 31) & 1 == 1;
        !state.has(flag::OFF)
            && (!state.is_figure(Figure::Baked) || has_level())
            && instance.bounds.meets(bounds)
    }

    /// Whether a static instance or a platform is an obstacle to a mover.
    #[inline]
    pub(super) fn stops(&self, state: &State, slot: usize) -> bool {
        !state.is(Role::Trigger)
            && state.notices(self.mover(state.owner.into()), slot, self.mover(slot))
    }

    /// Works out an instance's box, and its mover's size, from its shape, rotation and pose.
    #[inline(never)]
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

#[inline(never)]
pub(super) fn held_in_world(Bounds { min, max }: &Bounds) -> Bounds {
    Bounds { min: min.held(EDGE), max: max.held(EDGE) }
}
