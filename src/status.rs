//! Why a call was refused.

/// Declares [`Error`] and its messages from one list, which the C status codes also follow.
macro_rules! errors {
    ($($name:ident = $code:literal, $message:literal;)*) => {
        /// Why a call was refused. A refused call changes nothing.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[non_exhaustive]
        #[repr(u32)]
        pub enum Error {
            $(#[doc = $message] $name = $code,)*
        }

        impl Error {
            /// What zero, each code and any later one mean, in order, and each ending in a NUL for C.
            #[cfg(feature = "c-abi")]
            pub(crate) const C_MESSAGES: &str = concat!("no error\0", $($message, "\0",)* "unknown status\0");

            /// What it means, in one line.
            pub const fn message(self) -> &'static str {
                match self {
                    $(Self::$name => $message,)*
                }
            }
        }
    };
}

errors! {
    NullPointer = 1, "a pointer is null";
    StaleHandle = 2, "the handle is null, of the wrong kind, or names something that was removed";
    OutOfRange = 3, "a number is not finite, or is outside its range";
    Full = 4, "the world has no room for another of these";
    TooSmall = 5, "the memory, buffer or struct is too small";
    Misaligned = 6, "the memory is not aligned: a blob needs 4 bytes, and a world what a pointer needs";
    NotABlob = 7, "these bytes are not a Jostle blob";
    CutOff = 8, "the blob or snapshot is cut off";
    Damaged = 9, "the blob or snapshot is damaged";
    LaterVersion = 10, "the blob or snapshot needs a later version of Jostle";
    WrongKind = 11, "the blob, snapshot or object is of the wrong kind for this call";
    Blocked = 12, "the change would put a mover inside solid geometry";
    MissingBlob = 13, "the snapshot names a blob that was not supplied";
}

impl core::fmt::Display for Error {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        formatter.write_str(self.message())
    }
}

impl core::error::Error for Error {}

/// `Ok` when `holds`, and otherwise `error`.
pub(crate) fn require(holds: bool, error: Error) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(error) }
}
