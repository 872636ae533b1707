//! The world: levels, instances and up to 32 movers, and the step that moves them.

mod bumps;
mod contents;
mod decals;
mod definition;
mod drawing;
mod events;
mod levels;
mod memory;
mod motion;
mod mover;
mod movers;
#[cfg(jostle_simd)]
mod nearest;
mod pairs;
mod props;
mod queries;
mod settings;
mod snapshot;
mod step;
mod touches;

use contents::Contents;
pub use contents::MAX_LEVELS;
pub use definition::{Flags, Motion, MoverDef, Settings, Shape};
pub use drawing::Lines;
use events::Events;
pub use events::{Event, EventKind};
pub use memory::Memory;
use memory::{Arenas, Core, Scratch};
pub use mover::{Contact, MAX_MOVERS, MoverState};
pub use props::{Body, Gap, InstanceDef, PropDef};

use crate::Handle;
use crate::math::Scalar;

/// Levels, and the things that move through them, in the number type `S`.
///
/// It lives in a [`Memory`] that the game owns, and borrows its blobs. Queries only read, so
/// several threads may run them between steps.
pub struct World<'a, S: Scalar> {
    contents: Contents<'a, S>,
    scratch: &'a mut Scratch<S>,
    held: &'a mut [motion::region::Held<S>],
    events: Events<'a>,
}

impl<'a, S: Scalar> World<'a, S> {
    /// An empty world in `memory`.
    pub fn new<
        const EVENTS: usize,
        const INSTANCES: usize,
        const SCRATCH: usize,
        const JOINTS: usize,
    >(
        memory: &'a mut Memory<'a, S, EVENTS, INSTANCES, SCRATCH, JOINTS>,
    ) -> Self {
        Self::within(memory.arenas())
    }

    pub(crate) fn within(arenas: Arenas<'a, S>) -> Self {
        let Arenas { core, scratch, held, events, instances, joints } = arenas;
        Self {
            contents: Contents { core, instances, joints, props: None },
            scratch,
            held,
            events: Events::new(events),
        }
    }

    /// The events of the last step.
    pub fn events(&self) -> impl ExactSizeIterator<Item = Event> + '_ {
        self.events.all().iter().map(events::StoredEvent::get)
    }

    /// One of them.
    #[cfg(feature = "c-abi")]
    pub(crate) fn event(&self, index: usize) -> Option<Event> {
        self.events.all().get(index).map(events::StoredEvent::get)
    }

    /// Whether the last step had more events than there is room for. Touches and untouches that
    /// were left out come in a later step, if they still hold, so they always pair up.
    pub fn events_overflowed(&self) -> bool {
        self.events.overflowed
    }
}

impl<S: Scalar> core::fmt::Debug for World<'_, S> {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        formatter.debug_struct("World").field("hash", &self.hash()).finish_non_exhaustive()
    }
}

/// What the C ABI lays out in the game's memory.
#[cfg(feature = "c-abi")]
pub(crate) mod parts {
    pub(crate) use super::definition::{CHARACTER, DEFAULT_NUMBERS};
    pub(crate) use super::events::StoredEvent;
    pub(crate) use super::memory::{Arenas, Core, Scratch};
    pub(crate) use super::motion::region::Held;
    pub(crate) use super::movers::{PlainContact, Report};
    pub(crate) use super::props::{Instance, Joint};
}
