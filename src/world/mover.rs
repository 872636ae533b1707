//! A mover as the world stores it. It is all integers, the same for both number types, so a
//! snapshot or a hash takes every field without naming it.

use bytemuck::{Pod, Zeroable};

use super::definition::{MAX_SPEED, extent_of};
use super::{Flags, Handle, Motion};
use crate::handle::Kind;
use crate::math::{Aabb, Arithmetic, Dir, METRE, Point, Real, Vec3, WORLD_LIMIT, millimetres};

/// The most movers in a world. A set of them is one `u32`.
pub const MAX_MOVERS: usize = 32;

/// Lengths that are stored in 16 bits drop this many, and so reach 16 m.
const SHORT_SHIFT: u32 = 4;
pub(super) const MIN_SKIN: i32 = millimetres(2);
pub(super) const MAX_SKIN: i32 = millimetres(250);
pub(super) const MAX_MASS: i32 = 10_000 * METRE;

/// A direction in Q2.14, or zero for none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Normal(Vec3<i16>);

impl Normal {
    pub(super) const NONE: Self = Self(Vec3::new(0, 0, 0));
    pub(super) const UP: Self = Self(Vec3::new(0, 1 << 14, 0));

    pub(super) fn set<S: Arithmetic>(&mut self, direction: &Dir<S>) {
        for axis in 0..3 {
            self.0.components_mut()[axis] =
                S::scale_raw(1 << 14, direction.components()[axis]) as i16;
        }
    }

    /// Whether no part is over one by more than rounding could leave it.
    pub(super) fn is_sound(self) -> bool {
        self.0.map(i32::from).is_within(17 << 10)
    }

    /// At least how far ground with this normal falls over a run of up to 4 m, if it leans under 45 degrees.
    pub(super) fn fall_over(self, run: Point) -> i32 {
        (i32::from(self.0.x) * (run.x >> 4) + i32::from(self.0.z) * (run.z >> 4)) / 2048 * 3
    }

    /// What a wall with this normal leaves of the X and Z of a move, if they fit 16 bits.
    pub(super) fn slide(self, &Point { x, z, .. }: &Point) -> Point {
        let (normal, short) = (self.0.map(i32::from), |part: i32| i32::from(part as i16));
        let square = (normal.x * normal.x + normal.z * normal.z) as u32 >> 14;
        let into = -(normal.x * short(x) + normal.z * short(z));
        let back = (into.max(0) as u32 / (square | 1)) as i32;
        Point::new(x + ((back * normal.x) >> 14), 0, z + ((back * normal.z) >> 14))
    }

    /// The move along it that has the X and Z of another, if they fit 16 bits.
    pub(super) fn stride_over(&self, &Point { x, z, .. }: &Point) -> Point {
        let (normal, short) = (self.0.map(i32::from), |part: i32| i32::from(part as i16));
        Point::new(x, -(normal.x * short(x) + normal.z * short(z)) / normal.y.max(1), z)
    }

    pub(super) fn get<S: Arithmetic>(self) -> Option<Vec3<S>> {
        let raw = self.0.map(|part| i32::from(part) * 4);
        (raw.x | raw.y | raw.z != 0).then(|| raw.metres())
    }
}

/// Bits of [`Met::marks`].
pub(super) mod mark {
    pub const GROUNDED: u16 = 1;
    /// It was still inside the level after being pushed as far as it could be.
    pub const STUCK: u16 = 1 << 1;
    /// A platform had it against something else.
    pub const CRUSHED: u16 = 1 << 2;
    /// It had more planes or pieces than there is room for, and its move may have been shortened.
    pub const LIMITED: u16 = 1 << 3;
    /// It met a wall or ceiling, or as a projectile anything.
    pub const HIT: u16 = 1 << 4;
    /// One of those was a ceiling.
    pub const CEILING: u16 = 1 << 5;
    /// Two bits say how far its next search looks ahead: for 0, 3, 7 or 15 repeats of its stride.
    pub const KEEN: u16 = 1 << 6;
    /// The top eight bits count the times that its stride is still known to be free.
    pub const REPEAT: u16 = 1 << 8;
}

/// What a mover met in the last step.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Met {
    /// What it stands on.
    pub ground_owner: Handle,
    /// What it hit, or what crushed it.
    pub hit_owner: Handle,
    pub ground: Normal,
    pub wall: Normal,
    /// The move that it made, unless [`mark::CEILING`] has put the ceiling's normal here.
    pub stride: Vec3<i16>,
    /// The X and Z of the wish that led to that move.
    pub wish: [i16; 2],
    pub ground_material: u16,
    pub hit_material: u16,
    pub marks: u16,
}

impl Met {
    pub(super) fn has(&self, mark: u16) -> bool {
        self.marks & mark != 0
    }
}

/// The 32-bit fields come first, and from [`Mover::FIRST_HALF`] on all are 16-bit.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Mover {
    pub centre: Point,
    /// Relative to the platform that it stands on, if any.
    pub velocity: Point,
    /// Its upright shape, or for a prop the upright around it.
    pub size: Point,
    pub gravity: i32,
    pub mass: i32,
    pub user: u32,
    pub ignore: u32,
    /// The movers in higher slots that it has been reported to touch.
    pub touching: u32,
    /// The game's value for a removed mover whose touches have yet to be ended.
    pub ghost_user: u32,
    pub met: Met,
    pub ghost_generation: u16,
    pub generation: u16,
    pub flags: u16,
    /// Within a step, the high byte is one more than the slot of a mover that it has come down on.
    pub motion: u16,
    pub layer: u16,
    pub mask: u16,
    pub skin: u16,
    pub step_height: u16,
    pub snap: u16,
    /// How far above its feet the top of the step is that it is climbing.
    pub climb: u16,
    /// In 1/256 of a degree.
    pub slope_limit: u16,
    /// The least Y of a normal that it stands on, in Q2.14.
    pub least_up: u16,
    /// In Q2.14.
    pub bounce: u16,
    /// One more than the slot of the instance that is its body or its hit model, or zero.
    pub instance: u16,
}

