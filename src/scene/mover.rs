//! A mover as the world stores it. It is all integers, the same for both number types.

use super::partners::Partners;
use super::settings::Flags;
use super::stored_settings::StoredSettings;
use crate::handle::Kind;
use crate::math::{Aabb, Arithmetic, Dir, Point, Rotation, Up, WORLD_LIMIT};
use crate::movement::MoveState;
use crate::shape::UprightSize;
use crate::status::require;
use crate::{Error, Handle};

/// The most movers in a world. A set of them is one `u32`.
pub const MAX_MOVERS: usize = 32;
/// Stands for the slot of a mover that the game keeps.
pub const NO_SLOT: usize = MAX_MOVERS;

/// Sets of the movers' slots, a bit each.
#[derive(Clone, Copy, Debug, Default)]
pub struct MoverSets {
    pub live: u32,
    /// Movers whose body is an instance, platforms among them.
    pub props: u32,
    pub platforms: u32,
    /// Slots whose touches are still those of a mover that was removed.
    pub pending_untouch: u32,
}

impl MoverSets {
    /// The movers that are not platforms.
    pub fn actors(&self) -> u32 {
        self.live & !self.platforms
    }
}

/// Something as events name it.
#[derive(Clone, Copy, Debug)]
pub struct Party {
    pub handle: Handle,
    /// The game's value for it.
    pub user: u32,
}

/// What the last step did to a mover, in the world's frame. It is only reported, and decides no later step.
#[derive(Clone, Copy, Debug)]
pub struct LastStep {
    pub moved: Point,
    /// The part of that for which platforms carried or pushed it.
    pub carry: Point,
    /// The velocity that it had before it met anything.
    pub velocity: Point,
    pub ground_velocity: Point,
    /// From its centre back to where that was when it last bounced off a wall or ceiling.
    pub rebound: Point,
}

impl LastStep {
    pub const NONE: Self = Self {
        moved: Point::ZERO,
        carry: Point::ZERO,
        velocity: Point::ZERO,
        ground_velocity: Point::ZERO,
        rebound: Point::ZERO,
    };
}

#[derive(Clone, Copy, Debug)]
pub struct Mover {
    /// Its velocities and normals are in its own frame, whose Y is its up. On a platform, its velocity is
    /// relative to the platform.
    pub state: MoveState,
    pub up: Up,
    pub last: LastStep,
    /// Its upright shape, or for a prop the sphere around it.
    pub size: UprightSize,
    pub settings: StoredSettings,
    pub partners: Partners,
    /// The mover that was removed from its slot, while that has touches yet to end.
    pub removed_user: u32,
    pub removed_generation: u16,
    pub generation: u16,
    /// One more than the slot of the instance that is its body or its hit model, or zero.
    pub instance: u16,
}

impl Mover {
    /// All zeros, to fill memory with.
    pub const EMPTY: Self = Self {
        state: MoveState::at(Point::ZERO),
        up: Up::Y,
        last: LastStep::NONE,
        size: UprightSize::POINT,
        settings: StoredSettings::EMPTY,
        partners: Partners(0),
        removed_user: 0,
        removed_generation: 0,
        generation: 0,
        instance: 0,
    };

    pub fn handle(&self, slot: usize) -> Handle {
        Handle::new(Kind::Mover, slot, self.generation)
    }

    pub fn has(&self, flags: Flags) -> bool {
        self.settings.has(flags)
    }

    pub fn is_grounded(&self) -> bool {
        self.state.contacts.ground.is_some()
    }

    /// The slot of the instance that is its body or its hit model.
    pub fn instance_slot(&self) -> Option<usize> {
        usize::from(self.instance).checked_sub(1)
    }

    /// Whether it is a capsule that doesn't lie along Y.
    pub fn is_tilted(&self) -> bool {
        !self.up.is_y() && self.size.half_height != 0
    }

    /// An upright along Y that holds it.
    pub fn outline(&self) -> UprightSize {
        if self.is_tilted() { UprightSize::sphere(self.size.lift()) } else { self.size }
    }

    /// The AABB of that.
    pub fn aabb(&self) -> Aabb {
        Aabb::around(self.state.centre, self.outline().extent())
    }

