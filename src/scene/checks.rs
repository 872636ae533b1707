//! The limits on what the game gives, and the stored form of numbers that keep them.

use crate::math::{Dir, METRE, Point, Quat, Scalar, UnitQuat, Up, Vec3, WORLD_LIMIT, millimetres};
use crate::status::{Error, require};

/// The farthest that an upright reaches from its centre: 128 m.
pub const MAX_REACH: i32 = 128 * METRE;
/// The least radius: 1 mm.
pub const MIN_RADIUS: i32 = millimetres(1);

/// The stored form of a number, if it is finite and from `least` to `most`.
pub fn checked_number<S: Scalar>(value: S, least: i32, most: i32) -> Result<i32, Error> {
    value.checked_raw(most).filter(|&raw| raw >= least).ok_or(Error::OutOfRange)
}

/// The stored form of a vector, if it is finite and within ±`limit`.
pub fn checked_vector<S: Scalar>(vector: Vec3<S>, limit: i32) -> Result<Point, Error> {
    require(vector.components().iter().all(|part| part.is_within(limit)), Error::OutOfRange)?;
    Ok(vector.to_point())
}

/// The stored form of a place.
pub fn checked_place<S: Scalar>(position: Vec3<S>) -> Result<Point, Error> {
    checked_vector(position, WORLD_LIMIT)
}

/// The stored form of a rotation.
pub fn checked_rotation<S: Scalar>(rotation: Quat<S>) -> Result<UnitQuat, Error> {
    UnitQuat::from_quat(rotation).ok_or(Error::OutOfRange)
}

/// The direction of a vector, or zero if it has none.
pub fn checked_direction<S: Scalar>(vector: Vec3<S>) -> Result<Dir<S>, Error> {
    require(vector.components().iter().all(|part| part.is_within(WORLD_LIMIT)), Error::OutOfRange)?;
    let flushed = vector.map(S::flushed);
    // Most come with length one, and then nothing need wait for a root and a division.
    if S::IS_FLOAT {
        let direction = flushed.map(S::to_unit);
        if S::is_nearly_one(direction.dot(direction)) {
            return Ok(direction);
        }
    }
    Ok(flushed.normalize().0)
}

/// The stored form of the way that is up.
pub fn checked_up<S: Scalar>(up: Vec3<S>) -> Result<Up, Error> {
    Some(Up::new::<S>(checked_direction(up)?)).filter(|up| up.is_sound()).ok_or(Error::OutOfRange)
}

/// A time step as a fraction. One too short to move anything could be subnormal, which processors treat
/// differently, and so it is zero.
pub fn checked_dt<S: Scalar>(dt: S) -> Result<S::Unit, Error> {
    Ok(if checked_number(dt, 0, METRE)? == 0 { S::ZERO } else { dt }.to_unit())
}
