//! Between a mover's [`Settings`] and the form that they are stored in.

use super::definition::{MAX_SPEED, ranged};
use super::mover::{MAX_MASS, MAX_SKIN, MIN_SKIN, Mover, from_short, to_short};
use super::{Flags, Settings};
use crate::math::{METRE, Scalar, millimetres};
use crate::status::{Error, require};

/// The least and greatest of each number, in the order of their fields.
const RANGES: [[i32; 2]; 7] = [
    [-MAX_SPEED, MAX_SPEED],
    [millimetres(1), MAX_MASS],
    [MIN_SKIN, MAX_SKIN],
    [0, 15 * METRE],
    [0, 85 * METRE],
    [0, 15 * METRE],
    [0, METRE],
];

impl Mover {
    /// Takes other settings, if they are all in range.
    pub(super) fn configure<S: Scalar>(&mut self, settings: &Settings<S>) -> Result<(), Error> {
        require(Flags::all().contains(settings.flags), Error::OutOfRange)?;
        let Settings { gravity, mass, skin, step_height, slope_limit, snap, bounce, .. } =
            *settings;
        let (numbers, mut raw) =
            ([gravity, mass, skin, step_height, slope_limit, snap, bounce], [0; 7]);
        for index in 0..RANGES.len() {
            raw[index] = ranged(numbers[index], RANGES[index][0], RANGES[index][1])?;
        }
        let [gravity, mass, skin, step_height, slope_limit, snap, bounce] = raw;
        (self.gravity, self.mass, self.user, self.ignore) =
            (gravity, mass, settings.user, settings.ignore);
        (self.flags, self.motion) = (settings.flags.bits() as u16, settings.motion as u16);
        (self.layer, self.mask) = (settings.layer, settings.mask);
        (self.skin, self.bounce) = (skin as u16, (bounce >> 2) as u16);
        (self.step_height, self.snap) = (to_short(step_height), to_short(snap));
        self.slope_limit = ((slope_limit + 128) >> 8) as u16;
        // A little under, so that a ramp built at exactly the limit is walked on once baked.
        self.least_up = cosine(self.slope_limit) - 8;
        Ok(())
    }

    /// Its settings, as they were rounded to be stored.
    pub(super) fn configuration<S: Scalar>(&self) -> Settings<S> {
        let raw = [
            self.gravity,
            self.mass,
            self.skin.into(),
            from_short(self.step_height),
            i32::from(self.slope_limit) << 8,
            from_short(self.snap),
            i32::from(self.bounce) << 2,
        ];
        let mut numbers = [S::ZERO; 7];
        for index in 0..raw.len() {
            numbers[index] = S::from_raw(raw[index]);
        }
        Settings {
            motion: self.motion(),
            flags: Flags::from_bits_retain(self.flags.into()),
            layer: self.layer,
            mask: self.mask,
            ignore: self.ignore,
            user: self.user,
            ..Settings::around(numbers)
        }
    }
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
