//! What a world is made of.

use super::arenas::Arenas;
use super::memory::Memory;
use crate::math::{Number, Scalar};
use crate::model::{Counters, Stages};
use crate::scene::{Cache, Instances, Scene};
use crate::step::{Events, Hooks, StepMemory, TriggerOverlaps};

/// Levels, and the things that move through them, in the number type `S`.
///
/// It lives in a [`Memory`] that the game owns, and borrows its blobs. Queries only read, so
/// several threads may run them between steps.
pub struct World<'a, S: Scalar> {
    pub(super) scene: Scene<'a, S>,
    pub(super) memory: StepMemory<'a, S>,
    pub(super) hooks: Hooks<S>,
}

impl<'a, S: Scalar> World<'a, S> {
    /// An empty world in `memory`.
    pub fn new<
        const EVENTS: usize,
        const INSTANCES: usize,
        const SCRATCH: usize,
        const JOINTS: usize,
        const MOVERS: usize,
        const CACHE: usize,
    >(
        memory: &'a mut Memory<'a, S, EVENTS, INSTANCES, SCRATCH, JOINTS, MOVERS, CACHE>,
    ) -> Self {
        Self::within(memory.arenas())
    }

    pub(crate) fn within(arenas: Arenas<'a, S>) -> Self {
        let instances = Instances::new(arenas.instances, arenas.nodes, arenas.restless);
        let cache = Cache::new(arenas.heads, arenas.neighbours);
        let memory = StepMemory {
            travels: arenas.travels,
            candidates: arenas.candidates,
            overlaps: TriggerOverlaps::new(arenas.overlaps),
            events: Events::new(arenas.events),
            stages: Stages::default(),
            counters: Counters::default(),
            last_dt: Number::ZERO,
        };
        Self {
            scene: Scene::new(arenas.movers, instances, arenas.joints, cache),
            memory,
            hooks: Hooks::NONE,
        }
    }

    /// The scene, for any change but steering, which may disturb whatever is at rest.
    pub(super) fn edit(&mut self) -> &mut Scene<'a, S> {
        self.scene.forget_history();
        &mut self.scene
    }
}
