//! One side of the region that a mover is free in.

use crate::math::{Arithmetic, Dir, Vec3};
use crate::world::Handle;

/// Where a plane came from.
#[derive(Clone, Copy, Debug, Default)]
pub struct Origin {
    pub owner: Handle,
    /// An index in a level's table of surfaces. For anything else it is the material.
    pub surface: u16,
    /// The bits below. The high byte counts the repeats that start with the mover still over a face
    /// that it touches.
    pub(super) kind: u16,
}

impl Origin {
    /// The plane is a triangle's own, and not that of an edge or a corner.
    pub(super) const FACE: u16 = 1;
    /// Its triangle could be stood on.
    pub(super) const TREAD: u16 = 1 << 1;
    /// Only the triangle's edges have been looked at, and as if the mover were a capsule.
    pub(super) const ROUGH: u16 = 1 << 2;

    pub fn new(owner: Handle, surface: u16, is_face: bool) -> Self {
        Self { owner, surface, kind: is_face.into() }
    }

    pub fn is_face(&self) -> bool {
        self.kind & Self::FACE != 0
    }

    pub fn is_tread(&self) -> bool {
        self.kind & Self::TREAD != 0
    }

    pub(super) fn lasts(&self) -> u32 {
        (self.kind >> 8).into()
    }

    pub(super) fn set_lasts(&mut self, count: u32) {
        self.kind = self.kind & 0xff | (count as u16) << 8;
    }
}

/// One side of a region.
#[derive(Clone, Copy, Debug, Default)]
pub struct Plane<S: Arithmetic> {
    pub normal: Dir<S>,
    /// How far the mover's skin is from it.
    pub gap: S,
    /// Points that are no farther than this along the normal are behind it.
    pub hides: S,
    pub origin: Origin,
}

impl<S: Arithmetic> Plane<S> {
    /// How far the mover may go toward it, and get no farther into its skin.
    pub fn room(&self) -> S {
        self.gap.positive()
    }

    /// The room that is left after a move.
    pub fn after(&self, offset: &Vec3<S>) -> S {
        self.room() + offset.dot(self.normal)
    }
}
