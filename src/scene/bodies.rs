//! What the game says about an instance, a trigger, a prop or a platform.

use super::definition::Shape;
use super::settings::Settings;
use crate::Model;
use crate::math::{Quat, Scalar, Vec3};
use crate::model::Form;
use crate::movement::Motion;

/// The shape of an instance, a prop or a platform. It is placed by its origin, and turns about it.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Body<'a, S> {
    /// A box, whose origin is its centre.
    Box {
        /// How far it reaches each way, from 1 mm to 1,024 m.
        half: Vec3<S>,
    },
    /// A sphere, capsule or cylinder, whose origin is its lowest point before it is turned.
    Upright(Shape<S>),
    /// A model in one of its forms. Its bytes are shared, not copied.
    Model(Model<'a>, Form),
}

impl<S: Scalar> Default for Body<'_, S> {
    /// A cube of side one.
    fn default() -> Self {
        Self::Box { half: Vec3::splat(S::from_raw(crate::math::METRE / 2)) }
    }
}

/// Something that stays where it is put: a solid instance, or a trigger.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct InstanceDef<'a, S> {
    /// Its shape (a cube of side one).
    pub body: Body<'a, S>,
    /// Where its origin is.
    pub position: Vec3<S>,
    /// How it is turned (not at all).
    pub rotation: Quat<S>,
    /// Whether it stops nothing, and reports the movers that touch it (false).
    pub trigger: bool,
    /// Whether it starts switched on (true).
    pub enabled: bool,
    /// The layers that it is on (1).
    pub layer: u16,
    /// The layers of the movers that it meets (all).
    pub mask: u16,
    /// The material that hits and contacts report, unless they meet a model's triangle (0).
    pub material: u16,
    /// The game's own value, which comes back in hits and events (0).
    pub user: u32,
}

impl<'a, S: Scalar> InstanceDef<'a, S> {
    /// A solid instance.
    pub fn solid(body: Body<'a, S>, position: Vec3<S>) -> Self {
        Self {
            body,
            position,
            rotation: Quat::default(),
            trigger: false,
            enabled: true,
            layer: 1,
            mask: u16::MAX,
            material: 0,
            user: 0,
        }
    }

    /// A trigger.
    pub fn trigger(body: Body<'a, S>, position: Vec3<S>) -> Self {
        Self { trigger: true, ..Self::solid(body, position) }
    }
}

impl<S: Scalar> Default for InstanceDef<'_, S> {
    fn default() -> Self {
        Self::solid(Body::default(), Vec3::ZERO)
    }
}

/// A mover that can turn: a prop, or a platform.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct PropDef<'a, S> {
    /// Its shape, which lies within 256 m of its origin (a cube of side one).
    pub body: Body<'a, S>,
    /// Where its origin is.
    pub position: Vec3<S>,
    /// How it is turned (not at all).
    pub rotation: Quat<S>,
    /// In m/s, within ±2,000 on each axis.
    pub velocity: Vec3<S>,
    /// The material that hits and contacts report, unless they meet a model's triangle (0).
    pub material: u16,
    /// How it behaves (as a character does, but with [`Motion::Slide`]). A platform heeds only
    /// `layer`, `mask`, `ignore` and `user`.
    pub settings: Settings<S>,
}

impl<'a, S: Scalar> PropDef<'a, S> {
    /// That body, at rest at `position`.
    pub fn new(body: Body<'a, S>, position: Vec3<S>) -> Self {
        let settings = Settings { motion: Motion::Slide, ..Settings::default() };
        let (rotation, velocity) = (Quat::default(), Vec3::ZERO);
        Self { body, position, rotation, velocity, material: 0, settings }
    }
}

impl<S: Scalar> Default for PropDef<'_, S> {
    fn default() -> Self {
        Self::new(Body::default(), Vec3::ZERO)
    }
}
