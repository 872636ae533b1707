//! What the game says about an instance, a trigger, a prop or a platform.

use super::instance::{Instance, MAX_HALF};
use super::solid::least;
use super::state::{Figure, Role, State, flag};
use crate::math::{Quat, Scalar, UnitQuat, Vec3, WORLD_LIMIT};
use crate::model::Form;
use crate::status::require;
use crate::world::definition::{MIN_RADIUS, take_bounded};
use crate::{Error, Model, Motion, Settings, Shape};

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

    pub(super) fn instance(&self) -> Result<Instance<'a>, Error> {
        let mut instance = Instance::with_body(&self.body, &self.position, &self.rotation)?;
        instance.make_static(self.trigger, self.enabled, [self.layer, self.mask], self.user);
        instance.set_material(self.material);
        Ok(instance)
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

    pub(super) fn instance(&self) -> Result<Instance<'a>, Error> {
        let mut instance = Instance::with_body(&self.body, &self.position, &self.rotation)?;
        instance.set_material(self.material);
        Ok(instance)
    }
}

impl<S: Scalar> Default for PropDef<'_, S> {
    fn default() -> Self {
        Self::new(Body::default(), Vec3::ZERO)
    }
}

/// An instance is defined in place, starting from [`Instance::EMPTY`].
impl<'a> Instance<'a> {
    fn with_body<S: Scalar>(
        body: &Body<'a, S>,
        position: &Vec3<S>,
        rotation: &Quat<S>,
    ) -> Result<Self, Error> {
        let mut instance = Self::EMPTY;
        match body {
            Body::Box { half } => instance.take_box(half)?,
            Body::Upright(shape) => instance.take_upright(shape)?,
            Body::Model(model, form) => instance.take_model(model, *form),
        }
        instance.take_place(position, rotation).map(|()| instance)
    }

    pub(crate) fn take_box<S: Scalar>(&mut self, half: &Vec3<S>) -> Result<(), Error> {
        take_bounded(half, MAX_HALF, &mut self.state.size)?;
        require(least(&self.state.size) >= MIN_RADIUS, Error::OutOfRange)
    }

    pub(crate) fn take_upright<S: Scalar>(&mut self, shape: &Shape<S>) -> Result<(), Error> {
        self.state.kind |= State::kind_of(Role::Free, Figure::Upright);
        self.state.size = shape.size()?;
        Ok(())
    }

    pub(crate) fn take_place<S: Scalar>(
        &mut self,
        position: &Vec3<S>,
        rotation: &Quat<S>,
    ) -> Result<(), Error> {
        let Some(UnitQuat(turn)) = &UnitQuat::from_quat(*rotation) else {
            return Err(Error::OutOfRange);
        };
        self.state.turn = *turn;
        take_bounded(position, WORLD_LIMIT, &mut self.state.position)
    }

    pub(crate) fn take_model(&mut self, model: &Model<'a>, form: Form) {
        let figure = match form {
            Form::Spheres => Figure::Spheres,
            Form::Hulls => Figure::Hulls,
            Form::Triangles => Figure::Triangles,
        };
        self.state.kind |= State::kind_of(Role::Free, figure);
        self.blob = Some(model.blob);
    }

    pub(crate) fn make_static(
        &mut self,
        trigger: bool,
        enabled: bool,
        [layer, mask]: [u16; 2],
        user: u32,
    ) {
        let state = &mut self.state;
        state.kind |= if trigger { Role::Trigger } else { Role::Solid } as u16;
        state.kind |= if enabled { 0 } else { flag::OFF };
        (state.layer, state.mask, state.user) = (layer, mask, user);
    }

    pub(crate) fn set_material(&mut self, material: u16) {
        self.state.material = material;
    }
}
