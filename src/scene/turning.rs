//! Giving a sphere or a capsule another up.

use super::mover::Mover;
use super::storage::SceneObstacles;
use crate::Error;
use crate::math::{Point, Scalar, Up};
use crate::movement::{MAX_SPEED, MoveFlags, PackedNormal, StoredContact};
use crate::status::require;

impl<S: Scalar> SceneObstacles<'_, '_, S> {
    /// The mover that these are the obstacles of, with another up, if there is room for that. A capsule
    /// turns about the middle of its round foot, which so keeps to the ground.
    pub fn turned_to(&self, up: Up) -> Result<Mover, Error> {
        let old = self.mover;
        require(
            old.size.disc_radius == 0 && self.scene.body_instance(old).is_none(),
            Error::WrongKind,
        )?;
        let mut new = Mover { up, ..*old };
        if up == old.up {
            return Ok(new);
        }
        let axis = Point::upward(old.size.half_height);
        new.state.centre += new.in_world::<S>(axis) - old.in_world::<S>(axis);
        // A mover that was placed inside something has to get out whichever way up it is.
        let has_room = |mover| SceneObstacles { mover, ..*self }.has_room(0);
        require(axis == Point::ZERO || has_room(&new) || !has_room(old), Error::Blocked)?;
        keep_velocities::<S>(old, &mut new);
        keep_contacts::<S>(old, &mut new);
        Ok(new)
    }
}

/// In the air a mover goes on as it was. On the ground its velocity turns with it, or it would fly off a
/// planet.
fn keep_velocities<S: Scalar>(old: &Mover, new: &mut Mover) {
    let [velocity, carried] = [old.state.velocity, old.state.carried].map(|local| {
        if !old.is_grounded() {
            return new.in_frame::<S>(old.in_world::<S>(local));
        }
        let turned = old.up.turn(new.up, old.in_world::<S>(local).metres::<S>());
        Point { y: local.y, ..new.in_frame::<S>(turned.to_point()) }
    });
    new.state.velocity = (velocity + Point::upward(carried.y)).clamped(MAX_SPEED);
    new.state.carried = carried.flat().clamped(MAX_SPEED);
}

/// What it met stays where it is, and so its ground may now be too steep to count.
fn keep_contacts<S: Scalar>(old: &Mover, new: &mut Mover) {
    let mut contacts = new.state.contacts;
    for contact in [&mut contacts.ground, &mut contacts.wall, &mut contacts.ceiling] {
        let normal = old.direction_in_world::<S>(contact.normal.direction::<S>());
        contact.normal = PackedNormal::new::<S>(new.direction_in_frame::<S>(normal));
    }
    if !new.settings.stands_on(contacts.ground.normal) {
        contacts.ground = StoredContact::NONE;
        contacts.flags -= MoveFlags::ON_EDGE | MoveFlags::KEPT_GROUND;
    }
    new.state.contacts = contacts;
}
