//! Triggers: those baked in a level, and the touches of all of them, swept along each piece of a path.

use bytemuck::Zeroable;

use super::Swept;
use super::grid::Nearby;
use super::instance::{Figure, Instance, Role, State};
use super::pairs::Course;
use crate::asset::triggers::Triggers;
use crate::math::{Point, Scalar, Turn, bits};
use crate::shape::TOUCHING;
use crate::status::require;
use crate::world::mover::mark;
use crate::world::touches::report;
use crate::world::{Contents, Flags, World};
use crate::{Error, Handle};

impl<S: Scalar> World<'_, S> {
    /// Adds an instance for each trigger that is baked in a level and is not in the world yet, with
    /// the trigger's id as its `user`, and gives how many that is. They meet movers on every layer,
    /// are off while the level is, and are removed with it.
    pub fn add_triggers(&mut self, level: Handle) -> Result<usize, Error> {
        let contents = &mut self.contents;
        let (owner, level) = contents.level(level).ok_or(Error::StaleHandle)?;
        let records = Triggers::new(&level.blob).records();
        let is_missing = |contents: &Contents<'_, S>, index: usize| {
            !contents.baked_in(owner).any(|(_, state)| state.size.x == index as i32)
        };
        let count = records.len().saturating_sub(contents.baked_in(owner).count());
        require(contents.free_slots().count() >= count, Error::Full)?;
        for (index, record) in records.iter().enumerate() {
            let Some(slot) = contents.free_slots().next().filter(|_| is_missing(contents, index))
            else {
                continue;
            };
            let state = State {
                kind: State::kind_of(Role::Trigger, Figure::Baked),
                position: record.centre(),
                turn: Turn::NONE.0,
                other_turn: Turn::NONE.0,
                size: Point::new(index as i32, 0, 0),
                user: record.id.get(),
                layer: u16::MAX,
                mask: u16::MAX,
                owner: owner as u16,
                ..State::zeroed()
            };
            contents.fill(slot, &Instance { state, ..Instance::EMPTY });
        }
        contents.rebuild_grid();
        Ok(count)
    }

    /// The triggers with that id that [`Self::add_triggers`] made of a level. Objects that share an
    /// id are a trigger each.
    pub fn find_triggers(
        &self,
        level: Handle,
        id: u32,
    ) -> Result<impl Iterator<Item = Handle>, Error> {
        let (owner, _) = self.contents.level(level).ok_or(Error::StaleHandle)?;
        let named = self.contents.baked_in(owner).filter(move |(_, state)| state.user == id);
        Ok(named.map(|(slot, state)| state.handle(slot)))
    }

    /// The movers that events have reported to touch a trigger and not yet to untouch it, but for any
    /// that have been removed.
    pub fn touching(&self, trigger: Handle) -> Result<impl Iterator<Item = Handle>, Error> {
        let contents = &self.contents;
        let state = &contents.instance_of(trigger).ok_or(Error::StaleHandle)?.state;
        require(state.role() == Role::Trigger, Error::WrongKind)?;
        Ok(bits(state.touching & !contents.core.sets.ghosts).map(|slot| contents.party(slot).0))
    }

    pub(super) fn touch_triggers(&mut self) -> u32 {
        let contents = &mut self.contents;
        // Whoever fills a slot can have no touches until those of the last one there have ended.
        let sets = contents.core.sets;
        let present = sets.movers & !sets.platforms & !sets.ghosts;
        for slot in bits(present) {
            contents.note_triggers_around(slot);
        }
        let mut touched = 0;
        for index in 0..contents.used().len() {
            let Some(instance) = contents.instances.get(index) else { break };
            let (state, mut touching) = (&instance.state, instance.state.touching);
            let met = if state.role() == Role::Trigger { instance.met & present } else { 0 };
            for slot in bits(met | touching) {
                let (was, passed) = (touching >> slot & 1 == 1, met >> slot & 1 == 1);
                let now = passed && contents.is_in(instance, slot);
                let parties = [contents.toucher(slot), (state.handle(index), state.user)];
                touching &= !(1 << slot);
                touching |= u32::from(report(&mut self.events, parties, was, passed, now)) << slot;
            }
            if let Some(instance) = contents.instances.get_mut(index) {
                (instance.state.touching, instance.met) = (touching, 0);
            }
            touched |= touching;
        }
        touched
    }
}

impl<S: Scalar> Contents<'_, S> {
    fn baked_in(&self, level: usize) -> impl Iterator<Item = (usize, &State)> {
        let states = self.used().iter().map(|instance| &instance.state).enumerate();
        states.filter(move |(_, state)| {
            state.figure() == Figure::Baked && usize::from(state.owner) == level
        })
    }

    #[inline(never)]
    fn senses(&self, state: &State, slot: usize) -> bool {
        let mover = self.mover(slot);
        state.role() == Role::Trigger
            && mover.has(Flags::COLLIDE_ACTORS)
            && self.notices(state, (slot, mover))
    }

    #[inline(never)]
    fn is_in(&self, trigger: &Instance<'_>, slot: usize) -> bool {
        let mover = self.mover(slot);
        self.body((slot, mover)).nearest(&self.solid(trigger), S::ZERO, mover.mask, true).is_some()
    }

    /// Notes the triggers that a mover is in, and those near it that it was in.
    #[inline(never)]
    fn note_triggers_around(&mut self, slot: usize) {
        let bounds = self.body_bounds((slot, self.mover(slot)));
        let mut nearby = Nearby::new(self, &bounds, 0);
        while let Some((index, trigger)) = nearby.next(self, &bounds) {
            let is_known = (trigger.state.touching | trigger.met) >> slot & 1 == 1;
            if self.senses(&trigger.state, slot)
                && (is_known || self.is_in(trigger, slot))
                && let Some(trigger) = self.instances.get_mut(index)
            {
                trigger.met |= 1 << slot;
            }
        }
    }

    #[inline]
    pub(super) fn sweep_triggers(
        &self,
        slot: usize,
        (from, to): (Point, Point),
        swept: &mut Swept,
    ) {
        let mover = self.mover(slot);
        let here = self.body_bounds((slot, mover));
        let bounds = here.moved(from - mover.centre).union(here.moved(to - mover.centre));
        let mut nearby = Nearby::new(self, &bounds, 0);
        while let Some((index, trigger)) = nearby.next(self, &bounds) {
            if trigger.state.touching >> slot & 1 == 0
                && self.senses(&trigger.state, slot)
                && !swept.contains(&(index as u16))
                && self.goes_through(trigger, slot, (from, to))
            {
                swept.push(index as u16).ok();
            }
        }
    }

    #[inline(never)]
    fn goes_through(
        &self,
        trigger: &Instance<'_>,
        slot: usize,
        (from, to): (Point, Point),
    ) -> bool {
        let mover = self.mover(slot);
        // One that only brushes it would otherwise touch and untouch in every step.
        Course::new(to - from, TOUCHING).is_some_and(|course| {
            self.body_at(slot, mover.size, from)
                .sweep(&self.solid(trigger), &course, mover.mask)
                .is_some()
        })
    }

    pub(super) fn note_swept(&mut self, slot: usize, swept: &Swept) {
        for &index in swept {
            if let Some(trigger) = self.instances.get_mut(usize::from(index)) {
                trigger.met |= 1 << slot;
            }
        }
        if swept.is_full() {
            self.mover_mut(slot).met.marks |= mark::LIMITED;
        }
    }
}
