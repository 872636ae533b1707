//! The other movers that may be in a mover's way.

use core::cell::Cell;

use crate::math::Aabb;

/// Sets of their slots.
pub struct Blockers {
    /// Only these can be within `envelope`.
    pub near: u32,
    pub envelope: Aabb,
    pub all: u32,
    /// Whether any search has gone outside the envelope.
    pub has_looked_beyond: Cell<bool>,
}

impl Blockers {
    /// A set of movers, with nothing known of where they are.
    pub fn anywhere(all: u32) -> Self {
        Self { near: all, envelope: Aabb::EMPTY, all, has_looked_beyond: Cell::new(false) }
    }

    /// Those that can be within an AABB.
    pub(super) fn around(&self, within: &Aabb) -> u32 {
        if self.envelope.contains(within) {
            return self.near;
        }
        self.has_looked_beyond.set(true);
        self.all
    }
}
