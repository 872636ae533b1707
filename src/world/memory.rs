//! The memory that a world lives in.

use super::contents::{LevelSlot, MAX_LEVELS, Sets};
use super::events::StoredEvent;
use super::motion::region::{Held, Planes};
use super::mover::{MAX_MOVERS, Mover};
use super::props::{Instance, InstanceGrid, Joint};
use super::touches::Knees;
use crate::handle::MAX_SLOTS;
use crate::math::{Point, Scalar};
use crate::model::Counters;

/// The memory for a [`World`](super::World). It can be a `static`: [`Memory::new`] is `const`,
/// and all zeros.
///
/// - `EVENTS`: the most events in a step.
/// - `INSTANCES`: one for each instance, trigger and platform, and for each box or model on a mover.
/// - `SCRATCH`: the triangles that a mover can weigh at once, from 4 to 255. Fewer makes dense places
///   slower. Two worlds give the same bits only if they have the same scratch.
/// - `JOINTS`: the joints of all the poses of animated models.
pub struct Memory<
    'a,
    S: Scalar,
    const EVENTS: usize = 64,
    const INSTANCES: usize = 8,
    const SCRATCH: usize = 10,
    const JOINTS: usize = 0,
> {
    core: Core<'a>,
    scratch: Scratch<S>,
    held: [Held<S>; SCRATCH],
    events: [StoredEvent; EVENTS],
    instances: [Instance<'a>; INSTANCES],
    joints: [Joint<S>; JOINTS],
}

/// The state whose size is fixed.
#[repr(C)]
pub(crate) struct Core<'a> {
    // What is used most comes first, where short instructions reach it.
    pub(super) sets: Sets,
    pub(super) movers: [Mover; MAX_MOVERS],
    pub(super) levels: [LevelSlot<'a>; MAX_LEVELS],
    pub(super) grid: InstanceGrid,
}

/// What a step works in. Next to nothing here outlasts the step.
pub(crate) struct Scratch<S: Scalar> {
    pub(super) planes: Planes<S>,
    /// The move that each mover wishes to make, and once it has moved, the one that it made.
    pub(super) travel: [Point; MAX_MOVERS],
    pub(super) knees: Knees,
    /// The one thing that does outlast it. No step reads it.
    pub(super) counters: Counters,
}

/// The parts of a world's memory, wherever they lie.
pub(crate) struct Arenas<'a, S: Scalar> {
    pub core: &'a mut Core<'a>,
    pub scratch: &'a mut Scratch<S>,
    pub held: &'a mut [Held<S>],
    pub events: &'a mut [StoredEvent],
    pub instances: &'a mut [Instance<'a>],
    pub joints: &'a mut [Joint<S>],
}

impl Core<'_> {
    pub(crate) const EMPTY: Self = Self {
        movers: bytemuck::zeroed(),
        levels: [LevelSlot::EMPTY; MAX_LEVELS],
        sets: bytemuck::zeroed(),
        grid: bytemuck::zeroed(),
    };
}

impl<S: Scalar> Scratch<S> {
    pub(crate) const fn new() -> Self {
        Self {
            planes: Planes::new(),
            travel: [Point::ZERO; MAX_MOVERS],
            knees: Knees::new(),
            counters: Counters::ZERO,
        }
    }
}

impl<S: Scalar> Arenas<'_, S> {
    /// Whether a world can have these capacities.
    pub(crate) const fn allow(
        events: usize,
        instances: usize,
        scratch: usize,
        joints: usize,
    ) -> bool {
        events <= 1 << 16
            && instances < MAX_SLOTS
            && scratch >= 4
            && scratch < 256
            && joints < 1 << 16
    }
}

impl<
    'a,
    S: Scalar,
    const EVENTS: usize,
    const INSTANCES: usize,
    const SCRATCH: usize,
    const JOINTS: usize,
> Memory<'a, S, EVENTS, INSTANCES, SCRATCH, JOINTS>
{
    /// Memory with nothing in it.
    pub const fn new() -> Self {
        const {
            assert!(
                Arenas::<S>::allow(EVENTS, INSTANCES, SCRATCH, JOINTS),
                "a capacity is out of range"
            )
        };
        Self {
            core: Core::EMPTY,
            scratch: Scratch::new(),
            held: [Held::EMPTY; SCRATCH],
            events: bytemuck::zeroed::<[StoredEvent; EVENTS]>(),
            instances: [Instance::EMPTY; INSTANCES],
            joints: [Joint::ZERO; JOINTS],
        }
    }

    /// The borrow lasts as long as the memory can be used, so no second world finds it dirty.
    pub(super) fn arenas(&'a mut self) -> Arenas<'a, S> {
        let Self { core, scratch, held, events, instances, joints } = self;
        Arenas { core, scratch, held, events, instances, joints }
    }
}

impl<
    S: Scalar,
    const EVENTS: usize,
    const INSTANCES: usize,
    const SCRATCH: usize,
    const JOINTS: usize,
> Default for Memory<'_, S, EVENTS, INSTANCES, SCRATCH, JOINTS>
{
    fn default() -> Self {
        Self::new()
    }
}
