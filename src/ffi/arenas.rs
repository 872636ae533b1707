//! Laying a world's arenas out in the game's memory. Each is filled where it lies: a board's stack
//! could not hold a world on its way there.

use super::Real;
use crate::Error;
use crate::model::Bone;
use crate::movement::{Candidate, ListedFace};
use crate::scene::{Instance, ListHead, Mover};
use crate::spatial::NodePair;
use crate::status::require;
use crate::step::{StoredEvent, Travel, TriggerEntry};
use crate::world::{Arenas, Capacities};

/// The bytes that each unit of a capacity takes.
pub(super) const UNIT: Capacities = Capacities {
    events: size_of::<StoredEvent>(),
    instances: size_of::<Instance<'_>>()
        + size_of::<NodePair>()
        + size_of::<TriggerEntry>()
        + size_of::<u16>(),
    scratch: size_of::<Candidate<Real>>(),
    joints: size_of::<Bone<Real>>(),
    movers: size_of::<Mover>() + size_of::<Travel>(),
    cache: size_of::<ListedFace<Real>>(),
};

/// What a mover takes besides, in a world that has a cache.
pub(super) const LIST_HEAD: usize = size_of::<ListHead>();

/// Instances go first, and then the triangles, which may be in SIMD lanes. Halves of words go last. No other part needs padding.
pub(super) const PADDING: usize = align_of::<Candidate<Real>>() - 4;
const _: () = assert!(
    align_of::<(StoredEvent, NodePair, Bone<Real>, Mover, Travel, ListHead, TriggerEntry)>() == 4
);

impl Capacities {
    /// The bytes that they take, if a world can have them.
    pub(super) fn bytes(&self) -> Result<usize, Error> {
        require(self.are_allowed(), Error::OutOfRange)?;
        Ok(PADDING
            + UNIT.events * self.events
            + UNIT.instances * self.instances
            + UNIT.scratch * self.scratch
            + UNIT.joints * self.joints
            + UNIT.movers * self.movers
            + (LIST_HEAD + UNIT.cache * self.cache) * self.lists())
    }

    fn lists(&self) -> usize {
        if self.cache == 0 { 0 } else { self.movers }
    }

    /// Empty arenas in [`Self::bytes`] of memory that is aligned for a pointer.
    pub(super) unsafe fn carve(&self, mut memory: *mut u8) -> Arenas<'static, Real> {
        let rest = &mut memory;
        // SAFETY: the parts are laid end to end within what the caller promised.
        unsafe {
            Arenas {
                instances: take(rest, self.instances, &Instance::EMPTY),
                candidates: take(rest, self.scratch, &Candidate::EMPTY),
                neighbours: take(rest, self.lists() * self.cache, &ListedFace::EMPTY),
                nodes: take(rest, self.instances, &NodePair::EMPTY),
                events: take(rest, self.events, &StoredEvent::EMPTY),
                joints: take(rest, self.joints, &Bone::ZERO),
                movers: take(rest, self.movers, &Mover::EMPTY),
                travels: take(rest, self.movers, &Travel::EMPTY),
                heads: take(rest, self.lists(), &ListHead::EMPTY),
                overlaps: take(rest, self.instances, &TriggerEntry::EMPTY),
                restless: take(rest, self.instances, &0),
            }
        }
    }
}

/// Fills the start of `memory` with copies of a value, and moves it past them.
unsafe fn take<T: Copy>(memory: &mut *mut u8, count: usize, empty: &T) -> &'static mut [T] {
    let start = memory.wrapping_add(memory.addr().wrapping_neg() % align_of::<T>()).cast::<T>();
    // SAFETY: the caller's promise.
    unsafe {
        (0..count).for_each(|index| start.add(index).write(*empty));
        *memory = start.add(count).cast();
        core::slice::from_raw_parts_mut(start, count)
    }
}
