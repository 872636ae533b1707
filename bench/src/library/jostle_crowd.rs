//! A crowd in one of Jostle's worlds, driven as `jostle sim --steer` drives its own.

use std::time::{Duration, Instant};

use anyhow::Result;
use glam::DQuat;
use jostle::model::Form;
use jostle::{Body, Handle, InstanceDef, Model, PropDef, Quat, Scalar, Vec3, World};
use jostle_cli::crowd::{self, STEPS_A_SECOND, dt};
use jostle_oracle::Point;

use super::jostle::{ACCEPTED, number, vector};
use super::{Crowd, Input};
use crate::setup::{Block, Prop, PropShape, Setup};

/// The seconds in which a platform goes round its path.
const PLATFORM_PERIOD: f64 = 6.0;

/// Everything of a [`Setup`], in a world.
pub struct Movers<'w, 'a, S: Scalar> {
    world: &'w mut World<'a, S>,
    handles: Vec<Handle>,
    /// The turn that each prop is asked for in one step.
    turns: Vec<DQuat>,
    platforms: Vec<(Handle, Block)>,
    steps: u32,
}

impl<'w, 'a, S: Scalar> Movers<'w, 'a, S> {
    pub fn new(world: &'w mut World<'a, S>, setup: &'a Setup) -> Result<Self> {
        for block in &setup.crates {
            world.add_instance(&instance(block))?;
        }
        for block in &setup.triggers {
            add_trigger(world, block)?;
        }
        let mut platforms = Vec::new();
        for block in &setup.platforms {
            let mut def =
                PropDef::new(Body::Box { half: vector(block.half) }, vector(block.centre));
            def.rotation = quat(block.rotation());
            platforms.push((world.add_platform(&def)?, *block));
        }
        let mut handles = Vec::new();
        for (index, &start) in setup.starts.iter().enumerate() {
            handles.push(match setup.props.get(index) {
                Some(prop) => world.add_prop(&PropDef::new(body(prop)?, vector(start)))?,
                None => world.add_mover(&crowd::Body::Capsule.at(vector(start)))?,
            });
        }
        let turn = |prop: &Prop| DQuat::from_scaled_axis(prop.spin / f64::from(STEPS_A_SECOND));
        let turns = setup.props.iter().map(turn).collect();
        Ok(Self { world, handles, turns, platforms, steps: 0 })
    }

    /// Each platform goes round an ellipse that is 3 m wide and rises 1 m from its start.
    fn platform_places(&self) -> Vec<Vec3<S>> {
        let seconds = f64::from(self.steps) / f64::from(STEPS_A_SECOND);
        let (sin, cos) = (std::f64::consts::TAU * seconds / PLATFORM_PERIOD).sin_cos();
        let place = |(_, block): &(Handle, Block)| {
            let [x, y, z] = block.centre.map(f64::from);
            vector([x + 1.5 * sin, y + 0.5 * (1.0 - cos), z])
        };
        self.platforms.iter().map(place).collect()
    }
}

impl<S: Scalar> Crowd for Movers<'_, '_, S> {
    fn place(&mut self, mover: usize, position: Point) {
        self.world.teleport(self.handles[mover], vector(position)).expect(ACCEPTED);
        self.world.set_velocity(self.handles[mover], Vec3::default()).expect(ACCEPTED);
    }

    fn step(&mut self, inputs: &[Input]) -> Duration {
        self.steps += 1;
        let convert = |input: &Input| {
            let jump = (input.jump > 0.0).then(|| vector([0.0, input.jump, 0.0]));
            (input.velocity.map(number), jump)
        };
        let inputs: Vec<([S; 2], Option<Vec3<S>>)> = inputs.iter().map(convert).collect();
        let (places, dt, start) = (self.platform_places(), dt(), Instant::now());
        for (&(platform, _), &place) in self.platforms.iter().zip(&places) {
            self.world.move_platform(platform, place).expect(ACCEPTED);
        }
        for (&mover, &([x, z], jump)) in self.handles.iter().zip(&inputs) {
            if let Some(jump) = jump
                && self.world.mover(mover).expect(ACCEPTED).ground.is_some()
            {
                self.world.add_velocity(mover, jump).expect(ACCEPTED);
            }
            self.world.walk(mover, x, z).expect(ACCEPTED);
        }
        for (prop, &turn) in self.turns.iter().enumerate() {
            let rotation = quat(turn * self.rotation(prop));
            self.world.set_rotation(self.handles[prop], rotation).expect(ACCEPTED);
        }
        self.world.step(dt).expect(ACCEPTED);
        start.elapsed()
    }

    fn position(&self, mover: usize) -> Point {
        self.world.mover(self.handles[mover]).expect(ACCEPTED).position.to_array().map(S::to_f64)
    }

    fn rotation(&self, mover: usize) -> DQuat {
        if self.turns.is_empty() {
            return DQuat::IDENTITY;
        }
        let Quat { x, y, z, w } = self.world.rotation(self.handles[mover]).expect(ACCEPTED);
        DQuat::from_array([x, y, z, w].map(S::to_f64)).normalize()
    }

    fn hash(&self) -> Option<u32> {
        Some(self.world.hash())
    }
}

/// A block as a solid instance.
pub fn instance<S: Scalar>(block: &Block) -> InstanceDef<'static, S> {
    let mut def = InstanceDef::solid(Body::Box { half: vector(block.half) }, vector(block.centre));
    def.rotation = quat(block.rotation());
    def
}

pub fn add_trigger<S: Scalar>(world: &mut World<'_, S>, block: &Block) -> Result<Handle> {
    let mut def = instance(block);
    def.trigger = true;
    Ok(world.add_instance(&def)?)
}

fn body<S: Scalar>(prop: &Prop) -> Result<Body<'_, S>> {
    Ok(match &prop.shape {
        PropShape::Cube { half } => Body::Box { half: vector([*half; 3]) },
        PropShape::Model(blob) => Body::Model(Model::load(blob)?, Form::Hulls),
    })
}

fn quat<S: Scalar>(rotation: DQuat) -> Quat<S> {
    let [x, y, z, w] = rotation.to_array().map(S::from_f64);
    Quat { x, y, z, w }
}
