//! The list of the triggers that need a look at the end of a step, so that the rest cost nothing.

/// What the list keeps for each instance.
#[derive(Clone, Copy)]
pub struct TriggerEntry {
    /// The movers that have met it in this step.
    met: u32,
    /// One more than the slot of the next in the list, or zero.
    next: u16,
}

impl TriggerEntry {
    /// All zeros, to fill memory with.
    pub const EMPTY: Self = Self { met: 0, next: 0 };
}

/// The triggers that a mover has met in this step or was touching before it, in order of slot.
pub struct TriggerOverlaps<'a> {
    entries: &'a mut [TriggerEntry],
    first: u16,
}

impl<'a> TriggerOverlaps<'a> {
    pub fn new(entries: &'a mut [TriggerEntry]) -> Self {
        Self { entries, first: 0 }
    }

    pub fn clear(&mut self) {
        while let Some(slot) = self.first() {
            self.remove(None, slot);
        }
    }

    pub fn first(&self) -> Option<usize> {
        usize::from(self.first).checked_sub(1)
    }

    pub fn after(&self, slot: usize) -> Option<usize> {
        usize::from(self.entries.get(slot)?.next).checked_sub(1)
    }

    /// The movers that have met a trigger in this step.
    pub fn met(&self, slot: usize) -> u32 {
        self.entries.get(slot).map_or(0, |entry| entry.met)
    }

    /// The same, and they are forgotten.
    pub fn take_met(&mut self, slot: usize) -> u32 {
        self.entries.get_mut(slot).map_or(0, |entry| core::mem::take(&mut entry.met))
    }

    /// Lists a trigger, and notes that some movers have met it.
    pub fn add(&mut self, slot: usize, movers: u32) {
        let (mut before, mut next) = (None, self.first());
        while let Some(earlier) = next.filter(|&other| other < slot) {
            (before, next) = (next, self.after(earlier));
        }
        if next != Some(slot) {
            self.link(Some(slot), next);
            self.link(before, Some(slot));
        }
        if let Some(entry) = self.entries.get_mut(slot) {
            entry.met |= movers;
        }
    }

    /// Takes out the trigger that follows `before`, or that is first.
    pub fn remove(&mut self, before: Option<usize>, slot: usize) {
        self.link(before, self.after(slot));
    }

    fn link(&mut self, from: Option<usize>, to: Option<usize>) {
        let next = from
            .and_then(|slot| self.entries.get_mut(slot))
            .map_or(&mut self.first, |entry| &mut entry.next);
        *next = to.map_or(0, |slot| slot as u16 + 1);
    }
}
