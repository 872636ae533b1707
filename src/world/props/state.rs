//! The plain numbers of an instance: what it is for, its shape, and where it is.

use bytemuck::{Pod, Zeroable};

use crate::Handle;
use crate::handle::Kind;
use crate::math::Point;
use crate::model::Form;
use crate::world::mover::Mover;

/// The mask of a role, or of a figure that has been shifted down.
pub(super) const FIELD: u16 = 7;
pub(super) const FIGURE_SHIFT: u32 = 3;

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
    /// Every valid `kind` is less than this.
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

impl State {
    pub(super) const FIRST_HALF: usize = core::mem::offset_of!(Self, generation) / 4;

    pub(super) fn kind_of(role: Role, figure: Figure) -> u16 {
        role as u16 | (figure as u16) << FIGURE_SHIFT
    }

    pub(super) fn role(&self) -> Role {
        match self.kind & FIELD {
            1 => Role::Solid,
            2 => Role::Trigger,
            3 => Role::Prop,
            4 => Role::Platform,
            5 => Role::HitModel,
            _ => Role::Free,
        }
    }

    pub(super) fn figure(&self) -> Figure {
        match self.kind >> FIGURE_SHIFT & FIELD {
            1 => Figure::Upright,
            2 => Figure::Baked,
            3 => Figure::Spheres,
            4 => Figure::Hulls,
            5 => Figure::Triangles,
            _ => Figure::Box,
        }
    }

    pub(super) fn is(&self, role: Role) -> bool {
        self.kind & FIELD == role as u16
    }

    pub(super) fn is_figure(&self, figure: Figure) -> bool {
        self.kind >> FIGURE_SHIFT & FIELD == figure as u16
    }

    /// The form of its model, if it has one.
    pub(super) fn form(&self) -> Option<Form> {
        let forms = [Form::Spheres, Form::Hulls, Form::Triangles];
        forms
            .get(
                usize::from(self.kind >> FIGURE_SHIFT & FIELD)
                    .wrapping_sub(Figure::Spheres as usize),
            )
            .copied()
    }

    pub(super) fn has(&self, flag: u16) -> bool {
        self.kind & flag != 0
    }

    pub(super) fn set(&mut self, flag: u16, on: bool) {
        self.kind = if on { self.kind | flag } else { self.kind & !flag };
    }

    pub(super) fn is_static(&self) -> bool {
        self.is(Role::Solid) || self.is(Role::Trigger)
    }

    pub(super) fn is_on_mover(&self) -> bool {
        self.kind & FIELD >= Role::Prop as u16
    }

    /// Whether its slot can be filled.
    pub(super) fn is_free(&self) -> bool {
        self.kind == 0 && self.touching == 0
    }

    /// Whether it is the body of its mover.
    pub(super) fn is_body(&self) -> bool {
        self.is(Role::Prop) || self.is(Role::Platform)
    }

    pub(super) fn is_baked_in(&self, level: usize) -> bool {
        self.is_figure(Figure::Baked) && usize::from(self.owner) == level
    }

    /// Whether it and a mover are on each other's layers. `carrier` is its own mover, if it has one.
    pub(super) fn notices(&self, carrier: &Mover, slot: usize, mover: &Mover) -> bool {
        if self.is_on_mover() {
            mover.notices(slot, carrier, self.owner.into())
        } else {
            mover.mask & self.layer != 0 && self.mask & mover.layer != 0
        }
    }

    pub(super) fn handle(&self, slot: usize) -> Handle {
        Handle::new(Kind::Instance, slot, self.generation)
    }
}
