//! What the game reads of a mover.

use super::mover::Mover;
use super::storage::Scene;
use crate::Handle;
use crate::math::{METRE, Point, Scalar, Vec3};
use crate::movement::{MoveFlags, PackedNormal, StoredContact};

/// A wall whose normal has more Y than this, and so leans back by over three degrees, is a slope.
const LEAST_LEAN: i16 = (PackedNormal::ONE / 20) as i16;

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
    /// The way that is up for it.
    pub up: Vec3<S>,
    /// How far it really went in the step, with whatever carried, pushed or hindered it.
    pub moved: Vec3<S>,
    /// The velocity of its ground, at the place where it stands.
    pub ground_velocity: Vec3<S>,
    /// Whether it has no ground, and is sliding down a slope that is too steep to stand on. That is its `wall`.
    pub on_steep_ground: bool,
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
    fn new(mover: &Mover, contact: &StoredContact) -> Option<Self> {
        let StoredContact { owner: handle, normal, material } = *contact;
        let normal = || mover.in_world::<S>(normal.stored()).metres();
        contact.is_some().then(|| Self { normal: normal(), handle, material })
    }
}

impl<S: Scalar> Scene<'_, S> {
    /// Where a mover is, and what it met in the last step.
    pub fn mover_state(&self, mover: &Mover) -> MoverState<S> {
        let (state, contacts) = (&mover.state, &mover.state.contacts);
        let in_world = |local: Point| mover.in_world::<S>(local).metres();
        let wall = contacts.wall.normal;
        let is_steep = wall.0.y > LEAST_LEAN && !mover.settings.stands_on(wall);
        MoverState {
            position: (state.centre - self.lift(mover)).metres(),
            velocity: in_world(state.velocity),
            ground: Contact::new(mover, &contacts.ground),
            wall: Contact::new(mover, &contacts.wall),
            ceiling: Contact::new(mover, &contacts.ceiling),
            stuck: contacts.flags.contains(MoveFlags::STUCK),
            crushed: contacts.flags.contains(MoveFlags::CRUSHED),
            limited: contacts.flags.contains(MoveFlags::LIMITED),
            turn_refused: self.body_instance(mover).is_some_and(|body| body.is_turn_refused),
            carried_velocity: in_world(state.carried),
            up: in_world(Point::upward(METRE)),
            moved: mover.last.moved.metres(),
            ground_velocity: mover.last.ground_velocity.metres(),
            on_steep_ground: is_steep && !mover.is_grounded(),
        }
    }
}
