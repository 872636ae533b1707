//! Between a mover's [`Settings`] and the form that they are stored in.

use super::definition::{MAX_SPEED, cosine, ranged};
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
        self.least_up = ((cosine::<S>(i32::from(self.slope_limit) << 8) >> 16) - 8) as u16;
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