    /// Where its centre may be.
    pub fn bounds(&self) -> Aabb {
        let Aabb { min, max } = Aabb::cube(&Point::ZERO, WORLD_LIMIT);
        Aabb { min: min + Point::upward(self.size.lift()), max }
    }

    /// Where its centre was before the step.
    pub fn start(&self) -> Point {
        self.state.centre - self.last.moved
    }

    /// Takes its centre to a place, as part of a step.
    pub fn go_to(&mut self, centre: Point) {
        (self.last.moved, self.state.centre) = (centre - self.start(), centre);
    }

    /// The same for a platform that carries or pushes it, and gives the move.
    pub fn ride_to(&mut self, centre: Point) -> Point {
        let made = centre - self.state.centre;
        self.go_to(centre);
        self.last.carry += made;
        made
    }

    /// Puts its centre at a place, off the ground and with the velocity that it had.
    pub fn place(&mut self, centre: Point) {
        (self.state, self.last) =
            (MoveState { velocity: self.state.velocity, ..MoveState::at(centre) }, LastStep::NONE);
    }

    /// Gives it another shape with the same lowest point. Only a sphere or a capsule can have its own up.
    pub fn resize<S: Arithmetic>(&mut self, size: UprightSize) -> Result<(), Error> {
        require(size.disc_radius == 0 || self.up.is_y(), Error::WrongKind)?;
        let [old, new] =
            [self.size, size].map(|size| self.in_world::<S>(Point::upward(size.lift())));
        (self.size, self.state.centre) = (size, self.state.centre - old + new);
        Ok(())
    }

    /// The rotation from its frame to the world's, unless they are the same.
    #[inline]
    pub fn frame<S: Arithmetic>(&self) -> Option<Rotation<S>> {
        (!self.up.is_y()).then(|| self.up.frame())
    }

    /// An offset or a velocity of its frame, in the world's.
    #[inline]
    pub fn in_world<S: Arithmetic>(&self, local: Point) -> Point {
        self.frame::<S>().map_or(local, |frame| frame.apply_point(local))
    }

    #[inline]
    pub fn in_frame<S: Arithmetic>(&self, offset: Point) -> Point {
        self.frame::<S>().map_or(offset, |frame| frame.undo_point(offset))
    }

    #[inline]
    pub fn direction_in_world<S: Arithmetic>(&self, local: Dir<S>) -> Dir<S> {
        self.frame::<S>().map_or(local, |frame| frame.apply(local))
    }

    #[inline]
    pub fn direction_in_frame<S: Arithmetic>(&self, direction: Dir<S>) -> Dir<S> {
        self.frame::<S>().map_or(direction, |frame| frame.undo(direction))
    }

    /// Its velocity and its carried velocity together, in the world's frame.
    pub fn whole_velocity<S: Arithmetic>(&self) -> Point {
        self.in_world::<S>(self.state.velocity + self.state.carried)
    }

    /// The flag of the movers that block its kind.
    pub fn blocked_by(&self) -> Flags {
        if self.has(Flags::IS_PLAYER) { Flags::BLOCK_PLAYERS } else { Flags::BLOCK_ACTORS }
    }

    /// Whether each one's mask has the other's layer, and neither ignores the other.
    pub fn notices(&self, slot: usize, other: &Self, other_slot: usize) -> bool {
        let (own, theirs) = (&self.settings, &other.settings);
        let ignored =
            own.ignore.unbounded_shr(other_slot as u32) | theirs.ignore.unbounded_shr(slot as u32);
        own.mask & theirs.layer != 0 && theirs.mask & own.layer != 0 && ignored & 1 == 0
    }

    /// Whether they bump or touch when they overlap.
    pub fn meets(&self, slot: usize, other: &Self, other_slot: usize) -> bool {
        self.has(Flags::COLLIDE_ACTORS)
            && other.has(Flags::COLLIDE_ACTORS)
            && self.notices(slot, other, other_slot)
    }

    /// Whether two that meet would bump.
    pub fn blocks(&self, other: &Self) -> bool {
        self.has(other.blocked_by()) && other.has(self.blocked_by())
    }
}
