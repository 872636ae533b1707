//! An instance as the world stores it: something that stays put, or the box or model on a mover.

use super::bodies::{Body, InstanceDef};
use super::checks::{MAX_REACH, MIN_RADIUS, bounded, placed, turned};
use crate::asset::blob::Blob;
use crate::handle::Kind;
use crate::math::{Aabb, METRE, Point, Rotation, Scalar, UnitQuat};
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

/// Its `repr`, like that of [`Anchor`], lets an empty slot be all zeros.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum InstanceShape<'a> {
    /// It reaches this far each way.
    Box(Point),
    Upright(UprightSize),
    /// One of the triggers of the level in a slot.
    Baked {
        level: u8,
        index: u32,
    },
    Model(Blob<'a>, Form),
}

impl<'a> InstanceShape<'a> {
    pub fn new<S: Scalar>(body: &Body<'a, S>) -> Result<Self, Error> {
        match *body {
            Body::Box { half } => {
                let half = bounded(half, MAX_HALF)?;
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
    /// At the position of the mover in a slot. A platform may have been sent to a place for the next step.
    Mover {
        slot: u8,
        goal: Option<Point>,
    },
}

#[derive(Clone, Copy)]
pub struct Instance<'a> {
    pub shape: InstanceShape<'a>,
    pub anchor: Anchor,
    pub rotation: UnitQuat,
    /// The rotation that it turns to in the next step.
    pub goal_rotation: UnitQuat,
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
}

impl<'a> Instance<'a> {
    /// A free slot, to fill memory with.
    pub const EMPTY: Self = Self {
        shape: InstanceShape::Box(Point::ZERO),
        anchor: Anchor::Place(Point::ZERO),
        rotation: UnitQuat([0; 4]),
        goal_rotation: UnitQuat([0; 4]),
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
    };

    pub fn new(role: Role, shape: InstanceShape<'a>, anchor: Anchor, rotation: UnitQuat) -> Self {
        Self { role, shape, anchor, rotation, goal_rotation: rotation, ..Self::EMPTY }
    }

    /// The solid instance or trigger that the game defines.
    pub fn defined<S: Scalar>(def: &InstanceDef<'a, S>) -> Result<Self, Error> {
        let InstanceDef { layer, mask, material, user, .. } = *def;
        let role = if def.trigger { Role::Trigger } else { Role::Solid };
        let (shape, anchor) =
            (InstanceShape::new(&def.body)?, Anchor::Place(placed(def.position)?));
        let instance = Self::new(role, shape, anchor, turned(def.rotation)?);
        Ok(Self { layer, mask, material, user, is_disabled: !def.enabled, ..instance })
    }

    pub fn handle(&self, slot: usize) -> Handle {
        Handle::new(Kind::Instance, slot, self.generation)
    }

    /// The slot of the mover that it is on.
    pub fn mover(&self) -> Option<usize> {
        let Anchor::Mover { slot, .. } = self.anchor else { return None };
        Some(slot.into())
    }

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

    /// The slot of the level that it is baked in.
    pub fn level(&self) -> Option<usize> {
        let InstanceShape::Baked { level, .. } = self.shape else { return None };
        Some(level.into())
    }

    /// It as a collider, with its origin at a place and in a pose. A baked trigger is only a point
    /// without its level.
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
        let mut collider = Collider::Primitive { shape, position, rotation: None };
        collider.set_rotation(self.rotation);
        collider
    }
}
