//! Little-endian integers, which blobs are made of.

use bytemuck::{Pod, Zeroable};

macro_rules! stored {
    ($($name:ident holds $type:ty),*) => {$(
        #[doc = concat!("An aligned, little-endian `", stringify!($type), "`.")]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
        #[repr(transparent)]
        pub struct $name($type);

        impl $name {
            /// The stored form of `value`.
            #[inline]
            pub const fn new(value: $type) -> Self {
                Self(value.to_le())
            }

            /// The value.
            #[inline]
            pub const fn get(self) -> $type {
                <$type>::from_le(self.0)
            }
        }
    )*};
}

stored!(U16 holds u16, I16 holds i16, U32 holds u32, I32 holds i32);
