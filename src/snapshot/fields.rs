//! The codes and bits that the writer and the readers of snapshots share.

use crate::math::Point;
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

    /// What a mover's slot holds.
    #[derive(Clone, Copy)]
    pub struct MoverBits: u16 {
        const LIVE = 1;
        /// A mover that was removed from it has touches yet to end.
        const REMOVED = 1 << 1;
    }

    /// What an instance's slot holds, and so which fields follow.
    #[derive(Clone, Copy)]
    pub struct InstanceBits: u16 {
        const DISABLED = 1;
        const TURN_REFUSED = 1 << 1;
        const POSED = 1 << 2;
        /// It has been sent to a place.
        const SENT = 1 << 3;
        /// It is to turn in the next step.
        const TURNING = 1 << 4;
        /// It is a solid instance that counts as a platform.
        const MOVING = 1 << 5;
    }
}

/// A mover's words are written in runs of this many, each after a word that says which of them are not zero.
pub const RUN: usize = 32;
/// An instance's role and shape lie this far up among its bits, three bits each.
pub const ROLE_SHIFT: u32 = 8;
pub const SHAPE_SHIFT: u32 = 11;

pub fn pair(low: u16, high: u16) -> u32 {
    u32::from(low) | u32::from(high) << 16
}

pub fn words(point: Point) -> [u32; 3] {
    point.map(i32::cast_unsigned).to_array()
}

/// The low half of a word, and its high half.
pub fn halves(word: u32) -> [u16; 2] {
    [word as u16, (word >> 16) as u16]
}

pub fn point(words: [u32; 3]) -> Point {
    Point::from(words.map(u32::cast_signed))
}
