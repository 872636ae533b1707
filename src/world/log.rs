//! What the `defmt` feature logs, as warnings: refused calls, full arenas and stuck movers.

use crate::Error;

/// Makes a call that changes a world, and logs its refusal. A game is apt to drop such a call's result.
#[inline(always)] // Without the feature, nothing is then left of it.
#[cfg_attr(not(feature = "defmt"), expect(unused_variables))]
pub fn logged<T>(name: &'static str, call: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    let result = call();
    #[cfg(feature = "defmt")]
    if let Err(error) = &result {
        defmt::warn!("{=str} was refused: {}", name, error);
    }
    result
}

/// What was wrong in a world's last step. The sets are of movers' slots.
#[cfg(feature = "defmt")]
pub struct Troubles {
    stuck: u32,
    limited: u32,
    has_lost_events: bool,
}

#[cfg(feature = "defmt")]
impl<S: crate::Scalar> super::storage::World<'_, S> {
    pub(super) fn troubles(&self) -> Troubles {
        use crate::movement::MoveFlags;
        let [stuck, limited] = [MoveFlags::STUCK, MoveFlags::LIMITED].map(|flag| {
            let has_it = |slot: &usize| self.scene.mover(*slot).state.contacts.flags.contains(flag);
            crate::math::bits(self.scene.sets.live)
                .filter(has_it)
                .fold(0, |set, slot| set | 1 << slot)
        });
        Troubles { stuck, limited, has_lost_events: self.events_overflowed() }
    }

    /// Logs each trouble once, as it begins.
    pub(super) fn log_troubles_since(&self, before: &Troubles) {
        let (now, handle) = (self.troubles(), |slot| self.scene.party(slot).handle);
        if now.has_lost_events && !before.has_lost_events {
            defmt::warn!("the list of events is full");
        }
        for slot in crate::math::bits(now.stuck & !before.stuck) {
            let place =
                self.scene.position(slot).map(|part| ((i64::from(part) * 1000) >> 16) as i32);
            defmt::warn!("{} is stuck at {} mm", handle(slot), place);
        }
        for slot in crate::math::bits(now.limited & !before.limited) {
            defmt::warn!("{} had no room for all its planes or pieces", handle(slot));
        }
    }
}