const _: () = assert!(size_of::<Mover>() == 124);

/// A length in the 16 bits that hold up to 16 m.
pub(super) fn to_short(length: i32) -> u16 {
    ((length + (1 << (SHORT_SHIFT - 1))) >> SHORT_SHIFT).max(0).min(u16::MAX.into()) as u16
}

pub(super) fn from_short(short: u16) -> i32 {
    i32::from(short) << SHORT_SHIFT
}

impl Mover {
    /// The first word that holds two 16-bit fields.
    pub(super) const FIRST_HALF: usize =
        (core::mem::offset_of!(Self, met) + core::mem::offset_of!(Met, ground)) / 4;

    pub(super) fn handle(&self, slot: usize) -> Handle {
        Handle::new(Kind::Mover, slot, self.generation)
    }

    pub(super) fn has(&self, flags: Flags) -> bool {
        u32::from(self.flags) & flags.bits() != 0
    }

    pub(super) fn motion(&self) -> Motion {
        match self.motion & 3 {
            0 => Motion::Walk,
            1 => Motion::Slide,
            2 => Motion::Stop,
            _ => Motion::Bounce,
        }
    }

    /// Whether it stops or bounces at what it meets.
    pub(super) fn is_shot(&self) -> bool {
        matches!(self.motion(), Motion::Stop | Motion::Bounce)
    }

    /// Notes that it has come down on the mover in a slot, and so must search for its move.
    pub(super) fn perch_on(&mut self, slot: usize) {
        self.motion = self.motion & 0xff | (slot as u16 + 1) << 8;
        self.forget_repeats();
    }

    /// The slot of that mover, which it then forgets.
    pub(super) fn take_perch(&mut self) -> Option<usize> {
        let slot = usize::from(self.motion >> 8).checked_sub(1)?;
        self.motion &= 0xff;
        Some(slot)
    }

    pub(super) fn extent(&self) -> Point {
        extent_of(self.size)
    }

    pub(super) fn bounds(&self) -> Aabb {
        Aabb::around(self.centre, self.extent())
    }

    pub(super) fn least_up<S: Arithmetic>(&self) -> S::Unit {
        S::Unit::from_raw(i32::from(self.least_up) << 16)
    }

    /// Shortens a move so that its position goes no farther out than the world's limit.
    pub(super) fn keep_in_world(&self, offset: &mut Point) {
        // Nearly every move is far from it.
        if !cfg!(jostle_small)
            && self.centre.is_within(WORLD_LIMIT / 2)
            && offset.is_within(WORLD_LIMIT / 4)
        {
            return;
        }
        for axis in 0..3 {
            let (at, part) = (self.centre.components()[axis], &mut offset.components_mut()[axis]);
            let low = if axis == 1 { self.size.y + self.size.z } else { 0 } - WORLD_LIMIT;
            *part = (*part).max((low - at).min(0)).min((WORLD_LIMIT - at).max(0));
        }
    }

    /// What a bounce adds to something that goes into a surface by that much.
    pub(super) fn rebound<S: Arithmetic>(&self, into: S) -> S {
        let into = into.positive();
        into + into.times(S::Unit::from_raw(i32::from(self.bounce) << 16))
    }

    /// Adds to its velocity, as far as the greatest speed.
    pub(super) fn accelerate(&mut self, by: Point) {
        self.velocity.add_within(&by, MAX_SPEED);
    }
}

/// Adds a length in a direction to a velocity or a wish, as far as the greatest speed, or a second of it.
pub(super) fn push<S: Arithmetic>(pushed: &mut Point, direction: &Dir<S>, length: S) {
    pushed.add_within(&direction.offset(length), MAX_SPEED);
}

/// A mover after a step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct MoverState<S> {
    /// The lowest point of an upright shape, or the origin of a box or model.
    pub position: Vec3<S>,
    /// What is left of its velocity. On a platform it is relative to the platform.
    pub velocity: Vec3<S>,
    /// The ground that it stands on.
    pub ground: Option<Contact<S>>,
    /// The wall that hindered it most.
    pub wall: Option<Contact<S>>,
    /// The ceiling that stopped it.
    pub ceiling: Option<Contact<S>>,
    /// Whether it was placed so far inside the level that it has not been pushed clear.
    pub stuck: bool,
    /// Whether a platform has it against something else.
    pub crushed: bool,
    /// Whether the step ran out of room for it, and so may have moved it less far than it asked.
    pub limited: bool,
    /// Whether the step turned it less far than it was asked to, because that was not clear.
    pub turn_refused: bool,
}

/// Something that a mover met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Contact<S> {
    /// Points toward the mover.
    pub normal: Vec3<S>,
    /// The level, instance or mover. A wall and a ceiling met in one step both name the later.
    pub handle: Handle,
    /// The material of its surface.
    pub material: u16,
}
