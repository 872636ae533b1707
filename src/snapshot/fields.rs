//! The codes and bits that the writer and the readers of snapshots share.

use crate::model::Form;
use crate::movement::Motion;
use crate::scene::Role;

/// Each of these is stored as its index.
pub const MOTIONS: [Motion; 4] = [Motion::Walk, Motion::Slide, Motion::Stop, Motion::Bounce];
pub const ROLES: [Role; 6] =
    [Role::Free, Role::Solid, Role::Trigger, Role::Prop, Role::Platform, Role::HitModel];

/// The codes of an instance's shape. Those of a model's forms follow them.
pub const BOX: u8 = 0;
pub const UPRIGHT: u8 = 1;
pub const BAKED: u8 = 2;
pub const FIRST_FORM: u8 = 3;
pub const FORMS: [Form; 3] = [Form::Spheres, Form::Hulls, Form::Triangles];

/// The code of one of those.
pub fn code_of<T: PartialEq>(all: &[T], one: T) -> u8 {
    all.iter().position(|each| *each == one).unwrap_or(0) as u8
}

bitflags::bitflags! {
    /// What a level's slot holds.
    #[derive(Clone, Copy)]
    pub struct LevelBits: u16 {
        const ATTACHED = 1;
        const SOLID = 1 << 1;
    }

    /// What a mover's slot holds, and so which fields follow.
    #[derive(Clone, Copy)]
    pub struct MoverBits: u16 {
        const LIVE = 1;
        /// A mover that was removed from it has touches yet to end.
        const REMOVED = 1 << 1;
        /// It touches or bumps another.
        const MEETS = 1 << 2;
        const CYLINDER = 1 << 3;
        const CARRIED = 1 << 4;
        const GROUND = 1 << 5;
        const WALL = 1 << 6;
        const CEILING = 1 << 7;
    }

    /// The same for an instance's slot.
    #[derive(Clone, Copy)]
    pub struct InstanceBits: u16 {
        const DISABLED = 1;
        const TURN_REFUSED = 1 << 1;
        const POSED = 1 << 2;
        /// It is a platform that has been sent to a place.
        const SENT = 1 << 3;
        /// It is to turn in the next step.
        const TURNING = 1 << 4;
    }
}

/// A mover's [`MoveFlags`](crate::movement::MoveFlags) lie this far up among its bits.
pub const MOVE_FLAGS_SHIFT: u32 = 8;
/// An instance's role and shape lie this far up among its bits, three bits each.
pub const ROLE_SHIFT: u32 = 8;
pub const SHAPE_SHIFT: u32 = 11;
