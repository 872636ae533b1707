//! An instance as the world stores it: something with a place of its own, or the box or model on a mover.

use super::bodies::{Body, InstanceDef};
use super::checks::{MAX_REACH, MIN_RADIUS, checked_place, checked_rotation, checked_vector};
use crate::asset::blob::Blob;
use crate::handle::Kind;
use crate::math::{Aabb, METRE, Point, Rotation, Scalar, Transform, UnitQuat};
use crate::model::{Bone, Collider, Form, Placed, Primitive};
use crate::shape::UprightSize;
use crate::status::require;
use crate::{Error, Handle, Model};

/// The farthest that a box reaches from its centre along an axis.
pub const MAX_HALF: i32 = 1024 * METRE;
/// The farthest that the body of a mover reaches from its origin.
pub const MAX_PROP_RADIUS: i32 = 2 * MAX_REACH;

/// What a slot is used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Nothing, though a trigger that was removed may have touches left to end.
    Free,
    Solid,
    Trigger,
    Prop,
    Platform,
    HitModel,
}

/// A shape that is baked in a level. A trigger's is among the level's triggers, and a solid instance's among
/// its movable objects.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Baked {
    /// The level's slot.
    pub level: u8,
    pub index: u32,
}

/// Its `repr`, like that of [`Anchor`], lets an empty slot be all zeros.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum InstanceShape<'a> {
    /// It reaches this far each way.
    Box(Point),
    Upright(UprightSize),
    Baked(Baked),
    Model(Blob<'a>, Form),
}

impl<'a> InstanceShape<'a> {
    pub fn new<S: Scalar>(body: &Body<'a, S>) -> Result<Self, Error> {
        match *body {
            Body::Box { half } => {
                let half = checked_vector(half, MAX_HALF)?;
                require(half.x.min(half.y).min(half.z) >= MIN_RADIUS, Error::OutOfRange)?;
                Ok(Self::Box(half))
            }
            Body::Upright(shape) => shape.size().map(Self::Upright),
            Body::Model(model, form) => Ok(Self::Model(model.blob, form)),
        }
    }

    pub fn model(&self) -> Option<Model<'a>> {
        let Self::Model(blob, _) = *self else { return None };
        Model::read(blob).ok()
    }

    /// How many transforms a pose of it has.
    pub fn bone_count(&self) -> usize {
        self.model().map_or(0, |model| model.bone_count())
    }
}

/// Where an instance's origin is.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Anchor {
    Place(Point),
    /// At the position of the mover in a slot.
    Mover(u8),
}

/// Where an instance is going, or has just come from.
#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
pub enum Itinerary {
    Still,
    /// It turns to this in the next step.
    Turn(UnitQuat),
    /// It goes there in the next step.
    Go(Transform),
    /// It has come from there in this step. Nothing reads that in a later one.
    Came(Transform),
}

#[derive(Clone, Copy)]
pub struct Instance<'a> {
    pub shape: InstanceShape<'a>,
    pub anchor: Anchor,
    pub rotation: UnitQuat,
    pub itinerary: Itinerary,
    /// In the world, or about its mover's position.
    pub aabb: Aabb,
    pub user: u32,
    /// The movers that have been reported to touch a trigger.
    pub touching: u32,
    pub generation: u16,
    pub layer: u16,
    pub mask: u16,
    pub material: u16,
    /// The first of its joints in the scene's arena, if it is posed.
    pub pose: Option<u16>,
    pub role: Role,
    pub is_disabled: bool,
    /// Whether the last step did not make all of the turn that was asked for.
    pub is_turn_refused: bool,
    /// Whether it has a place of its own and counts as a platform: it moved in the last step, or is still
    /// over a mover that it crushed.
    pub is_moving: bool,
}

impl<'a> Instance<'a> {
    /// A free slot, to fill memory with.
    pub const EMPTY: Self = Self {
        shape: InstanceShape::Box(Point::ZERO),
        anchor: Anchor::Place(Point::ZERO),
        rotation: UnitQuat([0; 4]),
        itinerary: Itinerary::Still,
        aabb: Aabb { min: Point::ZERO, max: Point::ZERO },
        user: 0,
        touching: 0,
        generation: 0,
        layer: 0,
        mask: 0,
        material: 0,
        pose: None,
        role: Role::Free,
        is_disabled: false,
        is_turn_refused: false,
        is_moving: false,
    };

