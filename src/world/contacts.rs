//! Looking up the details of contacts and events.

use super::storage::World;
use crate::math::Scalar;
use crate::query::{Collision, ContactKind, Tread, tread};
use crate::scene::SceneObstacles;
use crate::step::{Event, EventKind};
use crate::{Error, Handle};

impl<'a, S: Scalar> World<'a, S> {
    /// The point, the names and the speed of one of a mover's contacts, if it has that one.
    ///
    /// They are looked up now, at about the cost of a move, so ask before changing the world. A platform
    /// that is its wall or its ceiling counts as still.
    pub fn contact(&self, mover: Handle, kind: ContactKind) -> Result<Option<Collision<S>>, Error> {
        Ok(self.queries().contact(&self.obstacles_of(mover)?, kind))
    }

    /// The same for an event of the last step, unless its `other` is gone. Of two movers the hit is on
    /// `other`, unless only that one stops or bounces: then it is on the mover that it struck.
    pub fn event_contact(&self, event: &Event) -> Result<Option<Collision<S>>, Error> {
        let is_shot =
            |it| self.obstacles_of(it).is_ok_and(|it| it.mover.settings.motion.is_projectile());
        let is_struck = is_shot(event.other) && !is_shot(event.mover);
        let [mover, other] =
            if is_struck { [event.other, event.mover] } else { [event.mover, event.other] };
        let (obstacles, queries) = (&self.obstacles_of(mover)?, self.queries());
        let kinds: &[ContactKind] = match event.kind {
            EventKind::Landed => &[ContactKind::Ground],
            EventKind::HitLevel => &[ContactKind::Wall, ContactKind::Ceiling, ContactKind::Ground],
            _ => &[],
        };
        let contact = kinds
            .iter()
            .filter_map(|&kind| queries.contact(obstacles, kind))
            .find(|it| it.hit.handle == other);
        Ok(contact.or_else(|| queries.meeting(obstacles, other, self.memory.last_dt)))
    }

    /// What a mover stands on and how far it has stepped, if it is on the ground. It is looked up as a
    /// [contact](Self::contact) is.
    pub fn tread(&self, mover: Handle) -> Result<Option<Tread<S>>, Error> {
        Ok(tread(&self.obstacles_of(mover)?))
    }

    fn obstacles_of(&self, mover: Handle) -> Result<SceneObstacles<'_, 'a, S>, Error> {
        Ok(SceneObstacles::solid(&self.scene, self.scene.mover_slot(mover)?))
    }
}
