//! How a mover behaves: as the game says it, and as the world stores it.

use super::checks::ranged;
use crate::math::{METRE, Scalar, millimetres};
use crate::movement::{MAX_SPEED, Motion, MoveRules, PackedNormal};
use crate::status::{Error, require};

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
        /// It is a player.
        const IS_PLAYER = 1 << 4;
        /// It is not snapped to the ground.
        const NO_SNAP = 1 << 5;
        /// As a walker, it leaves a ramp with the speed that it had along it. It is never snapped.
        const LAUNCH = 1 << 6;
        /// A bump changes its velocity, by mass and with its `bounce`, whatever its motion.
        const BUMP_VELOCITY = 1 << 7;
        /// If it stops or bounces, it meets the hit models of other movers in place of their shapes.
        const MEET_HIT_MODELS = 1 << 8;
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
    /// On the ground it slows by this many times its gravity, up to 15 (0). A mover that slides or bounces
    /// comes to rest on any slope whose tangent is less.
    pub friction: S,
}

impl Settings<i32> {
    /// The defaults, in stored units.
    pub(crate) const DEFAULT: Self = Self {
        motion: Motion::Walk,
        flags: Flags::COLLIDE_WORLD
            .union(Flags::COLLIDE_ACTORS)
            .union(Flags::BLOCK_ACTORS)
            .union(Flags::BLOCK_PLAYERS),
        layer: 1,
        mask: u16::MAX,
        ignore: 0,
        user: 0,
        gravity: 10 * METRE,
        mass: METRE,
        skin: millimetres(10),
        step_height: millimetres(350),
        slope_limit: 45 * METRE,
        snap: millimetres(350),
        bounce: METRE / 2,
        friction: 0,
    };

    fn metres<S: Scalar>(&self) -> Settings<S> {
        let Self { motion, flags, layer, mask, ignore, user, .. } = *self;
        let [gravity, mass, skin, step_height, slope_limit, snap, bounce, friction] =
            self.numbers().map(S::from_raw);
        Settings {
            motion,
            flags,
            layer,
            mask,
            ignore,
            user,
            gravity,
            mass,
            skin,
            step_height,
            slope_limit,
            snap,
            bounce,
            friction,
        }
    }
}

impl<S: Copy> Settings<S> {
    fn numbers(&self) -> [S; 8] {
        [
            self.gravity,
            self.mass,
            self.skin,
            self.step_height,
            self.slope_limit,
            self.snap,
            self.bounce,
            self.friction,
        ]
    }
}

impl<S: Scalar> Default for Settings<S> {
    fn default() -> Self {
        Settings::DEFAULT.metres()
    }
}

/// The least and greatest of each number, in the order of their fields.
const RANGES: [[i32; 2]; 8] = [
    [-MAX_SPEED, MAX_SPEED],
    [millimetres(1), 10_000 * METRE],
    [millimetres(2), millimetres(250)],
    [0, 15 * METRE],
    [0, 85 * METRE],
    [0, 15 * METRE],
    [0, METRE],
    [0, 15 * METRE],
];

/// A step height, a snap or a friction is stored without this many low bits, and so reaches 16.
const LENGTH_SHIFT: u32 = 4;
/// The same for a slope limit, which is stored in 1/256 of a degree.
const ANGLE_SHIFT: u32 = 8;
/// The same for a bounce, which is stored in Q2.14.
const SHARE_SHIFT: u32 = 2;

/// A mover's settings, each in as few bits as it needs.
#[derive(Clone, Copy, Debug)]
pub struct StoredSettings {
    pub gravity: i32,
    pub mass: i32,
    pub user: u32,
    pub ignore: u32,
    pub layer: u16,
    pub mask: u16,
    pub skin: u16,
    pub step_height: u16,
    pub snap: u16,
    pub slope_limit: u16,
    pub bounce: u16,
    pub friction: u16,
    /// The least Y of a normal that it stands on, in Q2.14. It follows from the slope limit.
    pub cos_slope: u16,
    pub flags: u16,
    pub motion: Motion,
}

impl StoredSettings {
    /// All zeros, to fill memory with.
    pub const EMPTY: Self = Self {
        gravity: 0,
        mass: 0,
        user: 0,
        ignore: 0,
        layer: 0,
        mask: 0,
        skin: 0,
        step_height: 0,
        snap: 0,
        slope_limit: 0,
        bounce: 0,
        friction: 0,
        cos_slope: 0,
        flags: 0,
        motion: Motion::Walk,
    };