    pub fn new(role: Role, shape: InstanceShape<'a>, anchor: Anchor, rotation: UnitQuat) -> Self {
        Self { role, shape, anchor, rotation, ..Self::EMPTY }
    }

    /// The solid instance or trigger that the game defines.
    pub fn defined<S: Scalar>(def: &InstanceDef<'a, S>) -> Result<Self, Error> {
        let InstanceDef { layer, mask, material, user, .. } = *def;
        let role = if def.trigger { Role::Trigger } else { Role::Solid };
        let (shape, anchor) =
            (InstanceShape::new(&def.body)?, Anchor::Place(checked_place(def.position)?));
        let instance = Self::new(role, shape, anchor, checked_rotation(def.rotation)?);
        Ok(Self { layer, mask, material, user, is_disabled: !def.enabled, ..instance })
    }

    pub fn handle(&self, slot: usize) -> Handle {
        Handle::new(Kind::Instance, slot, self.generation)
    }

    /// The slot of the mover that it is on.
    pub fn mover(&self) -> Option<usize> {
        let Anchor::Mover(slot) = self.anchor else { return None };
        Some(slot.into())
    }

    /// The place that it has been sent to for the next step.
    pub fn goal_place(&self) -> Option<Point> {
        let Itinerary::Go(goal) = self.itinerary else { return None };
        Some(goal.position)
    }

    /// The rotation that it turns to in the next step.
    pub fn goal_rotation(&self) -> UnitQuat {
        match self.itinerary {
            Itinerary::Turn(rotation) | Itinerary::Go(Transform { rotation, .. }) => rotation,
            Itinerary::Still | Itinerary::Came(_) => self.rotation,
        }
    }

    /// Sets both of those.
    pub fn send(&mut self, place: Option<Point>, rotation: UnitQuat) {
        self.itinerary = match place {
            Some(position) => Itinerary::Go(Transform { position, rotation }),
            None if rotation == self.rotation => Itinerary::Still,
            None => Itinerary::Turn(rotation),
        };
    }

    /// Whether it has a place of its own, and the next step has to see to its moving.
    pub fn is_restless(&self) -> bool {
        self.is_static() && (self.is_moving || self.itinerary != Itinerary::Still)
    }

    /// Whether it stops movers, and carries and pushes them when it moves.
    pub fn is_solid(&self) -> bool {
        matches!(self.role, Role::Solid | Role::Platform)
    }

    /// Whether it has a place of its own, and is on no mover.
    pub fn is_static(&self) -> bool {
        matches!(self.role, Role::Solid | Role::Trigger)
    }

    /// Whether it is the body of its mover.
    pub fn is_body(&self) -> bool {
        matches!(self.role, Role::Prop | Role::Platform)
    }

    /// Whether its slot can be filled.
    pub fn is_free(&self) -> bool {
        self.role == Role::Free && self.touching == 0
    }

    /// What it is of a level, if it is baked in one.
    pub fn baked(&self) -> Option<Baked> {
        let InstanceShape::Baked(baked) = self.shape else { return None };
        Some(baked)
    }

    /// The slot of that level.
    pub fn level(&self) -> Option<usize> {
        self.baked().map(|baked| baked.level.into())
    }

    /// It as a collider, with its origin at a place and in a pose. What is baked in a level is only a
    /// point without that.
    pub fn collider<'c, S: Scalar>(&self, position: Point, pose: &'c [Bone<S>]) -> Collider<'c, S>
    where
        'a: 'c,
    {
        let shape = match (self.shape, self.shape.model()) {
            (InstanceShape::Model(_, form), Some(model)) => {
                let rotation = Rotation::new(self.rotation);
                return Collider::Model(Placed { position, rotation, form, model, pose });
            }
            (InstanceShape::Box(half), _) => Primitive::Box(half),
            (InstanceShape::Upright(size), _) => Primitive::Upright { size, lift: size.lift() },
            _ => Primitive::Box(Point::ZERO),
        };
        Collider::primitive(shape, position, self.rotation)
    }
}
