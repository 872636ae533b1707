//! What the game says about a mover: its shape, and how it behaves.

use crate::math::{Dir, METRE, Point, Scalar, Vec3, WORLD_LIMIT, millimetres};
use crate::status::{Error, require};

/// The greatest speed along any axis: 2,000 m/s.
pub(crate) const MAX_SPEED: i32 = 2000 * METRE;
/// The farthest that a shape reaches from its centre: 128 m.
pub(crate) const MAX_REACH: i32 = 128 * METRE;
/// The least radius: 1 mm.
pub(crate) const MIN_RADIUS: i32 = millimetres(1);
/// The radius and height of the default character.
pub(crate) const CHARACTER: [i32; 2] = [millimetres(400), millimetres(1800)];

/// A shape that stands upright and never turns. It is placed by its lowest point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[repr(u32)]
pub enum Shape<S> {
    /// A sphere.
    Sphere {
        /// From 1 mm to 128 m.
        radius: S,
    } = 1,
    /// A capsule.
    Capsule {
        /// From 1 mm to 128 m.
        radius: S,
        /// From end to end: at least twice the radius, and at most 256 m.
        height: S,
    },
    /// A cylinder.
    Cylinder {
        /// From 1 mm to 128 m.
        radius: S,
        /// From 2 mm to 256 m.
        height: S,
    },
}

impl<S: Scalar> Shape<S> {
    /// Its stored form: the `disc`, `half` and `round` of an upright.
    pub(crate) fn size(&self) -> Result<Point, Error> {
        let mut size = Point::ZERO;
        self.take_size(&mut size)?;
        Ok(size)
    }

    /// The same, in place of zeros.
    pub(crate) fn take_size(&self, size: &mut Point) -> Result<(), Error> {
        let (Self::Sphere { radius }
        | Self::Capsule { radius, .. }
        | Self::Cylinder { radius, .. }) = *self;
        size.z = ranged(radius, MIN_RADIUS, MAX_REACH)?;
        if let Self::Capsule { height, .. } | Self::Cylinder { height, .. } = *self {
            size.y = (ranged(height, 2 * MIN_RADIUS - 1, 2 * MAX_REACH)? + 1) >> 1;
            if matches!(self, Self::Cylinder { .. }) {
                (size.x, size.z) = (size.z, 0);
            }
            size.y -= size.z;
            require(size.y >= 0, Error::OutOfRange)?;
        }
        Ok(())
    }
}

/// How far an upright with that stored size reaches along each axis.
pub(crate) fn extent_of(size: Point) -> Point {
    Point::new(size.x + size.z, size.y + size.z, size.x + size.z)
}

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

bitflags::bitflags! {
    /// Who meets whom. Two movers interact when both have `COLLIDE_ACTORS`, each one's mask has the
    /// other's layer, and neither ignores the other. If each also blocks the other's kind they bump;
    /// otherwise they pass through each other, and touch.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: u32 {
        /// Levels, solid instances and platforms stop it.
        const COLLIDE_WORLD = 1;
        /// It meets other movers and triggers.
        const COLLIDE_ACTORS = 1 << 1;
        /// It blocks movers that are not players.
        const BLOCK_ACTORS = 1 << 2;
        /// It blocks players.
        const BLOCK_PLAYERS = 1 << 3;
        /// It is a player. Pushes turn it smoothly, where other walkers keep their course for longer.
        const IS_PLAYER = 1 << 4;
        /// It is not snapped to the ground.
        const NO_SNAP = 1 << 5;
    }
}

/// How a mover behaves. All of it may be changed between steps.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[repr(C)]
pub struct Settings<S> {
    /// What it does when it meets the level (`Walk`).
    pub motion: Motion,
    /// Who it meets (everything, blocking).
    pub flags: Flags,
    /// The layers that it is on (1).
    pub layer: u16,
    /// The layers of the movers, instances and surfaces that it meets (all).
    pub mask: u16,
    /// The movers that it passes by, as their [`mover_bit`](crate::Handle::mover_bit)s (none).
    pub ignore: u32,
    /// The game's own value, which comes back in hits and events (0).
    pub user: u32,
    /// Its downward acceleration in m/s², within ±2,000 (10).
    pub gravity: S,
    /// Its weight in a bump, from 0.001 to 10,000 (1). Only the ratio of two masses matters.
    pub mass: S,
    /// The gap that it keeps from the level, from 0.002 to 0.25 m (0.01). Too low and rounding
    /// catches it on seams; too high and it visibly floats.
    pub skin: S,
    /// The tallest ledge that it walks onto, up to 15 m (0.35). Too low and stairs block it; too
    /// high and it climbs furniture.
    pub step_height: S,
    /// The steepest ground that it stands on, up to 85 degrees (45). Too low and it slides off
    /// ramps; too high and it walks up cliffs.
    pub slope_limit: S,
    /// The farthest that it is pulled down to stay on the ground, up to 15 m (0.35). Too low and it
    /// skips down stairs; too high and it sticks to the far side of a jump.
    pub snap: S,
    /// The share of its speed into a surface that a bounce gives back, from 0 to 1 (0.5).
    pub bounce: S,
}

