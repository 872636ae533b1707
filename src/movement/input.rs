//! What a move takes and what it gives. All of it is integers, the same for both number types.

use super::obstacle::Source;
use super::shape::MovingShape;
use crate::Handle;
use crate::math::{Aabb, Arithmetic, Dir, METRE, Point, Vec3};

/// The greatest speed along any axis: 2,000 m/s.
pub const MAX_SPEED: i32 = 2000 * METRE;

/// What a mover does when it meets the level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Motion {
    /// It walks: it climbs steps, keeps to its slope limit and snaps to the ground.
    #[default]
    Walk,
    /// It slides along whatever it meets, as a swimmer or a flyer does.
    Slide,
    /// It stops dead.
    Stop,
    /// It bounces.
    Bounce,
}

impl Motion {
    /// Whether it keeps whatever velocity it has along the ground.
    pub(crate) fn coasts(self) -> bool {
        matches!(self, Self::Slide | Self::Bounce)
    }

    /// Whether it goes straight until it touches something.
    pub(crate) fn is_projectile(self) -> bool {
        matches!(self, Self::Stop | Self::Bounce)
    }
}

/// One move.
pub struct MoveInput<'i, S: Arithmetic> {
    pub shape: &'i dyn MovingShape<S>,
    pub rules: &'i MoveRules,
    pub state: &'i MoveState,
    /// Where the mover would go if nothing were in its way.
    pub desired: Point,
    /// The mover's centre goes no farther out than this.
    pub bounds: Aabb,
}

/// How a mover behaves. Lengths are in stored units, and fractions in Q2.30.
#[derive(Clone, Copy, Debug)]
pub struct MoveRules {
    pub motion: Motion,
    pub skin: i32,
    pub step_height: i32,
    /// Zero if it is not snapped to the ground.
    pub snap: i32,
    /// The least Y of a normal that it stands on.
    pub cos_slope: i32,
    pub bounce: i32,
    /// It is only read to tell a bounce from coming to rest.
    pub gravity: i32,
    /// Whether a walker that rises stays on ground that rises as fast.
    pub rides_ramps: bool,
}

/// All that one move leaves for the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveState {
    pub centre: Point,
    /// The velocity that the game steers.
    pub velocity: Point,
    /// The horizontal velocity that it got from a platform or a steep slope. It ends on landing.
    pub carried: Point,
    pub contacts: Contacts,
}

impl MoveState {
    /// At rest in the air.
    pub const fn at(centre: Point) -> Self {
        Self { centre, velocity: Point::ZERO, carried: Point::ZERO, contacts: Contacts::NONE }
    }
}

/// What came of a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveResult {
    pub state: MoveState,
    /// What [`MoveFlags::HIT`] is for.
    pub hit: Handle,
    /// What [`MoveFlags::CRUSHED`] is for.
    pub crusher: Handle,
    /// Where its centre was when it last bounced off a wall or ceiling.
    pub bounced_at: Option<Point>,
}

impl MoveResult {
    /// That of a move which has yet to go anywhere or meet anything.
    pub fn starting_from(state: &MoveState) -> Self {
        Self { state: *state, hit: Handle::NULL, crusher: Handle::NULL, bounced_at: None }
    }
}

/// What a mover met.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contacts {
    pub ground: StoredContact,
    /// The wall that hindered it most.
    pub wall: StoredContact,
    pub ceiling: StoredContact,
    pub flags: MoveFlags,
}

impl Contacts {
    pub const NONE: Self = Self {
        ground: StoredContact::NONE,
        wall: StoredContact::NONE,
        ceiling: StoredContact::NONE,
        flags: MoveFlags::empty(),
    };
}

bitflags::bitflags! {
    /// What else happened in a move.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct MoveFlags: u8 {
        /// It was still inside the level after being pushed as far as it could be.
        const STUCK = 1;
        /// A platform had it against something else.
        const CRUSHED = 1 << 1;
        /// It had more planes or pieces than there is room for, and may have gone less far.
        const LIMITED = 1 << 2;
        /// It met a wall or ceiling that is no mover, or as a projectile the ground.
        const HIT = 1 << 3;
        /// Its ground is an edge or a curve, and no flat face.
        const ON_EDGE = 1 << 4;
        /// It was on the ground before the move too.
        const KEPT_GROUND = 1 << 5;
    }
}

/// A surface that a mover met. Its owner is null if there is none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StoredContact {
    pub owner: Handle,
    pub normal: PackedNormal,
    pub material: u16,
}

impl StoredContact {
    pub const NONE: Self =
        Self { owner: Handle::NULL, normal: PackedNormal(Vec3::new(0, 0, 0)), material: 0 };

    pub(super) fn new<S: Arithmetic>(normal: Dir<S>, source: Source) -> Self {
        Self {
            owner: source.owner,
            normal: PackedNormal::new::<S>(normal),
            material: source.material,
        }
    }

    pub fn is_some(&self) -> bool {
        self.owner != Handle::NULL
    }
}

/// A direction in Q2.14.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PackedNormal(pub Vec3<i16>);

impl PackedNormal {
    pub const ONE: i32 = 1 << 14;

    pub fn new<S: Arithmetic>(normal: Dir<S>) -> Self {
        Self(normal.map(|part| S::scale_raw(Self::ONE, part) as i16))
    }

    pub fn direction<S: Arithmetic>(self) -> Dir<S> {
        self.unpack::<S>().map(S::to_unit)
    }

    pub fn unpack<S: Arithmetic>(self) -> Vec3<S> {
        self.stored().metres()
    }

    /// The offset of one metre that way.
    pub fn stored(self) -> Point {
        self.0.map(|part| i32::from(part) * (METRE / Self::ONE))
    }
}
