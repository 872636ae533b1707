//! What happened in a step, for the game to read after it.

use crate::Handle;
use crate::scene::Party;

/// What happened. A step's events come in this order, and within a kind in order of slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum EventKind {
    /// Two movers that block each other were pushed apart. It comes in every step that they are.
    Bump = 1,
    /// The mover began to overlap a trigger, or a mover that doesn't block it.
    Touch,
    /// That overlap ended, or one of the two was removed or switched off.
    Untouch,
    /// The mover met a wall or ceiling, having met none in the step before. For one that stops or
    /// bounces, the ground counts too.
    HitLevel,
    /// The mover came onto the ground.
    Landed,
    /// The mover left the ground.
    LeftGround,
    /// A platform has the mover against something else. It comes in every step that it does.
    Crushed,
}

/// Something that happened to a mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// Who it happened to. Of two movers, this is the one in the lower slot.
    pub mover: Handle,
    /// The mover, level or instance that it met or left.
    pub other: Handle,
    /// The game's value for `mover`.
    pub mover_user: u32,
    /// The game's value for `other`.
    pub other_user: u32,
}

/// Which events give way when the list is full.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    /// It came in the last step too.
    Repeat,
    /// Two movers that walk or slide have begun to bump, as many in a crowd do in every step.
    Jostle,
    /// It will not come again.
    Once,
}

/// An event in 16 bytes: its kind and its priority lie in bits that a mover's handle leaves clear.
#[derive(Clone, Copy, Debug)]
pub struct StoredEvent {
    mover_and_kind: u32,
    other: Handle,
    users: [u32; 2],
}

impl StoredEvent {
    /// All zeros, to fill memory with.
    pub const EMPTY: Self = Self { mover_and_kind: 0, other: Handle::NULL, users: [0; 2] };
    const KIND_SHIFT: u32 = 24;
    const KIND: u32 = 7 << Self::KIND_SHIFT;
    const PRIORITY_SHIFT: u32 = 27;
    const PRIORITY: u32 = 3 << Self::PRIORITY_SHIFT;

    fn new(kind: EventKind, priority: Priority, [mover, other]: [Party; 2]) -> Self {
        let tags = (kind as u32) << Self::KIND_SHIFT | (priority as u32) << Self::PRIORITY_SHIFT;
        Self {
            mover_and_kind: mover.handle.to_bits() | tags,
            other: other.handle,
            users: [mover.user, other.user],
        }
    }

    pub fn get(&self) -> Event {
        use EventKind::{Bump, Crushed, HitLevel, Landed, LeftGround, Touch, Untouch};
        const KINDS: [EventKind; 7] = [Bump, Touch, Untouch, HitLevel, Landed, LeftGround, Crushed];
        let code = (self.mover_and_kind & Self::KIND) >> Self::KIND_SHIFT;
        Event {
            kind: KINDS[code.saturating_sub(Bump as u32) as usize],
            mover: Handle::from_bits(self.mover_and_kind & !(Self::KIND | Self::PRIORITY)),
            other: self.other,
            mover_user: self.users[0],
            other_user: self.users[1],
        }
    }

    fn priority(&self) -> u32 {
        self.mover_and_kind & Self::PRIORITY
    }

    /// Events are kept in this order: by kind, then by the mover's slot, then by what it met.
    fn rank(&self) -> (u32, Handle) {
        (self.mover_and_kind & !Self::PRIORITY, self.other)
    }
}

/// The events of the last step, in memory that the game gave.
pub struct Events<'a> {
    slots: &'a mut [StoredEvent],
    count: usize,
    pub overflowed: bool,
}

impl<'a> Events<'a> {
    pub fn new(slots: &'a mut [StoredEvent]) -> Self {
        Self { slots, count: 0, overflowed: false }
    }

    pub fn clear(&mut self) {
        (self.count, self.overflowed) = (0, false);
    }

    pub fn all(&self) -> &[StoredEvent] {
        self.slots.get(..self.count).unwrap_or_default()
    }

    /// Adds an event in its place, and says whether there was room. In a full list it takes the place of
    /// one with a lower priority.
    pub(super) fn push(
        &mut self,
        kind: EventKind,
        priority: Priority,
        parties: [Party; 2],
    ) -> bool {
        let mut event = StoredEvent::new(kind, priority, parties);
        if self.count == self.slots.len() {
            self.overflowed = true;
            if !self.drop_one_below(event.priority()) {
                return false;
            }
        }
        self.count += 1;
        let kept = self.slots.get_mut(..self.count).unwrap_or_default();
        let later =
            kept.iter().rev().skip(1).take_while(|other| other.rank() > event.rank()).count();
        for slot in kept.iter_mut().rev().take(later + 1).rev() {
            core::mem::swap(slot, &mut event);
        }
        true
    }

    fn drop_one_below(&mut self, priority: u32) -> bool {
        let least = self.slots.iter().enumerate().rev().min_by_key(|(_, event)| event.priority());
        let Some((index, _)) = least.filter(|(_, event)| event.priority() < priority) else {
            return false;
        };
        let mut later = StoredEvent::EMPTY;
        for slot in self.slots.iter_mut().skip(index).rev() {
            core::mem::swap(slot, &mut later);
        }
        self.count -= 1;
        true
    }

    /// Records that a pair has begun or ceased to overlap, if it has, and says whether it now stands as
    /// touching. That changes only with an event, so touches and untouches pair up in a list of any size.
    pub(super) fn push_touch(&mut self, parties: [Party; 2], was: bool, now: bool) -> bool {
        let kind = if now { EventKind::Touch } else { EventKind::Untouch };
        if was != now && self.push(kind, Priority::Once, parties) { now } else { was }
    }
}
