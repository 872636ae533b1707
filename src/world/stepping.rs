//! Stepping a world, and reading what happened.

use super::log::logged;
use super::storage::World;
use crate::math::{Scalar, Vec3};
use crate::model::{Counters, Stages};
use crate::step::{Event, StoredEvent, Trace, step};
use crate::{Error, Handle};

impl<S: Scalar> World<'_, S> {
    /// Moves everything on by `dt` seconds, from 0 to 1.
    pub fn step(&mut self, dt: S) -> Result<(), Error> {
        self.advance(dt, None)
    }

    /// The same as [`Self::step`], and tells `trace` the mover's position at the end of each straight
    /// piece of each path, for drawing or checking it.
    pub fn step_traced(
        &mut self,
        dt: S,
        trace: &mut dyn FnMut(Handle, Vec3<S>),
    ) -> Result<(), Error> {
        self.advance(dt, Some(trace))
    }

    fn advance(&mut self, dt: S, trace: Option<&mut Trace<'_, S>>) -> Result<(), Error> {
        #[cfg(feature = "defmt")]
        let before = self.troubles();
        logged("step", || {
            step(&mut self.scene, &mut self.memory, &self.hooks, dt, trace.map(|it| it as _))
        })?;
        #[cfg(feature = "defmt")]
        self.log_troubles_since(&before);
        Ok(())
    }

    /// The events of the last step.
    pub fn events(&self) -> impl ExactSizeIterator<Item = Event> + '_ {
        self.memory.events.all().iter().map(StoredEvent::get)
    }

    /// One of them.
    #[cfg(feature = "c-abi")]
    pub(crate) fn event(&self, index: usize) -> Option<Event> {
        self.memory.events.all().get(index).map(StoredEvent::get)
    }

    /// Whether the last step had more events than there is room for. Touches and untouches that
    /// were left out come in a later step, if they still hold, so they always pair up.
    pub fn events_overflowed(&self) -> bool {
        self.memory.events.overflowed
    }

    /// Chooses which stages run before the exact test of two movers that are models. All do by
    /// default. None changes a result, and snapshots don't hold the choice.
    pub fn set_stages(&mut self, stages: Stages) {
        self.memory.stages = stages;
    }

    /// How many pairs each stage has settled in looking for bumps, since the world was made.
    /// Snapshots don't hold the counts.
    pub fn counters(&self) -> Counters {
        self.memory.counters
    }
}
