//! What happened in a step, for the game to read after it.

use bytemuck::{Pod, Zeroable};

use super::Handle;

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

/// A handle, and the game's value for what it names.
pub(super) type Party = (Handle, u32);

/// An event in 16 bytes: its kind lies in bits that a mover's handle leaves clear.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct StoredEvent([u32; 4]);

impl StoredEvent {
    const KIND_SHIFT: u32 = 24;

    pub(super) fn get(&self) -> Event {
        use EventKind::{Bump, Crushed, HitLevel, Landed, LeftGround, Touch, Untouch};
        let [first, other, mover_user, other_user] = self.0;
        let kinds = [Bump, Bump, Touch, Untouch, HitLevel, Landed, LeftGround, Crushed];
        Event {
            kind: kinds[(first >> Self::KIND_SHIFT) as usize & 7],
            mover: Handle::from_bits(first & !(7 << Self::KIND_SHIFT)),
            other: Handle::from_bits(other),
            mover_user,
            other_user,
        }
    }

    /// Events are kept in this order: by kind, then by the mover's slot, then by what it met.
    fn rank(&self) -> u64 {
        u64::from(self.0[0]) << 32 | u64::from(self.0[1])
    }
}

/// The events of the last step, in memory that the game gave.
pub(super) struct Events<'a> {
    slots: &'a mut [StoredEvent],
    count: usize,
    pub overflowed: bool,
}

impl<'a> Events<'a> {
    pub(super) fn new(slots: &'a mut [StoredEvent]) -> Self {
        Self { slots, count: 0, overflowed: false }
    }

    pub(super) fn clear(&mut self) {
        (self.count, self.overflowed) = (0, false);
    }

    pub(super) fn all(&self) -> &[StoredEvent] {
        self.slots.get(..self.count).unwrap_or_default()
    }

    /// Adds an event in its place, and says whether there was room. Bumps come first and keep coming,
    /// so they get only half the room, or a heap would starve the rest.
    pub(super) fn push(&mut self, kind: EventKind, [mover, other]: &[Party; 2]) -> bool {
        let has_room = kind != EventKind::Bump || 2 * self.count < self.slots.len();
        let slots = if has_room { &mut *self.slots } else { &mut [] };
        let Some((before, [last, ..])) = slots.split_at_mut_checked(self.count) else {
            self.overflowed = true;
            return false;
        };
        self.count += 1;
        let first = mover.0.to_bits() | (kind as u32) << StoredEvent::KIND_SHIFT;
        let (event, mut slot) = (StoredEvent([first, other.0.to_bits(), mover.1, other.1]), last);
        for earlier in before.iter_mut().rev() {
            if earlier.rank() <= event.rank() {
                break;
            }
            *slot = *earlier;
            slot = earlier;
        }
        *slot = event;
        true
    }
}
