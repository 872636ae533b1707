//! What a mover remembers of its meetings with others.

/// The slots after one, as a set.
pub fn slots_after(slot: usize) -> u32 {
    !1 << (slot % 32)
}

/// Two movers have a bit each for one another. The lower slot's says that they have been reported to touch,
/// and the higher slot's that they bumped in the last step. Each method takes the slot of its own mover.
#[derive(Clone, Copy, Debug)]
pub struct Partners(pub u32);

impl Partners {
    /// The movers in higher slots that it touches.
    pub fn touching(self, slot: usize) -> u32 {
        self.0 & slots_after(slot)
    }

    pub fn set_touching(&mut self, slot: usize, touching: u32) {
        self.0 = self.bumping(slot) | touching;
    }

    /// The movers in lower slots that it bumped.
    pub fn bumping(self, slot: usize) -> u32 {
        self.0 & !slots_after(slot)
    }

    pub fn set_bumping(&mut self, slot: usize, bumping: u32) {
        self.0 = self.touching(slot) | bumping;
    }
}
