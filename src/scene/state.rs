//! What the game reads of a mover.

use super::storage::Scene;
use crate::Handle;
use crate::math::{Scalar, Vec3};
use crate::movement::{MoveFlags, StoredContact};

/// A mover after a step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct MoverState<S> {
    /// The lowest point of an upright shape, or the origin of a box or model.
    pub position: Vec3<S>,
    /// What is left of its velocity. On a platform it is relative to the platform, and in the air it
    /// leaves out `carried_velocity`.
    pub velocity: Vec3<S>,
    /// The ground that it stands on.
    pub ground: Option<Contact<S>>,
    /// The wall that hindered it most.
    pub wall: Option<Contact<S>>,
    /// The ceiling that stopped it.
    pub ceiling: Option<Contact<S>>,
    /// Whether it was placed so far inside the level that it has not been pushed clear.
    pub stuck: bool,
    /// Whether a platform has it against something else.
    pub crushed: bool,
    /// Whether the step ran out of room for it, and so may have moved it less far than it asked.
    pub limited: bool,
    /// Whether the step turned it less far than it was asked to, because that was not clear.
    pub turn_refused: bool,
    /// The horizontal velocity that it got from a platform that it left or a steep slope that it slid
    /// down. That lasts through the air whatever it is told to walk at, and ends on landing.
    pub carried_velocity: Vec3<S>,
}

/// Something that a mover met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Contact<S> {
    /// Points toward the mover.
    pub normal: Vec3<S>,
    /// The level, instance or mover.
    pub handle: Handle,
    /// The material of its surface.
    pub material: u16,
}

impl<S: Scalar> Contact<S> {
    fn new(contact: &StoredContact) -> Option<Self> {
        let StoredContact { owner: handle, normal, material } = *contact;
        contact.is_some().then(|| Self { normal: normal.unpack(), handle, material })
    }
}

impl<S: Scalar> Scene<'_, S> {
    /// Where the mover in a slot is, and what it met in the last step.
    pub fn mover_state(&self, slot: usize) -> MoverState<S> {
        let state = &self.mover(slot).state;
        let contacts = &state.contacts;
        MoverState {
            position: self.position(slot).metres(),
            velocity: state.velocity.metres(),
            ground: Contact::new(&contacts.ground),
            wall: Contact::new(&contacts.wall),
            ceiling: Contact::new(&contacts.ceiling),
            stuck: contacts.flags.contains(MoveFlags::STUCK),
            crushed: contacts.flags.contains(MoveFlags::CRUSHED),
            limited: contacts.flags.contains(MoveFlags::LIMITED),
            turn_refused: self.attached(slot).is_some_and(|instance| instance.is_turn_refused),
            carried_velocity: state.carried.metres(),
        }
    }
}
