//! The memory that a world lives in.

use super::arenas::{Arenas, Capacities};
use crate::math::Scalar;
use crate::model::Bone;
use crate::movement::{Candidate, ListedFace};
use crate::scene::{Instance, ListHead, MAX_MOVERS, Mover};
use crate::spatial::NodePair;
use crate::step::{StoredEvent, Travel, TriggerEntry};

/// The default for a [`Memory`]'s `CACHE`.
pub const DEFAULT_CACHE: usize = if size_of::<usize>() == 8 { 32 } else { 0 };

/// The memory for a [`World`](super::World). It can be a `static`: [`Memory::new`] is `const`,
/// and all zeros.
///
/// - `EVENTS`: the most events in a step.
/// - `INSTANCES`: one for each instance, trigger and platform, and for each box or model on a mover.
/// - `SCRATCH`: the triangles that a mover can weigh at once, from 4 to 255. Fewer makes dense places
///   slower. Two worlds give the same bits only if they have the same scratch.
/// - `JOINTS`: the joints of all the poses of animated models.
/// - `MOVERS`: the most movers, from 1 to 32.
/// - `CACHE`: the triangles near each mover that are kept ready from step to step, up to 255. It makes
///   steps faster, and changes no result. The default is 32 where pointers have 64 bits, and none elsewhere.
pub struct Memory<
    'a,
    S: Scalar,
    const EVENTS: usize = 64,
    const INSTANCES: usize = 8,
    const SCRATCH: usize = 10,
    const JOINTS: usize = 0,
    const MOVERS: usize = MAX_MOVERS,
    const CACHE: usize = DEFAULT_CACHE,
> {
    events: [StoredEvent; EVENTS],
    instances: [Instance<'a>; INSTANCES],
    nodes: [NodePair; INSTANCES],
    restless: [u16; INSTANCES],
    overlaps: [TriggerEntry; INSTANCES],
    candidates: [Candidate<S>; SCRATCH],
    joints: [Bone<S>; JOINTS],
    movers: [Mover; MOVERS],
    travels: [Travel; MOVERS],
    heads: [ListHead; MOVERS],
    neighbours: [[ListedFace<S>; CACHE]; MOVERS],
}

impl<
    'a,
    S: Scalar,
    const EVENTS: usize,
    const INSTANCES: usize,
    const SCRATCH: usize,
    const JOINTS: usize,
    const MOVERS: usize,
    const CACHE: usize,
> Memory<'a, S, EVENTS, INSTANCES, SCRATCH, JOINTS, MOVERS, CACHE>
{
    const CAPACITIES: Capacities = Capacities {
        events: EVENTS,
        instances: INSTANCES,
        scratch: SCRATCH,
        joints: JOINTS,
        movers: MOVERS,
        cache: CACHE,
    };

    /// Memory with nothing in it.
    pub const fn new() -> Self {
        const { assert!(Self::CAPACITIES.are_allowed(), "a capacity is out of range") };
        Self {
            events: [StoredEvent::EMPTY; EVENTS],
            instances: [Instance::EMPTY; INSTANCES],
            nodes: [NodePair::EMPTY; INSTANCES],
            restless: [0; INSTANCES],
            overlaps: [TriggerEntry::EMPTY; INSTANCES],
            candidates: [Candidate::EMPTY; SCRATCH],
            joints: [Bone::ZERO; JOINTS],
            movers: [Mover::EMPTY; MOVERS],
            travels: [Travel::EMPTY; MOVERS],
            heads: [ListHead::EMPTY; MOVERS],
            neighbours: [[ListedFace::EMPTY; CACHE]; MOVERS],
        }
    }

    /// The borrow lasts as long as the memory can be used, so no second world finds it dirty.
    pub(super) fn arenas(&'a mut self) -> Arenas<'a, S> {
        let Self {
            events,
            instances,
            nodes,
            restless,
            overlaps,
            candidates,
            joints,
            movers,
            travels,
            heads,
            neighbours,
        } = self;
        let neighbours = neighbours.as_flattened_mut();
        Arenas {
            events,
            instances,
            nodes,
            restless,
            overlaps,
            candidates,
            joints,
            movers,
            travels,
            heads,
            neighbours,
        }
    }
}

impl<
    S: Scalar,
    const EVENTS: usize,
    const INSTANCES: usize,
    const SCRATCH: usize,
    const JOINTS: usize,
    const MOVERS: usize,
    const CACHE: usize,
> Default for Memory<'_, S, EVENTS, INSTANCES, SCRATCH, JOINTS, MOVERS, CACHE>
{
    fn default() -> Self {
        Self::new()
    }
}
