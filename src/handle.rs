//! Names for the things in a world.

use bytemuck::{Pod, Zeroable};

/// Names a mover, level or instance. It goes stale when that is removed, and is not used again
/// until its slot has been filled 65,536 more times.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct Handle(u32);

/// What a handle names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Mover = 1,
    Level = 2,
    Instance = 3,
}

/// The most slots of one kind that handles can tell apart.
pub(crate) const MAX_SLOTS: usize = 1 << 14;

impl Handle {
    /// Names nothing.
    pub const NULL: Self = Self(0);

    /// The number that C uses for it.
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// The handle with that number.
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// A mover's bit in a set of movers to ignore, or zero if this names no mover.
    pub fn mover_bit(self) -> u32 {
        let slot = (self.0 ^ Self::new(Kind::Mover, 0, 0).0) >> 16;
        if slot < 32 { 1 << slot } else { 0 }
    }

    pub(crate) const fn new(kind: Kind, slot: usize, generation: u16) -> Self {
        Self((kind as u32) << 30 | (slot as u32) << 16 | generation as u32)
    }

    /// Its slot, if it is of that kind.
    pub(crate) fn slot(self, kind: Kind) -> Option<usize> {
        (self.0 >> 30 == kind as u32).then_some((self.0 >> 16) as usize % MAX_SLOTS)
    }
}
