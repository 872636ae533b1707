//! Triggers: those baked in a level, and the touches of all of them, swept along each piece of a path.

use super::Swept;
use super::grid::Nearby;
use super::instance::Instance;
use super::state::{Figure, Role, State};
use super::trial::{Kind, Trial};
use crate::asset::triggers::Triggers;
use crate::math::{Aabb, Point, Scalar, UNIT_ONE, bits};
use crate::shape::TOUCHING;
use crate::status::require;
use crate::world::mover::{Mover, mark};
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
        let (mut count, mut room) = (records.len(), 0);
        for Instance { state, .. } in contents.instances.iter() {
            count = count.saturating_sub(state.is_baked_in(owner).into());
            room += usize::from(state.is_free());
        }
        require(room >= count, Error::Full)?;
        let mut instance = Instance::EMPTY;
        let state = &mut instance.state;
        (state.kind, state.turn[3]) = (State::kind_of(Role::Trigger, Figure::Baked), UNIT_ONE);
        (state.layer, state.mask, state.owner) = (u16::MAX, u16::MAX, owner as u16);
        for record in records {
            let state = &mut instance.state;
            (state.position, state.user) = (record.centre(), record.id.get());
            let is_it =
                |it: &Instance<'_>| it.state.is_baked_in(owner) && it.state.size.x == state.size.x;
            if !contents.used().iter().any(is_it) {
                contents.fill(contents.free_slot()?, &instance);
            }
            instance.state.size.x += 1;
        }
        contents.note_change();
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
        let slots = self.contents.used().iter().map(|instance| &instance.state).enumerate();
        Ok(slots
            .filter(move |(_, state)| state.is_baked_in(owner) && state.user == id)
            .map(|(slot, state)| state.handle(slot)))
    }

    /// The movers that events have reported to touch a trigger and not yet to untouch it, but for any
    /// that have been removed.
    pub fn touching(&self, trigger: Handle) -> Result<impl Iterator<Item = Handle>, Error> {
        let contents = &self.contents;
        let state = &contents.instance_of(trigger).ok_or(Error::StaleHandle)?.state;
        require(state.is(Role::Trigger), Error::WrongKind)?;
        Ok(bits(state.touching & !contents.core.sets.ghosts).map(|slot| contents.party(slot).0))
    }

    pub(super) fn touch_triggers(&mut self) -> u32 {
        // Whoever fills a slot can have no touches until those of the last one there have ended.
        let sets = &self.contents.core.sets;
        for slot in bits(sets.movers & !sets.platforms & !sets.ghosts) {
            self.contents.note_triggers_around(slot);
        }
        let mut touched = 0;
        for index in 0..self.contents.core.grid.used.into() {
            touched |= self.report_trigger(index);
        }
        touched
    }

    /// Gives the movers that touch an instance now.
    fn report_trigger(&mut self, index: usize) -> u32 {
        let contents = &self.contents;
        let Some(instance) = contents.instances.get(index) else { return 0 };
        let (state, mut touching) = (&instance.state, 0);
        let met =
            if state.is(Role::Trigger) { instance.met & !contents.core.sets.ghosts } else { 0 };
        for slot in bits(met | state.touching) {
            let (was, passed) = (state.touching >> slot & 1 == 1, met >> slot & 1 == 1);
            let now = passed && contents.is_in(contents.mover(slot), instance);
            let parties = [contents.toucher(slot), (state.handle(index), state.user)];
            let began = report(&mut self.events, &parties, was, was || passed);
            touching |= u32::from(report(&mut self.events, &parties, began, now)) << slot;
        }
        if let Some(instance) = self.contents.instances.get_mut(index) {
            (instance.state.touching, instance.met) = (touching, 0);
        }
        touching
    }
}

impl<S: Scalar> Contents<'_, S> {
    fn is_in(&self, mover: &Mover, trigger: &Instance<'_>) -> bool {
        self.meets(&mut Trial::new(Kind::Nearest, mover.mask, 0), mover, &mover.centre, trigger)
    }

    /// Notes the triggers that a mover is in, and those near it that it was in.
    fn note_triggers_around(&mut self, slot: usize) {
        let mover = self.mover(slot);
        let bounds = self.body_bounds(mover, &Aabb::cube(&mover.centre, 0));
        let mut nearby = Nearby::new(self, &bounds, 0);
        while let Some((index, trigger)) = nearby.next(self) {
            let (mover, is_known) =
                (self.mover(slot), (trigger.state.touching | trigger.met) >> slot & 1 == 1);
            if senses(&trigger.state, mover) && (is_known || self.is_in(mover, trigger)) {
                self.note_met(index, slot);
            }
        }
    }

    pub(super) fn sweep_triggers(&self, slot: usize, from: &Point, to: &Point, swept: &mut Swept) {
        let mover = self.mover(slot);
        let bounds = self.body_bounds(mover, &Aabb::between(*from, *to));
        let mut nearby = Nearby::new(self, &bounds, 0);
        while let Some((index, trigger)) = nearby.next(self) {
            if trigger.state.touching >> slot & 1 == 0
                && senses(&trigger.state, mover)
                && swept.iter().all(|&noted| noted != index as u16)
            {
                let mut trial = Trial::new(Kind::Sweep, mover.mask, 0);
                // One that only brushes it would otherwise touch and untouch in every step.
                trial.thinner = TOUCHING;
                trial.aim(&(*to - *from));
                if self.meets(&mut trial, mover, from, trigger) {
                    swept.push(index as u16).ok();
                }
            }
        }
    }

    pub(super) fn note_swept(&mut self, slot: usize, swept: &Swept) {
        for &index in swept {
            self.note_met(index.into(), slot);
        }
        if swept.is_full() {
            self.mover_mut(slot).met.marks |= mark::LIMITED;
        }
    }

    pub(super) fn note_met(&mut self, index: usize, slot: usize) {
        if let Some(instance) = self.instances.get_mut(index) {
            instance.met |= 1 << slot;
        }
    }
}

fn senses(state: &State, mover: &Mover) -> bool {
    state.is(Role::Trigger) && mover.has(Flags::COLLIDE_ACTORS) && state.notices(mover, 0, mover)
}
