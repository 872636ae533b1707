//! Status codes.

use core::ffi::c_char;

use crate::Error;

/// JOSTLE_OK, or why a call was refused.
pub type jostle_status = u32;

/// The call was carried out.
pub const JOSTLE_OK: jostle_status = 0;
/// A pointer is NULL.
pub const JOSTLE_NULL_POINTER: jostle_status = 1;
/// The handle is zero, of the wrong kind, or names something that was removed.
pub const JOSTLE_STALE_HANDLE: jostle_status = 2;
/// A number is not finite, or is outside its range.
pub const JOSTLE_OUT_OF_RANGE: jostle_status = 3;
/// The world has no room for another of these.
pub const JOSTLE_FULL: jostle_status = 4;
/// The memory, buffer or struct is too small.
pub const JOSTLE_TOO_SMALL: jostle_status = 5;
/// The memory is not aligned.
pub const JOSTLE_MISALIGNED: jostle_status = 6;
/// The bytes are not a blob.
pub const JOSTLE_NOT_A_BLOB: jostle_status = 7;
/// The blob or snapshot is cut off.
pub const JOSTLE_CUT_OFF: jostle_status = 8;
/// The blob or snapshot is damaged.
pub const JOSTLE_DAMAGED: jostle_status = 9;
/// The blob or snapshot needs a later version of Jostle.
pub const JOSTLE_LATER_VERSION: jostle_status = 10;
/// The blob, snapshot or object is of the wrong kind for this call.
pub const JOSTLE_WRONG_KIND: jostle_status = 11;
/// The change would put a mover inside solid geometry.
pub const JOSTLE_BLOCKED: jostle_status = 12;
/// The snapshot names a blob that was not supplied.
pub const JOSTLE_MISSING_BLOB: jostle_status = 13;

same_codes! {
    JOSTLE_NULL_POINTER = Error::NullPointer,
    JOSTLE_STALE_HANDLE = Error::StaleHandle,
    JOSTLE_OUT_OF_RANGE = Error::OutOfRange,
    JOSTLE_FULL = Error::Full,
    JOSTLE_TOO_SMALL = Error::TooSmall,
    JOSTLE_MISALIGNED = Error::Misaligned,
    JOSTLE_NOT_A_BLOB = Error::NotABlob,
    JOSTLE_CUT_OFF = Error::CutOff,
    JOSTLE_DAMAGED = Error::Damaged,
    JOSTLE_LATER_VERSION = Error::LaterVersion,
    JOSTLE_WRONG_KIND = Error::WrongKind,
    JOSTLE_BLOCKED = Error::Blocked,
    JOSTLE_MISSING_BLOB = Error::MissingBlob,
}

/// What a status means, in one line. Never NULL.
#[unsafe(no_mangle)]
pub extern "C" fn jostle_status_message(status: jostle_status) -> *const c_char {
    let (mut rest, mut before) =
        (Error::C_MESSAGES.as_bytes(), status.min(JOSTLE_MISSING_BLOB + 1));
    while let ([byte, later @ ..], 1..) = (rest, before) {
        (rest, before) = (later, before - u32::from(*byte == 0));
    }
    rest.as_ptr().cast()
}

/// The status of a call.
pub(super) fn status(call: impl FnOnce() -> Result<(), Error>) -> jostle_status {
    match call() {
        Ok(()) => JOSTLE_OK,
        Err(error) => error as jostle_status,
    }
}
