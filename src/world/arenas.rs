//! The parts of a world's memory, wherever they lie.

use crate::handle::MAX_SLOTS;
use crate::math::Scalar;
use crate::model::Bone;
use crate::movement::{Candidate, ListedFace};
use crate::scene::{Instance, ListHead, MAX_MOVERS, Mover};
use crate::spatial::NodePair;
use crate::step::{StoredEvent, Travel, TriggerEntry};

/// How much a world has room for. [`Memory`](super::Memory) says what each is.
#[derive(Clone, Copy)]
pub struct Capacities {
    pub events: usize,
    pub instances: usize,
    pub scratch: usize,
    pub joints: usize,
    pub movers: usize,
    pub cache: usize,
}

impl Capacities {
    pub const fn are_allowed(&self) -> bool {
        self.events <= 1 << 16
            && self.instances < MAX_SLOTS
            && matches!(self.scratch, 4..=255)
            && self.joints < 1 << 16
            && matches!(self.movers, 1..=MAX_MOVERS)
            && self.cache <= 255
    }
}

/// Each part starts full of its type's `EMPTY`.
pub struct Arenas<'a, S: Scalar> {
    pub events: &'a mut [StoredEvent],
    /// These four have an element for each instance.
    pub instances: &'a mut [Instance<'a>],
    pub nodes: &'a mut [NodePair],
    pub restless: &'a mut [u16],
    pub overlaps: &'a mut [TriggerEntry],
    pub candidates: &'a mut [Candidate<S>],
    pub joints: &'a mut [Bone<S>],
    /// These two have an element for each mover.
    pub movers: &'a mut [Mover],
    pub travels: &'a mut [Travel],
    /// The cache: a head and an equal share of the neighbours for each mover, or nothing.
    pub heads: &'a mut [ListHead],
    pub neighbours: &'a mut [ListedFace<S>],
}
