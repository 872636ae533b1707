//! A baked level, read in place.

use super::blob::{self, Blob};
use super::mesh::Mesh;
use super::rooms::{ROOMS, Rooms};
use super::triggers::Triggers;
use crate::math::{Scalar, Vec3};
use crate::status::{Error, require};

/// A baked level. It borrows its blob and copies nothing, so it can be read straight from flash.
#[derive(Clone, Copy, Debug)]
pub struct Level<'a> {
    pub(crate) blob: Blob<'a>,
    pub(crate) mesh: Mesh<'a>,
}

impl<'a> Level<'a> {
    /// Opens a blob and verifies it, in time that grows with its length.
    ///
    /// The bytes must start at a multiple of 4: see [`include_blob!`](crate::include_blob).
    pub fn load(bytes: &'a [u8]) -> Result<Self, Error> {
        let level = Self::read(Blob::open_checked(bytes)?)?;
        let Self { blob, mesh } = &level;
        let has_sound_rooms = Rooms::new(blob.optional(ROOMS)).is_some_and(|it| it.is_sound());
        require(
            mesh.is_sound(blob.version()) && has_sound_rooms && Triggers::new(blob).is_sound(),
            Error::Damaged,
        )?;
        Ok(level)
    }

    /// Opens a blob that the game trusts, in constant time.
    ///
    /// Damage that this misses gives wrong answers, and never a read outside the blob.
    pub fn load_trusted(bytes: &'a [u8]) -> Result<Self, Error> {
        Self::read(Blob::open(bytes)?)
    }

    pub(crate) fn read(blob: Blob<'a>) -> Result<Self, Error> {
        let words = blob.section(blob::MESH).ok_or(Error::WrongKind)?;
        Ok(Self { blob, mesh: Mesh::new(words).ok_or(Error::Damaged)? })
    }

    /// Its rooms. They are seldom asked for, so a world keeps no view of them.
    pub(crate) fn rooms(&self) -> Rooms<'a> {
        Rooms::new(self.blob.optional(ROOMS)).unwrap_or_default()
    }

    /// Names the blob in a snapshot. It depends only on the blob's bytes.
    pub fn id(&self) -> u32 {
        self.blob.id()
    }

    /// The least and greatest corner of the box around its triangles.
    pub fn bounds<S: Scalar>(&self) -> [Vec3<S>; 2] {
        let bounds = self.mesh.bounds();
        [bounds.min.metres(), bounds.max.metres()]
    }

    /// How many rooms the level is split into: from 1 to 32.
    pub fn room_count(&self) -> u32 {
        self.rooms().count()
    }
}

/// Includes a blob in the program as `&'static [u8]`, aligned as [`Level::load`] needs.
#[macro_export]
macro_rules! include_blob {
    ($path:expr) => {{
        #[repr(C, align(4))]
        struct Aligned<Bytes: ?Sized>(Bytes);
        static BLOB: &Aligned<[u8]> = &Aligned(*include_bytes!($path));
        &BLOB.0
    }};
}
