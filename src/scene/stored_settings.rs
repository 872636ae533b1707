//! A mover's settings as the world stores them.

use super::checks::checked_number;
use super::settings::{Flags, Settings};
use crate::math::{METRE, Scalar, millimetres};
use crate::movement::{MAX_SPEED, Motion, MoveRules, PackedNormal};
use crate::status::{Error, require};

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
            *raw = checked_number(number, least, most)?;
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