/// The stored form of each default from `gravity` to `bounce`.
pub(crate) const DEFAULT_NUMBERS: [i32; 7] = {
    use millimetres as mm;
    [mm(10_000), mm(1000), mm(10), mm(350), mm(45_000), mm(350), mm(500)]
};

impl<S: Copy> Settings<S> {
    /// The defaults, given those numbers.
    pub(crate) const fn around(numbers: [S; 7]) -> Self {
        let [gravity, mass, skin, step_height, slope_limit, snap, bounce] = numbers;
        Self {
            motion: Motion::Walk,
            flags: Flags::COLLIDE_WORLD
                .union(Flags::COLLIDE_ACTORS)
                .union(Flags::BLOCK_ACTORS)
                .union(Flags::BLOCK_PLAYERS),
            layer: 1,
            mask: u16::MAX,
            ignore: 0,
            user: 0,
            gravity,
            mass,
            skin,
            step_height,
            slope_limit,
            snap,
            bounce,
        }
    }
}

impl<S: Scalar> Default for Settings<S> {
    fn default() -> Self {
        Self::around(DEFAULT_NUMBERS.map(S::from_raw))
    }
}

/// A mover to add to a world. The default is a character at the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[repr(C)]
pub struct MoverDef<S> {
    /// Its lowest point.
    pub position: Vec3<S>,
    /// In m/s, within ±2,000 on each axis.
    pub velocity: Vec3<S>,
    /// Its shape (a capsule of radius 0.4 and height 1.8).
    pub shape: Shape<S>,
    /// How it behaves.
    pub settings: Settings<S>,
}

impl<S: Scalar> MoverDef<S> {
    /// The default character, with its lowest point at `position`.
    pub fn at(position: Vec3<S>) -> Self {
        let (radius, height) = (S::from_raw(CHARACTER[0]), S::from_raw(CHARACTER[1]));
        Self {
            position,
            velocity: Vec3::ZERO,
            shape: Shape::Capsule { radius, height },
            settings: Settings::default(),
        }
    }
}

impl<S: Scalar> Default for MoverDef<S> {
    fn default() -> Self {
        Self::at(Vec3::ZERO)
    }
}

/// The stored form of a number from the game, if it is finite and from `least` to `most`.
pub(crate) fn ranged<S: Scalar>(value: S, least: i32, most: i32) -> Result<i32, Error> {
    require(value.is_within(most), Error::OutOfRange)?;
    let raw = value.to_raw();
    if raw >= least { Ok(raw) } else { Err(Error::OutOfRange) }
}

/// Overwrites `point` with the stored form of a vector from the game, if that is finite and within ±`limit`.
pub(crate) fn take_bounded<S: Scalar>(
    vector: &Vec3<S>,
    limit: i32,
    point: &mut Point,
) -> Result<(), Error> {
    for part in vector.components() {
        require(part.is_within(limit), Error::OutOfRange)?;
    }
    *point = vector.to_point();
    Ok(())
}

/// The stored form of such a vector.
pub(crate) fn bounded<S: Scalar>(vector: Vec3<S>, limit: i32) -> Result<Point, Error> {
    let mut point = Point::ZERO;
    take_bounded(&vector, limit, &mut point)?;
    Ok(point)
}

/// The stored form of a place from the game.
pub(crate) fn placed<S: Scalar>(position: Vec3<S>) -> Result<Point, Error> {
    bounded(position, WORLD_LIMIT)
}

/// Finds the direction of a vector from the game, or zero if it has none.
pub(crate) fn take_heading<S: Scalar>(
    vector: &Vec3<S>,
    direction: &mut Dir<S>,
) -> Result<(), Error> {
    let flushed: &mut Vec3<S> = bytemuck::must_cast_mut(direction);
    for axis in 0..3 {
        require(vector.components()[axis].is_within(WORLD_LIMIT), Error::OutOfRange)?;
        flushed.components_mut()[axis] = vector.components()[axis].flushed();
    }
    // Most come with length one, and then nothing need wait for a root and a division.
    if !S::IS_FLOAT || !S::is_nearly_one(direction.dot(*direction)) {
        *direction = bytemuck::must_cast_ref::<_, Vec3<S>>(direction).normalize().0;
    }
    Ok(())
}