    /// The stored form of the game's settings, if they are all in range.
    pub fn new<S: Scalar>(settings: &Settings<S>) -> Result<Self, Error> {
        require(Flags::all().contains(settings.flags), Error::OutOfRange)?;
        let mut numbers = [0; 8];
        for ((raw, number), [least, most]) in numbers.iter_mut().zip(settings.numbers()).zip(RANGES)
        {
            *raw = ranged(number, least, most)?;
        }
        let [gravity, mass, skin, step_height, slope_limit, snap, bounce, friction] = numbers;
        let Settings { motion, layer, mask, ignore, user, .. } = *settings;
        let rounded = |raw: i32, shift: u32| ((raw + (1 << (shift - 1))) >> shift) as u16;
        let slope_limit = rounded(slope_limit, ANGLE_SHIFT);
        Ok(Self {
            gravity,
            mass,
            user,
            ignore,
            layer,
            mask,
            skin: skin as u16,
            step_height: rounded(step_height, LENGTH_SHIFT),
            snap: rounded(snap, LENGTH_SHIFT),
            slope_limit,
            bounce: (bounce >> SHARE_SHIFT) as u16,
            friction: rounded(friction, LENGTH_SHIFT),
            cos_slope: cos_slope(slope_limit),
            flags: settings.flags.bits() as u16,
            motion,
        })
    }

    /// The same settings with all that follows from them worked out, if they are in range.
    pub fn checked(self) -> Option<Self> {
        let is_in_range =
            |(number, [least, most]): (i32, [i32; 2])| (least..=most).contains(&number);
        let is_sound = self.unpack().numbers().into_iter().zip(RANGES).all(is_in_range);
        (is_sound && Flags::all().contains(self.flags()))
            .then(|| Self { cos_slope: cos_slope(self.slope_limit), ..self })
    }

    /// The settings as the game reads them back.
    pub fn get<S: Scalar>(&self) -> Settings<S> {
        self.unpack().metres()
    }

    fn unpack(&self) -> Settings<i32> {
        let Self { gravity, mass, user, ignore, layer, mask, motion, .. } = *self;
        Settings {
            motion,
            flags: self.flags(),
            layer,
            mask,
            ignore,
            user,
            gravity,
            mass,
            skin: self.skin.into(),
            step_height: i32::from(self.step_height) << LENGTH_SHIFT,
            slope_limit: i32::from(self.slope_limit) << ANGLE_SHIFT,
            snap: i32::from(self.snap) << LENGTH_SHIFT,
            bounce: i32::from(self.bounce) << SHARE_SHIFT,
            friction: i32::from(self.friction) << LENGTH_SHIFT,
        }
    }

    pub fn flags(&self) -> Flags {
        Flags::from_bits_retain(self.flags.into())
    }

    pub fn has(&self, flags: Flags) -> bool {
        self.flags().contains(flags)
    }

    /// What a move needs of them.
    pub fn rules(&self) -> MoveRules {
        let Settings { motion, skin, step_height, snap, gravity, .. } = self.unpack();
        MoveRules {
            motion,
            skin,
            step_height,
            snap: if self.flags().intersects(Flags::NO_SNAP | Flags::LAUNCH) { 0 } else { snap },
            cos_slope: i32::from(self.cos_slope) << 16,
            bounce: i32::from(self.bounce) << 16,
            gravity,
            rides_ramps: self.has(Flags::LAUNCH),
        }
    }

    /// Whether a surface with that normal, in the mover's frame, is ground to it.
    pub fn stands_on(&self, normal: PackedNormal) -> bool {
        i32::from(normal.0.y) >= i32::from(self.cos_slope)
    }

    /// Its friction times a speed.
    pub fn grip(&self, speed: i32) -> i32 {
        ((i64::from(speed) * i64::from(self.friction)) >> (16 - LENGTH_SHIFT)) as i32
    }
}

/// A little under the cosine of a slope limit, so that a ramp built at exactly the limit is walked on
/// once it is baked.
fn cos_slope(angle: u16) -> u16 {
    cosine(angle) - 8
}

/// The cosine of up to 85 degrees, from 1/256 of a degree to Q2.14: five terms of its series, in Q15.
fn cosine(angle: u16) -> u16 {
    const ONE: u32 = 1 << 15;
    /// That unit of angle in radians, in Q31.
    const UNIT: u32 = 146_409;
    let radians = (u32::from(angle) * UNIT) >> 16;
    let (square, mut sum) = ((radians * radians) >> 15, ONE);
    for share in &[ONE / 56, ONE / 30, ONE / 12, ONE / 2] {
        sum = ONE - ((((square * sum) >> 15) * share) >> 15);
    }
    (sum >> 1) as u16
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_cosine_of_every_slope_limit_is_within_two_of_its_units() {
        for angle in 0..=85 * 256 {
            let exact = libm::cos((f64::from(angle) / 256.0).to_radians()) * 16384.0;
            assert!((f64::from(super::cosine(angle)) - exact).abs() < 2.0, "{angle}");
        }
    }
}
